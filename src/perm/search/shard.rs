//! A fixed part of a search.

use std::fmt;
use std::str::FromStr;

/// Part `index` of `count` fixed, disjoint and roughly even parts of a search, numbered from 0.
///
/// The tree is cut at the first level that has 512 paths for each shard, and these are dealt out
/// like cards. The deal depends on the problem, on `count`, on any seed and on this crate's
/// version, not on the machine or its threads. So any job runner can spread a search, and the
/// counts add up:
///
/// ```sh
/// seq 0 7 | parallel queens 18 --shard {}/8 | paste -sd+ | bc
/// sbatch --array 0-7 --wrap 'queens 18 --shard $SLURM_ARRAY_TASK_ID/8'
/// ```
///
/// In branch and bound, the best of the shards' answers is the optimum, whether they share a bound
/// or each has its own. A bound in [`best`](super::Search::best), in
/// [`prune`](crate::perm::Arrangements::prune) or in
/// [`Problem::rejects`](super::Problem::rejects) has no part in the deal. A bound in
/// [`Problem::choices`](super::Problem::choices) changes the tree that is dealt. A shard that
/// sees such a change also searches all below it, so there the shards overlap.
///
/// ```
/// use gridperm::perm::{Search, Shard};
#[doc = example_problem!()]
///
/// assert_eq!("1/4".parse(), Shard::new(1, 4));
/// let counts = (0..4).map(|i| Search::new(Bits(12)).shard(Shard::new(i, 4).unwrap()).count());
/// assert_eq!(counts.collect::<Vec<_>>(), [1024; 4]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Why there is no such [`Shard`].
///
/// ```
/// use gridperm::perm::{Shard, ShardError};
///
/// assert_eq!("half".parse::<Shard>(), Err(ShardError::Malformed));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// The index is not below the count.
    #[error(
        "there is no shard {index} of {count}: shards are numbered from 0, up to but not \
         including their count"
    )]
    OutOfRange {
        /// The shard that was asked for.
        index: u32,
        /// How many there are.
        count: u32,
    },
    /// The text is not two numbers around a slash.
    #[error("a shard is written INDEX/COUNT, such as 0/8")]
    Malformed,
}

impl Shard {
    /// Shard `index` of `count`.
    ///
    /// # Errors
    /// Unless `index < count`.
    ///
    /// ```
    /// use gridperm::perm::Shard;
    ///
    /// assert!(Shard::new(7, 8).is_ok() && Shard::new(8, 8).is_err());
    /// ```
    pub fn new(index: u32, count: u32) -> Result<Self, ShardError> {
        if index < count {
            Ok(Self { index, count })
        } else {
            Err(ShardError::OutOfRange { index, count })
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub(super) fn count(self) -> u32 {
        self.count
    }

    /// Whether the piece with this number falls to this shard.
    pub(super) fn is_dealt(self, piece: u64) -> bool {
        let count = u64::from(self.count);
        // Each round starts somewhere else, so that no shard gets every last choice of a regular
        // tree.
        let start = (piece / count).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (piece % count + start) % count == u64::from(self.index)
    }
}

/// The whole search: shard 0 of 1.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, count) = text.split_once('/').ok_or(ShardError::Malformed)?;
        let number = |digits: &str| digits.trim().parse().map_err(|_| ShardError::Malformed);
        Self::new(number(index)?, number(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
