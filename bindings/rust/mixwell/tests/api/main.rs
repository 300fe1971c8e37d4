//! The crate as a user sees it. One program holds all the tests, so that they link once.

mod arrays;
mod callbacks;
mod draws;
mod failures;
mod host;
mod likelihoods;
mod samplers;
mod text;
mod workflow;

use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::{fs, process};

use mixwell::{Draws, ErrorKind, Model, Options, Point, Result};

fn seeded() -> Options {
    Options::new().set("seed", 1).unwrap()
}

fn on_threads(count: usize) -> Options {
    seeded().set("threads", count).unwrap()
}

fn standard_normal(x: &Point) -> f64 {
    -0.5 * x.as_slice().iter().map(|x| x * x).sum::<f64>()
}

fn normal_model() -> Model<'static> {
    Model::new("real x;", standard_normal).unwrap()
}

fn bits(draws: &Draws) -> Vec<u64> {
    draws.all().iter().map(|value| value.to_bits()).collect()
}

#[track_caller]
fn assert_same(first: &Draws, second: &Draws) {
    assert!(first.count() > 0);
    assert!(first.names().eq(second.names()), "{first:?} against {second:?}");
    assert!(bits(first) == bits(second), "the draws differ");
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// Within four Monte Carlo standard errors.
#[track_caller]
fn assert_mean(draws: &Draws, name: &str, expected: f64) {
    let statistic = |statistic| draws.statistic(name, statistic).unwrap();
    assert!(statistic("ess_mean") > 200.0, "{draws}");
    assert_near(statistic("mean"), expected, 4.0 * statistic("mcse_mean"));
}

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

/// The payload of the panic in `work`.
#[track_caller]
fn panic_of<P: 'static, T: Debug>(work: impl FnOnce() -> T) -> P {
    *panic::catch_unwind(AssertUnwindSafe(work)).unwrap_err().downcast().unwrap()
}

/// A folder that lasts for one test.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let path =
            PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.join(name);
        fs::write(&path, text).unwrap();
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
    }
}
