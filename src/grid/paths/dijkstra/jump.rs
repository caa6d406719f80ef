//! Jump point search, after Harabor and Grastien: A* that queues only the cells where a path may turn.
//!
//! Where all open cells cost the same, most shortest paths are reorderings of one another. It is
//! enough to follow those that take their diagonal steps as early as they can. Such a path
//! [turns](super::turns) from a straight run only to round the end of a wall:
//!
//! ```text
//! a . . . . . .
//! . 1 . . . 2 .      a run from 1 finds the end of a wall at 2, so only 1 and 2 are queued
//! . . # # # . .
//! ```
//!
//! This is 1.3 to 1.7 times as fast as [`relax`](super::relax) among scattered walls, 8 times on a map
//! of rooms, and 25 times in a maze of wide corridors.

use super::bit_rows::BitRows;
use super::engine::Dijkstra;
use super::store::Store;
use super::turns::{STEPS, Turns};
use crate::bits::ones;
use crate::grid::geometry::{Pos, Step, is_straight};
use crate::grid::mask::Mask;
use crate::grid::paths::graph::Node;
use crate::grid::paths::marks;

/// The map and the goal of a search.
pub(super) struct Jumps {
    rows: BitRows,
    cols: BitRows,
    goal: Pos,
    /// After each step, and then at the start.
    turns: [Turns; 9],
}

impl<S: Store> Dijkstra<'_, S> {
    /// Offers each jump point that a batch leads to. Entering any open cell takes `cell_cost`.
    pub fn jump(&mut self, jumps: &Jumps, cell_cost: u32, batch: &[u32]) {
        debug_assert!(self.rules.allow_jumps() && !self.graph.lattice.wraps());
        for &cell in batch {
            let from = self.graph.node(cell).pos;
            let label = self.store.get(cell as usize);
            let turns = &jumps.turns[marks::step_index(label.mark).unwrap_or(STEPS.len())];
            for step_index in
                ones(turns.allowed(jumps.rows.around(from)).into()).map(|bit| bit as usize)
            {
                let step = STEPS[step_index];
                let count = match is_straight(step) {
                    true => jumps.straight_run(from, step),
                    false => jumps.diagonal_run(from, step_index),
                };
                let Some(count) = count else { continue };
                let pos = moved(from, step, count);
                let run = self.rules.total(0, cell_cost, step).saturating_mul(count as u64);
                let total = run.saturating_add(label.cost().into());
                self.offer(
                    Node { pos, index: self.graph.index.of(pos) },
                    total,
                    marks::of_step(step_index),
                );
            }
        }
    }
}

impl Jumps {
    pub fn new(open: &Mask, goal: Pos, cuts_corners: bool) -> Self {
        Self {
            rows: BitRows::new(open, cuts_corners),
            cols: BitRows::new(&open.transpose(), cuts_corners),
            goal,
            turns: std::array::from_fn(|index| {
                Turns::after(STEPS.get(index).copied(), cuts_corners)
            }),
        }
    }

    /// The diagonal steps to the goal, a forced turn, or a cell from which a straight run finds
    /// either; `None` if a wall comes first. The first step is allowed.
    #[inline(always)]
    fn diagonal_run(&self, from: Pos, step_index: usize) -> Option<usize> {
        let step @ (down, right) = STEPS[step_index];
        let turns = &self.turns[step_index];
        let mut count = 1;
        loop {
            let at = moved(from, step, count);
            let allowed = turns.allowed(self.rows.around(at));
            if (at == self.goal) | (allowed & !turns.natural != 0)
                || self.straight_run(at, (0, right)).is_some()
                    | self.straight_run(at, (down, 0)).is_some()
            {
                return Some(count);
            }
            if allowed >> step_index & 1 == 0 {
                return None;
            }
            count += 1;
        }
    }

    /// The straight steps to the goal or a forced turn; `None` if a wall comes first.
    #[inline(always)]
    fn straight_run(&self, from: Pos, (down, right): Step) -> Option<usize> {
        // A column is a row of the transpose.
        let transposed = |pos: Pos| Pos::new(pos.col, pos.row);
        let (lines, from, goal) = match down {
            0 => (&self.rows, from, self.goal),
            _ => (&self.cols, transposed(from), transposed(self.goal)),
        };
        let (end, to_goal) = match down + right {
            1 => (lines.run::<true>(from), goal.col.wrapping_sub(from.col)),
            _ => (lines.run::<false>(from), from.col.wrapping_sub(goal.col)),
        };
        if from.row == goal.row && (1..=end.steps).contains(&to_goal) {
            return Some(to_goal);
        }
        (!end.is_wall).then_some(end.steps)
    }
}

#[inline(always)]
fn moved(from: Pos, (down, right): Step, count: usize) -> Pos {
    let row = from.row.wrapping_add_signed(down * count as isize);
    Pos::new(row, from.col.wrapping_add_signed(right * count as isize))
}
