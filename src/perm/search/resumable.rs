//! [`Resumable`]: the ways to ask for the answer of a search that keeps its work.

use super::checkpoint::{Checkpoint, CheckpointError, Question};
use super::driver::break_on_error;
use super::monitor::Options;
use super::problem::Problem;
use super::random::extend_hash;
use super::resumption::{Best, Outcome, Resumed, Resumption};
use super::team::Team;

/// A search that goes on from a [`Checkpoint`], and writes its work back however it ends. Made by
/// [`Search::resume`](super::Search::resume).
///
/// Over all runs, each solution is counted or visited once, and the first and the best are those of
/// one unbroken search. Runs may differ in their limits and their threads, but must have the same
/// problem, seed and shard, and ask for the same kind of answer. If a closure panics, the
/// checkpoint stays as it was.
///
/// [`Problem::choices`] must give the same choices in every run, so a bound belongs in
/// [`best`](Self::best) or in [`Problem::rejects`]. Before anything is visited, the fingerprint is
/// checked, and so is the number of choices, or the range given to
/// [`batch`](super::Choices::batch), along each stored path.
///
/// Finding the place again and dividing the work take no steps, so every run with a step to spend
/// gets further. The check takes a call to `choices` for each stored path, whatever the limits.
///
/// ```
/// use gridperm::perm::{Checkpoint, GaveUp, Limits, Search};
#[doc = example_problem!()]
///
/// let mut checkpoint = Checkpoint::new();
/// let brief = Search::new(Bits(10)).within(Limits::new().steps(1000));
/// let outcome = brief.resume(&mut checkpoint).count()?;
/// assert_eq!((outcome.so_far, outcome.gave_up), (498, Some(GaveUp::Steps)));
///
/// let outcome = Search::new(Bits(10)).resume(&mut checkpoint).count()?;
/// assert_eq!((outcome.so_far, outcome.gave_up), (1024, None));
/// # Ok::<(), gridperm::perm::CheckpointError>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Resumable<'a, 'c, P> {
    problem: P,
    options: Options<'a>,
    checkpoint: &'c mut Checkpoint,
    fingerprint: u64,
}

impl<'a, 'c, P: Problem> Resumable<'a, 'c, P> {
    pub(super) fn new(problem: P, options: Options<'a>, checkpoint: &'c mut Checkpoint) -> Self {
        Self { fingerprint: problem.fingerprint(), problem, options, checkpoint }
    }

    /// Adds `input` to the problem's [`fingerprint`](Problem::fingerprint). Give it whatever the
    /// search cannot see: the data that closures capture, and what a cost is worked out from. Takes
    /// O(n) time for n bytes.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, CheckpointError, Search};
    #[doc = example_problem!()]
    ///
    /// let mut checkpoint = Checkpoint::new();
    /// let mut count = |n| {
    ///     Search::new(Bits(n)).resume(&mut checkpoint).fingerprint(n.to_string()).count()
    /// };
    /// assert!(count(3).is_ok());
    /// assert_eq!(count(4), Err(CheckpointError::OtherProblem));
    /// ```
    pub fn fingerprint(mut self, input: impl AsRef<[u8]>) -> Self {
        let bytes = input.as_ref();
        let start = extend_hash(self.fingerprint, bytes.len() as u64);
        self.fingerprint = bytes.iter().map(|&byte| byte.into()).fold(start, extend_hash);
        self
    }

    /// The number of solutions so far, as [`Search::count`](super::Search::count) counts them.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(10)).resume(&mut Checkpoint::new()).count()?.so_far, 1024);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn count(self) -> Result<Outcome<u64>, CheckpointError> {
        let (problem, resumption) = self.start(Question::Count)?;
        resumption.count(|monitor| Team::alone(problem, monitor, |worker| worker.count(monitor)))
    }

    /// Calls `visit`, in order, with each solution that no earlier run has visited, and gives how
    /// many all runs have visited.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let search = Search::new(Bits(2)).within(Limits::new().steps(4));
    /// let mut checkpoint = Checkpoint::new();
    /// let mut seen = Vec::new();
    /// for _ in 0..2 {
    ///     let run = search.clone().resume(&mut checkpoint);
    ///     let _ = run.for_each(|bits| seen.push(bits.to_vec()))?;
    /// }
    /// assert_eq!(seen, [[0, 0], [0, 1], [1, 0], [1, 1]]);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn for_each(
        self,
        mut visit: impl FnMut(&[P::Choice]),
    ) -> Result<Outcome<u64>, CheckpointError> {
        let outcome = self.try_for_each(|path| {
            visit(path);
            Ok(())
        });
        outcome.map(without_error)
    }

    /// Like [`for_each`](Self::for_each), but stops at the first `Err` and returns it. That
    /// solution has been visited, so the next run starts after it.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let mut checkpoint = Checkpoint::new();
    /// let mut next =
    ///     || Search::new(Bits(2)).resume(&mut checkpoint).try_for_each(|bits| Err(bits[1]));
    /// assert_eq!([next()?.so_far, next()?.so_far], [Err(0), Err(1)]);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn try_for_each<E>(
        self,
        mut visit: impl FnMut(&[P::Choice]) -> Result<(), E>,
    ) -> Result<Outcome<Result<u64, E>>, CheckpointError> {
        let (problem, resumption) = self.start(Question::Visit)?;
        let mut error = None;
        let outcome = resumption.count(|monitor| {
            Team::alone(problem, monitor, |worker| {
                error = worker.solve(monitor, |path| break_on_error(visit(path)))?.break_value();
                Ok(())
            })
        });
        Ok(with_error(outcome?, error))
    }

    /// The first solution, once one has been found.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let outcome = Search::new(Bits(3)).resume(&mut Checkpoint::new()).first()?;
    /// assert_eq!(outcome.so_far, Some(vec![0, 0, 0]));
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn first(self) -> Result<Outcome<Option<Vec<P::Choice>>>, CheckpointError>
    where
        P::Choice: Clone,
    {
        self.minimise(Question::First, |_| (), |_| ()).map(without_cost)
    }

    /// The best solution so far and its cost, as [`Search::best`](super::Search::best) finds them.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let zeros = |bits: &[u8]| bits.iter().filter(|&&bit| bit == 0).count();
    /// let brief = Search::new(Bits(3)).within(Limits::new().steps(5));
    /// let outcome = brief.resume(&mut Checkpoint::new()).best(zeros, zeros)?;
    /// assert_eq!(outcome.so_far, Some((vec![0, 0, 1], 2)));
    /// assert!(outcome.gave_up.is_some());
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn best<C: PartialOrd + Clone>(
        self,
        cost: impl Fn(&[P::Choice]) -> C,
        lower_bound: impl Fn(&[P::Choice]) -> C,
    ) -> Result<Outcome<Best<P, C>>, CheckpointError>
    where
        P::Choice: Clone,
    {
        self.minimise(Question::Best, cost, lower_bound)
    }

    fn minimise<C: PartialOrd + Clone>(
        self,
        question: Question,
        cost: impl Fn(&[P::Choice]) -> C,
        lower_bound: impl Fn(&[P::Choice]) -> C,
    ) -> Resumed<Best<P, C>>
    where
        P::Choice: Clone,
    {
        let (problem, resumption) = self.start(question)?;
        resumption.best(problem, &cost, |problem, monitor, best| {
            Team::alone(problem, monitor, |worker| {
                best.improve(worker, monitor, &cost, lower_bound)
            })
        })
    }

    fn start(self, question: Question) -> Result<(P, Resumption<'a, 'c>), CheckpointError> {
        Resumption::start(self.problem, self.options, self.checkpoint, question, self.fingerprint)
    }
}

/// The same answers on every thread of rayon's current pool, each with a clone of the problem.
#[cfg(feature = "rayon")]
impl<P: Problem<Choice: Send> + Clone + Send> Resumable<'_, '_, P> {
    /// [`count`](Self::count) on threads.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(12)).resume(&mut Checkpoint::new()).par_count()?.so_far, 4096);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn par_count(self) -> Result<Outcome<u64>, CheckpointError> {
        let (problem, resumption) = self.start(Question::Count)?;
        resumption.count(|monitor| {
            Team::on_every_thread(problem, monitor, |worker| worker.count(monitor))
        })
    }

    /// [`for_each`](Self::for_each) on threads, in no fixed order.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let outcome = Search::new(Bits(12)).resume(&mut Checkpoint::new()).par_for_each(|_| ())?;
    /// assert_eq!(outcome.so_far, 4096);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn par_for_each(
        self,
        visit: impl Fn(&[P::Choice]) + Sync,
    ) -> Result<Outcome<u64>, CheckpointError> {
        let outcome = self.par_try_for_each(|path| {
            visit(path);
            Ok(())
        });
        outcome.map(without_error)
    }

    /// Like [`par_for_each`](Self::par_for_each), but stops soon after any `Err`, and returns one.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let search = Search::new(Bits(60));
    /// let outcome = search.resume(&mut Checkpoint::new()).par_try_for_each(|_| Err(7))?;
    /// assert_eq!(outcome.so_far, Err(7));
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[P::Choice]) -> Result<(), E> + Sync,
    ) -> Result<Outcome<Result<u64, E>>, CheckpointError> {
        let (problem, resumption) = self.start(Question::Visit)?;
        let mut error = None;
        let outcome = resumption.count(|monitor| {
            let (team, failure) = Team::visit_on_every_thread(problem, monitor, visit);
            error = failure;
            team
        });
        Ok(with_error(outcome?, error))
    }

    /// [`first`](Self::first) on threads. If it gives up, an earlier solution may still be found.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let outcome = Search::new(Bits(12)).resume(&mut Checkpoint::new()).par_first()?;
    /// assert_eq!(outcome.so_far, Some(vec![0; 12]));
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn par_first(self) -> Result<Outcome<Option<Vec<P::Choice>>>, CheckpointError>
    where
        P::Choice: Clone,
    {
        self.par_minimise(Question::First, |_| (), |_| ()).map(without_cost)
    }

    /// [`best`](Self::best) on threads, which share the best cost so far.
    ///
    /// # Errors
    ///
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let zeros = |bits: &[u8]| bits.iter().filter(|&&bit| bit == 0).count();
    /// let outcome = Search::new(Bits(12)).resume(&mut Checkpoint::new()).par_best(zeros, zeros)?;
    /// assert_eq!(outcome.so_far, Some((vec![1; 12], 0)));
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn par_best<C: PartialOrd + Clone + Send>(
        self,
        cost: impl Fn(&[P::Choice]) -> C + Sync,
        lower_bound: impl Fn(&[P::Choice]) -> C + Sync,
    ) -> Result<Outcome<Best<P, C>>, CheckpointError>
    where
        P::Choice: Clone,
    {
        self.par_minimise(Question::Best, cost, lower_bound)
    }

    fn par_minimise<C: PartialOrd + Clone + Send>(
        self,
        question: Question,
        cost: impl Fn(&[P::Choice]) -> C + Sync,
        lower_bound: impl Fn(&[P::Choice]) -> C + Sync,
    ) -> Resumed<Best<P, C>>
    where
        P::Choice: Clone,
    {
        let (problem, resumption) = self.start(question)?;
        resumption.best(problem, &cost, |problem, monitor, best| {
            Team::on_every_thread(problem, monitor, |worker| {
                best.improve(worker, monitor, &cost, &lower_bound)
            })
        })
    }
}

fn with_error<E>(outcome: Outcome<u64>, error: Option<E>) -> Outcome<Result<u64, E>> {
    Outcome { so_far: error.map_or(Ok(outcome.so_far), Err), gave_up: outcome.gave_up }
}

fn without_error(outcome: Outcome<Result<u64, !>>) -> Outcome<u64> {
    let Ok(so_far) = outcome.so_far;
    Outcome { so_far, gave_up: outcome.gave_up }
}

/// The first solution is the best when all cost the same.
fn without_cost<T>(outcome: Outcome<Option<(T, ())>>) -> Outcome<Option<T>> {
    Outcome { so_far: outcome.so_far.map(|(path, ())| path), gave_up: outcome.gave_up }
}
