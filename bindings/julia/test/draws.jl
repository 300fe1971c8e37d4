@testset "statistics match R's posterior" begin
    states = accumulate((s, _) -> (75s + 74) % 65537, 1:160; init=1)
    base = reshape(states ./ 65536 .- 0.5, 40, 1, 4)
    draws = Draws([base 2base ones(40, 1, 4)], ["b[1]", "b[2]", "c"])
    @test statistic(draws, :b, :rhat) ≈ fill(1.01893806326, 2)
    @test statistic(draws, "b[2]", "ess_bulk") ≈ 199.096722042
    @test summarize(draws, :ess_tail).ess_tail[1] ≈ 175.927063464
    @test summarize(draws).mean ≈ [mean(base), 2mean(base), 1]
    @test summarize(draws).variable == Symbol.(["b[1]", "b[2]", "c"])
    @test autocorrelation(draws, "b[1]", 3)[1] ≈ 1
    @test isnothing(Mixwell.undefined_reason(draws, "b[1]"))
    @test Mixwell.undefined_reason(draws, :c) isa String
    @test (:rhat, "b[1]") in [(warning.code, warning.variable) for warning in warnings(draws)]
    @test_throws DimensionMismatch Draws(base, [:a, :b])
end

@testset "indexing and conversion" begin
    array = reshape(1.0:120.0, 10, 4, 3)
    draws = Draws(array, [:lp__, :a, Symbol("v[1]"), Symbol("v[2]")])
    @test size(draws) == (10, 3)
    @test keys(draws) == [:a, :v] && names(draws; internals=true)[1] === :lp__
    @test haskey(draws, :v) && haskey(draws, "v[2]") && !haskey(draws, :w)
    @test draws[:a] == array[:, 2, :]
    @test draws[:v] == permutedims(array[:, 3:4, :], (1, 3, 2))
    @test Array(draws) == array[:, 2:4, :] && everything(draws) == array
    @test everything(draws[2:3:end]) == array[2:3:end, :, :]
    @test everything(draws[begin:4, [3, 1]]) == array[1:4, :, [3, 1]]
    @test everything(draws[:, end]) == array[:, :, 3:3]
    @test names(draws[["v[2]"]]) == [Symbol("v[2]")]
    @test size(draws[5:4]) == (0, 3)
    @test_throws BoundsError draws[5:11]
    @test_throws BoundsError draws[:, 4]
    @test_throws "negative" draws[4:-1:1]
    @test fails(() -> draws[:b], :argument)

    table = NamedTuple(draws)
    @test keys(table) == (:chain__, :draw__, names(draws)...)
    @test table.a == [array[i, 2, chain] for (i, chain) in zip(table.draw__, table.chain__)]
    @test table isa NamedTuple{<:Any,<:Tuple{Vararg{Vector}}}
end

@testset "showing and saving" begin
    sampler = Sampler(heights_model(); seed=1)
    draws = pull!(sampler, 30)
    shown = repr(MIME"text/plain"(), draws)
    @test all(contains.(shown, ["30 draws × 4 chains", "ess_bulk", "sigma", "Warning: "]))
    long = Draws(rand(10, 100, 1), ["x[$i]" for i in 1:100])
    @test contains(Mixwell.table(long; all_elements=true), "x[77]")
    @test !contains(Mixwell.table(long), "x[77]")
    @test diagnostic(draws, :acceptance_rate; chain=2) ≈ mean(draws[:accept_stat__][:, 2])
    @test diagnostic(draws, :divergences) == sum(draws[:divergent__])

    io = IOBuffer()
    serialize(io, (; draws, again=[draws], after=7))
    back = deserialize(seekstart(io))
    @test same(back.draws, draws) && same(back.again[1], draws) && back.after == 7
    @test warnings(back.draws) == warnings(draws)

    mktempdir() do folder
        paths = Mixwell.write_csv(joinpath(folder, "fit"), draws; sampler, model_name="heights")
        @test same(Mixwell.read_csv(paths), draws)
        @test contains(read(paths[1], String), "heights")
    end
    Mixwell.write_csv(truncate(io, 0), draws[1:10], 2; tail=false, total=30)
    Mixwell.write_csv(io, draws[11:30], 2; head=false)
    @test same(Mixwell.parse_csv(String(take!(io))), draws[:, 2])
end
