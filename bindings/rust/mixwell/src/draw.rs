//! Draws one at a time.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{Index, Range};

use crate::values::not_scalar;
use crate::{Draws, Result};

/// One draw of one chain. `draw["mu"]` is a scalar or an element, and panics for any other name.
#[derive(Clone)]
pub struct Draw {
    draws: Draws,
    place: usize, // in each column
}

impl Draw {
    /// The index of its chain.
    pub fn chain(&self) -> usize {
        self.place / self.draws.count()
    }

    /// A variable's values, the first index fastest.
    pub fn values(&self, name: &str) -> Result<Vec<f64>> {
        Ok(self.among(self.draws.array(name)?.into_slice()).collect())
    }

    /// The name and the value of each column.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.draws.names().zip(self.among(self.draws.all().into_slice()))
    }

    fn among(&self, columns: &[f64]) -> impl Iterator<Item = f64> {
        columns.iter().skip(self.place).step_by(self.draws.total()).copied()
    }
}

impl Index<&str> for Draw {
    type Output = f64;

    fn index(&self, name: &str) -> &f64 {
        let column = &self.draws[name];
        if column.len() != self.draws.total() {
            not_scalar(name, "values");
        }
        &column[self.place]
    }
}

impl fmt::Debug for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The iterator of [`Draws::iter`].
#[derive(Clone, Debug)]
pub struct DrawIter {
    draws: Draws,
    places: Range<usize>,
}

impl Draws {
    /// Each draw, chain after chain.
    pub fn iter(&self) -> DrawIter {
        DrawIter { draws: self.clone(), places: 0..self.total() }
    }

    fn total(&self) -> usize {
        self.count() * self.chains()
    }
}

impl Iterator for DrawIter {
    type Item = Draw;

    fn next(&mut self) -> Option<Draw> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Draw> {
        self.places.nth(n).map(|place| Draw { draws: self.draws.clone(), place })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl ExactSizeIterator for DrawIter {}
impl FusedIterator for DrawIter {}

impl IntoIterator for &Draws {
    type Item = Draw;
    type IntoIter = DrawIter;

    fn into_iter(self) -> DrawIter {
        self.iter()
    }
}

impl IntoIterator for Draws {
    type Item = Draw;
    type IntoIter = DrawIter;

    fn into_iter(self) -> DrawIter {
        self.iter()
    }
}
