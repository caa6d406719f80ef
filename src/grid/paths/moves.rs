//! [`Moves`]: the steps that a traveller may take, and what they cost.

use crate::grid::geometry::Topology;

/// The steps that a search with costs may take. Wherever it is asked for, a [`Topology`] serves too.
///
/// A step costs what it takes to enter its cell, times the straight or the diagonal step cost. By
/// default both are 1, and a diagonal step may cut a corner. Only [`Topology::EIGHT`] has diagonal
/// steps: all six sides of a hexagon are straight.
///
/// ```
/// use gridperm::{Grid, Topology, grid::Moves};
///
/// let yard: Grid<char> = ".#\n..".parse()?;
/// let cost_to_corner = |moves: Moves| {
///     yard.costs([(0, 0)], moves, |&c| (c == '.').then_some(1)).unwrap().get((1, 1))
/// };
/// let octile = Moves::from(Topology::EIGHT).step_costs(10, 14);
/// assert_eq!(cost_to_corner(octile), Some(14));
/// assert_eq!(cost_to_corner(octile.cut_corners(false)), Some(20));
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Moves {
    pub(super) topology: Topology,
    pub(super) straight: u32,
    pub(super) diagonal: u32,
    pub(super) cuts_corners: bool,
}

impl Moves {
    /// What a straight and a diagonal step cost, for each unit that their cell does. Any two
    /// numbers will do; 10 and 14, or 70 and 99, are close to a true diagonal.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Moves};
    ///
    /// let moves = Moves::from(Topology::EIGHT).step_costs(2, 3);
    /// let mud = Grid::new(2, 3, 5).costs([(0, 0)], moves, |&cost| Some(cost))?;
    /// assert_eq!(mud.get((1, 2)), Some(5 * 2 + 5 * 3));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub const fn step_costs(self, straight: u32, diagonal: u32) -> Self {
        Self { straight, diagonal, ..self }
    }

    /// With `false`, a diagonal step needs both cells beside it open. Where costs go by step, the
    /// straight steps into both must be allowed.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Moves};
    ///
    /// let open: Mask = "#.\n.#".parse()?;
    /// let moves = Moves::from(Topology::EIGHT);
    /// assert!(open.path((0, 0), (1, 1), moves)?.is_some());
    /// assert!(open.path((0, 0), (1, 1), moves.cut_corners(false))?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn cut_corners(self, cuts_corners: bool) -> Self {
        Self { cuts_corners, ..self }
    }
}

impl From<Topology> for Moves {
    #[inline]
    fn from(topology: Topology) -> Self {
        Self { topology, straight: 1, diagonal: 1, cuts_corners: true }
    }
}
