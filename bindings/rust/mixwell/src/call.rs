//! What a callback is given, and what it may return.

use std::cell::OnceCell;
use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use mixwell_sys as sys;

use crate::ffi::c_text;
use crate::scope::{Failure, record, shielded};
use crate::{BoxError, Random, Values};

/// One call to a callback.
#[derive(Debug)]
pub struct Call {
    raw: *mut sys::mw_call,
    random: OnceCell<ManuallyDrop<Random>>,
}

impl Call {
    /// # Safety
    /// `raw` outlives the result, which a user's code may only borrow.
    #[inline]
    pub(crate) unsafe fn new(raw: *mut sys::mw_call) -> Self {
        Self { raw, random: OnceCell::new() }
    }

    /// The calling chain's index. One chain never makes two calls at once, so it can choose
    /// scratch space.
    #[inline]
    pub fn chain(&self) -> usize {
        // SAFETY: the call is live.
        unsafe { sys::mw_call_chain(self.raw) }
    }

    /// A stream for this call alone, fixed by the seed, the chain and the call's place in the run.
    /// It stays on the callback's thread:
    ///
    /// ```compile_fail,E0277
    /// mixwell::Model::new("real x;", |x| {
    ///     let random = x.random();
    ///     std::thread::scope(|threads| threads.spawn(|| random.normal()).join().unwrap())
    /// });
    /// ```
    #[inline]
    pub fn random(&self) -> &Random {
        // SAFETY: the stream lasts as long as the call, and is never dropped.
        self.random.get_or_init(|| unsafe { Random::lent(sys::mw_call_random(self.raw)) })
    }

    /// Runs a user's callback, which stores its own results, and returns the library's status.
    #[inline]
    pub(crate) fn answer(&self, callback: impl FnOnce() -> Result<(), BoxError>) -> sys::mw_status {
        let status =
            shielded(|| callback().map_or_else(|error| self.refuse(error), |()| sys::MW_OK));
        status.unwrap_or(sys::MW_ABORT)
    }

    #[cold]
    fn refuse(&self, error: BoxError) -> sys::mw_status {
        let message = c_text(error.to_string().replace('\0', "\\0")).unwrap_or_default();
        // SAFETY: the call is live.
        unsafe { sys::mw_call_set_message(self.raw, message.as_ptr()) };
        if error.is::<Reject>() {
            return sys::MW_REJECT;
        }
        record(Failure::Error(error));
        sys::MW_ABORT
    }
}

/// The parameters at which a callback is called, inside their constraints. Read them as [`Values`]:
/// `x["mu"]` or `x.array("beta")` by name, and `x[0]` or `x.as_slice()` flat.
///
/// They last only for the call:
///
/// ```compile_fail,E0521
/// let mut kept = Vec::new();
/// mixwell::Model::local("real x;", |x| { kept.push(x.as_slice()); 0.0 });
/// ```
#[derive(Debug)]
pub struct Point<'a> {
    pub(crate) values: Values<'a>,
    pub(crate) call: &'a Call,
}

impl<'a> Point<'a> {
    /// See [`Call::chain`].
    #[inline]
    pub fn chain(&self) -> usize {
        self.call.chain()
    }

    /// See [`Call::random`].
    #[inline]
    pub fn random(&self) -> &'a Random {
        self.call.random()
    }
}

impl<'a> Deref for Point<'a> {
    type Target = Values<'a>;

    #[inline]
    fn deref(&self) -> &Values<'a> {
        &self.values
    }
}

/// What a callback may return: a plain `T`, or a `Result` of it with any error.
///
/// - [`Reject`] refuses this one point, and the run goes on.
/// - Any other error stops every chain, and comes back inside the [`Error`](crate::Error) of the
///   call that ran the callback.
/// - A panic stops every chain too, and then resumes in that call.
///
/// After either of the last two a sampler can go on: see [`salvage`](crate::Sampler::salvage).
pub trait Outcome<T> {
    /// The value, or the error.
    fn into_result(self) -> Result<T, BoxError>;
}

impl Outcome<f64> for f64 {
    #[inline]
    fn into_result(self) -> Result<f64, BoxError> {
        Ok(self)
    }
}

impl Outcome<()> for () {
    #[inline]
    fn into_result(self) -> Result<(), BoxError> {
        Ok(())
    }
}

impl<T, E: Into<BoxError>> Outcome<T> for Result<T, E> {
    #[inline]
    fn into_result(self) -> Result<T, BoxError> {
        self.map_err(Into::into)
    }
}

/// A callback's error that is no failure, with a reason for messages to quote.
///
/// It makes a density zero, derived quantities NaN, a proposal rejected and a Gibbs block stay.
///
/// ```
/// use mixwell::{Model, Options, Reject};
///
/// let model = Model::new("real x;", |x| {
///     if x[0] > 1.0 { Err(Reject::new("x is above 1")) } else { Ok(-0.5 * x[0] * x[0]) }
/// })?;
/// assert!(model.sample(&Options::new())?["x"].iter().all(|&x| x <= 1.0));
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reject(String);

impl Reject {
    /// A rejection for this reason.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Reject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Reject {}
