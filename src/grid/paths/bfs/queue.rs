//! The queue of a breadth-first search, and the loop that empties it a depth at a time.
//!
//! Cells that are done stay in the queue, so that a small search can list its cells and clear just
//! those. A large one drops them, to keep the queue small:
//!
//! ```text
//! | done | at this depth | one deeper | free |
//!        head            depth_end    tail
//! ```

use std::ops::Range;

/// The free places that a queue starts with.
pub(super) const FIRST_ROOM: usize = 128;

/// The free places that are enough to make moving the queue back to its start cheap.
const AMPLE_ROOM: usize = 2048;

pub(super) struct CellQueue<'a> {
    cells: &'a mut Vec<u32>,
    indexes: Indexes,
    /// How many cells have been dropped from the start.
    dropped: usize,
}

/// How far a search has come. The loop keeps a copy of this in registers.
#[derive(Clone, Copy, Default)]
struct Indexes {
    head: usize,
    /// Where straight steps go first, the cells from `head` to here have only diagonals left.
    straight_head: usize,
    depth_end: usize,
    tail: usize,
    /// The distance of the cell at `head`.
    depth: u32,
}

/// Which steps to take from a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    All,
    Straight,
    Diagonal,
}

/// Why [`CellQueue::run`] returned.
#[derive(PartialEq)]
pub(super) enum Stop {
    Finished,
    Full,
}

impl<'a> CellQueue<'a> {
    /// Starts from those of `cells[seeds]` that are new. If the search reaches no more than
    /// `most_cells`, it will not allocate.
    #[inline]
    pub fn new(
        cells: &'a mut Vec<u32>,
        seeds: Range<usize>,
        most_cells: Option<usize>,
        mut is_new: impl FnMut(u32) -> bool,
    ) -> Self {
        if let Some(most) = most_cells {
            cells.reserve_exact((2 * (most + FIRST_ROOM)).saturating_sub(cells.len()));
        }
        let mut tail = 0;
        for place in seeds {
            let seed = cells[place];
            cells[tail] = seed;
            tail += usize::from(is_new(seed));
        }
        cells.resize(tail + FIRST_ROOM, 0);
        Self { cells, indexes: Indexes { depth_end: tail, tail, ..Indexes::default() }, dropped: 0 }
    }

    /// The number of cells reached.
    #[inline]
    pub fn count(&self) -> usize {
        self.dropped + self.indexes.tail
    }

    /// The greatest distance so far.
    #[inline]
    pub fn depth(&self) -> u32 {
        self.indexes.depth
    }

    /// The number of cells whose steps have not been taken.
    #[inline]
    pub fn waiting(&self) -> usize {
        self.indexes.tail - self.indexes.head
    }

    /// Whether the cells reached are all still there, from the start and in order.
    #[inline]
    pub fn lists_all(&self) -> bool {
        self.dropped == 0
    }

    pub fn make_room(&mut self, may_drop: bool) {
        let Indexes { head, straight_head, depth_end, tail, depth } = self.indexes;
        let room = self.count().min((tail - head).max(AMPLE_ROOM));
        if may_drop {
            self.cells.copy_within(head..tail, 0);
            self.dropped += head;
            self.indexes = Indexes {
                head: 0,
                straight_head: straight_head.saturating_sub(head),
                depth_end: depth_end - head,
                tail: tail - head,
                depth,
            };
        }
        self.cells.resize(self.cells.len().max(self.indexes.tail + room), 0);
    }

    /// Steps from each cell that is fewer than `limit` steps from a seed, and writes 1 + each
    /// cell's distance in `depths_plus_one`. `step_from` takes some steps from a cell, lists the new
    /// cells in its `STEPS` places, and says how many they are.
    #[inline(always)]
    pub fn run<const STEPS: usize>(
        &mut self,
        limit: u32,
        depths_plus_one: &mut [u32],
        straight_first: bool,
        mut step_from: impl FnMut(usize, Wanted, &mut [u32]) -> usize,
    ) -> Stop {
        let cells = &mut self.cells[..];
        let mut at = self.indexes;
        debug_assert!(at.head <= at.depth_end && at.depth_end <= at.tail);
        let stop = 'search: loop {
            if at.depth == limit {
                cells[at.head..at.tail]
                    .iter()
                    .for_each(|&cell| depths_plus_one[cell as usize] = limit + 1);
                at.head = at.tail;
                break Stop::Finished;
            }
            while straight_first && at.straight_head < at.depth_end {
                let cell = cells[at.straight_head] as usize;
                let Some(found) = cells.get_mut(at.tail..at.tail + STEPS) else {
                    break 'search Stop::Full;
                };
                at.tail += step_from(cell, Wanted::Straight, found);
                at.straight_head += 1;
            }
            while at.head < at.depth_end {
                let cell = cells[at.head] as usize;
                let Some(found) = cells.get_mut(at.tail..at.tail + STEPS) else {
                    break 'search Stop::Full;
                };
                depths_plus_one[cell] = at.depth + 1;
                let untried = if straight_first { Wanted::Diagonal } else { Wanted::All };
                at.tail += step_from(cell, untried, found);
                at.head += 1;
            }
            if at.head == at.tail {
                break Stop::Finished;
            }
            at.depth += 1;
            at.depth_end = at.tail;
        };
        self.indexes = at;
        stop
    }
}
