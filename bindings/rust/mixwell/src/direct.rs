//! Independent draws from a density in one dimension.

use std::ffi::{CStr, c_void};
use std::ops::{Bound, RangeBounds};

use mixwell_sys as sys;

use crate::ffi::checked;
use crate::scope::hosted;
use crate::{BoxError, Call, Outcome, Random, Result};

/// What the closure of [`Random::by_inversion`] computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// The quantile function. It takes no bounds.
    Quantile,
    /// The cumulative distribution function.
    Cdf,
    /// The density, which need not be normalised.
    Density,
    /// The log of that.
    LogDensity,
}

impl Curve {
    fn name(self) -> &'static CStr {
        match self {
            Self::Quantile => c"quantile",
            Self::Cdf => c"cdf",
            Self::Density => c"density",
            Self::LogDensity => c"log_density",
        }
    }
}

type Function<'a> = &'a mut dyn FnMut(f64, &Call) -> Result<f64, BoxError>;

/// # Safety
/// The library calls this as an `mw_curve_fn`, on the thread that owns `user`: an array of more
/// than `K` functions.
unsafe extern "C" fn tabulate<const K: usize>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    out: *mut f64,
    call: *mut sys::mw_call,
) -> sys::mw_status {
    // SAFETY: passed on to the caller. Both arrays have `n` places.
    unsafe {
        let (function, call) = (&mut *user.cast::<Function<'_>>().add(K), Call::new(call));
        call.answer(|| {
            (0..n).try_for_each(|i| function(x.add(i).read(), &call).map(|y| out.add(i).write(y)))
        })
    }
}

impl Random {
    /// Fills `out` by inverse transform, with draws that lie in `range`.
    ///
    /// ```
    /// # use mixwell::{Curve, Random};
    /// let mut draws = [0.0; 1000];
    /// Random::new(1, 0).by_inversion(Curve::Density, 0.0..1.0, |x| x * x, &mut draws)?;
    /// assert!((draws.iter().sum::<f64>() / 1000.0 - 0.75).abs() < 0.03);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn by_inversion<R: Outcome<f64>>(
        &self,
        kind: Curve,
        range: impl RangeBounds<f64>,
        mut curve: impl FnMut(f64) -> R,
        out: &mut [f64],
    ) -> Result<()> {
        let end = |bound: Bound<&f64>, open: f64| match bound {
            Bound::Included(&end) | Bound::Excluded(&end) => end,
            Bound::Unbounded => open,
        };
        let (lower, upper) =
            (end(range.start_bound(), f64::NEG_INFINITY), end(range.end_bound(), f64::INFINITY));
        let mut functions: [Function<'_>; 1] = [&mut |x, _| curve(x).into_result()];
        let (kind, user) = (kind.name().as_ptr(), functions.as_mut_ptr().cast());
        hosted(|| {
            // SAFETY: the function lasts for the call, and the count is that of `out`.
            checked(|err| unsafe {
                sys::mw_random_inverse(
                    self.raw(),
                    kind,
                    Some(tabulate::<0>),
                    user,
                    lower,
                    upper,
                    out.as_mut_ptr(),
                    out.len(),
                    err,
                )
            })
        })
    }

    /// Fills `out` by rejection, and returns the acceptance rate.
    ///
    /// `propose` makes a draw from the envelope, out of a uniform number or from the stream.
    /// Neither log need be normalised, but an envelope that is found below the density is an error.
    ///
    /// ```
    /// # use mixwell::Random;
    /// let mut draws = [0.0; 1000];
    /// let rate = Random::new(1, 0).by_rejection(|x| x.ln(), |_| 0.0, |u, _| u, &mut draws)?;
    /// assert!((rate - 0.5).abs() < 0.05);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn by_rejection<D: Outcome<f64>, E: Outcome<f64>, P: Outcome<f64>>(
        &self,
        mut log_density: impl FnMut(f64) -> D,
        mut log_envelope: impl FnMut(f64) -> E,
        mut propose: impl FnMut(f64, &Random) -> P,
        out: &mut [f64],
    ) -> Result<f64> {
        let mut functions: [Function<'_>; 3] = [
            &mut |x, _| log_density(x).into_result(),
            &mut |x, _| log_envelope(x).into_result(),
            &mut |u, call| propose(u, call.random()).into_result(),
        ];
        hosted(|| {
            // SAFETY: the functions last for the call, and the count is that of `out`.
            checked(|err| unsafe {
                sys::mw_random_rejection(
                    self.raw(),
                    Some(tabulate::<0>),
                    Some(tabulate::<1>),
                    Some(tabulate::<2>),
                    functions.as_mut_ptr().cast(),
                    out.as_mut_ptr(),
                    out.len(),
                    err,
                )
            })
        })
    }
}
