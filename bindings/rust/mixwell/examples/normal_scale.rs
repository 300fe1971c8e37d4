//! The scale of normal observations by a hand-tuned Metropolis walk, with predictive draws.

mod common;

use mixwell::{Likelihood, Model, Options, Result};

fn main() -> Result<()> {
    let y = common::observations(1000, |random| Ok(10.0 + 3.0 * random.normal()))?;
    let mean = y.iter().sum::<f64>() / y.len() as f64;
    let likelihood = Likelihood::with_fixed("normal", "y", &y, &[Some(&[mean]), None])?;

    // The prior is flat on sigma > 0.
    let model = Model::new("real<lower=0> sigma;", |x| likelihood.evaluate(&[x["sigma"]]))?
        .derived("real y_new;", |x, out| {
            out["y_new"] = mean + x["sigma"] * x.random().normal();
        })?;
    let options = Options::new()
        .set("seed", 1)?
        .set("chains", 1)?
        .set("proposal_scales", 0.5)?
        .set("warmup", 12_500)? // the first quarter of 50,000
        .init("sigma", 0.1)?;

    let draws = model.sampler(&options)?.pull(37_500)?;
    common::print_summary("Metropolis, proposal sd 0.5", &draws)
}
