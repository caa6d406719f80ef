//! Breadth-first search, a cell at a time. Distances need it because a bit-parallel flood takes
//! cells out of order.
//!
//! Each cell has a byte, its mark, that is 0 until the cell is queued. Spare marks all round the
//! grid put every neighbour at a fixed offset, so one bounds check serves a cell and all around it.
//!
//! A search starts by asking the caller about each step, and pays only for the cells it reaches.
//! Once that is a fair share of the grid, a test of cells is run on them all in one vectorised
//! pass, and the walls are marked as if queued. A step is then just a look at a mark. Where the
//! walls are too ragged for the processor to guess that look, it is done without a branch:
//!
//! ```text
//! queue[tail] = next;  tail += (mark[next] == 0);  mark[next] = 1
//! ```
//!
//! After a test of steps, a path follows the step that first reached each cell. So all the straight
//! steps from one depth are tried before any diagonal. That queues each depth by the length of the
//! straight run that its cells end, longest first, and so every cell extends the longest run it can.

use super::layout::Layout;
use super::stepper::{ADD, ASK, ASK_STRAIGHT_FIRST, LOOK, Stepper};
use crate::grid::{Grid, GridError, Pos, Shape, Topology};

/// A search that has reached one cell in this many may do work for every cell of the grid.
const FAIR_SHARE: usize = 16;

/// The free places that a queue starts with.
const FIRST_ROOM: usize = 128;

/// The free places that are enough to make moving the queue back to its start cheap.
const AMPLE_ROOM: usize = 2048;

/// On a grid of up to this many cells, the processor can learn even ragged walls.
const LEARNABLE: usize = 128 * 128;

/// A search and its buffers, which the next search reuses.
#[derive(Clone, Default)]
pub(super) struct Wave {
    pub layout: Layout,
    pub topology: Topology,
    /// After a step test, 1 + the place in [`Topology::steps`] of the step that led to the cell.
    marks: Vec<u8>,
    /// The cells before `head` are done; those from there to `tail` wait.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// Where straight steps go first, the cells from `head` to here have only diagonals left.
    straight_head: usize,
    /// Where the cells at this `depth` end, and the deeper ones begin.
    depth_end: usize,
    pub depth: u32,
    limit: u32,
    /// How many cells have been dropped from the start of the queue.
    dropped: usize,
    /// Whether there may be marks on cells that are not in the queue.
    unlisted: bool,
}

impl Wave {
    /// Checks the seeds, and only then forgets the last search, which `forget` is shown first.
    pub fn start(
        &mut self,
        shape: Shape,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        limit: u32,
        forget: impl FnOnce(&Self),
    ) -> Result<(), GridError> {
        let layout = Layout::new(shape);
        self.queue.truncate(self.tail);
        self.queue.reserve(2 * FIRST_ROOM);
        for seed in seeds {
            self.queue.push(layout.index(shape.check(seed)?) as u32);
        }
        forget(self);
        self.restart(layout, topology, limit);
        Ok(())
    }

    /// Clears the marks, and takes the seeds that follow `tail`.
    fn restart(&mut self, layout: Layout, topology: Topology, limit: u32) {
        let (margin, old_margin) = (layout.margin(), self.layout.margin());
        if self.marks.len() < layout.len() + 2 * margin {
            self.marks = vec![0; layout.len() + 2 * margin];
        } else if self.unlisted {
            self.marks[..self.layout.len() + 2 * old_margin].fill(0);
        } else {
            let marks = &mut self.marks[old_margin..];
            self.queue[..self.tail].iter().for_each(|&cell| marks[cell as usize] = 0);
        }
        if limit != u32::MAX {
            // Room for all that as many seeds could reach, wherever they stand the next time.
            let each = (2 * u128::from(limit) + 1).pow(2);
            let most =
                (each * (self.queue.len() - self.tail) as u128).min(layout.shape.len() as u128);
            let room = 2 * (most as usize + FIRST_ROOM);
            self.queue.reserve_exact(room.saturating_sub(self.queue.len()));
        }
        let mut seeds = 0;
        for place in self.tail..self.queue.len() {
            let seed = self.queue[place];
            self.queue[seeds] = seed;
            seeds +=
                usize::from(std::mem::replace(&mut self.marks[margin + seed as usize], 1) == 0);
        }
        self.queue.resize(seeds + FIRST_ROOM, 0);
        (self.layout, self.topology, self.limit, self.depth) = (layout, topology, limit, 0);
        (self.head, self.tail, self.depth_end, self.dropped) = (0, seeds, seeds, 0);
        self.straight_head = 0;
        self.unlisted = false;
    }

    /// The number of cells reached.
    #[inline]
    pub fn count(&self) -> usize {
        self.dropped + self.tail
    }

    /// The cells reached, unless they are so many that looking at every cell is as good.
    #[inline]
    pub fn list(&self) -> Option<&[u32]> {
        (!self.unlisted).then(|| &self.queue[..self.tail])
    }

    /// After a step test, the step that led to a cell that is no seed.
    pub fn step_into(&self, pos: Pos) -> (isize, isize) {
        let mark = self.marks[self.layout.margin() + self.layout.index(pos)];
        self.topology.steps()[usize::from(mark) - 1]
    }

    /// Spreads by a test of steps, and writes 1 + each cell's distance in `depths`.
    pub fn spread_by(&mut self, depths: &mut [u32], mut can_step: impl FnMut(Pos, Pos) -> bool) {
        while self.advance::<ASK_STRAIGHT_FIRST>(depths, &mut can_step) {
            self.make_room();
        }
    }

    /// Spreads over the `open` cells, and writes 1 + each one's distance in `depths`.
    pub fn spread<T>(
        &mut self,
        depths: &mut [u32],
        grid: &Grid<T, &[T]>,
        mut open: impl FnMut(&T) -> bool,
    ) {
        let (cells, stride) = (grid.cells, grid.stride);
        // Rows this short cannot be tested any faster all at once.
        while !self.has_fair_share() || grid.cols() < 3 {
            let can_step = |_, to: Pos| open(&cells[to.row * stride + to.col]);
            if !self.advance::<ASK>(depths, can_step) {
                return;
            }
            self.make_room();
        }
        if self.head < self.tail {
            self.unlisted = true;
            let (above, marks) = self.marks.split_at_mut(self.layout.margin());
            let (marks, below) = marks.split_at_mut(self.layout.len());
            above.fill(1);
            below[..above.len()].fill(1);
            for (marks, row) in marks.chunks_exact_mut(self.layout.stride).zip(cells.chunks(stride))
            {
                let (marks, gap) = marks.split_at_mut(grid.cols());
                marks.iter_mut().zip(row).for_each(|(mark, cell)| *mark |= u8::from(!open(cell)));
                (gap[0], gap[gap.len() - 1]) = (1, 1);
            }
            self.spread_between_walls(depths);
        }
    }

    fn spread_between_walls(&mut self, depths: &mut [u32]) {
        let mut ragged = None;
        loop {
            // On a narrow front each step waits for the last, and a guess at least runs ahead.
            let wide = self.tail - self.head > 8 && self.layout.shape.len() > LEARNABLE;
            let unfinished = if wide && *ragged.get_or_insert_with(|| self.is_ragged()) {
                self.advance::<ADD>(depths, |_, _| true)
            } else {
                self.advance::<LOOK>(depths, |_, _| true)
            };
            if !unfinished {
                return;
            }
            self.make_room();
        }
    }

    /// Whether, going by a sample, the marks change often along the rows, and in no short pattern.
    fn is_ragged(&self) -> bool {
        let marks = &self.marks[self.layout.margin()..][..self.layout.len()];
        let sample = marks.as_chunks::<64>().0.iter().step_by(marks.len() / 2048 + 1);
        [1, 12].into_iter().all(|lag| {
            let pairs = sample.clone().flat_map(|marks| marks.iter().zip(&marks[lag..]));
            pairs.filter(|&(&a, &b)| (a == 0) != (b == 0)).count() > 4 * sample.len()
        })
    }

    #[inline]
    fn has_fair_share(&self) -> bool {
        self.count() + FIRST_ROOM / 4 >= self.layout.shape.len() / FAIR_SHARE
    }

    fn make_room(&mut self) {
        let (head, tail) = (self.head, self.tail);
        let room = self.count().min((tail - head).max(AMPLE_ROOM));
        if self.has_fair_share() {
            self.queue.copy_within(head..tail, 0);
            (self.head, self.tail, self.depth_end) = (0, tail - head, self.depth_end - head);
            self.straight_head = self.straight_head.saturating_sub(head);
            (self.dropped, self.unlisted) = (self.dropped + head, true);
        }
        self.queue.resize(self.queue.len().max(self.tail + room), 0);
    }

    /// Runs until the search ends, and returns false, or until the queue is full.
    #[inline]
    fn advance<const MODE: u8>(
        &mut self,
        depths: &mut [u32],
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> bool {
        self.head < self.tail
            && match (self.topology.diagonals, self.topology.wraps()) {
                (false, false) => self.advance_in::<4, false, MODE>(depths, can_step),
                (false, true) => self.advance_in::<4, true, MODE>(depths, can_step),
                (true, false) => self.advance_in::<8, false, MODE>(depths, can_step),
                (true, true) => self.advance_in::<8, true, MODE>(depths, can_step),
            }
    }

    #[inline(never)]
    fn advance_in<const WAYS: usize, const WRAPS: bool, const MODE: u8>(
        &mut self,
        depths: &mut [u32],
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> bool {
        let layout = self.layout;
        let limit = self.limit;
        let stepper = Stepper::<WAYS, WRAPS, MODE>::new(layout, self.topology, &mut self.marks);
        let depths = &mut depths[..layout.len()];
        let queue = &mut self.queue[..];
        let (mut head, mut tail) = (self.head, self.tail);
        let (mut depth, mut depth_end) = (self.depth, self.depth_end);

        let mut straight_head = self.straight_head;
        let two_passes = MODE == ASK_STRAIGHT_FIRST && WAYS == 8;

        let unfinished = 'search: loop {
            if depth == limit {
                queue[head..tail].iter().for_each(|&cell| depths[cell as usize] = depth + 1);
                break false;
            }
            while two_passes && straight_head < depth_end {
                let cell = queue[straight_head] as usize;
                let Some(found) = queue.get_mut(tail..tail + WAYS) else { break 'search true };
                tail += stepper.step_from(cell, is_straight, found, &mut can_step);
                straight_head += 1;
            }
            while head < depth_end {
                let cell = queue[head] as usize;
                let Some(found) = queue.get_mut(tail..tail + WAYS) else { break 'search true };
                depths[cell] = depth + 1;
                let is_untried = |step| !(two_passes && is_straight(step));
                tail += stepper.step_from(cell, is_untried, found, &mut can_step);
                head += 1;
            }
            if head == tail {
                break false;
            }
            (depth, depth_end) = (depth + 1, tail);
        };
        (self.head, self.tail, self.depth, self.depth_end) = (head, tail, depth, depth_end);
        self.straight_head = straight_head;
        unfinished
    }
}

#[inline(always)]
fn is_straight((down, right): (isize, isize)) -> bool {
    down == 0 || right == 0
}

#[cfg(test)]
mod tests {
    use crate::grid::{Distances, Grid, Topology};

    #[test]
    fn a_limited_search_allocates_only_the_first_time() {
        for (side, limit) in [(512, 6), (512, 100), (30, 20)] {
            // The first seed is walled in, so the first search is the smallest.
            let map = Grid::from_fn(side, side, |pos| pos.row + pos.col > 2);
            let mut range = Distances::new();
            let buffers = (0..side).step_by(side / 8).map(|at| {
                range.measure(&map, [(at, at)], Topology::EIGHT, limit, |&open| open).unwrap();
                let (marks, queue) = (&range.wave.marks, &range.wave.queue);
                (marks.as_ptr(), queue.as_ptr(), queue.capacity(), range.depths.as_ptr())
            });
            assert_eq!(buffers.collect::<std::collections::HashSet<_>>().len(), 1);
        }
    }
}
