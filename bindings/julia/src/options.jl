# Keyword arguments as the library's options.

"""
    Mixwell.options() -> NamedTuple

The library's table of options, as the columns `key`, `type`, `default`, `range`, `samplers` and
`help`. Each key is a keyword argument of [`sample`](@ref) and its relatives.
"""
function options()
    keys = listed(C.mw_option_key)
    fields = (:type, :default, :range, :samplers, :help)
    columns = (field => C.mw_option_describe.(keys, field) for field in fields)
    return (; key=Symbol.(keys), columns...)
end

# The library checks a value against its key's type, and converts it where that is exact.
function set_option(options::Handle, key::String, @nospecialize(value))
    type = C.mw_option_describe(key, "type")
    if isnothing(value)
        return
    elseif value isa Integer && typemin(Int64) <= value <= typemax(Int64)
        C.mw_options_set_int(options, key, Int64(value)::Int64)
    elseif value isa Real
        C.mw_options_set_real(options, key, Float64(value)::Float64)
    elseif value isa AbstractVector{UInt8} && type == "bytes"
        C.mw_options_set_bytes(options, key, Vector(value)::Vector{UInt8}, length(value))
    elseif value isa Name || is_list_of(Name, value)
        C.mw_options_set_text(options, key, c_text(value)::String)
    elseif is_list_of(Real, value)
        values = vec(Float64[x for x in value])::Vector{Float64}
        C.mw_options_set_reals(options, key, values, length(values))
    else
        throw(ArgumentError("The option $key takes $type, not a $(typeof(value))."))
    end
end

is_list_of(T::Type, @nospecialize(value)) =
    value isa Union{AbstractArray,Tuple} && all(x -> x isa T, value)

function set_init(options::Handle, model::Wrapper, init::Named, chain::Csize_t=C.MW_ALL_CHAINS)
    declared = Dict{Symbol,Dims}(name => size for (; name, size) in variables(model, :parameter))
    for (name, value) in pairs(init)
        values = flatten(name, value, get(declared, Symbol(name), nothing))
        C.mw_options_set_init(options, chain, String(name), values, length(values))
    end
end

function set_init(options::Handle, model::Wrapper, @nospecialize(inits))
    isnothing(inits) && return
    is_list_of(Named, inits) || throw(ArgumentError(
        "`init` takes values by name, as in `(; mu=0)`, or a vector of those with one for each " *
        "chain. It is a $(typeof(inits))."))
    foreach(((k, init),) -> set_init(options, model, init, Csize_t(k - 1)), enumerate(inits))
end

const Keywords = Dict{Symbol,Any}

# Returns f(options). Starting values are for `model`.
function with_options(f::F, keywords::Keywords, model::Union{Wrapper,Nothing}=nothing) where {F}
    consume(Handle(C.mw_options_new())) do options
        for (key, value) in keywords
            key === :init ? set_init(options, model, value) :
            set_option(options, String(key), value)
        end
        return f(options)
    end
end

# With the seed drawn from Julia's generator, `Random.seed!` fixes a run.
function seeded(keywords::Keywords)
    isnothing(get(keywords, :seed, nothing)) && (keywords[:seed] = draw_seed())
    return keywords
end
