//! A model at given points.

use std::ptr;

use mixwell_sys as sys;

use crate::codes::flags;
use crate::ffi::{ErrorSlot, checked, element_count, require_length, zeros};
use crate::scope::hosted;
use crate::{Draws, Mode, Model, Result};

flags! {
    /// What [`Model::evaluate`] takes and computes. Combine them with `|`.
    Evaluation {
        /// Points are unconstrained, and the Jacobian is included.
        UNCONSTRAINED = 0,
        /// Points are declared values, and there is no Jacobian.
        DECLARED = sys::MW_AT_DECLARED,
        /// The Jacobian is left out.
        NO_JACOBIAN = sys::MW_NO_JACOBIAN,
        /// Only the prior callback counts.
        PRIOR_ONLY = sys::MW_PRIOR_ONLY,
    }
}

type Transform = unsafe extern "C" fn(*const sys::mw_model, *const f64, usize, *mut f64, ErrorSlot);

impl<M: Mode> Model<'_, M> {
    /// The log density at an unconstrained point, with the Jacobian.
    pub fn log_density(&self, point: &[f64]) -> Result<f64> {
        let mut lp = [0.0];
        self.evaluate(Evaluation::UNCONSTRAINED, point, &mut lp, None)?;
        Ok(lp[0])
    }

    /// Stores a log density for each of the points, which follow one another as their gradients do.
    ///
    /// ```
    /// # use mixwell::{Data, Evaluation, Model};
    /// let text = "parameters { real<lower=0> t; } model { t ~ exponential(1); }";
    /// let (mut lps, mut gradients) = ([0.0; 2], [0.0; 2]);
    /// let model = Model::from_text(text, &Data::new())?;
    /// model.evaluate(Evaluation::DECLARED, &[1.0, 3.0], &mut lps, Some(&mut gradients))?;
    /// assert_eq!((lps, gradients), ([-1.0, -3.0], [-1.0, -1.0]));
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn evaluate(
        &self,
        how: Evaluation,
        points: &[f64],
        lps: &mut [f64],
        gradients: Option<&mut [f64]>,
    ) -> Result<()> {
        let size = if how.0 & sys::MW_AT_DECLARED != 0 { self.size() } else { self.dimension() };
        let (model, count) = (self.handle.raw(), lps.len());
        require_length("points", points.len(), element_count(&[count, size]))?;
        if let Some(gradients) = &gradients {
            require_length("gradients", gradients.len(), points.len())?;
        }
        let gradients = gradients.map_or(ptr::null_mut(), <[f64]>::as_mut_ptr);
        hosted(|| {
            // SAFETY: the lengths are checked above.
            checked(|err| unsafe {
                sys::mw_model_log_density(
                    model,
                    points.as_ptr(),
                    count,
                    how.0,
                    lps.as_mut_ptr(),
                    gradients,
                    err,
                )
            })
        })
    }

    /// The declared values of unconstrained points, one point after another.
    pub fn constrain(&self, points: &[f64]) -> Result<Vec<f64>> {
        // SAFETY: those are the function's two sizes.
        unsafe { self.transform(sys::mw_model_constrain, points, self.dimension(), self.size()) }
    }

    /// The reverse of [`Model::constrain`]. A broken constraint is an error.
    pub fn unconstrain(&self, values: &[f64]) -> Result<Vec<f64>> {
        // SAFETY: those are the function's two sizes.
        unsafe { self.transform(sys::mw_model_unconstrain, values, self.size(), self.dimension()) }
    }

    /// This model's derived quantities for existing draws, whose parameters are matched by name.
    pub fn derive(&self, draws: &Draws, seed: i64) -> Result<Draws> {
        // SAFETY: it returns new draws.
        hosted(|| unsafe {
            Draws::adopt(|err| sys::mw_model_derive(self.handle.raw(), draws.raw(), seed, err))
        })
    }

    /// # Safety
    /// `map` reads `from` numbers for each point, and stores `to`.
    unsafe fn transform(
        &self,
        map: Transform,
        points: &[f64],
        from: usize,
        to: usize,
    ) -> Result<Vec<f64>> {
        let count = if from == 0 { 1 } else { points.len().div_ceil(from) };
        require_length("points", points.len(), count * from)?;
        let mut out = zeros(&[count, to])?;
        hosted(|| {
            // SAFETY: both arrays hold `count` points.
            checked(|err| unsafe {
                map(self.handle.raw(), points.as_ptr(), count, out.as_mut_ptr(), err)
            })
        })?;
        Ok(out)
    }
}
