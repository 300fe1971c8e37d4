//! Monthly sunspot numbers as gamma(shape a, scale b), by Metropolis: tuned by hand, then by itself.

mod common;

use mixwell::{Family, Likelihood, Model, Options, Result};

fn main() -> Result<()> {
    let gamma = Family::named("gamma")?;
    let mut y = common::observations(3239, |random| random.draw(gamma, &[0.987, 1.0 / 83.7]))?;
    // The published counts include zeros, which a gamma cannot take.
    if y.contains(&0.0) {
        println!("Some are 0, so 0.1 is added to each.");
        y.iter_mut().for_each(|count| *count += 0.1);
    }

    // The priors are flat on a, b > 0.
    let likelihood = Likelihood::new("gamma", &y)?;
    let model = Model::new("real<lower=0> a; real<lower=0> b;", |x| {
        likelihood.evaluate(&[x["a"], 1.0 / x["b"]])
    })?;

    let seeded = || Options::new().set("seed", 1);
    let by_hand = seeded()?.set("proposal_scales", &[0.05, 5.0])?.init("a", 4)?.init("b", 10)?;
    let draws = model.sampler(&by_hand)?.pull(12_500)?;
    common::print_summary("Metropolis, proposal sds (0.05, 5)", &draws)?;
    let draws = model.sampler(&seeded()?)?.pull(12_500)?;
    common::print_summary("Metropolis, no tuning given", &draws)
}
