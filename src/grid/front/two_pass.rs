//! A front under any rule. A round is two passes: one takes cells, and one floods them.
//!
//! A tile is *dirty* if the flood has reached a cell in it or beside it since the last round. Only
//! there can a cell have new contacts, so a round looks at those tiles alone. It moves the cells
//! with enough contacts from the removable plane to the flood's open one. They are not reached until
//! the flood runs again, which makes the round simultaneous without a second copy of anything. With
//! `~` reached and 2 contacts needed:
//!
//! ```text
//! ~ ~ ~ ~            ~ ~ ~ ~            ~ ~ ~ ~
//! ~ # # #    take    ~ . # #   flood    ~ ~ # #
//! ~ # # #            ~ # # #            ~ # # #
//! ```

use super::engine::Engine;
use super::one_pass::{self, OnePass};
use super::thresholds::{self, ThresholdPlanes, Thresholds};
use crate::grid::contacts::adder;
use crate::grid::dense::Grid;
use crate::grid::flood::{Observer, Spread, TileFlood};
use crate::grid::geometry::{Neighbourhood, Pos, Shape, Topology};
use crate::grid::mask::Mask;
use crate::grid::tiles::{InPlane, Plane, Strides, Tile, TileBits, TileQueue, Tiling};
use crate::simd::{align_frame, dispatch_tiles};
use fearless_simd::{Simd, prelude::*};

#[derive(Clone)]
pub(super) struct TwoPass {
    flood: TileFlood,
    /// The solid cells, except those whose threshold no count can meet.
    removable: Plane,
    thresholds: Thresholds,
    spread: Spread,
    dirty: TileQueue,
    batch: Vec<u32>,
}

impl TwoPass {
    /// The planes that it holds, thresholds aside.
    const PLANES: usize = TileFlood::PLANES + 1;

    pub fn uniform(solid: &Mask, topology: Topology, threshold: u8) -> Self {
        let tiling = Tiling::new(solid.shape, Self::PLANES);
        let removable = Plane::from_mask(tiling, solid, true);
        Self::new(
            tiling,
            removable.complement(tiling),
            removable,
            topology,
            Thresholds::Uniform(threshold),
        )
    }

    /// No solid cell may need 0 contacts.
    pub fn per_cell(solid: &Mask, topology: Topology, needed: &Grid<u8, &[u8]>) -> Self {
        let tiling = Tiling::new(solid.shape, Self::PLANES + thresholds::DIGITS);
        let can_be_met = |&needed: &u8| needed <= thresholds::MAX;
        let removable = Plane::from_mask(tiling, &(needed.mask(can_be_met) & solid), true);
        let thresholds = Thresholds::PerCell(ThresholdPlanes::new(tiling, needed));
        Self::new(tiling, Plane::from_mask(tiling, solid, false), removable, topology, thresholds)
    }

    fn new(
        tiling: Tiling,
        open: Plane,
        removable: Plane,
        topology: Topology,
        thresholds: Thresholds,
    ) -> Self {
        let flood = TileFlood::new(tiling, topology, open);
        let spread = Spread::To(flood.neighbourhood().sides());
        Self {
            flood,
            removable,
            thresholds,
            spread,
            dirty: TileQueue::new(tiling),
            batch: Vec::new(),
        }
    }

    /// Whether [`OnePass`] can take over once the edge is open.
    pub fn allows_one_pass(&self) -> bool {
        let is_flat = self.flood.neighbourhood() == Neighbourhood::Four && !self.flood.wraps();
        is_flat && matches!(self.thresholds, Thresholds::Uniform(one_pass::THRESHOLD))
    }

    pub fn into_one_pass(self) -> OnePass {
        OnePass::new(self.flood, self.removable, self.dirty.peek())
    }

    #[inline(always)]
    fn open_due<S: Simd>(&mut self, simd: S) -> usize {
        align_frame();
        let strides = self.flood.tiling().strides();
        let contacts = self.flood.neighbourhood();
        let (reached, mut opener) = self.flood.split();
        let removable = &mut self.removable.tiles_mut()[..reached.len()];
        let mut total = Tile::filled(simd, false).count();
        for &at in self.dirty.drain_into(&mut self.batch) {
            let at = self.dirty.release(at);
            let around = InPlane::new(simd, reached, at, strides);
            let enough = with_enough_contacts(simd, &around, at, contacts, &self.thresholds);
            let before = Tile::load(simd, &removable[at]);
            let taken = before & enough;
            (before ^ taken).store(&mut removable[at]);
            opener.open(simd, at, taken);
            total += taken.count();
        }
        total.reduce_sum() as usize
    }
}

impl Engine for TwoPass {
    fn shape(&self) -> Shape {
        self.flood.tiling().shape()
    }

    fn solid(&self) -> Mask {
        self.flood.walls()
    }

    fn reached(&self) -> Mask {
        self.flood.reached_cells()
    }

    fn seed(&mut self, pos: Pos) {
        self.removable.remove(self.flood.tiling(), pos);
        self.flood.seed(pos);
    }

    fn seed_beyond_edge(&mut self) {
        self.flood.seed_beyond_edge();
    }

    fn seed_everywhere(&mut self) {
        self.spread = Spread::Everywhere;
        self.flood.queue_all();
    }

    fn flood(&mut self) {
        let strides = self.flood.tiling().strides();
        let contacts = self.flood.neighbourhood();
        let mut marker = DirtyMarker { dirty: &mut self.dirty, strides, contacts };
        dispatch_tiles!(simd => {
            align_frame();
            self.flood.run(simd, strides, self.spread, &mut marker);
        });
    }

    fn for_each_due(&self, visit: &mut dyn FnMut(Pos)) {
        let tiling = self.flood.tiling();
        let contacts = self.flood.neighbourhood();
        let reached = self.flood.reached().tiles();
        dispatch_tiles!(simd => for &at in self.dirty.peek() {
            let at = at as usize;
            let around = InPlane::new(simd, reached, at, tiling.strides());
            let enough = with_enough_contacts(simd, &around, at, contacts, &self.thresholds);
            let due = Tile::load(simd, &self.removable.tiles()[at]) & enough;
            if !due.is_empty() {
                tiling.for_each_cell(at, &due.to_bits(), &mut *visit);
            }
        });
    }

    fn round(&mut self) -> usize {
        let taken = dispatch_tiles!(simd => self.open_due(simd));
        self.flood();
        taken
    }
}

/// The cells of the tile `at` that have as many `reached` neighbours as they need. Only the answer
/// for removable cells means anything.
#[inline(always)]
fn with_enough_contacts<S: Simd>(
    simd: S,
    reached: &InPlane<'_, S>,
    at: usize,
    contacts: Neighbourhood,
    thresholds: &Thresholds,
) -> Tile<S> {
    let count = adder::count_neighbours(reached, contacts, Tile::filled(simd, false));
    adder::at_least(count, thresholds.load(simd, at))
}

/// Marks as dirty the tiles in which a flood may have made contacts.
struct DirtyMarker<'a> {
    dirty: &'a mut TileQueue,
    strides: Strides,
    contacts: Neighbourhood,
}

impl Observer for DirtyMarker<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, _: &mut [TileBits]) {
        self.dirty.push(at);
    }

    #[inline(always)]
    fn gain<S: Simd>(&mut self, at: usize, cells: Tile<S>) {
        self.dirty.push_around(at, self.strides, cells, self.contacts);
    }
}
