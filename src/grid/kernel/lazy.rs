//! A flood that reads its open cells a band at a time, as it nears them, so that a small flood on
//! a large grid never looks at the rest.

use super::convert;
use super::spread::{Flow, Spread, Visitor};
use super::tile::Bits;
use super::tiling::Tiling;
use crate::{
    grid::{Mask, Shape},
    simd::level,
};
use fearless_simd::dispatch;

/// Runs a seeded flood to its end. `read_rows(first, band)` fills a blank mask with the open cells
/// of the rows from `first` on.
pub(crate) fn flood(mut spread: Spread, read_rows: &mut dyn FnMut(usize, &mut Mask)) -> Mask {
    let tiling = spread.tiling;
    let flow = if spread.topology.diagonals { Flow::SidesAndCorners } else { Flow::Sides };
    let mut reader = Reader {
        tiling,
        entered: vec![false; tiling.len()],
        bands: vec![Band::Unread; tiling.bands()],
        buffer: Mask::default(),
        read_rows,
    };
    dispatch!(level(), simd => spread.run(simd, flow, &mut reader));
    drop((spread.open, reader.buffer));
    let mut mask = Mask::blank(tiling.shape);
    for band in (0..tiling.bands()).filter(|&band| reader.bands[band] == Band::Entered) {
        convert::add_to_mask(&tiling, spread.reached.lanes(), tiling.rows_of(band), &mut mask);
    }
    mask
}

#[derive(Clone, Copy, PartialEq)]
enum Band {
    Unread,
    Read,
    /// Read, and the flood may have reached cells of it.
    Entered,
}

struct Reader<'a> {
    tiling: Tiling,
    /// For each tile, whether its bands are known to be entered.
    entered: Vec<bool>,
    bands: Vec<Band>,
    buffer: Mask,
    read_rows: &'a mut dyn FnMut(usize, &mut Mask),
}

impl Visitor for Reader<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, open: &mut [Bits]) {
        if !self.entered[at] {
            self.enter_bands(at, open);
        }
    }
}

impl Reader<'_> {
    /// Reads the tile's bands, and those on either side, into which it may spill.
    #[cold]
    fn enter_bands(&mut self, at: usize, open: &mut [Bits]) {
        let (bands, tiles) = self.tiling.bands_of(at);
        for near in bands.start.saturating_sub(1)..self.bands.len().min(bands.end + 1) {
            if self.bands[near] == Band::Unread {
                self.read(near, open);
            }
        }
        self.bands[bands].fill(Band::Entered);
        self.entered[tiles].fill(true);
    }

    fn read(&mut self, band: usize, open: &mut [Bits]) {
        let rows = self.tiling.rows_of(band);
        if self.buffer.rows() == rows.len() {
            self.buffer.clear();
        } else {
            self.buffer = Mask::blank(Shape { rows: rows.len(), ..self.tiling.shape });
        }
        (self.read_rows)(rows.start, &mut self.buffer);
        convert::to_lanes(&self.tiling, &self.buffer, rows.start, true, open.as_flattened_mut());
        self.bands[band] = Band::Read;
    }
}
