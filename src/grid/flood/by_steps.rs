//! The flood by a test of steps, whose answers cannot be packed into tiles beforehand.
//!
//! It is a breadth-first search on a queue of bounded size. It marks cells in a byte each, as marks
//! that shared a word would wait for each other's stores.

use super::bounded_queue::{BoundedQueue, PackedPos};
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Lattice, Neighbourhood, Pos, Topology};
use crate::grid::mask::Mask;
use std::ops::Deref;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The cells reached from the seeds by the steps that `can_step(from, to)` allows: down a
    /// slope, along pipes, through one-way doors. O(cells) time, and at most 2 bytes a cell.
    ///
    /// A seed is always reached. `from` is a cell already reached and `to` is its neighbour; how
    /// often the test is called, and in what order, is unspecified.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let land = Grid::from_rows([[5, 4, 6], [7, 2, 1]])?;
    /// let wet = land.flood_by([(0, 0)], Topology::FOUR, |from, to| land[to] < land[from])?;
    /// assert_eq!(wet, land.mask(|&height| height <= 5));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn flood_by(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<Mask, GridError> {
        flood_by(Lattice::new(self.shape, topology), seeds, can_step)
    }
}

impl Mask {
    /// As [`Grid::flood_by`], on a grid of this shape. Whether a cell is set matters only if
    /// `can_step` looks.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// // Water never flows up.
    /// let rock: Mask = ".#.\n...".parse()?;
    /// let flows = |from: Pos, to: Pos| !rock[to] && to.row >= from.row;
    /// assert_eq!(rock.flood_by([(0, 0)], Topology::FOUR, flows)?, "#..\n###".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flood_by(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<Mask, GridError> {
        flood_by(Lattice::new(self.shape, topology), seeds, can_step)
    }
}

fn flood_by(
    lattice: Lattice,
    seeds: impl IntoIterator<Item: Into<Pos>>,
    mut can_step: impl FnMut(Pos, Pos) -> bool,
) -> Result<Mask, GridError> {
    let mut flood = StepFlood::new(lattice);
    for seed in seeds {
        flood.seed(lattice.shape().check(seed)?);
    }
    flood.run(&mut |flood| match lattice.neighbourhood {
        Neighbourhood::Four => flood.drain::<4>(&mut can_step),
        Neighbourhood::Six => flood.drain::<6>(&mut can_step),
        Neighbourhood::Eight => flood.drain::<8>(&mut can_step),
    });
    Ok(flood.into_mask())
}

struct StepFlood {
    lattice: Lattice,
    reached: Grid<bool>,
    queue: BoundedQueue,
}

impl StepFlood {
    fn new(lattice: Lattice) -> Self {
        let shape = lattice.shape();
        let reached = Grid::new(shape.rows, shape.cols, false);
        Self { lattice, reached, queue: BoundedQueue::new(shape) }
    }

    #[inline]
    fn seed(&mut self, pos: Pos) {
        if !std::mem::replace(&mut self.reached[pos], true) {
            self.queue.push(pos);
        }
    }

    /// Floods to the end. `drain` empties the queue; it is `dyn` so that this is compiled once.
    fn run(&mut self, drain: &mut dyn FnMut(&mut Self)) {
        drain(self);
        while let Some(waiting) = self.queue.take_overflow() {
            for cell in waiting {
                self.queue.push(cell);
                drain(self);
            }
        }
    }

    /// Steps from each cell in the queue until it is empty.
    #[inline(never)]
    fn drain<const STEPS: usize>(&mut self, can_step: &mut impl FnMut(Pos, Pos) -> bool) {
        let lattice = self.lattice;
        let reached = self.reached.as_mut_slice();
        self.queue.drain::<STEPS>(
            #[inline(always)]
            |from, found| {
                let mut count = 0;
                lattice.for_each_neighbour::<STEPS>(
                    from,
                    #[inline(always)]
                    |to| {
                        let is_reached = &mut reached[to.row * lattice.cols.len() + to.col];
                        if !*is_reached && can_step(from, to) {
                            *is_reached = true;
                            found[count] = PackedPos::new(to);
                            count += 1;
                        }
                    },
                );
                count
            },
        );
    }

    fn into_mask(self) -> Mask {
        let mut mask = Mask::blank(self.lattice.shape());
        let rows = self.queue.drained_rows();
        if !rows.is_empty() {
            // A small flood packs only its own rows, from one that is sure to start a word.
            let rows = rows.start / 64 * 64..rows.end;
            self.reached.pack_into(&mut mask, 0, rows, &mut |&reached| reached);
        }
        mask
    }
}
