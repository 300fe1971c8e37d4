//! A model's values, flat or by name.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};
use std::sync::Arc;

use crate::ffi::element_count;
use crate::{Array, Role};

/// A parameter or a derived quantity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, without indices.
    pub name: String,
    /// What it is to the model.
    pub role: Role,
    /// One size for each index; none for a scalar.
    pub sizes: Vec<usize>,
    /// Its place among the flat values of the parameters, or of the derived quantities.
    pub range: Range<usize>,
}

/// Variables that follow one another in a flat array.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub variables: Vec<Variable>,
}

impl Layout {
    pub fn push(&mut self, name: &str, role: Role, sizes: &[usize]) {
        let range = self.size()..self.size() + element_count(sizes);
        self.variables.push(Variable { name: name.into(), role, sizes: sizes.into(), range });
    }

    pub fn size(&self) -> usize {
        self.variables.last().map_or(0, |last| last.range.end)
    }

    // Inlined, the comparison with a literal is a few instructions: quicker than any hash.
    #[inline(always)]
    #[track_caller]
    fn find(&self, name: &str) -> &Variable {
        for variable in &self.variables {
            if variable.name == name {
                return variable;
            }
        }
        self.unknown(name)
    }

    #[inline(always)]
    #[track_caller]
    fn scalar(&self, name: &str) -> usize {
        let range = &self.find(name).range;
        if range.end - range.start != 1 {
            not_scalar(name, "array");
        }
        range.start
    }

    #[cold]
    #[track_caller]
    fn unknown(&self, name: &str) -> ! {
        let names: Vec<_> = self.variables.iter().map(|variable| &variable.name).collect();
        panic!("there is no variable {name:?} among {names:?}")
    }
}

#[cold]
#[track_caller]
pub(crate) fn not_scalar(name: &str, method: &str) -> ! {
    panic!("{name:?} is not a single number: use the method `{method}`")
}

/// One value for each element of some variables, in the order of their declarations.
///
/// `x["mu"]` is a scalar, `x.array("beta")` any variable with its shape, and `x[0]` the first of all
/// the flat values. An unknown name panics, as an index out of range does.
#[derive(Clone, Copy, Debug)]
pub struct Values<'a, S = &'a [f64]> {
    pub(crate) values: S,
    pub(crate) layout: &'a Layout,
}

/// [`Values`] for a callback to fill: a gradient, a proposal or derived quantities.
pub type ValuesMut<'a> = Values<'a, &'a mut [f64]>;

impl<S: Deref<Target = [f64]>> Values<'_, S> {
    /// All the values, flat.
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// A variable with its shape.
    #[inline(always)]
    #[track_caller]
    pub fn array(&self, name: &str) -> Array<'_> {
        let Variable { sizes, range, .. } = self.layout.find(name);
        Array { values: &self.values[range.clone()], sizes: Cow::Borrowed(sizes) }
    }
}

impl ValuesMut<'_> {
    /// All the values, flat.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [f64] {
        self.values
    }

    /// A variable with its shape.
    #[inline(always)]
    #[track_caller]
    pub fn array_mut(&mut self, name: &str) -> Array<'_, &mut [f64]> {
        let Variable { sizes, range, .. } = self.layout.find(name);
        Array { values: &mut self.values[range.clone()], sizes: Cow::Borrowed(sizes) }
    }
}

impl<S: Deref<Target = [f64]>> Index<usize> for Values<'_, S> {
    type Output = f64;

    fn index(&self, index: usize) -> &f64 {
        &self.values[index]
    }
}

impl<S: DerefMut<Target = [f64]>> IndexMut<usize> for Values<'_, S> {
    fn index_mut(&mut self, index: usize) -> &mut f64 {
        &mut self.values[index]
    }
}

impl<S: Deref<Target = [f64]>> Index<&str> for Values<'_, S> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, name: &str) -> &f64 {
        &self.values[self.layout.scalar(name)]
    }
}

impl<S: DerefMut<Target = [f64]>> IndexMut<&str> for Values<'_, S> {
    #[inline(always)]
    fn index_mut(&mut self, name: &str) -> &mut f64 {
        &mut self.values[self.layout.scalar(name)]
    }
}

/// Several points that wait for their log densities.
#[derive(Clone, Debug)]
pub struct Points<'a> {
    pub(crate) values: Cow<'a, [f64]>,
    pub(crate) count: usize,
    pub(crate) layout: Arc<Layout>,
}

impl Points<'_> {
    /// The values of each point, one point after another.
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// Each point in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Values<'_>> {
        let (layout, size) = (&*self.layout, self.layout.size());
        (0..self.count)
            .map(move |point| Values { values: &self.values[point * size..][..size], layout })
    }
}
