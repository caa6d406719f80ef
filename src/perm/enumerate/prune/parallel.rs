//! Pruned enumerations on threads, each of which reads its paths into a buffer of its own.

use super::edges::Readable;
use super::pruning::{Best, Pruning, read_best};
use super::resumed::{ResumablePruning, map_so_far};
use crate::perm::search::{Bound, CheckpointError, Outcome};
use std::sync::Mutex;

/// With the `rayon` feature: the same answers on every thread of rayon's current pool.
impl<P: Readable<Choice: Send, Item: Send> + Clone + Send, L: Bound> Pruning<'_, P, L> {
    /// As [`Search::par_first`](crate::perm::Search::par_first).
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.par_first(), Some(vec![1, 4]));
    /// ```
    #[must_use]
    pub fn par_first(self) -> L::Answer<Option<Vec<P::Item>>> {
        L::answer(self.search.par_first().map(|first| first.map(P::items)))
    }

    /// As [`Search::par_count`](crate::perm::Search::par_count).
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.par_count(), 3);
    /// ```
    #[must_use]
    pub fn par_count(self) -> L::Answer<u64> {
        L::answer(self.search.par_count())
    }

    /// As [`Search::par_best`](crate::perm::Search::par_best).
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.par_best(|&left| left, |_| 0), Some((vec![1, 4], 0)));
    /// ```
    #[must_use]
    pub fn par_best<C: PartialOrd + Clone + Send>(
        self,
        cost: impl Fn(&P::Seen) -> C + Sync,
        lower_bound: impl Fn(&P::Seen) -> C + Sync,
    ) -> L::Answer<Best<P, C>> {
        let best = self.search.par_best(scoring::<P, C>(cost), scoring::<P, C>(lower_bound));
        L::answer(best.map(read_best::<P, C>))
    }

    /// As [`Search::par_for_each`](crate::perm::Search::par_for_each).
    ///
    /// ```
    #[doc = example_pruning!()]
    /// sums.par_for_each(|parts| assert_eq!(parts.iter().sum::<u8>(), 5));
    /// ```
    pub fn par_for_each(self, visit: impl Fn(&[P::Item]) + Sync) -> L::Answer<()> {
        L::answer(self.search.par_for_each(lending::<P, _>(visit)))
    }

    /// As [`Search::par_try_for_each`](crate::perm::Search::par_try_for_each).
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.par_try_for_each(|_| Err("enough")), Err("enough"));
    /// ```
    #[must_use]
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[P::Item]) -> Result<(), E> + Sync,
    ) -> L::Answer<Result<(), E>> {
        L::answer(self.search.par_try_for_each(lending::<P, _>(visit)))
    }
}

/// With the `rayon` feature: the same answers on every thread of rayon's current pool.
impl<P: Readable<Choice: Send, Item: Send> + Clone + Send> ResumablePruning<'_, '_, P> {
    /// As [`Resumable::par_count`](crate::perm::Resumable::par_count).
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
    /// assert_eq!(sums.par_count().unwrap().so_far, 3);
    /// ```
    pub fn par_count(self) -> Result<Outcome<u64>, CheckpointError> {
        self.0.par_count()
    }

    /// As [`Resumable::par_first`](crate::perm::Resumable::par_first).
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
    /// assert_eq!(sums.par_first().unwrap().so_far, Some(vec![1, 4]));
    /// ```
    pub fn par_first(self) -> Result<Outcome<Option<Vec<P::Item>>>, CheckpointError> {
        self.0.par_first().map(|outcome| map_so_far(outcome, |first| first.map(P::items)))
    }

    /// As [`Resumable::par_for_each`](crate::perm::Resumable::par_for_each).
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
    /// assert_eq!(sums.par_for_each(|parts| assert!(parts.len() < 3)).unwrap().so_far, 3);
    /// ```
    pub fn par_for_each(
        self,
        visit: impl Fn(&[P::Item]) + Sync,
    ) -> Result<Outcome<u64>, CheckpointError> {
        self.0.par_for_each(lending::<P, _>(visit))
    }

    /// As [`Resumable::par_try_for_each`](crate::perm::Resumable::par_try_for_each).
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
    /// assert_eq!(sums.par_try_for_each(|_| Err("enough")).unwrap().so_far, Err("enough"));
    /// ```
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[P::Item]) -> Result<(), E> + Sync,
    ) -> Result<Outcome<Result<u64, E>>, CheckpointError> {
        self.0.par_try_for_each(lending::<P, _>(visit))
    }

    /// As [`Resumable::par_best`](crate::perm::Resumable::par_best).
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
    /// assert_eq!(sums.par_best(|&left| left, |_| 0).unwrap().so_far, Some((vec![1, 4], 0)));
    /// ```
    pub fn par_best<C: PartialOrd + Clone + Send>(
        self,
        cost: impl Fn(&P::Seen) -> C + Sync,
        lower_bound: impl Fn(&P::Seen) -> C + Sync,
    ) -> Result<Outcome<Best<P, C>>, CheckpointError> {
        let outcome = self.0.par_best(scoring::<P, C>(cost), scoring::<P, C>(lower_bound))?;
        Ok(map_so_far(outcome, read_best::<P, C>))
    }
}

/// Makes a visitor of items one of paths.
fn lending<P: Readable<Item: Send>, R>(
    visit: impl Fn(&[P::Item]) -> R + Sync,
) -> impl Fn(&[P::Choice]) -> R + Sync {
    let buffers = Buffers::new();
    move |path| buffers.with(|buffer| visit(P::read(path, buffer)))
}

/// Makes a cost or a bound one of paths.
fn scoring<P: Readable<Item: Send>, C>(
    score: impl Fn(&P::Seen) -> C + Sync,
) -> impl Fn(&[P::Choice]) -> C + Sync {
    let buffers = Buffers::new();
    move |path| match P::SEES_ITEMS {
        true => buffers.with(|buffer| score(P::seen(path, buffer))),
        false => score(P::seen(path, &mut Vec::new())),
    }
}

/// A buffer for each thread.
struct Buffers<T>(Vec<Buffer<T>>);

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Buffer<T>(Mutex<Vec<T>>);

impl<T> Buffers<T> {
    fn new() -> Self {
        Self((0..rayon::current_num_threads()).map(|_| Buffer(Mutex::default())).collect())
    }

    /// A closure that blocks in rayon may be entered again on its thread, and gets a new buffer.
    fn with<R>(&self, work: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let own = self.0.get(rayon::current_thread_index().unwrap_or(0));
        match own.and_then(|buffer| buffer.0.try_lock().ok()) {
            Some(mut buffer) => work(&mut buffer),
            None => work(&mut Vec::new()),
        }
    }
}
