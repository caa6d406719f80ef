//! Divides a search among shards and threads.
//!
//! The tree is cut at some depth. Each path of that length, and each shorter solution, is a
//! *piece*. In branch and bound a solution changes the tree, so the top of the tree is recorded
//! before any solution is visited, and is then replayed from the record.
//!
//! A piece's number is its parent's, times the parent's width, plus its place among its siblings.
//! It depends on no other branch, and decides which shard the piece is *dealt* to, like a card:
//!
//! ```text
//!           0
//!     0     1     2        width 3
//!    0 1   2 3  6 7 8      widths 2, 2 and 3
//! ```
//!
//! # Shards in branch and bound
//!
//! Each shard makes its own record, and together they cover the tree if they all number the pieces
//! alike. They do not ask [`Problem::rejects`] while they record, so pruning there is harmless. But
//! if [`Problem::choices`] prunes by a best solution that the shards share, a shard that starts
//! late sees fewer choices. Say that the root has four, and shard A gets the even pieces and B the
//! odd:
//!
//! ```text
//!                               choices     pieces 0 1 2 3     searches
//! A records                     a b c d            a b c d     a, c
//! A finds a solution in a, and from now on `choices` leaves out b
//! B records                     a c d              a c d       c
//! ```
//!
//! Neither was dealt `d`. B cannot know that, but A, whose solution changed the tree, can. So after
//! a pass over its record in which it searched anything, a shard makes another. Where a path has
//! another number of choices than was recorded, it searches all below that path. Here A finds 3
//! choices at the root in place of 4, and so reaches `d`. Some pieces may be searched twice, but
//! none is missed.

use super::cut::Cut;
use super::frontier::{Place, Span, SpanWriter, Unfinished};
use super::limits::GaveUp;
use super::monitor::Monitor;
use super::problem::Problem;
use super::step_budget::StepBudget;
use super::tree::{Child, Tree};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// One path in the top of the tree.
struct RecordedNode<C> {
    /// Absent for the empty path, and while the choice is lent to the tree's path.
    choice: Option<Child<C>>,
    /// Known only if the search has a trail.
    place: Place,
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
    nodes: Vec<RecordedNode<C>>,
    /// For each node, whether a thread has taken it with all below it.
    claimed: Arc<[AtomicBool]>,
    /// The nodes whose choices make up the tree's path.
    path_nodes: Vec<usize>,
    /// The node that this pass comes to next.
    next: usize,
    /// Whether this pass over the nodes has claimed one.
    has_claimed: bool,
    /// Whether a pass has reached the end.
    has_restarted: bool,
    /// A buffer for the choices that follow one node.
    children: Vec<(Child<C>, Place)>,
}

impl<C> Division<C> {
    /// Records the tree down to the cut and below every partial path, and leaves it at the empty
    /// path.
    #[cold]
    pub fn record<P: Problem<Choice = C>>(
        tree: &mut Tree<P>,
        cut: Cut,
        budget: &mut StepBudget,
        monitor: &Monitor<'_>,
    ) -> Result<Self, GaveUp> {
        let mut division = Self {
            cut,
            nodes: Vec::new(),
            claimed: Arc::default(),
            path_nodes: Vec::new(),
            next: 0,
            has_claimed: false,
            has_restarted: false,
            children: Vec::new(),
        };
        // The last choice, its place, the depth and the piece number of each path still to record.
        let mut waiting = vec![(None, Place::default(), 0, 0_u64)];
        while let Some((choice, place, depth, number)) = waiting.pop() {
            let is_dealt = monitor.options().shard.is_dealt(number);
            let is_at_cut = depth as usize >= cut.depth();
            if is_at_cut && !is_dealt {
                continue;
            }
            budget.step_to_divide(monitor)?;
            let index = division.nodes.len();
            division.nodes.push(RecordedNode { choice, place, depth, role: Role::Piece });
            division.move_to(tree, index);
            let is_rejected = !monitor.is_sharded() && tree.is_rejected();
            if !is_rejected && (!is_at_cut || tree.is_partial()) && !tree.is_solution() {
                tree.list_children(&mut division.children);
                let width = division.children.len();
                let first = number.wrapping_mul(width as u64);
                division.nodes[index].role = Role::Inner { width: width as u32 };
                waiting.extend(division.children.drain(..).enumerate().rev().map(
                    |(n, (choice, place))| {
                        (Some(choice), place, depth + 1, first.wrapping_add(n as u64))
                    },
                ));
            } else if is_rejected || !is_dealt {
                division.back_up_to(tree, depth.saturating_sub(1) as usize);
                division.nodes.pop();
            }
        }
        division.back_up_to(tree, 0);
        division.claimed = division.nodes.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(division)
    }

    /// Shares the pieces with the thread of `leader`, unless the two recorded different trees.
    #[cfg(feature = "rayon")]
    pub fn join(mut self, leader: &Self) -> Option<Self> {
        let shape = |node: &RecordedNode<C>| (node.depth, node.role);
        self.claimed = Arc::clone(&leader.claimed);
        self.nodes.iter().map(shape).eq(leader.nodes.iter().map(shape)).then_some(self)
    }

    /// Claims the next subtree, moves the tree to it, and gives its place in depth-first order.
    #[cold]
    pub fn claim<P: Problem<Choice = C>>(
        &mut self,
        tree: &mut Tree<P>,
        budget: &mut StepBudget,
        monitor: &Monitor<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        loop {
            while self.next < self.nodes.len() && !monitor.cutoff().excludes(self.next) {
                let index = self.next;
                match self.replay(tree, budget, monitor)? {
                    Action::Descend => self.next += 1,
                    Action::Skip => self.skip_subtree(),
                    Action::Search if self.try_claim(tree) => return Ok(Some(index)),
                    Action::Search => {}
                }
            }
            let is_cut_off = self.next < self.nodes.len();
            if !monitor.is_sharded() || !self.has_claimed || is_cut_off {
                return Ok(None);
            }
            if self.restart(tree, budget, monitor)? {
                return Ok(Some(0));
            }
        }
    }

    /// Starts another pass over the record, as the solutions visited may have changed the tree.
    ///
    /// If the tree would now be cut elsewhere, a later shard has altogether different pieces. This
    /// then claims the root, and gives `true` if the whole tree is thus to be searched.
    fn restart<P: Problem<Choice = C>>(
        &mut self,
        tree: &mut Tree<P>,
        budget: &mut StepBudget,
        monitor: &Monitor<'_>,
    ) -> Result<bool, GaveUp> {
        self.back_up_to(tree, 0);
        self.next = 0;
        self.has_claimed = false;
        self.has_restarted = true;
        Ok(Cut::find(tree, budget, monitor)? != self.cut && self.try_claim(tree))
    }

    /// What to do with the next node. The problem is asked about an inner one again, as it may
    /// keep what it works out for the paths below.
    fn replay<P: Problem<Choice = C>>(
        &mut self,
        tree: &mut Tree<P>,
        budget: &mut StepBudget,
        monitor: &Monitor<'_>,
    ) -> Result<Action, GaveUp> {
        let recorded = match self.nodes[self.next].role {
            _ if self.claimed[self.next].load(Relaxed) => return Ok(Action::Skip),
            Role::Piece => return Ok(Action::Search),
            Role::Inner { width } => width,
        };
        budget.step_to_divide(monitor)?;
        self.move_to(tree, self.next);
        if !tree.is_rejected() {
            tree.list_children(&mut self.children);
        }
        Ok(match self.children.drain(..).len() as u32 {
            0 => Action::Skip,
            width if width != recorded && monitor.is_sharded() => Action::Search,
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

    /// Whether a path above the pieces has been claimed, as the tree changed under a shard.
    pub fn has_overlap(&self) -> bool {
        let mut nodes = self.nodes.iter().zip(&*self.claimed);
        nodes.any(|(node, claimed)| node.role != Role::Piece && claimed.load(Relaxed))
    }

    /// The pieces that no thread has reached, and what is left of the `unfinished` ones. `None` if
    /// that is the whole tree.
    pub fn left(&self, unfinished: &[Unfinished], reached: usize) -> Option<Vec<Span>> {
        let mut writer = SpanWriter::default();
        for (index, &RecordedNode { place, depth, role, .. }) in self.nodes.iter().enumerate() {
            let left_off = unfinished.iter().find(|left_off| left_off.piece == index);
            let is_whole = match left_off {
                Some(left_off) => left_off.is_due && left_off.below.is_empty(),
                None => role == Role::Piece && index >= reached,
            };
            match (depth as usize).checked_sub(1) {
                None if is_whole => return None,
                None => {}
                Some(parent) if is_whole => writer.whole(parent, place, place.index + 1),
                Some(parent) => writer.partial(parent, place),
            }
            if let Some(left_off) = left_off {
                left_off.write(depth as usize, &mut writer);
            }
        }
        Some(writer.finish())
    }

    /// Every node before this one has been claimed by some thread, or rejected.
    pub fn reached(&self) -> usize {
        if self.has_restarted { self.nodes.len() } else { self.next }
    }

    /// The share of the nodes that lies before a point `within` the one at `index`.
    pub fn fraction_done(&self, index: usize, within: f64) -> f64 {
        (index as f64 + within) / self.nodes.len() as f64
    }

    /// Makes the tree's path that of a node, whose parent is on the path now.
    fn move_to<P: Problem<Choice = C>>(&mut self, tree: &mut Tree<P>, index: usize) {
        self.back_up_to(tree, self.nodes[index].depth.saturating_sub(1) as usize);
        if let Some(choice) = self.nodes[index].choice.take() {
            tree.jump_to(choice, self.nodes[index].place);
            self.path_nodes.push(index);
        }
        debug_assert_eq!(tree.depth(), self.nodes[index].depth as usize);
    }

    fn back_up_to<P: Problem<Choice = C>>(&mut self, tree: &mut Tree<P>, depth: usize) {
        debug_assert_eq!(tree.depth(), self.path_nodes.len());
        for index in self.path_nodes.drain(depth..).rev() {
            self.nodes[index].choice = tree.leave();
        }
    }
}

/// What a replay does with a node.
enum Action {
    /// Go on to the recorded children.
    Descend,
    Skip,
    /// Search all below it, whatever was recorded there.
    Search,
}
