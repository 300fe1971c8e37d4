//! The mode, and approximations to the posterior.

use std::ops::ControlFlow;

use mixwell_sys as sys;

use crate::progress::{unwatched, watched};
use crate::scope::hosted;
use crate::{Draws, Mode, Model, Options, Progress, Result};

/// What [`Model::approximate`] computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approximation {
    /// [`Model::optimize`].
    Mode,
    /// [`Model::laplace`], with this many draws.
    Laplace(usize),
    /// [`Model::pathfinder`], with this many draws.
    Pathfinder(usize),
}

impl<M: Mode> Model<'_, M> {
    /// One draw: the mode of the density over the declared values, found by L-BFGS.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let model = Model::new("real<lower=0> t;", |x| 3.0 * x["t"].ln() - x["t"])?;
    /// assert!((model.optimize(&Options::new())?["t"][0] - 3.0).abs() < 1e-3);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn optimize(&self, options: &Options) -> Result<Draws> {
        self.approximate(Approximation::Mode, options, unwatched)
    }

    /// Draws from the normal distribution that matches the curvature at the unconstrained mode.
    /// Their [diagnostics](Draws::diagnostic) are `"pareto_k"` and `"log_evidence"`. For the
    /// latter, callbacks must keep their constants.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let draws = Model::new("real x;", |x| -x[0] * x[0])?.laplace(1000, &Options::new())?;
    /// let evidence = draws.diagnostic(None, "log_evidence")?.exp();
    /// assert!((evidence - std::f64::consts::PI.sqrt()).abs() < 1e-3);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn laplace(&self, count: usize, options: &Options) -> Result<Draws> {
        self.approximate(Approximation::Laplace(count), options, unwatched)
    }

    /// Variational draws by Pathfinder, with the [diagnostic](Draws::diagnostic) `"pareto_k"`.
    ///
    /// ```
    /// # use mixwell::{Data, Model, Options};
    /// let model = Model::from_text("parameters { real x; } model { x ~ normal(5, 2); }", &Data::new())?;
    /// let draws = model.pathfinder(1000, &Options::new().set("seed", 1)?)?;
    /// assert!((draws.statistic("x", "mean")? - 5.0).abs() < 0.3);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn pathfinder(&self, count: usize, options: &Options) -> Result<Draws> {
        self.approximate(Approximation::Pathfinder(count), options, unwatched)
    }

    /// Any of the three, with reports of progress. If the closure breaks, the result has no draws.
    pub fn approximate(
        &self,
        approximation: Approximation,
        options: &Options,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Draws> {
        options.require_shapes(&self.parameters)?;
        let (model, options) = (self.handle.raw(), options.raw());
        hosted(|| {
            // SAFETY: the watcher lasts for the call, which returns new draws.
            watched(Some(&mut watcher), |report, user| unsafe {
                Draws::adopt(|err| match approximation {
                    Approximation::Mode => {
                        sys::mw_model_optimize(model, options, report, user, err)
                    }
                    Approximation::Laplace(count) => {
                        sys::mw_model_laplace(model, count, options, report, user, err)
                    }
                    Approximation::Pathfinder(count) => {
                        sys::mw_model_pathfinder(model, count, options, report, user, err)
                    }
                })
            })
        })
    }
}
