//! The scores of an index's words and nodes, and the order that breaks ties.

use crate::perm::GaveUp;
use crate::square::candidates::columns::words_down;
use crate::square::fingerprint::Fingerprint;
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
        let tie_ranks = index.across().terms().iter().map(|&term| tie_rank(term, seed)).collect();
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

/// A term's place in the order that breaks ties: its own number, or that scrambled by `seed`. Each
/// operation can be undone, so no two terms get the same place. Checkpoints store these.
fn tie_rank(term: u32, seed: Option<u64>) -> u32 {
    let Some(seed) = seed else { return term };
    let mut key = Fingerprint::new();
    key.add_number(seed);
    let key = key.finish();
    [key, key >> 32, key >> 16].into_iter().fold(term, |rank, key| {
        let product = (rank ^ key as u32).wrapping_mul(0x9e37_79b9);
        product ^ product >> 16
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeded_tie_ranks_are_distinct_and_never_change() {
        let mut ranks = Vec::from_iter((0..5000).map(|term| tie_rank(term, Some(7))));
        assert_eq!(ranks[..2], [1_264_365_902, 1_389_579_843]);
        ranks.sort_unstable();
        assert!(ranks.is_sorted_by(|one, next| one < next));
    }
}
