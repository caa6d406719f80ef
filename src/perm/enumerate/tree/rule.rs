//! All that a kind must supply: the children of a prefix, and how many arrangements each starts.

use crate::perm::enumerate::counting::last_passing;
use crate::perm::enumerate::error::RankError;
use crate::perm::enumerate::pool::Pool;
use crate::perm::enumerate::sample::Random;
use std::fmt::Debug;

/// The prefix tree of a kind's arrangements, whose preorder is lexicographic order.
///
/// A node's children are numbered by their *branch*, from 0. Each adds a *pick* to the prefix, which
/// is an index into the pool or the number itself, and picks rise with branches. Every leaf is an
/// arrangement, so there are no dead ends. A count of `None` is above `u128::MAX`.
pub trait Rule: Clone + Debug + Send + Sync {
    /// All that matters about a prefix.
    type Node: Copy + Debug + Send + Sync;

    /// Whether every arrangement has the same length.
    const IS_FIXED: bool;

    /// A name and the numbers that fix the tree. Checkpoints store their hash, so they may not change.
    fn identity(&self) -> (&'static str, Vec<usize>);

    /// The empty prefix, unless there is no arrangement.
    fn root(&self) -> Option<Self::Node>;

    /// The length of the longest arrangement.
    fn longest(&self) -> usize;

    /// Whether at most this many items can follow.
    fn ends_within(&self, node: Self::Node, items: usize) -> bool;

    /// Whether the prefix is itself an arrangement.
    #[inline(always)]
    fn is_complete(&self, node: Self::Node) -> bool {
        self.ends_within(node, 0)
    }

    /// The last branch of a node that is no leaf.
    fn last_branch(&self, node: Self::Node) -> usize;

    /// A bound on every [`last_branch`](Self::last_branch) in the tree, whose `root` is no leaf.
    fn greatest_branch(&self, root: Self::Node) -> usize {
        self.last_branch(root)
    }

    /// The pick on a branch, and the node that it leads to.
    fn child(&self, node: Self::Node, branch: usize) -> (usize, Self::Node);

    /// The last branch whose pick is at most `pick`, or else the first, of a node that is no leaf.
    fn branch_of(&self, node: Self::Node, pick: usize) -> usize {
        last_passing(self.last_branch(node), |branch| self.child(node, branch).0 <= pick)
    }

    /// Passes each [`child`](Self::child) of a node that is no leaf to `visit`, until it fails.
    /// It leaves out the one of [`closing_pick`](Self::closing_pick).
    #[inline(always)]
    fn try_children<E>(
        &self,
        node: Self::Node,
        mut visit: impl FnMut(usize, Self::Node) -> Result<(), E>,
    ) -> Result<(), E> {
        let last = self.last_branch(node);
        let mut branch = 0;
        loop {
            let (pick, child) = self.child(node, branch);
            visit(pick, child)?;
            if branch == last {
                return Ok(());
            }
            branch += 1;
        }
    }

    /// The pick of the last child, for a rule where that is always a leaf.
    #[inline(always)]
    fn closing_pick(&self, _node: Self::Node) -> Option<usize> {
        None
    }

    /// The nodes below this one in preorder, if it and they are all arrangements and a constant
    /// table has them. Each is its depth below a child, and its pick counted from the pool's end.
    #[inline(always)]
    fn listing(&self, _node: Self::Node) -> Option<&'static [[u8; 2]]> {
        None
    }

    /// How many arrangements start with the prefix, itself included.
    fn count(&self, node: Self::Node) -> Option<u128>;

    /// How many arrangements lie on the branches before this one, which is not the first.
    fn count_before(&self, node: Self::Node, branch: usize) -> Option<u128>;

    /// [`count_before`](Self::count_before), a branch at a time.
    fn add_up_before(&self, node: Self::Node, branch: usize) -> Option<u128> {
        (0..branch).try_fold(0_u128, |sum, b| sum.checked_add(self.count(self.child(node, b).1)?))
    }

    /// The picks of a uniformly random arrangement, found without counting them.
    fn sample(&self, random: &mut Random<'_>) -> Vec<usize>;
}

/// How a rule's picks stand for items.
pub trait Picks<T>: Rule {
    /// The item of a pick.
    fn item<'a>(pool: &'a [T], pick: &'a usize) -> &'a T;

    /// The items of the children of a node whose children are leaves, if they are neighbours in the
    /// pool.
    #[inline(always)]
    fn last_items<'a>(&self, _pool: &'a [T], _node: Self::Node) -> Option<&'a [T]> {
        None
    }

    /// The picks of a caller's arrangement, which has the right length if that is fixed.
    fn locate(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<Vec<usize>, RankError>
    where
        T: PartialEq;
}

/// Makes a rule's picks the items themselves.
macro_rules! picks_are_numbers {
    ($rule:ty) => {
        impl super::tree::Picks<usize> for $rule {
            #[inline(always)]
            fn item<'a>(_: &'a [usize], pick: &'a usize) -> &'a usize {
                pick
            }

            fn locate(
                &self,
                _: &super::pool::Pool<usize>,
                numbers: &[usize],
            ) -> Result<Vec<usize>, super::RankError> {
                Ok(numbers.to_vec())
            }
        }
    };
}
pub(crate) use picks_are_numbers;
