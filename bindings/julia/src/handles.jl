# Ownership of the library's objects.

# `roots` holds the callbacks that the object may call. So the library needs no release callback,
# and a finalizer runs no Julia code through it.
mutable struct Handle{T<:C.Opaque}
    pointer::Ptr{T}
    bytes::Int
    const roots::Vector{Any}

    function Handle(pointer::Ptr{T}; bytes::Int=0, roots::Vector{Any}=Any[]) where {T}
        handle = finalizer(release, new{T}(pointer, bytes, roots))
        bytes > 0 && account_for(bytes)
        return handle
    end
end

# Has a field `handle`, and can be passed to C in its place.
abstract type Wrapper end

Base.cconvert(::Type{Ptr{T}}, wrapper::Wrapper) where {T<:C.Opaque} = wrapper.handle

@inline function Base.unsafe_convert(::Type{Ptr{T}}, handle::Handle{T}) where {T}
    handle.pointer == C_NULL && throw_lost()
    return handle.pointer
end

@noinline throw_lost() = throw(ArgumentError(
    "This Mixwell object comes from another process, or from precompilation. Make it again. " *
    "Only draws and checkpoints can be serialized."))

for kind in (:bytes, :data, :draws, :likelihood, :loo, :model, :options, :program, :random,
    :sampler)
    @eval free(pointer::Ptr{C.$(Symbol(:mw_, kind))}) = C.$(Symbol(:mw_, kind, :_free))(pointer)
end

# Julia runs every finalizer as it exits, even while the library is at work on other threads.
const EXITING = Ref(false)

function release(handle::Handle)
    EXITING[] && return
    free(handle.pointer)
    handle.pointer = C_NULL
    Threads.atomic_sub!(BYTES_HELD, handle.bytes)
    Threads.atomic_min!(BYTES_LIMIT, bytes_limit())
    return
end

# Returns f(owner), and frees the owner at once.
function consume(f::F, owner::Union{Handle,Wrapper}) where {F}
    try
        return f(owner)
    finally
        finalize(owner isa Handle ? owner : owner.handle)
    end
end

# The collector cannot see the library's memory, so a loop over many fits would fill the machine.
const LEAST_BYTES_LIMIT = 256 * 2^20
const BYTES_HELD = Threads.Atomic{Int}(0)
const BYTES_LIMIT = Threads.Atomic{Int}(LEAST_BYTES_LIMIT)

bytes_limit() = max(LEAST_BYTES_LIMIT, 2BYTES_HELD[])

function account_for(bytes::Int)
    Threads.atomic_add!(BYTES_HELD, bytes) > BYTES_LIMIT[] || return
    GC.gc(false)
    BYTES_HELD[] > BYTES_LIMIT[] ÷ 2 && GC.gc(true)
    BYTES_LIMIT[] = bytes_limit()
    return
end

function start_handles()
    EXITING[] = false
    BYTES_HELD[] = 0
    atexit(() -> EXITING[] = true)
end

# A copy of the pointer would outlive the object. What never changes can be shared.
const Unchanging = Union{C.mw_draws,C.mw_likelihood,C.mw_loo}
Base.deepcopy_internal(handle::Handle{<:Unchanging}, ::IdDict) = handle
Base.deepcopy_internal(::Handle, ::IdDict) = throw(ArgumentError(
    "This Mixwell object cannot be copied. Make another, or take a checkpoint of a sampler."))

# Returns f(pointers), where the objects stay alive meanwhile.
function with_pointers(f::F, ::Type{T}, wrappers) where {F,T<:C.Opaque}
    handles = Handle{T}[wrapper.handle for wrapper in wrappers]
    return GC.@preserve handles f([Base.unsafe_convert(Ptr{T}, handle) for handle in handles])
end
