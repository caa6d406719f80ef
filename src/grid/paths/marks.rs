//! A byte for each cell, which says whether a search has come to it, and by which step.
//!
//! Spare marks all round the grid put every neighbour at a fixed offset, so one bounds check serves
//! a cell and all around it. For 2 x 3 cells, with `-` a spare mark:
//!
//! ```text
//! - - - - - | a b c - | d e f - | - - - - -      from b: up -4, left -1, right +1, down +4
//! ```

use super::index::PaddedIndex;
use crate::grid::dense::Grid;
use crate::grid::geometry::Step;

/// The mark of a cell that no search has come to.
pub(super) const UNSEEN: u8 = 0;

/// Once the walls are marked, any mark but `UNSEEN` means only that the cell is taken.
pub(super) const TAKEN: u8 = 1;

/// The mark of a seed.
pub(super) const SEED: u8 = 0x0f;

/// Dijkstra's search adds this bit to a mark once the cell's cost is final.
pub(super) const SETTLED: u8 = 0x80;

/// The mark of a cell that was entered by the step with this index.
#[inline(always)]
pub(super) fn of_step(step_index: usize) -> u8 {
    step_index as u8 + 1
}

/// The index of the step that entered a cell with this mark; `None` for a seed.
#[inline]
pub(super) fn step_index(mark: u8) -> Option<usize> {
    debug_assert_ne!(mark, UNSEEN);
    let mark = mark & !SETTLED;
    (mark != SEED).then(|| usize::from(mark) - 1)
}

/// For the low four bits of each mark, what leads from a cell to its parent in rows that are `stride`
/// apart and do not wrap. It is 0 for a seed.
pub(super) fn offsets_to_parents(steps: &[Step], stride: usize) -> [isize; 16] {
    let mut offsets = [0; 16];
    for (step_index, &(down, right)) in steps.iter().enumerate() {
        offsets[usize::from(of_step(step_index))] = -(down * stride as isize + right);
    }
    offsets
}

#[derive(Clone, Default)]
pub(super) struct Marks {
    index: PaddedIndex,
    /// With the index's margin on either side, and perhaps more zeros from a larger search.
    bytes: Vec<u8>,
}

impl Marks {
    /// Clears every mark, for a search with a new `index`. `marked` lists them all, if it is known.
    pub fn reset(&mut self, index: PaddedIndex, marked: Option<&[u32]>) {
        let len = |index: PaddedIndex| index.len() + 2 * index.margin();
        if self.bytes.len() < len(index) {
            self.bytes = vec![0; len(index)];
        } else if let Some(cells) = marked {
            let marks = &mut self.bytes[self.index.margin()..];
            cells.iter().for_each(|&cell| marks[cell as usize] = 0);
        } else {
            self.bytes[..len(self.index)].fill(0);
        }
        self.index = index;
    }

    /// Marks a seed, and says whether it had no mark.
    #[inline]
    pub fn seed(&mut self, cell: u32) -> bool {
        std::mem::replace(&mut self.bytes[self.index.margin() + cell as usize], SEED) == UNSEEN
    }

    /// Marks all that is off the grid, and lets `flag_walls` set a bit in the marks of the walls.
    /// The marks then no longer say which steps were taken.
    pub fn mark_walls(&mut self, flag_walls: impl FnOnce(&mut Grid<u8, &mut [u8]>)) {
        let (before, marks) = self.bytes.split_at_mut(self.index.margin());
        let (marks, after) = marks.split_at_mut(self.index.len());
        before.fill(TAKEN);
        after[..before.len()].fill(TAKEN);
        flag_walls(&mut self.index.view_mut(marks));
        self.index.gap_ends().for_each(|gap| marks[gap] = TAKEN);
    }

    /// Whether a branch on the marks would often be mispredicted. In a sample of about 32 stretches
    /// of 64 marks, they must change more than 4 times a stretch. They are compared 12 apart too,
    /// so that a short pattern, which the processor can learn, does not count.
    pub fn are_irregular(&self) -> bool {
        let marks = self.of_cells();
        let sample = marks.as_chunks::<64>().0.iter().step_by(marks.len() / (32 * 64) + 1);
        [1, 12].into_iter().all(|apart| {
            let pairs = sample.clone().flat_map(|marks| marks.iter().zip(&marks[apart..]));
            pairs.filter(|&(&a, &b)| (a == 0) != (b == 0)).count() > 4 * sample.len()
        })
    }

    /// The mark of each cell, by its index.
    #[inline]
    pub fn of_cells(&self) -> &[u8] {
        &self.bytes[self.index.margin()..][..self.index.len()]
    }

    #[inline]
    pub fn of_cells_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.index.margin()..][..self.index.len()]
    }

    /// The marks with the index's margin before them, and at least as much after.
    #[inline]
    pub fn with_margins(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}
