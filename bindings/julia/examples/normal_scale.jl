# The scale of normal observations by a hand-tuned Metropolis walk, with predictive draws.
using Mixwell

function normal_scale(y::Vector{Float64})
    center = sum(y) / length(y)
    likelihood = Likelihood(:normal, y; mu=center)
    # The prior is flat on sigma > 0.
    model = Model(x -> logdensity(likelihood, x.sigma), "real<lower=0> sigma;")
    set_derived!(model, "real y_new;") do out, x, rng
        out.y_new = center + x.sigma * randn(rng)
    end
    # Of 50,000 iterations, the first quarter is warm-up.
    return sample(model, 37_500; seed=1, chains=1, proposal_scales=0.5, init=(; sigma=0.1),
        warmup=12_500)
end

draws = normal_scale(10 .+ 3 .* randn(Stream(1), 1000))
display(draws)
println("acceptance rate ", round(diagnostic(draws, :acceptance_rate); digits=2))
