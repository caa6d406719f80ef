//! The methods that word-square solvers use.

use fearless_simd::{Level, Simd, dispatch};
use itertools::Itertools;
use std::ops::Range;

/// The textbook answer: sort, then try each ordered choice of entries.
pub fn scan_permutations(words: &[String], side: usize) -> Option<Vec<String>> {
    fn extend<'w>(unused: &mut Vec<&'w [u8]>, rows: &mut Vec<&'w [u8]>, side: usize) -> bool {
        for i in 0..unused.len() {
            rows.push(unused[i]);
            if rows.len() == side {
                if (1..side).all(|r| (0..r).all(|c| rows[r][c] == rows[c][r])) {
                    return true;
                }
            } else {
                let word = unused.remove(i);
                if extend(unused, rows, side) {
                    return true;
                }
                unused.insert(i, word);
            }
            rows.pop();
        }
        false
    }
    let mut sorted = words.iter().map(String::as_bytes).sorted().collect();
    let mut rows = vec![];
    let found = extend(&mut sorted, &mut rows, side);
    found.then(|| rows.into_iter().map(|row| String::from_utf8_lossy(row).into()).collect())
}

/// The fastest public method, for `a` to `z` with repeats: fill cell by cell, with the letters that
/// the trie nodes of both the row and the column allow.
pub struct CellSearch {
    /// Each node's letters, and its first child.
    nodes: Vec<(u32, u32)>,
    /// The two lines that cross in each cell.
    cells: Vec<[u8; 2]>,
    roots: [(u32, u32); 256],
}

impl CellSearch {
    pub fn squares(words: &[String], side: u8) -> Self {
        let cells = (0..side).flat_map(|row| (row..side).map(move |col| [row, col])).collect();
        let mut nodes = Vec::new();
        let roots = [add_trie(&mut nodes, words, side); 256];
        Self { nodes, cells, roots }
    }

    pub fn rectangles(words: &[String], rows: u8, cols: u8) -> Self {
        let cells = (0..rows).cartesian_product(rows..rows + cols).map(Into::into).collect();
        let mut nodes = Vec::new();
        let mut roots = [add_trie(&mut nodes, words, rows); 256];
        roots[..rows.into()].fill(add_trie(&mut nodes, words, cols));
        Self { nodes, cells, roots }
    }

    pub fn count(&self) -> u64 {
        dispatch!(Level::new(), simd => self.fill::<_, false>(simd, 0, &mut self.roots.clone()))
    }

    /// Stops at the first grid.
    pub fn exists(&self) -> bool {
        dispatch!(Level::new(), simd => self.fill::<_, true>(simd, 0, &mut self.roots.clone())) > 0
    }

    fn fill<S: Simd, const FIRST: bool>(
        &self,
        simd: S,
        cell: usize,
        lines: &mut [(u32, u32); 256],
    ) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let crossing = self.cells[cell].map(usize::from);
                let before = crossing.map(|line| lines[line]);
                let mut letters = before[0].0 & before[1].0;
                let mut count = 0;
                let Some(&[one, other]) = self.cells.get(cell + 1) else {
                    return letters.count_ones().into();
                };
                while letters != 0 && !(FIRST && count > 0) {
                    let earlier = !letters & (letters - 1);
                    for (line, (set, first)) in crossing.into_iter().zip(before) {
                        lines[line] = self.nodes[(first + (set & earlier).count_ones()) as usize];
                    }
                    if lines[usize::from(one)].0 & lines[usize::from(other)].0 != 0 {
                        count += self.fill::<S, FIRST>(simd, cell + 1, lines);
                    }
                    letters &= letters - 1;
                }
                [lines[crossing[0]], lines[crossing[1]]] = before;
                count
            },
        )
    }
}

/// Adds a trie of the words of `len` letters, level by level, and returns its root.
fn add_trie(nodes: &mut Vec<(u32, u32)>, words: &[String], len: u8) -> (u32, u32) {
    let sized = words.iter().map(String::as_bytes).filter(|word| word.len() == usize::from(len));
    let words = sized.sorted_unstable().collect_vec();
    let root = nodes.len();
    let mut level = vec![&words[..]];
    for depth in 0..len.into() {
        let mut next = Vec::new();
        let next_start = nodes.len() + level.len();
        for group in level {
            let first = next_start + next.len();
            let mut letters = 0;
            for child in group.chunk_by(|a, b| a[depth] == b[depth]) {
                letters |= 1 << (child[0][depth] - b'a');
                next.push(child);
            }
            nodes.push((letters, first as u32));
        }
        level = next;
    }
    nodes.resize(nodes.len() + level.len(), (0, 0));
    nodes[root]
}

/// The usual method for large alphabets, with repeats: each column is a run of the sorted words,
/// which binary searches narrow down.
pub fn count_by_sorted_prefixes(words: &[String], side: usize) -> u64 {
    let spelt = words.iter().map(|word| word.chars().collect_vec());
    let sorted = spelt.filter(|word| word.len() == side).sorted_unstable().dedup().collect_vec();
    let columns = (0..side).map(|at| sorted.iter().map(|word| word[at]).collect()).collect_vec();
    add_row(&columns, &mut vec![0..sorted.len(); side * side])
}

/// `runs` has the runs of the open columns, then room for those of each later row.
fn add_row(letters: &[Vec<char>], runs: &mut [Range<usize>]) -> u64 {
    let side = letters.len();
    let row = side - runs.len() / side;
    let (here, below) = runs.split_at_mut(side);
    if below.is_empty() {
        return here[row].len() as u64;
    }
    let mut count = 0;
    for word in here[row].clone() {
        let fits = (row + 1..side).all(|col| {
            let run = &letters[row][here[col].clone()];
            let letter = letters[col][word];
            let start = run.partition_point(|&other| other < letter);
            run.get(start) == Some(&letter) && {
                let len = run[start..].partition_point(|&other| other == letter);
                below[col] = here[col].start + start..here[col].start + start + len;
                true
            }
        });
        if fits {
            count += add_row(letters, below);
        }
    }
    count
}
