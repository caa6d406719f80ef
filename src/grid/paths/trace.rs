//! Shortest paths, traced back from their last cell.
//!
//! With eight neighbours many paths are equally short, and most of them wander. A path therefore
//! ends in the longest straight run that it can. On open ground the rest is then one diagonal, and
//! the shortest there is:
//!
//! ```text
//! 0 . . . . .
//! . 1 . . . .      from 5, straight back for as long as the distance falls
//! . . 2 3 4 5
//! ```
//!
//! After a test of cells, any neighbour a step nearer leads here, so the runs are compared now.
//! After a test of steps only the search knew which were allowed, so it chose as it went.

use super::bfs::Bfs;
use crate::grid::geometry::{Neighbourhood, Pos, Step};
use std::iter::successors;

/// What a search asked its caller about.
#[derive(Clone, Copy, Default)]
pub(super) enum Tested {
    #[default]
    Cells,
    Steps,
}

/// A shortest path of a finished search, from a seed to `end`; `None` if that was not reached.
pub(super) fn path_to(search: &Bfs, tested: Tested, end: Pos) -> Option<Vec<Pos>> {
    let len = search.distance(end)? as usize + 1;
    let mut path = Vec::with_capacity(len);
    path.push(end);
    while path.len() < len {
        let pos = *path.last()?;
        match tested {
            Tested::Cells => add_best_run(search, pos, &mut path)?,
            Tested::Steps => {
                let (down, right) = search.step_into(pos);
                path.push(step_nearer(search, pos, (-down, -right))?);
            }
        }
    }
    path.reverse();
    Some(path)
}

/// Adds the longest straight run from `pos` towards a seed or, with none, one diagonal step.
#[inline]
fn add_best_run(search: &Bfs, pos: Pos, path: &mut Vec<Pos>) -> Option<()> {
    let neighbourhood = search.lattice().neighbourhood;
    if neighbourhood.has_diagonals() {
        let run = |step| successors(Some(pos), move |&at| step_nearer(search, at, step)).skip(1);
        let longest = Neighbourhood::Four.steps().iter().max_by_key(|&&step| run(step).count())?;
        let before = path.len();
        path.extend(run(*longest));
        if path.len() > before {
            return Some(());
        }
    }
    path.push(neighbourhood.steps().iter().find_map(|&step| step_nearer(search, pos, step))?);
    Some(())
}

/// Where `step` leads from `pos`, if that is one step nearer to a seed.
#[inline]
fn step_nearer(search: &Bfs, pos: Pos, step: Step) -> Option<Pos> {
    let next = search.lattice().step(pos, step)?;
    (search.distance(next)? + 1 == search.distance(pos)?).then_some(next)
}
