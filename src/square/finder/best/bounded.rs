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
//! poor rows then cap two columns as well. GAIN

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

    /// Makes `found` those of `words` that may lead to a grid, with their bounds.
    fn bound_words(&mut self) {
        let Some((scores, columns)) = &mut self.scoring else { return };
        let index = &*scores.index;
        let depth = self.path.len();
        let later_rows = depth + 1..if index.is_word_square() { 0 } else { index.rows() };
        let best_down = scores.best_down(index.rows() - depth - 1);
        let lists = self.engine.shortlists();
        let mut above = Sum::default();
        self.path.iter().enumerate().for_each(|(row, &word)| above.add(row, scores.of(word)));
        dispatch!(self.level, simd => {
            columns.follow(index, &self.path);
            'words: for &word in &self.words {
                let mut across = above;
                across.add(depth, scores.of(word));
                for row in later_rows.clone() {
                    let best = match &lists {
                        Some(lists) => match lists.first_below(simd, depth, word, row) {
                            Some(best) => scores.of(best),
                            None => continue 'words,
                        },
                        None => scores.best_for_row(row),
                    };
                    across.add(row, best);
                }
                let mut down = Sum::default();
                for (col, &node) in columns.below(index, depth + 1, word).iter().enumerate() {
                    down.add(col, best_down[node as usize]);
                }
                let lead = if self.breaks_symmetry { across.compared - down.compared } else { 0.0 };
                if lead >= 0.0 || depth + 1 < index.rows() {
                    let bound = (across.all + down.all + lead.min(0.0)) / scores.units_per_point;
                    let tie_rank = scores.tie_rank(word);
                    self.found.push(BoundedRow { word, tie_rank, bound, has_twin: lead > 0.0 });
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
    #[inline(always)]
    fn add(&mut self, position: usize, score: f64) {
        self.all += score;
        if position < COMPARED {
            self.compared += score;
        }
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
