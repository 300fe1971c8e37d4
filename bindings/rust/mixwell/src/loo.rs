//! Leave-one-out cross-validation, and the comparison of models by it.

use mixwell_sys as sys;

use crate::ffi::{Handle, borrowed, c_text, checked, optional_c_text, text, text_or_null};
use crate::{Draws, Result};

/// Leave-one-out cross-validation by Pareto-smoothed importance sampling, as in R's loo package.
///
/// ```
/// use mixwell::{Data, Loo, Options, Program};
///
/// let program = Program::new(
///     "data { real sd; vector[5] y; } parameters { real mu; } model { y ~ normal(mu, sd); }
///      generated quantities {
///        vector[5] log_lik;
///        for (i in 1:5) log_lik[i] = normal_lpdf(y[i] | mu, sd);
///      }",
///     None,
/// )?;
/// let loo = |sd| {
///     let data = Data::new().set("sd", sd)?.set("y", [0.3, -1.1, 0.8, 0.1, -0.4])?;
///     program.model(&data)?.sample(&Options::new())?.loo(None)
/// };
/// let differences = Loo::compare([&loo(1.0)?, &loo(10.0)?])?;
/// assert!(differences[0].elpd == 0.0 && differences[1].elpd < -5.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Debug)]
pub struct Loo(Handle<sys::mw_loo>);

/// How one model compares with the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Its `elpd_loo` less that of the best.
    pub elpd: f64,
    /// The standard error of that paired difference.
    pub se: f64,
}

impl Draws {
    /// Cross-validates. The variable `name`, or `log_lik` for `None`, holds each observation's
    /// log-likelihood.
    pub fn loo(&self, name: Option<&str>) -> Result<Loo> {
        let name = optional_c_text(name)?;
        // SAFETY: it returns a new result.
        unsafe { Handle::new(|err| sys::mw_loo_new(self.raw(), text_or_null(&name), err)) }.map(Loo)
    }
}

impl Loo {
    /// The number of observations.
    pub fn size(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_loo_size(self.0.raw()) }
    }

    /// `"elpd_loo"`, `"p_loo"` or `"looic"`, each also after `se_`, or `"mcse_elpd_loo"`.
    pub fn estimate(&self, name: &str) -> Result<f64> {
        let name = c_text(name)?;
        // SAFETY: it takes only a string.
        checked(|err| unsafe { sys::mw_loo_estimate(self.0.raw(), name.as_ptr(), err) })
    }

    /// Each observation's `"elpd_loo"`, `"p_loo"`, `"looic"`, `"mcse_elpd_loo"`, `"pareto_k"` or
    /// `"n_eff"`.
    pub fn pointwise(&self, name: &str) -> Result<&[f64]> {
        let name = c_text(name)?;
        // SAFETY: the values belong to the handle, one for each observation.
        unsafe {
            Ok(borrowed(
                checked(|err| sys::mw_loo_pointwise(self.0.raw(), name.as_ptr(), err))?,
                self.size(),
            ))
        }
    }

    /// Names any observations whose Pareto k is too high to trust.
    pub fn warning(&self) -> Option<&str> {
        // SAFETY: the string belongs to the handle.
        unsafe { text(sys::mw_loo_warning(self.0.raw())) }
    }

    /// Compares models of the same observations. The results are in the order of the models.
    pub fn compare<'a>(models: impl IntoIterator<Item = &'a Self>) -> Result<Vec<Difference>> {
        let models: Vec<_> = models.into_iter().map(|loo| loo.0.raw().cast_const()).collect();
        let (mut elpd, mut se) = (vec![0.0; models.len()], vec![0.0; models.len()]);
        // SAFETY: all three arrays have one place for each model.
        checked(|err| unsafe {
            sys::mw_loo_compare(
                models.as_ptr(),
                models.len(),
                elpd.as_mut_ptr(),
                se.as_mut_ptr(),
                err,
            )
        })?;
        Ok(elpd.into_iter().zip(se).map(|(elpd, se)| Difference { elpd, se }).collect())
    }
}
