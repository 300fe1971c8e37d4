# Arrays over the library's memory, for the length of one callback. Making one allocates nothing.

struct Reals{N,Writable} <: DenseArray{Float64,N}
    pointer::Ptr{Float64}
    sizes::Dims{N}
end

# The library holds integers as doubles.
struct Integers{N,Writable} <: AbstractArray{Int,N}
    pointer::Ptr{Float64}
    sizes::Dims{N}
end

# Where a variable lies among a point's values.
struct Slot{T,N}
    offset::Int
    sizes::Dims{N}
end

"""
    Mixwell.Point <: DenseVector{Float64}

The declared values as a callback sees them: one flat vector, `x[i]`, whose variables can also be
had by name and shape, as `x.mu` or `x.L[2, 1]`. Neither way allocates. A variable declared `int`
gives `Int`s. Gradients, proposals and derived quantities are `Point`s to write to:
`g.mu = 1.5`, `g.beta .= 0`.

A `Point` and its variables are views of the library's memory, and last only until the callback
returns. Keep a `copy(x)` or a `NamedTuple(x)` instead.
"""
struct Point{Writable,Slots<:NamedTuple} <: DenseVector{Float64}
    pointer::Ptr{Float64}
    sizes::Dims{1}
    slots::Slots
end

const View{Writable} = Union{Point{Writable},Reals{<:Any,Writable},Integers{<:Any,Writable}}
const DenseView = Union{Point,Reals}

reading(values::Ptr{Float64}, sizes::Vararg{Csize_t,N}) where {N} =
    Reals{N,false}(values, sizes .% Int)
writing(values::Ptr{Float64}, sizes::Vararg{Csize_t,N}) where {N} =
    Reals{N,true}(values, sizes .% Int)
with_names(values::Reals{1,Writable}, slots::Slots) where {Writable,Slots} =
    Point{Writable,Slots}(values.pointer, values.sizes, slots)

start_of(view::View) = getfield(view, :pointer)

Base.size(view::View) = getfield(view, :sizes)
Base.IndexStyle(::Type{<:View}) = IndexLinear()
Base.dataids(view::View) = (UInt(start_of(view)),)
Base.unsafe_convert(::Type{Ptr{Float64}}, view::DenseView) = start_of(view)
Base.elsize(::Type{<:DenseView}) = sizeof(Float64)
Base.deepcopy_internal(::View, ::IdDict) =
    throw(ArgumentError("Keep a callback's values with `copy`, not `deepcopy`."))
Base.showarg(io::IO, view::View, ::Bool) = print(io, "view of ", eltype(view))

@inline function Base.getindex(view::View, i::Int)
    @boundscheck checkbounds(view, i)
    return convert(eltype(view), unsafe_load(start_of(view), i))
end

@noinline throw_read_only() =
    throw(ArgumentError("A callback's input cannot be changed. Change a `copy` of it."))

@inline function Base.setindex!(view::View{Writable}, value, i::Int) where {Writable}
    @boundscheck checkbounds(view, i)
    Writable || throw_read_only()
    unsafe_store!(start_of(view), convert(eltype(view), value), i)
    return view
end

@inline function view_of(point::Point{Writable}, slot::Slot{T,N}) where {Writable,T,N}
    start = start_of(point) + slot.offset * sizeof(Float64)
    return (T === Int ? Integers{N,Writable} : Reals{N,Writable})(start, slot.sizes)
end

@inline view_of(point::Point, name::Symbol) =
    view_of(point, getfield(getfield(point, :slots), name))

Base.propertynames(point::Point) = keys(getfield(point, :slots))

@inline function Base.getproperty(point::Point, name::Symbol)
    view = view_of(point, name)
    return ndims(view) == 0 ? view[1] : view
end

@noinline throw_length(name::Symbol, wanted::Int, given::Int) = throw(DimensionMismatch(
    "$name has $wanted elements, but is given $given. To repeat a value, write `.=`."))

@inline function Base.setproperty!(point::Point, name::Symbol, value)
    view = view_of(point, name)
    length(value) == length(view) || throw_length(name, length(view), length(value))
    ndims(view) == 0 ? (view[1] = value) : (view .= value)
    return value
end

is_lent(@nospecialize(x)) =
    x isa View || x isa AbstractArray && parent(x) !== x && is_lent(parent(x))

# An exception outlives its callback, so it gets a copy of the view that it is about.
detached(@nospecialize(exception)) = exception
detached(e::BoundsError) =
    isdefined(e, :i) && is_lent(e.a) ? BoundsError(collect(e.a), e.i) : e
detached(e::DomainError) =
    is_lent(e.val) ? DomainError(collect(e.val), isdefined(e, :msg) ? e.msg : "") : e

# Copies of the variables in any flat vector.
unflatten(values::AbstractVector, slots::NamedTuple) = map(slot -> value_in(values, slot), slots)

value_in(values::AbstractVector, slot::Slot{T,0}) where {T} = convert(T, values[slot.offset+1])
value_in(values::AbstractVector, slot::Slot{T}) where {T} =
    copyto!(Array{T}(undef, slot.sizes), 1, values, slot.offset + 1, prod(slot.sizes))

Base.NamedTuple(point::Point) = unflatten(point, getfield(point, :slots))

# The slots of variables that follow one another. Each has a `name`, a `type` and a `size`.
function slots_of(variables::Vector)
    offset = 0
    slots = Pair{Symbol,Slot}[]
    for (; name, type, size) in variables
        push!(slots, name => Slot{type,length(size)}(offset, size))
        offset += prod(size)
    end
    return (; slots...)
end
