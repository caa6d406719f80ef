//! A queue of cells that takes a small, fixed share of memory.
//!
//! A plain queue could take 8 bytes for each cell of the grid. A flood may take its cells in any
//! order, so those that find this queue full wait in a mask, the *overflow*, until it is empty. A
//! new overflow starts only after half a queue of new cells, so there are at most about 128 of them,
//! whatever the grid.

use crate::grid::geometry::{Pos, Shape};
use crate::grid::mask::Mask;
use std::ops::Range;

/// The queue has a slot for at least one in this many cells.
const CELLS_PER_SLOT: usize = 64;

/// The fewest slots that it has, unless the cells are fewer.
const FEWEST_SLOTS: usize = 1024;

/// A position in half the space.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedPos([u32; 2]);

impl PackedPos {
    #[inline(always)]
    pub fn new(pos: Pos) -> Self {
        Self([pos.row as u32, pos.col as u32])
    }

    #[inline(always)]
    fn pos(self) -> Pos {
        Pos::new(self.0[0] as usize, self.0[1] as usize)
    }
}

pub(super) struct BoundedQueue {
    shape: Shape,
    /// The first `len` hold the queue.
    slots: Vec<PackedPos>,
    len: usize,
    overflow: Option<Mask>,
    drained_rows: Range<usize>,
}

impl BoundedQueue {
    pub fn new(shape: Shape) -> Self {
        // Even the smallest has room for all of a cell's neighbours in half of it.
        let slots = (shape.len() / CELLS_PER_SLOT).max(shape.len().clamp(16, FEWEST_SLOTS));
        Self {
            shape,
            slots: vec![PackedPos::default(); slots],
            len: 0,
            overflow: None,
            drained_rows: shape.rows..0,
        }
    }

    #[inline]
    pub fn push(&mut self, pos: Pos) {
        if self.len == self.slots.len() / 2 {
            return self.set_aside(pos);
        }
        self.slots[self.len] = PackedPos::new(pos);
        self.len += 1;
    }

    /// The cells that found the queue full, which the caller must push again.
    pub fn take_overflow(&mut self) -> Option<Mask> {
        self.overflow.take()
    }

    /// The rows of all the cells that have been drained.
    pub fn drained_rows(&self) -> Range<usize> {
        self.drained_rows.clone()
    }

    /// Takes each cell in turn until none is left. `expand(cell, found)` lists up to `STEPS` more in
    /// `found`, and says how many.
    #[inline(always)]
    pub fn drain<const STEPS: usize>(
        &mut self,
        mut expand: impl FnMut(Pos, &mut [PackedPos]) -> usize,
    ) {
        debug_assert!(STEPS <= self.slots.len() / 2);
        while self.len > 0 {
            let slots = &mut self.slots[..];
            let mut head = 0;
            let mut tail = self.len;
            while head < tail && tail + STEPS <= slots.len() {
                tail += expand(slots[head].pos(), &mut slots[tail..tail + STEPS]);
                head += 1;
            }
            self.keep(head, tail);
        }
    }

    /// Moves the cells from `head` to `tail` to the start, and leaves half of the slots free.
    fn keep(&mut self, head: usize, tail: usize) {
        let Range { mut start, mut end } = self.drained_rows;
        for row in self.slots[..head].iter().map(|cell| cell.pos().row) {
            start = start.min(row);
            end = end.max(row + 1);
        }
        self.drained_rows = start..end;
        self.len = (tail - head).min(self.slots.len() / 2);
        for place in head + self.len..tail {
            self.set_aside(self.slots[place].pos());
        }
        self.slots.copy_within(head..head + self.len, 0);
    }

    #[cold]
    fn set_aside(&mut self, pos: Pos) {
        self.overflow.get_or_insert_with(|| Mask::blank(self.shape)).set(pos, true);
    }
}
