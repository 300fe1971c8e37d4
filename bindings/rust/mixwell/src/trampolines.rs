//! The C functions through which the library calls Rust's.
//!
//! Each is safe to call only as the header describes its type, with a `user` that points at a live
//! `Hook<F>`. So its arrays have the stated sizes, do not overlap, and last for the call.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::sync::{Arc, OnceLock};

use mixwell_sys::{mw_call, mw_status};
use smallvec::SmallVec;

use crate::ffi::{borrowed, borrowed_mut, scratch};
use crate::hooks::Hook;
use crate::scope::{has_failed, shielded};
use crate::values::Layout;
use crate::{BoxError, Call, Outcome, Point, Points, Values, ValuesMut};

#[inline]
fn known(layout: &OnceLock<Arc<Layout>>) -> &Arc<Layout> {
    layout.get().expect("a hook has its layouts before its model is used")
}

/// What the callbacks that take one point have in common.
#[inline(always)]
unsafe fn at_point<F>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    call: *mut mw_call,
    work: impl FnOnce(&Hook<F>, &Point<'_>) -> Result<(), BoxError>,
) -> mw_status {
    // SAFETY: see the top of this file.
    let (hook, values, call) =
        unsafe { (&*user.cast::<Hook<F>>(), borrowed(x, n), Call::new(call)) };
    call.answer(|| {
        let values = Values { values, layout: known(&hook.parameters) };
        work(hook, &Point { values, call: &call })
    })
}

pub(crate) unsafe extern "C" fn density<F: Fn(&Point<'_>) -> R, R: Outcome<f64>>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    lp: *mut f64,
    _gradient: *mut f64,
    call: *mut mw_call,
) -> mw_status {
    // SAFETY: see the top of this file.
    unsafe {
        at_point::<F>(user, x, n, call, |hook, x| {
            (hook.callback)(x).into_result().map(|value| *lp = value)
        })
    }
}

pub(crate) unsafe extern "C" fn density_and_gradient<F, R>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    lp: *mut f64,
    gradient: *mut f64,
    call: *mut mw_call,
) -> mw_status
where
    F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R,
    R: Outcome<f64>,
{
    // SAFETY: see the top of this file.
    unsafe {
        at_point::<F>(user, x, n, call, |hook, x| {
            // Where no gradient is wanted the callback still gets one to fill, and needs no branch.
            let mut unwanted;
            let values = if gradient.is_null() {
                unwanted = scratch(0.0, n);
                &mut unwanted[..]
            } else {
                borrowed_mut(gradient, n)
            };
            let mut gradient = Values { values, layout: x.layout };
            (hook.callback)(x, &mut gradient).into_result().map(|value| *lp = value)
        })
    }
}

pub(crate) unsafe extern "C" fn batch<F, R>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    count: usize,
    lps: *mut f64,
    gradients: *mut f64,
    call: *mut mw_call,
) -> mw_status
where
    F: Fn(&Points<'_>, &mut [f64], Option<&mut [f64]>, &Call) -> R,
    R: Outcome<()>,
{
    // SAFETY: see the top of this file.
    unsafe {
        let (hook, call) = (&*user.cast::<Hook<F>>(), Call::new(call));
        call.answer(|| {
            let values = Cow::Borrowed(borrowed(x, n * count));
            let points = Points { values, count, layout: known(&hook.parameters).clone() };
            let gradients = (!gradients.is_null()).then(|| borrowed_mut(gradients, n * count));
            (hook.callback)(&points, borrowed_mut(lps, count), gradients, &call).into_result()
        })
    }
}

pub(crate) unsafe extern "C" fn derived<
    F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R,
    R: Outcome<()>,
>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    out: *mut f64,
    m: usize,
    call: *mut mw_call,
) -> mw_status {
    // SAFETY: see the top of this file.
    unsafe {
        at_point::<F>(user, x, n, call, |hook, x| {
            let mut out = Values { values: borrowed_mut(out, m), layout: known(&hook.derived) };
            (hook.callback)(x, &mut out).into_result()
        })
    }
}

pub(crate) unsafe extern "C" fn proposal<
    F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R,
    R: Outcome<f64>,
>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    proposal: *mut f64,
    log_ratio: *mut f64,
    call: *mut mw_call,
) -> mw_status {
    // SAFETY: see the top of this file.
    unsafe {
        at_point::<F>(user, x, n, call, |hook, x| {
            let mut proposal = Values { values: borrowed_mut(proposal, n), layout: x.layout };
            (hook.callback)(x, &mut proposal).into_result().map(|value| *log_ratio = value)
        })
    }
}

pub(crate) unsafe extern "C" fn gibbs<F: Fn(&Point<'_>, &mut [f64]) -> R, R: Outcome<()>>(
    user: *mut c_void,
    x: *const f64,
    n: usize,
    out: *mut f64,
    m: usize,
    call: *mut mw_call,
) -> mw_status {
    // SAFETY: see the top of this file.
    unsafe {
        at_point::<F>(user, x, n, call, |hook, x| {
            (hook.callback)(x, borrowed_mut(out, m)).into_result()
        })
    }
}

pub(crate) unsafe extern "C" fn function<F, R>(
    user: *mut c_void,
    arguments: *const *const f64,
    sizes: *const usize,
    count: usize,
    out: *mut f64,
    m: usize,
    partials: *const *mut f64,
    call: *mut mw_call,
) -> mw_status
where
    F: Fn(&[&[f64]], &mut [f64], &mut [Option<&mut [f64]>], &Call) -> R,
    R: Outcome<()>,
{
    // SAFETY: see the top of this file.
    unsafe {
        let (hook, call) = (&*user.cast::<Hook<F>>(), Call::new(call));
        call.answer(|| {
            let mut inputs = SmallVec::<[_; 8]>::new();
            let mut wanted = SmallVec::<[_; 8]>::new();
            for (index, &size) in borrowed(sizes, count).iter().enumerate() {
                inputs.push(borrowed(*arguments.add(index), size));
                let partial = (!partials.is_null()).then(|| *partials.add(index));
                wanted
                    .push(partial.filter(|at| !at.is_null()).map(|at| borrowed_mut(at, m * size)));
            }
            (hook.callback)(&inputs, borrowed_mut(out, m), &mut wanted, &call).into_result()
        })
    }
}

/// It cannot abort. After a panic it falls silent, and the next progress report stops the run.
pub(crate) unsafe extern "C" fn message<F: Fn(&str)>(user: *mut c_void, message: *const c_char) {
    // SAFETY: see the top of this file.
    let (hook, message) = unsafe { (&*user.cast::<Hook<F>>(), CStr::from_ptr(message)) };
    if !has_failed() {
        shielded(|| (hook.callback)(&message.to_string_lossy()));
    }
}
