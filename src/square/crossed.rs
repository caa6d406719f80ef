//! What may come next in a word rectangle.

use super::columns::Columns;
use super::descent;
use super::index::{Index, Required};
use super::last_rows::{Clashes, LastRows};
use super::shortlists::Shortlists;
use fearless_simd::{Level, dispatch};

#[derive(Clone)]
pub(super) struct Crossed {
    columns: Columns,
    shortlists: Option<Shortlists>,
    /// Whether to pass over grids whose cell (1, 0) is before cell (0, 1), and count their
    /// transposes twice instead.
    halved: bool,
    /// The copies of each entry, taken and put back to check a full grid.
    stock: Vec<i64>,
    /// Absent where repeats are allowed, or the last rows are not counted in bulk.
    clashes: Option<Clashes>,
    /// A path and one more row, while the rules are checked.
    grid: Vec<u32>,
    found: Vec<u32>,
    level: Level,
}

impl Crossed {
    pub fn new(index: &Index, only_total: bool) -> Self {
        // Both cells must be filled before the last two rows are counted.
        let mirrored = index.unconstrained && index.rows == index.cols && index.rows >= 4;
        let shortlists = Shortlists::new(index);
        let in_bulk = index.unconstrained && shortlists.is_some();
        Self {
            columns: Columns::new(&index.roots[index.rows..], false),
            shortlists,
            halved: only_total && mirrored,
            stock: index.copies.iter().flatten().map(|&copies| copies.into()).collect(),
            clashes: (in_bulk && index.copies.is_some()).then(|| Clashes::new(index)),
            grid: Vec::new(),
            found: Vec::new(),
            level: crate::simd::level(),
        }
    }

    /// The words that may follow `path`.
    pub fn next_rows(&mut self, index: &Index, path: &[u32]) -> &[u32] {
        let (across, fills_grid) = (&index.across, path.len() + 1 == index.rows);
        let mut found = std::mem::take(&mut self.found);
        dispatch!(self.level, _ => {
            let nodes = self.columns.follow(path, across, index.down());
            match &mut self.shortlists {
                Some(lists) => lists.next_rows(index, path, nodes).clone_into(&mut found),
                None => descent::next_rows(index, path.len(), nodes, &mut found),
            }
            if !index.required.is_empty() || (fills_grid && index.copies.is_some()) {
                path.clone_into(&mut self.grid);
                found.retain(#[inline(always)] |&word| self.keeps_rules(index, path.len(), word));
            }
        });
        if !fills_grid && index.copies.is_some() {
            found.retain(|&word| index.has_spare(path, word));
        }
        if let (true, &[top]) = (self.halved, path) {
            found.retain(|&word| across.letter(word, 0) >= across.letter(top, 1));
        }
        self.found = found;
        &self.found
    }

    /// Whether, with `word` as row `row`, there is room for each required word and, if the grid is
    /// full, an entry for each line.
    #[inline(always)]
    fn keeps_rules(&mut self, index: &Index, row: usize, word: u32) -> bool {
        let (grid, down) = (&mut self.grid, index.down());
        grid.truncate(row);
        grid.push(word);
        let nodes = self.columns.follow(grid, &index.across, down);
        if !index.required.iter().all(|required| has_room(index, grid, nodes, required)) {
            return false;
        }
        if grid.len() < index.rows || index.copies.is_none() {
            return true;
        }
        let rows = grid.iter().map(|&word| index.entry(word) as usize);
        let entries = rows.chain(nodes.iter().map(|&word| down.entries[word as usize] as usize));
        let signs = entries.clone().fold(0, |signs, entry| {
            self.stock[entry] -= 1;
            signs | self.stock[entry]
        });
        entries.for_each(|entry| self.stock[entry] += 1);
        signs >= 0
    }

    /// Counts a full grid, or one with one or two rows to go.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let count = match index.rows - path.len() {
            0 => 1,
            1 => self.next_rows(index, path).len() as u64,
            2 if index.unconstrained => self.count_last_rows(index, path)?,
            _ => return None,
        };
        let letter = |row: usize, col| index.across.letter(path[row], col);
        Some(if self.halved && letter(0, 1) != letter(1, 0) { 2 * count } else { count })
    }

    fn count_last_rows(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let lists = self.shortlists.as_mut()?;
        let nodes =
            dispatch!(self.level, _ => self.columns.follow(path, &index.across, index.down()));
        let (upper, lower, text) = lists.next_two(index, path, nodes);
        let mut rows = LastRows { index, text, path, nodes, upper, lower };
        let clashing = match &mut self.clashes {
            Some(clashes) => rows.strike_clashes(clashes)?,
            None => 0,
        };
        Some(rows.count() - clashing)
    }
}

/// Whether `required` is in `grid` or may yet be, where the columns are at `nodes`.
fn has_room(index: &Index, grid: &[u32], nodes: &[u32], required: &Required) -> bool {
    let (len, rows_left) = (required.letters.len(), index.rows - grid.len());
    let fits_row = |gap: usize| {
        let level = index.down().level(rows_left);
        let allowed = nodes.iter().map(|&node| level.ahead(node).get(gap).unwrap_or(&!0));
        allowed.zip(&required.letters).all(|(set, letter)| set >> (letter % 64) & 1 == 1)
    };
    len == index.cols && (index.is_row(grid, required) || (0..rows_left).any(fits_row))
        || len == index.rows && (0..index.cols).any(|col| index.starts_column(grid, col, required))
}
