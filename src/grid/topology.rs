//! Which cells are neighbours, and what lies beyond the edge.

/// Which cells are neighbours: four or eight of them, and whether either axis wraps around.
///
/// On a wrapped axis of length 1 or 2 each direction still counts as a neighbour, even where two
/// lead to the same cell.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// let grid = Grid::from_fn(3, 5, |_| ());
/// assert_eq!(grid.neighbours((0, 0), Topology::FOUR).count(), 2);
/// assert_eq!(grid.neighbours((0, 0), Topology::EIGHT.wrapping()).count(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    pub(crate) diagonals: bool,
    pub(crate) wraps_rows: bool,
    pub(crate) wraps_cols: bool,
}

impl Topology {
    /// Cells that share a side are neighbours. The default.
    pub const FOUR: Self = Self { diagonals: false, wraps_rows: false, wraps_cols: false };

    /// Cells that share a side or a corner are neighbours.
    pub const EIGHT: Self = Self { diagonals: true, ..Self::FOUR };

    /// Wraps both axes: a torus.
    ///
    /// ```
    /// use gridperm::Topology;
    ///
    /// assert_eq!(Topology::FOUR.wrapping(), Topology::FOUR.wrapping_rows().wrapping_cols());
    /// ```
    #[must_use]
    pub const fn wrapping(self) -> Self {
        self.wrapping_rows().wrapping_cols()
    }

    /// Joins the last row to the first.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let grid = Grid::from_fn(3, 5, |_| ());
    /// let up = grid.offset((0, 1), (-1, 0), Topology::FOUR.wrapping_rows());
    /// assert_eq!(up, Some(Pos::new(2, 1)));
    /// ```
    #[must_use]
    pub const fn wrapping_rows(self) -> Self {
        Self { wraps_rows: true, ..self }
    }

    /// Joins the last column to the first, as on a map of the world.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let grid = Grid::from_fn(3, 5, |_| ());
    /// let left = grid.offset((1, 0), (0, -1), Topology::FOUR.wrapping_cols());
    /// assert_eq!(left, Some(Pos::new(1, 4)));
    /// ```
    #[must_use]
    pub const fn wrapping_cols(self) -> Self {
        Self { wraps_cols: true, ..self }
    }

    /// The `(row, col)` steps to a cell's neighbours, in reading order.
    ///
    /// ```
    /// assert_eq!(gridperm::Topology::FOUR.steps(), [(-1, 0), (0, -1), (0, 1), (1, 0)]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn steps(self) -> &'static [(isize, isize)] {
        if self.diagonals {
            &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        } else {
            &[(-1, 0), (0, -1), (0, 1), (1, 0)]
        }
    }

    /// Whether any space lies beyond the grid. A torus has none.
    ///
    /// ```
    /// use gridperm::Topology;
    ///
    /// assert!(Topology::FOUR.wrapping_cols().has_edge());
    /// assert!(!Topology::FOUR.wrapping().has_edge());
    /// ```
    #[must_use]
    pub const fn has_edge(self) -> bool {
        !(self.wraps_rows && self.wraps_cols)
    }

    /// The same, with rows and columns exchanged.
    pub(crate) const fn transposed(self) -> Self {
        Self { wraps_rows: self.wraps_cols, wraps_cols: self.wraps_rows, ..self }
    }

    #[inline]
    pub(crate) const fn wraps(self) -> bool {
        self.wraps_rows || self.wraps_cols
    }
}

/// The steps of a topology that has `WAYS` of them.
#[inline(always)]
pub(super) const fn steps_of<const WAYS: usize>() -> &'static [(isize, isize)] {
    if WAYS == 8 { Topology::EIGHT.steps() } else { Topology::FOUR.steps() }
}

/// Calls `visit` with the place and the value of each of those steps. The calls are written out, as
/// the compiler does not unroll a loop around a caller's test, and that takes three times as long.
#[inline(always)]
pub(super) fn for_each_step<const WAYS: usize>(mut visit: impl FnMut(usize, (isize, isize))) {
    macro_rules! unrolled {
        ($($way:literal)*) => {$(
            if $way < WAYS {
                visit($way, steps_of::<WAYS>()[$way]);
            }
        )*};
    }
    unrolled!(0 1 2 3 4 5 6 7);
}

impl Default for Topology {
    fn default() -> Self {
        Self::FOUR
    }
}

/// Whether the space beyond an edge that does not wrap is a contact.
///
/// ```
/// use gridperm::{Edge, Mask, Topology};
///
/// let nothing = Mask::new(3, 4);
/// assert_eq!(nothing.contacts(Topology::FOUR, Edge::Open)[(0, 0)], 2);
/// assert_eq!(nothing.contacts(Topology::FOUR, Edge::Closed)[(0, 0)], 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Each neighbour beyond the edge is a contact.
    #[default]
    Open,
    /// The edge is a wall: nothing beyond it counts.
    Closed,
}
