"""
    Draws

Equal-length chains of named columns, which never change. They show as the summary table, and
survive `Serialization`. The sampler's own columns have names that end in two underscores.

| To get | Write |
|---|---|
| a scalar or an element, as draws × chains | `draws[:mu]`, `draws["beta[2]"]` |
| a variable, as draws × chains × its sizes | `draws[:beta]` |
| the variables' and the columns' names | `keys(draws)`, `names(draws)` |
| some variables, draws or chains | `draws[[:mu, :beta]]`, `draws[1:10:end]`, `draws[:, [1, 3]]` |
| portions end to end; chains side by side | `vcat(a, b)`; `hcat(a, b)` |
| a table of columns, for Tables.jl | `NamedTuple(draws)` |
| draws × columns × chains | `Array(draws)` |

`keys`, `names`, `NamedTuple` and `Array` leave the sampler's columns out, unless `internals=true`.
For MCMCChains, write `Chains(Array(draws), names(draws))`.

    Draws(array, names)

Draws from any draws × columns × chains array, so that the diagnostics work on it.

    Draws(bytes)

Draws from [`Mixwell.save`](@ref).
"""
struct Draws <: Wrapper
    handle::Handle{C.mw_draws}

    function Draws(pointer::Ptr{C.mw_draws})
        values = C.mw_draws_count(pointer) * C.mw_draws_chains(pointer)
        # A column's name and statistics take some room too.
        return new(Handle(pointer; bytes=(8values + 256) * C.mw_draws_columns(pointer)))
    end
end

function Draws(array::AbstractArray{<:Real,3}, names::Union{AbstractVector,Tuple})
    count, columns, chains = size(array)
    length(names) == columns ||
        throw(DimensionMismatch("There are $(length(names)) names for $columns columns."))
    values = permutedims(doubles(array), (1, 3, 2))
    return Draws(C.mw_draws_from_array(values, count, chains, String[String.(names)...], columns))
end

Draws(bytes::Vector{UInt8}) = Draws(C.mw_draws_load(bytes, length(bytes)))

"""
    Mixwell.save(draws) -> Vector{UInt8}

The draws with their warnings, as bytes that `Draws(bytes)` and Mixwell's other languages read.
"""
save(draws::Draws) = take_bytes(C.mw_draws_save(draws))

function Serialization.serialize(serializer::AbstractSerializer, draws::Draws)
    Serialization.serialize_type(serializer, Draws)
    Serialization.serialize(serializer, save(draws))
end

Serialization.deserialize(serializer::AbstractSerializer, ::Type{Draws}) =
    Draws(Serialization.deserialize(serializer)::Vector{UInt8})

"""
    Mixwell.ndraws(draws) -> Int

The number of draws in each chain.
"""
ndraws(draws::Draws) = C.mw_draws_count(draws)

"""
    Mixwell.nchains(draws) -> Int
    Mixwell.nchains(sampler) -> Int

The number of chains.
"""
nchains(draws::Draws) = C.mw_draws_chains(draws)

Base.size(draws::Draws) = (ndraws(draws), nchains(draws))
Base.firstindex(::Draws, ::Integer=1) = 1
Base.lastindex(draws::Draws, dimension::Integer=1) = size(draws)[dimension]
Base.broadcastable(draws::Draws) = Ref(draws)

is_wanted(name::String, internals::Bool) = internals || !endswith(name, "__")

column_names(draws::Draws) =
    String[C.mw_draws_name(draws, k - 1) for k in 1:C.mw_draws_columns(draws)]
wanted_columns(draws::Draws, internals::Bool) =
    findall(name -> is_wanted(name, internals), column_names(draws))

Base.names(draws::Draws; internals::Bool=false) =
    Symbol[Symbol(name) for name in column_names(draws) if is_wanted(name, internals)]

function Base.keys(draws::Draws; internals::Bool=false)
    variables = listed(index -> C.mw_draws_variable(draws, index))
    return Symbol[Symbol(name) for name in variables if is_wanted(name, internals)]
end

Base.haskey(draws::Draws, name::Name) =
    Symbol(name) in keys(draws; internals=true) || String(name) in column_names(draws)

variable_sizes(draws::Draws, name::Name) = sizes_from(C.mw_draws_sizes, draws, name)

function Base.getindex(draws::Draws, name::Name)
    sizes = variable_sizes(draws, name)
    start = C.mw_draws_values(draws, String(name))
    return GC.@preserve draws copy_of(start, size(draws)..., sizes...)
end

Base.getindex(draws::Draws, names::AbstractVector{<:Name}) =
    Draws(C.mw_draws_select(draws, c_text(names)))
Base.getindex(draws::Draws, ::Colon) = draws

function Base.getindex(draws::Draws, range::OrdinalRange{<:Integer})
    checkbounds(Bool, 1:ndraws(draws), range) || throw(BoundsError(draws, range))
    start, stop = isempty(range) ? (0, 0) : (first(range) - 1, last(range))
    return Draws(C.mw_draws_slice(draws, start, stop, c_size(step(range), "step")))
end

Base.getindex(draws::Draws, range::Union{Colon,OrdinalRange{<:Integer}}, ::Colon) = draws[range]

function Base.getindex(draws::Draws, range::Union{Colon,OrdinalRange{<:Integer}},
    chains::Union{Integer,AbstractVector{<:Integer}})
    indices = Csize_t[chain - 1 for chain in [(1:nchains(draws))[chains];]]
    return Draws(C.mw_draws_select_chains(draws, indices, length(indices)))[range]
end

joined(join::F, parts) where {F} =
    Draws(with_pointers(pointers -> join(pointers, length(pointers)), C.mw_draws, parts))

Base.vcat(first::Draws, rest::Draws...) = joined(C.mw_draws_join, (first, rest...))
Base.hcat(first::Draws, rest::Draws...) = joined(C.mw_draws_join_chains, (first, rest...))
# Joining pair by pair would take quadratic time.
Base.reduce(::typeof(vcat), parts::AbstractVector{Draws}) = joined(C.mw_draws_join, parts)
Base.reduce(::typeof(hcat), parts::AbstractVector{Draws}) = joined(C.mw_draws_join_chains, parts)

# Returns f(values), for a view of all the draws × chains × columns.
function with_values(f::F, draws::Draws) where {F}
    sizes = (size(draws)..., C.mw_draws_columns(draws))
    return GC.@preserve draws f(Reals{3,false}(C.mw_draws_values(draws, C_NULL), sizes))
end

function Base.Array(draws::Draws; internals::Bool=false)
    columns, (count, chains) = wanted_columns(draws, internals), size(draws)
    with_values(draws) do values
        return [values[i, chain, k] for i in 1:count, k in columns, chain in 1:chains]
    end
end

function Base.NamedTuple(draws::Draws; internals::Bool=false)
    count, chains = size(draws)
    columns = with_values(draws) do values
        return Any[vec(values[:, :, k]) for k in wanted_columns(draws, internals)]
    end
    pushfirst!(columns, repeat(1:chains; inner=count), repeat(1:count; outer=chains))
    return NamedTuple{(:chain__, :draw__, names(draws; internals)...)}((columns...,))
end

"""
    stop_reason(draws) -> Symbol

Why the pull ended: `:done`, `:cancelled`, `:aborted`, `:waiting` (for [`tell!`](@ref)),
`:draw_limit` or `:time_limit`.
"""
stop_reason(draws::Draws) = Symbol(C.mw_stop_name(C.mw_draws_stop_reason(draws)))

"""
    Mixwell.warmup(draws, chain) -> Draws

One chain's warm-up, if it was kept with `keep_warmup=true`.
"""
warmup(draws::Draws, chain::Integer) =
    Draws(C.mw_draws_warmup(draws, c_chain(chain, nchains(draws))))
