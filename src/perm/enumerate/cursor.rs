//! What each kind of arrangement supplies to [`Arrangements`](super::Arrangements).

use super::error::RankError;
use super::pool::Pool;

/// Whether order matters in an arrangement: [`Ordered`](super::Ordered) or
/// [`Unordered`](super::Unordered).
///
/// It cannot be implemented outside this crate, but serves to write code for both.
///
/// ```
/// use gridperm::perm::{Arrangements, Combinations, Kind, Permutations};
///
/// fn fifth<K: Kind>(mut all: Arrangements<u8, K>) -> Option<Vec<u8>> {
///     all.nth(4)
/// }
/// assert_eq!(fifth(Permutations::new(0..4, 2)), Some(vec![1, 2]));
/// assert_eq!(fifth(Combinations::new(0..4, 2)), Some(vec![1, 3]));
/// ```
pub trait Kind: Cursor + Clone + std::fmt::Debug + Send + Sync {}

/// A position among the arrangements of a pool that has at least k items.
///
/// `items` is the cursor's working copy, whose first k are the current arrangement. A *pick* is an
/// index into the sorted pool. The trait is not exported, which seals [`Kind`]. The parent
/// module lists what is assumed of every kind.
pub trait Cursor: Sized {
    /// Whether any unused item may come next. If not, the picks of an arrangement ascend.
    const ORDER_MATTERS: bool;

    /// The first position, and its `items`.
    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>);

    /// Moves to the arrangement with these picks.
    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>);

    /// Moves to the next arrangement, if there is one.
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool;

    /// Visits the current arrangement and all after it. If `visit` fails or panics, the cursor
    /// stays on the arrangement that it was given.
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E>;

    /// The last arrangement.
    fn last<T>(pool: Pool<T>) -> Vec<T>;

    /// The number of arrangements, if it fits.
    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128>;

    /// The rank of an arrangement of k items.
    fn rank<T: Ord>(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError>;

    /// The picks of the arrangement with this rank, if there is one.
    fn unrank<T: Ord>(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<usize>>;
}
