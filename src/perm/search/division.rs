//! Divides a search among shards and threads.
//!
//! The tree is cut at some depth. Each path of that length, and each shorter solution, is a
//! *piece*. In branch and bound a solution changes the tree, so the top of the tree is recorded
//! before any solution is visited, and is then replayed from the record.
//!
//! A piece's number is its parent's, times the parent's width, plus its place among its siblings.
//! It depends on no other branch, and says which shard is dealt the piece:
//!
//! ```text
//!           0
//!     0     1     2        width 3
//!    0 1   2 3  6 7 8      widths 2, 2 and 3
//! ```
//!
//! Shards do not ask [`Problem::rejects`] while they record, so no bound there can change the deal.
//! A bound inside [`Problem::choices`] can: a shard that starts after it has fallen sees fewer
//! choices, and numbers them otherwise. The shard that lowered the bound saw the tree both before
//! and after. So each shard replays its record until nothing is new, and searches all that lies
//! below a path whose width has changed.

use super::tree::Tree;
use super::watch::{Meter, Watch};
use super::{GaveUp, Problem};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Enough that pieces of very unequal size even out.
const PIECES_PER_SHARD: u64 = 512;
/// Bounds the record's memory, however many shards there are.
const MOST_PIECES: u64 = 1 << 22;
const DEEPEST_CUT: usize = 4096;

/// Where a tree is cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cut {
    depth: usize,
    /// The paths in a tree with too few at every depth. Any change to it may move the cut.
    small_tree: Option<u64>,
}

impl Cut {
    /// The first depth with enough paths to share out, or else the one with the most.
    #[cold]
    pub fn find<P: Problem>(
        tree: &mut Tree<P>,
        meter: &mut Meter,
        watch: &Watch<'_>,
    ) -> Result<Self, GaveUp> {
        let enough = MOST_PIECES.min(PIECES_PER_SHARD * u64::from(watch.options.shard.count));
        let mut deepest = 1;
        loop {
            let paths = count_paths(tree, deepest, enough, meter, watch)?;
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
    meter: &mut Meter,
    watch: &Watch<'_>,
) -> Result<Vec<u64>, GaveUp> {
    let mut paths = vec![0; deepest + 1];
    let mut descended = false;
    tree.start_here();
    while std::mem::take(&mut descended) || tree.backtrack() {
        meter.step(watch)?;
        let depth = tree.path.len();
        if depth > deepest || (!watch.is_sharded() && tree.is_rejected()) {
            continue;
        }
        paths[depth] += 1;
        if paths[depth] >= enough {
            deepest = depth.saturating_sub(1);
        }
        descended = depth < deepest && !tree.is_solution() && tree.descend();
    }
    Ok(paths)
}

/// One path in the top of the tree.
struct Node<C> {
    /// Absent for the empty path, and while the choice is lent to the tree's path.
    choice: Option<C>,
    depth: u32,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A piece of this shard.
    Piece,
    /// A path above the pieces, and how many choices followed it.
    Inner { width: u32 },
}

/// The recorded top of a tree, and one thread's place in it.
pub(super) struct Division<C> {
    cut: Cut,
    /// In depth-first order.
    nodes: Vec<Node<C>>,
    /// For each node, whether a thread has taken it with all below it.
    claimed: Arc<[AtomicBool]>,
    /// The nodes whose choices make up the tree's path.
    trail: Vec<usize>,
    next: usize,
    /// Whether this pass over the nodes has claimed one.
    has_claimed: bool,
}

impl<C> Division<C> {
    /// Records the tree down to the cut, and leaves it at the empty path.
    #[cold]
    pub fn record<P: Problem<Choice = C>>(
        tree: &mut Tree<P>,
        cut: Cut,
        meter: &mut Meter,
        watch: &Watch<'_>,
    ) -> Result<Self, GaveUp> {
        let mut top = Self {
            cut,
            nodes: Vec::new(),
            claimed: Arc::default(),
            trail: Vec::new(),
            next: 0,
            has_claimed: false,
        };
        let mut waiting = vec![(None, 0, 0_u64)];
        while let Some((choice, depth, number)) = waiting.pop() {
            let is_dealt = watch.options.shard.is_dealt(number);
            let is_at_cut = depth as usize == cut.depth;
            if is_at_cut && !is_dealt {
                continue;
            }
            meter.step(watch)?;
            let index = top.nodes.len();
            top.nodes.push(Node { choice, depth, role: Role::Piece });
            top.move_to(tree, index);
            let is_rejected = !watch.is_sharded() && tree.is_rejected();
            if !is_rejected && !is_at_cut && !tree.is_solution() {
                let children = tree.children();
                let first = number.wrapping_mul(children.len() as u64);
                top.nodes[index].role = Role::Inner { width: children.len() as u32 };
                waiting.extend(children.into_iter().enumerate().rev().map(|(place, choice)| {
                    (Some(choice), depth + 1, first.wrapping_add(place as u64))
                }));
            } else if is_rejected || !is_dealt {
                top.back_up_to(tree, depth.saturating_sub(1) as usize);
                top.nodes.pop();
            }
        }
        top.back_up_to(tree, 0);
        top.claimed = top.nodes.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(top)
    }

    /// Shares the pieces with the thread of `leader`, unless the two recorded different trees.
    #[cfg(feature = "rayon")]
    pub fn join(mut self, leader: &Self) -> Option<Self> {
        let shape = |node: &Node<C>| (node.depth, node.role);
        self.claimed = Arc::clone(&leader.claimed);
        self.nodes.iter().map(shape).eq(leader.nodes.iter().map(shape)).then_some(self)
    }

    /// Claims the next subtree, moves the tree to it, and gives its place in depth-first order.
    #[cold]
    pub fn claim<P: Problem<Choice = C>>(
        &mut self,
        tree: &mut Tree<P>,
        meter: &mut Meter,
        watch: &Watch<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        loop {
            while self.next < self.nodes.len() && !watch.is_needless(self.next) {
                let index = self.next;
                match self.replay(tree, meter, watch)? {
                    Action::Descend => self.next += 1,
                    Action::Skip => self.skip_subtree(),
                    Action::Search if self.try_claim(tree) => return Ok(Some(index)),
                    Action::Search => {}
                }
            }
            if !watch.is_sharded() || !self.has_claimed || self.next < self.nodes.len() {
                return Ok(None);
            }
            self.back_up_to(tree, 0);
            self.next = 0;
            self.has_claimed = false;
            if Cut::find(tree, meter, watch)? != self.cut && self.try_claim(tree) {
                return Ok(Some(0));
            }
        }
    }

    /// What to do with the next node. The problem is asked about an inner one again, as it may
    /// keep what it works out for the paths below.
    fn replay<P: Problem<Choice = C>>(
        &mut self,
        tree: &mut Tree<P>,
        meter: &mut Meter,
        watch: &Watch<'_>,
    ) -> Result<Action, GaveUp> {
        let recorded = match self.nodes[self.next].role {
            _ if self.claimed[self.next].load(Relaxed) => return Ok(Action::Skip),
            Role::Piece => return Ok(Action::Search),
            Role::Inner { width } => width,
        };
        meter.step(watch)?;
        self.move_to(tree, self.next);
        Ok(match if tree.is_rejected() { 0 } else { tree.children().len() as u32 } {
            0 => Action::Skip,
            width if width != recorded && watch.is_sharded() => Action::Search,
            _ => Action::Descend,
        })
    }

    /// Passes the next node's subtree, and moves the tree to it if no thread has claimed it.
    fn try_claim<P: Problem<Choice = C>>(&mut self, tree: &mut Tree<P>) -> bool {
        let is_ours = !self.claimed[self.next].swap(true, Relaxed);
        if is_ours {
            self.has_claimed = true;
            self.move_to(tree, self.next);
        }
        self.skip_subtree();
        is_ours
    }

    fn skip_subtree(&mut self) {
        let depth = self.nodes[self.next].depth;
        self.next += 1;
        self.next += self.nodes[self.next..].iter().take_while(|node| node.depth > depth).count();
    }

    /// The share of the nodes that lies before a point `within` the one at `index`.
    pub fn fraction_done(&self, index: usize, within: f64) -> f64 {
        (index as f64 + within) / self.nodes.len() as f64
    }

    /// Makes the tree's path that of a node, whose parent is on the path now.
    fn move_to<P: Problem<Choice = C>>(&mut self, tree: &mut Tree<P>, index: usize) {
        self.back_up_to(tree, self.nodes[index].depth.saturating_sub(1) as usize);
        if let Some(choice) = self.nodes[index].choice.take() {
            tree.enter(choice);
            self.trail.push(index);
        }
        debug_assert_eq!(tree.path.len(), self.nodes[index].depth as usize);
    }

    fn back_up_to<P: Problem<Choice = C>>(&mut self, tree: &mut Tree<P>, depth: usize) {
        debug_assert_eq!(tree.path.len(), self.trail.len());
        for index in self.trail.drain(depth..).rev() {
            self.nodes[index].choice = tree.leave();
        }
    }
}

enum Action {
    /// Go on to the recorded children.
    Descend,
    Skip,
    /// Search all below it, whatever was recorded there.
    Search,
}
