//! For each empty row of a rectangle, the words that may still stand there, and bit tables to narrow
//! them down.
//!
//! Once a letter is chosen for a column, the trie knows which letters that column may have further
//! down. A later row's table holds, for each column and each letter that it may get next, one bit for
//! each word of that row's shortlist:
//!
//! ```text
//!                         shortlist:  ant  era  one  toe
//! column 0 gets "b":                   1    1    1    0
//! column 1 gets "a":                   1    1    1    0
//! column 2 gets "t":                   1    0    1    1
//! so after "bat" remain:               1    0    1    0
//! ```
//!
//! A candidate for the next row thus costs one AND for each column and 512 words. The bits that are
//! left make the next, far shorter, list; in the last row they are just counted.

use super::index::Index;
use super::picks::Picks;
use super::sieve::{Letters, low_bits, ones};
use super::spellings::{Spellings, unrolled};
use super::trie::Level;
use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

/// The words that one vector of a table covers.
pub(super) const CHUNK: usize = 512;
/// The most columns and rows that get tables.
const WIDEST: usize = 32;
const TALLEST: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Bits(pub [u64; 8]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Plane([u8; 64]);

#[derive(Clone, Default)]
pub(super) struct Shortlist {
    picks: Picks,
    /// The words' letters, by block of 64 words and column.
    planes: Vec<Plane>,
    /// By chunk, column and letter. Only the letters that a column may get next are up to date.
    table: Vec<Bits>,
}

/// The part of a table for 512 words.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'s, S: Simd> {
    table: &'s [Bits],
    present: u64x8<S>,
    alphabet: usize,
}

impl<S: Simd> Chunk<'_, S> {
    /// Which of the words are left once the next row has these letters.
    #[inline(always)]
    pub fn after(self, letters: &[u8]) -> u64x8<S> {
        let mut fits = self.present;
        for (col, &letter) in letters.iter().enumerate() {
            let bits = &self.table[col * self.alphabet + usize::from(letter)];
            fits &= u64x8::load_array_ref(fits.simd, &bits.0);
        }
        fits
    }
}

impl Shortlist {
    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        self.picks.words()
    }

    /// How many blocks of 64 words there are.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.words().len().div_ceil(64)
    }

    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.words().len().div_ceil(CHUNK)
    }

    #[inline(always)]
    pub fn chunk<S: Simd>(&self, simd: S, text: &Spellings, chunk: usize) -> Chunk<'_, S> {
        let size = text.cols * text.alphabet;
        let left = self.words().len() - chunk * CHUNK;
        let present = if left >= CHUNK {
            u64x8::splat(simd, !0)
        } else {
            let (lanes, last) = (u64x8::from_fn(simd, |i| i as u64), (left / 64) as u64);
            let splat = |bits| u64x8::splat(simd, bits);
            let partial = lanes.simd_eq(last).select(splat(low_bits(left % 64)), splat(0));
            lanes.simd_lt(last).select(splat(!0), partial)
        };
        Chunk { table: &self.table[chunk * size..][..size], present, alphabet: text.alphabet }
    }

    /// Rules out some words of a block below any word that has `letter` in column `col`.
    #[inline(always)]
    pub fn strike(&mut self, text: &Spellings, col: usize, letter: u8, block: usize, bits: u64) {
        let at = (block / 8 * text.cols + col) * text.alphabet + usize::from(letter);
        self.table[at].0[block % 8] &= !bits;
    }

    /// Becomes the words of `row` whose every letter is possible there, with the columns at `roots`.
    #[inline(never)]
    fn start(&mut self, index: &Index, roots: &[u32], row: usize) {
        let (across, top) = (&index.across, index.down().level(index.rows));
        self.picks.set(across.level(index.cols).words(index.roots[row]));
        for (col, &root) in roots.iter().enumerate() {
            let (allowed, letters) =
                (*top.ahead(root).get(row).unwrap_or(&!0), across.classes(col));
            self.picks.retain(|word| allowed >> letters[word as usize] & 1 == 1);
        }
    }

    /// Becomes the words of `wider` that are left once `word` is the next row.
    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S, text: &Spellings, wider: &Self, word: u32) {
        self.picks.clear();
        for (chunk, blocks) in wider.picks.blocks().chunks(8).enumerate() {
            let fits = wider.chunk(simd, text, chunk).after(text.of(word, text.cols));
            for lane in ones(fits.simd_ne(0).to_bitmask()) {
                let words = &blocks[lane as usize];
                self.picks.push_block(
                    simd,
                    fits[lane as usize],
                    #[inline(always)]
                    |at| S::u32s::from_slice(simd, &words[at..at + S::u32s::LEN]),
                );
            }
        }
    }

    /// Makes `planes`.
    #[inline(never)]
    pub fn transpose<S: Simd>(&mut self, simd: S, text: &Spellings) {
        let size = self.blocks() * text.cols + 8;
        if self.planes.len() < size {
            self.planes.resize(size, Plane([0; 64]));
        }
        simd.vectorize(
            #[inline(always)]
            || {
                for (block, words) in self.picks.words().chunks(64).enumerate() {
                    for group in 0..text.cols.div_ceil(8) {
                        let planes = &mut self.planes[block * text.cols + group * 8..][..8];
                        for (plane, letters) in
                            planes.iter_mut().zip(text.transposed(simd, words, group))
                        {
                            plane.0 = letters.to_array();
                        }
                    }
                }
            },
        );
    }

    /// The letters in one column of a block of 64 words, once transposed.
    #[inline(always)]
    pub fn letters<S: Simd>(
        &self,
        simd: S,
        text: &Spellings,
        block: usize,
        col: usize,
    ) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.planes[block * text.cols + col].0)
    }

    /// Makes the table, for a row `gap` rows beyond the one after next.
    #[inline(always)]
    fn tabulate<S: Simd>(&mut self, simd: S, text: &Spellings, step: Step<'_>, gap: usize) {
        let size = text.cols * text.alphabet;
        if self.table.len() < self.chunks() * size {
            self.table.resize(self.chunks() * size, Bits::default());
        }
        let blocks = self.blocks();
        for block in (0..blocks).step_by(2) {
            let table = &mut self.table[block / 8 * size..][..size];
            // Two blocks share the walk over the children; the second may be past the end.
            let planes =
                [block, (block + 1).min(blocks - 1)].map(|b| &self.planes[b * text.cols..]);
            for (col, &node) in step.nodes.iter().enumerate() {
                let one = Letters::new(u8x64::load_array_ref(simd, &planes[0][col].0));
                let other = Letters::new(u8x64::load_array_ref(simd, &planes[1][col].0));
                let (table, branches) =
                    (&mut table[col * text.alphabet..], step.here.branches(node));
                let (sets, stride) = step.below.sets_from(branches.first, gap);
                for (child, letter) in ones(branches.letters).enumerate() {
                    let allowed = sets[child * stride];
                    table[letter as usize].0.as_chunks_mut().0[block / 2 % 4] =
                        [one.within(allowed), other.within(allowed)];
                }
            }
        }
    }
}

/// The columns' nodes, their level and the one below.
#[derive(Clone, Copy)]
struct Step<'s> {
    nodes: &'s [u32],
    here: Level<'s>,
    below: Level<'s>,
}

/// A shortlist for each depth of the path and each empty row.
#[derive(Clone)]
pub(super) struct Shortlists {
    pub text: Spellings,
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

    /// The shortlists of the next row at `depth` and of a later `row`.
    #[inline(always)]
    pub fn pair(
        &mut self,
        depth: usize,
        row: usize,
    ) -> (&mut Shortlist, &mut Shortlist, &Spellings) {
        let (near, far) = self.lists[depth * self.rows..].split_at_mut(row);
        (&mut near[depth], &mut far[0], &self.text)
    }

    /// The words that continue the columns at `nodes` and leave every
    /// later row a word.
    #[inline(always)]
    pub fn next_rows<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        path: &[u32],
        nodes: &[u32],
    ) -> &[u32] {
        let (depth, own) = (path.len(), path.len() * (self.rows + 1));
        self.prepare(simd, index, path, nodes, depth);
        for row in depth + 1..self.rows {
            if self.lists[own].words().is_empty() {
                break;
            }
            self.prepare(simd, index, path, nodes, row);
            let (next, later, text) = self.pair(depth, row);
            match later.chunks() {
                0 => next.picks.clear(),
                1 => {
                    let chunk = later.chunk(simd, text, 0);
                    unrolled(
                        text.cols,
                        #[inline(always)]
                        |cols| {
                            next.picks.retain(
                                #[inline(always)]
                                |word| chunk.after(text.of(word, cols)).simd_ne(0).any_true(),
                            );
                        },
                    );
                }
                // A long list is seldom emptied.
                _ => {}
            }
        }
        self.lists[own].words()
    }

    /// Makes the shortlist of `row` below `path`, where the columns are at `nodes`. Any but the next
    /// row's gets a table.
    #[inline(never)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        path: &[u32],
        nodes: &[u32],
        row: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let depth = path.len();
                let (above, here) = self.lists.split_at_mut(depth * self.rows);
                let list = &mut here[row];
                if let Some(&word) = path.last() {
                    list.narrow(simd, &self.text, &above[(depth - 1) * self.rows + row], word);
                } else {
                    list.start(index, nodes, row);
                }
                if row > depth {
                    let [here, below] =
                        [0, 1].map(|down| index.down().level(self.rows - depth - down));
                    list.transpose(simd, &self.text);
                    list.tabulate(simd, &self.text, Step { nodes, here, below }, row - depth - 1);
                }
            },
        );
    }
}
