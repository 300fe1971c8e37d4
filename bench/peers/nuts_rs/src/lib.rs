//! One chain of nuts-rs, with its default settings, on a callback of Mixwell's type.

use std::collections::HashMap;
use std::ffi::c_void;
use std::{fmt, ptr, slice};

use nuts_rs::rand::rngs::StdRng;
use nuts_rs::rand::{Rng, RngExt, SeedableRng};
use nuts_rs::{
    Chain, CpuLogpFunc, CpuMath, CpuMathError, DiagNutsSettings, HasDims, LogpError, Settings,
};

type LogDensity =
    unsafe extern "C" fn(*mut c_void, *const f64, usize, *mut f64, *mut f64, *mut c_void) -> i32;

#[derive(Debug)]
struct Rejected;

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the callback rejected the point")
    }
}

impl std::error::Error for Rejected {}

impl LogpError for Rejected {
    fn is_recoverable(&self) -> bool {
        true
    }
}

struct Target<'a> {
    log_density: LogDensity,
    user: *mut c_void,
    dimension: usize,
    evaluations: &'a mut u64,
}

impl HasDims for Target<'_> {
    fn dim_sizes(&self) -> HashMap<String, u64> {
        HashMap::from([("unconstrained_parameter".into(), self.dimension as u64)])
    }
}

impl CpuLogpFunc for Target<'_> {
    type LogpError = Rejected;
    type FlowParameters = ();
    type ExpandedVector = Vec<f64>;

    fn dim(&self) -> usize {
        self.dimension
    }

    fn logp(&mut self, x: &[f64], gradient: &mut [f64]) -> Result<f64, Rejected> {
        *self.evaluations += 1;
        let mut lp = 0.0;
        let out = gradient.as_mut_ptr();
        // SAFETY: the caller of sample_chain vouches for the callback, and the slices are as long.
        let status = unsafe {
            (self.log_density)(
                self.user,
                x.as_ptr(),
                x.len(),
                &mut lp,
                out,
                ptr::null_mut(),
            )
        };
        if status == 0 { Ok(lp) } else { Err(Rejected) }
    }

    fn expand_vector<R: Rng + ?Sized>(
        &mut self,
        _: &mut R,
        x: &[f64],
    ) -> Result<Vec<f64>, CpuMathError> {
        Ok(x.to_vec())
    }
}

/// Stores `count` draws one after another, and returns the number of evaluations.
///
/// # Safety
/// `log_density` must take `user` and `dimension` values, and `out` have room for the draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sample_chain(
    log_density: LogDensity,
    user: *mut c_void,
    dimension: usize,
    seed: u64,
    count: usize,
    out: *mut f64,
) -> u64 {
    // SAFETY: as the caller vouches.
    let out = unsafe { slice::from_raw_parts_mut(out, count * dimension) };
    let mut evaluations = 0;
    let target = Target {
        log_density,
        user,
        dimension,
        evaluations: &mut evaluations,
    };
    let settings = DiagNutsSettings::default();
    let mut random = StdRng::seed_from_u64(seed);
    let start: Vec<f64> = (0..dimension)
        .map(|_| random.random_range(-2.0..2.0))
        .collect();
    let mut chain = settings
        .new_chain(0, CpuMath::new(target), &mut random)
        .expect("the default settings are valid");
    chain.set_position(&start).expect("no start");
    for _ in 0..settings.num_tune {
        chain.draw().expect("warm-up failed");
    }
    for row in out.chunks_exact_mut(dimension) {
        row.copy_from_slice(&chain.draw().expect("sampling failed").0);
    }
    drop(chain);
    evaluations
}
