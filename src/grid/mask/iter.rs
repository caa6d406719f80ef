//! The positions of a mask's set cells.

use super::Mask;
use crate::grid::geometry::Pos;
use std::iter::{Copied, FusedIterator};
use std::{slice, vec};

/// The positions of a mask's set cells, from [`Mask::iter`].
///
/// ```
/// let mask = gridperm::Mask::from_fn(2, 3, |pos| pos.row == 1);
/// assert!(mask.iter().all(|pos| pos.row == 1));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MaskIter<'a>(SetCells<Copied<slice::Iter<'a, u64>>>);

/// The positions of a mask's set cells, in reading order, from an iterator that owns the mask.
///
/// ```
/// use gridperm::{Grid, Pos};
///
/// fn stars(sky: &Grid<char>) -> impl Iterator<Item = Pos> + use<> {
///     sky.mask(|&c| c == '*').into_iter()
/// }
/// assert!(stars(&"..*\n*..".parse()?).eq([Pos::new(0, 2), Pos::new(1, 0)]));
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MaskIntoIter(SetCells<vec::IntoIter<u64>>);

impl<'a> IntoIterator for &'a Mask {
    type Item = Pos;
    type IntoIter = MaskIter<'a>;

    #[inline]
    fn into_iter(self) -> MaskIter<'a> {
        MaskIter(SetCells::new(self.words.iter().copied(), self.shape.cols, self.pitch))
    }
}

impl IntoIterator for Mask {
    type Item = Pos;
    type IntoIter = MaskIntoIter;

    #[inline]
    fn into_iter(self) -> MaskIntoIter {
        MaskIntoIter(SetCells::new(self.words.into_iter(), self.shape.cols, self.pitch))
    }
}

impl Iterator for MaskIter<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.0.next()
    }
}

impl Iterator for MaskIntoIter {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.0.next()
    }
}

impl FusedIterator for MaskIter<'_> {}

impl FusedIterator for MaskIntoIter {}

/// Walks the stored words of a mask.
#[derive(Clone, Debug)]
struct SetCells<I> {
    words: I,
    /// What is left of the current word.
    bits: u64,
    /// The cell in the lowest bit of the current word.
    first: Pos,
    cols: usize,
    /// The base 2 logarithm of the bits that one row takes in a word.
    row_shift: u32,
}

impl<I: Iterator<Item = u64>> SetCells<I> {
    #[inline]
    fn new(mut words: I, cols: usize, pitch: usize) -> Self {
        let bits = words.next().unwrap_or(0);
        Self { words, bits, first: Pos::default(), cols, row_shift: (pitch | 64).trailing_zeros() }
    }

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        while self.bits == 0 {
            self.bits = self.words.next()?;
            self.first.col += 64;
            if self.first.col >= self.cols {
                self.first = Pos::new(self.first.row + (64 >> self.row_shift), 0);
            }
        }
        let place = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        let Pos { row, col } = self.first;
        let down = place >> self.row_shift;
        Some(Pos::new(row + down as usize, col + (place - (down << self.row_shift)) as usize))
    }
}
