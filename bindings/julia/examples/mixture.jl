# A mixture of two normals: by HMC with 3 leapfrog steps, and again with the defaults.
using Mixwell

const DECLARATIONS =
    "real<lower=0, upper=1> p; vector[2] centers; vector<lower=0, upper=100>[2] sds;"

arguments(p::Real, centers::AbstractVector, sds::AbstractVector) =
    (p, 1 - p, centers[1], sds[1], centers[2], sds[2])

function mixture_model(likelihood::Likelihood)
    model = Model(DECLARATIONS; gradient=true, threaded=true) do g, x
        lp, by = logdensity_and_gradient(likelihood, arguments(x.p, x.centers, x.sds)...)
        g.p, g.centers, g.sds = by[1] - by[2], (by[3], by[5]), (by[4], by[6])
        return lp
    end
    # centers ~ normal((120, 190), 10); p and the sds are uniform within their bounds.
    normal, means = Family(:normal), [120.0, 190.0]
    return set_prior!(model; gradient=true) do g, x
        into = (g.centers, nothing, nothing)
        return first(logdensity_and_gradient(normal, x.centers, means, 10; into))
    end
end

# Each point's probability of the first cluster, averaged over the draws.
function first_cluster(likelihood::Likelihood, draws::Draws)
    p, centers, sds = draws[:p], draws[:centers], draws[:sds]
    total = sum(CartesianIndices(p)) do i
        membership(likelihood, arguments(p[i], centers[i, :], sds[i, :])...)[:, 1]
    end
    return total / length(p)
end

function simulate_point(rng::Stream)
    z = randn(rng)
    return rand(rng) < 0.375 ? 120 + 30z : 200 + 23z
end

rng = Stream(1)
y = [simulate_point(rng) for _ in 1:300]
normal = Likelihood(:normal, y)
likelihood = mixture(normal, normal)
model = mixture_model(likelihood)

hmc = Sampler(model; seed=1, sampler=:hmc, leapfrog_steps=3)
start = pull!(hmc, 1000)
println("HMC, 3 leapfrog steps")
display(start)

draws = vcat(start, pull!(hmc, 4000)) # no new warm-up
println("\nThe same chains, continued")
display(draws)

for (title, kept) in ("at lags 1 to 5" => draws, "thinned by 10" => draws[1:10:end])
    lags = autocorrelation(kept, "centers[1]", 5)[2:end]
    println("autocorrelation of centers[1] $title: ", round.(lags; digits=2))
end

println("\nThe first points, and their probabilities of the first cluster")
for (point, probability) in first(zip(y, first_cluster(likelihood, draws)), 10)
    println(lpad(round(Int, point), 5), "  ", round(probability; digits=2))
end

println("\nThe defaults (NUTS)")
display(sample(model; seed=1))
