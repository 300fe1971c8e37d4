//! A mixture of two normals: by HMC with 3 leapfrog steps, and again with the defaults.

mod common;

use mixwell::{Draws, Family, Likelihood, Model, Options, Result};

const DECLARATIONS: &str =
    "real<lower=0, upper=1> p; vector[2] centers; vector<lower=0, upper=100>[2] sds;";

/// The mixture's weights, then each component's centre and sd.
fn arguments(p: f64, centers: &[f64], sds: &[f64]) -> [f64; 6] {
    [p, 1.0 - p, centers[0], sds[0], centers[1], sds[1]]
}

/// Each point's probability of the first cluster, averaged over the draws.
fn print_clusters(mixture: &Likelihood, y: &[f64], draws: &Draws) -> Result<()> {
    let (mut sums, mut membership) = (vec![0.0; y.len()], vec![0.0; 2 * y.len()]);
    for draw in draws {
        let at = arguments(draw["p"], &draw.values("centers")?, &draw.values("sds")?);
        mixture.membership(&at, &mut membership)?;
        sums.iter_mut().zip(&membership).for_each(|(sum, first)| *sum += first);
    }
    print!("\neach point, and its probability of the first cluster");
    for (index, (point, sum)) in y.iter().zip(sums).enumerate() {
        let gap = if index % 8 == 0 { "\n" } else { "" };
        print!("{gap}{point:7.0} {:.2}", sum / draws.iter().len() as f64);
    }
    println!();
    Ok(())
}

fn main() -> Result<()> {
    let y = common::observations(300, |random| {
        let z = random.normal();
        Ok(if random.uniform() < 0.375 { 120.0 + 30.0 * z } else { 200.0 + 23.0 * z })
    })?;
    let component = Likelihood::new("normal", &y)?;
    let mixture = Likelihood::mixture([&component, &component])?;
    let normal = Family::named("normal")?;

    let model = Model::with_gradient(DECLARATIONS, |x, gradient| -> Result<f64> {
        let at = arguments(x["p"], &x.array("centers"), &x.array("sds"));
        let mut by = [0.0; 6];
        let lp = mixture.evaluate_with_partials(&at, &mut by)?;
        gradient.as_mut_slice().copy_from_slice(&[by[0] - by[1], by[2], by[4], by[3], by[5]]);
        Ok(lp)
    })?
    // centers ~ normal((120, 190), 10); p and the sds are uniform within their bounds.
    .prior_with_gradient(|x, gradient| {
        normal.log_density_with_partials(
            &[x.array("centers").into_slice(), &[120.0, 190.0], &[10.0]],
            &mut [Some(gradient.array_mut("centers").into_slice()), None, None],
        )
    })?;

    let seeded = || Options::new().set("seed", 1);
    let mut hmc = model.sampler(&seeded()?.set("sampler", "hmc")?.set("leapfrog_steps", 3)?)?;
    let first = hmc.pull(1000)?;
    let all = Draws::join([&first, &hmc.pull(4000)?])?; // no new warm-up
    common::print_summary("HMC, 3 leapfrog steps", &first)?;
    common::print_summary("The same chains, continued", &all)?;
    for (title, draws) in [("at lags 1 to 5", &all), ("thinned by 10", &all.slice(.., 10)?)] {
        let lags = draws.autocorrelation("centers[1]", 6)?;
        println!("autocorrelation of centers[1] {title:16} {:5.2?}", &lags[1..]);
    }
    print_clusters(&mixture, &y, &all)?;
    common::print_summary("The defaults (NUTS)", &model.sample(&seeded()?)?)
}
