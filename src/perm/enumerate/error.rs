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
    /// The arrangement holds an item that was not given, holds it more often than it was given, or
    /// holds it where it cannot follow the items before it.
    #[error("the item at index {index} is not among the items, is used too often or is misplaced")]
    Unavailable {
        /// The first such item's index in the arrangement.
        index: usize,
    },
    /// The subset has too few items, or the partition's parts add up to too little.
    #[error("the arrangement is only the start of one: it needs more items")]
    Incomplete,
    /// Memory for one arrangement could not be allocated.
    #[error("an arrangement of {length} items does not fit in memory")]
    TooLong {
        /// The length of the longest arrangement.
        length: usize,
    },
}

impl RankError {
    #[inline]
    pub(super) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::WrongLength { expected, found }) }
    }
}
