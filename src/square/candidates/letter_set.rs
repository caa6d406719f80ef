//! Tests a letter of 64 words against a set of letters, in three vector instructions.
//!
//! A set is eight bytes. Letter 19 is bit 3 of byte 2, so a byte shuffle of the set by
//! `letter / 8`, tested against `1 << letter % 8`, answers for every lane at once.

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

/// One letter, below 64, from each of 64 words.
#[derive(Clone, Copy)]
pub(crate) struct LetterVector<S: Simd> {
    /// Which byte of a set has the letter.
    byte: u8x64<S>,
    /// Its bit in that byte.
    bit: u8x64<S>,
}

impl<S: Simd> LetterVector<S> {
    #[inline(always)]
    pub fn new(letters: u8x64<S>) -> Self {
        debug_assert!(letters.to_array().iter().all(|&letter| letter < 64));
        let powers = repeat_bytes(letters.simd, 0x8040_2010_0804_0201);
        let byte = (letters.bitcast::<u64x8<S>>() >> 3).bitcast::<u8x64<S>>() & 7;
        Self { byte, bit: powers.swizzle_dyn_within_blocks(letters & 7) }
    }

    /// Bit `i` says whether letter `i` is in `set`.
    #[inline(always)]
    pub fn in_set(self, set: u64) -> u64 {
        let bytes = repeat_bytes(self.byte.simd, set).swizzle_dyn_within_blocks(self.byte);
        (bytes & self.bit).simd_ne(0).to_bitmask()
    }
}

#[inline(always)]
fn repeat_bytes<S: Simd>(simd: S, bytes: u64) -> u8x64<S> {
    u64x8::splat(simd, bytes.to_le()).bitcast()
}

/// The lowest `count` bits, or all 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}
