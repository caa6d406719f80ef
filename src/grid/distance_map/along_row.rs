//! The distance from each cell of a row to the nearest set cell in it, a word at a step.
//!
//! Within a word, distances fit in bytes, and spread by shifts that double. The nearest set cell
//! outside the word is the same for all its cells, on either side. For a word of eight cells:
//!
//! ```text
//! cells        # . | . . . . . . # . | . #
//! shifts by 1        - - - - - 1 0 1
//! by 2               - - - 3 2 1 0 1
//! by 4               6 5 4 3 2 1 0 1
//! from the left      2 3 4 5 6 7 8 9
//! from the right     9 8 7 6 5 4 3 2
//! the least          2 3 4 3 2 1 0 1
//! ```
//!
//! An empty word needs no shifts, which makes the map of a sparse mask 1.4 times as fast.

use super::block::{Block, FAR, LANES};
use crate::grid::geometry::Axis;
use crate::grid::mask::Mask;
use fearless_simd::{mask8x64, prelude::*, u8x64, u32x16};
use std::hint::select_unpredictable;

/// A word of a row, and how far its first and last cells are from the nearest set cell beyond them.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    bits: u64,
    to_left: u32,
    to_right: u32,
}

/// Reads the `words` of a row.
#[inline(always)]
pub(super) fn read(mask: &Mask, row: usize, cols: Axis, words: &mut [Word]) {
    debug_assert_eq!(words.len(), mask.words_per_row());
    let (leading, last) = mask.row(row);
    let word_at = |index: usize| leading.get(index).copied().unwrap_or(last);
    let mut to_left = FAR;
    let mut to_right = FAR;
    if cols.wraps() {
        let in_use = || (0..=leading.len()).filter(|&index| word_at(index) != 0);
        if let (Some(first), Some(last)) = (in_use().next(), in_use().next_back()) {
            to_left = (cols.len() - last * 64) as u32 - word_at(last).ilog2();
            // This is negative, modulo 2³², if the image is among the last word's spare bits.
            let image = cols.len() + first * 64 + word_at(first).trailing_zeros() as usize;
            to_right = image.wrapping_sub(words.len() * 64 - 1) as u32;
        }
    }
    for (index, word) in words.iter_mut().enumerate() {
        word.bits = word_at(index);
        word.to_left = to_left;
        let past_word = to_left.wrapping_add(64);
        to_left = select_unpredictable(word.bits == 0, past_word, word.bits.leading_zeros() + 1);
    }
    for word in words.iter_mut().rev() {
        word.to_right = to_right;
        let past_word = to_right.wrapping_add(64);
        to_right = select_unpredictable(word.bits == 0, past_word, word.bits.trailing_zeros() + 1);
    }
}

impl Word {
    /// The distance of each cell, which is [`FAR`] if the row has no set cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn distances<S: Simd>(self, simd: S) -> Block<S> {
        let mut block = match self.bits {
            0 => Block::splat(simd, FAR),
            bits => within_word(simd, bits),
        };
        let first_to_right = u32x16::splat(simd, self.to_right.wrapping_add(63));
        for (quarter, cells) in block.0.iter_mut().enumerate() {
            let places = u32x16::from_fn(simd, |lane| (LANES * quarter + lane) as u32);
            let outside = (places + self.to_left).min(first_to_right - places);
            *cells = (*cells).min(outside);
        }
        block
    }
}

/// The distance from each bit to the nearest set one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn within_word<S: Simd>(simd: S, bits: u64) -> Block<S> {
    debug_assert!(bits != 0);
    let far = u8x64::splat(simd, 64);
    let mut bytes = mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, 0), far);
    bytes = spread::<S, 1, 63>(bytes, far);
    bytes = spread::<S, 2, 62>(bytes, far);
    bytes = spread::<S, 4, 60>(bytes, far);
    bytes = spread::<S, 8, 56>(bytes, far);
    bytes = spread::<S, 16, 48>(bytes, far);
    bytes = spread::<S, 32, 32>(bytes, far);
    let (low, high) = bytes.widen();
    let (first, second) = low.widen();
    let (third, fourth) = high.widen();
    Block([first, second, third, fourth])
}

/// Lets each cell go by way of those `BY` to its left and right.
#[cfg_attr(not(debug_assertions), inline(always))]
fn spread<S: Simd, const BY: usize, const REST: usize>(
    distances: u8x64<S>,
    far: u8x64<S>,
) -> u8x64<S> {
    const { assert!(BY + REST == 64) };
    let left = far.slide::<REST>(distances);
    let right = distances.slide::<BY>(far);
    distances.min(left.min(right) + BY as u8)
}
