//! What the library says of draws: statistics, warnings, the table and the report.

use std::{fmt, ptr};

use mixwell_sys as sys;

use crate::ffi::{
    CTexts, c_text, checked, listed, optional_c_text, take_text, text, text_or_null, zeros,
};
use crate::{Draws, Result, WarningKind};

/// A reason not to trust draws, in plain words and with its cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning<'a> {
    /// For a program to match on.
    pub kind: WarningKind,
    /// For a person to read.
    pub message: &'a str,
    /// The element that it is most about.
    pub variable: Option<&'a str>,
}

impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message)
    }
}

/// What [`Draws::report`] shows besides the warnings, the summary and the worst variables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report<'a> {
    /// The page's title.
    pub title: Option<&'a str>,
    /// More variables or elements to picture, as in `"mu, beta[2]"`.
    pub names: Option<&'a str>,
    /// A predictive variable, and the observations to show its draws over.
    pub predictive: Option<(&'a str, &'a [f64])>,
}

impl Draws {
    /// A statistic of one column, as R's posterior package names it: `"mean"`, `"sd"`, `"q5"`,
    /// `"rhat"`, `"ess_bulk"`, `"mcse_mean"` and so on. One that is undefined is NaN.
    pub fn statistic(&self, name: &str, statistic: &str) -> Result<f64> {
        let (name, statistic) = (c_text(name)?, c_text(statistic)?);
        // SAFETY: it takes only strings.
        checked(|err| unsafe {
            sys::mw_draws_statistic(self.raw(), name.as_ptr(), statistic.as_ptr(), err)
        })
    }

    /// Several statistics, sharing their work: for each of them, its value in every column.
    pub fn summary(&self, statistics: &[impl AsRef<str>]) -> Result<Vec<Vec<f64>>> {
        let (texts, count) = (CTexts::new(statistics.iter().map(AsRef::as_ref))?, statistics.len());
        let columns = self.columns();
        let mut out = zeros(&[columns, count])?;
        // SAFETY: there is room for columns x count values.
        checked(|err| unsafe {
            sys::mw_draws_summary(self.raw(), texts.pointers.as_ptr(), count, out.as_mut_ptr(), err)
        })?;
        Ok((0..count).map(|index| out[index * columns..][..columns].to_vec()).collect())
    }

    /// The statistics of the usual summary.
    pub fn usual_statistics() -> impl Iterator<Item = &'static str> {
        // SAFETY: the strings are static.
        unsafe { listed(|index| sys::mw_statistic_name(index)) }
    }

    /// Why a column's R-hat or ESS is undefined, if it is.
    pub fn undefined_reason(&self, name: &str) -> Result<Option<&str>> {
        let name = c_text(name)?;
        // SAFETY: the string lasts as long as the handle.
        checked(|err| unsafe {
            text(sys::mw_draws_undefined_reason(self.raw(), name.as_ptr(), err))
        })
    }

    /// A column's autocorrelation at lags 0 to `lags - 1`, averaged over the chains.
    pub fn autocorrelation(&self, name: &str, lags: usize) -> Result<Vec<f64>> {
        let (name, mut out) = (c_text(name)?, zeros(&[lags])?);
        // SAFETY: there is room for each lag.
        checked(|err| unsafe {
            sys::mw_draws_autocorrelation(self.raw(), name.as_ptr(), out.as_mut_ptr(), lags, err)
        })?;
        Ok(out)
    }

    /// `"acceptance_rate"`, `"divergences"` or `"ebfmi"` of one chain, or with `None` their mean,
    /// sum and lowest. Approximations have `"pareto_k"`, `"log_evidence"` and `"evaluations"`.
    pub fn diagnostic(&self, chain: Option<usize>, name: &str) -> Result<f64> {
        let (chain, name) = (chain.unwrap_or(sys::MW_ALL_CHAINS), c_text(name)?);
        // SAFETY: the library checks the index.
        checked(|err| unsafe { sys::mw_draws_diagnostic(self.raw(), chain, name.as_ptr(), err) })
    }

    /// Every warning. They are worked out on first use.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        // SAFETY: each index is below the count, and the strings belong to the handle.
        unsafe {
            (0..sys::mw_draws_warning_count(self.raw())).map(|index| Warning {
                kind: WarningKind::from_code(sys::mw_draws_warning_code(self.raw(), index)),
                message: text(sys::mw_draws_warning(self.raw(), index)).unwrap_or_default(),
                variable: text(sys::mw_draws_warning_variable(self.raw(), index))
                    .filter(|name| !name.is_empty()),
            })
        }
    }

    /// One HTML page that needs no network: warnings, the summary and pictures.
    ///
    /// ```
    /// # use mixwell::{Model, Options, Report};
    /// let draws = Model::new("real x;", |x| -x[0].abs())?.sample(&Options::new())?;
    /// let page = draws.report(Report { title: Some("Laplace's law"), ..Report::default() })?;
    /// assert!(page.contains("<svg"));
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn report(&self, report: Report<'_>) -> Result<String> {
        let (title, names) = (optional_c_text(report.title)?, optional_c_text(report.names)?);
        let (predictive, observed) = report.predictive.unzip();
        let predictive = optional_c_text(predictive)?;
        let (observed, n) = observed.map_or((ptr::null(), 0), |all| (all.as_ptr(), all.len()));
        let [title, names, predictive] = [&title, &names, &predictive].map(text_or_null);
        // SAFETY: it returns new bytes, and `n` counts the observations.
        unsafe {
            take_text(|err| {
                sys::mw_draws_report(self.raw(), title, names, predictive, observed, n, err)
            })
        }
    }
}

impl fmt::Display for Draws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = if f.alternate() { sys::MW_TABLE_ALL_ELEMENTS } else { 0 };
        // SAFETY: it returns new bytes.
        match unsafe { take_text(|err| sys::mw_draws_table(self.raw(), flags, err)) } {
            Ok(table) => f.write_str(table.trim_end())?,
            Err(error) => write!(f, "{error}")?,
        }
        self.warnings().try_for_each(|warning| write!(f, "\nWarning: {warning}"))
    }
}
