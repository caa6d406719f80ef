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
//! Terms are always added in the order of the slots. Rounding then never puts a bound below a score.

use crate::perm::{Choices, GaveUp, Problem, Search};
use crate::square::candidates::columns::Columns;
use crate::square::finder::engine::Engine;
use crate::square::ids::WordId;
use crate::square::index::Index;
use crate::square::index::node_scores::{NodeScores, highest};
use crate::square::poller::Poller;
use std::sync::Arc;

/// A choice of the next row.
#[derive(Clone, Copy)]
pub(crate) struct BoundedRow {
    pub word: WordId,
    /// The word's place in the order that breaks ties.
    pub tie_rank: u32,
    /// No grid that starts so scores more. In the last row it is the grid's score.
    pub bound: f64,
}

#[derive(Clone)]
pub(crate) struct BoundedEngine {
    engine: Engine,
    /// `None` if there is nothing to search.
    scoring: Option<(Arc<Tables>, Columns)>,
    // The rest are buffers.
    path: Vec<WordId>,
    later_rows: Vec<f64>,
    found: Vec<BoundedRow>,
}

/// What the threads share.
struct Tables {
    index: Arc<Index>,
    across: NodeScores,
    /// Where the columns have a trie of their own.
    down: Option<NodeScores>,
    /// By term.
    tie_ranks: Vec<u32>,
}

impl BoundedEngine {
    /// `scores` has an item for each term. Unless `is_wanted`, no row is offered.
    pub fn new(
        engine: Engine,
        is_wanted: bool,
        scores: &[f64],
        seed: Option<u64>,
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let mut scoring = None;
        if let Some(index) = engine.index().filter(|_| is_wanted) {
            let down = (index.rows() != index.cols()).then(|| index.down());
            let tables = Tables {
                index: index.clone(),
                across: NodeScores::new(index.across(), scores, poller)?,
                down: down.map(|trie| NodeScores::new(trie, scores, poller)).transpose()?,
                tie_ranks: tie_ranks(scores.len() as u32, seed),
            };
            scoring = Some((Arc::new(tables), Columns::new(index)));
        }
        Ok(Self { engine, scoring, path: Vec::new(), later_rows: Vec::new(), found: Vec::new() })
    }
}

impl Problem for BoundedEngine {
    type Choice = BoundedRow;

    #[inline]
    fn is_solution(&self, path: &[BoundedRow]) -> bool {
        path.len() == self.engine.rows()
    }

    fn choices(&mut self, path: &[BoundedRow], next: &mut Choices<'_, BoundedRow>) {
        let Some((tables, columns)) = &mut self.scoring else { return };
        let index = &*tables.index;
        let depth = path.len();
        self.path.clear();
        self.path.extend(path.iter().map(|row| row.word));
        let words = self.engine.next_rows(&self.path);
        if words.is_empty() {
            return;
        }
        self.found.clear();
        self.found.extend(words.iter().map(|&word| BoundedRow {
            word,
            tie_rank: tables.tie_ranks[index.term(word) as usize],
            bound: 0.0,
        }));

        let score = |word: &WordId| tables.across.words()[*word as usize];
        self.later_rows.clear();
        if !index.is_word_square() {
            let best_in = |row| match self.engine.shortlist(depth, row) {
                Some(words) => highest(words.iter().map(score)),
                None => tables.across.layer(index.cols())[index.row_roots()[row] as usize],
            };
            self.later_rows.extend((depth + 1..index.rows()).map(best_in));
        }
        let above = self.path.iter().map(score).fold(0.0, |sum, score| sum + score);
        let down = tables.down.as_ref().unwrap_or(&tables.across).layer(index.rows() - depth - 1);
        columns.follow(index, &self.path);
        for row in &mut self.found {
            let rows =
                self.later_rows.iter().fold(above + score(&row.word), |sum, best| sum + best);
            let nodes = columns.below(index, depth + 1, row.word);
            row.bound = nodes.iter().fold(rows, |sum, &node| sum + down[node as usize]);
        }
        // Good grids found early prune more, and are worth more if the search gives up.
        self.found.sort_unstable_by(|one, other| {
            other.bound.total_cmp(&one.bound).then(one.tie_rank.cmp(&other.tie_rank))
        });
        next.extend(self.found.iter().copied());
    }
}

/// The numbers below `terms`, in order or as the driver shuffles them for `seed`.
fn tie_ranks(terms: u32, seed: Option<u64>) -> Vec<u32> {
    struct OneOf(u32);

    impl Problem for OneOf {
        type Choice = u32;

        fn is_solution(&self, path: &[u32]) -> bool {
            path.len() == 1
        }

        fn choices(&mut self, _: &[u32], next: &mut Choices<'_, u32>) {
            next.extend(0..self.0);
        }
    }

    let Some(seed) = seed else { return (0..terms).collect() };
    let mut ranks = Vec::with_capacity(terms as usize);
    Search::new(OneOf(terms)).seed(seed).for_each(|path| ranks.push(path[0]));
    ranks
}
