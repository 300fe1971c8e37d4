//! The library's SIMD log densities, for use inside callbacks or anywhere else.

use std::ffi::{CStr, c_char};
use std::ptr;

use mixwell_sys as sys;

use crate::arguments::{NO_PARTIALS, with_arguments};
use crate::ffi::{Handle, c_text, checked, element_count, listed, require_length};
use crate::{Argument, Partial, Random, Result};

/// A family of distributions, with Stan's name and arguments and every constant.
///
/// ```
/// let exponential = mixwell::Family::named("exponential")?;
/// assert_eq!(exponential.log_density(&[3.0, 1.0])?, -3.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    name: &'static CStr,
    pub(crate) arity: usize,
}

impl Family {
    /// The family with this name, such as `"normal"`.
    pub fn named(name: &str) -> Result<Self> {
        Self::all().find(|family| family.name() == name).ok_or_else(|| {
            // The library's own refusal suggests the nearest name.
            Likelihood::new(name, &[]).expect_err("every family is listed")
        })
    }

    /// Every family.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(|index| {
            // SAFETY: any index gives NULL or a static string.
            let name = unsafe {
                ptr::NonNull::new(sys::mw_family_name(index).cast_mut())
                    .map(|name| CStr::from_ptr(name.as_ptr()))
            }?;
            let family = Self { name, arity: 0 };
            Some(Self { arity: family.arguments().count(), ..family })
        })
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name.to_str().unwrap_or_default()
    }

    /// The names of its arguments after the variate.
    pub fn arguments(self) -> impl Iterator<Item = &'static str> {
        // SAFETY: the strings are static.
        unsafe { listed(move |index| sys::mw_family_argument(self.raw(), index)) }
    }

    /// The summed log density, as for a prior. The variate comes first, then the arguments.
    pub fn log_density(self, arguments: &[impl Argument]) -> Result<f64> {
        self.sum(arguments, NO_PARTIALS)
    }

    /// The same, storing the partial derivatives of the variate and of each argument.
    pub fn log_density_with_partials(
        self,
        arguments: &[impl Argument],
        partials: &mut [impl Partial],
    ) -> Result<f64> {
        self.sum(arguments, Some(partials))
    }

    pub(crate) fn raw(self) -> *const c_char {
        self.name.as_ptr()
    }

    fn sum(
        self,
        arguments: &[impl Argument],
        partials: Option<&mut [impl Partial]>,
    ) -> Result<f64> {
        with_arguments(1 + self.arity, arguments, partials, |lists| {
            // SAFETY: the lists hold the variate and each argument.
            checked(|err| unsafe {
                sys::mw_family_log_density(
                    self.raw(),
                    lists.values,
                    lists.sizes,
                    lists.partials,
                    err,
                )
            })
        })
    }
}

/// Observations that are checked and reduced once, and then evaluated often. An argument outside
/// its domain is no error: the log-likelihood is -inf.
///
/// ```
/// use mixwell::{Likelihood, Model, Options};
///
/// let heights = Likelihood::new("normal", &[171.2, 168.4, 180.1, 175.5, 169.9, 177.3])?;
/// let model = Model::with_gradient("real mu; real<lower=0> sigma;", |x, gradient| {
///     heights.evaluate_with_partials(x.as_slice(), gradient.as_mut_slice())
/// })?;
/// let draws = model.sample(&Options::new().set("seed", 1)?)?;
/// assert!((draws.statistic("mu", "median")? - 173.7).abs() < 0.5);
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Debug)]
pub struct Likelihood {
    handle: Handle<sys::mw_likelihood>,
    arguments: usize,
    components: usize,
}

impl Likelihood {
    /// Observations from a family, with all its arguments free.
    pub fn new(family: &str, y: &[f64]) -> Result<Self> {
        // SAFETY: nothing is fixed.
        unsafe { Self::prepare(family, "y", y, ptr::null(), ptr::null()) }
    }

    /// The same where some arguments are data too, such as a binomial's trials. `fixed` has `None`
    /// in the place of each free one. Errors call the observations `name`.
    pub fn with_fixed(
        family: &str,
        name: &str,
        y: &[f64],
        fixed: &[Option<&[f64]>],
    ) -> Result<Self> {
        require_length("fixed", fixed.len(), Family::named(family)?.arity)?;
        let parts = |fixed: &Option<&[f64]>| {
            fixed.map_or((ptr::null(), 0), |all| (all.as_ptr(), all.len()))
        };
        let (values, sizes): (Vec<_>, Vec<_>) = fixed.iter().map(parts).unzip();
        // SAFETY: there is a place for each of the family's arguments.
        unsafe { Self::prepare(family, name, y, values.as_ptr(), sizes.as_ptr()) }
    }

    /// A mixture of likelihoods of the same observations. Its arguments are one weight for each
    /// component, then each component's free arguments in turn.
    pub fn mixture<'a>(components: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let all: Vec<_> = components.into_iter().map(Self::raw).collect();
        // SAFETY: it returns a new likelihood, and the count is that of the components.
        let handle =
            unsafe { Handle::new(|err| sys::mw_likelihood_mixture(all.as_ptr(), all.len(), err)) }?;
        Ok(Self::adopt(handle, all.len()))
    }

    /// The number of observations.
    pub fn size(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_likelihood_size(self.raw()) }
    }

    /// The number of free arguments.
    pub fn arguments(&self) -> usize {
        self.arguments
    }

    /// The log-likelihood at these free arguments.
    #[inline]
    pub fn evaluate(&self, arguments: &[impl Argument]) -> Result<f64> {
        self.sum(arguments, NO_PARTIALS)
    }

    /// The same, storing each argument's partial derivatives.
    #[inline]
    pub fn evaluate_with_partials(
        &self,
        arguments: &[impl Argument],
        partials: &mut [impl Partial],
    ) -> Result<f64> {
        self.sum(arguments, Some(partials))
    }

    /// Stores each observation's log-likelihood.
    pub fn pointwise(&self, arguments: &[impl Argument], out: &mut [f64]) -> Result<()> {
        require_length("out", out.len(), self.size())?;
        with_arguments(self.arguments, arguments, NO_PARTIALS, |lists| {
            // SAFETY: the lists and `out` have the right lengths.
            checked(|err| unsafe {
                sys::mw_likelihood_pointwise(
                    self.raw(),
                    lists.values,
                    lists.sizes,
                    out.as_mut_ptr(),
                    err,
                )
            })
        })
    }

    /// Stores each observation's probability of a mixture's first component, then of its second,
    /// and so on.
    pub fn membership(&self, arguments: &[impl Argument], out: &mut [f64]) -> Result<()> {
        require_length("out", out.len(), element_count(&[self.size(), self.components]))?;
        with_arguments(self.arguments, arguments, NO_PARTIALS, |lists| {
            // SAFETY: the lists and `out` have the right lengths.
            checked(|err| unsafe {
                sys::mw_likelihood_membership(
                    self.raw(),
                    lists.values,
                    lists.sizes,
                    out.as_mut_ptr(),
                    err,
                )
            })
        })
    }

    /// Stores a predictive draw for each observation.
    pub fn simulate(
        &self,
        random: &Random,
        arguments: &[impl Argument],
        out: &mut [f64],
    ) -> Result<()> {
        require_length("out", out.len(), self.size())?;
        with_arguments(self.arguments, arguments, NO_PARTIALS, |lists| {
            // SAFETY: the lists and `out` have the right lengths, and the stream is this thread's.
            checked(|err| unsafe {
                sys::mw_likelihood_simulate(
                    self.raw(),
                    random.raw(),
                    lists.values,
                    lists.sizes,
                    out.as_mut_ptr(),
                    err,
                )
            })
        })
    }

    /// # Safety
    /// `fixed` and `sizes` are NULL, or describe each of the family's arguments.
    unsafe fn prepare(
        family: &str,
        name: &str,
        y: &[f64],
        fixed: *const *const f64,
        sizes: *const usize,
    ) -> Result<Self> {
        let (family, name) = (c_text(family)?, c_text(name)?);
        // SAFETY: it returns a new likelihood, and the caller vouches for what is fixed.
        let handle = unsafe {
            Handle::new(|err| {
                sys::mw_likelihood_new(
                    family.as_ptr(),
                    name.as_ptr(),
                    y.as_ptr(),
                    y.len(),
                    fixed,
                    sizes,
                    err,
                )
            })
        }?;
        Ok(Self::adopt(handle, 1))
    }

    fn adopt(handle: Handle<sys::mw_likelihood>, components: usize) -> Self {
        // SAFETY: it only reads the handle.
        let arguments = unsafe { sys::mw_likelihood_arguments(handle.raw()) };
        Self { handle, arguments, components }
    }

    #[inline]
    fn raw(&self) -> *const sys::mw_likelihood {
        self.handle.raw()
    }

    #[inline]
    fn sum(
        &self,
        arguments: &[impl Argument],
        partials: Option<&mut [impl Partial]>,
    ) -> Result<f64> {
        with_arguments(self.arguments, arguments, partials, |lists| {
            // SAFETY: the lists hold each free argument.
            checked(|err| unsafe {
                sys::mw_likelihood_evaluate(
                    self.raw(),
                    lists.values,
                    lists.sizes,
                    lists.partials,
                    err,
                )
            })
        })
    }
}
