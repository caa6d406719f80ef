//! The `n` best grids so far, where the driver keeps only one.
//!
//! The driver skips a path that cannot beat the least cost that it has been told. So a grid that
//! enters the board reports the cost of the board's last grid, which is what another must beat:
//!
//! ```text
//! n = 2     score found    40      70       60       50
//!           board          40      70 40    70 60    70 60
//!           reported       none    40       60       none
//! ```
//!
//! Ties go by the words and not by when they were found, so threads and resumed runs agree.

use super::ScoredGrid;
use super::bounded::BoundedRow;
use super::scores::Scores;
use crate::square::finder::row_texts::RowTexts;
use crate::square::ids::WordId;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// How many rows of a path can show that it loses a tie.
const RANKED_ROWS: usize = 4;

/// What the driver minimises. The fields compare in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Cost {
    negated_score: f64,
    /// Padded with 0.
    tie_ranks: [u32; RANKED_ROWS],
    /// Keeps a path from being skipped for a tie that only its later rows can break.
    is_grid: bool,
}

impl Cost {
    /// Above that of any path, so that none is skipped.
    const NONE: Self =
        Self { negated_score: f64::INFINITY, tie_ranks: [u32::MAX; RANKED_ROWS], is_grid: true };

    #[inline]
    fn new(score: f64, ranks: impl Iterator<Item = u32>, is_grid: bool) -> Self {
        let mut tie_ranks = [0; RANKED_ROWS];
        tie_ranks.iter_mut().zip(ranks).for_each(|(place, rank)| *place = rank);
        Self { negated_score: -score, tie_ranks, is_grid }
    }
}

/// The least that a grid which starts with `path` can cost.
#[inline]
pub(crate) fn lower_bound(path: &[BoundedRow]) -> Cost {
    match path.last() {
        // The rows of a transpose may win any tie.
        Some(last) if last.has_twin => Cost::new(last.bound, [].into_iter(), false),
        Some(last) => Cost::new(last.bound, path.iter().map(|row| row.tie_rank), false),
        None => Cost::new(0.0, [].into_iter(), false),
    }
}

/// A grid on the board. The better of two is the lesser.
#[derive(Clone, Debug)]
pub(crate) struct Leader {
    pub grid: ScoredGrid,
    /// One for each row.
    pub tie_ranks: Vec<u32>,
}

impl Leader {
    fn cost(&self) -> Cost {
        Cost::new(self.grid.score, self.tie_ranks.iter().copied(), true)
    }
}

impl Ord for Leader {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_score = other.grid.score.total_cmp(&self.grid.score);
        by_score.then_with(|| self.tie_ranks.cmp(&other.tie_ranks))
    }
}

impl PartialOrd for Leader {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Leader {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Leader {}

/// Which results a grid of the search stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Results {
    Itself,
    /// Itself, and its transpose if symmetry breaking left that out.
    BothOfPair,
    /// The smaller of those.
    SmallerOfPair,
}

pub(crate) struct Leaderboard<'a> {
    places: usize,
    results: Results,
    texts: RowTexts<'a>,
    /// `None` if there is nothing to search.
    scores: Option<Arc<Scores>>,
    leaders: Mutex<BTreeSet<Leader>>,
}

impl<'a> Leaderboard<'a> {
    pub(super) fn new(
        places: usize,
        results: Results,
        texts: RowTexts<'a>,
        scores: Option<Arc<Scores>>,
    ) -> Self {
        Self { places, results, texts, scores, leaders: Mutex::default() }
    }

    /// Starts from the `leaders` of an earlier run.
    pub fn resumed(self, leaders: &[Leader]) -> Self {
        Self { leaders: Mutex::new(leaders.iter().cloned().collect()), ..self }
    }

    /// Offers a full grid, and gives the cost to report, which is never below its [`lower_bound`].
    /// Offering a grid again changes nothing.
    pub fn enter(&self, path: &[BoundedRow]) -> Cost {
        let to_beat = |leaders: &BTreeSet<Leader>| match leaders.last() {
            Some(last) if leaders.len() >= self.places => last.cost(),
            _ => Cost::NONE,
        };
        let mut leaders = self.leaders.lock().unwrap_or_else(PoisonError::into_inner);
        if lower_bound(path) < to_beat(&leaders) {
            leaders.extend(self.results_of(path));
            while leaders.len() > self.places {
                leaders.pop_last();
            }
        }
        let cost = to_beat(&leaders);
        if let Some(scores) = &self.scores {
            scores.set_floor(-cost.negated_score);
        }
        if cost > lower_bound(path) { cost } else { Cost::NONE }
    }

    fn results_of(&self, path: &[BoundedRow]) -> Vec<Leader> {
        let (Some(scores), Some(last)) = (&self.scores, path.last()) else {
            let grid = ScoredGrid { rows: Vec::new(), score: 0.0 };
            return vec![Leader { grid, tie_ranks: Vec::new() }];
        };
        let leader = |words: &[WordId]| {
            let rows = self.texts.owned(words);
            let tie_ranks = words.iter().map(|&word| scores.tie_rank(word)).collect();
            Leader { grid: ScoredGrid { rows, score: last.bound }, tie_ranks }
        };
        let rows = Vec::from_iter(path.iter().map(|row| row.word));
        match self.results {
            Results::BothOfPair if last.has_twin => {
                vec![leader(&rows), leader(&scores.columns(&rows))]
            }
            Results::SmallerOfPair => {
                // Row `i` and column `i` share a root, below which words are numbered in order.
                let transpose = scores.columns(&rows);
                let is_found_here = last.has_twin || rows <= transpose;
                Vec::from_iter(is_found_here.then(|| leader(&rows.min(transpose))))
            }
            _ => vec![leader(&rows)],
        }
    }

    /// Best first.
    pub fn into_leaders(self) -> impl Iterator<Item = Leader> {
        self.leaders.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter()
    }

    pub fn into_grids(self) -> Vec<ScoredGrid> {
        self.into_leaders().map(|leader| leader.grid).collect()
    }
}
