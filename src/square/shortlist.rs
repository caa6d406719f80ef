//! The words that may still stand in an empty row of a rectangle, and a bit table to narrow them.
//!
//! Once a letter is chosen for a column, the trie knows which letters that column may have further
//! down. A later row's table holds, for each column and each letter that it may get next, one bit for
//! each word of its shortlist:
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
use super::sieve::{Letters, low_bits};
use super::spellings::{Spellings, unrolled};
use super::trie::Trie;
use crate::bits::ones;
use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u64x8};

/// The words that one vector of a table covers: eight blocks of 64.
const CHUNK: usize = 512;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Bits(pub [u64; 8]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Plane([u8; 64]);

#[derive(Clone, Default)]
pub(super) struct Shortlist {
    picks: Picks,
    /// The words' letters, by block and column.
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
        let (size, left) = (text.cols * text.alphabet, self.words().len() - chunk * CHUNK);
        let [none, all] = [u64x8::splat(simd, 0), u64x8::splat(simd, !0)];
        let (lanes, last) = (u64x8::from_fn(simd, |lane| lane as u64), left as u64 / 64);
        let partial = lanes.simd_eq(last).select(u64x8::splat(simd, low_bits(left % 64)), none);
        let present = lanes.simd_lt(last).select(all, partial);
        Chunk { table: &self.table[chunk * size..][..size], present, alphabet: text.alphabet }
    }

    /// The letters in one column of a block, once transposed.
    #[inline(always)]
    pub fn letters(&self, text: &Spellings, block: usize, col: usize) -> &[u8; 64] {
        &self.planes[block * text.cols + col].0
    }

    /// Becomes the words of `row` whose every letter is possible there, with the columns at `roots`.
    pub fn start(&mut self, index: &Index, roots: &[u32], row: usize) {
        let (across, top) = (&index.across, index.down().level(index.rows));
        self.picks.set(across.level(index.cols).words(index.roots[row]));
        for (col, &root) in roots.iter().enumerate() {
            let (allowed, letters) = (top.sets_from(root, row).0[0], across.classes(col));
            if !allowed & low_bits(across.letters as usize) != 0 {
                self.picks.retain(|word| allowed >> letters[word as usize] & 1 == 1);
            }
        }
    }

    pub fn set_single(&mut self, word: u32) {
        self.picks.set([word]);
    }

    /// Becomes the words of `wider` that are left once `word` is the next row.
    pub fn narrow(&mut self, text: &Spellings, wider: &Self, word: u32) {
        self.picks.clear();
        dispatch!(text.level, simd => {
            for (chunk, blocks) in wider.picks.blocks().chunks(8).enumerate() {
                let fits = wider.chunk(simd, text, chunk).after(text.of(word, text.cols));
                for lane in ones(fits.simd_ne(0).to_bitmask()) {
                    self.picks.push_chosen(simd, &blocks[lane as usize], fits[lane as usize]);
                }
            }
        });
    }

    /// Drops the words that would leave nothing of a `later` row's list.
    pub fn look_ahead(&mut self, text: &Spellings, later: &Self) {
        match later.chunks() {
            0 => self.picks.clear(),
            1 => dispatch!(text.level, simd => {
                let chunk = later.chunk(simd, text, 0);
                unrolled!(text, cols => self.picks.retain(#[inline(always)] |word| {
                    chunk.after(text.of(word, cols)).simd_ne(0).any_true()
                }));
            }),
            // A long list is seldom emptied.
            _ => {}
        }
    }

    /// Makes `planes`.
    pub fn transpose(&mut self, text: &Spellings) {
        let size = self.blocks() * text.cols + 8;
        if self.planes.len() < size {
            self.planes.resize(size, Plane([0; 64]));
        }
        dispatch!(text.level, simd => {
            for (block, words) in self.picks.words().chunks(64).enumerate() {
                for group in 0..text.cols.div_ceil(8) {
                    let planes = &mut self.planes[block * text.cols + group * 8..][..8];
                    let columns = text.transposed(simd, words, group);
                    for (plane, letters) in planes.iter_mut().zip(columns) {
                        plane.0 = letters.to_array();
                    }
                }
            }
        });
    }

    /// Makes the table of `row`, where the columns have reached `nodes` at `depth`.
    pub fn tabulate(
        &mut self,
        text: &Spellings,
        down: &Trie,
        nodes: &[u32],
        depth: usize,
        row: usize,
    ) {
        self.transpose(text);
        let (size, blocks) = (text.cols * text.alphabet, self.blocks());
        if self.table.len() < self.chunks() * size {
            self.table.resize(self.chunks() * size, Bits::default());
        }
        let (here, below) = (down.level(down.len - depth), down.level(down.len - depth - 1));
        // Two blocks share each walk over a node's children.
        dispatch!(text.level, simd => for block in (0..blocks).step_by(2) {
            let table = &mut self.table[block / 8 * size..][..size];
            let first = &self.planes[block * text.cols..];
            let second = &self.planes[(block + 1).min(blocks - 1) * text.cols..];
            for (col, &node) in nodes.iter().enumerate() {
                let first = Letters::new(u8x64::load_array_ref(simd, &first[col].0));
                let second = Letters::new(u8x64::load_array_ref(simd, &second[col].0));
                let (table, branches) = (&mut table[col * text.alphabet..], here.branches(node));
                let (sets, stride) = below.sets_from(branches.first, row - depth - 1);
                for (child, letter) in ones(branches.letters).enumerate() {
                    let allowed = sets[child * stride];
                    let pairs = table[letter as usize].0.as_chunks_mut().0;
                    pairs[block / 2 % 4] = [first.within(allowed), second.within(allowed)];
                }
            }
        });
    }

    /// Rules out some words of a block below any word that has `letter` in column `col`.
    #[inline(always)]
    pub fn strike(&mut self, text: &Spellings, col: usize, letter: u8, block: usize, bits: u64) {
        let at = (block / 8 * text.cols + col) * text.alphabet + usize::from(letter);
        self.table[at].0[block % 8] &= !bits;
    }
}
