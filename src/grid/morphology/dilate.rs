//! Dilation by the pieces of a footprint.
//!
//! A dilation by a rectangle is one along the rows and then one down the columns. Nested rectangles
//! share both: the rows are widened from one rectangle to the next, and the union so far is made
//! taller by the difference in their heights. With `W` for widening and `T` for making taller, the
//! rectangles that reach (3, 0), (2, 2) and (0, 3) rows and columns give
//!
//! ```text
//! T2(T1(mask) | W2(mask)) | W1(W2(mask))
//! ```

use super::footprint::{Footprint, Orientation, Pieces, Reach, Rectangle, Run};
use super::padded::{Direction, Padding};
use crate::grid::geometry::Lattice;
use crate::grid::mask::Mask;

pub(super) fn dilate(mask: &Mask, footprint: &Footprint, orientation: Orientation) -> Mask {
    if mask.is_empty() {
        return Mask::blank(mask.shape);
    }
    let lattice = footprint.lattice(mask);
    match footprint.pieces(lattice, orientation) {
        Pieces::Rectangles(rectangles) => by_rectangles(mask, lattice, &rectangles),
        Pieces::Runs(runs) => by_runs(mask, lattice, &runs),
    }
}

fn by_rectangles(mask: &Mask, lattice: Lattice, rectangles: &[Rectangle]) -> Mask {
    let tallest = rectangles[0];
    let widest = rectangles[rectangles.len() - 1];
    let mut padding = Padding::new(lattice, tallest.rows.longest(), widest.cols.longest());
    let mut union = padding.pad(mask);
    padding.grow(&mut union, Direction::AlongRows, Reach::default(), tallest.cols);
    if rectangles.len() > 1 {
        let mut wide = union.clone();
        for (last, next) in rectangles.iter().zip(&rectangles[1..]) {
            padding.grow(&mut wide, Direction::AlongRows, last.cols, next.cols);
            let taller_by = Reach::symmetric(last.rows.longest() - next.rows.longest());
            padding.grow(&mut union, Direction::DownCols, Reach::default(), taller_by);
            union.add(&wide);
        }
    }
    padding.grow(&mut union, Direction::DownCols, Reach::default(), widest.rows);
    padding.crop(union)
}

/// Widens the rows to each length of run in turn, and adds a moved copy for each run.
fn by_runs(mask: &Mask, lattice: Lattice, runs: &[Run]) -> Mask {
    let last_col = |run: &Run| run.right + run.len as isize - 1;
    let rows = runs.iter().map(|run| run.down.unsigned_abs()).max();
    let cols =
        runs.iter().flat_map(|run| [run.right, last_col(run)]).map(isize::unsigned_abs).max();
    let mut padding = Padding::new(lattice, rows.unwrap_or(0), cols.unwrap_or(0));
    let mut wide = padding.pad(mask);
    let mut reach = Reach::default();
    let mut union = padding.blank();
    for runs in runs.chunk_by(|a, b| a.len == b.len) {
        let longer = Reach { before: 0, after: runs[0].len - 1 };
        padding.grow(&mut wide, Direction::AlongRows, reach, longer);
        reach = longer;
        for run in runs {
            padding.add_moved(&mut union, &wide, (run.down, run.right));
        }
    }
    padding.crop(union)
}
