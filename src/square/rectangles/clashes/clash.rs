//! A clash, and how its tests are applied to 64 words at once.

use crate::square::candidates::letter_set::low_bits;
use crate::square::rectangles::packed_words::PackedWords;
use crate::square::rectangles::shortlist::Shortlist;
use fearless_simd::{Simd, prelude::*};

/// A pair of words repeats a word if each passes its test.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    pub upper: WordTest,
    pub lower: WordTest,
}

#[derive(Clone, Copy)]
pub(super) enum WordTest {
    Any,
    /// The word is at this place in its shortlist.
    At(usize),
    HasLetter {
        col: usize,
        letter: u8,
    },
    /// The word has the same letter in these two columns.
    SameLetter(usize, usize),
}

impl WordTest {
    /// A bit for each word in one block of `list` that passes. The list must be transposed.
    #[inline(always)]
    pub fn passing<S: Simd>(
        self,
        simd: S,
        packed: &PackedWords,
        list: &Shortlist,
        block: usize,
    ) -> u64 {
        let bits = match self {
            Self::Any => !0,
            Self::At(place) => u64::from(place / 64 == block) << (place % 64),
            Self::HasLetter { col, letter } => {
                list.letters(simd, packed, block, col).simd_eq(letter).to_bitmask()
            }
            Self::SameLetter(one, other) => {
                let one = list.letters(simd, packed, block, one);
                one.simd_eq(list.letters(simd, packed, block, other)).to_bitmask()
            }
        };
        bits & low_bits(list.len() - 64 * block)
    }
}
