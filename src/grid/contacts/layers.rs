//! Counting the set neighbours of every cell of a volume.
//!
//! A cell's neighbours in an adjacent layer are the cell at its own row and column, and none, four
//! or eight around that one. So its count is the sum of three counts of a grid's kind:
//!
//! ```text
//! layer before    own layer    layer after
//!    . n .          n n n         . n .
//!    n n n          n x n         n n n        18 = (1 + 4) + 8 + (1 + 4)
//!    . n .          n n n         . n .
//! ```

use super::adder::{VOLUME_DIGITS, VolumeDigits, add_count, count_neighbours};
use super::bands::{Band, band_size};
use crate::grid::geometry::{Edge, Neighbours, VolumeLattice};
use crate::grid::mask::{Mask, Unpacker};
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*};
use std::array;

/// How many set neighbours each cell has, given the mask of all rows.
pub(in crate::grid) fn count_in_volume(mask: &Mask, lattice: VolumeLattice, edge: Edge) -> Vec<u8> {
    debug_assert!(mask.shape == lattice.all_rows());
    let mut counts = Unpacker::new(mask.shape);
    if !mask.shape.is_empty() {
        dispatch!(level(), simd => count_bands(simd, mask, lattice, edge, &mut counts));
    }
    counts.finish()
}

#[inline(always)]
fn count_bands<S: Simd>(
    simd: S,
    mask: &Mask,
    lattice: VolumeLattice,
    edge: Edge,
    counts: &mut Unpacker,
) {
    let [layers, rows, _] = lattice.shape();
    let per_row = mask.words_per_row();
    let (height, len) = band_size::<S>(lattice.layer());
    let mut scratch = vec![0; (Band::COPIES + VOLUME_DIGITS) * len];
    let (copies, totals) = scratch.split_at_mut(Band::COPIES * len);
    let mut band = Band::new(lattice.layer(), edge, copies);
    for layer in 0..layers {
        for top in (0..rows).step_by(height) {
            let band_rows = top..rows.min(top + height);
            totals.fill(0);
            for by in -1..=1 {
                match lattice.axes[0].offset(layer, by) {
                    Some(layer) => band.load(mask, layer * rows, band_rows.clone()),
                    None => band.load_beyond(),
                }
                add_layer(simd, &band, band_rows.len() * per_row, lattice, by == 0, totals);
            }
            let digits =
                |word| -> VolumeDigits<u64> { array::from_fn(|digit| totals[digit * len + word]) };
            for row in 0..band_rows.len() {
                counts.push_row(simd, (row * per_row..(row + 1) * per_row).map(digits));
            }
        }
    }
}

/// Adds the neighbours in the first `words` of a band, which is of the cells' own layer or of an
/// adjacent one. `totals` has all the words of one digit, and then those of the next.
#[inline(always)]
fn add_layer<S: Simd>(
    simd: S,
    band: &Band<'_>,
    words: usize,
    lattice: VolumeLattice,
    is_own: bool,
    totals: &mut [u64],
) {
    let len = totals.len() / VOLUME_DIGITS;
    let zero = S::u64s::splat(simd, 0);
    let neighbourhood =
        if is_own { Some(lattice.layer().neighbourhood) } else { lattice.across_layers() };
    for word in (0..words).step_by(S::u64s::LEN) {
        let around = band.neighbours(simd, word);
        let middle = if is_own { zero } else { around.at((0, 0)) };
        let count = match neighbourhood {
            Some(neighbourhood) => count_neighbours(&around, neighbourhood, zero),
            None => [zero; 4],
        };
        let words = |digit: usize| digit * len + word..digit * len + word + S::u64s::LEN;
        let mut total = [zero; VOLUME_DIGITS];
        for (digit, bits) in total.iter_mut().enumerate() {
            *bits = S::u64s::from_slice(simd, &totals[words(digit)]);
        }
        for (digit, bits) in add_count(total, count, middle).iter().enumerate() {
            bits.store_slice(&mut totals[words(digit)]);
        }
    }
}
