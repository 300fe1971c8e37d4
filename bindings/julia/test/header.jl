# The package's declarations against mixwell.h.
const C = Mixwell.C

const NOT_NEEDED = Dict(
    :mw_model_from_text => "a program can also print, and take a seed",
    :mw_model_on_release => "a handle keeps its own callbacks alive",
    :mw_program_on_release => "the same")

function header_path()
    command = ignorestatus(`pkg-config --silence-errors --variable=includedir mixwell`)
    folders = [isnothing(Sys.which("pkg-config")) ? [] : readlines(command);
        joinpath(dirname(Mixwell.library_path()), "..", "include")]
    return get(filter(isfile, joinpath.(folders, "mixwell.h")), 1, nothing)
end

const C_TYPES = Dict("void" => Cvoid, "char" => UInt8, "double" => Cdouble, "size_t" => Csize_t,
    "uint8_t" => UInt8, "int32_t" => Int32, "uint32_t" => UInt32, "int64_t" => Int64,
    "uint64_t" => UInt64)

function julia_type(text)
    base = strip(replace(text, r"\bconst\b|\*" => ""))
    type = get(() -> getfield(C, Symbol(base)), C_TYPES, base)
    return foldl((inner, _) -> Ptr{inner}, 1:count('*', text); init=type)
end

function header_signature(result, arguments)
    types = arguments == "void" ? [] : replace.(split(arguments, ','), r"\w+\s*$" => "")
    return julia_type.([result; types])
end

plain(type) = type == Cstring ? Ptr{UInt8} : type == Ptr{Cstring} ? Ptr{Ptr{UInt8}} : type

if available(!isnothing(header_path()), "mixwell.h")
    header = replace(read(header_path(), String), r"/\*.*?\*/"s => "")
    functions = collect(eachmatch(r"^MW_API ([^;(]*?)(mw_\w+)\(([^;]*)\);"m, header))
    callbacks = collect(eachmatch(r"typedef (\w+) \(\*(\w+)\)\(([^;]*)\);", header))
    declared = Dict(Symbol(m[2]) => m for m in [functions; callbacks])

    @testset "types" begin
        @test contains(header, "typedef int32_t mw_status;") && C.mw_status == Int32
        @testset "$name" for (name, types) in C.SIGNATURES
            @test plain.(types) == header_signature(declared[name][1], declared[name][3])
        end
    end

    @testset "constants" begin
        constants = filter(name -> startswith(String(name), "MW_"), names(C; all=true))
        @test length(constants) > 15
        @testset "$name" for name in constants
            text = match(Regex("#define $name +(\\S+)"), header)[1]
            value = text == "((size_t)-1)" ? typemax(Csize_t) : parse(Int, rstrip(text, 'u'))
            @test getfield(C, name) == value
        end
    end

    @testset "every function is used, or listed as not needed" begin
        files = filter(isfile, readdir(dirname(pathof(Mixwell)); join=true))
        source = join(read.([files; joinpath(dirname(pathof(Mixwell)), "c", "C.jl")], String))
        used = Set(Symbol(m.match) for m in eachmatch(r"\bmw_\w+", source))
        for free in methods(Mixwell.free)
            push!(used, Symbol(nameof(eltype(free.sig.parameters[2])), :_free))
        end
        @test length(functions) == count(r"^MW_API"m, header)
        @test Set(setdiff([Symbol(m[2]) for m in functions], used)) == keys(NOT_NEEDED)
        @test isempty(setdiff(keys(C.SIGNATURES), used, [:mw_status]))
    end
end
