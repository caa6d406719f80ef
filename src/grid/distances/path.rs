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

use super::Distances;
use crate::grid::{Pos, Topology};
use std::iter::successors;

impl Distances {
    /// A shortest path from a seed to `pos`, both included; `None` if `pos` was not reached.
    /// O(its length).
    ///
    /// Where nothing is in the way, no shortest path from any seed has fewer diagonal steps.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let maze = Grid::from_rows([".#", ".."].map(str::chars))?;
    /// let path = maze.distances([(0, 0)], Topology::FOUR, |&cell| cell == '.')?.path_to((1, 1));
    /// assert_eq!(path, Some(vec![Pos::new(0, 0), Pos::new(1, 0), Pos::new(1, 1)]));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn path_to(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        let mut pos = pos.into();
        let len = self.get(pos)? as usize + 1;
        let mut path = Vec::with_capacity(len);
        path.push(pos);
        while path.len() < len {
            if self.one_way {
                let (down, right) = self.wave.step_into(pos);
                path.push(self.step_nearer(pos, (-down, -right))?);
            } else {
                self.trace_best_run(pos, &mut path)?;
            }
            pos = *path.last()?;
        }
        path.reverse();
        Some(path)
    }

    /// Adds the longest straight run from `pos` towards a seed or, with none, one diagonal step.
    #[inline]
    fn trace_best_run(&self, pos: Pos, path: &mut Vec<Pos>) -> Option<()> {
        let topology = self.wave.topology;
        if topology.diagonals {
            let run = |step| successors(Some(pos), move |&at| self.step_nearer(at, step)).skip(1);
            let longest = Topology::FOUR.steps().iter().max_by_key(|&&step| run(step).count())?;
            let before = path.len();
            path.extend(run(*longest));
            if path.len() > before {
                return Some(());
            }
        }
        path.push(topology.steps().iter().find_map(|&step| self.step_nearer(pos, step))?);
        Some(())
    }

    /// Where `step` leads from `pos`, if that is one step nearer to a seed.
    #[inline]
    fn step_nearer(&self, pos: Pos, step: (isize, isize)) -> Option<Pos> {
        let next = self.wave.layout.shape.offset(pos, step, self.wave.topology)?;
        (self.get(next)? + 1 == self.get(pos)?).then_some(next)
    }
}
