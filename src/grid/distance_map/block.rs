//! [`Block`]: the distances of the cells of one word of a mask, in vectors.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};

/// Farther than any two cells are apart, with room to add to it.
pub(super) const FAR: u32 = 1 << 31;

/// The cells of a block.
pub(super) const BLOCK: usize = 64;

/// The lanes of a vector, which holds a quarter of a block.
pub(super) const LANES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(pub [u32x16<S>; 4]);

impl<S: Simd> Block<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn splat(simd: S, distance: u32) -> Self {
        Self([u32x16::splat(simd, distance); 4])
    }

    /// 0 for each set bit of `word`, and [`FAR`] for the others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zero_where_set(simd: S, word: u64) -> Self {
        let mut block = Self::splat(simd, FAR);
        for (quarter, cells) in block.0.iter_mut().enumerate() {
            let set = mask32x16::from_bitmask(simd, word >> (LANES * quarter) & 0xffff);
            *cells = set.select(u32x16::splat(simd, 0), *cells);
        }
        block
    }

    /// Reads what [`store_bits`](Self::store_bits) wrote. Lanes past the last cell are [`FAR`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load_bits(simd: S, cells: &[f32]) -> Self {
        let mut padded;
        let whole = match cells.first_chunk::<BLOCK>() {
            Some(whole) => whole,
            None => {
                padded = [f32::from_bits(FAR); BLOCK];
                copy_part::<S>(cells, &mut padded);
                &padded
            }
        };
        let mut block = Self::splat(simd, 0);
        for quarter in 0..4 {
            block.0[quarter] =
                f32x16::from_slice(simd, &whole[LANES * quarter..][..LANES]).bitcast();
        }
        block
    }

    /// Keeps the distances in up to 64 `cells` of a map, as the bits of integers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_bits(self, cells: &mut [f32]) {
        if cells.len() == BLOCK {
            return self.store_whole(cells);
        }
        let mut padded = [0.0; BLOCK];
        self.store_whole(&mut padded);
        copy_part::<S>(&padded, cells);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_whole(self, cells: &mut [f32]) {
        for quarter in 0..4 {
            let floats: f32x16<S> = self.0[quarter].bitcast();
            floats.store_slice(&mut cells[LANES * quarter..][..LANES]);
        }
    }

    /// Writes the distances, which are under [`FAR`], as the values of up to 64 `cells`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_floats(mut self, cells: &mut [f32]) {
        for lanes in &mut self.0 {
            // Signed numbers convert in one instruction at every vector level.
            *lanes = lanes.bitcast::<i32x16<S>>().to_float::<f32x16<S>>().bitcast();
        }
        self.store_bits(cells);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_integers(self, cells: &mut [u32; BLOCK]) {
        for quarter in 0..4 {
            self.0[quarter].store_slice(&mut cells[LANES * quarter..][..LANES]);
        }
    }
}

/// Copies as many cells as both have, which is under a block.
///
/// The loop compiles to masked loads and stores, which with AVX-512 beat a call of `memcpy`. AVX2's
/// masked stores are slow on AMD, where the call makes a map of 32 columns 1.4 to 2.3 times as fast.
#[cfg_attr(not(debug_assertions), inline(always))]
fn copy_part<S: Simd>(from: &[f32], to: &mut [f32]) {
    let len = from.len().min(to.len());
    debug_assert!(len < BLOCK);
    if S::u32s::LEN < LANES {
        return to[..len].copy_from_slice(&from[..len]);
    }
    for index in 0..BLOCK {
        if index < len {
            to[index] = from[index];
        }
    }
}
