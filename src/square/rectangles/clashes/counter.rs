//! Counts the pairs of words that fit the last two rows and meet some clash.
//!
//! A pair may meet several clashes, and must be counted once. So for one chunk of lower words at a
//! time, each upper word collects the union of the lower words that it clashes with. The count is
//! then the population count of that union ANDed with the words that fit.

use super::MustList;
use super::clash::{Clash, WordTest};
use crate::bits::ones;
use crate::square::rectangles::last_rows::LastRows;
use crate::square::rectangles::shortlist::ChunkBits;
use fearless_simd::{Simd, dispatch, prelude::*, u64x8};

#[derive(Clone, Default)]
pub(super) struct ClashCounter {
    /// For each upper word, the lower words of one chunk that it clashes with. Zero between uses.
    clashing: Vec<ChunkBits>,
    /// The places of the upper words that have some, perhaps more than once.
    touched: Vec<usize>,
}

impl ClashCounter {
    /// The pairs that fit and meet some clash, unless that would take too long for one step.
    pub fn count(&mut self, rows: &LastRows<'_>, clashes: &[Clash]) -> Result<u64, MustList> {
        let level = rows.packed().level();
        if !rows.can_afford(dispatch!(level, simd => passes(simd, rows, clashes))) {
            return Err(MustList);
        }
        if self.clashing.len() < rows.upper().len() {
            self.clashing.resize(rows.upper().len(), ChunkBits::default());
        }
        Ok(dispatch!(level, simd => {
            let mut counts = u64x8::splat(simd, 0);
            for chunk in 0..rows.lower().chunks() {
                debug_assert!(self.touched.is_empty());
                for &clash in clashes {
                    self.mark(simd, rows, chunk, clash);
                }
                counts += self.take_marked(simd, rows, chunk);
            }
            counts.reduce_sum()
        }))
    }

    /// Adds the lower words of `chunk` that pass `clash` to each upper word that passes it.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, rows: &LastRows<'_>, chunk: usize, clash: Clash) {
        let lanes = u64x8::from_fn(simd, |lane| lane as u64);
        let mut lower_bits = u64x8::splat(simd, 0);
        for block in 8 * chunk..rows.lower().blocks().min(8 * chunk + 8) {
            let bits = clash.lower.passing(simd, rows.packed(), rows.lower(), block);
            lower_bits =
                lanes.simd_eq(block as u64 % 8).select(u64x8::splat(simd, bits), lower_bits);
        }
        let before = self.touched.len();
        if let WordTest::At(place) = clash.upper {
            self.touched.push(place);
        } else {
            for block in 0..rows.upper().blocks() {
                let passing = ones(clash.upper.passing(simd, rows.packed(), rows.upper(), block));
                passing.for_each(|lane| self.touched.push(64 * block + lane as usize));
            }
        }
        for &place in &self.touched[before..] {
            let bits = &mut self.clashing[place].0;
            *bits = (u64x8::load_array_ref(simd, bits) | lower_bits).to_array();
        }
    }

    /// Counts the marked pairs that fit, in each lane, and clears the marks.
    #[inline(always)]
    fn take_marked<S: Simd>(&mut self, simd: S, rows: &LastRows<'_>, chunk: usize) -> u64x8<S> {
        let table = rows.lower().chunk(simd, rows.packed(), chunk);
        let upper = rows.upper().words();
        let mut counts = u64x8::splat(simd, 0);
        for place in self.touched.drain(..) {
            let marked = u64x8::load_array_ref(simd, &std::mem::take(&mut self.clashing[place]).0);
            counts += (table.left_after(rows.packed(), upper[place]) & marked).count_ones();
        }
        counts
    }
}

/// About how many times counting `clashes` reads the table: once for each upper word of each.
#[inline(always)]
fn passes<S: Simd>(simd: S, rows: &LastRows<'_>, clashes: &[Clash]) -> usize {
    let mut passes = clashes.len();
    for clash in clashes.iter().filter(|clash| !matches!(clash.upper, WordTest::At(_))) {
        for block in 0..rows.upper().blocks() {
            passes +=
                clash.upper.passing(simd, rows.packed(), rows.upper(), block).count_ones() as usize;
        }
    }
    passes
}
