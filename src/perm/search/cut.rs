//! Chooses the depth at which a tree is cut into pieces for shards and threads.
//!
//! It counts the paths of each length by iterative deepening, and takes the first length that has
//! enough. The choice depends only on the problem and the number of shards, so all shards agree.

use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::step_budget::StepBudget;
use super::tree::Tree;

/// Enough that pieces of very unequal size even out.
const PIECES_PER_SHARD: u64 = 512;
/// Bounds the record's memory, however many shards there are.
const MOST_PIECES: u64 = 1 << 22;
const DEEPEST_CUT: usize = 4096;

/// Where a tree is cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cut {
    depth: usize,
    /// If no depth has enough paths, how many there are in all. Any change to such a tree may move
    /// the cut, so two cuts are equal only if this is.
    small_tree: Option<u64>,
}

impl Cut {
    /// No cut: the whole tree is one piece.
    pub const AT_ROOT: Self = Self { depth: 0, small_tree: None };

    pub fn depth(self) -> usize {
        self.depth
    }

    /// The first depth with enough paths to share out, or else the one with the most.
    #[cold]
    pub fn find<P: Problem>(
        tree: &mut Tree<P>,
        budget: &mut StepBudget,
        monitor: &Monitor<'_>,
    ) -> Result<Self, GaveUp> {
        let enough = MOST_PIECES.min(PIECES_PER_SHARD * u64::from(monitor.options().shard.count()));
        let mut deepest = 1;
        loop {
            let paths = count_paths(tree, deepest, enough, budget, monitor)?;
            if let Some(depth) = paths.iter().position(|&paths| paths >= enough) {
                return Ok(Self { depth, small_tree: None });
            }
            if paths[deepest] == 0 || deepest == DEEPEST_CUT {
                let depth = (0..paths.len()).rev().max_by_key(|&depth| paths[depth]).unwrap_or(0);
                return Ok(Self { depth, small_tree: Some(paths.iter().sum()) });
            }
            deepest *= 2;
        }
    }
}

/// The paths of each length up to `deepest`. Counts are exact up to the first that is `enough`.
fn count_paths<P: Problem>(
    tree: &mut Tree<P>,
    mut deepest: usize,
    enough: u64,
    budget: &mut StepBudget,
    monitor: &Monitor<'_>,
) -> Result<Vec<u64>, GaveUp> {
    let mut paths = vec![0; deepest + 1];
    let mut descended = false;
    tree.start_here();
    while std::mem::take(&mut descended) || tree.backtrack() {
        budget.step_to_divide(monitor)?;
        let depth = tree.depth();
        if depth > deepest || (!monitor.is_sharded() && tree.is_rejected()) {
            continue;
        }
        paths[depth] += 1;
        if paths[depth] >= enough {
            deepest = depth.saturating_sub(1);
        }
        descended = depth < deepest && !tree.is_solution() && tree.descend_by_listing();
    }
    Ok(paths)
}
