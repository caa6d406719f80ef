//! Neighbours and wrapping, worked out naively and apart from the crate.

use gridperm::{Pos, Topology};

/// A topology, spelled out so that the oracles owe nothing to the crate.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub diagonals: bool,
    pub wraps_rows: bool,
    pub wraps_cols: bool,
}

impl Space {
    /// All eight.
    pub fn all() -> Vec<Self> {
        let space = |n| Self { diagonals: n & 1 > 0, wraps_rows: n & 2 > 0, wraps_cols: n & 4 > 0 };
        (0..8).map(space).collect()
    }

    /// The four ways to wrap, with four neighbours.
    pub fn wrappings() -> Vec<Self> {
        Self::all().into_iter().filter(|space| !space.diagonals).collect()
    }

    pub fn topology(self) -> Topology {
        let flat = if self.diagonals { Topology::EIGHT } else { Topology::FOUR };
        let tube = if self.wraps_rows { flat.wrapping_rows() } else { flat };
        if self.wraps_cols { tube.wrapping_cols() } else { tube }
    }

    /// The same wrapping, with four neighbours.
    pub fn sides_only(self) -> Self {
        Self { diagonals: false, ..self }
    }

    /// The 4 or 8 `(down, right)` steps, in reading order.
    pub fn steps(self) -> impl Iterator<Item = (isize, isize)> {
        let around = (0..9).map(|n| (n / 3 - 1, n % 3 - 1)).filter(|&step| step != (0, 0));
        around.filter(move |&(down, right)| self.diagonals || down == 0 || right == 0)
    }

    /// Where one step leads on a grid of `(rows, cols)`; `None` is beyond the edge.
    pub fn step(self, size: (usize, usize), from: Pos, by: (isize, isize)) -> Option<Pos> {
        let along = |from: usize, by: isize, len: usize, wraps: bool| {
            let to = from as isize + by;
            (wraps || (0..len as isize).contains(&to)).then(|| to.rem_euclid(len as isize) as usize)
        };
        let row = along(from.row, by.0, size.0, self.wraps_rows)?;
        Some(Pos::new(row, along(from.col, by.1, size.1, self.wraps_cols)?))
    }

    /// Where each of the 4 or 8 steps leads; `None` is beyond the edge.
    pub fn neighbours(self, size: (usize, usize), from: Pos) -> impl Iterator<Item = Option<Pos>> {
        self.steps().map(move |by| self.step(size, from, by))
    }
}
