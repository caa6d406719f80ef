//! One worker for each of rayon's threads; each claims the next piece when it is free.

use super::cut::Cut;
use super::division::Division;
use super::driver::{Search, break_on_error};
use super::limits::{Bound, GaveUp};
use super::monitor::Monitor;
use super::problem::Problem;
use super::step_budget::StepBudget;
use super::tree::Tree;
use super::worker::Worker;
use rayon::prelude::*;
use std::convert::Infallible;
use std::mem;
use std::ops::ControlFlow;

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
        let ends = on_every_thread(problem, &monitor, |worker| {
            let outcome = worker.solve(&monitor, |path| ControlFlow::Break(mem::take(path)));
            let end = outcome.map(ControlFlow::break_value).transpose()?;
            // A worker that gave up before it claimed a piece has left nothing undone of its own.
            let piece = worker.claimed().unwrap_or(usize::MAX);
            monitor.cutoff().lower_to(piece);
            Some((piece, end))
        })?;
        let earliest = ends.into_iter().flatten().min_by_key(|&(piece, _)| piece);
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
        let counts = on_every_thread(problem, &monitor, |worker| worker.count(&monitor));
        let total = counts.and_then(|counts| {
            counts.into_iter().try_fold(0u64, |total, count| Ok(total.saturating_add(count?)))
        });
        L::answer(total.inspect(|_| monitor.report_done()))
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
            Ok::<(), Infallible>(())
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
        let ends = on_every_thread(problem, &monitor, |worker| {
            worker.solve(&monitor, |path| {
                if monitor.cutoff().excludes(0) {
                    return ControlFlow::Break(None);
                }
                break_on_error(visit(path).inspect_err(|_| monitor.cutoff().lower_to(0)))
                    .map_break(Some)
            })
        })?;
        let mut outcome = Ok(Ok(()));
        for end in ends {
            match end {
                Ok(ControlFlow::Break(Some(error))) => return Ok(Err(error)),
                Ok(_) => {}
                Err(gave_up) => outcome = Err(gave_up),
            }
        }
        outcome.inspect(|_| monitor.report_done())
    }
}

/// Divides the tree, and then runs `work` with a worker for each thread.
fn on_every_thread<P: Problem<Choice: Send> + Clone + Send, T: Send>(
    problem: P,
    monitor: &Monitor<'_>,
    work: impl Fn(&mut Worker<P>) -> T + Sync,
) -> Result<Vec<T>, GaveUp> {
    let cut = Cut::find(&mut Tree::new(problem.clone()), &mut StepBudget::default(), monitor)?;
    // A choice need not be `Clone`, so each thread has a record of its own.
    let record = |problem| {
        Division::record(&mut Tree::new(problem), cut, &mut StepBudget::default(), monitor)
    };
    let problems = vec![problem.clone(); rayon::current_num_threads()];
    let mut records: Vec<_> = problems.into_par_iter().map(record).collect::<Result<_, _>>()?;
    let leader = records.swap_remove(0);
    let mut records: Vec<_> = records.into_iter().filter_map(|other| other.join(&leader)).collect();
    records.push(leader);

    let parts: Vec<_> = records.into_iter().map(|record| (problem.clone(), record)).collect();
    let ends = parts.into_par_iter().with_max_len(1).map(|(problem, record)| {
        monitor.cutoff().stop_on_panic(|| work(&mut Worker::new(problem, Some(record))))
    });
    Ok(ends.collect())
}
