//! The scores of an index's words and nodes, and the order that breaks ties.

use crate::perm::{Choices, GaveUp, Problem, Search};
use crate::square::candidates::columns::words_down;
use crate::square::ids::WordId;
use crate::square::index::Index;
use crate::square::index::node_scores::NodeScores;
use crate::square::poller::Poller;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A float holds every whole number up to this, with room to round a decimal correctly.
const MOST_UNITS: f64 = 1e15;

/// Scores are kept as whole numbers of a decimal unit, so that sums are exact in any order.
pub(super) struct Scores {
    pub index: Arc<Index>,
    pub units_per_point: f64,
    across: NodeScores,
    /// Where the columns have a trie of their own.
    down: Option<NodeScores>,
    /// By word across.
    tie_ranks: Vec<u32>,
    /// The bits of a score that enough grids have reached. It only saves work on bounds.
    floor: AtomicU64,
}

impl Scores {
    /// `points` has a finite score for each term.
    pub fn new(
        index: Arc<Index>,
        points: &[f64],
        seed: Option<u64>,
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let largest = points.iter().fold(0.0, |largest, score| score.abs().max(largest));
        // The highest power of ten that a float holds exactly.
        let mut units_per_point = 1e22;
        while largest * units_per_point > MOST_UNITS / (index.rows() + index.cols()) as f64 {
            units_per_point /= 10.0;
        }
        let units = Vec::from_iter(points.iter().map(|score| (score * units_per_point).round()));
        let across = NodeScores::new(index.across(), &units, poller)?;
        let down = (index.rows() != index.cols()).then(|| index.down());
        let down = down.map(|trie| NodeScores::new(trie, &units, poller)).transpose()?;
        let ranks = shuffled(points.len() as u32, seed);
        let tie_ranks = index.across().terms().iter().map(|&term| ranks[term as usize]).collect();
        Ok(Self {
            index,
            units_per_point,
            across,
            down,
            tie_ranks,
            floor: f64::MIN.to_bits().into(),
        })
    }

    /// In units. A grid that scores less is not among the best.
    #[inline]
    pub fn floor(&self) -> f64 {
        f64::from_bits(self.floor.load(Relaxed))
    }

    pub fn set_floor(&self, points: f64) {
        self.floor.store((points * self.units_per_point).round().to_bits(), Relaxed);
    }

    /// The score of a word across.
    #[inline(always)]
    pub fn of(&self, word: WordId) -> f64 {
        self.across.words()[word as usize]
    }

    /// The best score of a word for `row`: on its `shortlist`, or else of all that match its pattern.
    #[inline]
    pub fn best_for_row(&self, row: usize, shortlist: Option<&[WordId]>) -> f64 {
        let most = self.across.layer(self.index.cols())[self.index.row_roots()[row] as usize];
        let Some(words) = shortlist else { return most };
        let mut best = f64::MIN;
        for score in words.iter().map(|&word| self.of(word)) {
            if score == most {
                return most;
            } else if score > best {
                best = score;
            }
        }
        best
    }

    /// By node, the best score of a column that has `remaining` letters to come.
    #[inline(always)]
    pub fn best_down(&self, remaining: usize) -> &[f64] {
        self.down.as_ref().unwrap_or(&self.across).layer(remaining)
    }

    #[inline(always)]
    pub fn tie_rank(&self, word: WordId) -> u32 {
        self.tie_ranks[word as usize]
    }

    /// The columns of a full rectangle.
    pub fn columns(&self, rows: &[WordId]) -> Vec<WordId> {
        let mut columns = vec![0; self.index.cols()];
        words_down(&self.index, rows, 0, &mut columns);
        columns
    }
}

/// The numbers below `count`, in order or as the driver shuffles them for `seed`.
fn shuffled(count: u32, seed: Option<u64>) -> Vec<u32> {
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

    let Some(seed) = seed else { return (0..count).collect() };
    let mut numbers = Vec::with_capacity(count as usize);
    Search::new(OneOf(count)).seed(seed).for_each(|path| numbers.push(path[0]));
    numbers
}
