//! Streams of random numbers.

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use mixwell_sys as sys;

use crate::arguments::{NO_PARTIALS, with_arguments};
use crate::ffi::{Handle, checked};
use crate::{Argument, Family, Result};

/// A stream of random numbers: your own, or a callback's. Like a `Cell`, it changes through a
/// shared reference, and is `Send` but not `Sync`.
///
/// With the `rand_core` feature, `Random` and `&Random` are generators for `rand` and `rand_distr`.
///
/// ```
/// let random = mixwell::Random::new(1, 0);
/// let gamma = mixwell::Family::named("gamma")?;
/// assert!(random.draw(gamma, &[2.0, 0.5])? > 0.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Debug)]
pub struct Random {
    handle: Handle<sys::mw_random>,
    not_sync: PhantomData<Cell<()>>,
}

impl Random {
    /// Each pair of seed and stream gives its own sequence, unrelated to any sampler's.
    pub fn new(seed: i64, stream: u64) -> Self {
        // SAFETY: it returns a new stream.
        let handle = unsafe { Handle::new(|err| sys::mw_random_new(seed, stream, err)) };
        Self { handle: handle.expect("memory for a stream"), not_sync: PhantomData }
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&self) -> f64 {
        // SAFETY: only this thread can reach the stream.
        unsafe { sys::mw_random_uniform(self.raw()) }
    }

    /// A standard normal number.
    #[inline]
    pub fn normal(&self) -> f64 {
        // SAFETY: only this thread can reach the stream.
        unsafe { sys::mw_random_normal(self.raw()) }
    }

    /// One draw from a family. An argument outside its domain is an error.
    pub fn draw(&self, family: Family, arguments: &[f64]) -> Result<f64> {
        let mut out = [0.0];
        self.fill(family, arguments, &mut out)?;
        Ok(out[0])
    }

    /// Fills `out` with draws from a family. Each argument has one value, or one for each draw.
    pub fn fill(&self, family: Family, arguments: &[impl Argument], out: &mut [f64]) -> Result<()> {
        with_arguments(family.arity, arguments, NO_PARTIALS, |lists| {
            // SAFETY: the lists hold each argument, and only this thread can reach the stream.
            checked(|err| unsafe {
                sys::mw_random_draw(
                    self.raw(),
                    family.raw(),
                    lists.values,
                    lists.sizes,
                    out.as_mut_ptr(),
                    out.len(),
                    err,
                )
            })
        })
    }

    /// # Safety
    /// `raw` outlives the result, which is never dropped.
    pub(crate) unsafe fn lent(raw: *mut sys::mw_random) -> ManuallyDrop<Self> {
        // SAFETY: this handle frees nothing.
        let handle = unsafe { Handle::new(|_| raw) }.expect("nothing can fail");
        ManuallyDrop::new(Self { handle, not_sync: PhantomData })
    }

    #[inline]
    pub(crate) fn raw(&self) -> *mut sys::mw_random {
        self.handle.raw()
    }
}

#[cfg(feature = "rand_core")]
mod generator {
    use rand_core::{Infallible, TryRng, utils};

    use super::Random;

    macro_rules! generators {
        ($($generator:ty),*) => {$(
            impl TryRng for $generator {
                type Error = Infallible;

                // The library gives only reals, whose top 52 bits are uniform.
                fn try_next_u32(&mut self) -> Result<u32, Infallible> {
                    Ok((self.uniform() * (1u64 << 32) as f64) as u32)
                }

                fn try_next_u64(&mut self) -> Result<u64, Infallible> {
                    utils::next_u64_via_u32(self)
                }

                fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
                    utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
                }
            }
        )*};
    }

    generators!(Random, &Random);
}
