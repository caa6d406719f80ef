//! Bounds on a search, and the type of answer that they bring.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// When a search should give up. Pass it to [`Search::within`](super::Search::within).
///
/// The deadline and the flag are checked before every step, so a search overruns them by at most
/// the step under way: one path's calls to the problem, or one call to a visitor.
///
/// ```
/// use gridperm::perm::{GaveUp, Limits, Search};
/// use std::sync::atomic::AtomicBool;
/// use std::time::{Duration, Instant};
#[doc = example_problem!()]
///
/// let soon = Limits::new().deadline(Instant::now() + Duration::from_millis(5));
/// assert_eq!(Search::new(Bits(60)).within(soon).count(), Err(GaveUp::Deadline));
///
/// let short = Limits::new().steps(1000);
/// assert_eq!(Search::new(Bits(60)).within(short).count(), Err(GaveUp::Steps));
/// assert_eq!(Search::new(Bits(3)).within(short).count(), Ok(8));
///
/// let stop = AtomicBool::new(true);
/// let stopped = Limits::new().cancelled_by(&stop);
/// assert_eq!(Search::new(Bits(60)).within(stopped).first(), Err(GaveUp::Cancelled));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Limits<'a> {
    pub(super) steps: Option<u64>,
    pub(super) deadline: Option<Instant>,
    pub(super) cancel: Option<&'a AtomicBool>,
}

impl<'a> Limits<'a> {
    /// No limit yet.
    ///
    /// ```
    /// use gridperm::perm::{Limits, Search};
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(3)).within(Limits::new()).count(), Ok(8));
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Visits at most `steps` paths, the empty one and rejected ones included, over all threads
    /// together. A range of [numbered choices](super::Choices::batch) counts as a path.
    ///
    /// Dividing a search among shards or threads takes steps too, unless it is
    /// [`Resumable`](super::Resumable). Threads take up to 4096 steps at a time, so one may give up
    /// while others have some left.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let count = |steps| Search::new(Bits(1)).within(Limits::new().steps(steps)).count();
    /// assert_eq!([count(2), count(3)], [Err(GaveUp::Steps), Ok(2)]);
    /// ```
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Gives up once `deadline` has passed.
    ///
    /// A search of over a thousand steps starts a thread that sleeps until then, or until the
    /// search ends. Where there are no threads, it reads the clock at every step. On
    /// `wasm32-unknown-unknown` there is no clock, so use [`steps`](Self::steps).
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let now = Limits::new().deadline(std::time::Instant::now());
    /// assert_eq!(Search::new(Bits(60)).within(now).count(), Err(GaveUp::Deadline));
    /// ```
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Gives up once any thread sets `flag`.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits, Search};
    /// use std::sync::atomic::{AtomicBool, Ordering};
    #[doc = example_problem!()]
    ///
    /// let stop = AtomicBool::new(false);
    /// let search = Search::new(Bits(60)).within(Limits::new().cancelled_by(&stop));
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| stop.store(true, Ordering::Relaxed));
    ///     assert_eq!(search.count(), Err(GaveUp::Cancelled));
    /// });
    /// ```
    pub fn cancelled_by(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Checks the flag and the deadline now, so that work outside a search, such as building an
    /// index for it, can obey the same limits. Only a search counts steps.
    ///
    /// Takes O(1) time, and reads the clock only if there is a deadline.
    ///
    /// # Errors
    ///
    /// [`GaveUp::Cancelled`] if the flag is set, or else [`GaveUp::Deadline`] if the deadline has
    /// passed.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits};
    ///
    /// assert_eq!(Limits::new().steps(0).check(), Ok(()));
    /// let now = Limits::new().deadline(std::time::Instant::now());
    /// assert_eq!(now.check(), Err(GaveUp::Deadline));
    /// ```
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            Err(GaveUp::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(GaveUp::Deadline)
        } else {
            Ok(())
        }
    }
}

/// The search reached one of its [`Limits`], so the answer is not known. To keep the work so far,
/// see [`Search::resume`](super::Search::resume).
///
/// ```
/// assert_eq!(gridperm::perm::GaveUp::Cancelled.to_string(), "the search was cancelled");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// It used up its steps.
    #[error("the search gave up at its limit on steps")]
    Steps,
    /// Its deadline passed.
    #[error("the search gave up at its deadline")]
    Deadline,
    /// Its flag was set.
    #[error("the search was cancelled")]
    Cancelled,
}

/// Whether a search can give up: [`Unlimited`] or [`Limited`]. It decides the type of each answer.
///
/// This marks a search as bounded by [`Limits`] or not. It has nothing to do with the bound of
/// branch and bound, for which see [`Search::best`](super::Search::best).
///
/// ```
/// use gridperm::perm::{Bound, Limits, Problem, Search};
#[doc = example_problem!()]
///
/// fn count<L: Bound>(search: Search<impl Problem, L>) -> L::Answer<u64> {
///     search.count()
/// }
/// assert_eq!(count(Search::new(Bits(3))), 8);
/// assert_eq!(count(Search::new(Bits(3)).within(Limits::new())), Ok(8));
/// ```
pub trait Bound: sealed::Sealed {
    /// `T` without limits, and `Result<T, GaveUp>` with them.
    type Answer<T>;

    /// Turns an outcome into this bound's answer. A wrapper around a search can thus always run a
    /// [`Limited`] one, and still give a plain value to a caller who set no limits.
    ///
    /// # Panics
    ///
    /// For [`Unlimited`], if `outcome` is an `Err`.
    ///
    /// ```
    /// use gridperm::perm::{Bound, GaveUp, Limited, Unlimited};
    ///
    /// assert_eq!(Unlimited::answer(Ok(7)), 7);
    /// assert_eq!(Limited::answer::<u64>(Err(GaveUp::Steps)), Err(GaveUp::Steps));
    /// ```
    fn answer<T>(outcome: Result<T, GaveUp>) -> Self::Answer<T>;
}

/// Marks a search that runs to its end, and so answers with a plain value. See [`Bound`] for an
/// example.
#[derive(Clone, Copy, Debug)]
pub enum Unlimited {}

/// Marks a search that has [`Limits`], and so answers with a `Result<_, GaveUp>`. See [`Bound`]
/// for an example.
#[derive(Clone, Copy, Debug)]
pub enum Limited {}

impl Bound for Unlimited {
    type Answer<T> = T;

    fn answer<T>(outcome: Result<T, GaveUp>) -> T {
        outcome.expect("only a limit makes a search give up")
    }
}

impl Bound for Limited {
    type Answer<T> = Result<T, GaveUp>;

    fn answer<T>(outcome: Result<T, GaveUp>) -> Result<T, GaveUp> {
        outcome
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Unlimited {}
    impl Sealed for super::Limited {}
}
