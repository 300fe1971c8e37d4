# Stan CSV, the format that CmdStan writes.

"""
    Mixwell.write_csv(io, draws, chain; sampler, model_name, head, rows, tail, total)
    Mixwell.write_csv(prefix, draws; sampler, model_name) -> paths

Writes one chain as Stan CSV, or each to `prefix_1.csv` and so on. Numbers read back exactly. The
head describes the `sampler` and gives the `model_name`, if those are given.

To stream a file of `total` draws, write only the first portion with `head=true`, and only the last
with `tail=true`.
"""
function write_csv(io::IO, draws::Draws, chain::Integer; sampler=nothing, model_name=nothing,
    head::Bool=true, rows::Bool=true, tail::Bool=true, total::Integer=ndraws(draws))
    parts = flag(head, C.MW_CSV_HEAD) | flag(rows, C.MW_CSV_ROWS) | flag(tail, C.MW_CSV_END)
    bytes = C.mw_draws_to_csv(draws, c_chain(chain, nchains(draws)), parts, c_size(total, "total"),
        something(sampler, C_NULL), c_text(model_name))
    return write(io, take_bytes(bytes))
end

function write_csv(prefix::AbstractString, draws::Draws; sampler=nothing, model_name=nothing)
    return map(1:nchains(draws)) do chain
        path = "$(prefix)_$chain.csv"
        open(io -> write_csv(io, draws, chain; sampler, model_name), path, "w")
        return path
    end
end

"""
    Mixwell.read_csv(paths) -> Draws

Draws from Stan CSV files, Mixwell's or CmdStan's, with one chain in each.
"""
read_csv(paths::AbstractVector{<:AbstractString}) =
    Draws(C.mw_draws_from_csv_files(String[paths...], length(paths)))
read_csv(path::AbstractString) = read_csv([path])

"""
    Mixwell.parse_csv(text) -> Draws

One chain from the text of a Stan CSV file.
"""
function parse_csv(text::AbstractString)
    bytes = String(text)
    return Draws(C.mw_draws_from_csv(bytes, sizeof(bytes)))
end
