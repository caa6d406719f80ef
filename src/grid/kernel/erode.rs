//! Wearing solid cells away where a flood touches them.
//!
//! Only a tile that the flood has stirred since the last round can have a cell with new contacts,
//! so a round looks at those alone. It moves the cells with enough contacts from the erodible plane
//! to the open one. They are not reached until the flood runs again, which makes the round
//! simultaneous without a second copy of anything. With `~` reached and 2 contacts needed:
//!
//! ```text
//! ~ ~ ~ ~            ~ ~ ~ ~            ~ ~ ~ ~
//! ~ # # #    take    ~ . # #   flood    ~ ~ # #
//! ~ # # #            ~ # # #            ~ # # #
//! ```

use super::plane::Plane;
use super::queue::Queue;
use super::spread::{Flow, Spread, Visitor};
use super::tally::{self, Digits};
use super::thresholds::{self, Thresholds};
use super::tile::{Bits, Strides, Tile};
use super::tiling::Tiling;
use crate::grid::{Grid, Mask, Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::{Simd, dispatch, prelude::*};

/// The contacts that take a cell.
#[derive(Clone)]
enum Threshold {
    Uniform(u8),
    PerCell(Thresholds),
}

#[derive(Clone)]
pub(crate) struct Erosion {
    spread: Spread,
    /// The solid cells, but for those whose threshold no count can meet.
    erodible: Plane,
    threshold: Threshold,
    flow: Flow,
    /// The tiles whose contacts may have changed since the last round.
    stirred: Queue,
    batch: Vec<u32>,
}

/// What a round depends on, by value, so that a constant rule folds away.
#[derive(Clone, Copy, PartialEq)]
struct Rule {
    uniform: Option<u8>,
    diagonals: bool,
    flow: Flow,
}

/// The commonest rule. The round is compiled a second time for it, which makes it a fifth faster.
const TWO_SIDES: Rule = Rule { uniform: Some(2), diagonals: false, flow: Flow::Sides };

impl Erosion {
    /// The planes that it holds, thresholds aside.
    const PLANES: usize = Spread::PLANES + 1;

    pub fn uniform(solid: &Mask, topology: Topology, threshold: u8) -> Self {
        let tiling = Tiling::new(solid.shape, Self::PLANES);
        let erodible = Plane::from_mask(tiling, solid, true);
        Self::new(tiling, solid, erodible, topology, Threshold::Uniform(threshold))
    }

    /// No solid cell may need 0 contacts.
    pub fn per_cell(solid: &Mask, topology: Topology, needed: &Grid<u8, &[u8]>) -> Self {
        let tiling = Tiling::new(solid.shape, Self::PLANES + thresholds::DIGITS);
        let within_reach = |&needed: &u8| needed <= thresholds::MAX;
        let erodible = Plane::from_mask(tiling, &(needed.mask(within_reach) & solid), true);
        let threshold = Threshold::PerCell(Thresholds::new(tiling, needed));
        Self::new(tiling, solid, erodible, topology, threshold)
    }

    fn new(
        tiling: Tiling,
        solid: &Mask,
        erodible: Plane,
        topology: Topology,
        threshold: Threshold,
    ) -> Self {
        Self {
            spread: Spread::new(tiling, topology, Plane::from_mask(tiling, solid, false)),
            erodible,
            threshold,
            flow: Flow::Sides,
            stirred: Queue::new(tiling),
            batch: Vec::new(),
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.spread.tiling.shape
    }

    pub fn solid(&self) -> Mask {
        let mut air = self.reached();
        self.spread.open.add_to(self.spread.tiling, &mut air);
        !air
    }

    pub fn reached(&self) -> Mask {
        let mut reached = Mask::blank(self.shape());
        self.spread.reached.add_to(self.spread.tiling, &mut reached);
        reached
    }

    /// Reaches a cell of the grid, which stops being solid.
    pub fn seed(&mut self, pos: Pos) {
        self.erodible.remove(self.spread.tiling, pos);
        self.spread.seed(pos);
    }

    pub fn seed_beyond_edge(&mut self) {
        self.spread.seed_beyond_edge();
    }

    pub fn flow_everywhere(&mut self) {
        self.flow = Flow::Everywhere;
        (0..self.spread.tiling.len()).for_each(|at| self.spread.queue.push(at));
    }

    pub fn flood(&mut self) {
        let rule = self.rule();
        dispatch!(level(), simd => self.flood_by(simd, rule));
    }

    /// Calls `visit` with each cell that the next round will take. It changes nothing, so `visit`
    /// may panic.
    pub fn for_each_due(&self, visit: &mut dyn FnMut(Pos)) {
        let tiling = &self.spread.tiling;
        let reached = self.spread.reached.tiles();
        let rule = self.rule();
        dispatch!(level(), simd => for &at in self.stirred.peek() {
            let at = at as usize;
            let enough = with_enough_contacts(simd, reached, at, tiling.strides, rule, &self.threshold);
            let due = Tile::load(simd, &self.erodible.tiles()[at]) & enough;
            if !due.is_empty() {
                tiling.for_each_cell(at, &due.to_bits(), &mut *visit);
            }
        });
    }

    /// One round: opens the cells with enough contacts, floods on, and says how many there were.
    pub fn round(&mut self) -> usize {
        let rule = self.rule();
        if rule == TWO_SIDES {
            return self.two_sides_round();
        }
        let taken = self.take(rule);
        self.flood();
        taken
    }

    fn two_sides_round(&mut self) -> usize {
        dispatch!(level(), simd => {
            let taken = self.take_by(simd, TWO_SIDES);
            self.flood_by(simd, TWO_SIDES);
            taken
        })
    }

    fn take(&mut self, rule: Rule) -> usize {
        dispatch!(level(), simd => self.take_by(simd, rule))
    }

    fn rule(&self) -> Rule {
        let uniform =
            if let Threshold::Uniform(needed) = self.threshold { Some(needed) } else { None };
        Rule { uniform, diagonals: self.spread.topology.diagonals, flow: self.flow }
    }

    #[inline(always)]
    fn flood_by<S: Simd>(&mut self, simd: S, Rule { diagonals, flow, .. }: Rule) {
        let strides = self.spread.tiling.strides;
        self.spread.run(
            simd,
            flow,
            &mut Stirrer { stirred: &mut self.stirred, strides, diagonals },
        );
    }

    #[inline(always)]
    fn take_by<S: Simd>(&mut self, simd: S, rule: Rule) -> usize {
        let strides = self.spread.tiling.strides;
        let mut total = Tile::filled(simd, false).count();
        let reached = self.spread.reached.tiles();
        let erodible = &mut self.erodible.tiles_mut()[..reached.len()];
        let open = &mut self.spread.open.tiles_mut()[..reached.len()];
        for &at in self.stirred.take(&mut self.batch) {
            let at = self.stirred.release(at);
            let enough = with_enough_contacts(simd, reached, at, strides, rule, &self.threshold);
            let before = Tile::load(simd, &erodible[at]);
            let taken = before & enough;
            (before ^ taken).store(&mut erodible[at]);
            (Tile::load(simd, &open[at]) | taken).store(&mut open[at]);
            self.spread.queue.push_if([!taken.is_empty()], [at]);
            total += taken.count();
        }
        total.reduce_sum() as usize
    }
}

/// The cells of the tile `at` that have as many `reached` neighbours as they need. Only the answer
/// for erodible cells means anything.
#[inline(always)]
fn with_enough_contacts<S: Simd>(
    simd: S,
    reached: &[Bits],
    at: usize,
    strides: Strides,
    rule: Rule,
    threshold: &Threshold,
) -> Tile<S> {
    let none: Digits<_> = [Tile::filled(simd, false); 4];
    let mut count = tally::add_four(none, Tile::sides(simd, reached, at, strides));
    if rule.diagonals {
        count = tally::add_four(count, Tile::corners(simd, reached, at, strides));
    }
    let mut needed = none;
    if let Some(uniform) = rule.uniform {
        for (place, digit) in needed.iter_mut().enumerate() {
            *digit = Tile::filled(simd, tally::digit(uniform, place));
        }
    } else if let Threshold::PerCell(thresholds) = threshold {
        needed = thresholds.load(simd, at);
    }
    tally::at_least(count, needed)
}

/// Notes the tiles in which a flood may have made contacts.
struct Stirrer<'a> {
    stirred: &'a mut Queue,
    strides: Strides,
    diagonals: bool,
}

impl Visitor for Stirrer<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, _: &mut [Bits]) {
        self.stirred.push(at);
    }

    #[inline(always)]
    fn gain<S: Simd>(&mut self, at: usize, cells: Tile<S>) {
        self.stirred.push_around(at, self.strides, cells, self.diagonals);
    }
}
