//! The one depth-first loop behind every kind of search.
//!
//! To share out a search, the tree is cut at some depth. Each path of that length, and each shorter
//! solution, is a *piece*. Every shard and thread walks the small top of the tree, numbering the
//! pieces alike, and goes down only into its own. So no path is ever stored or sent.

use super::tree::Tree;
use super::watch::{Pace, Watch};
use super::{GaveUp, Problem};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

/// Enough that pieces of very unequal size even out.
const PIECES_PER_SHARD: u64 = 512;
const DEEPEST_CUT: usize = 4096;

pub(super) struct Walk<P: Problem> {
    pub tree: Tree<P>,
    /// The length of a piece's path, once it is known.
    pub cut: Option<usize>,
    pieces_met: u64,
    /// The piece of the shard that this walk is in, or is heading for.
    pub claimed: Option<u64>,
    steps_left: u64,
    pace: Pace,
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P, cut: Option<usize>) -> Self {
        let (tree, pace) = (Tree::new(problem), Pace::default());
        Self { tree, cut, pieces_met: 0, claimed: None, steps_left: 0, pace }
    }

    /// A walk that shares its shard with no other thread.
    pub fn alone(problem: P, watch: &Watch<'_>) -> Self {
        Self::new(problem, (watch.options.shard.count == 1).then_some(0))
    }

    pub fn count(&mut self, watch: &Watch<'_>) -> Result<u64, GaveUp> {
        let mut total = 0u64;
        let tally = |tree: &mut Tree<P>| {
            let known = tree.problem.count_from(&tree.path);
            let count = known.or_else(|| tree.is_solution().then_some(1))?;
            total = total.saturating_add(count);
            Some(ControlFlow::<()>::Continue(()))
        };
        self.run(watch, tally).map(|_| total)
    }

    /// Visits solutions until `visit` breaks. A later call goes on from there.
    pub fn solve<B>(
        &mut self,
        watch: &Watch<'_>,
        mut visit: impl FnMut(&mut Vec<P::Choice>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        self.run(watch, |tree| tree.is_solution().then(|| visit(&mut tree.path)))
    }

    /// Calls `settle` at each path in this walk's pieces, and goes deeper where it gives `None`.
    #[inline(always)]
    fn run<B>(
        &mut self,
        watch: &Watch<'_>,
        mut settle: impl FnMut(&mut Tree<P>) -> Option<ControlFlow<B>>,
    ) -> Result<ControlFlow<B>, GaveUp> {
        let cut = self.cut.map_or_else(|| self.find_cut(watch), Ok)?;
        'search: while self.tree.backtrack() {
            loop {
                if self.steps_left == 0 && !self.check_in(watch)? {
                    break 'search;
                }
                self.steps_left -= 1;
                let verdict = match self.tree.path.len() > cut {
                    true => settle(&mut self.tree),
                    false if self.is_above_pieces(cut) => None,
                    false if self.claims_piece(watch) => settle(&mut self.tree),
                    false => break,
                };
                match verdict {
                    Some(ControlFlow::Continue(())) => break,
                    Some(stop) => return Ok(stop),
                    None => {}
                }
                if self.tree.descend() == 0 {
                    break;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gets more steps, and says whether they are still of use.
    #[cold]
    fn check_in(&mut self, watch: &Watch<'_>) -> Result<bool, GaveUp> {
        let fraction = || if self.cut.is_some() { self.tree.fraction_done() } else { 0.0 };
        self.steps_left = watch.grant(&mut self.pace, &fraction)?;
        Ok(self.claimed.is_none_or(|piece| piece < watch.needless_from.load(Relaxed)))
    }

    #[cold]
    fn is_above_pieces(&self, cut: usize) -> bool {
        self.tree.path.len() < cut && !self.tree.is_solution()
    }

    /// Numbers the piece at the path, and says whether it falls to this walk.
    #[cold]
    fn claims_piece(&mut self, watch: &Watch<'_>) -> bool {
        self.pieces_met += 1;
        let Some(piece) = watch.options.shard.round_of(self.pieces_met - 1) else { return false };
        if self.claimed < Some(piece) {
            self.claimed = Some(watch.unclaimed.fetch_add(1, Relaxed));
        }
        self.claimed == Some(piece)
    }

    /// The first depth with enough paths to share out, or else the one with the most.
    #[cold]
    pub fn find_cut(&mut self, watch: &Watch<'_>) -> Result<usize, GaveUp> {
        let enough = PIECES_PER_SHARD * u64::from(watch.options.shard.count);
        let (mut paths, mut full_level) = (vec![1], DEEPEST_CUT);
        let mut descended = false;
        while std::mem::take(&mut descended) || self.tree.backtrack() {
            let below = self.tree.path.len() + 1;
            if below >= full_level || self.tree.is_solution() {
                continue;
            }
            if self.steps_left == 0 {
                self.check_in(watch)?;
            }
            self.steps_left -= 1;
            let width = self.tree.descend() as u64;
            descended = width > 0;
            paths.resize(paths.len().max(below + 1), 0);
            paths[below] += width;
            if paths[below] >= enough {
                full_level = below;
            }
        }
        self.tree.restart();
        let best = (0..paths.len()).rev().max_by_key(|&depth| paths[depth].min(enough));
        Ok(*self.cut.insert(best.unwrap_or(0)))
    }
}
