//! Breadth-first search, a cell at a time. Distances need it because a bit-parallel flood takes
//! cells out of order.
//!
//! A search starts by asking the caller about each step, and pays only for the cells it reaches.
//! Once that is a fair share of the grid, a test of cells is run on them all in one vectorised
//! pass, and the walls are marked as if queued. A step is then just a look at a mark, with a branch
//! or without. [`modes`](super::modes) has what each of these gains.

use super::index::PaddedIndex;
use super::marks::Marks;
use super::modes::{AskCells, AskSteps, Branchless, Mode, ReadMarks};
use super::queue::{CellQueue, FIRST_ROOM, Stop};
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Lattice, Neighbourhood, Pos, Step};
use crate::grid::raster::Raster;

/// A search that has reached one cell in this many may do work for every cell of the grid.
const FAIR_SHARE: usize = 16;

/// Rows shorter than this cannot be tested any faster all at once.
const FEWEST_COLS_TO_MARK_WALLS: usize = 3;

/// On a grid of up to this many cells, the processor can learn to predict even irregular walls.
const PREDICTABLE_CELLS: usize = 128 * 128;

/// With no more cells than this waiting, each step depends on the last. A branch is then faster even
/// if it is often mispredicted, as a predicted one lets the processor start the next load early.
const NARROW_QUEUE: usize = 8;

/// A search, its result and its buffers, which the next search reuses.
#[derive(Clone, Default)]
pub(super) struct Bfs {
    lattice: Lattice,
    limit: u32,
    marks: Marks,
    walls_are_marked: bool,
    queue: CellQueue,
    /// By index: 1 + each cell's distance, or 0 if it was not reached.
    depths_plus_one: Vec<u32>,
}

impl Bfs {
    /// Checks the seeds, and only then forgets the last search.
    pub fn start(
        &mut self,
        lattice: Lattice,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        limit: u32,
    ) -> Result<(), GridError> {
        let shape = lattice.shape();
        let index = PaddedIndex::new(shape);
        let seeds = seeds.into_iter().map(|seed| Ok(index.of(shape.check(seed)?) as u32));
        let seeds = self.queue.stage(seeds)?;
        self.restart(lattice, index, seeds, limit);
        Ok(())
    }

    fn restart(&mut self, lattice: Lattice, index: PaddedIndex, seeds: usize, limit: u32) {
        let listed = self.queue.reached().filter(|_| !self.walls_are_marked);
        if self.depths_plus_one.len() < index.len() {
            self.depths_plus_one = vec![0; index.len()];
        } else if let Some(cells) = listed {
            let depths_plus_one = &mut self.depths_plus_one[..];
            cells.iter().for_each(|&cell| depths_plus_one[cell as usize] = 0);
        } else {
            self.depths_plus_one[..self.marks.index().len()].fill(0);
        }
        self.marks.reset(index, listed);

        // All that as many seeds could reach, wherever they stand the next time.
        let most_cells = (limit != u32::MAX).then(|| {
            let each = (2 * u128::from(limit) + 1).pow(2);
            (each * seeds as u128).min(lattice.shape().len() as u128) as usize
        });
        self.queue.restart(most_cells, |seed| self.marks.seed(seed));
        self.lattice = lattice;
        self.limit = limit;
        self.walls_are_marked = false;
    }

    /// Runs a started search to its end, by a test of steps.
    pub fn finish_by_steps(&mut self, mut can_step: impl FnMut(Pos, Pos) -> bool) {
        while self.advance::<AskSteps>(&mut can_step) == Stop::Full {}
    }

    /// Runs a started search to its end, over the `open` cells.
    pub fn finish_by_cells<T>(&mut self, cells: &impl Raster<T>, mut open: impl FnMut(&T) -> bool) {
        debug_assert_eq!(cells.raster_shape(), self.lattice.shape());
        while !self.has_fair_share() || self.lattice.cols.len() < FEWEST_COLS_TO_MARK_WALLS {
            if self.advance::<AskCells>(|_, to| open(cells.cell(to))) == Stop::Finished {
                return;
            }
        }
        if self.queue.waiting() > 0 {
            self.walls_are_marked = true;
            self.marks.mark_walls(|flags| cells.flag_walls(open, flags));
            self.finish_between_walls();
        }
    }

    /// This is not generic, so it is compiled once for all callers.
    fn finish_between_walls(&mut self) {
        let is_irregular =
            self.lattice.shape().len() > PREDICTABLE_CELLS && self.marks.are_irregular();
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
        self.count() + FIRST_ROOM / 4 >= self.lattice.shape().len() / FAIR_SHARE
    }

    /// Runs until the search ends or the queue is full, and in that case makes room.
    #[inline]
    fn advance<M: Mode>(&mut self, can_step: impl FnMut(Pos, Pos) -> bool) -> Stop {
        if self.queue.waiting() == 0 {
            return Stop::Finished;
        }
        let stop = match (self.lattice.neighbourhood, self.lattice.wraps()) {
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
        let depths_plus_one = &mut self.depths_plus_one[..self.marks.index().len()];
        let stepper = self.marks.stepper::<STEPS, WRAPS>(self.lattice);
        self.queue.run::<STEPS, WRAPS, M>(&stepper, self.limit, depths_plus_one, &mut can_step)
    }

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The number of cells reached.
    #[inline]
    pub fn count(&self) -> usize {
        self.queue.count()
    }

    #[inline]
    pub fn max_distance(&self) -> Option<u32> {
        (self.count() > 0).then_some(self.queue.depth())
    }

    /// `None` for a cell that was not reached or is off the grid.
    #[inline]
    pub fn distance(&self, pos: Pos) -> Option<u32> {
        let index = self.marks.index();
        index.shape().contains(pos).then(|| self.depths_plus_one[index.of(pos)])?.checked_sub(1)
    }

    /// Each cell reached, and its distance.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u32)> + Clone {
        let index = self.marks.index();
        // Once cells are dropped they are so many that looking at every cell is as good.
        let listed = self.queue.reached();
        let unlisted = if listed.is_some() { 0..0 } else { 0..index.len() };
        let cells = listed.unwrap_or(&[]).iter().map(|&cell| cell as usize).chain(unlisted);
        cells.filter_map(move |cell| {
            Some((index.pos(cell), self.depths_plus_one[cell].checked_sub(1)?))
        })
    }

    pub fn to_grid(&self) -> Grid<Option<u32>> {
        self.marks.index().view(&self.depths_plus_one).map(|depth| depth.checked_sub(1))
    }

    /// After a test of steps, the step that led to a cell which is no seed.
    pub fn step_into(&self, pos: Pos) -> Step {
        debug_assert!(!self.walls_are_marked);
        self.lattice.neighbourhood.steps()[self.marks.step_index_into(pos)]
    }
}
