//! The flood by a test of steps, whose answers cannot be packed into tiles beforehand.
//!
//! A queue of cells could take 4 bytes for each. Order does not matter here, so the cells still to
//! be stepped from are a mask, and a stack holds only the indexes of its words that have any.

use super::mask_layout::WordOrigin;
use super::{Grid, GridError, Mask, Pos, Shape, Topology};
use crate::bits::ones;
use std::ops::Deref;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The cells reached from the seeds by the steps that `can_step(from, to)` allows: down a
    /// slope, along pipes, through one-way doors. O(cells) time, and at most 1 byte a cell.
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
        let mut flood = StepFlood::new(self.shape);
        for seed in seeds {
            flood.reach_if(self.shape.check(seed)?, || true);
        }
        if topology.diagonals {
            flood.run::<8>(topology, can_step);
        } else {
            flood.run::<4>(topology, can_step);
        }
        Ok(flood.reached)
    }
}

struct StepFlood {
    reached: Mask,
    /// The reached cells whose steps have not been tried, laid out as `reached` is.
    pending: Vec<u64>,
    /// The index of each word of `pending` that is not 0.
    stack: Vec<u32>,
}

impl StepFlood {
    fn new(shape: Shape) -> Self {
        let reached = Mask::blank(shape);
        Self { pending: vec![0; reached.words.len()], reached, stack: Vec::new() }
    }

    /// Reaches a cell if it is new, and only then asks whether it is `allowed`.
    #[inline(always)]
    fn reach_if(&mut self, pos: Pos, allowed: impl FnOnce() -> bool) {
        let (index, place) = self.reached.locate(pos);
        let word = &mut self.reached.words[index];
        if *word >> place & 1 == 0 && allowed() {
            *word |= 1 << place;
            if self.pending[index] == 0 {
                self.stack.push(index as u32);
            }
            self.pending[index] |= 1 << place;
        }
    }

    /// `WAYS` is the topology's number of steps, as a constant so that their loop unrolls.
    fn run<const WAYS: usize>(
        &mut self,
        topology: Topology,
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) {
        let shape = self.reached.shape;
        let steps = if WAYS == 8 { Topology::EIGHT.steps() } else { Topology::FOUR.steps() };
        while let Some(index) = self.stack.pop() {
            let origin = WordOrigin::new(&self.reached, index as usize);
            for place in ones(std::mem::take(&mut self.pending[index as usize])) {
                let from = origin.cell(place);
                for &step in steps {
                    if let Some(to) = shape.offset(from, step, topology) {
                        self.reach_if(to, || can_step(from, to));
                    }
                }
            }
        }
    }
}
