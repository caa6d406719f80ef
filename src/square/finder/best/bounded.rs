//! A puzzle as a [`Problem`] whose choices carry an upper bound on the score.
//!
//! The bound has a term for each slot of the grid:
//!
//! ```text
//! h e a r t     A row that is placed adds its score.
//! e m b e r     A column adds the best score of a word that starts as it does, such as "he".
//! . . . . .     An empty row of a rectangle adds the best score on its shortlist, which is kept
//! . . . . .     best first. That of a word square is a column too, and is counted once.
//! ```
//!
//! A rectangle scores the same as its transpose. So where both are results, symmetry breaking
//! searches only the one whose first two rows score at least as much as its first two columns. Two
//! poor rows then cap two columns as well.

use super::scores::Scores;
use crate::perm::{Choices, Problem};
use crate::square::candidates::columns::Columns;
use crate::square::finder::engine::Engine;
use crate::square::ids::WordId;
use fearless_simd::{Level, dispatch};
use std::sync::Arc;

/// How many rows and columns symmetry breaking compares.
const COMPARED: usize = 2;

/// So many rows are tried best first. Good grids found early prune more, and are worth more if the
/// search gives up, but further down sorting costs more than it saves.
const SORTED_ROWS: usize = 2;

/// The best score of a row that no word fits.
const NO_WORD: f64 = f64::NEG_INFINITY;

/// A choice of the next row.
#[derive(Clone, Copy)]
pub(crate) struct BoundedRow {
    pub word: WordId,
    /// The word's place in the order that breaks ties.
    pub tie_rank: u32,
    /// No grid that starts so scores more. In the last row it is the grid's score.
    pub bound: f64,
    /// Whether a grid that reaches the bound stands for its transpose too, which is not searched.
    pub has_twin: bool,
}

#[derive(Clone)]
pub(crate) struct BoundedEngine {
    engine: Engine,
    /// `None` if there is nothing to search.
    scoring: Option<(Arc<Scores>, Columns)>,
    breaks_symmetry: bool,
    level: Level,
    // The rest are buffers.
    path: Vec<WordId>,
    words: Vec<WordId>,
    found: Vec<BoundedRow>,
}

impl BoundedEngine {
    /// Without `scores`, no row is offered.
    pub(super) fn new(
        mut engine: Engine,
        scores: Option<Arc<Scores>>,
        breaks_symmetry: bool,
    ) -> Self {
        if let Some((lists, scores)) = engine.shortlists().zip(scores.as_ref()) {
            lists.reorder(scores.places());
        }
        let columns = scores.as_ref().map(|scores| Columns::new(&scores.index));
        Self {
            engine,
            scoring: scores.zip(columns),
            breaks_symmetry,
            level: crate::simd::level(),
            path: Vec::new(),
            words: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Makes `found` the `words` with their bounds.
    ///
    /// A bound starts from that of the path, and takes in the word's columns and then its later
    /// rows. It is left as it is once it falls below the floor.
    fn bound_words(&mut self) {
        let Some((scores, columns)) = &mut self.scoring else { return };
        let index = &*scores.index;
        let depth = self.path.len();
        let is_last_row = depth + 1 == index.rows();
        // A checkpoint needs the same choices in the same order in every run, whatever the floor.
        let floor = if depth < SORTED_ROWS || is_last_row { f64::MIN } else { scores.floor() };
        let later_rows = depth + 1..if index.is_word_square() { 0 } else { index.rows() };
        let lists = self.engine.shortlists();
        let best_down = scores.best_down(index.rows() - depth - 1);
        let above = Sum::of(0, self.path.iter().map(|&word| scores.of(word)));
        let best_in = |row| match &lists {
            Some(lists) => scores.of(lists.first(depth, row)),
            None => scores.best_for_row(row),
        };
        let any_below = Sum::of(depth + 1, later_rows.clone().map(best_in));
        dispatch!(self.level, simd => {
            // In a word square the first column is the word itself.
            let nodes = &columns.follow(index, &self.path)[index.is_word_square().into()..];
            let best_so_far = scores.best_down(index.rows() - depth);
            let any_down = Sum::of(0, nodes.iter().map(|&node| best_so_far[node as usize]));
            for &word in &self.words {
                let placed = above.plus(depth, scores.of(word));
                let mut bound = Bound { placed, below: any_below, down: any_down, breaks_symmetry: self.breaks_symmetry };
                if bound.units() >= floor {
                    let nodes = columns.below(index, depth + 1, word);
                    bound.down = Sum::of(0, nodes.iter().map(|&node| best_down[node as usize]));
                }
                if let Some(lists) = lists.as_ref().filter(|_| bound.units() >= floor) {
                    bound.below = Sum::default();
                    for row in later_rows.clone() {
                        let best = lists.first_below(simd, depth, word, row);
                        bound.below = bound.below.plus(row, best.map_or(NO_WORD, |best| scores.of(best)));
                    }
                }
                if !is_last_row || bound.lead() >= 0.0 {
                    self.found.push(BoundedRow {
                        word,
                        tie_rank: scores.tie_rank(word),
                        bound: bound.units() / scores.units_per_point,
                        has_twin: bound.lead() > 0.0,
                    });
                }
            }
        });
    }
}

/// The most that the slots of a grid can score, in units.
struct Bound {
    placed: Sum,
    below: Sum,
    down: Sum,
    breaks_symmetry: bool,
}

impl Bound {
    /// By how much the compared rows outscore the compared columns.
    #[inline(always)]
    fn lead(&self) -> f64 {
        let rows = self.placed.compared + self.below.compared;
        if self.breaks_symmetry { rows - self.down.compared } else { 0.0 }
    }

    #[inline(always)]
    fn units(&self) -> f64 {
        self.placed.all + self.below.all + self.down.all + self.lead().min(0.0)
    }
}

/// The scores of some rows, or of some columns.
#[derive(Clone, Copy, Default)]
struct Sum {
    all: f64,
    /// Of those that symmetry breaking compares.
    compared: f64,
}

impl Sum {
    /// The `scores` of consecutive rows or columns, from number `first` on.
    #[inline(always)]
    fn of(first: usize, scores: impl Iterator<Item = f64>) -> Self {
        let mut sum = Self::default();
        for (number, score) in (first..).zip(scores) {
            sum = sum.plus(number, score);
        }
        sum
    }

    #[inline(always)]
    fn plus(self, number: usize, score: f64) -> Self {
        let compared = if number < COMPARED { self.compared + score } else { self.compared };
        Self { all: self.all + score, compared }
    }
}

impl Problem for BoundedEngine {
    type Choice = BoundedRow;

    #[inline]
    fn is_solution(&self, path: &[BoundedRow]) -> bool {
        path.len() == self.engine.rows()
    }

    #[inline]
    fn rejects(&mut self, path: &[BoundedRow]) -> bool {
        path.last().is_some_and(|row| row.bound == NO_WORD)
    }

    fn choices(&mut self, path: &[BoundedRow], next: &mut Choices<'_, BoundedRow>) {
        self.path.clear();
        self.path.extend(path.iter().map(|row| row.word));
        self.engine.next_rows(&self.path).clone_into(&mut self.words);
        if self.words.is_empty() {
            return;
        }
        self.found.clear();
        self.bound_words();
        if path.len() < SORTED_ROWS {
            self.found.sort_unstable_by(|one, other| {
                other.bound.total_cmp(&one.bound).then(one.tie_rank.cmp(&other.tie_rank))
            });
        }
        next.extend(self.found.iter().copied());
    }
}
