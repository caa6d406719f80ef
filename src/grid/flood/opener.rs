//! [`Opener`]: what a front does to its flood between two runs.

use crate::grid::geometry::{Neighbourhood, grow};
use crate::grid::tiles::{InPlane, Strides, Tile, TileBits, TileQueue};
use fearless_simd::Simd;

/// The steps into a hole after which the rest is left to a run, which fills long rows and columns
/// faster. Most holes of noisy input end sooner.
const MOST_STEPS: usize = 5;

/// The open cells of a flood, and its queue.
pub(crate) struct Opener<'a> {
    open: &'a mut [TileBits],
    queue: &'a mut TileQueue,
}

impl<'a> Opener<'a> {
    #[inline(always)]
    pub(super) fn new(open: &'a mut [TileBits], queue: &'a mut TileQueue) -> Self {
        Self { open, queue }
    }

    /// Whether the next run has anything to do.
    #[inline(always)]
    pub fn has_queued_tiles(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Lets the next run enter `cells` of the tile `at`.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, at: usize, cells: Tile<S>) {
        (Tile::load(simd, &self.open[at]) | cells).store(&mut self.open[at]);
        self.queue.push_if([!cells.is_empty()], [at]);
    }

    /// Floods the tile `at` from `seeds` for a few steps, across the four sides of cells, and queues
    /// the tiles in which the next run must go on.
    ///
    /// Returns the seeds and the cells entered, which the caller must set as reached before that run;
    /// or `None` if no open cell is left in the tile or against its border.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flood_from<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        strides: Strides,
        seeds: Tile<S>,
    ) -> Option<Tile<S>> {
        let before = Tile::load(simd, &self.open[at]);
        let mut gained = seeds;
        let mut entered = grow(seeds, Neighbourhood::Four) & before;
        let opens_hole = !entered.is_empty();
        if opens_hole {
            let mut open = before ^ entered;
            for step in 2.. {
                entered = grow(entered, Neighbourhood::Four) & open;
                if entered.is_empty() {
                    break;
                }
                open = open ^ entered;
                if step == MOST_STEPS {
                    self.queue.push(at);
                    break;
                }
            }
            gained = gained | before ^ open;
            open.store(&mut self.open[at]);
        }
        let exits = InPlane::new(simd, self.open, at, strides).across_border();
        if !opens_hole && (before | exits).is_empty() {
            return None;
        }
        let spill = gained & exits;
        if !spill.is_empty() {
            self.queue.push_around(at, strides, spill, Neighbourhood::Four);
        }
        Some(gained)
    }
}
