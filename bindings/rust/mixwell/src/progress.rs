//! Reports of how far a run has come.

use std::ffi::c_void;
use std::ops::ControlFlow;
use std::ptr;

use mixwell_sys as sys;

use crate::Phase;
use crate::scope::{has_failed, shielded};

/// How far a run has come. It is reported on the calling thread: first, every `progress_interval`
/// seconds, and last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is counted.
    pub phase: Phase,
    /// How much of it is done.
    pub done: u64,
    /// How much of it there is.
    pub total: u64,
}

pub(crate) type Watcher<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

pub(crate) fn unwatched(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Lends `run` a progress callback and its `user`, which are valid until it returns.
pub(crate) fn watched<T>(
    watcher: Option<&mut Watcher<'_>>,
    run: impl FnOnce(sys::mw_progress_fn, *mut c_void) -> T,
) -> T {
    match watcher {
        Some(mut watcher) => run(Some(report), (&raw mut watcher).cast()),
        None => run(None, ptr::null_mut()),
    }
}

/// Also ends a run after a panic in a callback that has no status to abort with.
unsafe extern "C" fn report(
    user: *mut c_void,
    phase: i32,
    done: u64,
    total: u64,
) -> sys::mw_status {
    // SAFETY: `user` is that of `watched`, and the library reports on the thread that called it.
    let watcher = unsafe { &mut *user.cast::<&mut Watcher<'_>>() };
    let progress = Progress { phase: Phase::from_code(phase), done, total };
    let go_on = !has_failed() && shielded(|| watcher(progress).is_continue()) == Some(true);
    if go_on { sys::MW_OK } else { sys::MW_ABORT }
}
