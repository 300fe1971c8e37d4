"""
    Mixwell.Loo

The result of [`loo`](@ref). `result[:elpd_loo]` gives an estimate: `:elpd_loo`, `:p_loo` or
`:looic`, each also after `se_`, or `:mcse_elpd_loo`. See also [`pointwise`](@ref),
[`warnings`](@ref) and [`compare`](@ref).
"""
struct Loo <: Wrapper
    handle::Handle{C.mw_loo}
end

"""
    loo(draws, name = :log_lik; warn=true) -> Mixwell.Loo

Leave-one-out cross-validation by Pareto-smoothed importance sampling, as in R's loo package. The
variable `name` holds each observation's log-likelihood.

```julia
set_derived!((out, x) -> out.log_lik = pointwise(likelihood, x.mu), model, "vector[20] log_lik;")
result = loo(sample(model))
result[:elpd_loo], maximum(pointwise(result, :pareto_k))
```
"""
function loo(draws::Draws, name::Union{Name,Nothing}=nothing; warn::Bool=true)
    pointer = C.mw_loo_new(draws, c_text(name))
    return log_warnings(Loo(Handle(pointer; bytes=64C.mw_loo_size(pointer))), warn)
end

Base.length(result::Loo) = C.mw_loo_size(result)
Base.getindex(result::Loo, name::Name) = C.mw_loo_estimate(result, String(name))

"""
    pointwise(loo, name) -> Vector{Float64}

Each observation's `:elpd_loo`, `:p_loo`, `:looic`, `:mcse_elpd_loo`, `:pareto_k` or `:n_eff`.
"""
pointwise(result::Loo, name::Name) =
    GC.@preserve result copy_of(C.mw_loo_pointwise(result, String(name)), length(result))

function warnings(result::Loo)
    message = C.mw_loo_warning(result)
    return isnothing(message) ? Warning[] : [Warning(:pareto_k, "", message)]
end

Base.show(io::IO, result::Loo) = print(io, "Loo(", length(result), " observations)")

function Base.show(io::IO, ::MIME"text/plain", result::Loo)
    cell(name::String) = lpad(round(result[name]; digits=1), 10)
    print(io, result, '\n', lpad("estimate", 18), lpad("se", 10))
    for name in ("elpd_loo", "p_loo", "looic")
        print(io, '\n', rpad(name, 8), cell(name), cell("se_$name"))
    end
    show_warnings(io, result)
end

"""
    compare(results::Mixwell.Loo...) -> NamedTuple
    compare(; name = result, ...) -> NamedTuple

A table of models of the same observations, in the given order: each `model`'s number or name, how
far its `elpd_loo` lies from the best one's (`elpd_diff`), and the standard error of that paired
difference (`se_diff`).

```julia
compare(; normal=loo(normal_draws), robust=loo(robust_draws))
```
"""
function compare(numbered::Loo...; named...)
    results = Loo[numbered..., values(named)...]
    elpd_diff, se_diff = zeros(length(results)), zeros(length(results))
    with_pointers(C.mw_loo, results) do pointers
        C.mw_loo_compare(pointers, length(pointers), elpd_diff, se_diff)
    end
    return (; model=[eachindex(numbered)..., keys(named)...], elpd_diff, se_diff)
end
