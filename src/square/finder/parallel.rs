//! A finder's answers on many threads.

use super::best::lower_bound;
use super::{Finder, ScoredGrid};
use crate::perm::{Bound, Search};

/// With the `rayon` feature: the same answers on every thread of rayon's current pool. The threads
/// share one index.
impl<'a, GridKind, L: Bound> Finder<'a, GridKind, L> {
    /// The same grid that [`first`](Self::first) gives.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// assert_eq!(Squares::new(&["on", "no"], 2).par_first().unwrap(), ["no", "on"]);
    /// ```
    #[must_use]
    pub fn par_first(self) -> L::Answer<Option<Vec<String>>> {
        self.first_by(Search::par_first)
    }

    /// The same number that [`count`](Self::count) gives.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// assert_eq!(Squares::new(&["on", "no"], 2).par_count(), 2);
    /// ```
    #[must_use]
    pub fn par_count(self) -> L::Answer<u64> {
        L::answer(self.counting().and_then(Search::par_count))
    }

    /// The same grids that [`best`](Self::best) gives, ties included.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let squares = Squares::new(&["bat", "are", "ten", "bit", "ice"], 3);
    /// let best = squares.par_best(1, |word| if word == "ice" { 9.0 } else { 1.0 });
    /// assert_eq!(best[0].rows, ["bit", "ice", "ten"]);
    /// ```
    #[must_use]
    pub fn par_best(self, n: usize, score: impl FnMut(&str) -> f64) -> L::Answer<Vec<ScoredGrid>> {
        L::answer(self.ranking(n, score).and_then(|(search, board)| {
            search.par_best(|path| board.enter(path), lower_bound)?;
            Ok(board.into_grids())
        }))
    }

    /// Calls `visit` once with the rows of each grid, in no fixed order. Each row is borrowed from
    /// the list, so it can be kept.
    ///
    /// ```
    /// use gridperm::square::Squares;
    /// use std::collections::BTreeSet;
    /// use std::sync::Mutex;
    ///
    /// let tops = Mutex::new(BTreeSet::new());
    /// let squares = Squares::new(&["on", "no"], 2);
    /// squares.par_for_each(|rows| _ = tops.lock().unwrap().insert(rows[0]));
    /// assert_eq!(tops.into_inner().unwrap(), BTreeSet::from(["no", "on"]));
    /// ```
    pub fn par_for_each(self, visit: impl Fn(&[&'a str]) + Sync) -> L::Answer<()> {
        let outcome = self
            .listing()
            .and_then(|(search, texts)| search.par_for_each(|path| texts.lend(path, &visit)));
        L::answer(outcome)
    }

    /// Like [`par_for_each`](Self::par_for_each), but stops soon after any `Err`, and returns one.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let squares = Squares::new(&["bat", "are", "ten", "bit", "ice"], 3);
    /// assert_eq!(squares.par_try_for_each(|rows| Err(rows[2])), Err("ten"));
    /// ```
    #[must_use]
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[&'a str]) -> Result<(), E> + Sync,
    ) -> L::Answer<Result<(), E>> {
        let outcome = self
            .listing()
            .and_then(|(search, texts)| search.par_try_for_each(|path| texts.lend(path, &visit)));
        L::answer(outcome)
    }
}
