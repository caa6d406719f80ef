//! A puzzle as a [`Problem`] whose choices carry an upper bound on the score.
//!
//! The bound has a term for each slot of the grid:
//!
//! ```text
//! h e a r t     A row that is placed adds its score.
//! e m b e r     A column adds the best score of a word that starts as it does, such as "he".
//! . . . . .     An empty row of a rectangle adds the best score on its shortlist. That of a word
//! . . . . .     square is a column too, and is counted once.
//! ```
//!
//! A rectangle scores the same as its transpose. So where both are results, symmetry breaking
//! searches only the one whose first two rows score at least as much as its first two columns. Two
//! poor rows then cap two columns as well, which is 1.3 to 2 times as fast.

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
    pub(super) fn new(engine: Engine, scores: Option<Arc<Scores>>, breaks_symmetry: bool) -> Self {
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
    /// A word's columns are followed only if it reaches the floor with the path's. That finds a
    /// dictionary's best 5 x 5 rectangles 1.5 times as fast.
    fn bound_words(&mut self) {
        let Some((scores, columns)) = &mut self.scoring else { return };
        let index = &*scores.index;
        let depth = self.path.len();
        let is_last_row = depth + 1 == index.rows();
        // A checkpoint needs the same choices in the same order in every run, whatever the floor.
        let floor = if depth < SORTED_ROWS || is_last_row { f64::MIN } else { scores.floor() };
        let later_rows = depth + 1..if index.is_word_square() { 0 } else { index.rows() };
        let other_rows = later_rows
            .fold(Sum::of(self.path.iter().map(|&word| scores.of(word))), |sum, row| {
                sum.plus(row, scores.best_for_row(row, self.engine.shortlist(depth, row)))
            });
        let best_before = scores.best_down(index.rows() - depth);
        let best_after = scores.best_down(index.rows() - depth - 1);
        // By how much the compared rows outscore the compared columns.
        let lead = |across: Sum, down: Sum| match self.breaks_symmetry {
            true => across.compared - down.compared,
            false => 0.0,
        };
        let total = |across: Sum, down: Sum| across.all + down.all + lead(across, down).min(0.0);
        dispatch!(self.level, _ => {
            // In a word square the first column is the word itself.
            let nodes = &columns.follow(index, &self.path)[index.is_word_square().into()..];
            let down_before = Sum::of(nodes.iter().map(|&node| best_before[node as usize]));
            for &word in &self.words {
                let across = other_rows.plus(depth, scores.of(word));
                let mut down = down_before;
                if total(across, down) >= floor {
                    let nodes = columns.below(index, depth + 1, word);
                    down = Sum::of(nodes.iter().map(|&node| best_after[node as usize]));
                }
                if !is_last_row || lead(across, down) >= 0.0 {
                    self.found.push(BoundedRow {
                        word,
                        tie_rank: scores.tie_rank(word),
                        bound: total(across, down) / scores.units_per_point,
                        has_twin: lead(across, down) > 0.0,
                    });
                }
            }
        });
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
    /// The `scores` of the first rows or columns.
    #[inline(always)]
    fn of(scores: impl Iterator<Item = f64>) -> Self {
        scores.enumerate().fold(Self::default(), |sum, (number, score)| sum.plus(number, score))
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
