//! The distance from each cell of a row to the nearest set cell in it, eight cells at a step.
//!
//! A table has the answers within a byte. The nearest set cell outside it is the same for all eight,
//! on either side:
//!
//! ```text
//! cells        # . | . . . . . . # . | . #
//! in the byte        6 5 4 3 2 1 0 1
//! from the left      2 3 4 5 6 7 8 9
//! from the right     9 8 7 6 5 4 3 2
//! the least          2 3 4 3 2 1 0 1
//! ```

use super::sweeps::FAR;
use crate::grid::geometry::Axis;
use crate::grid::mask::Mask;
use fearless_simd::{prelude::*, u32x8};

/// For each byte, the distance from each of its bits to the nearest set one.
static IN_BYTE: [[u32; 8]; 256] = {
    let mut table = [[FAR; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 64 {
        let byte = entry / 64;
        let place = entry / 8 % 8;
        let distance = usize::abs_diff(place, entry % 8) as u32;
        if byte >> (entry % 8) & 1 == 1 && distance < table[byte][place] {
            table[byte][place] = distance;
        }
        entry += 1;
    }
    table
};

/// Writes the distances of a row to `out`, which has 64 cells for each of its words. None is over
/// [`FAR`]. Those past the last column mean nothing.
#[inline(always)]
pub(super) fn distances<S: Simd>(simd: S, mask: &Mask, row: usize, cols: Axis, out: &mut [u32]) {
    debug_assert_eq!(out.len(), mask.words_per_row() * 64);
    let (leading, last) = mask.row(row);
    let word_at = |index: usize| leading.get(index).copied().unwrap_or(last);
    let in_use = || (0..=leading.len()).filter(|&index| word_at(index) != 0);
    let (Some(first_word), Some(last_word)) = (in_use().next(), in_use().next_back()) else {
        return out.fill(FAR);
    };
    // The columns of the nearest set cells outside the byte, modulo 2³². At the ends of a row they
    // are images, or too far to matter.
    let mut left = FAR;
    let mut right = u32::MAX;
    if cols.wraps() {
        left = (last_word as u32 * 64 + word_at(last_word).ilog2()).wrapping_sub(cols.len() as u32);
        right = first_word as u32 * 64 + word_at(first_word).trailing_zeros() + cols.len() as u32;
    }

    let places = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let words = out.as_chunks_mut::<64>().0;
    for (index, out) in words.iter_mut().enumerate() {
        let bytes = word_at(index).to_le_bytes();
        for (eighth, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let start = (index * 64 + eighth * 8) as u32;
            let byte = bytes[eighth];
            let inside = u32x8::load_array_ref(simd, &IN_BYTE[usize::from(byte)]);
            inside.min(places + start.wrapping_sub(left)).store_array(out);
            left = std::hint::select_unpredictable(byte == 0, left, start + (byte | 1).ilog2());
        }
    }
    for (index, out) in words.iter_mut().enumerate().rev() {
        let bytes = word_at(index).to_le_bytes();
        for (eighth, out) in out.as_chunks_mut().0.iter_mut().enumerate().rev() {
            let start = (index * 64 + eighth * 8) as u32;
            let byte = bytes[eighth];
            let from_right = u32x8::splat(simd, right.wrapping_sub(start)) - places;
            u32x8::load_array_ref(simd, out).min(from_right).store_array(out);
            right =
                std::hint::select_unpredictable(byte == 0, right, start + byte.trailing_zeros());
        }
    }
}
