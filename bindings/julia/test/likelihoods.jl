@testset "prepared likelihoods" begin
    y, mu = [0.5, -1, 2], [0.0, 1, 1]
    normal = Likelihood(:normal, y)
    @test pointwise(normal, mu, 2) ≈ log_normal.(y, mu, 2)
    @test logdensity(normal, 1:3, 2) ≈ sum(log_normal.(y, 1:3, 2))
    @test logdensity(Likelihood("normal", y; mu), 2) ≈ logdensity(normal, view([mu; 9], 1:3), 2)
    @test logdensity(normal, 0, -1) == -Inf
    lp, (by_mu, by_sigma) = logdensity_and_gradient(normal, mu, 2)
    @test lp ≈ logdensity(normal, mu, 2)
    @test by_mu ≈ (y - mu) / 4 && by_sigma ≈ sum(abs2, y - mu) / 8 - 3 / 2
    @test logdensity_and_gradient(normal, mu, 2; into=(nothing, nothing))[2][1] === nothing

    @test_throws "1 arguments" logdensity(normal, 0)
    @test_throws DimensionMismatch logdensity_and_gradient(normal, mu, 2; into=(zeros(2), nothing))
    @test_throws DimensionMismatch simulate!(Stream(1), zeros(2), normal, 0, 1)
    @test_throws "mu and sigma" Likelihood(:normal, y; mean=0)
    @test fails(() -> logdensity(normal, [1, 2], 1), :argument, "mu")
    @test fails(() -> Likelihood(:gama, y), :argument, "gamma")
    @test fails(() -> Likelihood(:gamma, [1, 0]; name="spots"), :data, "spots[2]")
    @test fails(() -> membership(normal, 0, 1), :argument)

    mixed, arguments = mixture(normal, Likelihood(:normal, y; sigma=3)), (0.25, 0.75, 0, 1, 2)
    parts = [0.25exp.(log_normal.(y, 0, 1)) 0.75exp.(log_normal.(y, 2, 3))]
    @test logdensity(mixed, arguments...) ≈ sum(log, sum(parts; dims=2))
    @test membership(mixed, arguments...) ≈ parts ./ sum(parts; dims=2)
    @test simulate(Stream(1), normal, [0, 10, 20], 1e-9) ≈ [0, 10, 20]
end

@testset "families" begin
    @test :gamma in Mixwell.families()
    gamma = Family(:gamma)
    @test gamma.arguments == [:alpha, :beta]
    @test logdensity(gamma, [1, 2], 2, 3) ≈ log(9) - 3 + log(18) - 6
    @test logdensity_and_gradient(gamma, 1, 2, 3)[2][1] ≈ -2
    @test mean(simulate(Xoshiro(1), gamma, 2, 0.5; n=10^4)) ≈ 4 atol = 0.12
    @test simulate(Stream(1), gamma, 2, 1) === simulate(Stream(1), gamma, [2, 2], 1)[1]
    @test_throws ArgumentError simulate(Stream(1), gamma, 2)
end

@testset "streams are Julia's generators" begin
    @test rand(Stream(1), 5) == rand(Stream(1), 5) != rand(Stream(1, 1), 5)
    rng, twin = Stream(2), Stream(2)
    @test randn(rng, 20) == [randn(twin) for _ in 1:20]
    @test mean(rand(rng, 1:6, 10^4)) ≈ 3.5 atol = 0.07
    @test mean(rand(rng, Bool, 10^4)) ≈ 0.5 atol = 0.02
    @test mean(randexp(rng, 10^4)) ≈ 1 atol = 0.04
    @test mean(rand(rng, Float32, 10^4)) ≈ 0.5 atol = 0.012
    words = rand(rng, UInt128, 4000)
    @test all(bit -> abs(mean(words .>> bit .& 1) - 0.5) < 0.035, 0:127)
    @test sort(shuffle(rng, 1:10)) == 1:10
end
