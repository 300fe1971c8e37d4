# The library's random streams as Julia's generators.

abstract type LibraryRNG <: AbstractRNG end

"""
    Stream(seed, stream = 0) <: AbstractRNG

The library's random numbers, which are the same from every language. Each pair of `seed` and
`stream` gives its own sequence.

```julia
randn(Stream(1), 100)
```
"""
struct Stream <: LibraryRNG
    handle::Handle{C.mw_random}

    Stream(seed::Integer, stream::Integer=0) = new(Handle(C.mw_random_new(seed, stream)))
end

"""
    Mixwell.Call <: AbstractRNG

One call of a callback, which any callback may take as an extra last argument. Draw random numbers
from it, as in `randn(call)`: they are fixed by the seed, whatever the threads do. It lasts until
the callback returns.

- `call.chain` counts from 1. A chain never makes two calls at once, so it can choose scratch space.
- `call.wants_gradient` is false where the gradient will be thrown away.
"""
struct Call <: LibraryRNG
    pointer::Ptr{C.mw_call}
    wants_gradient::Bool
end

Call(pointer::Ptr{C.mw_call}) = Call(pointer, false)

Base.propertynames(::Call) = (:chain, :wants_gradient)
@inline Base.getproperty(call::Call, name::Symbol) =
    name === :chain ? C.mw_call_chain(getfield(call, :pointer)) + 1 : getfield(call, name)

Base.show(io::IO, rng::LibraryRNG) = print(io, "Mixwell.", nameof(typeof(rng)), "(…)")

# A drawn seed stays below 2^53, so that languages with only doubles can repeat the run.
draw_seed(rng::AbstractRNG=Random.default_rng()) = rand(rng, 0:(Int64(1)<<53)-1)

# What C takes for an mw_random. Any other generator seeds a stream.
c_random(stream::Stream) = stream.handle
c_random(call::Call) = C.mw_call_random(call.pointer)
c_random(rng::AbstractRNG) = c_random(Stream(draw_seed(rng)))

uniform(rng::LibraryRNG) = C.mw_random_uniform(c_random(rng))

# The leading 32 bits of each uniform number.
random_bits(rng::LibraryRNG, ::Type{T}) where {T} =
    sizeof(T) <= 4 ? unsafe_trunc(UInt32, uniform(rng) * 2.0^32) % T :
    foldl((bits, _) -> bits << 32 | random_bits(rng, UInt32) % T, 1:sizeof(T)÷4; init=zero(T))

for T in (Bool, Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Int128, UInt128)
    @eval Random.rand(rng::LibraryRNG, ::Random.SamplerType{$T}) = random_bits(rng, $T)
end

Random.rand(rng::LibraryRNG, ::Random.SamplerTrivial{Random.CloseOpen01{Float64}}) = uniform(rng)
Random.rng_native_52(::LibraryRNG) = UInt64
Random.randn(rng::LibraryRNG) = C.mw_random_normal(c_random(rng))
Random.randn(rng::LibraryRNG, ::Type{Float64}) = randn(rng)
Random.randn!(rng::LibraryRNG, out::Array{Float64}) = map!(_ -> randn(rng), out, out)
