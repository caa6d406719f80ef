//! The one depth-first loop behind every kind of search.
//!
//! A worker takes one subtree after another: the whole tree if it is alone, or else those that it
//! claims from a [`Division`]. At each path it spends a step, asks whether the path is rejected,
//! and then either handles it as a leaf or descends to its first choice.

use super::cut::Cut;
use super::division::Division;
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::step_budget::StepBudget;
use super::tree::Tree;
use std::ops::ControlFlow;

/// One thread's part of a search.
pub(super) struct Worker<P: Problem> {
    tree: Tree<P>,
    budget: StepBudget,
    /// Absent for a whole search on one thread, and before a shard's first step.
    division: Option<Division<P::Choice>>,
    /// The place, in depth-first order, of the subtree that this worker claimed last.
    claimed: Option<usize>,
}

impl<P: Problem> Worker<P> {
    pub fn new(problem: P, division: Option<Division<P::Choice>>) -> Self {
        Self { tree: Tree::new(problem), budget: StepBudget::default(), division, claimed: None }
    }

    #[cfg(feature = "rayon")]
    pub fn claimed(&self) -> Option<usize> {
        self.claimed
    }

    /// The number of solutions in this worker's subtrees, up to `u64::MAX`.
    pub fn count(&mut self, monitor: &Monitor<'_>) -> Result<u64, GaveUp> {
        let mut total = 0u64;
        let add = |tree: &mut Tree<P>| {
            total = total.saturating_add(tree.known_count()?);
            Some(ControlFlow::<()>::Continue(()))
        };
        self.run(monitor, add).map(|_| total)
    }

    /// Visits solutions until `visit` breaks. A later call goes on from there.
    pub fn solve<B>(
        &mut self,
        monitor: &Monitor<'_>,
        mut visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        self.run(monitor, |tree| tree.is_solution().then(|| visit(tree.path_mut())))
    }

    /// [`solve`](Self::solve) for the only worker of a search, which is done when the worker is.
    pub fn solve_alone<B>(
        &mut self,
        monitor: &Monitor<'_>,
        visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let flow = self.solve(monitor, visit)?;
        if flow.is_continue() {
            monitor.report_done();
        }
        Ok(flow)
    }

    /// Calls `try_leaf` at each path in this worker's subtrees, and descends where it gives `None`.
    #[inline(always)]
    fn run<B>(
        &mut self,
        monitor: &Monitor<'_>,
        mut try_leaf: impl FnMut(&mut Tree<P>) -> Option<ControlFlow<B>>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let flags = monitor.stop_flags();
        loop {
            if !self.tree.backtrack() {
                match self.start_subtree(monitor)? {
                    true => continue,
                    false => return Ok(ControlFlow::Continue(())),
                }
            }
            // Follow first choices down to a leaf or a dead end.
            loop {
                if !self.budget.try_step(flags) && !self.slow_step(monitor)? {
                    return Ok(ControlFlow::Continue(()));
                }
                if self.tree.is_rejected() {
                    break;
                }
                match try_leaf(&mut self.tree) {
                    Some(ControlFlow::Continue(())) => break,
                    Some(stop) => return Ok(stop),
                    None if self.tree.descend() => {}
                    None => break,
                }
            }
        }
    }

    /// Takes a step with every check, reports progress, and says whether the subtree still matters.
    #[cold]
    fn slow_step(&mut self, monitor: &Monitor<'_>) -> Result<bool, GaveUp> {
        self.budget.step(monitor)?;
        let subtree = self.claimed.unwrap_or(0);
        if self.budget.take_report() {
            let within = self.tree.fraction_done();
            monitor.report(match &self.division {
                Some(division) => division.fraction_done(subtree, within),
                None => within,
            });
        }
        Ok(!monitor.cutoff().excludes(subtree))
    }

    /// Moves to the next subtree that falls to this worker, if there is one.
    #[cold]
    fn start_subtree(&mut self, monitor: &Monitor<'_>) -> Result<bool, GaveUp> {
        let Self { tree, budget, division, .. } = self;
        if division.is_none() && monitor.is_sharded() {
            let cut = Cut::find(tree, budget, monitor)?;
            *division = Some(Division::record(tree, cut, budget, monitor)?);
        }
        let next = match division {
            Some(division) => division.claim(tree, budget, monitor)?,
            None => self.claimed.is_none().then_some(0),
        };
        if next.is_some() {
            self.claimed = next;
            tree.start_here();
        }
        Ok(next.is_some())
    }
}
