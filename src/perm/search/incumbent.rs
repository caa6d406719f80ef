//! The best solution so far in branch and bound, shared by the threads of a search.
//!
//! Of equally good solutions, one thread keeps the first in depth-first order. Threads get the same
//! one by letting a tie win if it lies in an earlier piece:
//!
//! ```text
//! piece                  3      4      5        piece 4 has found a solution of cost 10
//! a lower bound of 10    search skip   skip
//! ```

use super::frontier::Place;
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::tree::Tree;
use super::worker::Worker;
use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Incumbent<T, C> {
    best: Mutex<Option<Solution<T, C>>>,
    /// Counts the changes to `best`, so that a thread need only lock it when it has changed.
    version: AtomicUsize,
    /// The places of the solution that an earlier run found.
    earlier: Vec<Place>,
}

pub(super) struct Solution<T, C> {
    pub path: Vec<T>,
    /// Empty unless the search has a trail.
    pub places: Vec<Place>,
    score: Score<C>,
}

/// What another solution must beat.
#[derive(Clone)]
struct Score<C> {
    cost: C,
    /// `None` if an earlier run found it.
    piece: Option<usize>,
}

impl<T, C> Solution<T, C> {
    pub fn into_answer(self) -> (Vec<T>, C) {
        (self.path, self.score.cost)
    }
}

impl<T: Clone, C: PartialOrd + Clone> Incumbent<T, C> {
    pub fn new() -> Self {
        Self { best: Mutex::new(None), version: AtomicUsize::new(0), earlier: Vec::new() }
    }

    /// Starts from the best solution of an earlier run.
    pub fn resumed(path: Vec<T>, places: Vec<Place>, cost: C) -> Self {
        let best = Solution { path, places: places.clone(), score: Score { cost, piece: None } };
        Self { best: Mutex::new(Some(best)), version: AtomicUsize::new(1), earlier: places }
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
        let mut seen_version = 0;
        let mut to_beat = None;
        let outcome = worker.run(monitor, |tree, piece| {
            let version = self.version.load(Relaxed);
            if version != seen_version {
                seen_version = version;
                to_beat = self.score();
            }
            let loses = |cost: &C, score| self.loses(cost, score, tree, piece);
            if tree.is_solution() {
                let cost = cost(tree.path());
                if !to_beat.as_ref().is_some_and(|score| loses(&cost, score)) {
                    self.offer(cost, tree, piece);
                }
                return Some(ControlFlow::<()>::Continue(()));
            }
            let score = to_beat.as_ref().filter(|_| tree.depth() > 0)?;
            loses(&lower_bound(tree.path()), score).then_some(ControlFlow::Continue(()))
        });
        outcome.map(drop)
    }

    /// Whether a solution of this `cost`, at or below the tree's path, would lose to `score`.
    #[inline(always)]
    fn loses<P: Problem>(&self, cost: &C, score: &Score<C>, tree: &Tree<P>, piece: usize) -> bool {
        *cost >= score.cost
            && (*cost > score.cost
                || score.piece.map_or_else(|| self.is_past_earlier(tree), |found| found <= piece))
    }

    #[cold]
    fn is_past_earlier<P: Problem>(&self, tree: &Tree<P>) -> bool {
        tree.places().cmp(self.earlier.iter().copied()) == Ordering::Greater
    }

    #[cold]
    fn score(&self) -> Option<Score<C>> {
        self.lock().as_ref().map(|best| best.score.clone())
    }

    #[cold]
    fn offer<P: Problem<Choice = T>>(&self, cost: C, tree: &Tree<P>, piece: usize) {
        let is_nan = cost.partial_cmp(&cost).is_none();
        let mut best = self.lock();
        if is_nan || best.as_ref().is_some_and(|best| self.loses(&cost, &best.score, tree, piece)) {
            return;
        }
        let score = Score { cost, piece: Some(piece) };
        *best =
            Some(Solution { path: tree.path().to_vec(), places: tree.places().collect(), score });
        self.version.fetch_add(1, Relaxed);
    }

    /// A panic under the lock leaves a whole solution behind it, and reaches the caller anyway.
    fn lock(&self) -> MutexGuard<'_, Option<Solution<T, C>>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
