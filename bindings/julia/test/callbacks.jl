@testset "known posteriors" begin
    for model in (Model(simple, SIMPLE), simple_model())
        draws = @test_logs sample(model, 4000; seed=1)
        @test has_mean(draws, :mu, 3) && has_mean(draws, :tau, 1)
    end
    @test Sampler(Model(simple, SIMPLE)).name === :metropolis
    @test Sampler(simple_model()).name === :nuts
    # Metropolis wants no gradient, yet the function writes one.
    @test same(sample(simple_model(), 50; seed=1, sampler=:metropolis, warn=false),
        sample(Model(simple, SIMPLE), 50; seed=1, warn=false))
end

@testset "names, shapes and the flat vector agree" begin
    X = [11 12 13; 21 22 23]
    seen = Ref{Any}()
    model = Model("real a; matrix[2, 3] X; vector[3] beta;"; gradient=true) do g, x, call
        seen[] = (NamedTuple(x), copy(x), x.X * x.beta, call.chain, call.wants_gradient,
            propertynames(x), thrown(() -> x.a = 1), thrown(() -> x.beta[4]))
        g.a, g.X, g[end] = 5, 2 .* x.X, 7
        return 0
    end
    values = (; a=0.5, X, beta=[1, 10, 100])
    @test logdensity_and_gradient(model, values) == (0, [5; 2vec(X); 0; 0; 7])
    @test seen[][1:6] == (values, [0.5; vec(X); 1; 10; 100], [1431, 2541], 1, true, keys(values))
    @test seen[][7] isa ArgumentError && seen[][8] isa BoundsError
    logdensity(model, values)
    @test !seen[][5]
    @test Mixwell.named(model, seen[][2]) == values
    @test Mixwell.elements(model)[3] == "X[2,1]"
    @test repr(model) == "Model(a, X[2,3], beta[3])"
    @test_throws DimensionMismatch logdensity(model, (; values..., X=X'))
end

function allocations(model, count)
    sampler = Sampler(model; seed=1, thin=count, threads=1, progress_interval=1000)
    pull!(sampler, 1)
    return @allocations pull!(sampler, 1)
end

@testset "a type-stable callback allocates nothing" begin
    normal, counts = Family(:normal), Likelihood(:poisson_log, [1, 4, 2])
    function by_name(g, x, call)
        lp, _ = logdensity_and_gradient(counts, x.eta; into=(g.eta,))
        prior, (g.mu,) = logdensity_and_gradient(normal, x.mu, 0, 1)
        g.L .= .-x.L
        return lp + prior - dot(x.L, x.L) / 2
    end
    function flat(g, x)
        for i in eachindex(g, x)
            g[i] = -x[i]
        end
        return -sum(abs2, x) / 2
    end
    declarations = "real mu; vector[3] eta; matrix[2, 2] L;"
    derived = set_derived!(Model(simple, SIMPLE), "real z;") do out, x, rng
        out.z = x.mu + randn(rng)
    end
    program = Program("functions { real f(real x); }
                       parameters { real x; } model { target += f(x); }")
    set_function!(program, :f; gradient=true) do out, partials, args
        out[1] = -args[1][1]^2
        isnothing(partials[1]) || (partials[1][1] = -2args[1][1])
    end
    for model in (Model(by_name, declarations; gradient=true), derived, Model(program),
        Model(flat, declarations; gradient=true),
        Model(flat, declarations; gradient=true, threaded=true))
        allocations(model, 1)
        # Thousands of calls, and a few objects for the pull itself.
        @test allocations(model, 500) < 30
    end
end

@testset "a vectorised density makes the same draws" begin
    function batch(lps, G, X)
        lps .= .-(X[1, :] .- 3) .^ 2 ./ 8 .- X[2, :]
        G[1, :] .= .-(X[1, :] .- 3) ./ 4
        G[2, :] .= -1
    end
    run(model; options...) = sample(model, 30; seed=2, warn=false, options...)
    model = Model(batch, SIMPLE; gradient=true, vectorised=true)
    @test same(run(model), run(simple_model()))
    plain = Model((lps, X) -> batch(lps, zeros(size(X)), X), SIMPLE; vectorised=true)
    @test same(run(plain), run(Model(simple, SIMPLE)))
    @test same(run(plain), run(model; sampler=:metropolis))
end

@testset "a prior, derived quantities and a proposal" begin
    model = Model(x -> 7log(x.rate) - 2x.rate, "real<lower=0> rate;")
    set_prior!(x -> -x.rate, model)
    set_derived!(model, "vector[2] z; int chain;") do out, x, rng
        out.z .= x.rate .+ (0, 10) .+ randn(rng)
        out.chain = rng.chain
    end
    add_proposal!(model; symmetric=false) do proposal, x, rng
        proposal.rate *= exp(randn(rng))
        return log(proposal.rate / x.rate)
    end
    draws = sample(model, 4000; seed=1, warn=false)
    @test has_mean(draws, :rate, 8 / 3) && has_mean(draws, :z, [8 / 3, 38 / 3])
    @test draws[:chain][1, :] == 1:4
    @test has_mean(sample(model, 4000; seed=1, prior_only=true, warn=false), :rate, 1)
    @test logdensity(model, (; rate=2); prior_only=true) == -2
    @test has_mean(derive(model, draws[[:rate]]; seed=2), :z, [8 / 3, 38 / 3])
    @test Mixwell.variables(model)[3] == (; name=:chain, role=:derived, type=Int, size=())
end

@testset "rejections and mistakes" begin
    truncated = hooked_model(_ -> throw(Reject("too cold")))
    @test fails(() -> sample(truncated), :start, "too cold")
    @test logdensity(truncated, [0, 0]) == -Inf
    @test_throws MethodError sample(Model(x -> nothing, "real x;"))
    @test_throws ErrorException("no") logdensity(hooked_model(_ -> error("no")), [0, 0])
    @test fails(() -> Model(simple, "reel mu;"), :declaration)
    @test_throws "MixwellError: " set_derived!(simple, simple_model(), "real mu;")
end

@testset "a model at given points" begin
    model = simple_model()
    @test Mixwell.dimension(model) == 2
    @test logdensity_and_gradient(model, [1, 0]) == (-1.5, [0.5, 0])
    @test logdensity(model, [3 3; 0 1]) ≈ [-1, 1 - ℯ]
    @test logdensity(model, [3, 1]; jacobian=false) ≈ -ℯ
    @test logdensity(model, [3, 2]; declared=true) == -2
    @test logdensity(model, Dict("mu" => 3, "tau" => 2)) == -2
    @test constrain(model, [1 2; 0 1]) ≈ [1 2; 1 ℯ]
    @test unconstrain(model, (; tau=ℯ, mu=1)) ≈ [1, 1]
    @test_throws DimensionMismatch logdensity(model, [1])
    @test_throws DimensionMismatch constrain(model, [1, 2, 3])
end

@testset "an exception keeps no view of the library's memory" begin
    failure(f) = thrown(() -> logdensity(Model(f, "vector[3] b;"), [1, 2, 3]))
    for f in (x -> x.b[4], x -> view(x, 1:3)[4])
        error = failure(f)
        @test error.a isa Vector{Float64} && error.a == 1:3
    end
    error = failure(x -> throw(DomainError(x.b, "too large")))
    @test error.val isa Vector{Float64} && error.val == 1:3 && error.msg == "too large"
end

@testset "assignment does not repeat a value" begin
    value = Ref{Any}()
    model = Model((g, x) -> (g.B = value[]; 0), "matrix[2, 2] B;"; gradient=true)
    gradient(given) = (value[] = given; last(logdensity_and_gradient(model, zeros(4))))
    @test gradient([1 3; 2 4]) == 1:4
    @test_throws DimensionMismatch gradient([1, 2])
    @test_throws DimensionMismatch gradient(1)
end

@testset "values by name must have the declared shape" begin
    model = Model(x -> -sum(abs2, x), "matrix[2, 3] A;")
    start(init) = vec(ask!(Sampler(Model(nothing, "matrix[2, 3] A;"); init, chains=1)).points)
    for A in ([1 3 5; 2 4 6], [[1, 3, 5], [2, 4, 6]], 1:6)
        @test start((; A)) == unconstrain(model, (; A)) == 1:6
    end
    for A in ([1 2; 3 4; 5 6], [[1, 2], [3, 4], [5, 6]])
        @test_throws DimensionMismatch start([(; A)])
        @test_throws DimensionMismatch optimize(model; init=(; A))
        @test_throws DimensionMismatch logdensity(model, (; A))
    end
    @test_throws "values by name" start(0)
    @test_throws "values by name" start(ones(6))
    @test_throws "no value for A" logdensity(model, (; B=1))
    @test fails(() -> Sampler(model; seed=typemax(UInt64)), :option, "seed")
end
