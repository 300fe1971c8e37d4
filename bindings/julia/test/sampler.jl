const MODEL = simple_model()
const EXPECTED = sample(MODEL, 30; seed=5, thin=4, warn=false)
fresh(; options...) = Sampler(MODEL; seed=5, thin=4, options...)

@testset "portions and checkpoints change no bit" begin
    sampler = fresh()
    @test (sampler.name, sampler.chains, sampler.seed) == (:nuts, 4, 5)
    @test size(warm_up!(sampler, 20)) == (0, 4)
    sampler = Sampler(MODEL, checkpoint(sampler); threads=1)
    parts = [pull!(sampler, 7), pull!(sampler, 11)]
    push!(parts, pull!(Sampler(MODEL, checkpoint(sampler)), 12))
    @test same(vcat(parts...), EXPECTED) && same(reduce(vcat, parts), EXPECTED)
    halves = [pull!(fresh(; chains=2, first_chain), 30) for first_chain in (1, 3)]
    @test same(hcat(halves...), EXPECTED) && same(reduce(hcat, halves), EXPECTED)
    @test fails(() -> Sampler(MODEL, UInt8[1, 2, 3]), :bytes)
end

@testset "a sampler is an iterator" begin
    sampler = fresh()
    @test !isempty(sampler)
    rows = [collect(Iterators.take(sampler, 6)); last.(zip(1:114, sampler))]
    @test keys(rows[1]) == (:chain__, :mu, :tau)
    @test [row.chain__ for row in rows] == repeat(1:4, 30)
    @test [row.mu for row in rows] == vec(EXPECTED[:mu]')
    cancel!(sampler)
    @test collect(sampler) == []
    row = first(Sampler(Model("generated quantities { matrix[2, 2] m = [[1, 2], [3, 4]]; }")))
    @test row.m == [1 2; 3 4]
end

@testset "ask and tell" begin
    sampler = Sampler(Model(nothing, SIMPLE; gradient=true); seed=5, thin=4)
    @test stop_reason(pull!(sampler, 30)) === :waiting
    asked = ask!(sampler, 30)
    @test asked.chains == 1:4
    @test_throws DimensionMismatch tell!(sampler, [1, 2], [0.0])
    @test_throws DimensionMismatch tell!(sampler, [1], [0.0], zeros(1, 1))
    @test_throws "no chain 0" tell!(sampler, [0], [0.0], zeros(2))
    while (asked = ask!(sampler, 30)) !== nothing
        for k in reverse(eachindex(asked.chains))
            mu, tau = asked.points[:, k]
            tell!(sampler, asked.chains[k:k], [simple((; mu, tau))], [-(mu - 3) / 4, -1])
        end
    end
    @test Mixwell.ready(sampler) == 30
    @test same(pull!(sampler, 30), EXPECTED)
end

@testset "an exception loses no draws" begin
    countdown = Ref(-1)
    sampler = Sampler(hooked_model(_ -> (countdown[] -= 1) == 0 && error("once")); seed=5, thin=4)
    head = pull!(sampler, 1)
    countdown[] = 1000
    @test_throws "once" pull!(sampler, 29)
    saved = Mixwell.salvage(sampler)
    @test 0 < Mixwell.ndraws(saved) < 29
    @test same(vcat(head, saved, pull!(sampler, 29 - Mixwell.ndraws(saved))), EXPECTED)
end

@testset "progress and cancelling" begin
    reports = []
    pull!(fresh(; progress=(report...) -> push!(reports, report)), 30)
    @test first(reports) == (:start, 0, 4) && last(reports) == (:sampling, 120, 120)
    @test_throws "enough" pull!(fresh(; progress=(_...) -> error("enough")))
    sampler = fresh()
    cancel!(sampler)
    stopped = pull!(sampler)
    @test stop_reason(stopped) === :cancelled && :stopped in codes(stopped)
    @test same(pull!(sampler, 30), EXPECTED)
end

@testset "options" begin
    run(; options...) = sample(MODEL, 3; warn=false, options...)
    @test same((Random.seed!(3); run()), (Random.seed!(3); run(; seed=nothing)))
    @test !same(run(), run())
    @test names(run(; keep=[:tau])) == names(run(; keep="tau")) == [:tau]
    @test size(Mixwell.warmup(run(; warmup=40.0, keep_warmup=true), 4)) == (40, 1)
    frozen = (; warmup=0, proposal_scales=1e-12)
    @test run(; frozen..., init=Dict("mu" => 7, "tau" => 2))[:mu] ≈ fill(7, 3, 4)
    @test run(; frozen..., init=[(; mu, tau=1) for mu in 1:4])[:mu][1, :] ≈ 1:4
    @test fails(() -> run(; chain=nothing), :option, "chains")
    @test fails(() -> run(; chains=0), :option)
    @test_throws "takes int" run(; chains=sin)
    @test_throws "negative" sample(MODEL, -1)
    @test_logs (:warn, r"draws") match_mode = :any sample(MODEL, 10)
end

@testset "what warm-up learned" begin
    sampler = fresh(; inverse_metric=[4 1; 1 2], step_size=0.25)
    pull!(sampler, 1)
    @test Mixwell.inverse_metric(sampler, 2) ≈ [4 1; 1 2]
    @test Mixwell.inverse_metric(sampler, 2; diagonal=true) ≈ [4, 2]
    @test statistic(sampler, :step_size; chain=4) == 0.25
    cold = fresh()
    pull!(cold, 1)
    warm = fresh(; warm_start=warm_start(cold))
    pull!(warm, 1)
    iterations(sampler) = statistic(sampler, :warmup_iterations; chain=1)
    @test iterations(warm) < iterations(cold)
end
