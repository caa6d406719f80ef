//! Where Dijkstra's search keeps the best way that it knows to each cell.

use crate::grid::paths::marks::{SETTLED, UNSEEN};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The best way so far to a cell. All zeros for a cell that the search has not come to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Label {
    /// As a [`Tree`](crate::grid::paths::tree::Tree) has it.
    pub cost_plus_one: u32,
    pub mark: u8,
}

impl Label {
    #[inline(always)]
    pub fn new(cost: u32, mark: u8) -> Self {
        Self { cost_plus_one: cost.wrapping_add(1), mark }
    }

    /// `u32::MAX` if the cell is unseen.
    #[inline(always)]
    pub fn cost(self) -> u32 {
        self.cost_plus_one.wrapping_sub(1)
    }

    /// Whether `total` is better than this way.
    #[inline(always)]
    pub fn is_beaten_by(self, total: u64) -> bool {
        (total < u64::from(self.cost())) | (self.mark == UNSEEN)
    }

    /// Whether the cell's cost is final.
    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.mark & SETTLED != 0
    }
}

/// A label for each index.
pub(super) trait Store {
    /// Whether the search is long enough to be worth the code of unrolled steps.
    const UNROLLS: bool;

    fn get(&self, index: usize) -> Label;

    fn set(&mut self, index: usize, label: Label);

    /// Marks a cell as settled, and says whether it was not yet.
    fn settle(&mut self, index: usize) -> bool;
}

/// Arrays for the whole grid.
pub(super) struct Dense<'a> {
    pub costs_plus_one: &'a mut [u32],
    pub marks: &'a mut [u8],
}

impl<'a> Dense<'a> {
    #[inline(always)]
    pub fn new(costs_plus_one: &'a mut [u32], marks: &'a mut [u8]) -> Self {
        // With one length, one bounds check serves both.
        Self { marks: &mut marks[..costs_plus_one.len()], costs_plus_one }
    }
}

impl Store for Dense<'_> {
    const UNROLLS: bool = true;

    #[inline(always)]
    fn get(&self, index: usize) -> Label {
        Label { cost_plus_one: self.costs_plus_one[index], mark: self.marks[index] }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, label: Label) {
        self.costs_plus_one[index] = label.cost_plus_one;
        self.marks[index] = label.mark;
    }

    #[inline(always)]
    fn settle(&mut self, index: usize) -> bool {
        settle(&mut self.marks[index])
    }
}

/// A hash table of the cells seen, for a short path on a large grid.
pub(super) type Sparse = HashMap<u32, Label, BuildHasherDefault<IndexHasher>>;

impl Store for Sparse {
    const UNROLLS: bool = false;

    #[inline]
    fn get(&self, index: usize) -> Label {
        HashMap::get(self, &(index as u32)).copied().unwrap_or_default()
    }

    #[inline]
    fn set(&mut self, index: usize, label: Label) {
        self.insert(index as u32, label);
    }

    #[inline]
    fn settle(&mut self, index: usize) -> bool {
        self.get_mut(&(index as u32)).is_some_and(|label| settle(&mut label.mark))
    }
}

#[inline(always)]
fn settle(mark: &mut u8) -> bool {
    let is_new = *mark & SETTLED == 0;
    *mark |= SETTLED;
    is_new
}

/// Fibonacci hashing of one index. The table reads both ends of the hash, so the product's high
/// half, which is well mixed, is folded into its low half.
#[derive(Default)]
pub(super) struct IndexHasher(u64);

impl Hasher for IndexHasher {
    #[inline]
    fn write_u32(&mut self, index: u32) {
        self.0 = u64::from(index).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("only a u32 is hashed")
    }
}
