//! The diagonal neighbours that no other cell accounts for, found 64 cubes at a time.
//!
//! Any two neighbours lie in a block of 2 x 2 x 2 cells, or *cube*, which has the bit of its last
//! cell. Two that lie on a diagonal need no attention if either is joined to a cell on the way to
//! the other, as that cell then stands in for it, with a shorter step:
//!
//! ```text
//! a a      the a on the left is joined to the one on the right,      a b      no cell is joined
//! b c      which meets c at a face                                   d c      to another
//! ```
//!
//! The rest are *apart*. In a smooth volume they are few, so regions and contacts can look at each.

use super::VolumeRuns;
use crate::bits::ones;
use crate::grid::regions::flat::{self, behind};

/// A cell of a cube: a bit for each axis on which it lies before the last cell.
type Corner = usize;

/// The bit of the layers, the rows and the columns in a [`Corner`].
const AXIS_BITS: [Corner; 3] = [4, 2, 1];

/// The diagonals of the three faces that hold the last cell, and then those through the middle.
const DIAGONALS: [(Corner, Corner); 10] =
    [(0, 3), (1, 2), (0, 5), (1, 4), (0, 6), (2, 4), (0, 7), (1, 6), (2, 5), (3, 4)];

/// Words handled at once, so that the loops over them vectorise.
const BATCH: usize = 32;

/// Calls `visit` with the indexes of each two diagonal neighbours that are in runs and apart.
/// Neighbours across a seam are left out.
#[inline(always)]
pub(super) fn for_each_pair_apart(volume: &VolumeRuns<'_>, mut visit: impl FnMut(usize, usize)) {
    let diagonals = &DIAGONALS[..[0, 6, 10][volume.lattice.most_axes - 1]];
    if diagonals.is_empty() {
        return;
    }
    let words = volume.runs.cells().len();
    let strides = volume.lattice.strides();
    let offset = |corner: Corner| -> usize {
        (0..3).filter(|&axis| corner & AXIS_BITS[axis] != 0).map(|axis| strides[axis]).sum()
    };
    let offsets: [usize; 8] = std::array::from_fn(offset);
    let mut past_first_row = flat::past_first_row(strides[0], strides[1]);
    let mut past_first_col = flat::past_first_col(strides[1]);
    let mut cubes = Cubes::default();
    for first in (0..words).step_by(BATCH) {
        cubes.load(volume, first, offsets);
        cubes.past_first[1].fill_with(|| past_first_row.next().unwrap_or(0));
        cubes.past_first[2].fill_with(|| past_first_col.next().unwrap_or(0));
        for &(a, b) in diagonals {
            let apart = cubes.apart(a, b);
            let in_use =
                (0..BATCH).fold(0, |used, word| used | u64::from(apart[word] != 0) << word);
            for word in ones(in_use).map(|word| word as usize) {
                for place in ones(apart[word]) {
                    let last = (first + word) * 64 + place as usize;
                    visit(last - offsets[a], last - offsets[b]);
                }
            }
        }
    }
}

/// The cubes of a batch of words.
#[derive(Default)]
struct Cubes {
    /// For each corner, whether its cell is in a run.
    cells: [[u64; BATCH]; 8],
    /// For each axis and each corner that is last on it, whether the cell is joined to the one before.
    joined: [[[u64; BATCH]; 8]; 3],
    /// For each axis, whether the cube's last cell is past the start of it.
    past_first: [[u64; BATCH]; 3],
}

impl Cubes {
    #[inline(always)]
    fn load(&mut self, volume: &VolumeRuns<'_>, first: usize, offsets: [usize; 8]) {
        let runs = volume.runs;
        for (corner, offset) in offsets.into_iter().enumerate() {
            load_behind(runs.cells(), first, offset, &mut self.cells[corner]);
            let sources = [volume.joined_to_layer, runs.joined_up(), runs.first_cells()];
            for axis in (0..3).filter(|&axis| corner & AXIS_BITS[axis] == 0) {
                load_behind(sources[axis], first, offset, &mut self.joined[axis][corner]);
            }
            // A cell that starts no run is joined to the one on its left.
            for (joined, cells) in self.joined[2][corner].iter_mut().zip(self.cells[corner]) {
                *joined = cells & !*joined;
            }
        }
        // The layer before the first has no cells, so it needs no bits here.
        self.past_first[0] = [u64::MAX; BATCH];
    }

    /// Where the cells at the ends of a diagonal are both in runs, and apart.
    #[inline(always)]
    fn apart(&self, a: Corner, b: Corner) -> [u64; BATCH] {
        let mut apart = self.cells[a];
        apart.iter_mut().zip(self.cells[b]).for_each(|(apart, cells)| *apart &= cells);
        for axis in (0..3).filter(|&axis| (a ^ b) & AXIS_BITS[axis] != 0) {
            let [from_a, from_b] = [a, b].map(|end| &self.joined[axis][end & !AXIS_BITS[axis]]);
            for word in 0..BATCH {
                apart[word] &= self.past_first[axis][word] & !(from_a[word] | from_b[word]);
            }
        }
        apart
    }
}

/// What [`behind`] gives for each word from `first` on.
#[inline(always)]
fn load_behind(bits: &[u64], first: usize, by: usize, words: &mut [u64; BATCH]) {
    let low = first.checked_sub(by / 64 + 1).and_then(|low| bits.get(low..low + BATCH + 1));
    match low {
        Some(bits) => {
            for (word, pair) in words.iter_mut().zip(bits.windows(2)) {
                *word = flat::funnel_later(pair[0], pair[1], by % 64);
            }
        }
        None => (first..).zip(words).for_each(|(at, word)| *word = behind(bits, at, by)),
    }
}
