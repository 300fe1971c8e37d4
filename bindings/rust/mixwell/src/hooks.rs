//! Who owns callbacks, and which threads may run them.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use mixwell_sys as sys;

use crate::values::Layout;

/// The default [`Mode`]. Callbacks are `Fn + Send + Sync`, and chains run on several threads.
/// Models and programs are `Send` and `Sync`, and samplers are `Send`.
///
/// So a callback cannot share what is not thread-safe,
///
/// ```compile_fail,E0277
/// let calls = std::cell::Cell::new(0);
/// mixwell::Model::new("real x;", |_| f64::from(calls.replace(1)));
/// ```
///
/// nor change what it captures,
///
/// ```compile_fail,E0594
/// let mut calls = 0.0;
/// mixwell::Model::new("real x;", |_| { calls += 1.0; calls });
/// ```
///
/// and neither can one that is added later:
///
/// ```compile_fail,E0277
/// let mean = std::rc::Rc::new(0.0);
/// mixwell::Model::new("real x;", |_| 0.0).unwrap().prior(move |_| *mean);
/// ```
#[derive(Debug)]
pub enum Threaded {}

/// The [`Mode`] for callbacks that are not thread-safe. They run on the calling thread, one at a
/// time, and the draws are the same as under [`Threaded`].
///
/// Such a model stays on its thread,
///
/// ```compile_fail,E0277
/// let model = mixwell::Model::local("real x;", |_| 0.0).unwrap();
/// std::thread::scope(|threads| { threads.spawn(|| model.size()); });
/// ```
///
/// as do its samplers, which share its callbacks,
///
/// ```compile_fail,E0277
/// let model = mixwell::Model::local("real x;", |_| 0.0).unwrap();
/// let sampler = model.sampler(&Default::default()).unwrap();
/// std::thread::spawn(move || sampler.chains());
/// ```
///
/// and as does a program:
///
/// ```compile_fail,E0277
/// let program = mixwell::Program::local("", None).unwrap();
/// std::thread::spawn(move || drop(program));
/// ```
#[derive(Debug)]
pub enum Local {}

/// [`Threaded`] or [`Local`].
pub trait Mode: sealed::Mode {}

impl Mode for Threaded {}
impl Mode for Local {}

mod sealed {
    pub trait Mode {
        const THREADED: bool;
    }
}

impl sealed::Mode for Threaded {
    const THREADED: bool = true;
}

impl sealed::Mode for Local {
    const THREADED: bool = false;
}

/// What a callback must be in the mode `M`: `Send + Sync` if [`Threaded`], anything if [`Local`].
///
/// # Safety
/// The two blanket implementations are the only sound ones.
pub unsafe trait Fits<M> {}

// SAFETY: such a callback can be called and dropped on any thread.
unsafe impl<F: Send + Sync> Fits<Threaded> for F {}
// SAFETY: in this mode a callback never leaves its thread.
unsafe impl<F> Fits<Local> for F {}

/// The flags that describe a callback to the library.
pub(crate) fn callback_flags<M: Mode>(has_gradient: bool) -> u32 {
    let gradient = if has_gradient { sys::MW_HAS_GRADIENT } else { 0 };
    gradient | if M::THREADED { sys::MW_THREAD_SAFE } else { 0 }
}

/// What a callback's `user` points at. The layouts are known only once the library has taken the
/// callback and read its declarations.
pub(crate) struct Hook<F> {
    pub callback: F,
    pub parameters: OnceLock<Arc<Layout>>,
    pub derived: OnceLock<Arc<Layout>>,
}

impl<F> Hook<F> {
    pub fn user(&self) -> *mut c_void {
        std::ptr::from_ref(self).cast_mut().cast()
    }
}

trait Kept {}
impl<T> Kept for T {}

/// Keeps callbacks alive. Whatever owns an object that can call them holds a clone, so they are
/// dropped by ordinary Rust code, never beneath the library's frames. Forgetting an owner only
/// leaks them, since the library runs nothing between calls.
pub(crate) struct Hooks<'a, M> {
    kept: Vec<Arc<dyn Kept + 'a>>,
    /// One of them has no status to abort with, so only a progress report can act on its panic.
    pub need_watching: bool,
    mode: PhantomData<M>,
}

// SAFETY: `keep` admits only callbacks that are `Send + Sync` in this mode.
unsafe impl Send for Hooks<'_, Threaded> {}
// SAFETY: likewise.
unsafe impl Sync for Hooks<'_, Threaded> {}

impl<'a, M> Hooks<'a, M> {
    pub fn new() -> Self {
        Self { kept: Vec::new(), need_watching: false, mode: PhantomData }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn keep<F: Fits<M> + 'a>(&mut self, callback: F) -> Arc<Hook<F>> {
        let hook =
            Arc::new(Hook { callback, parameters: OnceLock::new(), derived: OnceLock::new() });
        self.kept.push(hook.clone());
        hook
    }
}

impl<M> Clone for Hooks<'_, M> {
    fn clone(&self) -> Self {
        Self { kept: self.kept.clone(), ..*self }
    }
}
