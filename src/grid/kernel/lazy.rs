//! A flood that reads its open cells a band at a time, as it nears them, so that a small flood on
//! a large grid never looks at the rest.

use super::spread::{Flow, Spread, Visitor};
use super::tile::{Bits, SIDE};
use super::tiling::Tiling;
use crate::{grid::Mask, simd::level};
use fearless_simd::dispatch;

/// Runs a seeded flood to its end. `read_rows(first, words)` writes the open cells of the rows
/// from `first` on, laid out as in a mask.
pub(crate) fn flood(mut spread: Spread, read_rows: &mut dyn FnMut(usize, &mut [u64])) -> Mask {
    let tiling = spread.tiling;
    let flow = if spread.topology.diagonals { Flow::SidesAndCorners } else { Flow::Sides };
    let entered = vec![false; tiling.len()];
    let mut reader = Reader { tiling, entered, words: Vec::new(), read_rows };
    dispatch!(level(), simd => spread.run(simd, flow, &mut reader));
    drop(spread.open);
    let entered = (0..tiling.bands).filter(|&band| reader.entered[tiling.tiles(band).start]);
    tiling.mask(&spread.reached, entered)
}

struct Reader<'a> {
    tiling: Tiling,
    /// For each tile, whether the flood has been in its band.
    entered: Vec<bool>,
    words: Vec<u64>,
    read_rows: &'a mut dyn FnMut(usize, &mut [u64]),
}

impl Visitor for Reader<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, open: &mut [Bits]) {
        if !self.entered[at] {
            self.enter_band(at / self.tiling.pitch - 1, open);
        }
    }
}

impl Reader<'_> {
    /// Reads the band, and those on either side, into which it may spill.
    #[cold]
    fn enter_band(&mut self, band: usize, open: &mut [Bits]) {
        let (tiling, pitch) = (self.tiling, self.tiling.pitch);
        for near in band.saturating_sub(1)..tiling.bands.min(band + 2) {
            let at = tiling.tiles(near).start;
            if !(self.entered[at - pitch] || self.entered[at] || self.entered[at + pitch]) {
                self.words.resize(tiling.words(near).len(), 0);
                (self.read_rows)(near * SIDE, &mut self.words);
                tiling.write_band(near, &self.words, 0, open);
            }
        }
        self.entered[tiling.tiles(band)].fill(true);
    }
}
