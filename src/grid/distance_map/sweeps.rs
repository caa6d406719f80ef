//! Carrying distances from row to row: down the grid, and then up. For one column:
//!
//! ```text
//! start   - - 0 - - - - 0      `-` is far
//! down    - - 0 1 2 3 4 0
//! up      2 1 0 1 2 2 1 0
//! ```
//!
//! Between the sweeps the result's own cells hold the distances, as the bits of integers.
//!
//! **Bands.** A large map would leave the cache between the sweeps, so they take turns on bands of
//! rows. If the sweep down leaves no distance over `k` in a band's last row, no set cell more than
//! `k` rows below can matter to the band. So the sweep up starts there, with a *run-up* of `k` rows
//! that it does not write. A band grows until `k` is at most half its height, which keeps the time
//! linear. On 4000 x 4000 masks with small distances, bands are about twice as fast.
//!
//! If the rows wrap there is one band, and each sweep's run-up is once round the grid.
//!
//! **Full words** are 0 after either sweep, so the sweep up passes over them, and a fresh map's are
//! never touched. For the depth inside a disk on a page of 4000 x 4000, that is 3 times as fast, or
//! 1.5 times into a kept map.

use super::along_row::{self, Word};
use super::block::{BLOCK, Block};
use super::carrier::Carrier;
use crate::grid::dense::Grid;
use crate::grid::geometry::Lattice;
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*};
use std::ops::Range;

/// The cells by which a band grows: 256 KB of the map. Unit tests reach bands on small grids.
const BAND_CELLS: usize = if cfg!(test) { 64 } else { 1 << 16 };

/// Where the result is written.
pub(super) type Map<'a> = Grid<f32, &'a mut [f32]>;

/// What a map holds before the sweeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Zeros,
    Unknown,
}

/// Given the index of a row and its heights, writes that row of the result.
pub(super) type Finish<'a> = &'a mut dyn FnMut(usize, &[u32], &mut [f32]);

/// What the sweeps find.
pub(super) enum Job<'a> {
    /// The steps to the nearest set cell, which are the result.
    Steps,
    /// The steps to the nearest set cell of the same column. Rows are finished in no fixed order.
    Heights(Finish<'a>),
}

/// Sweeps a mask that has a set cell, in a `map` of the same shape.
pub(super) fn sweep(
    mask: &Mask,
    lattice: Lattice,
    map: &mut Map<'_>,
    contents: Contents,
    job: Job<'_>,
) {
    debug_assert!(!mask.is_empty() && map.shape == mask.shape);
    dispatch!(level(), simd => Sweeps::new(simd, mask, lattice, contents, job).run(map));
}

struct Sweeps<'a, 'f, S: Simd> {
    simd: S,
    mask: &'a Mask,
    lattice: Lattice,
    contents: Contents,
    job: Job<'f>,
    downward: Carrier<S>,
    upward: Carrier<S>,
    /// The rows that the sweep down has written.
    swept: usize,
    /// A row's words, for [`Job::Steps`].
    words: Vec<Word>,
    /// A row's heights, for [`Job::Heights`].
    heights: Vec<[u32; BLOCK]>,
}

impl<'a, 'f, S: Simd> Sweeps<'a, 'f, S> {
    #[inline(always)]
    fn new(simd: S, mask: &'a Mask, lattice: Lattice, contents: Contents, job: Job<'f>) -> Self {
        let blocks = mask.words_per_row();
        let (words, heights) = match job {
            Job::Steps => (vec![Word::default(); blocks], Vec::new()),
            Job::Heights(_) => (Vec::new(), vec![[0; BLOCK]; blocks]),
        };
        let downward = Carrier::new(simd, lattice);
        let upward = Carrier::new(simd, lattice);
        Self { simd, mask, lattice, contents, job, downward, upward, swept: 0, words, heights }
    }

    fn run(&mut self, map: &mut Map<'_>) {
        let rows = map.rows();
        if self.lattice.rows.wraps() {
            self.down(0..rows, false, map);
            self.down(0..rows, true, map);
            self.up(0..rows, false, map);
            return self.up(0..rows, true, map);
        }
        let mut band = 0..0;
        while band.end < rows {
            band.end = rows.min(band.end + BAND_CELLS.div_ceil(map.cols()));
            self.down_to(band.end, map);
            let reach = if band.end < rows { self.downward_reach(band.end - 1, map) } else { 0 };
            if reach <= band.len() / 2 {
                let run_up = band.end..rows.min(band.end + reach);
                self.down_to(run_up.end, map);
                self.upward.reset();
                self.up(run_up, false, map);
                self.up(band.clone(), true, map);
                band.start = band.end;
            }
        }
    }

    /// Takes the sweep down as far as `end`, unless a run-up already has.
    fn down_to(&mut self, end: usize, map: &mut Map<'_>) {
        self.down(self.swept..end, true, map);
        self.swept = self.swept.max(end);
    }

    /// The greatest distance in a row that has only been swept down.
    fn downward_reach(&self, row: usize, map: &Map<'_>) -> usize {
        debug_assert!(row < self.swept);
        let cells = map.row(row);
        self.simd.vectorize(
            #[inline(always)]
            || cells.iter().fold(0, |most, cell| cell.to_bits().max(most)),
        ) as usize
    }

    fn down(&mut self, rows: Range<usize>, writes: bool, map: &mut Map<'_>) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for row in rows {
                    self.down_row(row, writes, map.row_mut(row))
                }
            },
        );
    }

    fn up(&mut self, rows: Range<usize>, writes: bool, map: &mut Map<'_>) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for row in rows.rev() {
                    self.up_row(row, writes, map.row_mut(row))
                }
            },
        );
    }

    #[inline(always)]
    fn down_row(&mut self, row: usize, writes: bool, cells: &mut [f32]) {
        let counts_steps = matches!(self.job, Job::Steps);
        if counts_steps {
            along_row::read(self.mask, row, self.lattice.cols, &mut self.words);
        }
        let writes_zeros = writes && self.contents != Contents::Zeros;
        let (leading, last) = self.mask.row(row);
        let mut next = self.downward.next_row();
        for (index, cells) in cells.chunks_mut(BLOCK).enumerate() {
            let word = leading.get(index).copied().unwrap_or(last);
            if is_full(word, cells) {
                let zeros = next.step_full();
                if writes_zeros {
                    zeros.store_bits(cells);
                }
                continue;
            }
            let block = next.step(match counts_steps {
                true => self.words[index].distances(self.simd),
                false => Block::zero_where_set(self.simd, word),
            });
            if writes {
                block.store_bits(cells);
            }
        }
    }

    #[inline(always)]
    fn up_row(&mut self, row: usize, writes: bool, cells: &mut [f32]) {
        let counts_steps = matches!(self.job, Job::Steps);
        let (leading, last) = self.mask.row(row);
        let mut next = self.upward.next_row();
        for (index, cells) in cells.chunks_mut(BLOCK).enumerate() {
            let is_full = is_full(leading.get(index).copied().unwrap_or(last), cells);
            let block = match is_full {
                true => next.step_full(),
                false => next.step(Block::load_bits(self.simd, cells)),
            };
            if !counts_steps {
                block.store_integers(&mut self.heights[index]);
            } else if writes && !is_full {
                block.store_floats(cells);
            }
        }
        if writes && let Job::Heights(finish) = &mut self.job {
            finish(row, &self.heights.as_flattened()[..cells.len()], cells);
        }
    }
}

/// Whether all of a block's `cells` are set in its `word`.
#[inline(always)]
fn is_full(word: u64, cells: &[f32]) -> bool {
    word.trailing_ones() as usize >= cells.len()
}
