//! Rust's numbers and arrays, flattened with the first index fastest.

use crate::ffi::zeros;
use crate::{Array, Error, ErrorKind, Result};

/// A number, a `bool`, or slices, arrays and vectors of them nested to any depth. The outermost
/// index is the first, so a matrix is a list of rows.
///
/// With the `ndarray` feature it is also any of that crate's arrays, in any memory order.
pub trait Numbers: sealed::Flatten {}

impl<T: sealed::Flatten + ?Sized> Numbers for T {}

mod sealed {
    /// The indices of a list whose length is wrong, the innermost first.
    pub type Ragged = Vec<usize>;

    pub trait Flatten {
        fn push_sizes(&self, sizes: &mut Vec<usize>);
        /// Stores the first value at `at`. Those along the first index are `stride` apart.
        fn store(
            &self,
            sizes: &[usize],
            out: &mut [f64],
            at: usize,
            stride: usize,
        ) -> Result<(), Ragged>;
    }
}

use sealed::{Flatten, Ragged};

/// The values and the sizes of the variable `name`.
pub(crate) fn flatten(name: &str, numbers: &impl Numbers) -> Result<(Vec<f64>, Vec<usize>)> {
    let mut sizes = Vec::new();
    numbers.push_sizes(&mut sizes);
    let mut values = zeros(&sizes)?;
    numbers.store(&sizes, &mut values, 0, 1).map_err(|path| {
        let path: Vec<_> = path.iter().rev().map(|index| (index + 1).to_string()).collect();
        let message = format!(
            "{name}[{}] differs in size from the first of its kind. An array cannot be ragged.",
            path.join(",")
        );
        Error::new(ErrorKind::Data, message)
    })?;
    Ok((values, sizes))
}

macro_rules! scalars {
    ($($scalar:ty $(as $through:ty)?),*) => {$(
        impl Flatten for $scalar {
            fn push_sizes(&self, _: &mut Vec<usize>) {}

            #[inline]
            fn store(&self, _: &[usize], out: &mut [f64], at: usize, _: usize) -> Result<(), Ragged> {
                out[at] = *self $(as $through)? as f64;
                Ok(())
            }
        }
    )*};
}

scalars!(f64, f32, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, bool as u8);

impl<T: Flatten> Flatten for [T] {
    fn push_sizes(&self, sizes: &mut Vec<usize>) {
        sizes.push(self.len());
        if let Some(first) = self.first() {
            first.push_sizes(sizes);
        }
    }

    fn store(
        &self,
        sizes: &[usize],
        out: &mut [f64],
        at: usize,
        stride: usize,
    ) -> Result<(), Ragged> {
        let inner = sizes.strip_prefix(&[self.len()]).ok_or_else(Ragged::new)?;
        for (index, item) in self.iter().enumerate() {
            if let Err(mut path) = item.store(inner, out, at + index * stride, stride * self.len())
            {
                path.push(index);
                return Err(path);
            }
        }
        Ok(())
    }
}

macro_rules! as_another {
    ($([$($generics:tt)*] $container:ty => $target:ty,)*) => {$(
        impl<$($generics)*> Flatten for $container {
            fn push_sizes(&self, sizes: &mut Vec<usize>) {
                <$target>::push_sizes(self, sizes);
            }

            fn store(&self, sizes: &[usize], out: &mut [f64], at: usize, stride: usize) -> Result<(), Ragged> {
                <$target>::store(self, sizes, out, at, stride)
            }
        }
    )*};
}

as_another! {
    [T: Flatten + ?Sized] &T => T,
    [T: Flatten] Vec<T> => [T],
    [T: Flatten, const N: usize] [T; N] => [T],
}

/// Stores an array of scalars that already come with the first index fastest.
fn store_shaped<'a, T: Flatten + 'a>(
    (own_sizes, items): (&[usize], impl Iterator<Item = &'a T>),
    sizes: &[usize],
    out: &mut [f64],
    at: usize,
    stride: usize,
) -> Result<(), Ragged> {
    if own_sizes != sizes {
        return Err(Ragged::new());
    }
    items.enumerate().try_for_each(|(index, item)| item.store(&[], out, at + index * stride, 0))
}

impl Flatten for Array<'_> {
    fn push_sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.sizes());
    }

    fn store(
        &self,
        sizes: &[usize],
        out: &mut [f64],
        at: usize,
        stride: usize,
    ) -> Result<(), Ragged> {
        store_shaped((self.sizes(), self.iter()), sizes, out, at, stride)
    }
}

#[cfg(feature = "ndarray")]
impl<T: Flatten, D: ndarray::Dimension> Flatten for ndarray::ArrayRef<T, D> {
    fn push_sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.shape());
    }

    fn store(
        &self,
        sizes: &[usize],
        out: &mut [f64],
        at: usize,
        stride: usize,
    ) -> Result<(), Ragged> {
        // The transpose's logical order has our first index fastest, whatever the memory order.
        store_shaped((self.shape(), self.t().iter()), sizes, out, at, stride)
    }
}

#[cfg(feature = "ndarray")]
as_another! {
    [T: Flatten, S: ndarray::Data<Elem = T>, D: ndarray::Dimension]
        ndarray::ArrayBase<S, D> => ndarray::ArrayRef<T, D>,
}
