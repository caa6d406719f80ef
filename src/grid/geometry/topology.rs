//! Which cells are neighbours, and what lies beyond the edge.

use super::neighbourhood::Neighbourhood;

/// Which cells are neighbours: four, six or eight of them, and whether either axis wraps around.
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
    pub(super) neighbourhood: Neighbourhood,
    pub(super) wraps_rows: bool,
    pub(super) wraps_cols: bool,
}

impl Topology {
    /// Cells are squares, and those that share a side are neighbours. The default.
    pub const FOUR: Self =
        Self { neighbourhood: Neighbourhood::Four, wraps_rows: false, wraps_cols: false };

    /// Cells are hexagons, and those that share a side are neighbours.
    ///
    /// Positions are axial coordinates: each row lies half a cell to the right of the one above, so
    /// a grid is a parallelogram. The neighbours are those of [`FOUR`](Self::FOUR), and the
    /// diagonals `(-1, 1)` and `(1, -1)`:
    ///
    /// ```text
    /// as stored      as drawn
    /// . n n          . n n
    /// n x n           n x n
    /// n n .            n n .
    /// ```
    ///
    /// If neighbours are 1 apart, the centre of `(row, col)` is `row * √3 / 2` down and
    /// `col + row / 2` to the right. A map in which every other row is shifted must be converted
    /// first, as the recipes show.
    ///
    /// Hexagons never meet at a corner alone, so shapes and their background both connect six ways.
    /// Perimeters, borders and outlines follow the six sides of each cell. A transposed map has the
    /// same neighbours, but one that is flipped on a single axis does not.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let ring: Mask = ".##\n#.#\n##.".parse()?;
    /// assert_eq!(ring.holes(Topology::SIX).count(), 1);
    /// assert_eq!(ring.regions(Topology::SIX).get(1).unwrap().perimeter(), 18 + 6);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[doc(alias = "hex", alias = "hexagonal", alias = "axial")]
    pub const SIX: Self = Self { neighbourhood: Neighbourhood::Six, ..Self::FOUR };

    /// Cells are squares, and those that share a side or a corner are neighbours.
    pub const EIGHT: Self = Self { neighbourhood: Neighbourhood::Eight, ..Self::FOUR };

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
        self.neighbourhood.steps()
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
    pub(in crate::grid) const fn transposed(self) -> Self {
        Self { wraps_rows: self.wraps_cols, wraps_cols: self.wraps_rows, ..self }
    }
}

impl Default for Topology {
    fn default() -> Self {
        Self::FOUR
    }
}

/// Whether the neighbours that lie beyond an edge are counted as contacts. An axis that wraps has
/// no edges, so there it makes no difference.
///
/// **This is about counting, not about passing.** "Open" here does not mean that a cell can be
/// entered, as it does for [`Grid::flood`](crate::Grid::flood).
///
/// | | Each cell beyond the edge | Use it for |
/// | --- | --- | --- |
/// | `Edge::Closed` | Is **unset**, and adds 0 | Minesweeper's clues, Life, dilation |
/// | `Edge::Open` | Is **set**, and adds 1 | A mask of air with air all round it; a mask of walls with walls all round it |
///
/// ```
/// use gridperm::{Edge, Mask, Topology};
///
/// let nothing = Mask::new(3, 4);
/// assert_eq!(nothing.contacts(Topology::FOUR, Edge::Closed).row(0), [0, 0, 0, 0]);
/// assert_eq!(nothing.contacts(Topology::FOUR, Edge::Open).row(0), [2, 1, 1, 2]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Every cell beyond the edge counts as set, so it is a contact. In melting, it is air.
    #[default]
    Open,
    /// Every cell beyond the edge counts as unset, so it is no contact. In melting, it is a wall.
    Closed,
}
