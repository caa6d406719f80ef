//! The flood by a test of steps, whose answers cannot be packed into tiles beforehand.
//!
//! It is a breadth-first search that marks cells in the mask that it returns. Its queue could take
//! 8 bytes for each cell of the grid, so it is a ring of fixed size. Order does not matter, and the
//! cells that find the ring full wait in a second mask until it is empty. Each such mask follows a
//! full ring, so their number has a bound that does not depend on the grid.

use super::topology::for_each_step;
use super::{Grid, GridError, Mask, Pos, Shape, Topology};
use std::ops::Deref;

/// The ring has a slot for at least one in this many cells.
const CELLS_PER_SLOT: usize = 128;

/// The fewest slots that it has, unless the cells are fewer.
const FEWEST_SLOTS: usize = 512;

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
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<Mask, GridError> {
        let mut reached = Mask::blank(self.shape);
        let mut queue = Queue::new(self.shape);
        for seed in seeds {
            let seed = self.shape.check(seed)?;
            if !reached.set(seed, true) {
                queue.push(seed);
            }
        }
        let mut drain = |queue: &mut Queue| match topology.diagonals {
            false => drain::<4>(queue, &mut reached, topology, &mut can_step),
            true => drain::<8>(queue, &mut reached, topology, &mut can_step),
        };
        drain(&mut queue);
        while let Some(waiting) = queue.overflow.take() {
            for cell in &waiting {
                queue.push(cell);
                drain(&mut queue);
            }
        }
        Ok(reached)
    }
}

/// Steps from each cell in the ring until it is empty. `WAYS` repeats the topology as a constant.
#[inline(never)]
fn drain<const WAYS: usize>(
    queue: &mut Queue,
    reached: &mut Mask,
    topology: Topology,
    can_step: &mut impl FnMut(Pos, Pos) -> bool,
) {
    let shape = reached.shape;
    while let Some(from) = queue.pop() {
        if topology.wraps() && shape.is_on_edge(from) {
            shape
                .neighbours(from, topology)
                .for_each(|to| try_step(from, to, queue, reached, can_step));
            continue;
        }
        for_each_step::<WAYS>(
            #[inline(always)]
            |_, step| {
                if let Some(to) = shape.step(from, step) {
                    try_step(from, to, queue, reached, can_step);
                }
            },
        );
    }
}

#[inline(always)]
fn try_step(
    from: Pos,
    to: Pos,
    queue: &mut Queue,
    reached: &mut Mask,
    can_step: &mut impl FnMut(Pos, Pos) -> bool,
) {
    let (index, place) = reached.locate(to);
    let word = &mut reached.words[index];
    if *word & 1 << place == 0 && can_step(from, to) {
        *word |= 1 << place;
        queue.push(to);
    }
}

/// The reached cells whose steps have not been tried.
struct Queue {
    shape: Shape,
    /// Each a `[row, col]`. Their number is a power of two.
    ring: Box<[[u32; 2]]>,
    popped: usize,
    pushed: usize,
    overflow: Option<Mask>,
}

impl Queue {
    fn new(shape: Shape) -> Self {
        let slots = (shape.len() / CELLS_PER_SLOT).max(FEWEST_SLOTS.min(shape.len()));
        let ring = vec![[0; 2]; slots.next_power_of_two()].into();
        Self { shape, ring, popped: 0, pushed: 0, overflow: None }
    }

    #[inline(always)]
    fn push(&mut self, pos: Pos) {
        if self.pushed - self.popped == self.ring.len() {
            return set_aside(&mut self.overflow, self.shape, pos);
        }
        self.ring[self.pushed & (self.ring.len() - 1)] = [pos.row as u32, pos.col as u32];
        self.pushed += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Pos> {
        if self.popped == self.pushed {
            return None;
        }
        let [row, col] = self.ring[self.popped & (self.ring.len() - 1)];
        self.popped += 1;
        Some(Pos::new(row as usize, col as usize))
    }
}

#[cold]
fn set_aside(overflow: &mut Option<Mask>, shape: Shape, pos: Pos) {
    overflow.get_or_insert_with(|| Mask::blank(shape)).set(pos, true);
}
