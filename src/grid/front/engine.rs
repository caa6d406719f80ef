//! Wearing solid cells away where a flood touches them.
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

use super::thresholds::{self, ThresholdPlanes, Thresholds};
use crate::grid::contacts::adder;
use crate::grid::dense::Grid;
use crate::grid::flood::{Observer, Spread, TileFlood};
use crate::grid::geometry::{Neighbourhood, Pos, Shape, Topology};
use crate::grid::mask::Mask;
use crate::grid::tiles::{InPlane, Plane, Strides, Tile, TileBits, TileQueue, Tiling};
use crate::simd::level;
use fearless_simd::{Simd, dispatch, prelude::*};

#[derive(Clone)]
pub(super) struct Engine {
    flood: TileFlood,
    /// The solid cells, except those whose threshold no count can meet.
    removable: Plane,
    rule: Rule,
    thresholds: Thresholds,
    dirty: TileQueue,
    batch: Vec<u32>,
}

/// What a round depends on. It is passed by value, so that a constant rule folds away.
#[derive(Clone, Copy, PartialEq)]
struct Rule {
    /// The contacts that every cell needs, unless each has a threshold of its own.
    uniform: Option<u8>,
    /// The neighbours that are contacts.
    contacts: Neighbourhood,
    spread: Spread,
}

/// The rule of `melt_hours`. A second copy of the round, compiled for it, is 1.1 to 1.4 times as fast.
const TWO_SIDES: Rule = Rule {
    uniform: Some(2),
    contacts: Neighbourhood::Four,
    spread: Spread::To(Neighbourhood::Four),
};

impl Engine {
    /// The planes that it holds, thresholds aside.
    const PLANES: usize = TileFlood::PLANES + 1;

    pub fn uniform(solid: &Mask, topology: Topology, threshold: u8) -> Self {
        debug_assert!(threshold > 0);
        let tiling = Tiling::new(solid.shape, Self::PLANES);
        let removable = Plane::from_mask(tiling, solid, true);
        Self::new(tiling, solid, removable, topology, Thresholds::Uniform(threshold))
    }

    /// No solid cell may need 0 contacts.
    pub fn per_cell(solid: &Mask, topology: Topology, needed: &Grid<u8, &[u8]>) -> Self {
        let tiling = Tiling::new(solid.shape, Self::PLANES + thresholds::DIGITS);
        let can_be_met = |&needed: &u8| needed <= thresholds::MAX;
        let removable = Plane::from_mask(tiling, &(needed.mask(can_be_met) & solid), true);
        let thresholds = Thresholds::PerCell(ThresholdPlanes::new(tiling, needed));
        Self::new(tiling, solid, removable, topology, thresholds)
    }

    fn new(
        tiling: Tiling,
        solid: &Mask,
        removable: Plane,
        topology: Topology,
        thresholds: Thresholds,
    ) -> Self {
        let flood = TileFlood::new(tiling, topology, Plane::from_mask(tiling, solid, false));
        let contacts = flood.neighbourhood();
        let spread = Spread::To(contacts.sides());
        let rule = Rule { uniform: thresholds.uniform(), contacts, spread };
        Self {
            flood,
            removable,
            rule,
            thresholds,
            dirty: TileQueue::new(tiling),
            batch: Vec::new(),
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.flood.tiling().shape()
    }

    pub fn solid(&self) -> Mask {
        let mut not_solid = self.reached();
        self.flood.open().add_to(self.flood.tiling(), &mut not_solid);
        !not_solid
    }

    pub fn reached(&self) -> Mask {
        let mut reached = Mask::blank(self.shape());
        self.flood.reached().add_to(self.flood.tiling(), &mut reached);
        reached
    }

    /// Reaches a cell of the grid, which stops being solid.
    pub fn seed(&mut self, pos: Pos) {
        self.removable.remove(self.flood.tiling(), pos);
        self.flood.seed(pos);
    }

    pub fn seed_beyond_edge(&mut self) {
        self.flood.seed_beyond_edge();
    }

    pub fn spread_everywhere(&mut self) {
        self.rule.spread = Spread::Everywhere;
        self.flood.queue_all();
    }

    /// Floods from what has been seeded or taken.
    pub fn flood(&mut self) {
        dispatch!(level(), simd => self.flood_with(simd, self.strides(), self.rule));
    }

    /// Calls `visit` with each cell that the next round will take. It changes nothing, so `visit`
    /// may panic.
    pub fn for_each_due(&self, visit: &mut dyn FnMut(Pos)) {
        let tiling = self.flood.tiling();
        let reached = self.flood.reached().tiles();
        dispatch!(level(), simd => for &at in self.dirty.peek() {
            let at = at as usize;
            let around = InPlane::new(simd, reached, at, tiling.strides());
            let enough = with_enough_contacts(simd, &around, at, self.rule, &self.thresholds);
            let due = Tile::load(simd, &self.removable.tiles()[at]) & enough;
            if !due.is_empty() {
                tiling.for_each_cell(at, &due.to_bits(), &mut *visit);
            }
        });
    }

    /// Takes the cells with enough contacts, floods on, and says how many it took.
    pub fn round(&mut self) -> usize {
        if self.rule == TWO_SIDES {
            return self.two_sides_round();
        }
        let taken = self.remove_due();
        self.flood();
        taken
    }

    fn two_sides_round(&mut self) -> usize {
        dispatch!(level(), simd => self.strides().specialise(
            #[inline(always)]
            |strides| {
                let taken = self.remove_due_with(simd, strides, TWO_SIDES);
                self.flood_with(simd, strides, TWO_SIDES);
                taken
            },
        ))
    }

    #[inline(always)]
    fn strides(&self) -> Strides {
        self.flood.tiling().strides()
    }

    fn remove_due(&mut self) -> usize {
        dispatch!(level(), simd => self.remove_due_with(simd, self.strides(), self.rule))
    }

    #[inline(always)]
    fn flood_with<S: Simd>(&mut self, simd: S, strides: Strides, rule: Rule) {
        let mut marker = DirtyMarker { dirty: &mut self.dirty, strides, contacts: rule.contacts };
        self.flood.run(simd, strides, rule.spread, &mut marker);
    }

    #[inline(always)]
    fn remove_due_with<S: Simd>(&mut self, simd: S, strides: Strides, rule: Rule) -> usize {
        let mut opener = self.flood.opener();
        let reached = opener.reached();
        let removable = &mut self.removable.tiles_mut()[..reached.len()];
        let mut total = Tile::filled(simd, false).count();
        for &at in self.dirty.drain_into(&mut self.batch) {
            let at = self.dirty.release(at);
            let around = InPlane::new(simd, reached, at, strides);
            let enough = with_enough_contacts(simd, &around, at, rule, &self.thresholds);
            let before = Tile::load(simd, &removable[at]);
            let taken = before & enough;
            (before ^ taken).store(&mut removable[at]);
            opener.open(simd, at, taken);
            total += taken.count();
        }
        total.reduce_sum() as usize
    }
}

/// The cells of the tile `at` that have as many `reached` neighbours as they need. Only the answer
/// for removable cells means anything.
#[inline(always)]
fn with_enough_contacts<S: Simd>(
    simd: S,
    reached: &InPlane<'_, S>,
    at: usize,
    rule: Rule,
    thresholds: &Thresholds,
) -> Tile<S> {
    debug_assert_eq!(rule.uniform, thresholds.uniform());
    let none = Tile::filled(simd, false);
    let count = adder::count_neighbours(reached, rule.contacts, none);
    let mut needed = [none; 4];
    if let Some(uniform) = rule.uniform {
        for (place, digit) in needed.iter_mut().enumerate() {
            *digit = Tile::filled(simd, adder::digit(uniform, place));
        }
    } else if let Thresholds::PerCell(planes) = thresholds {
        needed = planes.load(simd, at);
    }
    adder::at_least(count, needed)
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
