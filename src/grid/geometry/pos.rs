//! The position of a cell.

use std::fmt;

/// The position of a cell, counted from 0 at the top left. Positions sort in reading order.
///
/// Wherever a position is taken, a `(row, col)` pair serves too, as does a reference to either.
/// A pair of `i16`, `i32`, `i64` or `isize`, also in the order `(row, col)`, converts both ways with
/// `try_from`.
///
/// ```
/// use gridperm::Pos;
///
/// assert_eq!(Pos::from((1, 4)), Pos { row: 1, col: 4 });
/// assert!(Pos::new(0, 9) < Pos::new(1, 0));
///
/// assert_eq!(Pos::try_from((1_i32, 4_i32)), Ok(Pos::new(1, 4)));
/// assert_eq!(<(i32, i32)>::try_from(Pos::new(1, 4)), Ok((1, 4)));
/// assert!(Pos::try_from((-1, 4)).is_err());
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

macro_rules! signed_pairs {
    ($($int:ty)*) => {$(
        impl TryFrom<($int, $int)> for Pos {
            type Error = PosError;

            #[inline]
            fn try_from((row, col): ($int, $int)) -> Result<Self, PosError> {
                match (row.try_into(), col.try_into()) {
                    (Ok(row), Ok(col)) => Ok(Self { row, col }),
                    _ => Err(PosError { row: row as i128, col: col as i128, target: "usize" }),
                }
            }
        }

        impl TryFrom<Pos> for ($int, $int) {
            type Error = PosError;

            #[inline]
            fn try_from(Pos { row, col }: Pos) -> Result<Self, PosError> {
                let target = stringify!($int);
                match (row.try_into(), col.try_into()) {
                    (Ok(row), Ok(col)) => Ok((row, col)),
                    _ => Err(PosError { row: row as i128, col: col as i128, target }),
                }
            }
        }
    )*};
}

signed_pairs!(i16 i32 i64 isize);

/// A pair of signed numbers that is no [`Pos`], or a `Pos` too large for such a pair.
///
/// ```
/// let error = gridperm::Pos::try_from((2_i32, -1_i32)).unwrap_err();
/// assert_eq!(error.to_string(), "the position (2, -1) has a negative column");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the position ({row}, {col}) {}", self.cause())]
pub struct PosError {
    row: i128,
    col: i128,
    /// The name of the integer type that was asked for.
    target: &'static str,
}

impl PosError {
    fn cause(&self) -> String {
        match self {
            Self { row: ..0, .. } => "has a negative row".to_owned(),
            Self { col: ..0, .. } => "has a negative column".to_owned(),
            Self { target, .. } => format!("does not fit a pair of {target}"),
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
