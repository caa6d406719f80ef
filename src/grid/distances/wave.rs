//! Breadth-first search, a cell at a time. Distances need it because a bit-parallel flood takes
//! cells out of order, and step tests because their answers cannot be packed beforehand.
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

use super::layout::Layout;
use crate::grid::{Grid, GridError, Mask, Pos, Shape, Topology};
use std::cell::Cell;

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
            let most = (each * (self.queue.len() - self.tail) as u128).min(layout.len() as u128);
            let room = 2 * (most as usize + FIRST_ROOM);
            self.queue.reserve(room.saturating_sub(self.queue.len()));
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

    /// After a step test, the cells reached.
    pub fn to_mask(&self) -> Mask {
        let Some(cells) = self.list() else {
            return self.layout.view(&self.marks[self.layout.margin()..]).mask(|&mark| mark != 0);
        };
        let mut mask = Mask::blank(self.layout.shape);
        mask.extend(cells.iter().map(|&cell| self.layout.pos(cell as usize)));
        mask
    }

    /// Spreads by a test of steps. If `RECORD`, writes 1 + each cell's distance in `depths`.
    pub fn spread_by<const RECORD: bool>(
        &mut self,
        depths: &mut [u32],
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) {
        while self.advance::<ASK, RECORD>(depths, &mut can_step) {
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
            if !self.advance::<ASK, true>(depths, can_step) {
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
                self.advance::<ADD, true>(depths, |_, _| true)
            } else {
                self.advance::<LOOK, true>(depths, |_, _| true)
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
            (self.dropped, self.unlisted) = (self.dropped + head, true);
        }
        self.queue.resize(self.queue.len().max(self.tail + room), 0);
    }

    /// Runs until the search ends, and returns false, or until the queue is full.
    #[inline]
    fn advance<const MODE: u8, const RECORD: bool>(
        &mut self,
        depths: &mut [u32],
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> bool {
        // Should the caller's test panic, the next search clears every mark.
        let unlisted = std::mem::replace(&mut self.unlisted, true);
        let unfinished = self.head < self.tail
            && match (self.topology.diagonals, self.topology.wraps()) {
                (false, false) => self.advance_in::<4, false, MODE, RECORD>(depths, can_step),
                (false, true) => self.advance_in::<4, true, MODE, RECORD>(depths, can_step),
                (true, false) => self.advance_in::<8, false, MODE, RECORD>(depths, can_step),
                (true, true) => self.advance_in::<8, true, MODE, RECORD>(depths, can_step),
            };
        self.unlisted = unlisted;
        unfinished
    }

    #[inline(never)]
    fn advance_in<const WAYS: usize, const WRAPS: bool, const MODE: u8, const RECORD: bool>(
        &mut self,
        depths: &mut [u32],
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> bool {
        let (layout, topology, limit) = (self.layout, self.topology, self.limit);
        let Shape { rows, cols } = layout.shape;
        let steps = if WAYS == 8 { Topology::EIGHT.steps() } else { Topology::FOUR.steps() };
        let offset = |way: usize| steps[way].0 * layout.stride as isize + steps[way].1;
        let marks = Cell::from_mut(&mut self.marks[..]).as_slice_of_cells();
        let shifted = |by| &marks[layout.margin().wrapping_add_signed(by)..][..layout.len()];
        let beside: [_; WAYS] = std::array::from_fn(|way| shifted(offset(way)));
        let depths = if RECORD { &mut depths[..layout.len()] } else { depths };
        let queue = &mut self.queue[..];
        let (mut head, mut tail) = (self.head, self.tail);
        let (mut depth, mut depth_end) = (self.depth, self.depth_end);

        let unfinished = 'search: loop {
            if depth == limit {
                if RECORD {
                    queue[head..tail].iter().for_each(|&cell| depths[cell as usize] = depth + 1);
                }
                break false;
            }
            while head < depth_end {
                let cell = queue[head] as usize;
                let Some(found) = queue.get_mut(tail..tail + WAYS) else { break 'search true };
                if RECORD {
                    depths[cell] = depth + 1;
                }
                let (from, mut count) = (layout.pos(cell), 0);
                if WRAPS
                    && (from.row == 0
                        || from.col == 0
                        || from.row == rows - 1
                        || from.col == cols - 1)
                {
                    let near_rows = around(from.row, rows, topology.wraps_rows);
                    let near_cols = around(from.col, cols, topology.wraps_cols);
                    for (mark, &(down, right)) in (1..).zip(steps) {
                        let to = Pos::new(
                            near_rows[(down + 1) as usize],
                            near_cols[(right + 1) as usize],
                        );
                        if layout.shape.contains(to)
                            && let seen = &shifted(0)[layout.index(to)]
                            && seen.get() == 0
                            && can_step(from, to)
                        {
                            seen.set(mark);
                            found[count] = layout.index(to) as u32;
                            count += 1;
                        }
                    }
                } else {
                    for way in 0..WAYS {
                        let (mark, (down, right)) = (&beside[way][cell], steps[way]);
                        let next = cell.wrapping_add_signed(offset(way)) as u32;
                        let row = from.row.wrapping_add_signed(down);
                        let col = from.col.wrapping_add_signed(right);
                        let on_grid = || (down == 0 || row < rows) && (right == 0 || col < cols);
                        if MODE == ADD {
                            found[count] = next;
                            count += usize::from(mark.replace(1) == 0);
                        } else if mark.get() == 0
                            && (MODE == LOOK || on_grid() && can_step(from, Pos { row, col }))
                        {
                            mark.set(way as u8 + 1);
                            found[count] = next;
                            count += 1;
                        }
                    }
                }
                (head, tail) = (head + 1, tail + count);
            }
            if head == tail {
                break false;
            }
            (depth, depth_end) = (depth + 1, tail);
        };
        (self.head, self.tail, self.depth, self.depth_end) = (head, tail, depth, depth_end);
        unfinished
    }
}

/// A step is taken if the cell has no mark and the caller agrees.
const ASK: u8 = 0;
/// The walls are marked, so a step is taken if the cell has no mark.
const LOOK: u8 = 1;
/// As [`LOOK`], with no branch.
const ADD: u8 = 2;

/// The lines before, at and after `line`, on an axis of `len`; off it where it does not wrap.
#[inline(always)]
fn around(line: usize, len: usize, wraps: bool) -> [usize; 3] {
    let before = if wraps && line == 0 { len - 1 } else { line.wrapping_sub(1) };
    [before, line, if wraps && line + 1 == len { 0 } else { line + 1 }]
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
