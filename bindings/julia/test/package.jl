@testset "hygiene" begin
    @test isempty(detect_ambiguities(Mixwell; recursive=true))
    @test isempty(detect_unbound_args(Mixwell; recursive=true))
    @test all(name -> isdefined(Mixwell, name), [names(Mixwell)..., Mixwell.PUBLIC...])
    VERSION >= v"1.11" && @test isempty(Docs.undocumented_names(Mixwell))
end

@testset "the library" begin
    @test Mixwell.version() >= v"0.1"
    @test Mixwell.instruction_set() in (:sse2, :avx2, :avx512, :neon)
    @test isfile(Mixwell.library_path())
    table = Mixwell.options()
    @test table.default[findfirst(==(:chains), table.key)] == "4"
end

@testset "a missing library names the command that installs it" begin
    code = "using Mixwell; try Mixwell.version() catch e showerror(stdout, e) end"
    message = readchomp(addenv(julia(code), "MIXWELL_LIBRARY" => tempname()))
    @test contains(message, "`./dev install`")
end

@testset "handles are never shared by accident" begin
    model = simple_model()
    draws = sample(model, 10; warn=false)
    @test deepcopy([draws])[1].handle === draws.handle
    @test_throws "cannot be copied" deepcopy(model)
    io = IOBuffer()
    serialize(io, Likelihood(:poisson, [1, 2]))
    @test_throws "another process" logdensity(deserialize(seekstart(io)), 1.0)
end

@testset "the collector is told of the library's memory" begin
    bytes = Mixwell.save(Draws(zeros(2^19, 1, 4), [:x]))
    GC.gc()
    most = maximum(_ -> (Draws(bytes); Mixwell.BYTES_HELD[]), 1:40)
    @test 20 * length(bytes) > most > 10 * length(bytes)
end
