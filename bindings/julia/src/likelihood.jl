"""
    Family(name)

One of the [`Mixwell.families`](@ref), with Stan's name and arguments, and every constant kept.
`family.arguments` names those after the variate. See [`logdensity`](@ref) and [`simulate`](@ref).
"""
struct Family
    name::Symbol
    arguments::Vector{Symbol}

    function Family(name::Name)
        arguments = listed(index -> C.mw_family_argument(String(name), index))
        # The library's own error suggests the nearest name.
        isempty(arguments) && C.mw_family_log_density(String(name), C_NULL, C_NULL, C_NULL)
        return new(Symbol(name), Symbol.(arguments))
    end
end

Base.show(io::IO, family::Family) = print(io, "Family(", repr(family.name), ")")

"""
    Mixwell.families() -> Vector{Symbol}

The names that [`Family`](@ref) and [`Likelihood`](@ref) take.
"""
families() = Symbol.(listed(C.mw_family_name))

"""
    Likelihood(family, y; name="y", fixed...)

The observations `y`, checked and reduced once for SIMD evaluation. Arguments that are data too are
fixed by keyword. The others are given, in order, to [`logdensity`](@ref),
[`logdensity_and_gradient`](@ref), [`pointwise`](@ref) and [`simulate`](@ref): each as a number, or
as one for each observation. Errors call the observations `name`. It is safe from any thread.

```julia
hits = Likelihood(:binomial, [3, 5, 2]; N=10)
model = Model(x -> logdensity(hits, x.theta), "real<lower=0, upper=1> theta;")
```
"""
struct Likelihood <: Wrapper
    handle::Handle{C.mw_likelihood}
    arguments::Int
    components::Int
end

function Likelihood(pointer::Ptr{C.mw_likelihood}, components::Int)
    handle = Handle(pointer; bytes=32C.mw_likelihood_size(pointer))
    return Likelihood(handle, C.mw_likelihood_arguments(handle), components)
end

Likelihood(family::Name, y::AbstractVector{<:Real}; keywords...) =
    Likelihood(Family(family), y; keywords...)

function Likelihood(family::Family, y::AbstractVector{<:Real}; name::Name="y", fixed...)
    for key in setdiff(keys(fixed), family.arguments)
        throw(ArgumentError("The $(family.name) family has no argument $key, only " *
                            "$(join(family.arguments, ", ", " and "))."))
    end
    given = Dict{Symbol,Vector{Float64}}(key => vec(doubles(value)) for (key, value) in fixed)
    values = Doubles[haskey(given, key) ? pointer(given[key]) : C_NULL for key in family.arguments]
    sizes = Csize_t[length(get(given, key, ())) for key in family.arguments]
    return GC.@preserve given Likelihood(
        C.mw_likelihood_new(family.name, String(name), doubles(y), length(y), values, sizes), 1)
end

"""
    mixture(components::Likelihood...) -> Likelihood

A mixture of likelihoods of the same observations. Its arguments are one weight for each component,
then each component's own.

```julia
normal = Likelihood(:normal, y)
logdensity(mixture(normal, normal), p, 1 - p, mu[1], sd[1], mu[2], sd[2])
```
"""
function mixture(components::Likelihood...)
    pointer = with_pointers(C.mw_likelihood, components) do pointers
        return C.mw_likelihood_mixture(pointers, length(pointers))
    end
    return Likelihood(pointer, length(components))
end

Base.length(likelihood::Likelihood) = C.mw_likelihood_size(likelihood)
Base.show(io::IO, likelihood::Likelihood) = print(io, "Likelihood(", length(likelihood),
    " observations, ", likelihood.arguments, " arguments)")

const Density = Union{Likelihood,Family}
const Argument = Union{Real,AbstractArray{<:Real}}
const Contiguous = Union{Array{Float64},DenseView,
    Base.FastContiguousSubArray{Float64,<:Any,<:Union{Array{Float64},DenseView}}}

# C cannot see how many arguments there are.
@inline check_count(given::Int, wanted::Int) = given == wanted || throw_count(given, wanted)
@noinline throw_count(given::Int, wanted::Int) =
    throw(ArgumentError("$given arguments are given where $wanted are needed."))

arity(likelihood::Likelihood) = likelihood.arguments
arity(family::Family) = 1 + length(family.arguments)

# `ntuple` unrolls at any length, where `map` stops at 32. So nothing here is on the heap.
@inline each(f::F, ::NTuple{N,Any}) where {F,N} = ntuple(f, Val(N))

@inline in_memory(x::Real) = x
in_memory(x::AbstractArray{<:Real}) = doubles(x)
@inline in_memory(x::Contiguous) = x

@inline start_in(::Real, place::Doubles) = place
@inline start_in(x::Contiguous, ::Doubles) = pointer(x)
@inline start_in(::Nothing, ::Doubles) = Doubles(C_NULL)

# Returns f(pointer to the start of each item), and the items as C has left them. Numbers get their
# places on the stack.
@inline function with_starts(f::F, items::Tuple) where {F}
    numbers = Ref(each(@inline(k -> items[k] isa Real ? Float64(items[k]) : 0.0), items))
    GC.@preserve items numbers begin
        places = Doubles(pointer_from_objref(numbers)) - sizeof(Float64)
        starts = Ref(each(@inline(k -> start_in(items[k], places + k * sizeof(Float64))), items))
        result = GC.@preserve starts @inline f(Ptr{Doubles}(pointer_from_objref(starts)))
        stored = numbers[]
    end
    return result, each(@inline(k -> items[k] isa Real ? stored[k] : items[k]), items)
end

# Returns f(args, sizes), in the parallel arrays that C takes.
@inline function with_arguments(f::F, count::Int, arguments::Tuple) where {F}
    check_count(length(arguments), count)
    sizes = Ref(each(@inline(k -> length(arguments[k]) % Csize_t), arguments))
    result, _ = with_starts(each(@inline(k -> in_memory(arguments[k])), arguments)) do args
        @inline
        return GC.@preserve sizes @inline f(args, Ptr{Csize_t}(pointer_from_objref(sizes)))
    end
    return result
end

@inline summed(likelihood::Likelihood, args::Ptr, sizes::Ptr, partials::Ptr) =
    C.mw_likelihood_evaluate(likelihood, args, sizes, partials)
@inline summed(family::Family, args::Ptr, sizes::Ptr, partials::Ptr) =
    C.mw_family_log_density(family.name, args, sizes, partials)

"""
    logdensity(likelihood, arguments...) -> Float64
    logdensity(family, variate, arguments...) -> Float64

The summed log density, which is `-Inf` for an argument outside its domain. For numbers and
contiguous arrays of `Float64` it allocates nothing.
"""
function logdensity(density::Density, arguments::Vararg{Argument,N}) where {N}
    with_arguments(arity(density), arguments) do args, sizes
        return summed(density, args, sizes, C_NULL)
    end
end

@inline room_for(::Real, ::Nothing) = 0.0
@inline room_for(::AbstractArray, ::Nothing) = nothing
@inline function room_for(argument::Argument, into::Contiguous)
    check_output(into, length(argument))
    return into
end

@inline function check_output(out::Contiguous, count::Int)
    length(out) == count || throw(DimensionMismatch("An output has the wrong length."))
    out isa Union{View{false},SubArray{<:Any,<:Any,<:View{false}}} && throw_read_only()
end

new_room(argument::Argument) = argument isa Real ? nothing : zeros(size(argument))

"""
    logdensity_and_gradient(likelihood, arguments...; into) -> (lp, partials)
    logdensity_and_gradient(family, variate, arguments...; into) -> (lp, partials)

As [`logdensity`](@ref), with a tuple of partial derivatives: a number for each number, and an
array for each array. To allocate nothing, give the tuple `into`. For each array it holds an array
to overwrite, or `nothing` to skip it; for each number, `nothing`.

```julia
lp, (by_beta, by_mu, by_sd) = logdensity_and_gradient(Family(:normal), x.beta, x.mu, x.sd;
                                                      into=(g.beta, nothing, nothing))
```
"""
@inline function logdensity_and_gradient(density::Density, arguments::Vararg{Argument,N};
    into::NTuple{N,Any}=each(@inline(k -> new_room(arguments[k])), arguments)) where {N}
    rooms = each(@inline(k -> room_for(arguments[k], into[k])), arguments)
    with_arguments(arity(density), arguments) do args, sizes
        @inline
        return with_starts(partials -> summed(density, args, sizes, partials), rooms)
    end
end

function filled(fill::F, out::Contiguous, likelihood::Likelihood, arguments::Tuple) where {F}
    with_arguments(arity(likelihood), arguments) do args, sizes
        fill(likelihood, args, sizes, out)
    end
    return out
end

"""
    pointwise(likelihood, arguments...) -> Vector{Float64}

Each observation's log-likelihood, as [`loo`](@ref) needs it.
"""
pointwise(likelihood::Likelihood, arguments::Vararg{Argument,N}) where {N} =
    filled(C.mw_likelihood_pointwise, zeros(length(likelihood)), likelihood, arguments)

"""
    membership(mixture, arguments...) -> Matrix{Float64}

The probability that each observation (a row) belongs to each component (a column).
"""
membership(mixed::Likelihood, arguments::Vararg{Argument,N}) where {N} =
    filled(C.mw_likelihood_membership, zeros(length(mixed), mixed.components), mixed, arguments)

"""
    simulate!(rng, out, likelihood, arguments...) -> out
    simulate!(rng, out, family, arguments...) -> out

Fills `out` with a predictive draw for each observation, or with draws from a family.
"""
function simulate!(rng::AbstractRNG, out::Contiguous, likelihood::Likelihood,
    arguments::Vararg{Argument,N}) where {N}
    check_output(out, length(likelihood))
    filled(out, likelihood, arguments) do _, args, sizes, _
        C.mw_likelihood_simulate(likelihood, c_random(rng), args, sizes, out)
    end
end

function simulate!(rng::AbstractRNG, out::Contiguous, family::Family,
    arguments::Vararg{Argument,N}) where {N}
    check_output(out, length(out))
    with_arguments(length(family.arguments), arguments) do args, sizes
        C.mw_random_draw(c_random(rng), family.name, args, sizes, out, length(out))
    end
    return out
end

"""
    simulate(rng, likelihood, arguments...) -> Vector{Float64}
    simulate(rng, family, arguments...; n) -> Float64 or Vector{Float64}

A predictive draw for each observation. From a family: `n` draws, or else one for each element of
the arguments.

```julia
simulate(Stream(1), Family(:gamma), 2, 0.5; n=100)
```
"""
simulate(rng::AbstractRNG, likelihood::Likelihood, arguments::Argument...) =
    simulate!(rng, zeros(length(likelihood)), likelihood, arguments...)

function simulate(rng::AbstractRNG, family::Family, arguments::Vararg{Argument,N};
    n::Union{Integer,Nothing}=nothing) where {N}
    count = @something n maximum(length, arguments; init=0)
    out = simulate!(rng, zeros(count), family, arguments...)
    return isnothing(n) && arguments isa Tuple{Vararg{Real}} ? out[1] : out
end
