"""
    Sampler(model; init, progress, options...)
    Sampler(model, checkpoint; progress, options...)

Chains that make draws on demand, with the keywords of [`sample`](@ref); or the chains of a
[`checkpoint`](@ref), which go on exactly as they would have. `sampler.name`, `sampler.chains` and
`sampler.seed` say what the options came to. A sampler serves one task at a time.

[`pull!`](@ref) takes many draws at once. A sampler is also an endless iterator, which ends only if
it is cancelled. It gives one draw of each chain in turn, as a `NamedTuple` of the kept variables
and `chain__`. Stopping and iterating again loses none, but a checkpoint leaves out the rest of a
round that has been begun.

```julia
sampler = Sampler(model; seed=1)
for (; mu, sigma) in Iterators.take(sampler, 10)
    println(mu / sigma)
end
```
"""
mutable struct Sampler <: Wrapper
    const handle::Handle{C.mw_sampler}
    const model::Model
    const name::Symbol
    const chains::Int
    const seed::Int64
    const pending::Vector{NamedTuple} # pulled for the iterator, and not yet given
    slots::Union{NamedTuple,Nothing} # of the iterator's variables
    stopped::Union{Draws,Nothing}
end

function Sampler(pointer::Ptr{C.mw_sampler}, model::Model, @nospecialize(progress))
    chains = C.mw_sampler_chains(pointer)
    bytes = model.handle.bytes + 1024chains * C.mw_model_size(model)
    handle = Handle(pointer; bytes, roots=Any[model])
    sampler = Sampler(handle, model, Symbol(C.mw_sampler_name(handle)), chains,
        C.mw_sampler_seed(handle), NamedTuple[], nothing, nothing)
    C.mw_sampler_set_progress(sampler, progress_pointer(), adopt!(sampler, Progress(progress)))
    return sampler
end

function new_sampler(model::Model, keywords::Keywords)
    progress = pop!(keywords, :progress, nothing)
    with_options(seeded(keywords), model) do options
        return calling_back(() -> Sampler(C.mw_sampler_new(model, options), model, progress))
    end
end

Sampler(model::Model; options...) = new_sampler(model, Keywords(options))

function Sampler(model::Model, saved::Vector{UInt8}; progress=nothing, options...)
    with_options(Keywords(options), model) do given
        calling_back() do
            return Sampler(C.mw_sampler_load(model, given, saved, length(saved)), model, progress)
        end
    end
end

Base.show(io::IO, sampler::Sampler) =
    print(io, "Sampler(", sampler.name, ", ", sampler.chains, " chains, seed ", sampler.seed, ")")

nchains(sampler::Sampler) = sampler.chains

"""
    sample(model, draws = $(C.MW_DEFAULT_DRAWS); init, progress, warn=true, options...) -> Draws

Warms up the chains, takes `draws` from each, and logs any [`warnings`](@ref).

- `options` are the library's, such as `seed`, `chains`, `sampler=:hmc` or `keep=[:mu, :beta]`.
  [`Mixwell.options`](@ref) lists them. Without a `seed`, Julia's generator draws one, so
  `Random.seed!` fixes the run.
- `init` gives some or all starting values, as a `NamedTuple` or a `Dict`, or as a vector with one
  for each chain.
- `progress(phase, done, total)` is called on the calling task. The phase is `:start`, `:warmup` or
  `:sampling`.

Ctrl-C stops the chains, and throws an `InterruptException`. To keep the draws so far, or to take
more later, use a [`Sampler`](@ref).

```julia
draws = sample(model, 2000; seed=1, init=(; sigma=1.0))
```
"""
function sample(model::Model, draws::Integer=C.MW_DEFAULT_DRAWS; warn::Bool=true, options...)
    return log_warnings(sample_with(model, Int(draws), Keywords(options)), warn)
end

sample_with(model::Model, draws::Int, keywords::Keywords) =
    consume(sampler -> pull!(sampler, draws), new_sampler(model, keywords))

"""
    sample_until(model; ess, rhat, draws, seconds, keywords...) -> Draws

As [`sample`](@ref), but for as long as [`pull_until!`](@ref) says.

```julia
draws = sample_until(model; ess=2000, seconds=60)
stop_reason(draws) # :done, :draw_limit or :time_limit
```
"""
function sample_until(model::Model; ess=0, rhat=0, draws=0, seconds=0, warn::Bool=true, options...)
    result = consume(new_sampler(model, Keywords(options))) do sampler
        return pull_until!(sampler; ess, rhat, draws, seconds)
    end
    return log_warnings(result, warn)
end

# The library hands over its draws even if a callback has thrown, so they are kept for `salvage`.
function pulling(pull::F, sampler::Sampler) where {F}
    draws = calling_back(() -> sampler.stopped = Draws(pull()))
    sampler.stopped = nothing
    return draws
end

"""
    pull!(sampler, draws = $(C.MW_DEFAULT_DRAWS)) -> Draws

The next `draws` of each chain, after warm-up if that is still to do. Portions joined by `vcat` are
the draws of one long pull. Nothing is logged: see [`warnings`](@ref). After an exception or Ctrl-C
the sampler can go on, and [`Mixwell.salvage`](@ref) has the draws so far.
"""
pull!(sampler::Sampler, draws::Integer=C.MW_DEFAULT_DRAWS) =
    pulling(() -> C.mw_sampler_pull(sampler, c_size(draws, "number of draws")), sampler)

"""
    pull_until!(sampler; ess, rhat, draws, seconds) -> Draws

Pulls until every kept variable has a bulk and a tail effective sample size of at least `ess` and an
R-hat of at most `rhat`, or each chain has `draws`, or `seconds` have passed, warm-up included.
[`stop_reason`](@ref) says which. A keyword that is left out, or 0, takes the library's default: the
levels at which warnings stop, 100,000 draws, and no time limit.

After an exception, Ctrl-C or [`cancel!`](@ref), the draws stay in the sampler. Call it again for
the result of an unbroken call, or take them with [`Mixwell.salvage`](@ref).

```julia
draws = pull_until!(Sampler(model); ess=2000, rhat=1.005)
```
"""
function pull_until!(sampler::Sampler; ess::Real=0, rhat::Real=0, draws::Integer=0, seconds::Real=0)
    most = c_size(draws, "number of draws")
    try
        return pulling(() -> C.mw_sampler_pull_until(sampler, ess, rhat, most, seconds), sampler)
    catch
        # Such a stop has left the draws in the library's sampler, where `salvage` must look.
        if sampler.stopped !== nothing && stop_reason(sampler.stopped) in (:cancelled, :aborted)
            sampler.stopped = nothing
        end
        rethrow()
    end
end

"""
    warm_up!(sampler, iterations) -> Draws

Finds the starts, checks the gradient, and runs up to `iterations` more of warm-up. The result has
no draws, only the warnings so far and any kept warm-up. So 0 iterations tell of a wrong gradient.
"""
function warm_up!(sampler::Sampler, iterations::Integer)
    count = c_size(iterations, "number of iterations")
    return pulling(() -> C.mw_sampler_warm_up(sampler, count), sampler)
end

"""
    Mixwell.ready(sampler) -> Int

How many draws of each chain a pull would return without evaluating anything.
"""
ready(sampler::Sampler) = C.mw_sampler_ready(sampler)

"""
    Mixwell.salvage(sampler) -> Draws

The draws that the last pull had made when it threw. The next pull goes on from their end.
"""
function salvage(sampler::Sampler)
    stopped, sampler.stopped = sampler.stopped, nothing
    return @something stopped pull!(sampler, ready(sampler))
end

"""
    cancel!(sampler)

Stops the running pull, or else the next, which then returns the draws that it has;
[`pull_until!`](@ref) leaves them in the sampler. It is safe from any thread and from a callback.
"""
cancel!(sampler::Sampler) = C.mw_sampler_cancel(sampler)

Base.IteratorSize(::Type{Sampler}) = Base.SizeUnknown()
Base.eltype(::Type{Sampler}) = NamedTuple

function Base.iterate(sampler::Sampler, ::Nothing=nothing)
    isempty(sampler.pending) && consume(draws -> add_pending!(sampler, draws), pull!(sampler, 1))
    return isempty(sampler.pending) ? nothing : (popfirst!(sampler.pending), nothing)
end

# Without this, `isempty` and `zip` would each take a draw to see whether there is one.
Base.isdone(::Sampler, ::Nothing=nothing) = false

function add_pending!(sampler::Sampler, draws::Draws)
    ndraws(draws) == 0 && return
    slots = sampler.slots = @something sampler.slots draw_slots(sampler.model, draws)
    with_values(draws) do values
        for chain in 1:sampler.chains
            push!(sampler.pending, (; chain__=chain, unflatten(values[1, chain, :], slots)...))
        end
    end
end

# Derived integers stay doubles, because they may be NaN.
function draw_slots(model::Model, draws::Draws)
    types = Dict(name => type for (; name, type) in variables(model, :parameter))
    all = [(; name, type=get(types, name, Float64), size=Tuple(variable_sizes(draws, name)))
           for name in keys(draws; internals=true)]
    return slots_of(all)[Tuple(keys(draws))]
end

"""
    ask!(sampler, draws = $(C.MW_DEFAULT_DRAWS)) -> (; chains, points) or nothing

For a caller that evaluates the log density itself: the chains that wait, and their declared values
as the columns of a matrix. It is `nothing` once each chain has `draws` ready to pull.

```julia
sampler = Sampler(Model(nothing, "vector[3] x;"; gradient=true))
while (asked = ask!(sampler, 1000)) !== nothing
    tell!(sampler, asked.chains, -vec(sum(abs2, asked.points; dims=1)) / 2, -asked.points)
end
draws = pull!(sampler, 1000)
```
"""
function ask!(sampler::Sampler, draws::Integer=C.MW_DEFAULT_DRAWS)
    chains = Vector{Csize_t}(undef, sampler.chains)
    points = Matrix{Float64}(undef, C.mw_model_size(sampler.model), sampler.chains)
    count = c_size(draws, "number of draws")
    waiting = calling_back(() -> C.mw_sampler_ask(sampler, count, chains, points))
    waiting == 0 && return nothing
    return (; chains=Int[chains[k] + 1 for k in 1:waiting],
        points=waiting == sampler.chains ? points : points[:, 1:waiting])
end

"""
    tell!(sampler, chains, lps, gradients=nothing) -> sampler

Answers [`ask!`](@ref), for any of the waiting chains in any order, with their log densities and,
where the sampler uses them, their gradients as the columns of a matrix.
"""
function tell!(sampler::Sampler, chains::AbstractVector{<:Integer}, lps::AbstractVector{<:Real},
    gradients::Union{AbstractVecOrMat{<:Real},Nothing}=nothing)
    count = length(chains)
    length(lps) == count && (isnothing(gradients) || size(gradients, 2) == count) ||
        throw(DimensionMismatch("Give one result for each of the $count chains."))
    indices = Csize_t[c_chain(chain, sampler.chains) for chain in chains]
    columns = isnothing(gradients) ? C_NULL : declared_points(sampler.model, gradients)
    calling_back(() -> C.mw_sampler_tell(sampler, count, indices, doubles(lps), columns))
    return sampler
end

"""
    statistic(sampler, name; chain) -> Float64

A chain's `:evaluations`, `:warmup_evaluations`, `:warmup_iterations`, `:warmed_up`, `:step_size` or
`:metric_rank`.
"""
statistic(sampler::Sampler, name::Name; chain::Integer) =
    C.mw_sampler_statistic(sampler, c_chain(chain, sampler.chains), String(name))

"""
    Mixwell.inverse_metric(sampler, chain; diagonal=false)

A chain's inverse metric in unconstrained coordinates, or only its diagonal. Under adaptive
Metropolis it is the covariance that was learned.
"""
function inverse_metric(sampler::Sampler, chain::Integer; diagonal::Bool=false)
    n = dimension(sampler.model)
    out = diagonal ? zeros(n) : zeros(n, n)
    C.mw_sampler_inverse_metric(sampler, c_chain(chain, sampler.chains), out, length(out))
    return out
end

"""
    checkpoint(sampler) -> Vector{UInt8}

The options, the chains and the draws not yet pulled. `Sampler(model, bytes)` goes on from there, in
this process or another.
"""
checkpoint(sampler::Sampler) = take_bytes(C.mw_sampler_save(sampler))

"""
    warm_start(sampler) -> Vector{UInt8}

The positions, metrics and step sizes after warm-up, for the option `warm_start`. The next model may
have new data, and more or fewer parameters.
"""
warm_start(sampler::Sampler) = take_bytes(C.mw_sampler_warm_start(sampler))
