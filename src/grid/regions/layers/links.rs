//! Joins the runs of a volume: each row to the one above it, and to those of the layer before.
//!
//! Seen along the columns, any two rows that hold neighbours lie in a block of four:
//!
//! ```text
//! layer before    this layer
//!      c              a          the row above
//!      b              x          this row
//! ```
//!
//! A link from x to b is implied in a column where x is joined to a, and a to c. In a smooth volume
//! that holds for nearly all. A link from x to c, or from a to b, is implied where either of the
//! other two rows has a cell. Those two links go by a step along the columns too with 26 neighbours,
//! only within a column with 18, and not at all with 6.

use super::VolumeRuns;
use crate::grid::regions::links::longer;
use crate::grid::regions::union_find::UnionFind;
use crate::grid::regions::words::{PastFirstCol, PastFirstRow, WORDS, behind};
use crate::simd::level;
use fearless_simd::dispatch;

impl<'a> VolumeRuns<'a> {
    /// Joins the runs whose cells share a face.
    pub fn link_faces(&self) -> UnionFind<'a> {
        let Self { lattice, runs, joined_to_layer } = *self;
        let [per_layer, cols, _] = lattice.strides();
        let mut sets = UnionFind::new(runs);
        dispatch!(level(), simd => for first in (0..runs.cells().len()).step_by(WORDS) {
            let x_with_a = behind(simd, runs.joined_up(), first, 0);
            let x_with_b = behind(simd, joined_to_layer, first, 0);
            let a_with_c = behind(simd, joined_to_layer, first, cols);
            sets.link_rows(simd, first, x_with_a);
            sets.link_unless(simd, first, [0, per_layer], x_with_b, x_with_a & a_with_c);
        });
        sets
    }

    /// Joins the runs of set cells that hold neighbours, of 18 or of 26.
    ///
    /// As on a grid, runs are made one cell longer to reach their diagonal neighbours. That labels
    /// about twice as fast as joining the faces and then the cells that are [apart](super::cubes).
    pub fn link_set_cells(&self) -> UnionFind<'a> {
        let Self { lattice, runs, .. } = *self;
        debug_assert!(lattice.most_axes > 1);
        let [per_layer, cols, _] = lattice.strides();
        let [x, a, b, c] = [0, cols, per_layer, per_layer + cols];
        let mut sets = UnionFind::new(runs);
        dispatch!(level(), simd => {
            let mut past_first_col = PastFirstCol::new(simd, cols);
            let mut past_first_row = PastFirstRow::new(per_layer, cols);
            for first in (0..runs.cells().len()).step_by(WORDS) {
                let inner = past_first_col.next(simd);
                let has_above = past_first_row.next(simd);
                let in_x = longer(simd, runs, first, x, inner);
                let in_a = longer(simd, runs, first, a, inner) & has_above;
                let in_b = longer(simd, runs, first, b, inner);
                let in_c = longer(simd, runs, first, c, inner) & has_above;
                sets.link_rows(simd, first, in_x & in_a);
                sets.link_unless(simd, first, [x, b], in_x & in_b, in_a & in_c);
                let mut diagonals = [in_x & in_c, in_a & in_b];
                if lattice.most_axes < 3 {
                    // These rows are two axes apart, so their neighbours lie in the same column.
                    let cells = runs.cells();
                    diagonals[0] &= behind(simd, cells, first, x) & behind(simd, cells, first, c);
                    diagonals[1] &= behind(simd, cells, first, a) & behind(simd, cells, first, b);
                }
                sets.link_unless(simd, first, [x, c], diagonals[0], in_a | in_b);
                sets.link_unless(simd, first, [a, b], diagonals[1], in_x | in_c);
            }
        });
        sets
    }
}
