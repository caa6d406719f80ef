//! [`Search`]: a problem with its options, and the ways to ask for its answer on one thread.

use super::checkpoint::Checkpoint;
use super::incumbent::{Incumbent, Solution};
use super::limits::{Bound, GaveUp, Limited, Limits, Unlimited};
use super::monitor::{Monitor, Options};
use super::problem::Problem;
use super::resumable::Resumable;
use super::resumption::Best;
use super::shard::Shard;
use super::solutions::Solutions;
use super::team::Team;
use super::worker::Worker;
use std::marker::PhantomData;
use std::mem;
use std::ops::ControlFlow;
use std::sync::Arc;

/// A depth-first search of a [`Problem`], whose solutions come in the order of its choices.
///
/// It takes a few nanoseconds for each path that it visits, beyond the problem's own time. Its
/// memory is the path and the untried choices along it, all on the heap, so any depth is safe.
///
/// The `L::Answer<T>` that a method returns is plain `T`, until [`within`](Self::within) makes it
/// `Result<T, GaveUp>`.
///
/// ```
/// use gridperm::perm::Search;
#[doc = example_problem!()]
///
/// assert_eq!(Search::new(Bits(2)).first(), Some(vec![0, 0]));
/// assert_eq!(Search::new(Bits(2)).count(), 4);
///
/// let mut ones = 0;
/// Search::new(Bits(2)).for_each(|bits| ones += bits[0] + bits[1]);
/// assert_eq!(ones, 4);
///
/// let lazily: Vec<_> = Search::new(Bits(2)).into_iter().skip(2).collect();
/// assert_eq!(lazily, [[1, 0], [1, 1]]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Search<'a, P, L = Unlimited> {
    problem: P,
    options: Options<'a>,
    bound: PhantomData<L>,
}

impl<P: Problem> Search<'_, P> {
    /// A search of the whole of `problem`, without limits.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(0)).count(), 1);
    /// ```
    pub fn new(problem: P) -> Self {
        Self::with_options(problem, Options::default())
    }
}

impl<'a, P: Problem, L: Bound> Search<'a, P, L> {
    fn with_options(problem: P, options: Options<'a>) -> Self {
        Self { problem, options, bound: PhantomData }
    }

    /// Gives up at these [`Limits`], in place of any earlier ones. Every answer becomes a `Result`,
    /// so that "there is none", `Ok(None)`, cannot be taken for "gave up", `Err(_)`.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let brief = Search::new(Bits(60)).within(Limits::new().steps(100));
    /// assert_eq!(brief.clone().first(), Ok(Some(vec![0; 60])));
    /// assert_eq!(brief.count(), Err(GaveUp::Steps));
    /// ```
    pub fn within(self, limits: Limits<'a>) -> Search<'a, P, Limited> {
        Search::with_options(self.problem, Options { limits, ..self.options })
    }

    /// Searches only this [`Shard`] of the tree.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(12)).shard("0/2".parse()?).count(), 2048);
    /// # Ok::<(), gridperm::perm::ShardError>(())
    /// ```
    pub fn shard(mut self, shard: Shard) -> Self {
        self.options.shard = shard;
        self
    }

    /// Tries each path's choices in a random order that `seed` fixes, for varied answers.
    ///
    /// The solutions are the same, and "first" means first in that order. It is the same on every
    /// platform, on any number of threads and in later releases. Shards with the same seed divide
    /// the search as usual. Each order of a path's choices is equally likely, but each solution is
    /// not. Choices that come in [batches](super::Choices::batch), as over 64 of a pruned
    /// enumeration do, are shuffled a range at a time. Shuffling takes O(1) time for each choice.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// let first = |seed| Search::new(Bits(20)).seed(seed).first();
    /// assert_eq!(first(1), first(1));
    /// assert_ne!(first(1), first(2));
    /// assert_eq!(Search::new(Bits(10)).seed(1).count(), 1024);
    /// ```
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// Goes on from `checkpoint`, which may be new, and keeps the work in it. A search that gives
    /// up then answers with what it has so far. Call it after the other options; see [`Resumable`].
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let search = Search::new(Bits(2)).within(Limits::new().steps(4));
    /// let mut checkpoint = Checkpoint::new();
    /// assert_eq!(search.clone().resume(&mut checkpoint).count()?.so_far, 2);
    /// assert_eq!(search.resume(&mut checkpoint).count()?.so_far, 4);
    /// # Ok::<(), gridperm::perm::CheckpointError>(())
    /// ```
    pub fn resume<'c>(self, checkpoint: &'c mut Checkpoint) -> Resumable<'a, 'c, P> {
        Resumable::new(self.problem, self.options, checkpoint)
    }

    /// Calls `report` with the fraction done, about 40 times a second for each thread, one call at
    /// a time. The fraction only rises, and is 1 when the whole search is done. It is an estimate,
    /// which takes the choices at each level to be equally hard. If quick steps suddenly turn slow,
    /// the next call may wait for up to 4,096 of them. On `wasm32-unknown-unknown`, which has no
    /// clock, it is called every 65,536 steps.
    ///
    /// ```
    /// use gridperm::perm::Search;
    /// use std::sync::Mutex;
    #[doc = example_problem!()]
    ///
    /// let bar = Mutex::new(0.0);
    /// let count = Search::new(Bits(10)).on_progress(|done| *bar.lock().unwrap() = done).count();
    /// assert_eq!((count, *bar.lock().unwrap()), (1024, 1.0));
    /// ```
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'a) -> Self {
        self.options.progress = Some(Arc::new(report));
        self
    }

    /// The first solution, if there is one.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(3)).first(), Some(vec![0, 0, 0]));
    /// ```
    #[must_use]
    pub fn first(self) -> L::Answer<Option<Vec<P::Choice>>> {
        let outcome = self.solve(|path| ControlFlow::Break(mem::take(path)));
        L::answer(outcome.map(ControlFlow::break_value))
    }

    /// The number of solutions. Only [`Problem::count_from`] can reach `u64::MAX`, which stands for
    /// that many or more.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(10)).count(), 1024);
    /// ```
    #[must_use]
    pub fn count(self) -> L::Answer<u64> {
        let (problem, monitor) = self.start();
        let team = Team::alone(problem, &monitor, |worker| worker.count(&monitor));
        L::answer(team.finish(&monitor, team.found()))
    }

    /// The solution with the least `cost`, and that cost, by branch and bound. Of equally good
    /// solutions it gives the first.
    ///
    /// `lower_bound` gets a path that is neither empty nor a solution, and may not be more than the
    /// cost of any solution that starts with it. A path is skipped if its bound cannot beat the
    /// best so far, so a tight bound and good choices first make the search quick. To maximise,
    /// wrap both in [`Reverse`](std::cmp::Reverse). Floats serve too: a solution whose cost is NaN
    /// is passed over, and a bound of NaN skips nothing.
    ///
    /// To keep the best so far when a limit is reached, call [`resume`](Self::resume) first.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// // Give each worker a job, in the fewest hours.
    /// let hours = [[9, 2, 7], [6, 4, 3], [5, 8, 1]];
    /// let total =
    ///     |jobs: &[usize]| jobs.iter().zip(hours).map(|(&job, row)| row[job]).sum::<u32>();
    /// let best = Permutations::new(0..3, 3).prune(|_| false).best(total, total);
    /// assert_eq!(best, Some((vec![1, 0, 2], 9)));
    /// ```
    #[must_use]
    pub fn best<C: PartialOrd + Clone>(
        self,
        cost: impl Fn(&[P::Choice]) -> C,
        lower_bound: impl Fn(&[P::Choice]) -> C,
    ) -> L::Answer<Best<P, C>>
    where
        P::Choice: Clone,
    {
        let (problem, monitor) = self.start();
        let best = Incumbent::new();
        let team = Team::alone(problem, &monitor, |worker| {
            best.improve(worker, &monitor, cost, lower_bound)
        });
        L::answer(team.finish(&monitor, best.into_best().map(Solution::into_answer)))
    }

    /// Calls `visit` with each solution in order, allocating nothing for it.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// let mut seen = Vec::new();
    /// Search::new(Bits(2)).for_each(|bits| seen.push(2 * bits[0] + bits[1]));
    /// assert_eq!(seen, [0, 1, 2, 3]);
    /// ```
    pub fn for_each(self, mut visit: impl FnMut(&[P::Choice])) -> L::Answer<()> {
        let outcome = self.solve(|path| {
            visit(path);
            ControlFlow::<()>::Continue(())
        });
        L::answer(outcome.map(drop))
    }

    /// Like [`for_each`](Self::for_each), but stops at the first `Err` and returns it.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// let outcome = Search::new(Bits(60)).try_for_each(|bits| match bits[58] {
    ///     0 => Ok(()),
    ///     _ => Err(bits[59]),
    /// });
    /// assert_eq!(outcome, Err(0));
    /// ```
    #[must_use]
    pub fn try_for_each<E>(
        self,
        mut visit: impl FnMut(&[P::Choice]) -> Result<(), E>,
    ) -> L::Answer<Result<(), E>> {
        let outcome = self.solve(|path| break_on_error(visit(path)));
        L::answer(outcome.map(|flow| flow.break_value().map_or(Ok(()), Err)))
    }

    /// Calls `visit` with each solution until it breaks.
    fn solve<B>(
        self,
        visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let (problem, monitor) = self.start();
        Worker::new(problem, None, &monitor).solve_alone(&monitor, visit)
    }

    pub(super) fn start(self) -> (P, Monitor<'a>) {
        (self.problem, Monitor::new(self.options))
    }
}

pub(super) fn break_on_error<E>(result: Result<(), E>) -> ControlFlow<E> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

impl<'a, P: Problem<Choice: Clone>, L: Bound> IntoIterator for Search<'a, P, L> {
    type Item = L::Answer<Vec<P::Choice>>;
    type IntoIter = Solutions<'a, P, L>;

    fn into_iter(self) -> Solutions<'a, P, L> {
        let (problem, monitor) = self.start();
        Solutions::new(problem, monitor)
    }
}
