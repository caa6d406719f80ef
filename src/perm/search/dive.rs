//! Searches the states of closures and of `prune_with` by recursion, a few levels at a time.
//!
//! A successor is searched the moment it is offered, so it never passes through the stack of
//! untried choices. The bench's closure searches take 1.7 times as long without this for operators
//! and the salesman, and 1.1 times for queens and knights, whose time goes on mispredicted
//! branches.
//!
//! A dive handles only the common cases. At any other, such as a solution to visit, a limit or too
//! great a depth, it *spills*: that state and all that are offered from then on are set aside while
//! the recursion unwinds. Reversed, they are the stack that the worker's loop would have had:
//!
//! ```text
//!           a                 a dive from a spills at f
//!      b    c    d            offered from then on:  f g d
//!         e f g               path: a c     untried: d g f
//! ```
//!
//! A state is spilled at most once, as later dives start from it or below it.

use super::monitor::{LimitFlags, Monitor};
use super::problem::{CrateOnly, Problem};
use std::sync::atomic::Ordering::Relaxed;

/// The most levels of recursion, so that any depth is safe on a small stack.
pub(super) const LEVELS: usize = 16;

/// Whether such states may be searched by recursion. Larger ones could fill a small stack.
pub(in crate::perm) const fn fits_on_stack<S>() -> bool {
    size_of::<S>() <= 256
}

/// What a dive does with a state.
pub(super) enum Verdict {
    Expand,
    /// Count it as a solution, and go on.
    Count,
    Skip,
    /// Leave it to the worker's loop.
    Spill,
}

/// Decides what a dive does with each state.
pub(super) trait Judge<S> {
    /// Makes room in `path`, which leads up to `root`, if the verdicts need whole paths. A dive
    /// itself keeps no path until it spills.
    #[inline(always)]
    fn prepare(&self, _path: &mut Vec<S>, _root: &S) {}

    /// The verdict on `state`, which follows `depth` others.
    fn verdict(&self, path: &mut [S], depth: usize, state: &S, is_solution: bool) -> Verdict;
}

/// Expands all but the solutions, which it counts if `COUNTS`, and otherwise spills.
pub(super) struct Exhaustive<const COUNTS: bool>;

impl<S, const COUNTS: bool> Judge<S> for Exhaustive<COUNTS> {
    #[inline(always)]
    fn verdict(&self, _: &mut [S], _: usize, _: &S, is_solution: bool) -> Verdict {
        match is_solution {
            true if COUNTS => Verdict::Count,
            true => Verdict::Spill,
            false => Verdict::Expand,
        }
    }
}

/// The steps that a dive may take, and the monitor of its other limits.
pub(super) struct Allowance<'b> {
    pub steps: &'b mut u64,
    pub monitor: &'b Monitor<'b>,
}

/// What a dive leaves behind. All of it is empty unless the dive spilled.
pub(super) struct Spill<S> {
    /// In the order offered, each with the length of the path that it follows.
    pub untried: Vec<(S, usize)>,
    /// The states that were being expanded, deepest first, and how many successors each had.
    pub ancestors: Vec<(S, usize)>,
}

pub(super) struct Dive<'d, S, J> {
    judge: J,
    path: &'d mut [S],
    flags: LimitFlags<'d>,
    deepest: usize,
    counted: u64,
    has_spilled: bool,
    /// The steps that were left when it spilled.
    steps_saved: u64,
    spill: &'d mut Spill<S>,
}

impl<'d, S, J: Judge<S>> Dive<'d, S, J> {
    /// Searches below `root`, which follows `path`, and gives the number of solutions counted.
    #[inline(always)]
    pub fn run(
        problem: &impl Problem<Choice = S>,
        path: &mut Vec<S>,
        root: S,
        spill: &mut Spill<S>,
        Allowance { steps, monitor }: Allowance<'_>,
        judge: J,
    ) -> u64 {
        debug_assert!(spill.untried.is_empty() && spill.ancestors.is_empty());
        let depth = path.len();
        judge.prepare(path, &root);
        let mut dive = Dive {
            judge,
            path,
            flags: monitor.limit_flags(),
            deepest: depth + LEVELS,
            counted: 0,
            has_spilled: false,
            steps_saved: 0,
            spill,
        };
        *steps = match monitor.can_be_stopped() {
            true => dive.expand::<true>(problem, root, depth + 1, *steps),
            false => dive.expand::<false>(problem, root, depth + 1, *steps),
        };
        *steps += dive.steps_saved;
        let counted = dive.counted;
        path.truncate(depth);
        counted
    }

    /// Searches the successors of `state`, which ends a path of length `depth`, and gives the steps
    /// that are left. After a spill there are none, so one test covers both. Flags that nobody can
    /// set are not read.
    #[inline(never)]
    fn expand<const READS_FLAGS: bool>(
        &mut self,
        problem: &impl Problem<Choice = S>,
        state: S,
        depth: usize,
        mut steps: u64,
    ) -> u64 {
        let mut width = 0;
        // Only a function's argument can take the attribute.
        let mut next = std::convert::identity(
            #[inline(always)]
            |next| {
                width += 1;
                steps = self.visit::<READS_FLAGS>(problem, next, depth, steps);
            },
        );
        problem.successors(&state, &mut next, CrateOnly);
        if self.has_spilled {
            self.unwind(state, width);
        }
        steps
    }

    #[inline(always)]
    fn visit<const READS_FLAGS: bool>(
        &mut self,
        problem: &impl Problem<Choice = S>,
        state: S,
        depth: usize,
        steps: u64,
    ) -> u64 {
        let [cancel, alarm] = self.flags;
        if steps > 0 && !(READS_FLAGS && cancel.load(Relaxed) | alarm.load(Relaxed)) {
            let is_solution = problem.is_solution(std::slice::from_ref(&state));
            match self.judge.verdict(self.path, depth, &state, is_solution) {
                Verdict::Expand if depth < self.deepest => {
                    return self.expand::<READS_FLAGS>(problem, state, depth + 1, steps - 1);
                }
                Verdict::Count => {
                    self.counted += 1;
                    return steps - 1;
                }
                Verdict::Skip => return steps - 1,
                Verdict::Expand | Verdict::Spill => {}
            }
        }
        self.set_aside(state, depth, steps);
        0
    }

    #[cold]
    #[inline(never)]
    fn set_aside(&mut self, state: S, depth: usize, steps: u64) {
        self.has_spilled = true;
        self.steps_saved += steps;
        self.spill.untried.push((state, depth));
    }

    #[cold]
    #[inline(never)]
    fn unwind(&mut self, state: S, width: usize) {
        self.spill.ancestors.push((state, width));
    }
}
