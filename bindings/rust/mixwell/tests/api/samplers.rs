//! Driving a sampler.

use std::ops::ControlFlow;
use std::sync::{OnceLock, mpsc};
use std::thread;

use mixwell::*;

use crate::{
    assert_fails, assert_near, assert_same, normal_model, on_threads, seeded, standard_normal,
};

#[test]
fn portions_and_checkpoints_change_no_bit() -> Result<()> {
    let model = normal_model();
    let whole = model.sampler(&seeded())?.pull(30)?;
    let mut sampler = model.sampler(&seeded())?;
    assert_eq!(sampler.warm_up(10)?.count(), 0);
    let mut sampler = model.resume(&sampler.save()?, &Options::new())?;
    let portions = sampler.portions(10).take(3).collect::<Result<Vec<_>>>()?;
    assert_same(&Draws::join(&portions)?, &whole);
    assert_eq!(
        (sampler.name(), sampler.chains(), sampler.seed(), sampler.ready()),
        ("metropolis", 4, 1, 0)
    );
    assert_fails(model.resume(&[], &Options::new()), ErrorKind::Bytes, "");
    Ok(())
}

#[test]
fn a_sampler_iterates_over_its_chains_in_turn() -> Result<()> {
    let whole = normal_model().sampler(&seeded())?.pull(3)?;
    let mut sampler = normal_model().sampler(&seeded())?;
    for (index, draw) in sampler.iter().take(12).enumerate() {
        let draw = draw?;
        assert_eq!(
            (draw.chain(), draw["x"]),
            (index % 4, whole.array("x")?[[index / 4, index % 4]])
        );
    }
    sampler.canceller().cancel();
    assert_eq!(sampler.iter().count(), 0);
    let mut failing = Model::new("real x;", |_| Err::<f64, _>("no"))?.sampler(&seeded())?;
    assert!(matches!(failing.iter().collect::<Vec<_>>()[..], [Err(_)]));
    Ok(())
}

#[test]
fn progress_is_reported_and_can_cancel() -> Result<()> {
    let mut reports = Vec::new();
    normal_model()
        .sampler(&on_threads(4))?
        .on_progress(|progress| {
            reports.push(progress);
            ControlFlow::Continue(())
        })
        .pull(50)?;
    assert_eq!(reports.first(), Some(&Progress { phase: Phase::Start, done: 0, total: 4 }));
    assert_eq!(reports.last(), Some(&Progress { phase: Phase::Sampling, done: 200, total: 200 }));

    let local = Model::local("real x;", standard_normal)?;
    let draws = local.sampler(&seeded())?.on_progress(|_| ControlFlow::Break(())).pull(50)?;
    assert_eq!((draws.stop().to_string().as_str(), draws.count()), ("cancelled", 0));
    Ok(())
}

#[test]
fn another_thread_cancels_a_running_pull() -> Result<()> {
    let (started, wait) = mpsc::channel();
    let mut sampler =
        normal_model().sampler(&seeded().set("thin", 1_000_000_000)?)?.on_progress(move |_| {
            started.send(()).unwrap();
            ControlFlow::Continue(())
        });
    let canceller = sampler.canceller();
    let running = thread::spawn(move || sampler.pull(1000));
    wait.recv().unwrap();
    canceller.cancel();
    let draws = running.join().unwrap()?;
    assert_eq!(draws.stop(), Stop::Cancelled);
    assert_eq!(draws.warnings().next().unwrap().kind, WarningKind::Stopped);
    canceller.cancel();
    Ok(())
}

#[test]
fn a_callback_cancels_its_own_sampler() -> Result<()> {
    let canceller = OnceLock::<Canceller>::new();
    let model = normal_model().derived("real y;", |_, _| canceller.get().unwrap().cancel())?;
    let mut sampler = model.sampler(&seeded())?;
    canceller.get_or_init(|| sampler.canceller());
    assert_eq!(sampler.pull(1000)?.stop(), Stop::Cancelled);
    Ok(())
}

#[test]
fn warm_up_can_be_inspected_kept_and_reused() -> Result<()> {
    let text = "parameters { vector[2] x; } model { x ~ normal(0, [1, 10]); }";
    let model = Model::from_text(text, &Data::new())?;
    let mut sampler = model.sampler(&seeded().set("keep_warmup", true)?)?;
    let warmup = sampler.pull(1)?.warmup(0)?;
    assert_eq!(warmup.count() as f64, sampler.statistic(0, "warmup_iterations")?);
    let (diagonal, matrix) = (sampler.inverse_metric_diagonal(0)?, sampler.inverse_metric(0)?);
    assert_near(diagonal[1], 100.0, 20.0);
    assert_near(matrix[3], diagonal[1], 1e-9);

    let mut again = model.sampler(&seeded().set("warm_start", &sampler.warm_start()?)?)?;
    again.pull(1)?;
    assert!(again.statistic(0, "warmup_iterations")? < warmup.count() as f64);
    Ok(())
}

#[test]
fn each_chain_starts_where_it_is_told() -> Result<()> {
    let options =
        seeded().set("chains", 2)?.init("m", [[1, 2], [3, 4]])?.init_chain(1, "m[1,2]", 9)?;
    let model = Model::ask_and_tell("matrix[2, 2] m;", Gradient::Absent)?;
    let asked = model.sampler(&options)?.ask(1)?.unwrap();
    assert_eq!(asked.points.as_slice(), [1.0, 3.0, 2.0, 4.0, 1.0, 3.0, 9.0, 4.0]);
    Ok(())
}

#[test]
fn a_transposed_start_is_refused() -> Result<()> {
    let model = Model::new("matrix[2, 3] m;", standard_normal)?;
    model.sampler(&seeded().init("m", [[1, 3, 5], [2, 4, 6]])?)?;
    model.sampler(&seeded().init("m", [1, 2, 3, 4, 5, 6])?)?;
    let transposed = seeded().init("m", [[1, 2], [3, 4], [5, 6]])?;
    assert_fails(model.sampler(&transposed), ErrorKind::Option, "[3, 2]");
    assert_fails(model.optimize(&transposed), ErrorKind::Option, "[3, 2]");
    Ok(())
}

#[test]
fn iterating_again_loses_no_draw() -> Result<()> {
    let place = |draw: Result<Draw>| draw.map(|draw| (draw.chain(), draw["x"]));
    let whole: Result<Vec<_>> =
        normal_model().sampler(&seeded())?.iter().take(9).map(place).collect();
    let mut sampler = normal_model().sampler(&seeded())?;
    let singly: Result<Vec<_>> = (0..9).map(|_| place(sampler.iter().next().unwrap())).collect();
    assert_eq!(singly?, whole?);
    Ok(())
}

#[test]
fn the_library_describes_itself() -> Result<()> {
    assert!(Options::keys().any(|key| key == "chains"));
    assert_eq!(Options::describe("chains", "default")?, "4");
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    assert!(["sse2", "avx2", "avx512", "neon"].contains(&instruction_set()?));
    assert!(function_names().any(|name| name == "log_mix"));
    assert!(function_signatures("log_mix")?.contains("real"));
    Ok(())
}
