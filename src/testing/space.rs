//! Neighbours and wrapping, worked out naively and apart from the crate.

use gridperm::{Pos, Topology};

/// A topology, spelled out so that the oracles owe nothing to the crate.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// Eight neighbours, whatever `hexagons` says.
    pub diagonals: bool,
    /// Six neighbours.
    pub hexagons: bool,
    pub wraps_rows: bool,
    pub wraps_cols: bool,
}

impl Space {
    pub const FOUR: Self =
        Self { diagonals: false, hexagons: false, wraps_rows: false, wraps_cols: false };
    pub const SIX: Self = Self { hexagons: true, ..Self::FOUR };
    pub const EIGHT: Self = Self { diagonals: true, ..Self::FOUR };

    /// The same neighbours on a torus.
    pub const fn wrapping(self) -> Self {
        Self { wraps_rows: true, wraps_cols: true, ..self }
    }

    /// All twelve: those of squares, and then those of hexagons.
    pub fn all() -> Vec<Self> {
        let wrappings = Self::wrappings().into_iter();
        let squares = wrappings.clone().flat_map(|four| [four, Self { diagonals: true, ..four }]);
        squares.chain(wrappings.map(|four| Self { hexagons: true, ..four })).collect()
    }

    /// The four ways to wrap, with four neighbours.
    pub fn wrappings() -> Vec<Self> {
        let space = |n| Self { wraps_rows: n & 1 > 0, wraps_cols: n & 2 > 0, ..Self::FOUR };
        (0..4).map(space).collect()
    }

    pub fn is_hexagonal(self) -> bool {
        self.hexagons && !self.diagonals
    }

    pub fn topology(self) -> Topology {
        let flat = match (self.diagonals, self.hexagons) {
            (false, false) => Topology::FOUR,
            (false, true) => Topology::SIX,
            (true, _) => Topology::EIGHT,
        };
        let tube = if self.wraps_rows { flat.wrapping_rows() } else { flat };
        if self.wraps_cols { tube.wrapping_cols() } else { tube }
    }

    /// The same, without the neighbours that share only a corner.
    pub fn sides_only(self) -> Self {
        Self { diagonals: false, hexagons: self.is_hexagonal(), ..self }
    }

    /// The `(down, right)` steps, in reading order.
    pub fn steps(self) -> impl Iterator<Item = (isize, isize)> {
        let around = (0..9).map(|n| (n / 3 - 1, n % 3 - 1)).filter(|&step| step != (0, 0));
        around.filter(move |&(down, right)| {
            down == 0 || right == 0 || self.diagonals || self.hexagons && down == -right
        })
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

    /// Where each of the steps leads; `None` is beyond the edge.
    pub fn neighbours(self, size: (usize, usize), from: Pos) -> impl Iterator<Item = Option<Pos>> {
        self.steps().map(move |by| self.step(size, from, by))
    }
}
