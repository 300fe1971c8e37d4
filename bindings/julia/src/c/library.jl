# Finds the shared library on first use, so that the package loads without it.

const FILE_NAME =
    Sys.iswindows() ? "mixwell.dll" : Sys.isapple() ? "libmixwell.1.dylib" : "libmixwell.so.1"

const LIBRARY = Ref(C_NULL)

function pkg_config_places()
    isnothing(Sys.which("pkg-config")) && return String[]
    command = ignorestatus(`pkg-config --silence-errors --variable=libdir mixwell`)
    return [joinpath(folder, FILE_NAME) for folder in readlines(command) if !isempty(folder)]
end

usual_places() =
    [joinpath(prefix, "lib", FILE_NAME) for prefix in ("/usr/local", joinpath(homedir(), ".local"))]

function open_library()
    given = get(ENV, "MIXWELL_LIBRARY", "")
    searches = isempty(given) ? (() -> [FILE_NAME], pkg_config_places, usual_places) :
               (() -> [given],)
    for search in searches, place in search()
        # A file that is there but cannot be loaded has its own story to tell.
        library = Libdl.dlopen(place; throw_error=isabspath(place) && isfile(place))
        isnothing(library) || return library
    end
    missed = isempty(given) ? FILE_NAME : "$given, which MIXWELL_LIBRARY names"
    error("Cannot find Mixwell's shared library, $missed. To install it, run `./dev install` in ",
        "a checkout of Mixwell. If it is installed already, set MIXWELL_LIBRARY to its path.")
end

function library()
    LIBRARY[] == C_NULL && (LIBRARY[] = open_library())
    return LIBRARY[]
end

"""
    Mixwell.library_path() -> String

The path of the shared library. It is the environment variable `MIXWELL_LIBRARY`, or else the first
that the system's loader or `pkg-config` finds, or that lies in `/usr/local/lib` or `~/.local/lib`.
"""
library_path() = Libdl.dlpath(library())

# One for each declared function, null until its first call.
const ADDRESSES = Ptr{Cvoid}[]

@inline function address(index::Int, name::Symbol)
    known = @inbounds ADDRESSES[index]
    return known == C_NULL ? look_up(index, name) : known
end

@noinline function look_up(index::Int, name::Symbol)::Ptr{Cvoid}
    found = Libdl.dlsym(library(), name; throw_error=false)
    if isnothing(found)
        error(library_path(), " has no function $name, so it is older than this package. ",
            "To update it, run `./dev install` in a current checkout of Mixwell.")
    end
    return ADDRESSES[index] = found
end
