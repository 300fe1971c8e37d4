//! Draws: their values, and new draws made from them.

use std::borrow::Cow;
use std::ffi::CStr;
use std::ops::{Bound, Index, RangeBounds};
use std::sync::Arc;
use std::{fmt, ptr};

use mixwell_sys as sys;

use crate::ffi::{
    CTexts, ErrorSlot, Handle, borrowed, c_text, checked, element_count, listed, require_length,
};
use crate::{Array, Result, Stop};

/// Chains of equal length, in named columns. They never change, so a clone costs nothing.
///
/// The sampler's own columns come first, with names such as `lp__`. `Display` gives the summary
/// table and any warnings; `{:#}` lists every element of a long variable.
///
/// ```
/// # use mixwell::{Data, Model, Options};
/// let text = "parameters { vector[3] z; } model { z ~ normal(0, 1); }";
/// let draws = Model::from_text(text, &Data::new())?.sample(&Options::new())?;
/// assert_eq!(draws["z[2]"].len(), 4000);
/// assert_eq!(draws.array("z")?.sizes(), [1000, 4, 3]);
/// let positive = draws.iter().filter(|draw| draw["z[1]"] > draw["z[2]"]).count();
/// # assert!((1500..2500).contains(&positive));
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Clone)]
pub struct Draws(Arc<Handle<sys::mw_draws>>);

type Join =
    unsafe extern "C" fn(*const *const sys::mw_draws, usize, ErrorSlot) -> *mut sys::mw_draws;

impl Draws {
    /// Draws from anywhere: `count` x `chains` x columns values, the first index fastest.
    pub fn from_values(
        values: &[f64],
        count: usize,
        chains: usize,
        names: &[impl AsRef<str>],
    ) -> Result<Self> {
        require_length("values", values.len(), element_count(&[count, chains, names.len()]))?;
        let texts = CTexts::new(names.iter().map(AsRef::as_ref))?;
        // SAFETY: the length is checked above.
        unsafe {
            Self::adopt(|err| {
                sys::mw_draws_from_array(
                    values.as_ptr(),
                    count,
                    chains,
                    texts.pointers.as_ptr(),
                    names.len(),
                    err,
                )
            })
        }
    }

    /// The number of draws in each chain.
    pub fn count(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_draws_count(self.raw()) }
    }

    /// The number of chains.
    pub fn chains(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_draws_chains(self.raw()) }
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        // SAFETY: it only reads the handle.
        unsafe { sys::mw_draws_columns(self.raw()) }
    }

    /// The name of each column, such as `"beta[1]"`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        // SAFETY: the strings belong to the handle.
        unsafe { listed(|column| sys::mw_draws_name(self.raw(), column)) }
    }

    /// The variables that the columns make up, such as `"beta"`.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        // SAFETY: the strings belong to the handle.
        unsafe { listed(|index| sys::mw_draws_variable(self.raw(), index)) }
    }

    /// A variable or an element. Its indices are the draw, the chain, and then its own.
    pub fn array(&self, name: &str) -> Result<Array<'_>> {
        let (name, mut rank) = (c_text(name)?, 0);
        // SAFETY: the sizes belong to the handle, and are those of the variable.
        unsafe {
            let sizes =
                checked(|err| sys::mw_draws_sizes(self.raw(), name.as_ptr(), &mut rank, err))?;
            self.shaped(Some(&name), borrowed(sizes, rank))
        }
    }

    /// Everything. Its indices are the draw, the chain and the column.
    pub fn all(&self) -> Array<'_> {
        // SAFETY: without a name, the values are those of every column.
        unsafe { self.shaped(None, &[self.columns()]) }.expect("only a name can be wrong")
    }

    /// Why the pull ended.
    pub fn stop(&self) -> Stop {
        // SAFETY: it only reads the handle.
        Stop::from_code(unsafe { sys::mw_draws_stop_reason(self.raw()) })
    }

    /// One chain's warm-up, kept under the option `keep_warmup`.
    pub fn warmup(&self, chain: usize) -> Result<Self> {
        // SAFETY: it returns new draws.
        unsafe { Self::adopt(|err| sys::mw_draws_warmup(self.raw(), chain, err)) }
    }

    /// Portions of the same chains, end to end.
    pub fn join<'a>(portions: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        Self::joined(sys::mw_draws_join, portions)
    }

    /// Different chains of the same length, side by side.
    pub fn join_chains<'a>(chains: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        Self::joined(sys::mw_draws_join_chains, chains)
    }

    /// One draw in every `step` of this range, from each chain.
    pub fn slice(&self, range: impl RangeBounds<usize>, step: usize) -> Result<Self> {
        let first = match range.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.count(),
        };
        // SAFETY: it returns new draws.
        unsafe { Self::adopt(|err| sys::mw_draws_slice(self.raw(), first, end, step, err)) }
    }

    /// The chains with these indices.
    pub fn select_chains(&self, chains: &[usize]) -> Result<Self> {
        // SAFETY: it returns new draws, and the count is the slice's.
        unsafe {
            Self::adopt(|err| {
                sys::mw_draws_select_chains(self.raw(), chains.as_ptr(), chains.len(), err)
            })
        }
    }

    /// The sampler's columns and the named variables or elements, as in `"mu, beta, L[2,1]"`.
    pub fn select(&self, names: &str) -> Result<Self> {
        let names = c_text(names)?;
        // SAFETY: it returns new draws.
        unsafe { Self::adopt(|err| sys::mw_draws_select(self.raw(), names.as_ptr(), err)) }
    }

    /// # Safety
    /// As for [`Handle::new`].
    pub(crate) unsafe fn adopt(make: impl FnOnce(ErrorSlot) -> *mut sys::mw_draws) -> Result<Self> {
        // SAFETY: passed on to the caller.
        Ok(Self(Arc::new(unsafe { Handle::new(make) }?)))
    }

    pub(crate) fn raw(&self) -> *const sys::mw_draws {
        self.0.raw()
    }

    /// # Safety
    /// `sizes` are those of what `name` stands for.
    unsafe fn shaped(&self, name: Option<&CStr>, sizes: &[usize]) -> Result<Array<'_>> {
        let sizes = [&[self.count(), self.chains()], sizes].concat();
        let name = name.map_or(ptr::null(), CStr::as_ptr);
        // SAFETY: the values belong to the handle, and the caller vouches for their number.
        let values = unsafe {
            borrowed(
                checked(|err| sys::mw_draws_values(self.raw(), name, err))?,
                element_count(&sizes),
            )
        };
        Ok(Array { values, sizes: Cow::Owned(sizes) })
    }

    fn joined<'a>(join: Join, parts: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let parts: Vec<_> = parts.into_iter().map(Self::raw).collect();
        // SAFETY: both joins return new draws, and the parts are borrowed for `'a`.
        unsafe { Self::adopt(|err| join(parts.as_ptr(), parts.len(), err)) }
    }
}

/// An element's values, chain after chain; for a variable, those of each element in turn. It
/// panics where [`Draws::array`] gives an error.
impl Index<&str> for Draws {
    type Output = [f64];

    fn index(&self, name: &str) -> &[f64] {
        match self.array(name) {
            Ok(array) => array.into_slice(),
            Err(error) => panic!("{error}"),
        }
    }
}

impl fmt::Debug for Draws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draws")
            .field("count", &self.count())
            .field("chains", &self.chains())
            .field("variables", &self.variables().collect::<Vec<_>>())
            .finish()
    }
}
