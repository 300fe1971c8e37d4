# Quick stand-ins for sampling. Each takes `init`, `progress`, `warn` and options as `sample` does.

function approximate(run::F, model::Model, count::Tuple; progress=nothing, warn::Bool=true,
    options...) where {F}
    reporter = Progress(progress)
    draws = with_options(seeded(Keywords(options)), model) do given
        GC.@preserve reporter evaluating(model) do
            user = pointer_from_objref(reporter)
            return Draws(run(model, count..., given, progress_pointer(), user))
        end
    end
    return log_warnings(draws, warn)
end

"""
    optimize(model; keywords...) -> Draws

The mode of the density over the declared values, as one draw. The keywords are those of
[`sample`](@ref), with the options that list `optimize`.

```julia
mode = optimize(Model(x -> 2log(x.rate) - 4x.rate, "real<lower=0> rate;"))
only(mode[:rate]) # 0.5
```
"""
optimize(model::Model; keywords...) = approximate(C.mw_model_optimize, model, (); keywords...)

"""
    laplace(model, draws = $(C.MW_DEFAULT_DRAWS); keywords...) -> Draws

Draws from the normal distribution that matches the curvature at the unconstrained mode. They have
the [`diagnostic`](@ref)s `:pareto_k` and `:log_evidence`; for the latter, a Julia function must
keep its constants. The keywords are as for [`optimize`](@ref).

```julia
draws = laplace(Model(x -> -x.mu^2 / 2, "real mu;"))
diagnostic(draws, :log_evidence) # log(2π) / 2
```
"""
laplace(model::Model, draws::Integer=C.MW_DEFAULT_DRAWS; keywords...) =
    approximate(C.mw_model_laplace, model, (c_size(draws, "number of draws"),); keywords...)

"""
    pathfinder(model, draws = $(C.MW_DEFAULT_DRAWS); keywords...) -> Draws

Variational draws by Pathfinder, with the [`diagnostic`](@ref) `:pareto_k`. The keywords are as for
[`optimize`](@ref).

```julia
draws = pathfinder(Model(x -> -sum(abs2, x) / 2, "vector[3] beta;"))
diagnostic(draws, :pareto_k)
```
"""
pathfinder(model::Model, draws::Integer=C.MW_DEFAULT_DRAWS; keywords...) =
    approximate(C.mw_model_pathfinder, model, (c_size(draws, "number of draws"),); keywords...)
