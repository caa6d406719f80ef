//! A [`Shortlist`] for each depth of the path and each row that is still empty there.

use super::index::Index;
use super::shortlist::Shortlist;
use super::spellings::Spellings;

/// The most rows and columns that get tables.
const TALLEST: usize = 16;
const WIDEST: usize = 32;

#[derive(Clone)]
pub(super) struct Shortlists {
    text: Spellings,
    lists: Vec<Shortlist>,
    rows: usize,
}

impl Shortlists {
    /// `None` where the tables would be too large, or there is no later row.
    pub fn new(index: &Index) -> Option<Self> {
        let Index { rows, cols, .. } = *index;
        (!index.across.is_wide() && (2..=TALLEST).contains(&rows) && cols <= WIDEST).then(|| {
            let lists = vec![Shortlist::default(); rows * rows];
            Self { text: Spellings::new(index), lists, rows }
        })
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
