//! Pruned permutations and combinations by value, as a problem whose choices are the items.
//!
//! Here an item tells which pick it was, and no arrangement extends another. So the driver's paths
//! are the prefixes themselves, and a caller gets a plain [`Search`](crate::perm::Search).

use super::prefixes::Prefixes;
use super::walk::{Pace, Walk};
use crate::perm::enumerate::multiset::Draw;
use crate::perm::enumerate::{Arrangements, Kind};
use crate::perm::search::{Choices, CrateOnly, Problem};
use std::fmt;

/// The [`Problem`] that [`Arrangements::prune`] searches, for permutations and combinations by
/// value.
///
/// ```
/// use gridperm::perm::{Permutations, Pruned, Search};
///
/// let search: Search<Pruned<_, _, _>> = Permutations::new(0..3, 3).prune(|p| p[0] == 0);
/// assert_eq!(search.count(), 4);
/// ```
#[derive(Clone)]
pub struct Pruned<T, K: Kind, F> {
    walk: Walk<T, <K as Draw>::Prefixes>,
    reject: F,
}

impl<T: Ord + Clone, K: Kind, F> Pruned<T, K, F> {
    pub(in crate::perm::enumerate) fn new(remaining: Arrangements<T, K>, reject: F) -> Self {
        Self { walk: Walk::new(remaining), reject }
    }

    #[inline(always)]
    fn start(&mut self, path: &[T], next: &mut Choices<'_, T>, pace: Pace) {
        let prefix = match path.last() {
            Some(last) => self.walk.find(path.len(), last),
            None => self.walk.prefixes().map(|prefixes| (0, prefixes.empty_prefix())),
        };
        if let Some(prefix) = prefix {
            self.walk.start(path.len(), prefix, next, pace);
        }
    }
}

impl<T: Ord + Clone, K: Kind, F: FnMut(&[T]) -> bool> Problem for Pruned<T, K, F> {
    type Choice = T;

    #[inline(always)]
    fn is_solution(&self, path: &[T]) -> bool {
        path.len() == self.walk.pool().k() && self.walk.prefixes().is_some()
    }

    fn choices(&mut self, path: &[T], next: &mut Choices<'_, T>) {
        self.start(path, next, Pace::InBatches);
        next.extend(std::iter::from_fn(|| self.next_choice(path, CrateOnly)));
    }

    #[inline(always)]
    fn start_choices(&mut self, path: &[T], next: &mut Choices<'_, T>, _: CrateOnly) {
        self.start(path, next, Pace::OneAtATime);
        next.extend(self.next_choice(path, CrateOnly));
    }

    #[inline(always)]
    fn next_choice(&mut self, path: &[T], _: CrateOnly) -> Option<T> {
        let (pick, _) = self.walk.next_child(path.len())?;
        Some(self.walk.pool().items()[pick].clone())
    }

    fn place_among_choices(&self, depth: usize, _: CrateOnly) -> Option<(f64, f64)> {
        self.walk.place(depth)
    }

    #[inline(always)]
    fn rejects(&mut self, path: &[T]) -> bool {
        (self.reject)(path)
    }

    fn fingerprint(&self) -> u64 {
        self.walk.fingerprint()
    }
}

impl<T: fmt::Debug, K: Kind, F> fmt::Debug for Pruned<T, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pruned").field("pool", self.walk.pool()).finish_non_exhaustive()
    }
}
