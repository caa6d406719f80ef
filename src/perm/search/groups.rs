//! Splits a long list of numbered choices, so that no node of the tree has many children.
//!
//! A *group* is a node that stands for a range of numbers, and adds nothing to the path. One of at
//! most [`BATCH`] numbers has their choices as its children, and a larger one has smaller groups.
//! If `BATCH` were 3:
//!
//! ```text
//!                      0..=11                     a path with 12 choices
//!        0..=3         4..=7          8..=11      groups
//!     0..=1 2..=3   4..=5 6..=7   8..=9 10..=11   groups
//!     a b   c d     e f   g h     i j   k l       choices
//! ```
//!
//! Seeds, checkpoints, shards and threads treat a group as any other node. Each is a step, so limits
//! hold even where no number gives a choice.

use super::frontier::Place;
use super::random::extend_hash;
use std::ops::RangeInclusive;

/// The most numbers in a batch, and the most groups in a split. Seeded orders and stored
/// checkpoints depend on it.
pub(in crate::perm) const BATCH: u64 = 64;

/// One of the nearly equal parts of a range that is too long for a batch.
#[derive(Clone, Debug)]
pub(super) struct Group {
    whole: RangeInclusive<u64>,
    part: u8,
}

impl Group {
    /// How many groups `whole` is split into, or 1 if it is a batch.
    #[inline(always)]
    pub fn count_in(whole: &RangeInclusive<u64>) -> u8 {
        (whole.end().saturating_sub(*whole.start()) / BATCH + 1).min(BATCH) as u8
    }

    pub fn new(whole: RangeInclusive<u64>, part: u8) -> Self {
        debug_assert!(part < Self::count_in(&whole));
        Self { whole, part }
    }

    /// A hash of the range that it is a part of. As many groups of another range hold other numbers.
    pub fn split(&self) -> u32 {
        Self::split_of(&self.whole)
    }

    pub fn split_of(whole: &RangeInclusive<u64>) -> u32 {
        extend_hash(extend_hash(0, *whole.start()), *whole.end()) as u32 | 1
    }

    #[cold]
    pub fn numbers(&self) -> RangeInclusive<u64> {
        let first = u128::from(*self.whole.start());
        let count = u128::from(*self.whole.end()) - first + 1;
        let parts = u128::from(Self::count_in(&self.whole));
        let start = |part: u8| first + count * u128::from(part) / parts;
        start(self.part) as u64..=(start(self.part + 1) - 1) as u64
    }
}

/// The groups that lead to a tree's position, and their siblings that are still to try.
#[derive(Debug, Default)]
pub(super) struct Groups {
    /// Outermost first.
    open: Vec<OpenGroup>,
    /// Each is a part of the range of an open group. The last is next.
    pub untried: Vec<u8>,
    /// The numbers that a problem last asked for, if they were too many for a batch.
    pub too_many: Option<RangeInclusive<u64>>,
}

#[derive(Debug)]
struct OpenGroup {
    group: Group,
    /// The length of the path whose choices it holds.
    length: usize,
    /// How many of the untried groups are its siblings.
    siblings: usize,
    /// How many choices were untried when it was opened.
    floor: usize,
}

impl Groups {
    /// How many are open.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// The innermost group that holds choices for the current path, which has this length.
    #[inline(always)]
    pub fn after(&self, length: usize) -> Option<&Group> {
        self.open.last().filter(|open| open.length == length).map(|open| &open.group)
    }

    /// The length of the path before the innermost group.
    pub fn length(&self) -> usize {
        self.open.last().map_or(0, |open| open.length)
    }

    /// How many of the untried choices lie outside the innermost group.
    pub fn floor(&self) -> usize {
        self.open.last().map_or(0, |open| open.floor)
    }

    pub fn open(&mut self, group: Group, length: usize, siblings: usize, floor: usize) {
        self.open.push(OpenGroup { group, length, siblings, floor });
    }

    pub fn close(&mut self) -> Option<Group> {
        self.open.pop().map(|open| open.group)
    }

    /// Replaces the innermost group with its next sibling, if it has one.
    pub fn move_to_sibling(&mut self) -> bool {
        let Some(open) = self.open.last_mut().filter(|open| open.siblings > 0) else {
            return false;
        };
        open.group.part = self.untried.pop().expect("the sibling is on the stack");
        open.siblings -= 1;
        true
    }

    /// For each open group, the length of the path before it and its place if nothing is shuffled.
    pub fn places(&self) -> impl Iterator<Item = (usize, Place)> {
        self.open.iter().map(|OpenGroup { group, length, .. }| {
            let width = Group::count_in(&group.whole).into();
            (*length, Place { index: group.part.into(), width, split: group.split() })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_cover_their_range_in_order() {
        for whole in [0..=64, 7..=200, 0..=4095, 0..=4096, 1..=u64::MAX, 0..=u64::MAX] {
            let mut next = u128::from(*whole.start());
            for part in 0..Group::count_in(&whole) {
                let numbers = Group::new(whole.clone(), part).numbers();
                assert!(u128::from(*numbers.start()) == next && !numbers.is_empty());
                next = u128::from(*numbers.end()) + 1;
            }
            assert_eq!(next, u128::from(*whole.end()) + 1);
        }
    }
}
