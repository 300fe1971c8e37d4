//! Making a model, and adding callbacks to it.

use std::cell::RefCell;
use std::ffi::{c_char, c_void};
use std::sync::Arc;
use std::{fmt, ptr};

use mixwell_sys as sys;

use crate::ffi::{
    ErrorSlot, Handle, borrowed, c_text, checked, listed, optional_c_text, text_or_null,
};
use crate::hooks::{Hook, Hooks, callback_flags};
use crate::values::Layout;
use crate::{
    BoxError, Call, DEFAULT_DRAWS, Data, Draws, Fits, Local, Mode, Options, Outcome, Point, Points,
    Program, Result, Role, Sampler, Task, Threaded, ValuesMut, Variable, parallel, trampolines,
};

/// Whether a callback, or the caller under ask and tell, supplies derivatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradient {
    /// It does, so NUTS can be used.
    Given,
    /// It does not.
    Absent,
}

impl Gradient {
    pub(crate) fn flags<M: Mode>(self) -> u32 {
        callback_flags::<M>(self == Self::Given)
    }
}

/// A model as a type of your own, for [`Model::from_density`].
///
/// ```
/// use mixwell::{Gradient, LogDensity, Model, Point, ValuesMut};
///
/// struct Normal { sd: f64 }
///
/// impl LogDensity for Normal {
///     type Error = std::convert::Infallible;
///     const GRADIENT: Gradient = Gradient::Given;
///
///     fn declarations(&self) -> String {
///         "real y;".into()
///     }
///
///     fn log_density(&self, x: &Point, gradient: &mut ValuesMut) -> Result<f64, Self::Error> {
///         gradient["y"] = -x["y"] / self.sd.powi(2);
///         Ok(-0.5 * (x["y"] / self.sd).powi(2))
///     }
/// }
///
/// assert_eq!(Model::from_density(Normal { sd: 2.0 })?.log_density(&[4.0])?, -2.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
pub trait LogDensity {
    /// What [`log_density`](Self::log_density) may fail with: see [`Outcome`].
    type Error: Into<BoxError>;

    /// Whether [`log_density`](Self::log_density) fills the gradient.
    const GRADIENT: Gradient;

    /// The parameters, as for [`Model::new`].
    fn declarations(&self) -> String;

    /// The log density at `x`, up to a constant. The gradient arrives zeroed.
    fn log_density(&self, x: &Point<'_>, gradient: &mut ValuesMut<'_>) -> Result<f64, Self::Error>;
}

/// Parameters and their log density.
///
/// Its callbacks may borrow for `'a`. Neither it nor its samplers can outlive that:
///
/// ```compile_fail,E0597
/// let sampler = {
///     let mean = vec![1.0];
///     let model = mixwell::Model::new("real x;", |x| -(x[0] - mean[0]).powi(2)).unwrap();
///     model.sampler(&Default::default()).unwrap()
/// };
/// ```
pub struct Model<'a, M = Threaded> {
    pub(crate) handle: Handle<sys::mw_model>,
    pub(crate) hooks: Hooks<'a, M>,
    pub(crate) parameters: Arc<Layout>,
    derived: Arc<Layout>,
}

impl<'a> Model<'a> {
    /// A model whose log density, up to a constant, is a closure.
    ///
    /// `declarations` is Stan's notation with numbers for sizes and bounds, such as
    /// `"real mu; vector<lower=0>[3] tau; simplex[4] p;"`. Mixwell applies the transforms and their
    /// Jacobians. An `int` needs both bounds, and arrives as a whole number:
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let die = Model::new("int<lower=1, upper=6> face;", |x| x["face"].ln())?; // a loaded one
    /// let draws = die.sample(&Options::new().set("seed", 1)?)?;
    /// assert!((draws.statistic("face", "mean")? - 91.0 / 21.0).abs() < 0.15);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn new<F, R>(declarations: &str, log_density: F) -> Result<Self>
    where
        F: Fn(&Point<'_>) -> R + Send + Sync + 'a,
        R: Outcome<f64>,
    {
        Self::from_closure(declarations, log_density)
    }

    /// The same for a closure that also fills the gradient with respect to the declared values,
    /// which arrives zeroed. It is checked against differences before sampling.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let model = Model::with_gradient("vector[3] z;", |x, gradient| {
    ///     let z = x.array("z");
    ///     gradient.array_mut("z").iter_mut().zip(z.iter()).for_each(|(by_z, z)| *by_z = -z);
    ///     z.iter().map(|z| -0.5 * z * z).sum::<f64>()
    /// })?;
    /// assert_eq!(model.sampler(&Options::new())?.name(), "nuts");
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn with_gradient<F, R>(declarations: &str, log_density: F) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R + Send + Sync + 'a,
        R: Outcome<f64>,
    {
        Self::from_gradient_closure(declarations, Gradient::Given, log_density)
    }

    /// A model from a type that implements [`LogDensity`].
    pub fn from_density<D: LogDensity + Send + Sync + 'a>(density: D) -> Result<Self> {
        Self::from_gradient_closure(&density.declarations(), D::GRADIENT, move |x, gradient| {
            density.log_density(x, gradient)
        })
    }

    /// A model in the Stan language. A [`Program`] reads the text once for many data sets, and lets
    /// it call Rust.
    pub fn from_text(text: &str, data: &Data) -> Result<Self> {
        Program::new(text, None)?.model(data)
    }

    /// A model without a callback, which its caller evaluates through [`Sampler::ask`].
    pub fn ask_and_tell(declarations: &str, gradient: Gradient) -> Result<Self> {
        let (declarations, flags) = (c_text(declarations)?, gradient.flags::<Threaded>());
        // SAFETY: there is no callback.
        unsafe {
            Self::adopt(Hooks::new(), |err| {
                sys::mw_model_from_callback(
                    declarations.as_ptr(),
                    None,
                    ptr::null_mut(),
                    flags,
                    err,
                )
            })
        }
    }

    /// Runs the chains on threads of your own, such as a pool's. Tasks never wait for one another.
    /// Any that are left undone run afterwards, on the calling thread.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let model = Model::new("real x;", |x| -x[0].abs())?.executor(|tasks| {
    ///     std::thread::scope(|threads| {
    ///         for task in tasks {
    ///             threads.spawn(|| task.run());
    ///         }
    ///     })
    /// })?;
    /// # model.sample(&Options::new())?;
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn executor<F: Fn(Vec<Task<'_>>) + Send + Sync + 'a>(
        mut self,
        executor: F,
    ) -> Result<Self> {
        self.hooks.need_watching = true;
        let (run, user) = (Some(parallel::on_executor::<F> as _), self.hooks.keep(executor).user());
        // SAFETY: the hook suits the function, and is kept.
        checked(|err| unsafe { sys::mw_model_set_parallel(self.handle.raw(), run, user, err) })?;
        Ok(self)
    }
}

impl<'a> Model<'a, Local> {
    /// As [`Model::new`], for a closure that changes what it captures or is not thread-safe. If it
    /// evaluates its own model, that panics as a `RefCell` does.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let mut calls = 0;
    /// Model::local("real x;", |x| { calls += 1; -x[0].abs() })?.sample(&Options::new())?;
    /// assert!(calls > 4000);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn local<F, R>(declarations: &str, log_density: F) -> Result<Self>
    where
        F: FnMut(&Point<'_>) -> R + 'a,
        R: Outcome<f64>,
    {
        let callback = RefCell::new(log_density);
        Self::from_closure(declarations, move |x| callback.borrow_mut()(x))
    }

    /// As [`Model::with_gradient`], for a closure like that of [`Model::local`].
    pub fn local_with_gradient<F, R>(declarations: &str, log_density: F) -> Result<Self>
    where
        F: FnMut(&Point<'_>, &mut ValuesMut<'_>) -> R + 'a,
        R: Outcome<f64>,
    {
        let callback = RefCell::new(log_density);
        Self::from_gradient_closure(declarations, Gradient::Given, move |x, gradient| {
            callback.borrow_mut()(x, gradient)
        })
    }

    /// A model whose closure gets the points of all the chains at once. It stores their log
    /// densities and, where they are wanted, their gradients one after another.
    ///
    /// ```
    /// # use mixwell::{Gradient, Model, Options};
    /// let model = Model::batch("real x;", Gradient::Absent, |points, lps, _gradients, _call| {
    ///     lps.iter_mut().zip(points.iter()).for_each(|(lp, x)| *lp = -x["x"].abs());
    /// })?;
    /// # model.sample(&Options::new())?;
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn batch<F, R>(declarations: &str, gradient: Gradient, log_densities: F) -> Result<Self>
    where
        F: FnMut(&Points<'_>, &mut [f64], Option<&mut [f64]>, &Call) -> R + 'a,
        R: Outcome<()>,
    {
        let callback = RefCell::new(log_densities);
        Self::from_batch_closure(declarations, gradient, move |points, lps, gradients, call| {
            callback.borrow_mut()(points, lps, gradients, call)
        })
    }

    fn from_batch_closure<F, R>(declarations: &str, gradient: Gradient, callback: F) -> Result<Self>
    where
        F: Fn(&Points<'_>, &mut [f64], Option<&mut [f64]>, &Call) -> R + 'a,
        R: Outcome<()>,
    {
        let function: sys::mw_batch_fn = Some(trampolines::batch::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe {
            Self::declare(sys::mw_model_from_batch, declarations, function, callback, gradient)
        }
    }
}

impl<'a, M: Mode> Model<'a, M> {
    /// Adds a log prior to the log density, which is then the likelihood. The option `prior_only`
    /// samples from it alone. A prior without a gradient leaves the model without one.
    pub fn prior<F, R>(self, log_prior: F) -> Result<Self>
    where
        F: Fn(&Point<'_>) -> R + Fits<M> + 'a,
        R: Outcome<f64>,
    {
        // SAFETY: the trampoline is the one for `F`.
        unsafe { self.with_prior(Some(trampolines::density::<F, R>), log_prior, Gradient::Absent) }
    }

    /// As [`Model::prior`], for a closure that also fills the gradient.
    pub fn prior_with_gradient<F, R>(self, log_prior: F) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R + Fits<M> + 'a,
        R: Outcome<f64>,
    {
        let function: sys::mw_log_density_fn = Some(trampolines::density_and_gradient::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe { self.with_prior(function, log_prior, Gradient::Given) }
    }

    /// Adds the declared quantities to each draw, such as predictions.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let model = Model::new("real mu;", |x| -0.5 * x["mu"].powi(2))?
    ///     .derived("real y_new;", |x, out| out["y_new"] = x["mu"] + x.random().normal())?;
    /// let draws = model.sample(&Options::new().set("seed", 1)?)?;
    /// assert!((draws.statistic("y_new", "sd")? - 2f64.sqrt()).abs() < 0.1);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn derived<F, R>(mut self, declarations: &str, derive: F) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R + Fits<M> + 'a,
        R: Outcome<()>,
    {
        let function: sys::mw_derived_fn = Some(trampolines::derived::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        let hook = unsafe {
            self.attach(sys::mw_model_set_derived, Some(declarations), function, derive)
        }?;
        self.derived = layouts(&self.handle).1;
        hook.derived.get_or_init(|| self.derived.clone());
        Ok(self)
    }

    /// Updates a block, such as `Some("z, mu[1]")` or `None` for all, by Metropolis-Hastings.
    ///
    /// The closure changes the block's values in a copy of `x`. It returns
    /// `log q(x | proposal) - log q(proposal | x)`, which is 0 for a symmetric proposal.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let model = Model::new("real<lower=0> t;", |x| -x["t"])?.proposal(None, |x, to| {
    ///     let step = x.random().normal();
    ///     to["t"] *= step.exp();
    ///     step
    /// })?;
    /// let draws = model.sample(&Options::new().set("seed", 1)?)?;
    /// assert!((draws.statistic("t", "mean")? - 1.0).abs() < 0.15);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn proposal<F, R>(mut self, names: Option<&str>, propose: F) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R + Fits<M> + 'a,
        R: Outcome<f64>,
    {
        let function: sys::mw_proposal_fn = Some(trampolines::proposal::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe { self.attach(sys::mw_model_add_proposal, names, function, propose) }?;
        Ok(self)
    }

    /// Updates a block by a draw from its distribution given the rest of `x`. The closure's slice
    /// holds the block's values, in the order of `names`. An iteration sweeps over the blocks in
    /// the order that they were added, and then over the other parameters.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// // a ~ normal(0, 1) and b ~ normal(a, 1)
    /// let model = Model::new("real a; real b;", |x| -0.5 * (x[0].powi(2) + (x[1] - x[0]).powi(2)))?
    ///     .gibbs(Some("b"), |x, b| b[0] = x["a"] + x.random().normal())?;
    /// let draws = model.sample(&Options::new().set("seed", 1)?)?;
    /// assert!((draws.statistic("b", "sd")? - 2f64.sqrt()).abs() < 0.15);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn gibbs<F, R>(mut self, names: Option<&str>, draw: F) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut [f64]) -> R + Fits<M> + 'a,
        R: Outcome<()>,
    {
        let function: sys::mw_gibbs_fn = Some(trampolines::gibbs::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe { self.attach(sys::mw_model_add_gibbs, names, function, draw) }?;
        Ok(self)
    }

    /// Warms up, and returns [`DEFAULT_DRAWS`] draws of each chain.
    pub fn sample(&self, options: &Options) -> Result<Draws> {
        self.sampler(options)?.pull(DEFAULT_DRAWS)
    }

    /// Checks the options against the model, and evaluates nothing yet. The sampler shares the
    /// model's callbacks, and may outlive it.
    pub fn sampler(&self, options: &Options) -> Result<Sampler<'a, M>> {
        options.require_shapes(&self.parameters)?;
        // SAFETY: the sampler is this model's.
        unsafe {
            Sampler::adopt(self, |err| sys::mw_sampler_new(self.handle.raw(), options.raw(), err))
        }
    }

    /// Goes on exactly as the sampler that [saved](Sampler::save) the checkpoint would have. The
    /// options may change `threads` and `progress_interval`.
    pub fn resume(&self, checkpoint: &[u8], options: &Options) -> Result<Sampler<'a, M>> {
        let (model, bytes) = (self.handle.raw(), checkpoint.as_ptr());
        // SAFETY: the sampler is this model's, and the size is the slice's.
        unsafe {
            Sampler::adopt(self, |err| {
                sys::mw_sampler_load(model, options.raw(), bytes, checkpoint.len(), err)
            })
        }
    }

    /// The number of declared values.
    pub fn size(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_model_size(self.handle.raw()) }
    }

    /// The number of unconstrained coordinates.
    pub fn dimension(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_model_dimension(self.handle.raw()) }
    }

    /// The name of each declared value, such as `"beta[1]"`.
    pub fn elements(&self) -> impl Iterator<Item = &str> {
        // SAFETY: the strings belong to the handle.
        unsafe { listed(|index| sys::mw_model_element(self.handle.raw(), index)) }
    }

    /// The parameters, then the derived quantities.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.parameters.variables.iter().chain(&self.derived.variables)
    }
}

/// The header's functions that make a model from a callback of type `C`.
type Constructor<C> =
    unsafe extern "C" fn(*const c_char, C, *mut c_void, u32, ErrorSlot) -> *mut sys::mw_model;
/// Those that add one, with declarations or names.
type Setter<C> =
    unsafe extern "C" fn(*mut sys::mw_model, *const c_char, C, *mut c_void, u32, ErrorSlot);

impl<'a, M: Mode> Model<'a, M> {
    /// # Safety
    /// `make` returns a new model, and `hooks` holds all of its callbacks.
    pub(crate) unsafe fn adopt(
        hooks: Hooks<'a, M>,
        make: impl FnOnce(ErrorSlot) -> *mut sys::mw_model,
    ) -> Result<Self> {
        // SAFETY: passed on to the caller.
        let handle = unsafe { Handle::new(make) }?;
        let (parameters, derived) = layouts(&handle);
        let mut model = Self { handle, hooks, parameters, derived };
        if !model.hooks.is_empty() {
            model.use_rust_threads()?;
        }
        Ok(model)
    }

    fn from_closure<F, R>(declarations: &str, callback: F) -> Result<Self>
    where
        F: Fn(&Point<'_>) -> R + Fits<M> + 'a,
        R: Outcome<f64>,
    {
        let function: sys::mw_log_density_fn = Some(trampolines::density::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe {
            Self::declare(
                sys::mw_model_from_callback,
                declarations,
                function,
                callback,
                Gradient::Absent,
            )
        }
    }

    fn from_gradient_closure<F, R>(
        declarations: &str,
        gradient: Gradient,
        callback: F,
    ) -> Result<Self>
    where
        F: Fn(&Point<'_>, &mut ValuesMut<'_>) -> R + Fits<M> + 'a,
        R: Outcome<f64>,
    {
        let function: sys::mw_log_density_fn = Some(trampolines::density_and_gradient::<F, R>);
        // SAFETY: the trampoline is the one for `F`.
        unsafe {
            Self::declare(sys::mw_model_from_callback, declarations, function, callback, gradient)
        }
    }

    /// # Safety
    /// `function` takes a `Hook<F>` for its `user`.
    unsafe fn declare<C, F: Fits<M> + 'a>(
        make: Constructor<C>,
        declarations: &str,
        function: C,
        callback: F,
        gradient: Gradient,
    ) -> Result<Self> {
        let (declarations, mut hooks) = (c_text(declarations)?, Hooks::new());
        let (hook, flags) = (hooks.keep(callback), gradient.flags::<M>());
        // SAFETY: the hook suits the function, and is the only one.
        let model = unsafe {
            Self::adopt(hooks, |err| make(declarations.as_ptr(), function, hook.user(), flags, err))
        }?;
        hook.parameters.get_or_init(|| model.parameters.clone());
        Ok(model)
    }

    /// # Safety
    /// `function` takes a `Hook<F>` for its `user`.
    unsafe fn attach<C, F: Fits<M> + 'a>(
        &mut self,
        set: Setter<C>,
        text: Option<&str>,
        function: C,
        callback: F,
    ) -> Result<Arc<Hook<F>>> {
        let (text, hook) = (optional_c_text(text)?, self.keep(callback)?);
        let (model, flags) = (self.handle.raw(), Gradient::Absent.flags::<M>());
        // SAFETY: the hook suits the function, and is kept.
        checked(|err| unsafe {
            set(model, text_or_null(&text), function, hook.user(), flags, err)
        })?;
        Ok(hook)
    }

    /// # Safety
    /// `function` takes a `Hook<F>` for its `user`.
    unsafe fn with_prior<F: Fits<M> + 'a>(
        mut self,
        function: sys::mw_log_density_fn,
        callback: F,
        gradient: Gradient,
    ) -> Result<Self> {
        let (user, flags) = (self.keep(callback)?.user(), gradient.flags::<M>());
        // SAFETY: the hook suits the function, and is kept.
        checked(|err| unsafe {
            sys::mw_model_set_prior(self.handle.raw(), function, user, flags, err)
        })?;
        Ok(self)
    }

    fn keep<F: Fits<M> + 'a>(&mut self, callback: F) -> Result<Arc<Hook<F>>> {
        if self.hooks.is_empty() {
            self.use_rust_threads()?;
        }
        let hook = self.hooks.keep(callback);
        hook.parameters.get_or_init(|| self.parameters.clone());
        Ok(hook)
    }

    /// For a model's first callback. One that has none is left to the library's own threads.
    fn use_rust_threads(&mut self) -> Result<()> {
        if M::THREADED {
            let (model, run) = (self.handle.raw(), Some(parallel::on_new_threads as _));
            // SAFETY: that function needs no `user`.
            checked(|err| unsafe { sys::mw_model_set_parallel(model, run, ptr::null_mut(), err) })?;
        }
        Ok(())
    }
}

/// The layouts of a model's parameters and of its derived quantities.
fn layouts(model: &Handle<sys::mw_model>) -> (Arc<Layout>, Arc<Layout>) {
    let (model, mut parameters, mut derived) = (model.raw(), Layout::default(), Layout::default());
    // SAFETY: names and sizes belong to the handle, and the rank counts the sizes.
    unsafe {
        for (index, name) in listed(|index| sys::mw_model_variable(model, index)).enumerate() {
            let role = Role::from_code(sys::mw_model_variable_role(model, index));
            let rank = sys::mw_model_variable_rank(model, index);
            let sizes = borrowed(sys::mw_model_variable_sizes(model, index), rank);
            match role {
                Role::Parameter | Role::IntParameter => parameters.push(name, role, sizes),
                _ => derived.push(name, role, sizes),
            }
        }
    }
    (Arc::new(parameters), Arc::new(derived))
}

impl<M: Mode> fmt::Debug for Model<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Model ")?;
        f.debug_list().entries(self.variables()).finish()
    }
}
