//! The tree of an enumeration's prefixes, a child at a time.

use crate::perm::enumerate::counting::last_passing;
use crate::perm::enumerate::tree::Rule;

/// What pruning asks of a kind. Picks rise from one child to the next.
pub trait Prefixes: Clone + Send + Sync {
    /// A prefix.
    type Node: Copy + Send + Sync;
    /// How far a node has gone through its children.
    type Children: Copy + Default + Send + Sync;

    /// The empty prefix, given that there is an arrangement.
    fn empty_prefix(&self) -> Self::Node;

    fn is_arrangement(&self, node: Self::Node) -> bool;

    fn is_leaf(&self, node: Self::Node) -> bool;

    /// Starts on the children of a node that is no leaf, from the one with the pick `first`, or
    /// from the very first if that is 0.
    fn children(&self, node: Self::Node, first: usize) -> Self::Children;

    /// The next child, and its pick. The picks that are taken are those of `node`.
    fn next(&self, node: Self::Node, children: &mut Self::Children) -> Option<(usize, Self::Node)>;

    /// About how many children came before the latest, and how many there are.
    fn place(&self, children: Self::Children) -> (usize, usize);

    /// As [`Rule::identity`].
    fn identity(&self) -> (&'static str, Vec<usize>);

    /// Notes that a pick has joined the prefix.
    #[inline(always)]
    fn take(&mut self, _pick: usize) {}

    /// Undoes the latest [`take`](Self::take).
    #[inline(always)]
    fn give_back(&mut self, _pick: usize) {}
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Branches {
    next: usize,
    last: usize,
}

impl<R: Rule> Prefixes for R {
    type Node = R::Node;
    type Children = Branches;

    fn empty_prefix(&self) -> R::Node {
        self.root().expect("there are arrangements")
    }

    #[inline(always)]
    fn is_arrangement(&self, node: R::Node) -> bool {
        self.is_complete(node)
    }

    #[inline(always)]
    fn is_leaf(&self, node: R::Node) -> bool {
        self.ends_within(node, 0)
    }

    #[inline(always)]
    fn children(&self, node: R::Node, first: usize) -> Branches {
        let last = self.last_branch(node);
        let is_reached = |branch| self.child(node, branch).0 <= first;
        Branches { next: if first == 0 { 0 } else { last_passing(last, is_reached) }, last }
    }

    #[inline(always)]
    fn next(&self, node: R::Node, branches: &mut Branches) -> Option<(usize, R::Node)> {
        let branch = branches.next;
        if branch > branches.last {
            return None;
        }
        *branches = match branch.checked_add(1) {
            Some(next) => Branches { next, ..*branches },
            None => Branches { next: 1, last: 0 },
        };
        Some(self.child(node, branch))
    }

    fn identity(&self) -> (&'static str, Vec<usize>) {
        Rule::identity(self)
    }

    fn place(&self, branches: Branches) -> (usize, usize) {
        (branches.next.saturating_sub(1), branches.last.saturating_add(1))
    }
}

/// The prefixes of permutations. A node is the number of places left to fill.
///
/// A bit marks the first unused copy of each value. For `a a b` the marks are on picks 0 and 2.
/// Taking pick 0 moves its mark to pick 1, and taking that clears it.
#[derive(Clone, Debug)]
pub struct Unused {
    marks: Vec<u64>,
    /// For each pick, whether the next is a copy of it.
    has_copy: Vec<bool>,
    k: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    word: usize,
    untried: u64,
}

impl Unused {
    pub fn new(copies: impl Iterator<Item = usize>, k: usize) -> Self {
        let has_copy: Vec<_> = copies.flat_map(|n| (1..=n).map(move |copy| copy < n)).collect();
        let mut unused = Self { marks: vec![0; has_copy.len().div_ceil(64)], has_copy, k };
        for pick in 0..unused.has_copy.len() {
            if pick == 0 || !unused.has_copy[pick - 1] {
                unused.flip(pick);
            }
        }
        unused
    }

    #[inline(always)]
    fn flip(&mut self, pick: usize) {
        self.marks[pick / 64] ^= 1 << (pick % 64);
    }
}

impl Prefixes for Unused {
    type Node = usize;
    type Children = Marks;

    fn empty_prefix(&self) -> usize {
        self.k
    }

    #[inline(always)]
    fn is_arrangement(&self, places: usize) -> bool {
        places == 0
    }

    #[inline(always)]
    fn is_leaf(&self, places: usize) -> bool {
        places == 0
    }

    #[inline(always)]
    fn children(&self, _: usize, first: usize) -> Marks {
        Marks { word: first / 64, untried: self.marks[first / 64] & u64::MAX << (first % 64) }
    }

    #[inline(always)]
    fn next(&self, places: usize, marks: &mut Marks) -> Option<(usize, usize)> {
        while marks.untried == 0 {
            marks.untried = *self.marks.get(marks.word + 1)?;
            marks.word += 1;
        }
        let pick = marks.word * 64 + marks.untried.trailing_zeros() as usize;
        marks.untried &= marks.untried - 1;
        Some((pick, places - 1))
    }

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("permutations", self.has_copy.iter().map(|&has| has.into()).chain([self.k]).collect())
    }

    fn place(&self, marks: Marks) -> (usize, usize) {
        let n = self.has_copy.len();
        let next = marks.word * 64 + marks.untried.trailing_zeros() as usize;
        (next.min(n).saturating_sub(1), n)
    }

    #[inline(always)]
    fn take(&mut self, pick: usize) {
        self.flip(pick);
        if self.has_copy[pick] {
            self.flip(pick + 1);
        }
    }

    #[inline(always)]
    fn give_back(&mut self, pick: usize) {
        self.take(pick);
    }
}
