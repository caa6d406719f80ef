//! Why counting or ranking can fail.

/// Why a total, a rank or an arrangement could not be given.
///
/// ```
/// use gridperm::perm::{Permutations, RankError};
///
/// assert_eq!(Permutations::new(0..35, 35).total(), Err(RankError::Overflow));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RankError {
    /// The answer is above `u128::MAX`.
    #[error("the number of arrangements does not fit in 128 bits")]
    Overflow,
    /// No arrangement has this rank.
    #[error("rank {rank} is out of range: there are {total} arrangements, ranked from 0")]
    OutOfRange {
        /// The rank asked for.
        rank: u128,
        /// The number of arrangements.
        total: u128,
    },
    /// The arrangement does not have `k` items.
    #[error("the arrangement has {found} items, not {expected}")]
    WrongLength {
        /// The enumeration's `k`.
        expected: usize,
        /// The arrangement's length.
        found: usize,
    },
    /// The arrangement holds an item that was not given, or holds it more often than it was given.
    #[error("the item at index {index} is not among the items, or is used too often")]
    Unavailable {
        /// The first such item's index in the arrangement.
        index: usize,
    },
}
