//! Errors, panics and the ends of lives.

use std::cell::OnceCell;
use std::error::Error as _;
use std::ops::ControlFlow;
use std::panic::panic_any;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::{fmt, mem, thread};

use mixwell::*;

use crate::{
    assert_fails, assert_same, normal_model, on_threads, panic_of, seeded, standard_normal,
};

/// So many that a run which is not stopped would never end.
const FOR_EVER: usize = 1_000_000_000;

#[derive(Debug, PartialEq)]
struct Trouble(usize);

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "trouble {}", self.0)
    }
}

impl std::error::Error for Trouble {}

fn trouble<T>(number: usize) -> T {
    panic_any(Trouble(number))
}

fn endless() -> Options {
    on_threads(4).set("thin", FOR_EVER).unwrap()
}

#[test]
fn a_panic_on_call_25_of_one_chain_stops_all_and_resumes_in_the_caller() -> Result<()> {
    let (calls, running) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let model = Model::new("real x;", |x| {
        if x.chain() == 2 && calls.fetch_add(1, SeqCst) + 1 == 25 {
            trouble::<()>(25);
        }
        running.fetch_add(1, SeqCst);
        thread::yield_now();
        running.fetch_sub(1, SeqCst);
        standard_normal(x)
    })?;
    assert_eq!(panic_of::<Trouble, _>(|| model.sample(&endless())), Trouble(25));
    assert_eq!((calls.load(SeqCst), running.load(SeqCst)), (25, 0));
    assert_same(&model.sample(&on_threads(1))?, &normal_model().sample(&seeded())?);
    Ok(())
}

#[test]
fn no_draw_is_lost_to_an_error_or_a_panic() -> Result<()> {
    let calls = AtomicUsize::new(0);
    let model = normal_model().derived("real y;", |_, out| match calls.fetch_add(1, SeqCst) {
        1000 => Err(Trouble(1)),
        2000 => trouble(2),
        _ => {
            out[0] = 1.0;
            Ok(())
        }
    })?;
    let mut sampler = model.sampler(&on_threads(1))?;
    let error = sampler.pull(1000).unwrap_err();
    assert_eq!(error.to_string(), "A callback failed: trouble 1");
    assert!(error.source().unwrap().is::<Trouble>());
    assert_eq!(error.downcast::<fmt::Error>().unwrap_err().downcast::<Trouble>()?, Trouble(1));
    let first = sampler.salvage().unwrap();
    assert_eq!(first.stop(), Stop::Aborted);
    assert_eq!(panic_of::<Trouble, _>(|| sampler.pull(1000)), Trouble(2));
    let second = sampler.salvage().unwrap();
    assert!(first.count() + second.count() > 0);
    let rest = sampler.pull(1000 - first.count() - second.count())?;
    assert!(sampler.salvage().is_none());
    assert_same(&Draws::join([&first, &second, &rest])?, &model.sample(&seeded())?);
    Ok(())
}

#[test]
fn samplers_that_share_a_callback_each_get_their_own_failure() -> Result<()> {
    // Both samplers fail at the same moment, each at the start that it was given.
    let (together, first_calls) = (Barrier::new(2), [AtomicUsize::new(0), AtomicUsize::new(0)]);
    let model = Model::new("real x;", |x| {
        let number = x[0] as usize;
        if first_calls[number].fetch_add(1, SeqCst) == 0 {
            together.wait();
        }
        Err::<f64, _>(Trouble(number))
    })?;
    thread::scope(|threads| {
        for number in 0..2 {
            let mut sampler = model.sampler(&on_threads(4).init("x", number)?)?;
            threads.spawn(move || {
                assert_eq!(
                    sampler.pull(1).unwrap_err().downcast::<Trouble>().unwrap(),
                    Trouble(number)
                )
            });
        }
        Ok(())
    })
}

#[test]
fn a_panic_in_any_kind_of_callback_resumes() -> Result<()> {
    #[track_caller]
    fn resumes<M: Mode>(model: Result<Model<'_, M>>) {
        let model = model.unwrap();
        assert_eq!(panic_of::<Trouble, _>(|| model.sample(&on_threads(4))), Trouble(0));
    }
    resumes(Model::with_gradient("real x;", |_, _| trouble::<f64>(0)));
    resumes(Model::local("real x;", |_| trouble::<f64>(0)));
    resumes(Model::batch("real x;", Gradient::Absent, |_, _, _, _| trouble::<()>(0)));
    resumes(normal_model().prior(|_| trouble::<f64>(0)));
    resumes(normal_model().derived("real y;", |_, _| trouble::<()>(0)));
    resumes(normal_model().proposal(None, |_, _| trouble::<f64>(0)));
    resumes(normal_model().executor(|_| trouble(0)));
    let text = "functions { real f(real x); } parameters { real x; } model { target += f(x); }";
    let program =
        Program::new(text, None)?
            .function("f", None, Gradient::Absent, |_, _, _, _| trouble::<()>(0))?;
    resumes(program.model(&Data::new()));

    let mut watched = normal_model().sampler(&endless())?.on_progress(|_| trouble(1));
    assert_eq!(panic_of::<Trouble, _>(|| watched.pull(1)), Trouble(1));
    let mut asking = Model::ask_and_tell("real x;", Gradient::Absent)?
        .prior(|_| trouble::<f64>(2))?
        .sampler(&seeded())?;
    assert_eq!(panic_of::<Trouble, _>(|| asking.ask(1)), Trouble(2));
    Ok(())
}

#[test]
fn a_panic_in_print_stops_the_run() -> Result<()> {
    let printing = |text| Program::new(text, None)?.messages(|_| trouble(3))?.model(&Data::new());
    let model = printing("parameters { real x; } model { x ~ normal(0, 1); print(x); }")?;
    assert_eq!(panic_of::<Trouble, _>(|| model.sample(&endless())), Trouble(3));
    assert_eq!(panic_of::<Trouble, _>(|| printing("transformed data { print(1); }")), Trouble(3));
    Ok(())
}

#[test]
fn a_panic_while_an_error_is_shown_resumes() -> Result<()> {
    #[derive(Debug)]
    struct Unprintable;
    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            trouble(4)
        }
    }
    impl std::error::Error for Unprintable {}
    let model = Model::new("real x;", |_| Err::<f64, _>(Unprintable))?;
    assert_eq!(panic_of::<Trouble, _>(|| model.sample(&on_threads(4))), Trouble(4));
    Ok(())
}

#[test]
fn a_panic_in_a_callbacks_drop_unwinds_from_its_last_owner() -> Result<()> {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            trouble(5)
        }
    }
    let bomb = Bomb;
    let model = Model::new("real x;", move |_| size_of_val(&bomb) as f64)?;
    let sampler = model.sampler(&seeded())?;
    drop(model);
    assert_eq!(panic_of::<Trouble, _>(|| drop(sampler)), Trouble(5));
    Ok(())
}

#[test]
fn a_callback_lives_exactly_as_long_as_its_last_owner() -> Result<()> {
    let token = Arc::new(());
    let held = token.clone();
    let text = "parameters { real x; } model { x ~ normal(0, 1); print(x); }";
    let program =
        Program::new(text, None)?.messages(move |_| assert_eq!(Arc::strong_count(&held), 2))?;
    let model = program.model(&Data::new())?;
    let mut sampler = model.sampler(&seeded().set("warmup", 5)?)?;
    let canceller = sampler.canceller();
    drop((program, model));
    let draws = sampler.pull(5)?;
    drop(sampler);
    assert_eq!((Arc::strong_count(&token), draws.count()), (1, 5));
    canceller.cancel();

    let held = token.clone();
    assert!(
        Model::new("real x", move |_| Arc::strong_count(&held) as f64)
            .and_then(|model| model.derived("?", |_, _| ()))
            .is_err()
    );
    assert_eq!(Arc::strong_count(&token), 1);
    Ok(())
}

#[test]
fn a_forgotten_sampler_calls_nothing_more() -> Result<()> {
    let calls = AtomicUsize::new(0);
    let model = Model::new("real x;", |x| {
        calls.fetch_add(1, SeqCst);
        standard_normal(x)
    })?;
    let mut sampler = model.sampler(&on_threads(4))?.on_progress(|_| ControlFlow::Continue(()));
    sampler.pull(100)?;
    let (before, canceller) = (calls.load(SeqCst), sampler.canceller());
    mem::forget(sampler);
    drop(model);
    canceller.cancel();
    assert_eq!(calls.load(SeqCst), before);
    Ok(())
}

#[test]
fn a_mutable_closure_is_never_entered_twice() -> Result<()> {
    let own: Rc<OnceCell<Model<Local>>> = Rc::default();
    let weak = Rc::downgrade(&own);
    let model = Model::local("real x;", move |_| {
        weak.upgrade().unwrap().get().unwrap().log_density(&[0.0])
    })?;
    let model = own.get_or_init(|| model);
    assert!(panic_of::<String, _>(|| model.log_density(&[0.0])).contains("already borrowed"));
    Ok(())
}

#[test]
fn the_librarys_errors_keep_their_kind_and_words() {
    assert_fails(Model::new("reel x;", standard_normal), ErrorKind::Declaration, "reel");
    assert_fails(Options::new().set("sed", 1), ErrorKind::Option, "\"seed\"");
    assert_fails(Options::new().set("seed", u64::MAX), ErrorKind::Option, "seed");
    assert_fails(Program::new("model { x }", Some("bad.stan")), ErrorKind::Program, "bad.stan:1");
    assert_fails(Draws::load(b"junk"), ErrorKind::Bytes, "");
    assert_fails(Data::new().read_file("no such file.json"), ErrorKind::File, "no such file");
    assert_fails(
        Model::new("real x;", |_| f64::INFINITY).unwrap().sample(&seeded()),
        ErrorKind::Density,
        "x = ",
    );
    assert_eq!(
        [ErrorKind::Option, ErrorKind::Callback].map(|kind| kind.to_string()),
        ["option", "callback"]
    );
}

#[test]
fn wrong_lengths_and_nul_are_refused() -> Result<()> {
    let argument = ErrorKind::Argument;
    let model = Model::with_gradient("simplex[3] p;", |_, _| 0.0)?;
    assert_fails(model.log_density(&[0.0; 3]), argument, "\"points\" is 3, but it must be 2");
    assert_fails(
        model.evaluate(Evaluation::DECLARED, &[0.0; 3], &mut [0.0], Some(&mut [0.0; 2])),
        argument,
        "gradients",
    );
    assert_fails(model.constrain(&[0.0; 3]), argument, "points");
    assert_fails(model.unconstrain(&[0.5; 2]), argument, "points");
    let mut sampler = model.sampler(&seeded())?;
    assert_fails(sampler.tell(&[0, 1], &[0.0], None), argument, "lps");
    assert_fails(sampler.tell(&[0], &[0.0], Some(&[0.0])), argument, "gradients");
    assert_fails(Draws::from_values(&[], 1 << 63, 2, &["x"]), argument, "values");
    assert_fails(sampler.pull(5)?.autocorrelation("p[1]", usize::MAX), ErrorKind::Memory, "fewer");
    assert_fails(Model::from_text("model {}\0", &Data::new()), argument, "NUL character at byte 8");
    Ok(())
}
