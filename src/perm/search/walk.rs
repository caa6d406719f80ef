//! The one depth-first loop behind every kind of search.

use super::division::{Cut, Division};
use super::tree::Tree;
use super::watch::{Meter, Watch};
use super::{GaveUp, Problem};
use std::ops::ControlFlow;

/// One thread's part of a search.
pub(super) struct Walk<P: Problem> {
    tree: Tree<P>,
    meter: Meter,
    /// Absent for a whole search on one thread, and before a shard's first step.
    division: Option<Division<P::Choice>>,
    /// The place, in depth-first order, of the subtree that this walk claimed last.
    claimed: Option<usize>,
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P, division: Option<Division<P::Choice>>) -> Self {
        Self { tree: Tree::new(problem), meter: Meter::default(), division, claimed: None }
    }

    #[cfg(feature = "rayon")]
    pub fn claimed(&self) -> Option<usize> {
        self.claimed
    }

    pub fn count(&mut self, watch: &Watch<'_>) -> Result<u64, GaveUp> {
        let mut total = 0u64;
        let add = |tree: &mut Tree<P>| {
            let known = tree.problem.count_from(&tree.path);
            let count = known.or_else(|| tree.is_solution().then_some(1))?;
            total = total.saturating_add(count);
            Some(ControlFlow::<()>::Continue(()))
        };
        self.run(watch, add).map(|_| total)
    }

    /// Visits solutions until `visit` breaks. A later call goes on from there.
    pub fn solve<B>(
        &mut self,
        watch: &Watch<'_>,
        mut visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        self.run(watch, |tree| tree.is_solution().then(|| visit(&mut tree.path)))
    }

    /// Calls `settle` at each path in this walk's subtrees, and goes deeper where it gives `None`.
    #[inline(always)]
    fn run<B>(
        &mut self,
        watch: &Watch<'_>,
        mut settle: impl FnMut(&mut Tree<P>) -> Option<ControlFlow<B>>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let flags = watch.stop_flags();
        loop {
            if !self.tree.backtrack() {
                match self.start_subtree(watch)? {
                    true => continue,
                    false => return Ok(ControlFlow::Continue(())),
                }
            }
            loop {
                if !self.meter.try_step(flags) && !self.check_in(watch)? {
                    return Ok(ControlFlow::Continue(()));
                }
                if self.tree.is_rejected() {
                    break;
                }
                match settle(&mut self.tree) {
                    Some(ControlFlow::Continue(())) => break,
                    Some(stop) => return Ok(stop),
                    None if self.tree.descend() => {}
                    None => break,
                }
            }
        }
    }

    /// Takes a step the slow way, reports progress, and says whether the step is still of use.
    #[cold]
    fn check_in(&mut self, watch: &Watch<'_>) -> Result<bool, GaveUp> {
        self.meter.step(watch)?;
        let index = self.claimed.unwrap_or(0);
        if self.meter.take_report() {
            let within = self.tree.fraction_done();
            watch.report(
                self.division.as_ref().map_or(within, |top| top.fraction_done(index, within)),
            );
        }
        Ok(!watch.is_needless(index))
    }

    /// Moves to the next subtree that falls to this walk, if there is one.
    #[cold]
    fn start_subtree(&mut self, watch: &Watch<'_>) -> Result<bool, GaveUp> {
        let Self { tree, meter, division, .. } = self;
        if division.is_none() && watch.is_sharded() {
            let cut = Cut::find(tree, meter, watch)?;
            *division = Some(Division::record(tree, cut, meter, watch)?);
        }
        let next = match division {
            Some(division) => division.claim(tree, meter, watch)?,
            None => self.claimed.is_none().then_some(0),
        };
        if next.is_some() {
            self.claimed = next;
            tree.start_here();
        }
        Ok(next.is_some())
    }
}
