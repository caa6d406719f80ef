//! What pruning asks of a kind: the children of each prefix, by number.
//!
//! A *pick* is the index of the item that a child adds. A *number* is a child's place among those that
//! its prefix could have. A tree is *narrow* if the numbers of every prefix fit in one batch.

use crate::bits::ones;
use crate::perm::enumerate::tree::Rule;
use crate::perm::search::BATCH;
use std::ops::{Range, RangeInclusive};

/// The prefixes of a kind's arrangements. Picks rise with the numbers of a node's children, and
/// some numbers may have no child. The picks that are taken are those of the node in question.
pub trait Prefixes: Clone + Send + Sync {
    /// A prefix.
    type Node: Copy + Send + Sync;
    /// The numbers that a node has still to try.
    type Untried: Clone + Send + Sync;
    /// What stands for the [`toggle`](Self::toggle)s of a prefix's picks in a narrow tree.
    type Taken: Copy + Default + Send + Sync;

    /// The empty prefix, given that there is an arrangement.
    fn empty_prefix(&self) -> Self::Node;

    fn is_arrangement(&self, node: Self::Node) -> bool;

    fn is_leaf(&self, node: Self::Node) -> bool;

    /// The numbers of the children of a node that is no leaf. The first child among them has the
    /// value of `pick`, or is the very first if that is 0.
    fn numbers(&self, node: Self::Node, pick: usize) -> RangeInclusive<usize>;

    /// Starts on the children with these numbers.
    fn untried(&self, numbers: RangeInclusive<usize>) -> Self::Untried;

    /// Takes the next number that has a child.
    fn next_number(&self, untried: &mut Self::Untried) -> Option<usize>;

    /// The child with this number, and its pick.
    fn numbered(&self, node: Self::Node, number: usize) -> (usize, Self::Node);

    /// Whether the numbers of every node fit in one batch.
    fn is_narrow(&self) -> bool;

    /// Visits each child of a node that is no leaf, and its pick. The tree is narrow, and no pick
    /// has been toggled.
    fn for_each_child(
        &self,
        node: (Self::Node, Self::Taken),
        visit: impl FnMut(usize, (Self::Node, Self::Taken)),
    );

    /// How many of these numbers had a child before the `later` picks were taken.
    fn children_in(&self, numbers: Range<usize>, _later: impl Iterator<Item = usize>) -> usize {
        numbers.len()
    }

    /// As [`Rule::identity`].
    fn identity(&self) -> (&'static str, Vec<usize>);

    /// Notes that a pick has joined the prefix, or that the latest has left it.
    #[inline(always)]
    fn toggle(&mut self, _pick: usize) {}
}

impl<R: Rule> Prefixes for R {
    type Node = R::Node;
    type Untried = RangeInclusive<usize>;
    type Taken = ();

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
    fn numbers(&self, node: R::Node, pick: usize) -> RangeInclusive<usize> {
        (if pick == 0 { 0 } else { self.branch_of(node, pick) })..=self.last_branch(node)
    }

    #[inline(always)]
    fn untried(&self, branches: RangeInclusive<usize>) -> RangeInclusive<usize> {
        branches
    }

    #[inline(always)]
    fn next_number(&self, branches: &mut RangeInclusive<usize>) -> Option<usize> {
        branches.next()
    }

    #[inline(always)]
    fn numbered(&self, node: R::Node, branch: usize) -> (usize, R::Node) {
        self.child(node, branch)
    }

    fn is_narrow(&self) -> bool {
        let root = self.empty_prefix();
        self.is_leaf(root) || (self.greatest_branch(root) as u64) < BATCH
    }

    #[inline(always)]
    fn for_each_child(
        &self,
        (node, ()): (R::Node, ()),
        mut visit: impl FnMut(usize, (R::Node, ())),
    ) {
        debug_assert!((self.last_branch(node) as u64) < BATCH, "the tree is narrow");
        for branch in 0..self.last_branch(node) + 1 {
            let (pick, child) = self.child(node, branch);
            visit(pick, (child, ()));
        }
    }

    fn identity(&self) -> (&'static str, Vec<usize>) {
        Rule::identity(self)
    }
}

/// The prefixes of permutations. A node is how many places are left to fill, and a child's number
/// is its pick.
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

/// The marks still to try: `bits` in this `word`, and then those of later words.
#[derive(Clone, Debug)]
pub struct Marks {
    word: usize,
    bits: u64,
    last_pick: usize,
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
    type Untried = Marks;
    /// The marks that have been flipped, which all lie in the first word.
    type Taken = u64;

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
    fn numbers(&self, _: usize, pick: usize) -> RangeInclusive<usize> {
        pick..=self.has_copy.len() - 1
    }

    #[inline(always)]
    fn untried(&self, picks: RangeInclusive<usize>) -> Marks {
        let (first, last_pick) = picks.into_inner();
        Marks {
            word: first / 64,
            bits: self.marks[first / 64] & u64::MAX << (first % 64),
            last_pick,
        }
    }

    #[inline(always)]
    fn next_number(&self, marks: &mut Marks) -> Option<usize> {
        while marks.bits == 0 {
            if marks.word >= marks.last_pick / 64 {
                return None;
            }
            marks.word += 1;
            marks.bits = self.marks[marks.word];
        }
        let pick = marks.word * 64 + marks.bits.trailing_zeros() as usize;
        marks.bits &= marks.bits - 1;
        (pick <= marks.last_pick).then_some(pick)
    }

    #[inline(always)]
    fn numbered(&self, places: usize, pick: usize) -> (usize, usize) {
        (pick, places - 1)
    }

    fn is_narrow(&self) -> bool {
        self.marks.len() <= 1
    }

    #[inline(always)]
    fn for_each_child(
        &self,
        (places, flipped): (usize, u64),
        mut visit: impl FnMut(usize, (usize, u64)),
    ) {
        for pick in ones(self.marks[0] ^ flipped).map(|pick| pick as usize) {
            let flips = (1 | u64::from(self.has_copy[pick]) << 1) << pick;
            visit(pick, (places - 1, flipped ^ flips));
        }
    }

    fn children_in(&self, picks: Range<usize>, later: impl Iterator<Item = usize>) -> usize {
        let before = |end: usize| {
            let part = self.marks.get(end / 64).map_or(0, |word| word & !(u64::MAX << (end % 64)));
            self.marks[..end / 64]
                .iter()
                .chain([&part])
                .map(|word| word.count_ones() as usize)
                .sum()
        };
        let [start, end]: [usize; 2] = [picks.start, picks.end].map(before);
        let cleared = |&pick: &usize| picks.contains(&pick) && !self.has_copy[pick];
        end - start + later.filter(cleared).count()
    }

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("permutations", self.has_copy.iter().map(|&has| has.into()).chain([self.k]).collect())
    }

    #[inline(always)]
    fn toggle(&mut self, pick: usize) {
        self.flip(pick);
        if self.has_copy[pick] {
            self.flip(pick + 1);
        }
    }
}
