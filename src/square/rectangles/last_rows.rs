//! Counts the ways to fill a rectangle's last two rows, without listing them.
//!
//! For each word of the upper row, the lower row's table gives a bit for each word that fits below
//! it. The count is the population count of those bits, which is up to 5.8 times as fast as
//! listing.

use super::packed_words::PackedWords;
use super::shortlist::Shortlist;
use fearless_simd::{dispatch, prelude::*, u64x8};

/// The most vectors that one count may read, which takes some milliseconds. A larger count is made
/// for one upper word at a time, so that the search can check its limits in between. Test builds
/// lower it to reach that case.
const MOST_VECTORS: usize = if cfg!(test) { 32 } else { 1 << 23 };

/// The shortlists of the last two rows. The lower one has its table.
pub(super) struct LastRows<'s> {
    packed: &'s PackedWords,
    upper: &'s mut Shortlist,
    lower: &'s mut Shortlist,
}

impl<'s> LastRows<'s> {
    #[inline]
    pub fn new(
        packed: &'s PackedWords,
        upper: &'s mut Shortlist,
        lower: &'s mut Shortlist,
    ) -> Self {
        Self { packed, upper, lower }
    }

    #[inline(always)]
    pub fn packed(&self) -> &'s PackedWords {
        self.packed
    }

    #[inline(always)]
    pub fn upper(&self) -> &Shortlist {
        self.upper
    }

    #[inline(always)]
    pub fn lower(&self) -> &Shortlist {
        self.lower
    }

    /// Lets the upper words' letters be read by column, as the lower words' already can.
    pub fn transpose_upper(&mut self) {
        self.upper.transpose(self.packed);
    }

    /// Rules out some lower words of a block below any upper word that has `letter` in `col`.
    #[inline(always)]
    pub fn forbid(&mut self, col: usize, letter: u8, block: usize, bits: u64) {
        self.lower.forbid(self.packed, col, letter, block, bits);
    }

    /// Whether one step may read the table this many times. With a single upper word it always may,
    /// as listing its lower words would take longer still.
    #[inline]
    pub fn can_afford(&self, passes: usize) -> bool {
        passes.saturating_mul(self.lower.chunks() * self.packed.cols()) <= MOST_VECTORS
            || self.upper.len() == 1
    }

    /// How many pairs of words the table allows.
    pub fn count_pairs(&self) -> u64 {
        let packed = self.packed;
        dispatch!(packed.level(), simd => {
            let mut counts = u64x8::splat(simd, 0);
            for chunk in 0..self.lower.chunks() {
                let table = self.lower.chunk(simd, packed, chunk);
                packed.with_constant_cols(#[inline(always)] |cols| for &word in self.upper.words() {
                    counts += table.left_after_cols(packed, word, cols).count_ones();
                });
            }
            counts.reduce_sum()
        })
    }
}
