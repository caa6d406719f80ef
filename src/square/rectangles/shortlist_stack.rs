//! A [`Shortlist`] for each depth of the path and each row that is still empty there.
//!
//! A list is narrowed from the same row's list one depth up, so backtracking has nothing to undo.

use super::last_rows::LastRows;
use super::packed_words::PackedWords;
use super::shortlist::Shortlist;
use crate::perm::GaveUp;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;
use crate::square::poller::Poller;

/// The most rows and columns that get tables.
const TALLEST: usize = 16;
const WIDEST: usize = 32;
/// The most bytes of tables and letters at one depth, since a single step may fill them all.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct ShortlistStack {
    packed: PackedWords,
    /// At `depth * rows + row`, for `row >= depth`.
    lists: Vec<Shortlist>,
    rows: usize,
    /// The last row but one, as a list of one word.
    single: Shortlist,
}

impl ShortlistStack {
    /// `None` where the tables would be too large, or there is only one row.
    pub fn new(index: &Index, poller: &mut Poller<'_>) -> Result<Option<Self>, GaveUp> {
        let across = index.across();
        let rows = index.rows();
        let cols = index.cols();
        if across.is_wide() || !(2..=TALLEST).contains(&rows) || cols > WIDEST {
            return Ok(None);
        }
        let words = index.row_roots()[1..].iter().map(|&root| across.layer(cols).words(root).len());
        // A letter takes a byte, and a bit for each letter of the alphabet.
        let bits_per_word = cols * (8 + across.alphabet_size());
        if words.sum::<usize>() > 8 * MOST_BYTES / bits_per_word {
            return Ok(None);
        }
        let packed = PackedWords::new(index, poller)?;
        let lists = vec![Shortlist::default(); rows * rows];
        Ok(Some(Self { packed, lists, rows, single: Shortlist::default() }))
    }

    /// The words that continue the columns at `nodes`, less some that leave a later row no word.
    pub fn next_rows(&mut self, index: &Index, path: &[WordId], nodes: &[NodeId]) -> &[WordId] {
        let depth = path.len();
        let here = depth * self.rows;
        self.prepare(index, path, nodes, depth);
        for row in depth + 1..self.rows {
            if self.lists[here + depth].words().is_empty() {
                break;
            }
            self.prepare(index, path, nodes, row);
            let (earlier, later) = self.lists.split_at_mut(here + row);
            earlier[here + depth].forward_check(&self.packed, &later[0]);
        }
        self.lists[here + depth].words()
    }

    /// The list of a later `row`, after [`next_rows`](Self::next_rows) has found words at `depth`.
    pub fn list(&self, depth: usize, row: usize) -> &[WordId] {
        debug_assert!(depth < row && !self.lists[depth * self.rows + depth].words().is_empty());
        self.lists[depth * self.rows + row].words()
    }

    /// The two rows that are left below `path`.
    pub fn last_rows(&mut self, index: &Index, path: &[WordId], nodes: &[NodeId]) -> LastRows<'_> {
        debug_assert_eq!(path.len() + 2, self.rows);
        self.prepare(index, path, nodes, self.rows - 2);
        self.prepare(index, path, nodes, self.rows - 1);
        let lower = self.lower_list();
        let (earlier, later) = self.lists.split_at_mut(lower);
        LastRows::new(&self.packed, &mut earlier[lower - 1], &mut later[0])
    }

    /// The last two rows, with `word` alone in the upper one. The latest call of
    /// [`next_rows`](Self::next_rows) for that row must have offered it.
    pub fn last_rows_with(&mut self, word: WordId) -> LastRows<'_> {
        let lower = self.lower_list();
        debug_assert!(self.lists[lower - 1].words().binary_search(&word).is_ok());
        self.single.set_single(word);
        LastRows::new(&self.packed, &mut self.single, &mut self.lists[lower])
    }

    /// Where the last row's list is when two rows are left. The upper row's is just before it.
    fn lower_list(&self) -> usize {
        (self.rows - 2) * self.rows + self.rows - 1
    }

    /// Makes the list of `row` below `path`. Any but the next row's gets a table.
    fn prepare(&mut self, index: &Index, path: &[WordId], nodes: &[NodeId], row: usize) {
        let depth = path.len();
        let (above, here) = self.lists.split_at_mut(depth * self.rows);
        match path.last() {
            Some(&word) => {
                here[row].narrow(&self.packed, &above[(depth - 1) * self.rows + row], word);
            }
            None => here[row].start(index, row),
        }
        if row > depth {
            here[row].build_table(&self.packed, index.down(), nodes, depth, row);
        }
    }
}
