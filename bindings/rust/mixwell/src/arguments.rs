//! The arguments of a family, and their partial derivatives, as the library's parallel arrays.

use std::{ptr, slice};

use crate::ffi::{require_length, scratch};
use crate::{Array, Result};

/// An argument of a family: one number, or one for each observation.
///
/// A list of them has one type. To mix the two, use slices throughout: `&[&means[..], &[sd]]`.
pub trait Argument {
    /// Its values.
    fn values(&self) -> &[f64];
}

impl Argument for f64 {
    #[inline]
    fn values(&self) -> &[f64] {
        slice::from_ref(self)
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn values(&self) -> &[f64] {
        T::values(self)
    }
}

impl Argument for Array<'_> {
    #[inline]
    fn values(&self) -> &[f64] {
        self
    }
}

/// Room for the partial derivatives of one [`Argument`], or `None` if they are not wanted.
pub trait Partial {
    /// As many numbers as the argument has.
    fn room(&mut self) -> Option<&mut [f64]>;
}

impl Partial for f64 {
    #[inline]
    fn room(&mut self) -> Option<&mut [f64]> {
        Some(slice::from_mut(self))
    }
}

impl<T: Partial + ?Sized> Partial for &mut T {
    fn room(&mut self) -> Option<&mut [f64]> {
        T::room(self)
    }
}

impl<T: Partial> Partial for Option<T> {
    fn room(&mut self) -> Option<&mut [f64]> {
        self.as_mut()?.room()
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> Argument for $list {
            #[inline]
            fn values(&self) -> &[f64] {
                self
            }
        }

        impl<$($generics)*> Partial for $list {
            #[inline]
            fn room(&mut self) -> Option<&mut [f64]> {
                Some(self)
            }
        }
    )*};
}

lists!([] [f64], [] Vec<f64>, [const N: usize] [f64; N]);

/// What a C function takes for a list of arguments.
#[derive(Clone, Copy)]
pub(crate) struct Lists {
    pub values: *const *const f64,
    pub sizes: *const usize,
    pub partials: *const *mut f64,
}

/// The partials of a call that wants none.
pub(crate) const NO_PARTIALS: Option<&mut [f64]> = None;

/// Lends `call` arrays of `count` arguments, and of their partials or else NULL. Each of those has
/// its stated size.
#[inline(always)]
pub(crate) fn with_arguments<T>(
    count: usize,
    arguments: &[impl Argument],
    partials: Option<&mut [impl Partial]>,
    call: impl FnOnce(Lists) -> Result<T>,
) -> Result<T> {
    let given = arguments.len();
    require_length("arguments", given, count)?;
    let (mut values, mut sizes) = (scratch(ptr::null(), given), scratch(0, given));
    for ((argument, value), size) in arguments.iter().zip(&mut values).zip(&mut sizes) {
        let argument = argument.values();
        (*value, *size) = (argument.as_ptr(), argument.len());
    }
    let lists = Lists { values: values.as_ptr(), sizes: sizes.as_ptr(), partials: ptr::null() };
    let Some(partials) = partials else {
        return call(lists);
    };

    require_length("partials", partials.len(), given)?;
    let mut rooms = scratch(ptr::null_mut(), given);
    for ((partial, at), &size) in partials.iter_mut().zip(&mut rooms).zip(&sizes) {
        if let Some(room) = partial.room() {
            require_length("partials[i]", room.len(), size)?;
            *at = room.as_mut_ptr();
        }
    }
    call(Lists { partials: rooms.as_ptr(), ..lists })
}
