//! A flood that reads its open cells a band at a time, as it nears them, so that a small flood on
//! a large grid never looks at the rest.

use super::engine::{Spread, TileFlood};
use super::visit::Observer;
use crate::grid::geometry::Shape;
use crate::grid::mask::Mask;
use crate::grid::tiles::{self, TileBits, Tiling};
use crate::simd::dispatch_tiles;

/// Given a first row and a blank mask, fills the mask with the open cells of the rows from there on.
pub(super) type ReadRows<'a> = &'a mut dyn FnMut(usize, &mut Mask);

/// Runs a seeded flood, which has no open cell yet, to its end.
pub(super) fn flood(mut flood: TileFlood, read_rows: ReadRows<'_>) -> Mask {
    let tiling = flood.tiling();
    let spread = Spread::To(flood.neighbourhood());
    let mut reader = Reader {
        tiling,
        entered: vec![false; tiling.len()],
        bands: vec![Band::Unread; tiling.bands()],
        buffer: Mask::default(),
        read_rows,
    };
    dispatch_tiles!(simd => tiling.strides().specialise(
        #[inline(always)]
        |strides| flood.run(simd, strides, spread, &mut reader),
    ));
    // The rest is freed before the result is allocated, which lowers the peak.
    let reached = flood.into_reached();
    drop(reader.buffer);
    let mut mask = Mask::blank(tiling.shape());
    for band in (0..tiling.bands()).filter(|&band| reader.bands[band] == Band::Entered) {
        tiles::add_to_mask(&tiling, reached.lanes(), tiling.rows_of(band), &mut mask);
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
    read_rows: ReadRows<'a>,
}

impl Observer for Reader<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, open: &mut [TileBits]) {
        if !self.entered[at] {
            self.enter_bands(at, open);
        }
    }
}

impl Reader<'_> {
    /// Reads the tile's bands, and those on either side, into which it may spill.
    #[cold]
    fn enter_bands(&mut self, at: usize, open: &mut [TileBits]) {
        let (bands, tiles) = self.tiling.bands_of(at);
        for near in bands.start.saturating_sub(1)..self.bands.len().min(bands.end + 1) {
            if self.bands[near] == Band::Unread {
                self.read(near, open);
            }
        }
        self.bands[bands].fill(Band::Entered);
        self.entered[tiles].fill(true);
    }

    fn read(&mut self, band: usize, open: &mut [TileBits]) {
        let rows = self.tiling.rows_of(band);
        if self.buffer.rows() == rows.len() {
            self.buffer.clear();
        } else {
            self.buffer = Mask::blank(Shape { rows: rows.len(), ..self.tiling.shape() });
        }
        (self.read_rows)(rows.start, &mut self.buffer);
        tiles::to_lanes(&self.tiling, &self.buffer, rows.start, true, open.as_flattened_mut());
        self.bands[band] = Band::Read;
    }
}
