//! The best solution so far in branch and bound, shared by the threads of a search.
//!
//! Of equally good solutions, one thread keeps the first in depth-first order. Threads get the same
//! one by letting a tie win if it lies in an earlier piece:
//!
//! ```text
//! piece                  3      4      5        piece 4 has found a solution of cost 10
//! a lower bound of 10    search skip   skip
//! ```

use super::dive::{Judge, LEVELS, Verdict};
use super::frontier::Place;
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::tree::Tree;
use super::worker::Worker;
use std::mem::needs_drop;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Incumbent<T, C> {
    best: Mutex<Option<Solution<T, C>>>,
    /// Counts the changes to `best`, so that a thread need only lock it when it has changed.
    version: AtomicUsize,
}

pub(super) struct Solution<T, C> {
    pub path: Vec<T>,
    /// Empty unless the search has a trail.
    pub places: Vec<Place>,
    cost: C,
    /// `None` if an earlier run found it.
    piece: Option<usize>,
}

/// The best cost so far, as seen from one piece.
#[derive(Clone)]
struct Bar<C> {
    cost: C,
    /// Whether the best solution comes before what is left of the piece.
    wins_ties: bool,
}

impl<C: PartialOrd> Bar<C> {
    #[inline(always)]
    fn beats(&self, cost: &C) -> bool {
        *cost >= self.cost && (self.wins_ties || *cost > self.cost)
    }
}

/// Skips what the bar beats, and spills the solutions that it does not.
struct Bounded<C, F, G> {
    bar: Bar<C>,
    cost: F,
    lower_bound: G,
}

impl<T: Clone, C: PartialOrd, F: Fn(&[T]) -> C, G: Fn(&[T]) -> C> Judge<T> for Bounded<C, F, G> {
    fn prepare(&self, path: &mut Vec<T>, root: &T) {
        path.resize(path.len() + 1 + LEVELS, root.clone());
    }

    #[inline(always)]
    fn verdict(&self, path: &mut [T], depth: usize, state: &T, is_solution: bool) -> Verdict {
        path[depth] = state.clone();
        let path = &path[..depth + 1];
        match is_solution {
            true if !self.bar.beats(&(self.cost)(path)) => Verdict::Spill,
            false if !self.bar.beats(&(self.lower_bound)(path)) => Verdict::Expand,
            _ => Verdict::Skip,
        }
    }
}

impl<T, C> Solution<T, C> {
    pub fn into_answer(self) -> (Vec<T>, C) {
        (self.path, self.cost)
    }
}

impl<T: Clone, C: PartialOrd + Clone> Incumbent<T, C> {
    pub fn new() -> Self {
        Self { best: Mutex::new(None), version: AtomicUsize::new(0) }
    }

    /// Starts from the best solution of an earlier run.
    pub fn resumed(path: Vec<T>, places: Vec<Place>, cost: C) -> Self {
        let best = Solution { path, places, cost, piece: None };
        Self { best: Mutex::new(Some(best)), version: AtomicUsize::new(1) }
    }

    pub fn into_best(self) -> Option<Solution<T, C>> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches the subtrees of `worker` for better solutions.
    pub fn improve<P: Problem<Choice = T>>(
        &self,
        worker: &mut Worker<P>,
        monitor: &Monitor<'_>,
        cost: impl Fn(&[T]) -> C,
        lower_bound: impl Fn(&[T]) -> C,
    ) -> Result<(), GaveUp> {
        let mut seen = (0, 0);
        let mut bar = None;
        let outcome = worker.run(monitor, |tree, piece, allowance| {
            let now = (self.version.load(Relaxed), piece);
            if now != seen {
                seen = now;
                bar = Self::bar(self.lock().as_ref(), tree, piece);
            }
            if tree.is_solution() {
                let cost = cost(tree.path());
                if !bar.as_ref().is_some_and(|bar| bar.beats(&cost)) {
                    self.offer(cost, tree, piece);
                }
                return Some(ControlFlow::<()>::Continue(()));
            }
            let bar = bar.as_ref().filter(|_| !tree.path().is_empty())?;
            if !bar.beats(&lower_bound(tree.path())) {
                // A dive would clone each state onto the path.
                if needs_drop::<T>() {
                    return None;
                }
                tree.dive(
                    allowance,
                    Bounded { bar: bar.clone(), cost: &cost, lower_bound: &lower_bound },
                )?;
            }
            Some(ControlFlow::Continue(()))
        });
        outcome.map(drop)
    }

    /// What `best` asks of the solutions in `piece`, in which the tree's path lies.
    #[cold]
    fn bar<P: Problem>(
        best: Option<&Solution<T, C>>,
        tree: &Tree<P>,
        piece: usize,
    ) -> Option<Bar<C>> {
        let best = best?;
        let wins_ties = match best.piece {
            Some(found_in) => found_in <= piece,
            None => tree.places().gt(best.places.iter().copied()),
        };
        Some(Bar { cost: best.cost.clone(), wins_ties })
    }

    #[cold]
    fn offer<P: Problem<Choice = T>>(&self, cost: C, tree: &Tree<P>, piece: usize) {
        let is_nan = cost.partial_cmp(&cost).is_none();
        let mut best = self.lock();
        if is_nan || Self::bar(best.as_ref(), tree, piece).is_some_and(|bar| bar.beats(&cost)) {
            return;
        }
        let path = tree.path().to_vec();
        *best = Some(Solution { path, places: tree.places().collect(), cost, piece: Some(piece) });
        self.version.fetch_add(1, Relaxed);
    }

    /// A panic under the lock leaves a whole solution behind it, and reaches the caller anyway.
    fn lock(&self) -> MutexGuard<'_, Option<Solution<T, C>>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
