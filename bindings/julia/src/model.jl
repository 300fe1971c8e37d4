"""
    Model(f, declarations; gradient=false, vectorised=false, threaded=false)

A model whose log density, up to a constant, is a Julia function. `declarations` gives the
parameters in Stan's notation, such as `"real mu; vector<lower=0>[3] tau;"`, and Mixwell applies the
transforms and their Jacobians. An `int` needs both bounds.

| Keywords | `f` | It |
|---|---|---|
| | `f(x)` | returns the log density |
| `gradient` | `f(g, x)` | also fills `g`, which arrives zeroed |
| `vectorised` | `f(lps, X)` | fills `lps`, for the points in the columns of the matrix `X` |
| both | `f(lps, G, X)` | also fills the columns of `G` |

`x` and `g` are [`Mixwell.Point`](@ref)s: flat vectors, with the variables by name too. Return
`-Inf` where the density is zero. Any callback may take a [`Mixwell.Call`](@ref) as one more
argument. What it throws stops the run, and is thrown again to the caller.

With `threaded=true` the chains run on Julia's threads, and make the same draws. Say so only if all
of the model's callbacks, those added later too, are safe to call from several threads at once.

With `nothing` for `f`, evaluate the density yourself, through [`ask!`](@ref).

```julia
model = Model("real mu; real<lower=0> tau;"; gradient=true) do g, x
    g.mu, g.tau = -x.mu, -1
    return -x.mu^2 / 2 - x.tau
end
```

    Model(text; data, seed, threaded=false)
    Model(program; data, seed)

A model from text in the Stan language, or from a [`Program`](@ref). `data` is a [`Data`](@ref), or
one source of them: a `NamedTuple`, a `Dict` or a file. `seed` fixes the random numbers in
`transformed data`. Text that neither prints nor calls back runs on all the cores, however many
threads Julia has; the option `threads` limits that.

```julia
model = Model("data { int N; vector[N] y; } parameters { real mu; } model { y ~ normal(mu, 1); }";
              data=(; y=[0.3, 1.2, 0.8]))
```
"""
struct Model <: Wrapper
    handle::Handle{C.mw_model}
    threaded::Bool
    evaluation::ReentrantLock
end

function Model(pointer::Ptr{C.mw_model}, roots::Vector{Any}, threaded::Bool, data_bytes::Int=0)
    # What a model holds is not known. It is about its data, and some for each element.
    bytes = 2^16 + 2data_bytes + 128C.mw_model_size(pointer)
    model = Model(Handle(pointer; bytes, roots), threaded, ReentrantLock())
    isempty(roots) || use_julia_threads(model)
    return model
end

function Model(@nospecialize(f), declarations::AbstractString;
    gradient::Bool=false, vectorised::Bool=false, threaded::Bool=false)
    text, flags = String(declarations), callback_flags(threaded, gradient)
    bare = Model(C.mw_model_from_callback(text, C_NULL, C_NULL, flags), Any[], threaded)
    isnothing(f) && return bare
    callback, address = vectorised ? batch_callback(f, gradient) :
                        density_callback(f, parameter_slots(bare), gradient)
    finalize(bare.handle)
    from = vectorised ? C.mw_model_from_batch : C.mw_model_from_callback
    return Model(from(text, address, pointer_from_objref(callback), flags), Any[callback], threaded)
end

callback_flags(threaded::Bool, gradient::Bool=false) =
    flag(threaded, C.MW_THREAD_SAFE) | flag(gradient, C.MW_HAS_GRADIENT)

# Keeps a callback for as long as its owner, and returns the library's `user`.
function adopt!(owner::Wrapper, @nospecialize(callback::Callback))
    owner isa Model && use_julia_threads(owner)
    push!(owner.handle.roots, callback)
    return pointer_from_objref(callback)
end

const Variable = @NamedTuple{name::Symbol, role::Symbol, type::DataType, size::Dims}

const ROLES = Dict(
    C.MW_ROLE_PARAMETER => (:parameter, Float64), C.MW_ROLE_PARAMETER_INT => (:parameter, Int),
    C.MW_ROLE_DERIVED => (:derived, Float64), C.MW_ROLE_DERIVED_INT => (:derived, Int))

"""
    Mixwell.variables(model) -> Vector{NamedTuple}

Each variable's `name`, `role` (`:parameter` or `:derived`), `type` (`Float64` or `Int`) and `size`.
"""
function variables(model::Model)
    found = Variable[]
    for name in listed(index -> C.mw_model_variable(model, index))
        index = length(found)
        role, type = ROLES[C.mw_model_variable_role(model, index)]
        rank = C.mw_model_variable_rank(model, index)
        sizes = GC.@preserve model sizes_at(C.mw_model_variable_sizes(model, index), rank)
        push!(found, Variable((Symbol(name), role, type, Tuple(sizes))))
    end
    return found
end

variables(model::Model, role::Symbol) = filter(variable -> variable.role === role, variables(model))
parameter_slots(model::Model) = slots_of(variables(model, :parameter))

"""
    Mixwell.elements(model) -> Vector{String}

The name of each declared value, such as `"L[2,1]"`, in the order of a flat point.
"""
elements(model::Model) = listed(index -> C.mw_model_element(model, index))

"""
    Mixwell.dimension(model) -> Int

The number of unconstrained coordinates.
"""
dimension(model::Model) = C.mw_model_dimension(model)

function Base.show(io::IO, model::Model)
    described = (isempty(size) ? name : "$name[$(join(size, ','))]"
                 for (; name, size) in variables(model, :parameter))
    print(io, "Model(", join(described, ", "), ")")
end

"""
    set_prior!(f, model; gradient=false) -> model

Adds a log prior, `f(x)` or `f(g, x)`, to the model's log density, which is then the likelihood. The
likelihood is not called where the prior is zero, nor under the option `prior_only`.

Like the other setters, it affects the samplers that are made afterwards.
"""
function set_prior!(@nospecialize(f), model::Model; gradient::Bool=false)
    callback, address = density_callback(f, parameter_slots(model), gradient)
    flags = callback_flags(model.threaded, gradient)
    C.mw_model_set_prior(model, address, adopt!(model, callback), flags)
    return model
end

"""
    set_derived!(f, model, declarations) -> model

Adds the declared quantities to each draw. `f(out, x)` stores them in the point `out`.

```julia
set_derived!(model, "real y_new;") do out, x, rng
    out.y_new = x.mu + x.sigma * randn(rng)
end
```
"""
function set_derived!(@nospecialize(f), model::Model, declarations::AbstractString)
    text, flags = String(declarations), callback_flags(model.threaded)
    # The library reads the declarations first, on a twin of the model that is never evaluated.
    twin = Model(nothing, "")
    C.mw_model_set_derived(twin, text, last(derived_callback(nothing, (;), (;))), C_NULL, flags)
    outputs = consume(twin -> slots_of(variables(twin, :derived)), twin)
    callback, address = derived_callback(f, outputs, parameter_slots(model))
    C.mw_model_set_derived(model, text, address, adopt!(model, callback), flags)
    return model
end

"""
    add_proposal!(f, model, names=nothing; symmetric) -> model

Updates a block of variables or elements, such as `[:z, "mu[1]"]`, or else all of them, by
Metropolis-Hastings. `f(proposal, x, rng)` changes the block's values in `proposal`, which arrives
as a copy of `x`. Unless it is `symmetric`, it returns log q(x | proposal) - log q(proposal | x).

An iteration sweeps over the added blocks in order, then over those of the option `blocks`, then
over the remaining parameters with the default updates.

```julia
add_proposal!(model, :sigma; symmetric=false) do proposal, x, rng
    proposal.sigma *= exp(randn(rng) / 2)
    return log(proposal.sigma / x.sigma)
end
```
"""
function add_proposal!(@nospecialize(f), model::Model, names=nothing; symmetric::Bool)
    callback, address = proposal_callback(f, parameter_slots(model), symmetric)
    flags = callback_flags(model.threaded)
    C.mw_model_add_proposal(model, c_text(names), address, adopt!(model, callback), flags)
    return model
end

"""
    add_gibbs!(f, model, names=nothing) -> model

Updates a block, as in [`add_proposal!`](@ref), by a draw from its distribution given the rest of
`x`. `f(out, x, rng)` stores it in the flat vector `out`, which arrives with the current values,
in the order of `names`.

```julia
model = Model(x -> -(x.a^2 - x.a * x.b + x.b^2) / 1.5, "real a; real b;")
add_gibbs!(model, :a) do out, x, rng
    out[1] = x.b / 2 + sqrt(0.75) * randn(rng)
end
```
"""
function add_gibbs!(@nospecialize(f), model::Model, names=nothing)
    callback, address = gibbs_callback(f, parameter_slots(model))
    flags = callback_flags(model.threaded)
    C.mw_model_add_gibbs(model, c_text(names), address, adopt!(model, callback), flags)
    return model
end
