//! The words that may still stand in an empty row of a rectangle, and a bit table to narrow them.
//!
//! Once a letter is chosen for a column, the trie knows which letters that column may have further
//! down. A later row's table holds, for each column and each letter that it may get next, one bit
//! for each word of its shortlist:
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

use super::packed_words::PackedWords;
use crate::bits::ones;
use crate::square::candidates::letter_set::{LetterVector, low_bits};
use crate::square::candidates::word_buffer::WordBuffer;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;
use crate::square::index::trie::Trie;
use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u64x8};

/// A *block* is 64 words, with a `u64` of bits. A *chunk* is eight blocks, with a vector of bits.
const WORDS_PER_CHUNK: usize = 512;

/// A bit for each word of a chunk.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct ChunkBits(pub [u64; 8]);

/// One letter of each word of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct LetterBlock([u8; 64]);

#[derive(Clone, Default)]
pub(super) struct Shortlist {
    /// In order.
    words: WordBuffer,
    /// By block and column. Up to date only after [`transpose`](Self::transpose).
    letters: Vec<LetterBlock>,
    /// By chunk, column and letter. Only the letters that a column may get next are up to date, and
    /// the bits past the last word are arbitrary.
    table: Vec<ChunkBits>,
}

/// The part of a table for one chunk.
#[derive(Clone, Copy)]
pub(super) struct ChunkTable<'s, S: Simd> {
    table: &'s [ChunkBits],
    /// The bits that stand for words.
    present: u64x8<S>,
}

impl<S: Simd> ChunkTable<'_, S> {
    /// Which of the words are left once `word` is the next row.
    #[inline(always)]
    pub fn left_after(self, packed: &PackedWords, word: WordId) -> u64x8<S> {
        self.left_after_cols(packed, word, packed.cols())
    }

    /// [`left_after`](Self::left_after), where `cols` repeats their number, perhaps as a constant.
    #[inline(always)]
    pub fn left_after_cols(self, packed: &PackedWords, word: WordId, cols: usize) -> u64x8<S> {
        let mut fits = self.present;
        for (col, &letter) in packed.letters_in_cols(word, cols).iter().enumerate() {
            debug_assert!(usize::from(letter) < packed.alphabet_size());
            let bits = &self.table[col * packed.alphabet_size() + usize::from(letter)];
            fits &= u64x8::load_array_ref(fits.simd, &bits.0);
        }
        fits
    }
}

impl Shortlist {
    #[inline(always)]
    pub fn words(&self) -> &[WordId] {
        self.words.words()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words().len()
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.len().div_ceil(64)
    }

    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.len().div_ceil(WORDS_PER_CHUNK)
    }

    /// The table of one chunk, after [`build_table`](Self::build_table).
    #[inline(always)]
    pub fn chunk<S: Simd>(&self, simd: S, packed: &PackedWords, chunk: usize) -> ChunkTable<'_, S> {
        let size = packed.cols() * packed.alphabet_size();
        let words_left = self.len() - chunk * WORDS_PER_CHUNK;
        let full_blocks = words_left as u64 / 64;
        let lanes = u64x8::from_fn(simd, |lane| lane as u64);
        let last_block = u64x8::splat(simd, low_bits(words_left % 64));
        let partial = lanes.simd_eq(full_blocks).select(last_block, u64x8::splat(simd, 0));
        let present = lanes.simd_lt(full_blocks).select(u64x8::splat(simd, !0), partial);
        ChunkTable { table: &self.table[chunk * size..][..size], present }
    }

    /// The letters in one column of a block, after [`transpose`](Self::transpose).
    #[inline(always)]
    pub fn letters<S: Simd>(
        &self,
        simd: S,
        packed: &PackedWords,
        block: usize,
        col: usize,
    ) -> u8x64<S> {
        debug_assert!(block < self.blocks() && col < packed.cols());
        u8x64::load_array_ref(simd, &self.letters[block * packed.cols() + col].0)
    }

    /// Becomes the words of `row` whose every letter is possible there in an empty grid.
    pub fn start(&mut self, index: &Index, row: usize) {
        let across = index.across();
        let top = index.down().layer(index.rows());
        self.words.set(across.layer(index.cols()).words(index.row_roots()[row]));
        for (col, &root) in index.column_roots().iter().enumerate() {
            let allowed = top.letter_sets_from(root, row)(0);
            let letters = across.classes(col);
            if !allowed & low_bits(across.alphabet_size()) != 0 {
                self.words.retain(|word| allowed >> letters[word as usize] & 1 == 1);
            }
        }
    }

    pub fn set_single(&mut self, word: WordId) {
        self.words.set([word]);
    }

    /// Becomes the words of `wider` that are left once `word` is the next row.
    pub fn narrow(&mut self, packed: &PackedWords, wider: &Self, word: WordId) {
        self.words.clear();
        dispatch!(packed.level(), simd => {
            for (chunk, blocks) in wider.words.blocks().chunks(8).enumerate() {
                let fits = wider.chunk(simd, packed, chunk).left_after(packed, word);
                for lane in ones(fits.simd_ne(0).to_bitmask()) {
                    self.words.push_chosen(simd, &blocks[lane as usize], fits[lane as usize]);
                }
            }
        });
        debug_assert!(self.words().is_sorted());
    }

    /// Drops the words that would leave nothing of a `later` row's list. This forward checking
    /// makes a search up to 2.7 times as fast.
    pub fn forward_check(&mut self, packed: &PackedWords, later: &Self) {
        match later.chunks() {
            0 => self.words.clear(),
            1 => dispatch!(packed.level(), simd => {
                let chunk = later.chunk(simd, packed, 0);
                packed.with_constant_cols(#[inline(always)] |cols| {
                    self.words.retain(#[inline(always)] |word| {
                        chunk.left_after_cols(packed, word, cols).simd_ne(0).any_true()
                    });
                });
            }),
            // A long list is seldom emptied.
            _ => {}
        }
    }

    /// Stores the words' letters column by column.
    pub fn transpose(&mut self, packed: &PackedWords) {
        let cols = packed.cols();
        // Columns are written eight at a time. The next block overwrites the extra ones, and the
        // last block needs room for them.
        let size = self.blocks() * cols + 8;
        if self.letters.len() < size {
            self.letters.resize(size, LetterBlock([0; 64]));
        }
        dispatch!(packed.level(), simd => {
            for (block, words) in self.words.words().chunks(64).enumerate() {
                for group in 0..cols.div_ceil(8) {
                    let stored = &mut self.letters[block * cols + group * 8..][..8];
                    let columns = packed.transposed(simd, words, group);
                    for (stored, letters) in stored.iter_mut().zip(columns) {
                        stored.0 = letters.to_array();
                    }
                }
            }
        });
    }

    /// Makes the table of `row`, where the columns have reached `nodes` at `depth`.
    pub fn build_table(
        &mut self,
        packed: &PackedWords,
        down: &Trie,
        nodes: &[NodeId],
        depth: usize,
        row: usize,
    ) {
        debug_assert!(depth < row && nodes.len() == packed.cols());
        self.transpose(packed);
        let cols = packed.cols();
        let size = cols * packed.alphabet_size();
        let blocks = self.blocks();
        if self.table.len() < self.chunks() * size {
            self.table.resize(self.chunks() * size, ChunkBits::default());
        }
        let here = down.layer(down.word_len() - depth);
        let below = down.layer(down.word_len() - depth - 1);
        dispatch!(packed.level(), simd => for block in 0..blocks {
            let table = &mut self.table[block / 8 * size..][..size];
            let columns = &self.letters[block * cols..];
            for (col, &node) in nodes.iter().enumerate() {
                let letters = LetterVector::new(u8x64::load_array_ref(simd, &columns[col].0));
                let table = &mut table[col * packed.alphabet_size()..];
                let branches = here.branches(node);
                let allowed_below = below.letter_sets_from(branches.first_child, row - depth - 1);
                for (child, letter) in ones(branches.letters).enumerate() {
                    table[letter as usize].0[block % 8] = letters.in_set(allowed_below(child));
                }
            }
        });
    }

    /// Rules out the words of `block` whose `bits` are set, below any word that has `letter` in
    /// `col`.
    #[inline(always)]
    pub fn forbid(
        &mut self,
        packed: &PackedWords,
        col: usize,
        letter: u8,
        block: usize,
        bits: u64,
    ) {
        debug_assert!(block < self.blocks());
        let at = (block / 8 * packed.cols() + col) * packed.alphabet_size() + usize::from(letter);
        self.table[at].0[block % 8] &= !bits;
    }
}
