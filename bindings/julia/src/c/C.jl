# The C interface as Julia functions. Errors become exceptions, text becomes `String` (NULL is
# `nothing`), and sizes become `Int`.
module C

using Libdl: Libdl

abstract type Opaque end

include("library.jl")
include("macros.jl")
include("declarations.jl")

"""
    MixwellError <: Exception

An error from the library. Its `message` names the cause and the cure, and its `code` is one of
`:argument`, `:declaration`, `:option`, `:data`, `:start`, `:density`, `:improper`, `:bytes`,
`:state`, `:memory`, `:system`, `:program` and `:file`.
"""
struct MixwellError <: Exception
    code::Symbol
    message::String
end

Base.showerror(io::IO, error::MixwellError) = print(io, "MixwellError: ", error.message)

@noinline function throw_and_free(error::Ptr{mw_error})
    exception = MixwellError(Symbol(mw_error_name(mw_error_code(error))), mw_error_message(error))
    mw_error_free(error)
    throw(exception)
end

# Addresses from precompilation mean nothing in this process.
function __init__()
    LIBRARY[] = C_NULL
    fill!(ADDRESSES, C_NULL)
end

end
