//! Each kind of callback, and the threads that run it.

use std::cell::Cell;
use std::collections::HashSet;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use mixwell::*;

use crate::{
    assert_fails, assert_mean, assert_near, assert_same, normal_model, on_threads, panic_of,
    seeded, standard_normal,
};

fn normal_with_gradient(x: &Point, gradient: &mut ValuesMut) -> f64 {
    (0..x.as_slice().len()).for_each(|i| gradient[i] -= x[i]);
    standard_normal(x)
}

#[test]
fn a_closure_borrows_its_data() -> Result<()> {
    let y = [1.0, 2.0, 6.0];
    let model =
        Model::new("real mu;", |x| y.iter().map(|y| -0.5 * (y - x["mu"]).powi(2)).sum::<f64>())?;
    assert_mean(&model.sample(&seeded())?, "mu", 3.0);
    Ok(())
}

#[test]
fn every_way_to_give_a_density_makes_the_same_draws() -> Result<()> {
    struct Normal;
    impl LogDensity for Normal {
        type Error = Infallible;
        const GRADIENT: Gradient = Gradient::Given;
        fn declarations(&self) -> String {
            PAIR.into()
        }
        fn log_density(&self, x: &Point, gradient: &mut ValuesMut) -> Result<f64, Infallible> {
            Ok(normal_with_gradient(x, gradient))
        }
    }
    const PAIR: &str = "real a; real<lower=0> b;";
    let vectorised = |points: &Points, lps: &mut [f64], gradients: &mut [f64]| {
        lps.iter_mut()
            .zip(points.iter())
            .for_each(|(lp, x)| *lp = -0.5 * (x["a"] * x["a"] + x["b"] * x["b"]));
        gradients.iter_mut().zip(points.as_slice()).for_each(|(by_x, x)| *by_x -= x);
    };

    let expected = Model::with_gradient(PAIR, normal_with_gradient)?.sample(&on_threads(1))?;
    assert_mean(&expected, "b", (2.0 / std::f64::consts::PI).sqrt());
    assert_same(&expected, &Model::from_density(Normal)?.sample(&on_threads(4))?);
    assert_same(
        &expected,
        &Model::local_with_gradient(PAIR, normal_with_gradient)?.sample(&seeded())?,
    );
    let batch = Model::batch(PAIR, Gradient::Given, |points, lps, gradients, _| {
        vectorised(points, lps, gradients.unwrap_or_default());
    })?;
    assert_same(&expected, &batch.sample(&seeded())?);

    let mut sampler = Model::ask_and_tell(PAIR, Gradient::Given)?.sampler(&seeded())?;
    assert_eq!(sampler.pull(1)?.stop(), Stop::Waiting);
    while let Some(Asked { chains, points }) = sampler.ask(DEFAULT_DRAWS)? {
        let (mut lps, mut gradients) = (vec![0.0; chains.len()], vec![0.0; 2 * chains.len()]);
        vectorised(&points, &mut lps, &mut gradients);
        sampler.tell(&chains, &lps, Some(&gradients))?;
    }
    assert_same(&expected, &sampler.pull(DEFAULT_DRAWS)?);
    Ok(())
}

#[test]
fn an_unwanted_gradient_still_has_room() -> Result<()> {
    for size in [0, 2, 100] {
        let model = Model::with_gradient(&format!("vector[{size}] x;"), normal_with_gradient)?;
        assert_eq!(model.log_density(&vec![2.0; size])?, -2.0 * size as f64);
    }
    Ok(())
}

#[test]
fn variables_come_by_name_and_shape() -> Result<()> {
    let model =
        Model::with_gradient("real a; matrix[2, 3] m; vector[0] none; real z;", |x, gradient| {
            assert_eq!((x["a"], x["z"], x[1]), (0.0, 7.0, 1.0));
            assert_eq!((x.array("m").sizes(), x.array("none").len()), (&[2, 3][..], 0));
            gradient.array_mut("m")[[1, 2]] = 5.0;
            gradient["z"] = 6.0;
            x.array("m")[[0, 1]]
        })?;
    let (mut lp, mut gradient) = ([0.0], [0.0; 8]);
    let point = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
    model.evaluate(Evaluation::DECLARED, &point, &mut lp, Some(&mut gradient))?;
    assert_eq!((lp, gradient), ([3.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 5.0, 6.0]));
    assert_eq!(model.elements().nth(3), Some("m[1,2]"));
    Ok(())
}

#[test]
fn a_wrong_name_or_index_panics_in_words() {
    let message = |read: fn(&Point) -> f64| -> String {
        panic_of(|| Model::new("real mu; matrix[2, 2] m;", read).unwrap().log_density(&[0.0; 5]))
    };
    assert_eq!(message(|x| x["nu"]), r#"there is no variable "nu" among ["mu", "m"]"#);
    assert!(message(|x| x["m"]).contains("use the method `array`"));
    assert!(message(|x| x.array("m")[[2, 0]]).contains("outside an array of sizes [2, 2]"));
}

#[test]
fn a_prior_and_derived_quantities_join_the_likelihood() -> Result<()> {
    let model = Model::new("real mu;", |x| -0.5 * (x["mu"] - 4.0).powi(2))?
        .prior(standard_normal)?
        .derived("vector[2] pair; int chain;", |x, out| {
            out.array_mut("pair").copy_from_slice(&[x["mu"], -x["mu"]]);
            out["chain"] = x.chain() as f64;
        })?;
    let draws = model.sample(&seeded())?;
    assert_mean(&draws, "pair[2]", -2.0);
    assert!(draws.iter().all(|draw| draw["chain"] == draw.chain() as f64));
    assert_mean(&model.sample(&seeded().set("prior_only", true)?)?, "mu", 0.0);
    let roles: Vec<_> = model.variables().map(|variable| variable.role).collect();
    assert_eq!(roles, [Role::Parameter, Role::Derived, Role::IntDerived]);

    let mut lp = [0.0];
    model.evaluate(Evaluation::DECLARED | Evaluation::PRIOR_ONLY, &[2.0], &mut lp, None)?;
    assert_eq!(lp, [-2.0]);
    assert_eq!(model.derive(&draws.select("mu")?, 1)?["pair"], draws["pair"]);
    Ok(())
}

#[test]
fn a_proposals_ratio_reaches_the_sampler() -> Result<()> {
    let model = Model::new("real<lower=0> t;", |x| 2.0 * x["t"].ln() - x["t"])?.proposal(
        None,
        |x, to| {
            let step = x.random().normal();
            to["t"] *= step.exp();
            step
        },
    )?;
    assert_mean(&model.sample(&seeded())?, "t", 3.0);
    Ok(())
}

#[test]
fn a_rejection_is_no_failure_and_its_reason_is_quoted() -> Result<()> {
    let half = Model::new("real x;", |x| {
        if x[0] > 1.0 { Err(Reject::default()) } else { Ok(standard_normal(x)) }
    })?;
    assert_mean(&half.sample(&seeded())?, "x", -0.28760);
    let never = Model::new("real x;", |_| Err::<f64, _>(Reject::new("the solver\0 diverged")))?;
    assert_fails(never.sample(&seeded()), ErrorKind::Start, "the solver\\0 diverged");
    Ok(())
}

#[test]
fn local_callbacks_stay_on_their_thread_and_serve_several_samplers() -> Result<()> {
    let (home, derived, mut calls) = (thread::current().id(), Rc::new(Cell::new(0)), 0.0);
    let model = Model::local("real x;", |x| {
        assert_eq!(thread::current().id(), home);
        calls += 1.0;
        standard_normal(x)
    })?
    .derived("real y;", |_, _| derived.set(derived.get() + 1))?;
    let mut samplers = [model.sampler(&on_threads(4))?, model.sampler(&on_threads(4))?];
    drop(model);
    let mut evaluations = 0.0;
    for sampler in &mut samplers {
        assert_eq!(sampler.pull(1000)?["x"], normal_model().sample(&seeded())?["x"]);
        evaluations +=
            (0..4).map(|chain| sampler.statistic(chain, "evaluations")).sum::<Result<f64>>()?;
    }
    drop(samplers);
    assert_eq!((calls, derived.get()), (evaluations, 8000));
    Ok(())
}

#[test]
fn chains_run_on_several_threads() -> Result<()> {
    let threads = Mutex::new(HashSet::new());
    let model = Model::new("real x;", |x| {
        threads.lock().unwrap().insert(thread::current().id());
        standard_normal(x)
    })?;
    let mut sampler = model.sampler(&on_threads(4))?;
    let shared = sampler.portions(1000).take(1000).any(|_| threads.lock().unwrap().len() > 1);
    assert!(shared);
    Ok(())
}

#[test]
fn threads_share_a_model_and_take_samplers_away() -> Result<()> {
    let model = normal_model();
    let mut moved = model.sampler(&seeded())?;
    let (first, second) = thread::scope(|threads| {
        let first = threads.spawn(|| model.sample(&seeded()));
        let second = threads.spawn(move || moved.pull(DEFAULT_DRAWS));
        (first.join().unwrap(), second.join().unwrap())
    });
    assert_same(&first?, &second?);
    Ok(())
}

#[test]
fn an_executor_may_run_drop_or_forget_its_tasks() -> Result<()> {
    let rounds = AtomicUsize::new(0);
    let model = normal_model().executor(|mut tasks| {
        rounds.fetch_add(1, Relaxed);
        let last = tasks.pop();
        thread::scope(|threads| drop(threads.spawn(|| last.map(Task::run))));
        std::mem::forget(tasks.pop().map(Box::new));
    })?;
    assert_same(&model.sample(&on_threads(4))?, &normal_model().sample(&seeded())?);
    assert!(rounds.load(Relaxed) > 0);
    Ok(())
}

#[test]
fn a_callback_may_run_a_sampler_of_its_own() -> Result<()> {
    let inner = normal_model();
    let outer = Model::new("real x;", |x| {
        inner.sample(&seeded())?.statistic("x", "sd").map(|sd| sd * x[0])
    })?;
    assert_near(outer.log_density(&[3.0])?, 3.0, 0.3);
    Ok(())
}

#[test]
fn types_are_as_thread_safe_as_they_can_be() {
    fn shared<T: Send + Sync>() {}
    fn sent<T: Send>() {}
    shared::<(Model, Program, Data, Options, Draws, Draw, DrawIter, Asked)>();
    shared::<(Likelihood, Family, Loo, Canceller, Error, Values, Array)>();
    sent::<(Sampler, Random, Task)>();
}
