//! A [`Shortlist`] for each depth of the path and each row that is still empty there.

use super::index::Index;
use super::poller::Poller;
use super::shortlist::Shortlist;
use super::spellings::Spellings;
use crate::perm::GaveUp;

/// The most rows and columns that get tables.
const TALLEST: usize = 16;
const WIDEST: usize = 32;
/// The most bytes of tables and letters at one depth, since a single step may fill them all.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct Shortlists {
    text: Spellings,
    lists: Vec<Shortlist>,
    rows: usize,
    /// The last row of the path, as a list of one word.
    placed: Shortlist,
}

impl Shortlists {
    /// `None` where the tables would be too large, or there is no later row.
    pub fn new(index: &Index, poller: &mut Poller<'_>) -> Result<Option<Self>, GaveUp> {
        let Index { rows, cols, ref across, .. } = *index;
        if across.is_wide() || !(2..=TALLEST).contains(&rows) || cols > WIDEST {
            return Ok(None);
        }
        let words = index.roots[1..rows].iter().map(|&root| across.level(cols).words(root).len());
        // A letter takes a byte, and a bit for each letter of the alphabet.
        if words.sum::<usize>() > 8 * MOST_BYTES / (cols * (8 + across.letters as usize)) {
            return Ok(None);
        }
        let text = Spellings::new(index, poller)?;
        let lists = vec![Shortlist::default(); rows * rows];
        Ok(Some(Self { text, lists, rows, placed: Shortlist::default() }))
    }

    /// The words that continue the columns at `nodes`, less some that leave a later row no word.
    pub fn next_rows(&mut self, index: &Index, path: &[u32], nodes: &[u32]) -> &[u32] {
        let (depth, next) = (path.len(), path.len() * (self.rows + 1));
        self.prepare(index, path, nodes, depth);
        for row in depth + 1..self.rows {
            if self.lists[next].words().is_empty() {
                break;
            }
            self.prepare(index, path, nodes, row);
            let (next, later, text) = self.pair(depth, row);
            next.look_ahead(text, later);
        }
        self.lists[next].words()
    }

    /// The lists of the two rows below `path`, the second with its table.
    pub fn next_two(
        &mut self,
        index: &Index,
        path: &[u32],
        nodes: &[u32],
    ) -> (&mut Shortlist, &mut Shortlist, &Spellings) {
        self.prepare(index, path, nodes, path.len());
        self.prepare(index, path, nodes, path.len() + 1);
        self.pair(path.len(), path.len() + 1)
    }

    /// Like [`next_two`](Self::next_two) with `word` alone in the first list. The latest call of
    /// [`next_rows`](Self::next_rows) at `depth` must have offered it.
    pub fn next_two_from(
        &mut self,
        depth: usize,
        word: u32,
    ) -> (&mut Shortlist, &mut Shortlist, &Spellings) {
        self.placed.set_single(word);
        (&mut self.placed, &mut self.lists[depth * self.rows + depth + 1], &self.text)
    }

    /// Makes the list of `row` below `path`. Any but the next row's gets a table.
    fn prepare(&mut self, index: &Index, path: &[u32], nodes: &[u32], row: usize) {
        let depth = path.len();
        let (above, here) = self.lists.split_at_mut(depth * self.rows);
        match path.last() {
            Some(&word) => {
                here[row].narrow(&self.text, &above[(depth - 1) * self.rows + row], word)
            }
            None => here[row].start(index, nodes, row),
        }
        if row > depth {
            here[row].tabulate(&self.text, index.down(), nodes, depth, row);
        }
    }

    /// The lists at `depth` of the next row and of a later `row`.
    fn pair(&mut self, depth: usize, row: usize) -> (&mut Shortlist, &mut Shortlist, &Spellings) {
        let (near, far) = self.lists[depth * self.rows..].split_at_mut(row);
        (&mut near[depth], &mut far[0], &self.text)
    }
}
