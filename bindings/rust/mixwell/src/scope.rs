//! Carries a callback's error or panic around the library's frames, to the call that caused it.
//!
//! Samplers on several threads may share one callback, so the callback cannot hold its failure.
//! Each call into the library opens a scope instead, which follows it onto its worker threads.

use std::any::Any;
use std::cell::RefCell;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{BoxError, Error, Result};

pub(crate) enum Failure {
    Error(BoxError),
    Panic(Box<dyn Any + Send>),
}

/// Keeps every failure: to drop one is to run a user's code, which has to wait for the caller.
#[derive(Clone, Default)]
pub(crate) struct Scope(Arc<Mutex<Vec<Failure>>>);

thread_local! {
    static CURRENT: RefCell<Option<Scope>> = const { RefCell::new(None) };
}

impl Scope {
    pub fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Runs `work` with this as the thread's scope.
    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Scope>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }

    fn failures(&self) -> MutexGuard<'_, Vec<Failure>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes calls that may run callbacks. A callback's panic resumes here, once the library has
/// returned; failing that, the first of their errors replaces the result.
pub(crate) fn hosted<T>(calls: impl FnOnce() -> Result<T>) -> Result<T> {
    let scope = Scope::default();
    let result = scope.enter(calls);
    let failures = mem::take(&mut *scope.failures());
    match failures.into_iter().min_by_key(|failure| matches!(failure, Failure::Error(_))) {
        None => result,
        Some(Failure::Error(error)) => Err(Error::from_callback(error)),
        Some(Failure::Panic(payload)) => panic::resume_unwind(payload),
    }
}

/// Runs a user's code beneath the library's frames. `None` means that it panicked.
#[inline]
pub(crate) fn shielded<T>(work: impl FnOnce() -> T) -> Option<T> {
    // The panic resumes in the caller, so no broken state goes unnoticed.
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| record(Failure::Panic(payload)))
        .ok()
}

#[cold]
pub(crate) fn record(failure: Failure) {
    match Scope::current() {
        Some(scope) => scope.failures().push(failure),
        None => mem::forget(failure), // its drop could panic; the library still reports the abort
    }
}

/// Whether a callback of the running call has failed.
pub(crate) fn has_failed() -> bool {
    Scope::current().is_some_and(|scope| !scope.failures().is_empty())
}
