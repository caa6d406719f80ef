//! Wearing solid cells away where a flood touches them.
//!
//! Only a tile that the flood has stirred since the last round can have a cell with new contacts,
//! so a round looks at those alone. It moves the cells with enough contacts from the solid plane to
//! the open one. They are not reached until the flood runs again, which makes the round
//! simultaneous without a second copy of anything. With `~` reached and 2 contacts needed:
//!
//! ```text
//! ~ ~ ~ ~            ~ ~ ~ ~            ~ ~ ~ ~
//! ~ # # #    take    ~ . # #   flood    ~ ~ # #
//! ~ # # #            ~ # # #            ~ # # #
//! ```

use super::queue::Queue;
use super::spread::{Flow, Spread, Visitor};
use super::tally::{self, Digits};
use super::tile::{Bits, Tile};
use super::tiling::{Plane, Tiling};
use crate::grid::{Mask, Pos, Topology};
use crate::simd::level;
use fearless_simd::{Simd, dispatch, prelude::*};

/// The contacts that take a cell.
#[derive(Clone)]
pub(crate) enum Threshold {
    Uniform(u8),
    PerCell(Box<Digits<Plane>>),
}

#[derive(Clone)]
pub(crate) struct Erosion {
    pub spread: Spread,
    pub solid: Plane,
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
    pub fn new(solid: &Mask, topology: Topology, threshold: Threshold) -> Self {
        let tiling = Tiling::new(solid.shape);
        Self {
            spread: Spread::new(tiling, topology, tiling.plane(solid, false)),
            solid: tiling.plane(solid, true),
            threshold,
            flow: Flow::Sides,
            stirred: Queue::new(tiling),
            batch: Vec::new(),
        }
    }

    pub fn flow_everywhere(&mut self) {
        self.flow = Flow::Everywhere;
        (0..self.spread.tiling.len()).for_each(|at| self.spread.queue.push(at));
    }

    pub fn flood(&mut self) {
        let rule = self.rule();
        dispatch!(level(), simd => self.flood_by(simd, rule));
    }

    /// One round: opens the cells with enough contacts, floods on, and says how many there were.
    pub fn round(&mut self, report: Option<&mut dyn FnMut(Pos)>) -> usize {
        let rule = self.rule();
        if rule == TWO_SIDES && report.is_none() {
            return self.two_sides_round();
        }
        let taken = self.take(rule, report);
        self.flood();
        taken
    }

    fn two_sides_round(&mut self) -> usize {
        let taken = dispatch!(level(), simd => self.take_by(simd, TWO_SIDES, None));
        dispatch!(level(), simd => self.flood_by(simd, TWO_SIDES));
        taken
    }

    fn take(&mut self, rule: Rule, report: Option<&mut dyn FnMut(Pos)>) -> usize {
        dispatch!(level(), simd => self.take_by(simd, rule, report))
    }

    fn rule(&self) -> Rule {
        let uniform =
            if let Threshold::Uniform(needed) = self.threshold { Some(needed) } else { None };
        Rule { uniform, diagonals: self.spread.topology.diagonals, flow: self.flow }
    }

    #[inline(always)]
    fn flood_by<S: Simd>(&mut self, simd: S, Rule { diagonals, flow, .. }: Rule) {
        let pitch = self.spread.tiling.pitch;
        self.spread.run(simd, flow, &mut Stirrer { stirred: &mut self.stirred, pitch, diagonals });
    }

    #[inline(always)]
    fn take_by<S: Simd>(
        &mut self,
        simd: S,
        rule: Rule,
        mut report: Option<&mut dyn FnMut(Pos)>,
    ) -> usize {
        let (tiling, none) = (self.spread.tiling, Tile::filled(simd, false));
        let (mut needed, mut total) = ([none; 4], none.count());
        if let Some(threshold) = rule.uniform {
            for (place, digit) in needed.iter_mut().enumerate() {
                *digit = Tile::filled(simd, tally::digit(threshold, place));
            }
        }
        let reached = self.spread.reached.tiles();
        let solid = &mut self.solid.tiles_mut()[..reached.len()];
        let open = &mut self.spread.open.tiles_mut()[..reached.len()];
        for &at in self.stirred.take(&mut self.batch) {
            let at = self.stirred.release(at);
            let mut count =
                tally::add_four([none; 4], Tile::sides(simd, reached, at, tiling.pitch));
            if rule.diagonals {
                count = tally::add_four(count, Tile::corners(simd, reached, at, tiling.pitch));
            }
            if let (None, Threshold::PerCell(planes)) = (rule.uniform, &self.threshold) {
                for (digit, plane) in needed.iter_mut().zip(planes.iter()) {
                    *digit = Tile::load(simd, &plane.tiles()[at]);
                }
            }
            let before = Tile::load(simd, &solid[at]);
            let taken = before & tally::at_least(count, needed);
            (before ^ taken).store(&mut solid[at]);
            (Tile::load(simd, &open[at]) | taken).store(&mut open[at]);
            self.spread.queue.push_if([!taken.is_empty()], [at]);
            total += taken.count();
            if let Some(report) = &mut report {
                tiling.for_each_cell(at, &taken.to_bits(), report);
            }
        }
        total.reduce_sum() as usize
    }
}

/// Notes the tiles in which a flood may have made contacts.
struct Stirrer<'a> {
    stirred: &'a mut Queue,
    pitch: usize,
    diagonals: bool,
}

impl Visitor for Stirrer<'_> {
    #[inline(always)]
    fn enter(&mut self, at: usize, _: &mut [Bits]) {
        self.stirred.push(at);
    }

    #[inline(always)]
    fn gain<S: Simd>(&mut self, at: usize, cells: Tile<S>) {
        self.stirred.push_around(at, self.pitch, cells, self.diagonals);
    }
}
