//! The position of a cell.

use std::fmt;

/// The position of a cell, counted from 0 at the top left. Positions sort in reading order.
///
/// Wherever a position is taken, a `(row, col)` pair serves too, as does a reference to either.
///
/// ```
/// use gridperm::Pos;
///
/// assert_eq!(Pos::from((1, 4)), Pos { row: 1, col: 4 });
/// assert!(Pos::new(0, 9) < Pos::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// How far down.
    pub row: usize,
    /// How far to the right.
    pub col: usize,
}

impl Pos {
    /// The position at `row` and `col`.
    ///
    /// ```
    /// assert_eq!(gridperm::Pos::new(2, 3).to_string(), "(2, 3)");
    /// ```
    #[inline]
    #[must_use]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<&(usize, usize)> for Pos {
    #[inline]
    fn from(pair: &(usize, usize)) -> Self {
        Self::from(*pair)
    }
}

impl From<&Pos> for Pos {
    #[inline]
    fn from(pos: &Pos) -> Self {
        *pos
    }
}

impl From<Pos> for (usize, usize) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.row, pos.col)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
