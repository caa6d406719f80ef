//! Jump point search, after Harabor and Grastien: A* that queues only the cells where a path may turn.
//!
//! Where all open cells cost the same, most shortest paths are reorderings of one another. It is
//! enough to follow those that take their diagonal steps as early as they can. Such a path turns
//! from a straight run only to round the end of a wall, and from a diagonal run only by 45°:
//!
//! ```text
//! a . . . . . .
//! . 1 . . . 2 .      a run from 1 finds the end of a wall at 2, so only 1 and 2 are queued
//! . . # # # . .
//! ```
//!
//! On maps of rooms this is GAIN times as fast as [`relax`](super::relax), and among scattered
//! walls GAIN times.

use super::bit_rows::BitRows;
use super::engine::Dijkstra;
use super::store::Store;
use crate::grid::geometry::{Pos, Step, is_straight};
use crate::grid::mask::Mask;
use crate::grid::paths::graph::Node;
use crate::grid::paths::marks;

/// A row and a column, which may be one off the grid.
type Cell = (isize, isize);

/// The map and the goal of a search.
pub(super) struct Jumps {
    rows: BitRows,
    cols: BitRows,
    goal: Cell,
    cuts_corners: bool,
}

impl<S: Store> Dijkstra<'_, S> {
    /// Offers each jump point that a batch leads to. Entering any open cell takes `cell_cost`.
    pub fn jump(&mut self, jumps: &Jumps, cell_cost: u32, batch: &[u32]) {
        debug_assert!(self.rules.allow_jumps() && !self.graph.lattice.wraps());
        for &cell in batch {
            let from = self.graph.node(cell);
            let label = self.store.get(from.index);
            let arrival = marks::step_index(label.mark).map(|index| self.graph.steps()[index]);
            let start = (from.pos.row as isize, from.pos.col as isize);
            jumps.for_each_direction(start, arrival, |step| {
                let Some(count) = jumps.steps_to_jump_point(start, step) else { return };
                let (row, col) = moved(start, step, count);
                let pos = Pos::new(row as usize, col as usize);
                let run = self.rules.total(0, cell_cost, step).saturating_mul(count as u64);
                let to = Node { pos, index: self.graph.index.of(pos) };
                self.offer(to, run.saturating_add(label.cost().into()), mark_of(step));
            });
        }
    }
}

impl Jumps {
    pub fn new(open: &Mask, goal: Pos, cuts_corners: bool) -> Self {
        let goal = (goal.row as isize, goal.col as isize);
        Self { rows: BitRows::new(open), cols: BitRows::new(&open.transpose()), goal, cuts_corners }
    }

    /// Visits the directions in which a path may go on from a cell, after the step that it came by.
    #[inline(always)]
    fn for_each_direction(&self, at: Cell, arrival: Option<Step>, mut visit: impl FnMut(Step)) {
        let mut directions = [(0, 0); 8];
        let mut count = 0;
        let mut add = |step: Step, is_needed: bool| {
            directions[count % 8] = step;
            count += usize::from(is_needed);
        };
        match arrival {
            None => (0..9).for_each(|n| add((n / 3 - 1, n % 3 - 1), n != 4)),
            Some(step @ (down, right)) if is_straight(step) => {
                add(step, true);
                for side in [(right, down), (-right, -down)] {
                    // The wall that a path rounds is beside this cell or, if it may not cut the
                    // corner, beside the one before.
                    let beside = moved(at, side, 1);
                    let wall =
                        if self.cuts_corners { beside } else { moved(beside, (-down, -right), 1) };
                    let is_forced = !self.is_open(wall) & self.is_open(moved(wall, step, 1));
                    add(side, is_forced & !self.cuts_corners);
                    add(moved(side, step, 1), is_forced);
                }
            }
            Some(step @ (down, right)) => {
                [step, (down, 0), (0, right)].into_iter().for_each(|step| add(step, true));
                self.turns_from_diagonal(at, step)
                    .into_iter()
                    .for_each(|(step, is_forced)| add(step, is_forced));
            }
        }
        directions[..count].iter().for_each(|&step| visit(step));
    }

    /// The two right-angle turns after a diagonal step, and whether each rounds a corner just cut.
    #[inline(always)]
    fn turns_from_diagonal(&self, at: Cell, (down, right): Step) -> [(Step, bool); 2] {
        let rounds = |wall, turn| {
            self.cuts_corners
                && !self.is_open(moved(at, wall, 1)) & self.is_open(moved(at, turn, 1))
        };
        let (across, back) = ((down, -right), (-down, right));
        [(across, rounds((0, -right), across)), (back, rounds((-down, 0), back))]
    }

    /// How often `step` leads on from a cell before it comes to the goal or a place to turn; `None`
    /// if it comes to a wall first.
    #[inline(always)]
    fn steps_to_jump_point(&self, from: Cell, step: Step) -> Option<usize> {
        let (down, right) = step;
        if is_straight(step) {
            return if down == 0 {
                self.along_row(from, right)
            } else {
                self.along_col(from, down)
            };
        }
        let mut at = from;
        (1..).find_map(|count| {
            let is_clear = self.cuts_corners
                || self.is_open(moved(at, (down, 0), 1)) & self.is_open(moved(at, (0, right), 1));
            at = moved(at, step, 1);
            if !(is_clear & self.is_open(at)) {
                return Some(None);
            }
            let is_jump_point = at == self.goal
                || self.turns_from_diagonal(at, step).iter().any(|&(_, is_forced)| is_forced)
                || self.along_row(at, right).is_some()
                || self.along_col(at, down).is_some();
            is_jump_point.then_some(Some(count))
        })?
    }

    #[inline(always)]
    fn along_row(&self, from: Cell, right: isize) -> Option<usize> {
        self.along(&self.rows, from, self.goal, right)
    }

    #[inline(always)]
    fn along_col(&self, (row, col): Cell, down: isize) -> Option<usize> {
        self.along(&self.cols, (col, row), (self.goal.1, self.goal.0), down)
    }

    /// A straight run along a row of `lines`, in which `goal` is given too.
    #[inline(always)]
    fn along(&self, lines: &BitRows, (line, place): Cell, goal: Cell, by: isize) -> Option<usize> {
        let end = match by > 0 {
            true => lines.run::<true>(line, place, self.cuts_corners),
            false => lines.run::<false>(line, place, self.cuts_corners),
        };
        let to_goal = ((goal.1 - place) * by) as usize;
        if line == goal.0 && (1..=end.steps).contains(&to_goal) {
            return Some(to_goal);
        }
        (!end.is_wall).then_some(end.steps)
    }

    #[inline(always)]
    fn is_open(&self, (row, col): Cell) -> bool {
        self.rows.is_open(row, col)
    }
}

#[inline(always)]
fn moved((row, col): Cell, (down, right): Step, count: usize) -> Cell {
    (row + down * count as isize, col + right * count as isize)
}

/// The mark for one of the eight steps, which are in reading order.
#[inline(always)]
fn mark_of((down, right): Step) -> u8 {
    let place = (3 * down + right + 4) as usize;
    marks::of_step(place - usize::from(place > 4))
}
