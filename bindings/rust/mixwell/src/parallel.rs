//! The threads that run Rust callbacks. They are Rust's own, so that each knows whose call it serves.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, thread};

use mixwell_sys as sys;

use crate::hooks::Hook;
use crate::scope::{Scope, shielded};

/// A share of a run, for [`Model::executor`](crate::Model::executor). It cannot outlive the call
/// that it was passed to:
///
/// ```compile_fail,E0521
/// mixwell::Model::new("real x;", |_| 0.0).unwrap().executor(|mut tasks| {
///     std::thread::spawn(move || tasks.remove(0).run());
/// });
/// ```
pub struct Task<'a> {
    round: &'a Round,
    index: usize,
}

impl Task<'_> {
    /// Does the work, on the calling thread.
    pub fn run(self) {
        let Round { task, context, scope, taken } = self.round;
        if !taken[self.index].swap(true, Ordering::Relaxed) {
            // SAFETY: the round is still open, and this is the one call for this index.
            scope.enter(|| unsafe { task(*context, self.index) });
        }
    }
}

impl fmt::Debug for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Task").field(&self.index).finish()
    }
}

struct Round {
    task: unsafe extern "C" fn(*mut c_void, usize),
    context: *mut c_void,
    scope: Scope,
    taken: Vec<AtomicBool>,
}

// SAFETY: the library's tasks may run on any threads, and only a `Threaded` model has an executor.
unsafe impl Sync for Round {}

/// # Safety
/// The arguments are those that the library gave to an `mw_parallel_fn`, which is still running.
unsafe fn run_round(
    executor: &dyn Fn(Vec<Task<'_>>),
    task: sys::mw_task_fn,
    context: *mut c_void,
    count: usize,
) {
    let Some(task) = task else { return };
    let taken = (0..count).map(|_| AtomicBool::new(false)).collect();
    let round = Round { task, context, scope: Scope::current().unwrap_or_default(), taken };
    let tasks = || (0..count).map(|index| Task { round: &round, index });
    shielded(|| executor(tasks().collect()));
    tasks().for_each(Task::run); // any that were dropped or forgotten
}

/// # Safety
/// The library calls this as an `mw_parallel_fn` whose `user` is a live `Hook<F>`.
pub(crate) unsafe extern "C" fn on_executor<F: Fn(Vec<Task<'_>>)>(
    user: *mut c_void,
    task: sys::mw_task_fn,
    context: *mut c_void,
    count: usize,
) {
    // SAFETY: passed on to the caller.
    unsafe { run_round(&(*user.cast::<Hook<F>>()).callback, task, context, count) }
}

/// # Safety
/// The library calls this as an `mw_parallel_fn`.
pub(crate) unsafe extern "C" fn on_new_threads(
    _user: *mut c_void,
    task: sys::mw_task_fn,
    context: *mut c_void,
    count: usize,
) {
    // SAFETY: passed on to the caller.
    unsafe { run_round(&spawn_all, task, context, count) }
}

/// Starts a thread for each task but one, which the caller runs.
fn spawn_all(mut tasks: Vec<Task<'_>>) {
    // As for a main thread, where the library may run the same callbacks.
    const STACK_SIZE: usize = 8 << 20;
    let own = tasks.pop();
    thread::scope(|threads| {
        for task in tasks {
            // A task that gets no thread is dropped, and so runs afterwards.
            let _ =
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(threads, || task.run());
        }
        own.map(Task::run)
    });
}
