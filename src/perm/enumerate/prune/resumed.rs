//! [`ResumablePruning`]: a [`Pruning`](super::Pruning) that keeps its work.

use super::edges::Readable;
use super::pruning::{Best, lending, read_best, scoring};
use crate::perm::search::{CheckpointError, Outcome, Resumable};

/// A [`Pruning`](super::Pruning) with a checkpoint. It has the methods of a [`Resumable`], with the
/// same contracts.
///
/// ```
/// use gridperm::perm::{Checkpoint, Limits, Subsets};
///
/// let sparse = Subsets::new(0..10).prune(|set| matches!(set, [.., a, b] if a + 1 == *b));
/// let brief = sparse.within(Limits::new().steps(50));
/// let mut checkpoint = Checkpoint::new();
/// while brief.clone().resume(&mut checkpoint).count()?.gave_up.is_some() {}
/// assert_eq!(checkpoint.count(), 144);
/// # Ok::<(), gridperm::perm::CheckpointError>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct ResumablePruning<'a, 'c, P>(pub(super) Resumable<'a, 'c, P>);

impl<P: Readable> ResumablePruning<'_, '_, P> {
    /// As [`Resumable::fingerprint`].
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert!(sums.fingerprint("sums of 5").count().is_ok());
    /// ```
    pub fn fingerprint(self, input: impl AsRef<[u8]>) -> Self {
        Self(self.0.fingerprint(input))
    }

    /// As [`Resumable::count`].
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert_eq!(sums.count().unwrap().so_far, 3);
    /// ```
    pub fn count(self) -> Result<Outcome<u64>, CheckpointError> {
        self.0.count()
    }

    /// As [`Resumable::first`].
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert_eq!(sums.first().unwrap().so_far, Some(vec![1, 4]));
    /// ```
    pub fn first(self) -> Result<Outcome<Option<Vec<P::Item>>>, CheckpointError> {
        self.0.first().map(|outcome| map_so_far(outcome, |first| first.map(P::items)))
    }

    /// As [`Resumable::for_each`].
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert_eq!(sums.for_each(|parts| assert!(parts.len() < 3)).unwrap().so_far, 3);
    /// ```
    pub fn for_each(self, visit: impl FnMut(&[P::Item])) -> Result<Outcome<u64>, CheckpointError> {
        self.0.for_each(lending::<P, _>(visit))
    }

    /// As [`Resumable::try_for_each`].
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert_eq!(sums.try_for_each(|parts| Err(parts[1])).unwrap().so_far, Err(4));
    /// ```
    pub fn try_for_each<E>(
        self,
        visit: impl FnMut(&[P::Item]) -> Result<(), E>,
    ) -> Result<Outcome<Result<u64, E>>, CheckpointError> {
        self.0.try_for_each(lending::<P, _>(visit))
    }

    /// As [`Resumable::best`].
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// let mut checkpoint = Checkpoint::new();
    /// let sums = sums.resume(&mut checkpoint);
    /// assert_eq!(sums.best(|&left| left, |_| 0).unwrap().so_far, Some((vec![1, 4], 0)));
    /// ```
    pub fn best<C: PartialOrd + Clone>(
        self,
        cost: impl Fn(&P::Seen) -> C,
        lower_bound: impl Fn(&P::Seen) -> C,
    ) -> Result<Outcome<Best<P, C>>, CheckpointError> {
        let outcome = self.0.best(scoring::<P, C>(cost), scoring::<P, C>(lower_bound))?;
        Ok(map_so_far(outcome, read_best::<P, C>))
    }
}

pub(super) fn map_so_far<A, B>(outcome: Outcome<A>, map: impl FnOnce(A) -> B) -> Outcome<B> {
    Outcome { so_far: map(outcome.so_far), gave_up: outcome.gave_up }
}
