//! The best grids by word score, on the driver's branch and bound.
//!
//! From the tables in `scores`, `bounded` gives each choice of a row the highest score that it may
//! lead to. `leaderboard` keeps the best grids so far, and tells the driver what another must beat.

mod bounded;
mod leaderboard;
mod scores;

pub(super) use bounded::BoundedEngine;
pub(super) use leaderboard::{Leader, Leaderboard, lower_bound};

use super::Finder;
use super::engine::Engine;
use super::request::Request;
use super::settings::Settings;
use crate::perm::{Bound, GaveUp, Limited, Search};
use leaderboard::Results;
use scores::Scores;
use std::sync::Arc;

/// One of the [`best`](Finder::best) grids.
///
/// ```
/// let best = gridperm::square::Squares::new(&["on", "no"], 2).best(1, |_| 2.5);
/// assert_eq!(best[0].rows, ["no", "on"]);
/// assert_eq!(best[0].score, 5.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredGrid {
    /// Its rows, from the top.
    pub rows: Vec<String>,
    /// The sum of its words' scores.
    pub score: f64,
}

impl<'a, GridKind, L: Bound> Finder<'a, GridKind, L> {
    /// The `n` grids with the highest scores, best first, or all if there are fewer.
    ///
    /// A square's score is the sum of `score` over its rows, and a rectangle's over its rows and
    /// columns. `score` is called once for each distinct word of a fitting length, and counts as 0
    /// if it is not finite. Scores are rounded to some 13 decimal digits of the largest, and then
    /// added exactly, so `0.1 + 0.2` ties with `0.3`.
    ///
    /// Ties go by the lexicographic order of the rows, or of the columns if those are longer. A
    /// [`seed`](Self::seed) makes that order random. Shards divide this search in their own way,
    /// and the best of their results are the best of all.
    ///
    /// This is branch and bound, so it is quickest where few grids come near the best. At worst it
    /// visits every grid, and takes O(log n) time for each. To keep the best so far at a limit,
    /// call [`resume`](Self::resume) first.
    ///
    /// ```
    /// use gridperm::square::{Squares, WordList};
    ///
    /// let list: WordList = "bat;40\nare;50\nten;50\nbit;60\nice;55".parse()?;
    /// let scores = list.scores()?;
    /// let best = Squares::new(&list, 3).best(5, |word| scores.get(word).copied().unwrap_or(0.0));
    /// assert_eq!(best[0].rows, ["BIT", "ICE", "TEN"]);
    /// assert!(best.iter().map(|grid| grid.score).eq([165.0, 140.0]));
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    #[must_use]
    pub fn best(self, n: usize, score: impl FnMut(&str) -> f64) -> L::Answer<Vec<ScoredGrid>> {
        L::answer(self.ranking(n, score).and_then(|(search, board)| {
            search.best(|path| board.enter(path), lower_bound)?;
            Ok(board.into_grids())
        }))
    }

    pub(super) fn ranking(
        self,
        n: usize,
        score: impl FnMut(&str) -> f64,
    ) -> Result<Ranking<'a>, GaveUp> {
        let mut request = self.request()?;
        let scores = request.scores(score)?;
        request.ranking(n, &scores)
    }
}

/// A search for the best grids, and where it puts them.
pub(super) type Ranking<'a> = (Search<'a, BoundedEngine, Limited>, Leaderboard<'a>);

impl<'a> Request<'a> {
    /// The score of each term.
    pub fn scores(&mut self, mut score: impl FnMut(&str) -> f64) -> Result<Vec<f64>, GaveUp> {
        let checked = |word: &&str| {
            // The caller's closure may be slow, so the limits are checked every few words.
            self.poller.poll(word.len() + 512)?;
            Ok(Some(score(word)).filter(|score| score.is_finite()).unwrap_or(0.0))
        };
        self.lexicon.words().iter().map(checked).collect()
    }

    /// Indexes the list, for a search of the `n` best grids by these `scores` of the terms.
    pub fn ranking(mut self, n: usize, scores: &[f64]) -> Result<Ranking<'a>, GaveUp> {
        let puzzle = &mut self.puzzle;
        puzzle.lay_flat();
        let breaks_symmetry = !puzzle.dimensions().is_word_square && puzzle.is_symmetric();
        let results = match (breaks_symmetry, puzzle.allows_transposes()) {
            (true, true) => Results::BothOfPair,
            (true, false) => Results::SmallerOfPair,
            (false, _) => Results::Itself,
        };
        if breaks_symmetry {
            // The scores choose which grid of a pair is searched, so the kernel must offer both.
            puzzle.set_transposes(true);
        }
        let poller = &mut self.poller;
        let (engine, texts) = Engine::new(puzzle, self.lexicon, false, poller)?;
        let index = engine.index().filter(|_| n > 0).cloned();
        let scores = index.map(|index| Scores::new(index, scores, self.settings.seed, poller));
        let scores = scores.transpose()?.map(Arc::new);
        let engine = BoundedEngine::new(engine, scores.clone(), breaks_symmetry);
        // The seed only breaks ties, as the most promising rows must be tried first.
        let search = Settings { seed: None, ..self.settings }.search(engine);
        Ok((search, Leaderboard::new(n, results, texts, scores)))
    }
}
