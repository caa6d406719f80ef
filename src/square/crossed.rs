//! What may come next in a word rectangle, and how its last two rows are counted.

use super::columns::Columns;
use super::descent;
use super::index::{Index, Required};
use super::shortlists::{Bits, CHUNK, Shortlists};
use super::sieve::ones;
use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

#[derive(Clone)]
pub(super) struct Crossed {
    columns: Columns,
    shortlists: Option<Shortlists>,
    /// Whether to count only grids whose cell (1, 0) is not before cell (0, 1), and to count twice
    /// those where they differ: once for the transpose.
    halved: bool,
    /// The copies of each entry, borrowed and put back to test a full grid.
    stock: Vec<i64>,
    /// The rows that are being looked at.
    grid: Vec<u32>,
    level: Level,
}

impl Crossed {
    pub fn new(index: &Index, only_total: bool) -> Self {
        let shortlists = Shortlists::new(index);
        let mirrored = index.unconstrained && index.rows == index.cols && index.rows >= 4;
        Self {
            columns: Columns::new(&index.roots[index.rows..], false),
            halved: only_total && mirrored && shortlists.is_some(),
            shortlists,
            stock: index.copies.iter().flatten().map(|&copies| copies.into()).collect(),
            grid: Vec::new(),
            level: crate::simd::level(),
        }
    }

    /// Fills `found` with the words that may follow `path`.
    pub fn next_rows(&mut self, index: &Index, path: &[u32], found: &mut Vec<u32>) {
        dispatch!(self.level, simd => self.next_rows_with(simd, index, path, found));
    }

    #[inline(always)]
    fn next_rows_with<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        path: &[u32],
        found: &mut Vec<u32>,
    ) {
        let (depth, across, down) = (path.len(), &index.across, index.down());
        let Some(nodes) = self.columns.follow(path, across, down) else { return };
        if let Some(lists) = &mut self.shortlists {
            lists.list(simd, index, path, depth, found);
            if let (true, &[top]) = (self.halved, path) {
                found.retain(|&word| across.letter(word, 0) >= across.letter(top, 1));
            }
            for row in depth + 1..index.rows {
                if found.is_empty() {
                    return;
                }
                lists.tabulate(simd, index, path, nodes, row);
                let (list, mut kept) = (lists.get(depth, row), 0);
                for i in 0..found.len() {
                    let (word, mut fits) = (found[i], false);
                    for chunk in 0..list.chunks() {
                        fits = list.after(simd, &lists.text, word, chunk).simd_ne(0).any_true();
                        if fits {
                            break;
                        }
                    }
                    found[kept] = word;
                    kept += usize::from(fits);
                }
                found.truncate(kept);
            }
        } else {
            let level = down.level(index.rows - depth);
            let columns: Vec<_> = nodes.iter().map(|&node| level.branches(node)).collect();
            descent::next_rows(index, index.roots[depth], &columns, found);
        }
        if index.copies.is_some() || !index.required.is_empty() {
            self.grid.clear();
            self.grid.extend(path);
            found.retain(
                #[inline(always)]
                |&word| {
                    self.grid.truncate(depth);
                    self.grid.push(word);
                    self.keeps_rules(index)
                },
            );
        }
    }

    /// Whether `grid` has enough copies of its words, and room for those required.
    #[inline(always)]
    fn keeps_rules(&mut self, index: &Index) -> bool {
        let (grid, down) = (&self.grid[..], index.down());
        let (above, full) = (grid.len() - 1, grid.len() == index.rows);
        if !full && index.required.is_empty() {
            return index.has_spare(&grid[..above], grid[above]);
        }
        let Some(nodes) = self.columns.follow(grid, &index.across, down) else { return false };
        if !index.required.iter().all(|required| has_room(index, grid, nodes, required)) {
            return false;
        }
        if !full || index.copies.is_none() {
            return index.has_spare(&grid[..above], grid[above]);
        }
        let rows = grid.iter().map(|&word| index.entry(word));
        let entries = rows.chain(nodes.iter().map(|&word| down.entries[word as usize]));
        let mut least = 0;
        entries.clone().for_each(|entry| {
            self.stock[entry as usize] -= 1;
            least |= self.stock[entry as usize];
        });
        entries.for_each(|entry| self.stock[entry as usize] += 1);
        least >= 0
    }

    /// Counts the ways to fill the last two rows.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[u32], found: &mut Vec<u32>) -> Option<u64> {
        let count = match index.rows - path.len() {
            2 if index.unconstrained && index.copies.is_none() && self.shortlists.is_some() => {
                dispatch!(self.level, simd => self.count_pairs(simd, index, path, found))
            }
            0 => 1,
            _ => return None,
        };
        let letter = |row: usize, col| index.across.letter(path[row], col);
        Some(if self.halved && letter(0, 1) != letter(1, 0) { 2 * count } else { count })
    }

    #[inline(always)]
    fn count_pairs<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        path: &[u32],
        upper: &mut Vec<u32>,
    ) -> u64 {
        let depth = path.len();
        let Some(nodes) = self.columns.follow(path, &index.across, index.down()) else { return 0 };
        let Some(lists) = &mut self.shortlists else { return 0 };
        lists.list(simd, index, path, depth, upper);
        lists.tabulate(simd, index, path, nodes, depth + 1);
        let (lower, mut counts) = (lists.get(depth, depth + 1), u64x8::splat(simd, 0));
        for chunk in 0..lower.chunks() {
            for &word in &*upper {
                counts += lower.after(simd, &lists.text, word, chunk).count_ones();
            }
        }
        let _ = (Bits::default(), CHUNK, ones(0));
        counts.reduce_sum()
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
