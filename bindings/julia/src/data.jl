"""
    Data(sources...)

Named arrays for model text. A source is one of:

- a `NamedTuple` or a `Dict` of numbers, arrays and nested vectors. `X[i, j]` and `x[i][j]` both
  become `[i, j]`. Entries that the model does not declare are ignored, whatever they hold;
- a file: `"FILE.json"`, `"FILE.csv"` or `"name=FILE:COLUMNS"`.

`keys(data)` and `data[:y]` read it back. For text in memory see [`Mixwell.read_json!`](@ref) and
[`Mixwell.read_csv!`](@ref).

```julia
Data("heights.csv", (; prior_sd=10))
```
"""
struct Data <: Wrapper
    handle::Handle{C.mw_data}

    function Data(@nospecialize(sources::Union{Named,AbstractString}...))
        data = new(Handle(C.mw_data_new()))
        foreach(source -> add!(data, source), sources)
        return data
    end
end

# Counts what the data hold, for the collector's sake.
function grow!(data::Data, bytes::Integer)
    data.handle.bytes += bytes
    account_for(Int(bytes))
    return data
end

function add!(data::Data, file::AbstractString)
    C.mw_data_read_file(data, String(file))
    # A source may also name columns, and then its size is not known.
    return grow!(data, isfile(file) ? filesize(file) : 0)
end

function add!(data::Data, @nospecialize(values::Named))
    for (name, value) in pairs(values)
        add!(data, String(name)::String, value)
    end
    return data
end

function add!(data::Data, name::String, value::Union{Real,AbstractArray{<:Real}})
    values = doubles(value)
    C.mw_data_set(data, name, values, Csize_t[size(value)...], ndims(value))
    return grow!(data, sizeof(values))
end

# As JSON, so that the library names what is missing or ragged, and only if the model uses it.
function add!(data::Data, name::String, @nospecialize(value))
    io = IOBuffer()
    print(io, '{')
    write_json_text(io, name)
    print(io, ':')
    write_json(io, value)
    print(io, '}')
    return read_json!(data, String(take!(io)))
end

function write_json_text(io::IO, text::String)
    print(io, '"')
    for c in text
        c < ' ' || c in "\"\\" ? print(io, "\\u", string(Int(c); base=16, pad=4)) : print(io, c)
    end
    print(io, '"')
end

write_json(io::IO, x::Real) = print(io, '"', Float64(x), '"')
write_json(io::IO, ::Union{Missing,Nothing}) = print(io, "null")
write_json(io::IO, @nospecialize(other)) = write_json_text(io, "<$(nameof(typeof(other)))>")
write_json(io::IO, x::AbstractArray{<:Any,0}) = write_json(io, x[])
write_json(io::IO, x::AbstractArray) = write_json_list(io, eachslice(x; dims=1))
write_json(io::IO, x::Union{AbstractVector,Tuple}) = write_json_list(io, x)

function write_json_list(io::IO, items)
    print(io, '[')
    for (k, item) in enumerate(items)
        k > 1 && print(io, ',')
        write_json(io, item)
    end
    print(io, ']')
end

# The numbers in a value, first index fastest. The library sees only their count, so it would take
# a transposed matrix for one of the `declared` size.
function flatten(name::Name, value::Union{Real,AbstractArray{<:Real}},
    declared::Union{Dims,Nothing})
    given = filter(!=(1), size(value))
    isnothing(declared) || length(given) < 2 || given == filter(!=(1), declared) ||
        throw(DimensionMismatch("$name has the size $declared, but its value has $(size(value))."))
    return vec(doubles(value))
end

flatten(name::Name, value, declared::Union{Dims,Nothing}) =
    consume(data -> flatten(name, data[name], declared), Data(Dict(name => value)))

"""
    Mixwell.read_json!(data, text) -> data

Adds the members of a JSON object, in CmdStan's format.
"""
function read_json!(data::Data, text::AbstractString)
    bytes = String(text)
    C.mw_data_read_json(data, bytes, sizeof(bytes))
    return grow!(data, sizeof(bytes))
end

"""
    Mixwell.read_csv!(data, text) -> data
    Mixwell.read_csv!(data, text, name => columns) -> data

Adds each column of CSV text under its header, or the given columns under one name. Columns are
headers or numbers: `:y => 4` makes a vector, and `:X => [:age, :dose]` a matrix.
"""
function read_csv!(data::Data, text::AbstractString)
    bytes = String(text)
    C.mw_data_read_csv(data, bytes, sizeof(bytes))
    return grow!(data, sizeof(bytes))
end

function read_csv!(data::Data, text::AbstractString, (name, columns)::Pair{<:Name})
    bytes = String(text)
    listing = columns isa Name ? String(columns) : join(columns, ',')
    C.mw_data_read_columns(data, String(name), listing, bytes, sizeof(bytes))
    return grow!(data, sizeof(bytes))
end

Base.keys(data::Data) = Symbol.(listed(index -> C.mw_data_name(data, index)))

function Base.getindex(data::Data, name::Name)
    sizes = sizes_from(C.mw_data_sizes, data, name)
    start = C.mw_data_values(data, String(name), Ref{Csize_t}())
    values = GC.@preserve data copy_of(start, sizes...)
    return isempty(sizes) ? values[] : values
end

Base.show(io::IO, data::Data) = print(io, "Data(", join(keys(data), ", "), ")")
