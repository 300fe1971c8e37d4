//! Blocks, approximations, cross-validation, direct sampling, stopping rules and the report.

use std::f64::consts::{PI, TAU};
use std::ops::ControlFlow;
use std::time::Duration;

use mixwell::*;

use crate::{
    assert_fails, assert_mean, assert_near, assert_same, normal_model, on_threads, panic_of, seeded,
};

#[test]
fn a_proposal_over_three_states_reaches_their_distribution() -> Result<()> {
    let weights = [0.2f64, 0.3, 0.5];
    let states = || {
        Model::new("int<lower=0, upper=2> k;", |x| weights[x["k"] as usize].ln())?
            .derived("vector[3] at;", |x, out| {
                (0..3).for_each(|k| out[k] = f64::from(x["k"] == k as f64))
            })
    };
    let proposed = states()?.proposal(Some("k"), |x, to| {
        to["k"] = (3.0 * x.random().uniform()).floor();
        0.0
    })?;
    assert_eq!(proposed.variables().next().unwrap().role, Role::IntParameter);
    for model in [proposed, states()?] {
        let draws = model.sample(&seeded())?;
        (0..3).for_each(|k| assert_mean(&draws, &format!("at[{}]", k + 1), weights[k]));
    }
    Ok(())
}

#[test]
fn a_gibbs_block_shares_a_sweep_with_nuts() -> Result<()> {
    // a ~ normal(2, 1) and b ~ normal(a, 1)
    let model = || {
        Model::with_gradient("real a; vector[2] b;", |x, gradient| {
            let (a, b) = (x["a"], x.array("b"));
            gradient.as_mut_slice().copy_from_slice(&[
                2.0 + b[0] + b[1] - 3.0 * a,
                a - b[0],
                a - b[1],
            ]);
            -0.5 * ((a - 2.0).powi(2) + (b[0] - a).powi(2) + (b[1] - a).powi(2))
        })
    };
    let swept = model()?.gibbs(Some("b"), |x, b| b.fill_with(|| x["a"] + x.random().normal()))?;
    let draws = swept.sample(&on_threads(4))?;
    assert_eq!(swept.sampler(&seeded())?.name(), "blocks");
    assert_mean(&draws, "b[2]", 2.0);
    assert_near(draws.statistic("b[2]", "sd")?, 2f64.sqrt(), 0.1);
    assert_same(&draws, &swept.sample(&on_threads(1))?);

    let failing = model()?.gibbs(Some("b"), |_, _| Err::<(), _>("no draw"))?;
    assert_fails(failing.sample(&seeded()), ErrorKind::Callback, "no draw");
    let panicking = model()?.gibbs(Some("b"), |_, _| -> () { panic!("gibbs") })?;
    assert_eq!(panic_of::<&str, _>(|| panicking.sample(&seeded())), "gibbs");
    Ok(())
}

/// An unnormalised normal(3, 2) beside a normal(-1, 0.5).
fn two_normals() -> Model<'static> {
    Model::with_gradient("real a; real b;", |x, gradient| {
        let (a, b) = ((x["a"] - 3.0) / 2.0, (x["b"] + 1.0) / 0.5);
        gradient.as_mut_slice().copy_from_slice(&[-a / 2.0, -b / 0.5]);
        -0.5 * (a * a + b * b)
    })
    .unwrap()
}

#[test]
fn approximation_finds_the_mode_without_a_jacobian() -> Result<()> {
    let mode =
        Model::new("real<lower=0> t;", |x| 3.0 * x["t"].ln() - 2.0 * x["t"])?.optimize(&seeded())?;
    assert_eq!(mode.iter().len(), 1);
    assert_near(mode["t"][0], 1.5, 1e-4);
    Ok(())
}

#[test]
fn approximation_by_laplace_is_exact_for_a_normal() -> Result<()> {
    let draws = two_normals().laplace(4000, &seeded())?;
    assert_near(draws.diagnostic(None, "log_evidence")?, TAU.ln(), 1e-6);
    assert_mean(&draws, "a", 3.0);
    assert_near(draws.statistic("b", "sd")?, 0.5, 0.03);
    Ok(())
}

#[test]
fn approximation_by_pathfinder_recovers_a_normal() -> Result<()> {
    let draws = two_normals().pathfinder(2000, &seeded())?;
    assert_eq!(draws.count(), 2000);
    assert_near(draws.statistic("a", "mean")?, 3.0, 0.25);
    assert_near(draws.statistic("a", "sd")?, 2.0, 0.2);
    assert!(draws.diagnostic(None, "pareto_k")? < 0.7);
    Ok(())
}

#[test]
fn approximations_can_be_cancelled_and_carry_failures() -> Result<()> {
    let failing = Model::new("real x;", |_| Err::<f64, _>("no density"))?;
    let panicking = Model::new("real x;", |_| -> f64 { panic!("density") })?;
    let go_on = |_| ControlFlow::Continue(());
    for method in [Approximation::Mode, Approximation::Laplace(10), Approximation::Pathfinder(10)] {
        let cancelled = two_normals().approximate(method, &seeded(), |_| ControlFlow::Break(()))?;
        assert_eq!((cancelled.count(), cancelled.stop()), (0, Stop::Cancelled));
        assert_fails(
            failing.approximate(method, &seeded(), go_on),
            ErrorKind::Callback,
            "no density",
        );
        assert_eq!(
            panic_of::<&str, _>(|| panicking.approximate(method, &seeded(), go_on)),
            "density"
        );
    }
    Ok(())
}

#[test]
fn loo_matches_exact_leave_one_out() -> Result<()> {
    let y: Vec<_> = (0..20).map(|i| f64::from(i) / 10.0).collect();
    let likelihood = Likelihood::new("normal", &y)?;
    let loo = |sd: f64| {
        let model = Model::new("real mu;", |x| likelihood.evaluate(&[x["mu"], sd]))?
            .derived("vector[20] terms;", |x, out| {
                likelihood.pointwise(&[x["mu"], sd], out.as_mut_slice())
            })?;
        model.sampler(&seeded())?.pull(4000)?.loo(Some("terms"))
    };
    // Under a flat prior, the others predict one by a normal about their mean.
    let exact = |sd: f64| -> Vec<f64> {
        let variance = sd * sd * 20.0 / 19.0;
        let error = |left_out: f64| left_out - (y.iter().sum::<f64>() - left_out) / 19.0;
        y.iter().map(|&y| -0.5 * (error(y).powi(2) / variance + (TAU * variance).ln())).collect()
    };
    let total = |sd| exact(sd).iter().sum::<f64>();

    let (wide, narrow) = (loo(3.0)?, loo(1.0)?);
    assert_near(narrow.estimate("elpd_loo")?, total(1.0), 0.1);
    assert_near(narrow.pointwise("elpd_loo")?[19], exact(1.0)[19], 0.02);
    assert_eq!((narrow.size(), narrow.warning()), (20, None));
    let differences = Loo::compare([&wide, &narrow])?;
    assert_near(differences[0].elpd, total(3.0) - total(1.0), 0.15);
    assert!(differences[0].se > 0.0);
    assert_eq!(differences[1], Difference { elpd: 0.0, se: 0.0 });
    Ok(())
}

/// Kolmogorov's test, at the level 0.001.
#[track_caller]
fn assert_follows(draws: &mut [f64], cdf: impl Fn(f64) -> f64) {
    draws.sort_by(f64::total_cmp);
    let n = draws.len() as f64;
    for (rank, &draw) in draws.iter().enumerate() {
        assert_near(cdf(draw), rank as f64 / n, 1.95 / n.sqrt());
    }
}

#[test]
fn direct_inversion_takes_any_curve() -> Result<()> {
    let (random, mut draws) = (Random::new(1, 0), [0.0; 4000]);
    let cdf = |x: f64| -(-x).exp_m1();
    random.by_inversion(Curve::Quantile, .., |u| -(-u).ln_1p(), &mut draws)?;
    assert_follows(&mut draws, cdf);
    random.by_inversion(Curve::Cdf, 0.0.., cdf, &mut draws)?;
    assert_follows(&mut draws, cdf);
    random.by_inversion(Curve::LogDensity, ..=0.0, |x| x, &mut draws)?;
    assert_follows(&mut draws, f64::exp);
    random.by_inversion(Curve::Density, 0.0..PI, f64::sin, &mut draws)?;
    assert_follows(&mut draws, |x| (1.0 - x.cos()) / 2.0);
    assert_fails(
        random.by_inversion(Curve::Cdf, .., |_| Err::<f64, _>("no cdf"), &mut draws),
        ErrorKind::Callback,
        "no cdf",
    );
    Ok(())
}

#[test]
fn direct_rejection_gives_its_rate_and_checks_its_envelope() -> Result<()> {
    let (random, mut draws) = (Random::new(1, 0), [0.0; 4000]);
    let rate = random.by_rejection(
        |x| x.sin().ln(),
        |_| 0.0,
        |_, random| PI * random.uniform(),
        &mut draws,
    )?;
    assert_near(rate, 2.0 / PI, 0.025);
    assert_follows(&mut draws, |x| (1.0 - x.cos()) / 2.0);
    let too_low = random.by_rejection(|x| x.sin().ln(), |_| -0.5, |u, _| PI * u, &mut draws);
    assert!(too_low.unwrap_err().to_string().contains("envelope"));
    let panicking =
        || random.by_rejection(|_| 0.0, |_| -> f64 { panic!("envelope") }, |u, _| u, &mut draws);
    assert_eq!(panic_of::<&str, _>(panicking), "envelope");
    Ok(())
}

#[test]
fn a_run_until_enough_says_what_ended_it() -> Result<()> {
    let run = |until| normal_model().sampler(&seeded())?.pull_until(until);
    let enough = run(Until { ess: Some(3000.0), rhat: Some(1.005), ..Until::default() })?;
    assert_eq!(enough.stop(), Stop::Done);
    assert!(
        enough.statistic("x", "ess_bulk")? >= 3000.0 && enough.statistic("x", "rhat")? <= 1.005
    );

    let never = Until { ess: Some(1e12), ..Until::default() };
    let counted = run(Until { draws: Some(500), ..never })?;
    assert_eq!((counted.stop(), counted.count()), (Stop::DrawLimit, 500));
    for time in [Duration::ZERO, Duration::from_millis(20)] {
        assert_eq!(
            run(Until { time: Some(time), draws: Some(1_000_000_000), ..never })?.stop(),
            Stop::TimeLimit
        );
    }
    Ok(())
}

#[test]
fn the_report_shows_what_it_is_given_as_text() -> Result<()> {
    let model = normal_model().derived("vector[3] y_rep;", |x, out| {
        out.as_mut_slice().fill_with(|| x.random().normal())
    })?;
    let draws = model.sample(&seeded())?;
    let titled = Report { title: Some("<b>Tom & Jo"), names: Some("x"), predictive: None };
    let page = draws.report(titled)?;
    assert!(page.contains("&#60;b&#62;Tom &#38; Jo") && !page.contains("<b>Tom"));
    let over = |observed| draws.report(Report { predictive: Some(("y_rep", observed)), ..titled });
    assert!(over(&[0.1, -0.4, 1.2])? != over(&[0.1, -0.4, 5.0])?);
    assert_fails(draws.report(Report { names: Some("z"), ..titled }), ErrorKind::Argument, "\"z\"");
    Ok(())
}
