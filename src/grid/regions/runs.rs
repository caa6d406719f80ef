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

use super::flat::{self, behind};
use super::words::{self, PastFirstCol, WORDS, Words, with_earlier};
use crate::bits::ones;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Pos, Shape};
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*};

/// The runs of a grid. The vectors of words are [`flat`] bits.
#[derive(Clone, Default)]
pub(super) struct Runs {
    shape: Shape,
    cells: Vec<u64>,
    starts: Vec<u64>,
    joined_up: Vec<u64>,
    /// For each word, the runs that start before it.
    before: Vec<u32>,
    count: u32,
}

/// The starts of the runs in 64 cells.
#[derive(Clone, Copy)]
pub(super) struct Starts {
    pub bits: u64,
    /// The runs that start before these cells.
    pub before: u32,
}

impl Starts {
    /// The last run that starts at `place` or before it.
    #[inline(always)]
    pub fn run_at(self, place: u32) -> u32 {
        self.before + (self.bits << (63 - place)).count_ones()
    }

    /// The last run that starts before `place`.
    #[inline(always)]
    pub fn run_before(self, place: u32) -> u32 {
        self.before + (self.bits & !(u64::MAX << place)).count_ones()
    }
}

/// As much of a run as lies in one word.
#[derive(Clone, Copy)]
pub(super) struct RunPart {
    pub run: usize,
    /// The first cell's place in reading order.
    pub start: u32,
    pub len: u32,
    /// The index of the word.
    pub word: usize,
    /// The part's cells in that word.
    pub bits: u64,
}

impl Runs {
    pub fn of_mask(mask: &Mask) -> Self {
        let cells = mask.to_bits();
        let joined_left = with_earlier(&cells, 1);
        let joined_up = with_earlier(&cells, mask.cols());
        Self::new(mask.shape, cells, joined_left, joined_up)
    }

    pub fn of_equal_cells<T: PartialEq>(grid: &Grid<T, &[T]>) -> Self {
        let joined = |by| flat::equal_to_earlier(grid, by);
        Self::new(grid.shape, flat::full(grid.shape), joined(1), joined(grid.stride()))
    }

    /// `joined_left` may hold anything in the first column and in the background.
    pub fn new(shape: Shape, cells: Vec<u64>, joined_left: Vec<u64>, joined_up: Vec<u64>) -> Self {
        debug_assert!(
            [&cells, &joined_left, &joined_up].map(Vec::len) == [shape.len().div_ceil(64); 3]
        );
        debug_assert!(joined_up.iter().zip(&cells).all(|(joined, cells)| joined & !cells == 0));
        let mut starts = joined_left;
        starts.resize(cells.len().next_multiple_of(WORDS), 0);
        let mut before = vec![0; starts.len()];
        let count = dispatch!(level(), simd => {
            let mut past_first_col = PastFirstCol::new(simd, shape.cols.max(1));
            for (first, words) in (0..).step_by(WORDS).zip(starts.as_chunks_mut().0) {
                let goes_on = Words::load_array_ref(simd, words) & past_first_col.next(simd);
                (words::behind(simd, &cells, first, 0) & !goes_on).store_array(words);
            }
            let mut count = 0;
            for (before, word) in before.iter_mut().zip(&starts) {
                *before = count;
                count += word.count_ones();
            }
            count
        });
        starts.truncate(cells.len());
        before.truncate(cells.len());
        Self { shape, cells, starts, joined_up, before, count }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The cells that are in a region.
    #[inline]
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// The cells that are in the same region as the one above, wrapping aside.
    #[inline]
    pub fn joined_up(&self) -> &[u64] {
        &self.joined_up
    }

    /// The first cell of each run.
    #[inline]
    pub fn first_cells(&self) -> &[u64] {
        &self.starts
    }

    /// The starts in each word.
    #[inline(always)]
    pub fn starts(&self) -> impl Iterator<Item = Starts> {
        self.starts.iter().zip(&self.before).map(|(&bits, &before)| Starts { bits, before })
    }

    /// For each word, its starts and those in the cells `by` places earlier, such as those above it.
    #[inline(always)]
    pub fn starts_and_earlier(&self, by: usize) -> impl Iterator<Item = (Starts, Starts)> {
        let first_cells = self.first_cells();
        let mut before = 0;
        self.starts().enumerate().map(
            #[inline(always)]
            move |(word, row)| {
                let earlier = Starts { bits: behind(first_cells, word, by), before };
                before += earlier.bits.count_ones();
                (row, earlier)
            },
        )
    }

    /// The starts in the word that holds `cell`, a place in reading order.
    #[inline(always)]
    pub fn starts_around(&self, cell: usize) -> Starts {
        Starts { bits: self.starts[cell / 64], before: self.before[cell / 64] }
    }

    /// The runs that start before `cell`.
    #[inline(always)]
    pub fn count_before(&self, cell: usize) -> u32 {
        self.starts_around(cell).run_before(cell as u32 % 64)
    }

    /// The run that holds a cell, or 0 in the background.
    #[inline(always)]
    pub fn at(&self, pos: Pos) -> u32 {
        debug_assert!(self.shape.contains(pos));
        let cell = pos.row * self.shape.cols + pos.col;
        self.holding(cell) * u32::from(self.has_cell(cell))
    }

    /// Whether `cell`, a place in reading order, is in a run.
    #[inline(always)]
    pub fn has_cell(&self, cell: usize) -> bool {
        self.cells[cell / 64] >> (cell % 64) & 1 != 0
    }

    /// The run that holds `cell`, or else the last run before it.
    #[inline(always)]
    pub fn holding(&self, cell: usize) -> u32 {
        self.starts_around(cell).run_at(cell as u32 % 64)
    }

    /// Removes the runs that fail `keep`, and numbers the others again. It must keep or remove
    /// whole regions.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let mut cells = vec![0; self.cells.len()];
        self.for_each_part(|part| cells[part.word] |= part.bits * u64::from(keep(part.run)));
        let joined_left = self.starts.iter().map(|starts| !starts).collect();
        let mut joined_up = std::mem::take(&mut self.joined_up);
        joined_up.iter_mut().zip(&cells).for_each(|(joined, cells)| *joined &= cells);
        *self = Self::new(self.shape, cells, joined_left, joined_up);
    }

    /// Visits the first cell of every run, in reading order.
    #[inline(always)]
    pub fn for_each_first_cell(&self, mut visit: impl FnMut(Pos)) {
        let mut row = 0;
        let mut row_start = 0;
        for (word, &starts) in self.starts.iter().enumerate() {
            for place in ones(starts) {
                let cell = word * 64 + place as usize;
                while cell - row_start >= self.shape.cols {
                    row += 1;
                    row_start += self.shape.cols;
                }
                visit(Pos { row, col: cell - row_start });
            }
        }
    }

    /// Visits the parts of every run, in reading order.
    #[inline(always)]
    pub fn for_each_part(&self, mut visit: impl FnMut(RunPart)) {
        for (word, (&cells, starts)) in self.cells.iter().zip(self.starts()).enumerate() {
            let carried_over = cells & !starts.bits & 1;
            let goes_on = (cells & !starts.bits) >> 1;
            let first_run = starts.before as usize + 1 - carried_over as usize;
            for (run, place) in (first_run..).zip(ones(starts.bits | carried_over)) {
                let len = (goes_on >> place).trailing_ones() + 1;
                let bits = u64::MAX >> (64 - len) << place;
                visit(RunPart { run, start: word as u32 * 64 + place, len, word, bits });
            }
        }
    }
}
