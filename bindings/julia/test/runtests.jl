# Arguments name the files to run, as in `Pkg.test("Mixwell"; test_args=["hosts"])`.
using LinearAlgebra
using Mixwell
using Random
using Serialization
using Test

include("common.jl")

const FILES = ["package", "header", "hosts", "interrupts", "callbacks", "text", "sampler", "draws",
    "likelihoods", "workflow"]

@testset verbose = true "Mixwell on $(Threads.nthreads()) threads" begin
    @testset "$file" for file in (isempty(ARGS) ? FILES : ARGS)
        include("$file.jl")
    end
end
