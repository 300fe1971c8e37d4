//! A view of numbers with a shape.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Numbers with a shape, the first index fastest. It is a slice of them, and also takes one index
/// for each size: `a[[1, 0]]` is what Stan calls `a[2,1]`. With `S = &mut [f64]` it can be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<'a, S = &'a [f64]> {
    pub(crate) values: S,
    pub(crate) sizes: Cow<'a, [usize]>,
}

impl<S> Array<'_, S> {
    /// One size for each index; none for a scalar.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The flat values, for as long as their owner lends them.
    pub fn into_slice(self) -> S {
        self.values
    }

    #[inline]
    #[track_caller]
    fn offset(&self, indices: &[usize]) -> usize {
        let sizes = self.sizes();
        let pairs = || indices.iter().zip(sizes);
        assert!(
            indices.len() == sizes.len() && pairs().all(|(index, size)| index < size),
            "the index {indices:?} is outside an array of sizes {sizes:?}"
        );
        pairs().rev().fold(0, |offset, (index, size)| offset * size + index)
    }
}

impl<S: Deref<Target = [f64]>> Deref for Array<'_, S> {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.values
    }
}

impl<S: DerefMut<Target = [f64]>> DerefMut for Array<'_, S> {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }
}

impl<S: Deref<Target = [f64]>> Index<usize> for Array<'_, S> {
    type Output = f64;

    fn index(&self, index: usize) -> &f64 {
        &self.values[index]
    }
}

impl<S: DerefMut<Target = [f64]>> IndexMut<usize> for Array<'_, S> {
    fn index_mut(&mut self, index: usize) -> &mut f64 {
        &mut self.values[index]
    }
}

impl<S: Deref<Target = [f64]>, const N: usize> Index<[usize; N]> for Array<'_, S> {
    type Output = f64;

    fn index(&self, indices: [usize; N]) -> &f64 {
        &self.values[self.offset(&indices)]
    }
}

impl<S: DerefMut<Target = [f64]>, const N: usize> IndexMut<[usize; N]> for Array<'_, S> {
    fn index_mut(&mut self, indices: [usize; N]) -> &mut f64 {
        let offset = self.offset(&indices);
        &mut self.values[offset]
    }
}

#[cfg(feature = "ndarray")]
mod views {
    use ndarray::{ArrayViewD, ArrayViewMutD, IxDyn, ShapeBuilder};

    use super::Array;

    const FITS: &str = "an array has as many values as its sizes say";

    impl<'a> Array<'a> {
        /// The same numbers as an ndarray view, without a copy.
        pub fn into_ndarray(self) -> ArrayViewD<'a, f64> {
            ArrayViewD::from_shape(IxDyn(&self.sizes).f(), self.values).expect(FITS)
        }
    }

    impl<'a> Array<'a, &'a mut [f64]> {
        /// The same numbers as a mutable ndarray view.
        pub fn into_ndarray_mut(self) -> ArrayViewMutD<'a, f64> {
            ArrayViewMutD::from_shape(IxDyn(&self.sizes).f(), self.values).expect(FITS)
        }
    }
}
