@testset "an int parameter" begin
    weights = (0.2, 0.5, 0.3)
    three_states() = Model(x -> log(weights[x.k]), "int<lower=1, upper=3> k;")
    stepping = add_proposal!(three_states(), :k; symmetric=true) do proposal, x, rng
        proposal.k = mod1(x.k + rand(rng, (-1, 1)), 3)
    end
    for model in (three_states(), stepping)
        k = sample(model, 5000; seed=1, warn=false)[:k]
        @test [mean(k .== state) for state in 1:3] ≈ collect(weights) atol = 0.02
    end
end

@testset "an array of ints, beside a real" begin
    # z[i] ~ bernoulli(p) with p uniform, so the number of ones is uniform too.
    model = Model("real<lower=0, upper=1> p; array[3] int<lower=0, upper=1> z;") do x
        count = sum(x.z)::Int
        return count * log(x.p) + (3 - count) * log1p(-x.p)
    end
    ones = sum(sample(model, 5000; seed=1, warn=false)[:z]; dims=3)
    @test [mean(ones .== n) for n in 0:3] ≈ fill(0.25, 4) atol = 0.04
    @test Mixwell.named(model, [0.5, 1, 0, 1]).z isa Vector{Int}
    @test first(Sampler(model)).z isa Vector{Int}
end

@testset "Gibbs blocks" begin
    # A standard normal pair with correlation 1/2.
    model = Model(x -> -(x.a^2 - x.a * x.b + x.b^2) / 1.5, "real a; real b;")
    calls = Ref(0)
    add_gibbs!(model, :a) do out, x, rng
        calls[] += 1
        out[1] = x.b / 2 + sqrt(0.75) * randn(rng)
    end
    @test Sampler(model).name === :blocks
    draws = sample(model, 5000; seed=1)
    @test calls[] >= 20000
    @test mean(draws[:a] .* draws[:b]) ≈ 0.5 atol = 0.07
    @test statistic(draws, :a, :sd) ≈ 1 atol = 0.04
    @test_throws "mine" sample(add_gibbs!((out, x) -> error("mine"), model, [:b]))
end

@testset "approximations" begin
    gamma = Model(x -> 2log(x.rate) - 4x.rate, "real<lower=0> rate;")
    @test only(optimize(gamma)[:rate]) ≈ 0.5 atol = 1e-5
    @test only(optimize(heights_model(); seed=1)[:mu]) ≈ mean(HEIGHTS) atol = 1e-3

    normal = Model(x -> -(x.mu - 3)^2 / 8, "real mu;")
    draws = laplace(normal, 4000; seed=1)
    @test size(draws) == (4000, 1)
    @test diagnostic(draws, :log_evidence) ≈ log(8π) / 2 atol = 1e-4
    for draws in (draws, pathfinder(normal, 4000; seed=1))
        @test statistic(draws, :mu, :mean) ≈ 3 atol = 0.2
        @test statistic(draws, :mu, :sd) ≈ 2 atol = 0.2
    end
    for approximate in (optimize, laplace, pathfinder)
        @test_throws "mine" approximate(hooked_model(_ -> error("mine"); threaded=true))
        @test_throws "enough" approximate(normal; progress=(_...) -> error("enough"))
    end
end

@testset "leave-one-out against the closed form" begin
    y = randn(Stream(1), 20)
    function fit(sigma)
        model = Model("""
            data { vector[20] y; real sigma; }
            parameters { real mu; }
            model { y ~ normal(mu, sigma); }
            generated quantities {
              vector[20] log_lik;
              for (i in 1:20) log_lik[i] = normal_lpdf(y[i] | mu, sigma);
            }"""; data=(; y, sigma))
        return loo(sample(model, 4000; seed=1))
    end
    # Given the other 19, an observation is normal about their mean.
    exact(sigma) = log_normal.(y, (sum(y) .- y) ./ 19, sigma * sqrt(20 / 19))
    narrow, wide = fit(1), fit(3)
    @test pointwise(narrow, :elpd_loo) ≈ exact(1) atol = 0.04
    @test narrow[:elpd_loo] ≈ sum(exact(1)) atol = 0.1
    @test isempty(warnings(narrow)) && contains(repr(MIME"text/plain"(), narrow), "p_loo")
    table, differences = compare(; wide, narrow), exact(3) - exact(1)
    @test table.model == [:wide, :narrow] && compare(narrow, wide).model == [1, 2]
    @test table.elpd_diff ≈ [sum(differences), 0] atol = 0.15
    @test table.se_diff[1] ≈ sqrt(20 * sum(abs2, differences .- mean(differences)) / 19) rtol = 0.03

    heavy = Draws(reshape(-5randexp(Stream(1), 4000), 1000, 1, 4), ["ll[1]"])
    @test codes(@test_logs (:warn, r"Pareto") loo(heavy, :ll)) == [:pareto_k]
end

@testset "direct sampling" begin
    # The Kolmogorov distance, which chance takes past 0.031 once in a thousand times.
    distance(draws, cdf) = maximum(abs, cdf.(sort(draws)) .- (1:4000) ./ 4000)
    cdf(x) = -expm1(-x)
    @test distance(inverse_transform(u -> -log1p(-u), :quantile, 4000; rng=Stream(1)), cdf) < 0.031
    for (kind, f) in (:cdf => cdf, :density => x -> 3exp(-x), :log_density => x -> -x)
        @test distance(inverse_transform(f, kind, 4000; lower=0, rng=Xoshiro(1)), cdf) < 0.031
    end
    @test_throws DomainError inverse_transform(x -> log(-1.0), :quantile, 1)

    log_density(x) = log(x * (1 - x))
    (; draws, acceptance_rate) = rejection_sample(log_density, 4000; log_envelope=x -> log(1 / 4),
        propose=(_, rng) -> rand(rng), rng=Stream(1))
    @test distance(draws, x -> 3x^2 - 2x^3) < 0.031
    @test acceptance_rate ≈ 2 / 3 atol = 0.025
    @test_throws r"MixwellError.*envelope" rejection_sample(log_density, 100;
        log_envelope=x -> log(1 / 5), propose=identity)
end

@testset "running until it is enough" begin
    draws = sample_until(simple_model(); ess=3000, seed=1)
    @test stop_reason(draws) === :done
    @test minimum(summarize(draws, :ess_bulk).ess_bulk) >= 3000
    limited = pull_until!(Sampler(simple_model()); ess=1e9, draws=200)
    @test stop_reason(limited) === :draw_limit && size(limited) == (200, 4)
    hurried = sample_until(simple_model(); thin=10^9, seconds=0.1, warn=false)
    @test stop_reason(hurried) === :time_limit
end

@testset "the report" begin
    model = set_derived!(simple_model(), "vector[3] y_rep;") do out, x, rng
        out.y_rep .= x.mu .+ randn.(rng)
    end
    draws = sample(model, 200; seed=1, warn=false)
    page = report(draws; title="<b>Mine", names=[:tau], predictive=:y_rep, observed=[1, 2, 3])
    html = repr(MIME"text/html"(), page)
    @test all(contains.(html, ["<html", "b&#62;Mine", "Predictive check"]))
    @test !contains(html, "<b>Mine")
    mktempdir() do folder
        @test read(report(joinpath(folder, "fit.html"), draws), String) == report(draws).content
    end
    @test fails(() -> report(draws; names=[:mu, :nu]), :argument, "nu")
end
