//! One walk for each of rayon's threads; each claims the next piece when it is free.

use super::division::{Cut, Division};
use super::tree::Tree;
use super::walk::Walk;
use super::watch::{Meter, Watch};
use super::{Bound, GaveUp, Problem, Search, break_on_error};
use crate::perm::panic_guard::stop_on_panic;
use rayon::prelude::*;
use std::convert::Infallible;
use std::mem;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

/// The same answers on every thread of rayon's current pool, each with a clone of the problem.
///
/// Threads share out the pieces that a [`Shard`](super::Shard) is made of, so they help once the
/// work spans several pieces. The pieces are fixed before any solution is visited, so a visitor may
/// lower a bound that the problem prunes by.
///
/// ```
/// use gridperm::perm::Search;
/// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
#[doc = example_problem!()]
///
/// assert_eq!(Search::new(Bits(12)).par_first(), Some(vec![0; 12]));
/// assert_eq!(Search::new(Bits(12)).par_count(), 4096);
///
/// let odd = AtomicU32::new(0);
/// Search::new(Bits(12)).par_for_each(|bits| _ = odd.fetch_add(bits[11].into(), Relaxed));
/// assert_eq!(odd.into_inner(), 2048);
///
/// assert_eq!(Search::new(Bits(60)).par_try_for_each(|_| Err("enough")), Err("enough"));
/// ```
impl<P: Problem<Choice: Send> + Clone + Send, L: Bound> Search<'_, P, L> {
    /// The very solution that [`first`](Self::first) gives.
    #[must_use]
    pub fn par_first(self) -> L::Answer<Option<Vec<P::Choice>>> {
        L::answer(self.par_first_outcome())
    }

    fn par_first_outcome(self) -> Result<Option<Vec<P::Choice>>, GaveUp> {
        let watch = Watch::new(self.options);
        let ends = on_every_thread(self.problem, &watch, |walk| {
            let outcome = walk.solve(&watch, |path| ControlFlow::Break(mem::take(path)));
            let end = outcome.map(ControlFlow::break_value).transpose()?;
            // A walk that gave up before it claimed a piece has left nothing undone of its own.
            let piece = walk.claimed().unwrap_or(usize::MAX);
            watch.needless_from.fetch_min(piece, Relaxed);
            Some((piece, end))
        })?;
        let earliest = ends.into_iter().flatten().min_by_key(|&(piece, _)| piece);
        if earliest.is_none() {
            watch.report(1.0);
        }
        earliest.map(|(_, end)| end).transpose()
    }

    /// The very number that [`count`](Self::count) gives.
    #[must_use]
    pub fn par_count(self) -> L::Answer<u64> {
        let watch = Watch::new(self.options);
        let counts = on_every_thread(self.problem, &watch, |walk| walk.count(&watch));
        let total = counts.and_then(|counts| {
            counts.into_iter().try_fold(0u64, |total, count| Ok(total.saturating_add(count?)))
        });
        L::answer(total.inspect(|_| watch.report(1.0)))
    }

    /// Calls `visit` once with each solution, in no fixed order.
    pub fn par_for_each(self, visit: impl Fn(&[P::Choice]) + Sync) -> L::Answer<()> {
        let outcome = self.par_visit(|path| {
            visit(path);
            Ok::<(), Infallible>(())
        });
        L::answer(outcome.map(drop))
    }

    /// Like [`par_for_each`](Self::par_for_each), but stops soon after any `Err`, and returns one.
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
        let watch = Watch::new(self.options);
        let ends = on_every_thread(self.problem, &watch, |walk| {
            walk.solve(&watch, |path| {
                if watch.is_needless(0) {
                    return ControlFlow::Break(None);
                }
                break_on_error(visit(path).inspect_err(|_| watch.needless_from.store(0, Relaxed)))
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
        outcome.inspect(|_| watch.report(1.0))
    }
}

fn on_every_thread<P: Problem<Choice: Send> + Clone + Send, T: Send>(
    problem: P,
    watch: &Watch<'_>,
    work: impl Fn(&mut Walk<P>) -> T + Sync,
) -> Result<Vec<T>, GaveUp> {
    let cut = Cut::find(&mut Tree::new(problem.clone()), &mut Meter::default(), watch)?;
    // A choice need not be `Clone`, so each thread has a record of its own.
    let record =
        |problem| Division::record(&mut Tree::new(problem), cut, &mut Meter::default(), watch);
    let problems = vec![problem.clone(); rayon::current_num_threads()];
    let mut records: Vec<_> = problems.into_par_iter().map(record).collect::<Result<_, _>>()?;
    let leader = records.swap_remove(0);
    let mut records: Vec<_> = records.into_iter().filter_map(|other| other.join(&leader)).collect();
    records.push(leader);

    let parts: Vec<_> = records.into_iter().map(|record| (problem.clone(), record)).collect();
    let ends = parts.into_par_iter().with_max_len(1).map(|(problem, record)| {
        stop_on_panic(&watch.needless_from, || work(&mut Walk::new(problem, Some(record))))
    });
    Ok(ends.collect())
}
