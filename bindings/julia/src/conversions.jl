# Small conversions between Julia's values and C's.

const Name = Union{Symbol,AbstractString}
const Named = Union{NamedTuple,AbstractDict}

# Text for C: a name, several names as in "mu, beta[2]", or NULL for `nothing`.
c_text(::Nothing) = C_NULL
c_text(name::Name) = String(name)
c_text(names::Union{AbstractVector,Tuple}) = join(names, ", ")

doubles(x::Real) = Float64[x]
doubles(x::Array{Float64}) = x
doubles(x::AbstractArray) = copyto!(Array{Float64}(undef, size(x)), x)

function c_size(n::Integer, what::String)
    n >= 0 || throw(ArgumentError("The $what is $n, but it cannot be negative."))
    return Csize_t(n)
end

# Chains count from 1 in Julia and from 0 in C.
function c_chain(chain::Integer, chains::Int)
    1 <= chain <= chains || throw(ArgumentError("There is no chain $chain among 1:$chains."))
    return Csize_t(chain - 1)
end

flag(on::Bool, value::UInt32) = on ? value : zero(UInt32)

# The texts item(0), item(1), ... up to the first NULL.
function listed(item::F) where {F}
    texts = String[]
    while (text = item(length(texts))) !== nothing
        push!(texts, text)
    end
    return texts
end

function copy_of(values::Ptr{T}, sizes::Int...) where {T}
    array = Array{T}(undef, sizes)
    GC.@preserve array unsafe_copyto!(pointer(array), values, length(array))
    return array
end

sizes_at(sizes::Ptr{Csize_t}, rank::Integer) = Int[unsafe_load(sizes, k) for k in 1:rank]

# For a C function that returns sizes, and stores their number.
function sizes_from(f::F, owner::Wrapper, name::Name) where {F}
    rank = Ref{Csize_t}(0)
    return GC.@preserve owner sizes_at(f(owner, String(name), rank), rank[])
end

take_bytes(bytes::Ptr{C.mw_bytes}) =
    consume(owned -> copy_of(C.mw_bytes_data(owned), C.mw_bytes_size(owned)), Handle(bytes))

take_text(bytes::Ptr{C.mw_bytes}) = String(take_bytes(bytes))
