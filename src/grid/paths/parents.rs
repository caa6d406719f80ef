//! The parent of a cell after a breadth-first search of open cells, which records none.
//!
//! Any neighbour that is one step nearer will do. With eight neighbours there are often several,
//! and most choices make a path wander. So the parent is the first cell of the longest straight run
//! towards a seed. On open ground the rest is then one diagonal, and the shortest there is:
//!
//! ```text
//! 0 . . . . .
//! . 1 . . . .      from 5, straight back for as long as the distance falls
//! . . 2 3 4 5
//! ```
//!
//! Runs need measuring only where two start at one cell. That cannot happen inside a run, as the
//! cell before would be a diagonal step from one that is two nearer. So no run is measured twice.

use super::graph::{Graph, Node};
use crate::grid::geometry::{Neighbourhood, Step, is_straight};
use std::iter::successors;

/// `None` for a seed. `node` was reached.
#[inline]
pub(super) fn infer(graph: Graph, depths_plus_one: &[u32], node: Node) -> Option<Node> {
    let nearer_plus_one = Some(depths_plus_one[node.index] - 1).filter(|&depth| depth > 0)?;
    // A bit for each step that leads nearer, and for each of those that is straight.
    let mut nearer = 0_u32;
    let mut straight = 0_u32;
    graph.for_each_neighbour(
        node,
        true,
        #[inline(always)]
        |step_index, step, to| {
            let bit = u32::from(depths_plus_one[to.index] == nearer_plus_one) << step_index;
            nearer |= bit;
            straight |= if is_straight(step) { bit } else { 0 };
        },
    );
    let step = if graph.lattice.neighbourhood == Neighbourhood::Eight
        && straight & straight.wrapping_sub(1) != 0
    {
        longest_run(graph, depths_plus_one, node)
    } else {
        graph.steps()[if straight == 0 { nearer } else { straight }.trailing_zeros() as usize]
    };
    graph.step(node, step)
}

/// The straight step that leads nearer for longest, if it is repeated.
#[cold]
fn longest_run(graph: Graph, depths_plus_one: &[u32], start: Node) -> Step {
    let depth = |node: Node| depths_plus_one[node.index].checked_sub(1);
    let step_nearer = |from: Node, step| {
        graph.step(from, step).filter(|&to| depth(to).map(|depth| depth + 1) == depth(from))
    };
    let run = |&step: &Step| successors(Some(start), |&node| step_nearer(node, step)).count();
    let straight_steps = graph.steps().iter().copied().filter(|&step| is_straight(step));
    straight_steps.max_by_key(run).expect("some steps are straight")
}
