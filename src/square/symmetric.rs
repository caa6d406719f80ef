//! What may come next in a word square: a whole row at a time.
//!
//! The rows so far spell the start of the next one, so its candidates are one run of the sorted
//! words. Each letter to the right of the diagonal must continue its column, which the sieve tests
//! for 64 candidates at once. A survivor is kept only if every empty cell still has a letter that
//! both of its words allow:
//!
//! ```text
//! h e a r t     Candidates for the third row start with "ab". The sieve keeps those whose last two
//! e m b e r     letters can follow "re" and "tr", such as "abuse". That stays only if a fifth letter
//! a b u s e     after "res" is also a fourth letter after "tre", to fill the cells marked *.
//! r e s . *
//! t r e * .
//! ```

use super::columns::Columns;
use super::index::Index;
use super::sieve::{Letters, low_bits, ones};
use super::trie::{Branches, SIGHT, Trie};
use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

#[derive(Clone)]
pub(super) struct Symmetric {
    columns: Columns,
    level: Level,
}

impl Symmetric {
    pub fn new(index: &Index) -> Self {
        Self { columns: Columns::new(&index.roots, true), level: crate::simd::level() }
    }

    /// Fills `found` with the words that may follow `path`.
    pub fn next_rows(&mut self, index: &Index, path: &[u32], found: &mut Vec<u32>) {
        match index.rows - path.len() - 1 {
            0 => self.sift::<0>(index, path, found),
            1 => self.sift::<1>(index, path, found),
            2 => self.sift::<2>(index, path, found),
            3 => self.sift::<3>(index, path, found),
            4 => self.sift::<4>(index, path, found),
            5 => self.sift::<5>(index, path, found),
            _ => self.sift::<6>(index, path, found),
        }
        if index.copies.is_some() {
            found.retain(|&word| index.has_spare(path, word));
        }
        for required in index.required.iter().filter(|required| !index.is_row(path, required)) {
            let depth = path.len();
            let places =
                (depth + 1..index.cols).filter(|&c| index.starts_column(path, c, required));
            let places: Vec<_> = places.collect();
            found.retain(|&word| {
                index.entry(word) == required.entry
                    || places
                        .iter()
                        .any(|&c| index.across.letter(word, c) == required.letters[depth])
            });
        }
    }

    /// Looks at the first `K` columns to the right of the diagonal; [`Columns`] checks any others.
    #[inline(never)]
    fn sift<const K: usize>(&mut self, index: &Index, path: &[u32], found: &mut Vec<u32>) {
        const { assert!(K <= SIGHT) };
        let trie = &index.across;
        dispatch!(self.level, simd => {
            let Some(nodes) = self.columns.follow(path, trie, trie) else { return };
            if K == 0 {
                return found.extend(trie.level(1).words(nodes[0]));
            }
            let below = trie.level(if K < 6 { K } else { nodes.len() - 1 });
            each_fit::<_, K>(simd, trie, nodes, #[inline(always)] |word, children| {
                let mut ahead = [&[0; K]; K];
                for i in 0..K {
                    ahead[i] = below.ahead(children[i]).first_chunk().expect("K is within sight");
                }
                let mut alive = true;
                for i in 1..K {
                    for j in 0..i {
                        alive &= ahead[i][j] & ahead[j][i] != 0;
                    }
                }
                if alive {
                    found.push(word);
                }
            });
        });
    }

    /// Counts the ways to fill the last two rows, unless a rule needs a closer look at them.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        (path.len() + 2 == index.rows && index.unconstrained)
            .then(|| self.count_pairs(index, path))?
    }

    fn count_pairs(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let trie = &index.across;
        dispatch!(self.level, simd => {
            let Some(nodes) = self.columns.follow(path, trie, trie) else { return Some(0) };
            if index.copies.is_some() {
                let [one, other] = [0, 1].map(|i| trie.level(2).words(nodes[i]));
                if one == other || path.iter().any(|row| one.contains(row) | other.contains(row)) {
                    return None;
                }
            }
            let (last, mut count) = (trie.level(1), 0);
            each_fit::<_, 1>(simd, trie, nodes, #[inline(always)] |_, [child]| {
                count += last.words(child).len() as u64;
            });
            Some(count)
        })
    }
}

/// Visits each word of `nodes[0]` that continues the next `K` columns, with their new nodes.
#[inline(always)]
fn each_fit<S: Simd, const K: usize>(
    simd: S,
    trie: &Trie,
    nodes: &[u32],
    mut visit: impl FnMut(u32, [u32; K]),
) {
    let (level, diagonal) = (trie.level(nodes.len()), trie.len - nodes.len());
    let words = level.words(nodes[0]);
    let mut columns = [Branches::default(); K];
    for i in 0..K {
        columns[i] = level.branches(nodes[1 + i]);
    }
    for start in words.clone().step_by(64) {
        let mut live = low_bits((words.end - start) as usize);
        let mut letters = [&[0; 64]; K];
        for i in 0..K {
            let rest = &trie.classes(diagonal + 1 + i)[start as usize..];
            letters[i] = rest.first_chunk().expect("the letters are padded");
            live &=
                Letters::new(u8x64::load_array_ref(simd, letters[i])).within(columns[i].letters);
        }
        'words: for lane in ones(live) {
            let (word, mut children) = (start + lane, [0; K]);
            for i in 0..K {
                children[i] = if trie.wide {
                    let child = columns[i].child(trie.letter(word, diagonal + 1 + i));
                    let Some(child) = child else { continue 'words };
                    child
                } else {
                    columns[i].narrow_child(letters[i][lane as usize].into())
                };
            }
            visit(word, children);
        }
    }
}
