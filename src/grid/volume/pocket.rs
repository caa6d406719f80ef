//! The plain search that a flood or a search of a volume tries first.
//!
//! The full flood and BFS pass over the whole volume before they take a step. Beyond a zeroed bit for
//! each cell, this pays only for the cells reached, and gives up when it has cost a small share of that
//! pass. For a pocket of two cells among 90,000, with 6 neighbours, a flood is 25 times as fast, and a
//! search 18 times.

use super::voxels::Voxels;
use crate::grid::geometry::{VolumeLattice, Voxel, in_all_rows};
use crate::grid::mask::Mask;

/// The engine's pass takes about this many times as long as a search that gives up.
const PASS_COST_RATIO: usize = 16;

/// With a lower limit, setting up would take longer than that.
const LEAST_LIMIT: usize = 16;

/// All that some seeds reach.
pub(super) struct Pocket {
    pub all_rows: Mask,
    /// Each cell and its distance, nearest first.
    pub cells: Vec<(Voxel, u32)>,
}

impl Pocket {
    /// The most cells that are worth trying before an engine whose pass over `cells_per_step` cells
    /// takes about as long as one step to a neighbour takes here.
    pub fn limit(lattice: VolumeLattice, cells_per_step: usize) -> usize {
        // So that small volumes end here as well as outgrow it.
        if cfg!(test) {
            return 5;
        }
        let steps = [6, 18, 26][lattice.most_axes - 1];
        let limit = lattice.all_rows().len() / (PASS_COST_RATIO * cells_per_step * steps);
        if limit < LEAST_LIMIT { 0 } else { limit }
    }

    /// `None` if the `seeds`, which are in the box, reach more than `limit` cells.
    pub fn find(
        open: &Voxels,
        lattice: VolumeLattice,
        seeds: &mut dyn ExactSizeIterator<Item = Voxel>,
        limit: usize,
    ) -> Option<Self> {
        if seeds.len() > limit {
            return None;
        }
        let shape = lattice.shape();
        let steps = Vec::from_iter(lattice.steps());
        let mut all_rows = Mask::blank(lattice.all_rows());
        let mut is_new = |voxel| !all_rows.set(in_all_rows(shape, voxel), true);
        let mut cells = Vec::from_iter(seeds.filter(|&seed| is_new(seed)).map(|seed| (seed, 0)));
        for head in 0..=limit {
            let Some(&(from, depth)) = cells.get(head) else {
                return Some(Self { all_rows, cells });
            };
            for to in steps.iter().filter_map(|&step| lattice.step(from, step)) {
                if open.all_rows().is_set(in_all_rows(shape, to)) && is_new(to) {
                    cells.push((to, depth + 1));
                }
            }
            if cells.len() > limit {
                break;
            }
        }
        None
    }
}
