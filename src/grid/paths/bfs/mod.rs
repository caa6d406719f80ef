//! Breadth-first search, a cell at a time. Distances need it because a bit-parallel flood takes
//! cells out of order.
//!
//! A search starts by asking the caller about each step, and pays only for the cells it reaches.
//! Once that is a fair share of the grid, a test of cells is run on them all in one vectorised
//! pass, and the walls are marked as if queued. A step is then just a look at a mark, with a branch
//! or without. [`modes`] has what each of these gains. [`layers`] searches a volume.

mod layers;
mod modes;
mod queue;
mod stepper;

pub(in crate::grid) use layers::{VolumeDepths, search_volume};

use super::graph::Graph;
use super::marks::Marks;
use super::tree::{Buffers, Parents, Summary, Tree};
use crate::grid::geometry::{GridError, Lattice, Neighbourhood, Pos, is_straight};
use crate::grid::raster::Raster;
use modes::{AskCells, AskSteps, Branchless, Mode, ReadMarks};
use queue::{CellQueue, FIRST_ROOM, Stop, Wanted};
use std::ops::Range;
use stepper::Stepper;

/// A search that has reached one cell in this many may do work for every cell of the grid.
const FAIR_SHARE: usize = 16;

/// Rows shorter than this cannot be tested any faster all at once.
const FEWEST_COLS_TO_MARK_WALLS: usize = 3;

/// On a grid of up to this many cells, the processor can learn to predict even irregular walls.
const PREDICTABLE_CELLS: usize = 128 * 128;

/// With no more cells than this waiting, each step depends on the last. A branch is then faster even
/// if it is often mispredicted, as a predicted one lets the processor start the next load early.
const NARROW_QUEUE: usize = 8;

/// Replaces `tree` with the result of `finish`, which is given a search at its start. The seeds are
/// checked first, so a bad one changes nothing.
#[inline]
pub(super) fn search(
    tree: &mut Tree,
    lattice: Lattice,
    seeds: impl IntoIterator<Item: Into<Pos>>,
    limit: u32,
    finish: impl FnOnce(Bfs<'_>) -> Summary,
) -> Result<(), GridError> {
    let graph = Graph::new(lattice);
    let list = tree.list_to_extend();
    let first_seed = list.len();
    list.reserve(2 * FIRST_ROOM);
    for seed in seeds {
        list.push(graph.check(seed)?);
    }
    let seeds = first_seed..list.len();
    tree.rebuild(graph, |buffers| Ok(finish(Bfs::new(graph, buffers, seeds, limit))))
}

/// A search under way.
pub(super) struct Bfs<'a> {
    graph: Graph,
    limit: u32,
    marks: &'a mut Marks,
    queue: CellQueue<'a>,
    depths_plus_one: &'a mut [u32],
}

impl<'a> Bfs<'a> {
    /// The seeds are `buffers.list[seeds]`.
    #[inline]
    fn new(graph: Graph, buffers: Buffers<'a>, seeds: Range<usize>, limit: u32) -> Self {
        let Buffers { costs_plus_one, marks, list } = buffers;
        // All that as many seeds could reach, wherever they stand the next time.
        let most_cells = (limit != u32::MAX).then(|| {
            let each = (2 * u128::from(limit) + 1).pow(2);
            (each * seeds.len() as u128).min(graph.cells() as u128) as usize
        });
        let queue = CellQueue::new(list, seeds, most_cells, |seed| marks.seed(seed));
        Self { graph, limit, marks, queue, depths_plus_one: costs_plus_one }
    }

    /// Runs the search to its end, by a test of steps.
    pub fn finish_by_steps(mut self, mut can_step: impl FnMut(Pos, Pos) -> bool) -> Summary {
        while self.advance::<AskSteps>(&mut can_step) == Stop::Full {}
        self.summary(Parents::Marked)
    }

    /// Runs the search to its end, over the `open` cells.
    pub fn finish_by_cells<T>(
        mut self,
        cells: &impl Raster<T>,
        mut open: impl FnMut(&T) -> bool,
    ) -> Summary {
        debug_assert_eq!(cells.raster_shape(), self.graph.index.shape());
        while !self.has_fair_share() || self.graph.lattice.cols.len() < FEWEST_COLS_TO_MARK_WALLS {
            if self.advance::<AskCells>(|_, to| open(cells.cell(to))) == Stop::Finished {
                break;
            }
        }
        let walls_are_marked = self.queue.waiting() > 0;
        if walls_are_marked {
            self.marks.mark_walls(|flags| cells.flag_walls(open, flags));
            self.finish_between_walls();
        }
        Summary { walls_are_marked, ..self.summary(Parents::Inferred) }
    }

    #[inline]
    fn summary(&self, parents: Parents) -> Summary {
        let count = self.queue.count();
        let max = (count > 0).then_some(self.queue.depth());
        Summary { count, max, parents, is_listed: self.queue.lists_all(), ..Summary::default() }
    }

    /// This is not generic, so it is compiled once for all callers.
    fn finish_between_walls(&mut self) {
        let is_irregular = self.graph.cells() > PREDICTABLE_CELLS && self.marks.are_irregular();
        while self.queue.waiting() > 0 {
            if is_irregular && self.queue.waiting() > NARROW_QUEUE {
                self.advance::<Branchless>(|_, _| true);
            } else {
                self.advance::<ReadMarks>(|_, _| true);
            }
        }
    }

    #[inline]
    fn has_fair_share(&self) -> bool {
        self.queue.count() + FIRST_ROOM / 4 >= self.graph.cells() / FAIR_SHARE
    }

    /// Runs until the search ends or the queue is full, and in that case makes room.
    #[inline]
    fn advance<M: Mode>(&mut self, can_step: impl FnMut(Pos, Pos) -> bool) -> Stop {
        if self.queue.waiting() == 0 {
            return Stop::Finished;
        }
        let stop = match (self.graph.lattice.neighbourhood, self.graph.lattice.wraps()) {
            (Neighbourhood::Four, false) => self.run::<4, false, M>(can_step),
            (Neighbourhood::Four, true) => self.run::<4, true, M>(can_step),
            (Neighbourhood::Six, false) => self.run::<6, false, M>(can_step),
            (Neighbourhood::Six, true) => self.run::<6, true, M>(can_step),
            (Neighbourhood::Eight, false) => self.run::<8, false, M>(can_step),
            (Neighbourhood::Eight, true) => self.run::<8, true, M>(can_step),
        };
        if stop == Stop::Full {
            self.queue.make_room(self.has_fair_share());
        }
        stop
    }

    #[inline(never)]
    fn run<const STEPS: usize, const WRAPS: bool, M: Mode>(
        &mut self,
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Stop {
        let depths_plus_one = &mut self.depths_plus_one[..self.graph.index.len()];
        let stepper = Stepper::<STEPS, WRAPS>::new(self.graph, self.marks);
        let straight_first = M::STRAIGHT_FIRST
            && const { matches!(Neighbourhood::with_steps(STEPS), Neighbourhood::Eight) };
        self.queue.run::<STEPS>(
            self.limit,
            depths_plus_one,
            straight_first,
            #[inline(always)]
            |cell, wanted, found| {
                let is_wanted = |step| match wanted {
                    Wanted::All => true,
                    Wanted::Straight => is_straight(step),
                    Wanted::Diagonal => !is_straight(step),
                };
                stepper.step_from::<M>(cell, is_wanted, found, &mut can_step)
            },
        )
    }
}
