//! A grid cut into runs: the longest stretches of a row that are all in one region.
//!
//! Runs are numbered from 1 in reading order, and never listed. A bit marks the start of each, so
//! the number of the run that holds a cell is a count of the bits up to it:
//!
//! ```text
//! cells   ##..#.###
//! starts  1...1.1..
//! run     111122333
//! ```

use super::plane::{self, behind};
use crate::bits::ones;
use crate::grid::{Grid, Mask, Shape};
use crate::simd::level;
use fearless_simd::dispatch;

/// Zeros after the last run's label, so that a vector can be loaded from any run on.
pub(super) const SPARE_LABELS: usize = 8;

/// The runs of a grid. The first three vectors are [`plane`]s.
#[derive(Clone, Default)]
pub(super) struct Runs {
    pub shape: Shape,
    /// The cells that are in a region.
    pub cells: Vec<u64>,
    /// The first cell of each run.
    pub starts: Vec<u64>,
    /// The cells that are in the same region as the one above, wrapping aside.
    pub joined_up: Vec<u64>,
    /// For each word, the runs that start before it.
    pub before: Vec<u32>,
    pub count: u32,
}

/// As much of a run as lies in one word.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub run: usize,
    /// The first cell's place in reading order.
    pub start: u32,
    pub len: u32,
    pub word: usize,
    pub bits: u64,
}

impl Runs {
    pub fn of_mask(mask: &Mask) -> Self {
        let cells = plane::from_mask(mask);
        let (words, cols) = (cells.iter().enumerate(), mask.cols());
        let joined_left = words.clone().map(|(word, _)| behind(&cells, word, 1)).collect();
        let joined_up = words.map(|(word, set)| set & behind(&cells, word, cols)).collect();
        Self::new(mask.shape, cells, joined_left, joined_up)
    }

    pub fn of_equal_cells<T: PartialEq>(grid: &Grid<T, &[T]>) -> Self {
        let joined = |by| plane::equal_to_earlier(grid, by);
        Self::new(grid.shape, plane::full(grid.shape), joined(1), joined(grid.stride))
    }

    /// `joined_left` may hold anything in the first column and in the background.
    fn new(shape: Shape, cells: Vec<u64>, joined_left: Vec<u64>, joined_up: Vec<u64>) -> Self {
        let (mut starts, mut before, mut count) = (joined_left, vec![0; cells.len()], 0);
        let words = cells.iter().zip(plane::past_first_col(shape.cols));
        dispatch!(level(), _simd => {
            for ((cells, inner), (word, before)) in words.zip(starts.iter_mut().zip(&mut before)) {
                *word = cells & !(*word & inner);
                *before = count;
                count += word.count_ones();
            }
        });
        Self { shape, cells, starts, joined_up, before, count }
    }

    /// Removes the runs whose label is 0, and their labels.
    pub fn retain(&mut self, labels: &mut Vec<u32>) {
        let mut cells = vec![0; self.cells.len()];
        self.for_each_piece(|piece| {
            cells[piece.word] |= piece.bits * u64::from(labels[piece.run] != 0)
        });
        let joined_left = self.starts.iter().map(|starts| !starts).collect();
        *self = Self::new(self.shape, cells, joined_left, std::mem::take(&mut self.joined_up));

        let mut kept = 1;
        for run in 1..labels.len() {
            labels[kept] = labels[run];
            kept += usize::from(labels[run] != 0);
        }
        labels.truncate(kept);
        labels.extend([0; SPARE_LABELS]);
    }

    /// The run that holds the cell with this place in reading order, or 0 in the background.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> u32 {
        let (word, place) = (cell / 64, cell as u32 % 64);
        let run = self.before[word] + count_through(self.starts[word], place);
        run * (self.cells[word] >> place & 1) as u32
    }

    /// Visits the pieces of every run, in reading order.
    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut(Piece)) {
        let words = self.cells.iter().zip(&self.starts).zip(&self.before);
        for (word, ((&cells, &starts), &before)) in words.enumerate() {
            let carried_over = cells & !starts & 1;
            let goes_on = (cells & !starts) >> 1;
            let first_run = before as usize + 1 - carried_over as usize;
            for (run, place) in (first_run..).zip(ones(starts | carried_over)) {
                let len = (goes_on >> place).trailing_ones() + 1;
                let bits = u64::MAX >> (64 - len) << place;
                visit(Piece { run, start: word as u32 * 64 + place, len, word, bits });
            }
        }
    }
}

/// The set bits at `place` and below it.
#[inline(always)]
pub(super) fn count_through(bits: u64, place: u32) -> u32 {
    (bits << (63 - place)).count_ones()
}
