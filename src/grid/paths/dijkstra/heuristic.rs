//! A lower bound on the cost from a cell to the goal, which turns Dijkstra's search into A*.
//!
//! It is the cost across open ground whose cells are all as cheap as the cheapest. For a goal 2
//! rows and 5 columns away, that is 2 diagonal steps and 3 straight ones:
//!
//! ```text
//! a . . . . .
//! . \ . . . .
//! . . \ - - b
//! ```
//!
//! Two straight steps may stand in for a diagonal one, and a zigzag of diagonals for straight ones,
//! so each kind is priced at the cheaper way. The bound then falls by no more than any one step
//! costs, and no cell needs a second visit.

use super::rules::Rules;
use crate::grid::geometry::{Axis, Lattice, Neighbourhood, Pos};

#[derive(Clone, Copy)]
pub(super) struct Heuristic {
    lattice: Lattice,
    goal: Pos,
    /// The least cost of a move by one along an axis.
    straight: u64,
    /// The least cost of a move by one along both: down and right, then down and left.
    diagonals: [u64; 2],
}

impl Heuristic {
    /// `None` if the bound would be 0 everywhere.
    pub fn new(lattice: Lattice, goal: Pos, rules: &Rules, cheapest_cell: u32) -> Option<Self> {
        // A step that costs 2³² overflows as surely as a dearer one, and products with it fit.
        let price = |step: u32| (u64::from(step) * u64::from(cheapest_cell)).min(1 << 32);
        let two_straight = 2 * price(rules.straight);
        let diagonal = price(rules.diagonal).min(two_straight);
        let diagonals = match lattice.neighbourhood {
            Neighbourhood::Four => [two_straight; 2],
            Neighbourhood::Six => [two_straight, diagonal],
            Neighbourhood::Eight => [diagonal; 2],
        };
        let straight = price(rules.straight).min(diagonal);
        (straight > 0).then_some(Self { lattice, goal, straight, diagonals })
    }

    #[inline(always)]
    pub fn estimate(&self, from: Pos) -> u64 {
        let down = self.goal.row as isize - from.row as isize;
        let right = self.goal.col as isize - from.col as isize;
        if self.lattice.wraps() { self.across_seams(down, right) } else { self.across(down, right) }
    }

    /// The least over both ways round each axis that wraps.
    #[inline(never)]
    fn across_seams(&self, down: isize, right: isize) -> u64 {
        let ways = |by: isize, axis: Axis| {
            [by, if axis.wraps() { by - by.signum() * axis.len() as isize } else { by }]
        };
        let rights = ways(right, self.lattice.cols);
        let costs = ways(down, self.lattice.rows).map(|down| rights.map(|r| self.across(down, r)));
        costs.as_flattened().iter().fold(u64::MAX, |least, &cost| least.min(cost))
    }

    #[inline(always)]
    fn across(&self, down: isize, right: isize) -> u64 {
        let rows = down.unsigned_abs() as u64;
        let cols = right.unsigned_abs() as u64;
        let diagonal = self.diagonals[usize::from((down < 0) != (right < 0))];
        rows.min(cols) * diagonal + rows.abs_diff(cols) * self.straight
    }
}
