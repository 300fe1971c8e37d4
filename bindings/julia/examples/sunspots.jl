# Monthly sunspot numbers as gamma(shape a, scale b), by Metropolis: tuned by hand, then by itself.
using Mixwell

function sunspot_model(counts::Vector{Float64})
    # The published counts include zeros, which a gamma cannot take: move such data up by 0.1.
    likelihood = Likelihood(:gamma, any(iszero, counts) ? counts .+ 0.1 : counts)
    # The priors are flat on a, b > 0.
    return Model("real<lower=0> a; real<lower=0> b;"; threaded=true) do (; a, b)
        logdensity(likelihood, a, 1 / b)
    end
end

model = sunspot_model(simulate(Stream(1), Family(:gamma), 0.987, 1 / 83.7; n=3239))

println("Metropolis, proposal sds (0.05, 5)")
display(sample(model, 12_500; seed=1, proposal_scales=[0.05, 5], init=(; a=4, b=10)))

println("\nMetropolis, no tuning given")
display(sample(model, 12_500; seed=1))
