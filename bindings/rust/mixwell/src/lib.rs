//! Bayesian inference by MCMC, from a closure or from a model in the Stan language.
//!
//! A closure gives the log density up to a constant, and may borrow its data:
//!
//! ```
//! use mixwell::{Model, Options};
//!
//! let (heads, tails) = (61.0, 39.0);
//! let model = Model::new("real<lower=0, upper=1> p;", |x| {
//!     heads * x["p"].ln() + tails * (1.0 - x["p"]).ln()
//! })?;
//! let draws = model.sample(&Options::new())?;
//! println!("{draws}");
//! # assert!((draws.statistic("p", "mean")? - 62.0 / 102.0).abs() < 0.02);
//! # Ok::<(), mixwell::Error>(())
//! ```
//!
//! Text needs no compiler, and Mixwell finds its gradient:
//!
//! ```
//! use mixwell::{Data, Model, Options};
//!
//! let text = "data { int N; vector[N] y; } parameters { real mu; } model { y ~ normal(mu, 1); }";
//! let data = Data::new().set("y", [1.2, 0.4, 2.3, 1.7])?;
//! let draws = Model::from_text(text, &data)?.sample(&Options::new().set("seed", 1)?)?;
//! assert!((draws.statistic("mu", "mean")? - 1.4).abs() < 0.05);
//! # Ok::<(), mixwell::Error>(())
//! ```
//!
//! A [`Sampler`] gives more control: more draws, progress, cancellation and checkpoints.
//!
//! # Conventions
//!
//! Flat arrays have the first index fastest. Indices count from 0, except inside names such as
//! `"beta[1]"`. [`Outcome`] says how a callback rejects or fails, and what becomes of a panic.
//! [`Threaded`] and [`Local`] say which threads run it.
//!
//! # Features
//!
//! - `ndarray`: its arrays as data, in any memory order, and views of parameters and draws.
//! - `rand_core`: [`Random`] as a generator for `rand` and `rand_distr`.

#![deny(missing_docs)]

mod approximate;
mod arguments;
mod array;
mod call;
mod codes;
mod data;
mod diagnostics;
mod direct;
mod draw;
mod draws;
mod error;
mod evaluate;
mod ffi;
mod hooks;
mod library;
mod likelihood;
mod loo;
mod model;
mod numbers;
mod options;
mod parallel;
mod program;
mod progress;
mod random;
mod sampler;
mod scope;
mod storage;
mod trampolines;
mod values;

pub use approximate::Approximation;
pub use arguments::{Argument, Partial};
pub use array::Array;
pub use call::{Call, Outcome, Point, Reject};
pub use codes::{ErrorKind, Phase, Role, Stop, WarningKind};
pub use data::Data;
pub use diagnostics::{Report, Warning};
pub use direct::Curve;
pub use draw::{Draw, DrawIter};
pub use draws::Draws;
pub use error::{BoxError, Error, Result};
pub use evaluate::Evaluation;
pub use hooks::{Fits, Local, Mode, Threaded};
pub use library::{function_names, function_signatures, instruction_set, version};
pub use likelihood::{Family, Likelihood};
pub use loo::{Difference, Loo};
pub use model::{Gradient, LogDensity, Model};
pub use numbers::Numbers;
pub use options::{Options, Setting};
pub use parallel::Task;
pub use program::Program;
pub use progress::Progress;
pub use random::Random;
pub use sampler::{Asked, Canceller, Sampler, Until};
pub use storage::CsvParts;
pub use values::{Points, Values, ValuesMut, Variable};

/// How many draws of each chain [`Model::sample`] returns.
pub const DEFAULT_DRAWS: usize = mixwell_sys::MW_DEFAULT_DRAWS as usize;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
