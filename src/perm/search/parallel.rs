//! The answers of a [`Search`] on threads; each claims the next piece when it is free.

use super::driver::Search;
use super::incumbent::{Incumbent, Solution};
use super::limits::{Bound, GaveUp};
use super::problem::Problem;
use super::resumption::Best;
use super::team::Team;
use std::mem;
use std::ops::ControlFlow;
use std::sync::mpsc;

/// The same answers on every thread of rayon's current pool, each with a clone of the problem.
///
/// Threads share out the pieces that a [`Shard`](super::Shard) is made of, so they help once the
/// work spans several pieces. The pieces are fixed before any solution is visited, so a visitor may
/// lower a bound that the problem prunes by.
impl<P: Problem<Choice: Send> + Clone + Send, L: Bound> Search<'_, P, L> {
    /// The same solution that [`first`](Self::first) gives.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(12)).par_first(), Some(vec![0; 12]));
    /// ```
    #[must_use]
    pub fn par_first(self) -> L::Answer<Option<Vec<P::Choice>>> {
        L::answer(self.par_first_outcome())
    }

    fn par_first_outcome(self) -> Result<Option<Vec<P::Choice>>, GaveUp> {
        let (problem, monitor) = self.start();
        let (sender, ends) = mpsc::channel();
        let team = Team::on_every_thread(problem, &monitor, |worker| {
            let outcome = worker.solve(&monitor, |path| ControlFlow::Break(mem::take(path)));
            if let Some(end) = outcome.map(ControlFlow::break_value).transpose() {
                // A worker that gave up before it claimed a piece has left nothing of its own.
                let piece = worker.claimed().unwrap_or(usize::MAX);
                monitor.cutoff().lower_to(piece);
                sender.send((piece, end)).expect("the receiver outlives the threads");
            }
            Ok(())
        });
        team.gave_up.map_or(Ok(()), Err)?;
        let earliest = ends.try_iter().min_by_key(|&(piece, _)| piece);
        if earliest.is_none() {
            monitor.report_done();
        }
        earliest.map(|(_, end)| end).transpose()
    }

    /// The same number that [`count`](Self::count) gives.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(12)).par_count(), 4096);
    /// ```
    #[must_use]
    pub fn par_count(self) -> L::Answer<u64> {
        let (problem, monitor) = self.start();
        let team = Team::on_every_thread(problem, &monitor, |worker| worker.count(&monitor));
        L::answer(team.finish(&monitor, team.found()))
    }

    /// The same solution that [`best`](Self::best) gives, ties included. The threads share the best
    /// cost so far.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// let zeros = |bits: &[u8]| bits.iter().filter(|&&bit| bit == 0).count();
    /// assert_eq!(Search::new(Bits(12)).par_best(zeros, zeros), Some((vec![1; 12], 0)));
    /// ```
    #[must_use]
    pub fn par_best<C: PartialOrd + Clone + Send>(
        self,
        cost: impl Fn(&[P::Choice]) -> C + Sync,
        lower_bound: impl Fn(&[P::Choice]) -> C + Sync,
    ) -> L::Answer<Best<P, C>>
    where
        P::Choice: Clone,
    {
        let (problem, monitor) = self.start();
        let best = Incumbent::new();
        let team = Team::on_every_thread(problem, &monitor, |worker| {
            best.improve(worker, &monitor, &cost, &lower_bound)
        });
        L::answer(team.finish(&monitor, best.into_best().map(Solution::into_answer)))
    }

    /// Calls `visit` once with each solution, in no fixed order.
    ///
    /// ```
    /// use gridperm::perm::Search;
    /// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    #[doc = example_problem!()]
    ///
    /// let odd = AtomicU32::new(0);
    /// Search::new(Bits(12)).par_for_each(|bits| _ = odd.fetch_add(bits[11].into(), Relaxed));
    /// assert_eq!(odd.into_inner(), 2048);
    /// ```
    pub fn par_for_each(self, visit: impl Fn(&[P::Choice]) + Sync) -> L::Answer<()> {
        let outcome = self.par_visit(|path| {
            visit(path);
            Ok::<(), !>(())
        });
        L::answer(outcome.map(drop))
    }

    /// Like [`par_for_each`](Self::par_for_each), but stops soon after any `Err`, and returns one.
    ///
    /// ```
    /// use gridperm::perm::Search;
    #[doc = example_problem!()]
    ///
    /// assert_eq!(Search::new(Bits(60)).par_try_for_each(|_| Err("enough")), Err("enough"));
    /// ```
    #[must_use]
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[P::Choice]) -> Result<(), E> + Sync,
    ) -> L::Answer<Result<(), E>> {
        L::answer(self.par_visit(visit))
    }

    fn par_visit<E: Send>(
        self,
        visit: impl Fn(&[P::Choice]) -> Result<(), E> + Sync,
    ) -> Result<Result<(), E>, GaveUp> {
        let (problem, monitor) = self.start();
        match Team::visit_on_every_thread(problem, &monitor, visit) {
            (_, Some(error)) => Ok(Err(error)),
            (team, None) => team.finish(&monitor, Ok(())),
        }
    }
}
