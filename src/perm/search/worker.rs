//! The one depth-first loop behind every kind of search.
//!
//! A worker takes one subtree after another: the whole tree if it is alone, or else those that it
//! claims from a [`Division`]. At each path it spends a step, asks whether the path is rejected,
//! and then either handles it as a leaf or descends to its first choice.

use super::cut::Cut;
use super::dive::{Allowance, Exhaustive};
use super::division::Division;
use super::frontier::Unfinished;
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::step_budget::StepBudget;
use super::tree::{Tree, share_before};
use std::ops::ControlFlow;

/// One thread's part of a search.
pub(super) struct Worker<P: Problem> {
    tree: Tree<P>,
    budget: StepBudget,
    /// Absent for a whole search on one thread, and before a shard's first step.
    division: Option<Division<P::Choice>>,
    /// The place, in depth-first order, of the subtree that this worker claimed last.
    claimed: Option<usize>,
    position: Position,
    /// How many solutions it has counted or visited, up to `u64::MAX`.
    found: u64,
}

/// Where a worker stands when its loop has ended.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    BetweenSubtrees,
    /// The tree's path is still to be visited.
    BeforePath,
    AfterPath,
}

impl<P: Problem> Worker<P> {
    pub fn new(problem: P, division: Option<Division<P::Choice>>, monitor: &Monitor<'_>) -> Self {
        Self {
            tree: Tree::new(problem, monitor.trail()),
            budget: if division.is_none() {
                StepBudget::alone(monitor)
            } else {
                StepBudget::default()
            },
            division,
            claimed: None,
            position: Position::BetweenSubtrees,
            found: 0,
        }
    }

    pub fn found(&self) -> u64 {
        self.found
    }

    pub fn division(&self) -> Option<&Division<P::Choice>> {
        self.division.as_ref()
    }

    /// Where it stopped, if that was inside a subtree.
    pub fn unfinished(&self) -> Option<Unfinished> {
        let piece = self.claimed.filter(|_| self.position != Position::BetweenSubtrees)?;
        let below = self.tree.places_in_subtree().collect();
        Some(Unfinished { piece, below, is_due: self.position == Position::BeforePath })
    }

    /// Notes that the solution at which a visitor broke was not visited after all.
    #[cfg(feature = "rayon")]
    pub fn put_back(&mut self) {
        self.position = Position::BeforePath;
        self.found -= 1;
    }

    #[cfg(feature = "rayon")]
    pub fn claimed(&self) -> Option<usize> {
        self.claimed
    }

    /// Counts the solutions in this worker's subtrees.
    pub fn count(&mut self, monitor: &Monitor<'_>) -> Result<(), GaveUp> {
        let mut found = self.found;
        let outcome = self.run(monitor, |tree, _, allowance| {
            let count = match tree.known_count() {
                Some(count) => count,
                None => tree.dive(allowance, Exhaustive::<true>)?,
            };
            found = found.saturating_add(count);
            Some(ControlFlow::<()>::Continue(()))
        });
        self.found = found;
        outcome.map(drop)
    }

    /// Visits solutions until `visit` breaks. A later call goes on from there.
    pub fn solve<B>(
        &mut self,
        monitor: &Monitor<'_>,
        mut visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let mut found = self.found;
        let outcome = self.run(monitor, |tree, _, allowance| {
            if tree.is_solution() {
                found += 1;
                return Some(visit(tree.path_mut()));
            }
            tree.dive(allowance, Exhaustive::<false>).map(|_| ControlFlow::Continue(()))
        });
        self.found = found;
        outcome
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

    /// Calls `try_leaf` at each path in this worker's subtrees, with the place of the subtree and
    /// the steps for a dive, and descends where it gives `None`.
    #[inline(always)]
    pub fn run<B>(
        &mut self,
        monitor: &Monitor<'_>,
        mut try_leaf: impl FnMut(&mut Tree<P>, usize, Allowance<'_>) -> Option<ControlFlow<B>>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let flags = monitor.limit_flags();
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
                let allowance = Allowance { steps: self.budget.steps_left(), monitor };
                match try_leaf(&mut self.tree, self.claimed.unwrap_or(0), allowance) {
                    Some(ControlFlow::Continue(())) => break,
                    Some(stop) => {
                        self.position = Position::AfterPath;
                        return Ok(stop);
                    }
                    None if self.tree.descend() => {}
                    None => break,
                }
            }
        }
    }

    /// Takes a step with every check, reports progress, and says whether the subtree still matters.
    #[cold]
    fn slow_step(&mut self, monitor: &Monitor<'_>) -> Result<bool, GaveUp> {
        self.position = Position::BeforePath;
        self.budget.step(monitor)?;
        let subtree = self.claimed.unwrap_or(0);
        if self.budget.take_report() {
            let within = self.tree.fraction_done();
            monitor.report(match &self.division {
                // The whole tree is the measure, so that a later run carries on from this one.
                _ if monitor.is_resumable() => share_before(self.tree.places()),
                Some(division) => division.fraction_done(subtree, within),
                None => within,
            });
        }
        Ok(!monitor.cutoff().excludes(subtree))
    }

    /// Moves to the next subtree that falls to this worker, if there is one.
    #[cold]
    fn start_subtree(&mut self, monitor: &Monitor<'_>) -> Result<bool, GaveUp> {
        self.position = Position::BetweenSubtrees;
        let Self { tree, budget, division, .. } = self;
        if division.is_none() && (monitor.is_sharded() || monitor.is_resumable()) {
            let cut = match monitor.is_sharded() {
                true => Cut::find(tree, budget, monitor)?,
                false => Cut::AT_ROOT,
            };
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
