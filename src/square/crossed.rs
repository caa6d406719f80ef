//! What may come next in a word rectangle.

use super::columns::Columns;
use super::descent;
use super::index::Index;
use super::last_rows::{Clashes, LastRows};
use super::poller::Poller;
use super::required::{Required, Room};
use super::shortlists::Shortlists;
use super::trie::SIGHT;
use super::usage::Usage;
use crate::perm::GaveUp;
use fearless_simd::{Level, dispatch};

#[derive(Clone)]
pub(super) struct Crossed {
    columns: Columns,
    shortlists: Option<Shortlists>,
    /// Whether to pass over grids whose cell (1, 0) is before cell (0, 1), and count their
    /// transposes twice instead.
    halved: bool,
    usage: Usage,
    room: Room,
    /// Absent where repeats are allowed, or the last rows are not counted in bulk.
    clashes: Option<Clashes>,
    found: Vec<u32>,
    level: Level,
}

impl Crossed {
    pub fn new(index: &Index, only_total: bool, poller: &mut Poller<'_>) -> Result<Self, GaveUp> {
        // Both cells must be filled before the last two rows are counted.
        let mirrored = index.unconstrained && index.rows == index.cols && index.rows >= 4;
        let shortlists = Shortlists::new(index, poller)?;
        let in_bulk = index.unconstrained && shortlists.is_some();
        Ok(Self {
            columns: Columns::new(&index.roots[index.rows..], false),
            shortlists,
            halved: only_total && mirrored,
            usage: Usage::new(index),
            room: Room::default(),
            clashes: (in_bulk && index.copies.is_some()).then(|| Clashes::new(index)),
            found: Vec::new(),
            level: crate::simd::level(),
        })
    }

    /// The words that may follow `path`.
    pub fn next_rows(&mut self, index: &Index, path: &[u32]) -> &[u32] {
        let across = &index.across;
        let row = path.len();
        let fills_grid = row + 1 == index.rows;
        let mut found = std::mem::take(&mut self.found);
        self.usage.follow(index, path);
        dispatch!(self.level, _ => {
            let nodes = self.columns.follow(path, across, index.down());
            match &mut self.shortlists {
                Some(lists) => lists.next_rows(index, path, nodes).clone_into(&mut found),
                None => descent::next_rows(index, row, nodes, &mut found),
            }
            if self.usage.missing() > 0 {
                self.room.prepare(index, &self.usage, row, nodes, found.len());
                let kept = self.room.filter(index, &self.usage, &mut found, #[inline(always)] |word, required| {
                    fits_below(index, &mut self.columns, row, word, required)
                });
                found.truncate(kept);
            }
            if fills_grid && (index.copies.is_some() || self.usage.missing() > 0) {
                found.retain(#[inline(always)] |&word| self.completes_grid(index, word));
            }
        });
        if !fills_grid && index.copies.is_some() {
            found.retain(|&word| self.usage.has_spare(index, index.entry(word)));
        }
        if let (true, &[top]) = (self.halved, path) {
            found.retain(|&word| across.letter(word, 0) >= across.letter(top, 1));
        }
        self.found = found;
        &self.found
    }

    /// Whether, with `word` as the last row, each line has an entry and each required word a line.
    #[inline(always)]
    fn completes_grid(&mut self, index: &Index, word: u32) -> bool {
        let down = index.down();
        let columns = self.columns.below(index.rows, word, &index.across, down);
        let entries = columns.iter().map(|&column| down.entries[column as usize]);
        self.usage.is_completed_by(index, entries.chain([index.entry(word)]))
    }

    /// Counts a full grid, or one with one or two rows to go.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let count = match index.rows - path.len() {
            0 => 1,
            1 => match self.count_last_rows(index, path) {
                Some(count) => count,
                None => self.next_rows(index, path).len() as u64,
            },
            2 => self.count_last_rows(index, path)?,
            _ => return None,
        };
        let letter = |row: usize, col| index.across.letter(path[row], col);
        Some(if self.halved && letter(0, 1) != letter(1, 0) { 2 * count } else { count })
    }

    /// Counts in bulk, where `path` has one or two rows to go.
    fn count_last_rows(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let lists = self.shortlists.as_mut().filter(|_| index.unconstrained)?;
        let (path, placed) = path.split_at(index.rows - 2);
        let nodes =
            dispatch!(self.level, _ => self.columns.follow(path, &index.across, index.down()));
        let (upper, lower, text) = match placed.first() {
            Some(&word) => lists.next_two_from(path.len(), word),
            None => lists.next_two(index, path, nodes),
        };
        LastRows { index, text, path, nodes, upper, lower }.count(self.clashes.as_mut())
    }
}

/// Whether `required` may stand in some row below `row`, once that is `word`.
#[inline(always)]
fn fits_below(
    index: &Index,
    columns: &mut Columns,
    row: usize,
    word: u32,
    required: &Required,
) -> bool {
    let rows_left = index.rows - row - 1;
    if required.letters.len() != index.cols || rows_left == 0 {
        return false;
    }
    rows_left > SIGHT || {
        let level = index.down().level(rows_left);
        let nodes = columns.below(row + 1, word, &index.across, index.down());
        (0..rows_left).any(|gap| {
            let allowed = nodes.iter().map(|&node| level.ahead(node)[gap]);
            allowed.zip(&required.letters).all(|(set, letter)| set >> (letter % 64) & 1 == 1)
        })
    }
}
