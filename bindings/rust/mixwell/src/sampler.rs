//! A run of chains, and the ways to drive it.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{fmt, iter, ptr};

use mixwell_sys as sys;

use crate::ffi::{
    ErrorSlot, Handle, c_text, checked, element_count, require_length, take_bytes, text, zeros,
};
use crate::hooks::Hooks;
use crate::progress::{Watcher, unwatched, watched};
use crate::scope::hosted;
use crate::values::Layout;
use crate::{Draw, DrawIter, Draws, Local, Mode, Model, Points, Progress, Result, Stop, Threaded};

/// Chains that go on from where the last pull left them.
///
/// ```
/// use mixwell::{Draws, Model, Options};
///
/// let model = Model::new("real x;", |x| -0.5 * x[0] * x[0])?;
/// let mut sampler = model.sampler(&Options::new())?;
/// let first = sampler.pull(500)?;
/// let checkpoint = sampler.save()?;
/// let more = model.resume(&checkpoint, &Options::new())?.pull(1500)?;
/// assert_eq!(Draws::join([&first, &more])?.count(), 2000);
/// # Ok::<(), mixwell::Error>(())
/// ```
///
/// It serves one call at a time, so it is not `Sync`:
///
/// ```compile_fail,E0277
/// let model = mixwell::Model::new("real x;", |_| 0.0).unwrap();
/// let sampler = model.sampler(&Default::default()).unwrap();
/// std::thread::scope(|threads| { threads.spawn(|| sampler.ready()); });
/// ```
pub struct Sampler<'a, M = Threaded> {
    handle: Arc<Handle<sys::mw_sampler>>, // shared only with a canceller, for the length of a call
    _hooks: Hooks<'a, M>,
    parameters: Arc<Layout>,
    dimension: usize,
    watcher: Option<Box<Watcher<'a>>>,
    salvage: Option<Draws>,
    pending: Option<DrawIter>, // pulled by `iter`, and not yet given
}

// SAFETY: in this mode the hooks are `Send`, and so is any watcher that `on_progress` admits.
unsafe impl Send for Sampler<'_, Threaded> {}

/// When [`Sampler::pull_until`] has enough, or gives up. `None` leaves the choice to the library:
/// the levels at which its warnings stop, a large number of draws, and no time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Until {
    /// The least bulk and tail ESS of any kept variable.
    pub ess: Option<f64>,
    /// The greatest R-hat.
    pub rhat: Option<f64>,
    /// The most draws of each chain. 0 counts as 1.
    pub draws: Option<usize>,
    /// The most time, start and warm-up included.
    pub time: Option<Duration>,
}

/// The chains that wait on a point, from [`Sampler::ask`].
#[derive(Clone, Debug)]
pub struct Asked {
    /// Their indices.
    pub chains: Vec<usize>,
    /// Their points, in the same order.
    pub points: Points<'static>,
}

/// Stops a sampler from any thread, or from one of its callbacks.
#[derive(Clone, Debug)]
pub struct Canceller(Weak<Handle<sys::mw_sampler>>);

impl Canceller {
    /// Stops the running pull, or else the next, before its next evaluation. That pull returns the
    /// draws so far. Once the sampler is gone, this does nothing.
    pub fn cancel(&self) {
        if let Some(sampler) = self.0.upgrade() {
            // SAFETY: any thread may cancel. Should this be the last owner, freeing the sampler
            // calls none of its callbacks, which may be gone.
            unsafe { sys::mw_sampler_cancel(sampler.raw()) }
        }
    }
}

impl<'a> Sampler<'a, Threaded> {
    /// Reports each pull's progress. To break is to cancel the rest of that pull.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// # let model = Model::new("real x;", |x| -x[0].abs())?;
    /// let mut sampler = model.sampler(&Options::new())?.on_progress(|progress| {
    ///     eprintln!("{:?}: {} of {}", progress.phase, progress.done, progress.total);
    ///     std::ops::ControlFlow::Continue(())
    /// });
    /// # sampler.pull(10)?;
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    ///
    /// The closure moves with the sampler, so it is `Send`:
    ///
    /// ```compile_fail,E0277
    /// let (model, flow) = (mixwell::Model::new("", |_| 0.0), std::ops::ControlFlow::Break(()));
    /// let flow = std::rc::Rc::new(flow);
    /// model.unwrap().sampler(&Default::default()).unwrap().on_progress(move |_| *flow);
    /// ```
    pub fn on_progress(self, watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }
}

impl<'a> Sampler<'a, Local> {
    /// Reports each pull's progress, to a closure that need not be `Send`.
    pub fn on_progress(self, watcher: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }
}

impl<'a, M: Mode> Sampler<'a, M> {
    /// # Safety
    /// `make` returns a new sampler of this model.
    pub(crate) unsafe fn adopt(
        model: &Model<'a, M>,
        make: impl FnOnce(ErrorSlot) -> *mut sys::mw_sampler,
    ) -> Result<Self> {
        Ok(Self {
            // SAFETY: passed on to the caller.
            handle: Arc::new(hosted(|| unsafe { Handle::new(make) })?),
            _hooks: model.hooks.clone(),
            parameters: model.parameters.clone(),
            dimension: model.dimension(),
            watcher: model.hooks.need_watching.then(|| Box::new(unwatched) as _),
            salvage: None,
            pending: None,
        })
    }

    /// The next `count` draws of each chain, after any start and warm-up that are still to do.
    /// Being cancelled is no error: the chains come back shorter, and [`Draws::stop`] says why.
    pub fn pull(&mut self, count: usize) -> Result<Draws> {
        // SAFETY: it returns new draws.
        unsafe { self.run(|sampler, err| sys::mw_sampler_pull(sampler, count, err)) }
    }

    /// Pulls until the draws are enough or a limit is met. [`Draws::stop`] says which.
    ///
    /// If it is cancelled or a callback fails, the draws stay in the sampler. Call it again for the
    /// result of an unbroken call, or pull [`Sampler::ready`] of them.
    ///
    /// ```
    /// # use mixwell::{Model, Options, Stop, Until};
    /// let mut sampler = Model::new("real x;", |x| -x[0].abs())?.sampler(&Options::new())?;
    /// let draws = sampler.pull_until(Until { ess: Some(2000.0), ..Until::default() })?;
    /// assert_eq!(draws.stop(), Stop::Done);
    /// assert!(draws.statistic("x", "ess_tail")? >= 2000.0);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn pull_until(&mut self, until: Until) -> Result<Draws> {
        // The library reads 0 as its default, so a given 0 goes as the least that is not.
        let real = |value: f64| {
            if value == 0.0 { f64::MIN_POSITIVE } else { value }
        };
        let (ess, rhat) = (until.ess.map_or(0.0, real), until.rhat.map_or(0.0, real));
        let most = until.draws.map_or(0, |most| most.max(1));
        let seconds = until.time.map_or(0.0, |time| real(time.as_secs_f64()));
        // SAFETY: it returns new draws.
        unsafe {
            self.run(|sampler, err| {
                sys::mw_sampler_pull_until(sampler, ess, rhat, most, seconds, err)
            })
        }
    }

    /// Finds the starts, checks the gradient, and runs up to so many more iterations of warm-up.
    /// The result has no draws, only the warnings so far and any kept warm-up.
    pub fn warm_up(&mut self, iterations: usize) -> Result<Draws> {
        // SAFETY: it returns new draws.
        unsafe { self.run(|sampler, err| sys::mw_sampler_warm_up(sampler, iterations, err)) }
    }

    /// Pulls `count` draws of each chain at a time. It ends only after an error or an early stop.
    pub fn portions(&mut self, count: usize) -> impl Iterator<Item = Result<Draws>> {
        let mut go_on = true;
        iter::from_fn(move || {
            let portion = go_on.then(|| self.pull(count))?;
            go_on = is_done(&portion);
            Some(portion)
        })
    }

    /// Single draws without end, one from each chain in turn. It reads no further ahead than that,
    /// so [`Sampler::portions`] is quicker for a cheap model. Stopping and iterating again loses
    /// no draw, but a checkpoint leaves out the rest of a round that has been begun.
    ///
    /// ```
    /// # use mixwell::{Model, Options};
    /// let mut sampler = Model::new("real x;", |x| -x[0].abs())?.sampler(&Options::new())?;
    /// for draw in sampler.iter().take(8) {
    ///     let draw = draw?;
    ///     println!("chain {}: x = {}", draw.chain(), draw["x"]);
    /// }
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn iter(&mut self) -> impl Iterator<Item = Result<Draw>> {
        let mut go_on = true;
        iter::from_fn(move || {
            if go_on && self.pending.as_ref().is_none_or(|pending| pending.len() == 0) {
                let portion = self.pull(1);
                go_on = is_done(&portion);
                match portion {
                    Ok(draws) => self.pending = Some(draws.iter()),
                    Err(error) => return Some(Err(error)),
                }
            }
            self.pending.as_mut()?.next().map(Ok)
        })
    }

    /// The draws of the last pull, if a callback's error or panic ended it. The next pull goes on
    /// from them, and makes the failed call again. After the library's own errors, and after
    /// [`Sampler::pull_until`], the draws are in the sampler: pull [`Sampler::ready`] of them.
    pub fn salvage(&mut self) -> Option<Draws> {
        self.salvage.take()
    }

    /// How many draws of each chain a pull would return without evaluating anything.
    pub fn ready(&self) -> usize {
        // SAFETY: no other call is running.
        unsafe { sys::mw_sampler_ready(self.raw()) }
    }

    /// A handle that can stop this sampler.
    pub fn canceller(&self) -> Canceller {
        Canceller(Arc::downgrade(&self.handle))
    }

    /// The points that chains wait on, or `None` once each has `count` draws ready or the run has
    /// stopped early. A point is asked again until it is told.
    ///
    /// ```
    /// # use mixwell::{Gradient, Model, Options};
    /// let model = Model::ask_and_tell("real x;", Gradient::Absent)?;
    /// let mut sampler = model.sampler(&Options::new())?;
    /// while let Some(asked) = sampler.ask(100)? {
    ///     let lps: Vec<_> = asked.points.iter().map(|x| -x["x"].abs()).collect();
    ///     sampler.tell(&asked.chains, &lps, None)?;
    /// }
    /// assert_eq!(sampler.pull(100)?.count(), 100);
    /// # Ok::<(), mixwell::Error>(())
    /// ```
    pub fn ask(&mut self, count: usize) -> Result<Option<Asked>> {
        let size = self.parameters.size();
        let (mut chains, mut values) = (vec![0; self.chains()], zeros(&[self.chains(), size])?);
        let waiting = hosted(|| {
            // SAFETY: there is room for every chain.
            checked(|err| unsafe {
                sys::mw_sampler_ask(
                    self.raw(),
                    count,
                    chains.as_mut_ptr(),
                    values.as_mut_ptr(),
                    err,
                )
            })
        })?;
        chains.truncate(waiting);
        values.truncate(waiting * size);
        let points =
            Points { values: Cow::Owned(values), count: waiting, layout: self.parameters.clone() };
        Ok((waiting > 0).then_some(Asked { chains, points }))
    }

    /// Answers any of the waiting chains, in any order. A log density of -inf rejects its point.
    /// Gradients follow one another, and a sampler that uses none needs none.
    pub fn tell(&mut self, chains: &[usize], lps: &[f64], gradients: Option<&[f64]>) -> Result<()> {
        let count = chains.len();
        require_length("lps", lps.len(), count)?;
        if let Some(gradients) = gradients {
            require_length(
                "gradients",
                gradients.len(),
                element_count(&[count, self.parameters.size()]),
            )?;
        }
        let gradients = gradients.map_or(ptr::null(), <[f64]>::as_ptr);
        hosted(|| {
            // SAFETY: the lengths are checked above.
            checked(|err| unsafe {
                sys::mw_sampler_tell(
                    self.raw(),
                    count,
                    chains.as_ptr(),
                    lps.as_ptr(),
                    gradients,
                    err,
                )
            })
        })
    }

    /// The method that the options came to, such as `"nuts"`.
    pub fn name(&self) -> &str {
        // SAFETY: the string lasts as long as the sampler.
        unsafe { text(sys::mw_sampler_name(self.raw())) }.unwrap_or_default()
    }

    /// The number of chains.
    pub fn chains(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_sampler_chains(self.raw()) }
    }

    /// The seed, given or not.
    pub fn seed(&self) -> i64 {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_sampler_seed(self.raw()) }
    }

    /// One chain's `"evaluations"`, `"warmup_evaluations"`, `"warmup_iterations"`, `"warmed_up"`,
    /// `"step_size"` or `"metric_rank"`.
    pub fn statistic(&self, chain: usize, name: &str) -> Result<f64> {
        let name = c_text(name)?;
        // SAFETY: the library checks the index.
        checked(|err| unsafe { sys::mw_sampler_statistic(self.raw(), chain, name.as_ptr(), err) })
    }

    /// A chain's inverse metric, as a flat square matrix in unconstrained coordinates.
    pub fn inverse_metric(&self, chain: usize) -> Result<Vec<f64>> {
        self.metric(chain, &[self.dimension; 2])
    }

    /// The diagonal of [`Sampler::inverse_metric`].
    pub fn inverse_metric_diagonal(&self, chain: usize) -> Result<Vec<f64>> {
        self.metric(chain, &[self.dimension])
    }

    /// A checkpoint for [`Model::resume`]: options, chains, and draws not yet pulled.
    pub fn save(&self) -> Result<Vec<u8>> {
        // SAFETY: it returns new bytes.
        hosted(|| unsafe { take_bytes(|err| sys::mw_sampler_save(self.raw(), err)) })
    }

    /// What warm-up learned, for the option `warm_start` of a run with new data or parameters.
    pub fn warm_start(&self) -> Result<Vec<u8>> {
        // SAFETY: it returns new bytes.
        hosted(|| unsafe { take_bytes(|err| sys::mw_sampler_warm_start(self.raw(), err)) })
    }

    pub(crate) fn raw(&self) -> *mut sys::mw_sampler {
        self.handle.raw()
    }

    fn metric(&self, chain: usize, sizes: &[usize]) -> Result<Vec<f64>> {
        let mut out = zeros(sizes)?;
        // SAFETY: the count is that of the array.
        checked(|err| unsafe {
            sys::mw_sampler_inverse_metric(self.raw(), chain, out.as_mut_ptr(), out.len(), err)
        })?;
        Ok(out)
    }

    /// Every call that reports progress goes through here, so none sees an earlier call's watcher.
    ///
    /// # Safety
    /// `pull` returns new draws.
    unsafe fn run(
        &mut self,
        pull: impl FnOnce(*mut sys::mw_sampler, ErrorSlot) -> *mut sys::mw_draws,
    ) -> Result<Draws> {
        let sampler = self.raw();
        self.salvage = None;
        let draws = hosted(|| {
            // SAFETY: the watcher lasts for the pull, and the caller vouches for the draws.
            let draws = watched(self.watcher.as_deref_mut(), |report, user| unsafe {
                Draws::adopt(|err| {
                    sys::mw_sampler_set_progress(sampler, report, user, err);
                    pull(sampler, err)
                })
            })?;
            Ok(self.salvage.insert(draws).clone())
        })?;
        self.salvage = None;
        Ok(draws)
    }
}

fn is_done(portion: &Result<Draws>) -> bool {
    portion.as_ref().is_ok_and(|draws| draws.stop() == Stop::Done)
}

impl<M: Mode> fmt::Debug for Sampler<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler")
            .field("name", &self.name())
            .field("chains", &self.chains())
            .field("seed", &self.seed())
            .finish_non_exhaustive()
    }
}
