//! A position in a rule's tree, with its steps, jumps and ranks.
//!
//! A rank adds up, for each link of the path, the arrangements that come before it under its
//! parent. The subset `1 2` of `0 1 2` follows the empty set, the four that start with 0, and then
//! `1` itself, so its rank is 6.

use super::rule::Rule;
use crate::perm::enumerate::counting::last_passing;
use crate::perm::enumerate::error::RankError;

/// The way from the root to one node.
#[derive(Clone, Debug)]
pub struct Path<R: Rule> {
    links: Vec<Link<R::Node>>,
    end: R::Node,
    /// How many links have stayed the same since [`mark_unchanged`](Self::mark_unchanged).
    unchanged: usize,
}

#[derive(Clone, Copy, Debug)]
struct Link<N> {
    parent: N,
    branch: usize,
}

impl<R: Rule> Path<R> {
    /// At the root, which a rule with arrangements has.
    pub fn new(rule: &R) -> Self {
        Self { links: Vec::new(), end: rule.root().expect("there are arrangements"), unchanged: 0 }
    }

    /// The path of the arrangement with these picks.
    pub fn of_picks(rule: &R, picks: &[usize]) -> Result<Self, RankError> {
        let mut path = Self::new(rule);
        for (index, &pick) in picks.iter().enumerate() {
            let node = path.end;
            let branch = (!rule.ends_within(node, 0))
                .then(|| rule.branch_of(node, pick))
                .filter(|&branch| rule.child(node, branch).0 == pick);
            path.push(rule, branch.ok_or(RankError::Unavailable { index })?);
        }
        if rule.is_complete(path.end) { Ok(path) } else { Err(RankError::Incomplete) }
    }

    /// The path of the arrangement with this rank, if there is one.
    pub fn of_rank(rule: &R, rank: u128) -> Option<Self> {
        let mut path = Self::new(rule);
        rule.count(path.end).is_none_or(|total| rank < total).then(|| {
            path.descend_by(rule, rank);
            path
        })
    }

    /// Moves to the node with these branches.
    pub fn reset(&mut self, rule: &R, branches: impl Iterator<Item = usize>) {
        self.end = Self::new(rule).end;
        self.links.clear();
        self.unchanged = 0;
        branches.for_each(|branch| _ = self.push(rule, branch));
    }

    /// The path of the last arrangement.
    pub fn last(rule: &R) -> Self {
        let mut path = Self::new(rule);
        while !rule.ends_within(path.end, 0) {
            path.push(rule, rule.last_branch(path.end));
        }
        path
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub fn end(&self) -> R::Node {
        self.end
    }

    pub fn picks(&self, rule: &R) -> impl Iterator<Item = usize> {
        self.links.iter().map(|link| rule.child(link.parent, link.branch).0)
    }

    /// The places and picks that may have changed since they were last marked.
    #[inline(always)]
    pub fn changed(&self, rule: &R) -> impl Iterator<Item = (usize, usize)> {
        (self.unchanged..self.links.len()).map(move |place| {
            let Link { parent, branch } = self.links[place];
            (place, rule.child(parent, branch).0)
        })
    }

    #[inline(always)]
    pub fn mark_unchanged(&mut self, links: usize) {
        self.unchanged = links;
    }

    /// Goes down a branch, and gives its pick.
    #[inline(always)]
    pub fn push(&mut self, rule: &R, branch: usize) -> usize {
        debug_assert!(!rule.ends_within(self.end, 0) && branch <= rule.last_branch(self.end));
        let (pick, child) = rule.child(self.end, branch);
        self.links.push(Link { parent: self.end, branch });
        self.end = child;
        pick
    }

    /// Moves to the first node after the subtree at the end, if there is one, and gives its pick.
    #[inline(always)]
    pub fn leave_subtree(&mut self, rule: &R) -> Option<usize> {
        loop {
            let link = self.links.last_mut()?;
            if link.branch < rule.last_branch(link.parent) {
                link.branch += 1;
                let (pick, child) = rule.child(link.parent, link.branch);
                self.end = child;
                return Some(pick);
            }
            self.links.pop();
        }
    }

    /// Goes down to the first arrangement that starts with the path.
    #[inline(always)]
    pub fn complete(&mut self, rule: &R) {
        while !rule.is_complete(self.end) {
            self.push(rule, 0);
        }
    }

    /// Moves from one arrangement to the next, if there is one.
    #[inline(always)]
    pub fn step(&mut self, rule: &R) -> bool {
        if !R::IS_FIXED && !rule.ends_within(self.end, 0) {
            self.push(rule, 0);
        } else if self.leave_subtree(rule).is_none() {
            return false;
        }
        self.unchanged = self.unchanged.min(self.links.len() - 1);
        self.complete(rule);
        true
    }

    /// Takes `count` steps at once, if there are that many. It climbs only as far as it must, so it
    /// works where ranks overflow.
    pub fn skip(&mut self, rule: &R, mut count: u128) -> bool {
        self.unchanged = 0;
        // The target lies `count` after the first arrangement that starts with the path.
        while let Some(passed) = rule.count(self.end).filter(|&below| below <= count) {
            count -= passed;
            if self.leave_subtree(rule).is_none() {
                return false;
            }
            let link = self.links[self.links.len() - 1];
            // Counting from the parent passes many branches at once.
            if let Some(from_parent) = link.offset(rule).and_then(|n| n.checked_add(count)) {
                self.links.pop();
                self.end = link.parent;
                count = from_parent;
            }
        }
        self.descend_by(rule, count);
        true
    }

    /// Goes down to the arrangement with this rank among those that start with the path.
    fn descend_by(&mut self, rule: &R, mut rank: u128) {
        while rank > 0 {
            let parent = self.end;
            let offset = |branch| Link { parent, branch }.offset(rule).filter(|&n| n <= rank);
            let branch = last_passing(rule.last_branch(parent), |b| offset(b).is_some());
            rank -= offset(branch).expect("the branch has passed");
            self.push(rule, branch);
        }
        self.complete(rule);
    }

    /// The rank of the first arrangement that starts with the path, if it fits.
    pub fn rank(&self, rule: &R) -> Option<u128> {
        self.links.iter().try_fold(0_u128, |rank, link| rank.checked_add(link.offset(rule)?))
    }
}

impl<N: Copy> Link<N> {
    /// How many arrangements start with the parent and come before the branch.
    fn offset(self, rule: &impl Rule<Node = N>) -> Option<u128> {
        let before =
            if self.branch == 0 { 0 } else { rule.count_before(self.parent, self.branch)? };
        before.checked_add(u128::from(rule.is_complete(self.parent)))
    }
}
