//! A front on a grid of up to 30 x 30 cells that does not wrap, with one threshold for all.
//!
//! The grid and its ring of ghosts fit one tile, so there are no planes and no queues, and nothing
//! is allocated. That makes the melting of a small board about twice as fast. For 2 x 3 cells, with
//! `~` the ghosts once the edge is open:
//!
//! ```text
//! ~ ~ ~ ~ ~ ~ ...
//! ~ # # . ~ ~        the cell (0, 0) is bit 1 of lane 1
//! ~ . # # ~ ~
//! ~ ~ ~ ~ ~ ~
//! ```

use super::engine::Engine;
use super::thresholds;
use crate::bits::{last_word_bits, ones};
use crate::grid::contacts::adder;
use crate::grid::flood::flood_tile;
use crate::grid::geometry::{Lattice, Neighbourhood, Pos, Shape, Topology};
use crate::grid::mask::Mask;
use crate::grid::tiles::{SIDE, Tile, TileBits};
use crate::simd::{align_frame, dispatch_tiles};
use fearless_simd::{Simd, prelude::*};

#[derive(Clone, Default)]
pub(super) struct SingleTile {
    solid: TileBits,
    /// The cells that are not solid, and the ghosts if the edge is open.
    open: TileBits,
    reached: TileBits,
    shape: Shape,
    contacts: Neighbourhood,
    threshold: u8,
    /// Whether the flood enters every cell that is not solid.
    is_everywhere: bool,
}

impl SingleTile {
    pub fn fits(lattice: Lattice) -> bool {
        let Shape { rows, cols } = lattice.shape();
        (1..=SIDE - 2).contains(&rows) && (1..=SIDE - 2).contains(&cols) && !lattice.wraps()
    }

    pub fn new(solid: &Mask, topology: Topology, threshold: u8) -> Self {
        let lattice = Lattice::new(solid.shape, topology);
        debug_assert!(Self::fits(lattice));
        let contacts = lattice.neighbourhood;
        let mut front = Self { shape: solid.shape, contacts, threshold, ..Self::default() };
        let cells = last_word_bits(solid.cols());
        solid.for_each_row(|row, _, bits| {
            front.solid[row + 1] = (bits as u32) << 1;
            front.open[row + 1] = ((bits ^ cells) as u32) << 1;
        });
        front
    }

    fn to_mask(&self, bits: &TileBits) -> Mask {
        let mut mask = Mask::blank(self.shape);
        mask.update_rows(0..self.shape.rows, |row, _| (bits[row + 1] >> 1).into());
        mask
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn due<S: Simd>(&self, simd: S) -> Tile<S> {
        let reached = Tile::load(simd, &self.reached);
        let needed = thresholds::splat(simd, self.threshold);
        let count = adder::count_neighbours(&reached, self.contacts, Tile::filled(simd, false));
        Tile::load(simd, &self.solid) & adder::at_least(count, needed)
    }

    /// Opens the cells that are due if `takes`, and says how many. Then floods.
    fn advance(&mut self, takes: bool) -> usize {
        dispatch_tiles!(simd => {
            align_frame();
            let taken = if takes { self.due(simd) } else { Tile::filled(simd, false) };
            (Tile::load(simd, &self.solid) ^ taken).store(&mut self.solid);
            let open = Tile::load(simd, &self.open) | taken;
            open.store(&mut self.open);
            let reached = Tile::load(simd, &self.reached);
            let sides = self.contacts.sides();
            // Only a cell that is taken by its corners may be sealed.
            let seeds = if sides == self.contacts { reached | taken } else { reached };
            let seeds = if self.is_everywhere { open } else { seeds };
            flood_tile(simd, seeds, open, sides).store(&mut self.reached);
            taken.count().reduce_sum() as usize
        })
    }
}

impl Engine for SingleTile {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn solid(&self) -> Mask {
        self.to_mask(&self.solid)
    }

    fn reached(&self) -> Mask {
        self.to_mask(&self.reached)
    }

    fn seed(&mut self, pos: Pos) {
        let bit = 2 << pos.col;
        self.solid[pos.row + 1] &= !bit;
        self.open[pos.row + 1] |= bit;
        self.reached[pos.row + 1] |= bit;
    }

    fn seed_beyond_edge(&mut self) {
        let cells = (last_word_bits(self.shape.cols) as u32) << 1;
        let rows = 1..self.shape.rows as u32 + 1;
        for lane in 0..SIDE {
            let ghosts = if rows.contains(&(lane as u32)) { !cells } else { u32::MAX };
            self.open[lane] |= ghosts;
            self.reached[lane] |= ghosts;
        }
    }

    fn seed_everywhere(&mut self) {
        self.is_everywhere = true;
    }

    fn flood(&mut self) {
        self.advance(false);
    }

    fn for_each_due(&self, visit: &mut dyn FnMut(Pos)) {
        let due = dispatch_tiles!(simd => self.due(simd).to_bits());
        for (row, bits) in due[1..=self.shape.rows].iter().enumerate() {
            ones((bits >> 1).into()).for_each(|col| visit(Pos::new(row, col as usize)));
        }
    }

    fn round(&mut self) -> usize {
        self.advance(true)
    }
}
