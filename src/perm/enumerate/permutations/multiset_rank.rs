//! Ranks of permutations of items that may be equal.
//!
//! At each place a rank gains the number of arrangements that put a smaller value there. If every
//! item is used, a value starts its share of the total: of the 12 orders of `a a b c`, `a` starts
//! 2 / 4. Otherwise the arrangements are counted value by value, spreading each value's copies
//! among the places that the earlier ones fill.

use crate::perm::enumerate::counting::{binomial, scale};

/// If this many places are to be filled, and as many items differ from the commonest, the items
/// can be split into two lots of 66 or more with no value in common, and C(132, 66) overflows.
const SURE_OVERFLOW: usize = 200;

/// The unused copies of one value: their picks are `next..next + copies`.
#[derive(Clone, Copy)]
struct Group {
    next: usize,
    copies: usize,
}

/// The unused items, and the places left to fill with them.
struct Unused {
    groups: Vec<Group>,
    items: usize,
    places: usize,
    /// The total, where it fits and the values share it in proportion to their copies.
    shared: Option<u128>,
    /// For each number of copies met at this place, how many arrangements such a value starts.
    known: Vec<(usize, Option<u128>)>,
}

impl Unused {
    /// What is left once the first `settled` of `k` places hold the smallest items.
    fn new(copies: impl Iterator<Item = usize>, settled: usize, k: usize) -> Self {
        let mut end = 0;
        let mut groups = Vec::with_capacity(16);
        groups.extend(copies.filter_map(|copies| {
            let next = settled.max(end);
            end += copies;
            (end > next).then(|| Group { next, copies: end - next })
        }));
        Self { groups, items: end - settled, places: k - settled, shared: None, known: Vec::new() }
    }

    fn total(&self) -> Option<u128> {
        count(self.groups.iter().map(|group| group.copies), self.places)
    }

    /// How many arrangements start with the value of this group.
    #[inline]
    fn starting_with(&mut self, group: usize) -> Option<u128> {
        let copies = self.groups[group].copies;
        // One spare item gives the same count as one more place, which it would have to fill.
        if self.shared.is_none() && self.known.is_empty() && self.items - self.places <= 1 {
            self.shared = self.total();
        }
        if let Some(total) = self.shared {
            return scale(total, copies, self.items);
        }
        let copies = copies.min(self.places);
        if let Some(&(_, ways)) = self.known.iter().find(|known| known.0 == copies) {
            return ways;
        }
        let rest = self.groups.iter().enumerate().map(|(i, g)| g.copies - usize::from(i == group));
        let ways = count(rest, self.places - 1);
        self.known.push((copies, ways));
        ways
    }

    /// Fills the next place from this group, and gives the pick.
    #[inline]
    fn take(&mut self, group: usize) -> usize {
        let Group { next, copies } = self.groups[group];
        self.shared = self.shared.and_then(|total| scale(total, copies, self.items));
        self.groups[group] = Group { next: next + 1, copies: copies - 1 };
        if copies == 1 {
            self.groups.remove(group);
        }
        self.items -= 1;
        self.places -= 1;
        self.known.clear();
        next
    }
}

/// The number of arrangements of `k` items, given the copies of each value, if it fits.
pub(super) fn total(copies: impl Iterator<Item = usize>, k: usize) -> Option<u128> {
    Unused::new(copies, 0, k).total()
}

/// The rank of the arrangement with these picks, if it fits.
pub(super) fn rank(copies: impl Iterator<Item = usize>, picks: &[usize]) -> Option<u128> {
    let settled = picks.iter().enumerate().take_while(|&(place, &pick)| place == pick).count();
    let mut unused = Unused::new(copies, settled, picks.len());
    let mut rank = 0_u128;
    for &pick in &picks[settled..] {
        let mut group = 0;
        while unused.groups[group].next != pick {
            rank = rank.checked_add(unused.starting_with(group)?)?;
            group += 1;
        }
        unused.take(group);
    }
    Some(rank)
}

/// The picks of the arrangement of `k` items with this rank, if there is one.
pub(super) fn unrank(copies: &[usize], k: usize, mut rank: u128) -> Option<Vec<usize>> {
    let unused_after = |settled| Unused::new(copies.iter().copied(), settled, k);
    // Bisect for the places that keep their first items, as there may be millions.
    let mut settled = 0;
    let mut too_many = k + 1;
    while too_many - settled > 32 {
        let middle = settled.midpoint(too_many);
        match unused_after(middle).total() {
            Some(total) if total <= rank => too_many = middle,
            _ => settled = middle,
        }
    }
    let mut unused = unused_after(settled);
    let mut picks = Vec::with_capacity(k);
    picks.extend(0..settled);
    while unused.places > 0 {
        let mut group = 0;
        while let Some(ways) = unused.starting_with(group).filter(|&ways| ways <= rank) {
            rank -= ways;
            group += 1;
            unused.groups.get(group)?;
        }
        picks.push(unused.take(group));
    }
    (rank == 0).then_some(picks)
}

/// The number of sequences of length `places`, from values with these `copies`. The copies must add
/// up to `places` or more.
fn count(copies: impl Iterator<Item = usize> + Clone, places: usize) -> Option<u128> {
    let items: usize = copies.clone().sum();
    debug_assert!(items >= places);
    if items - places <= 1 {
        let mut placed = 0;
        return copies.clone().try_fold(1_u128, |ways, copies| {
            placed += copies;
            ways.checked_mul(binomial(placed, copies)?)
        });
    }
    let (commonest, most) = copies.clone().enumerate().max_by_key(|&(_, copies)| copies)?;
    let longest = places.min(items - most);
    if longest >= SURE_OVERFLOW {
        return None;
    }
    // `ways[length]` counts the sequences made of the values so far. The commonest comes last, as
    // it alone may fill a great many places.
    let mut ways = vec![1];
    let mut to_come = items;
    for (_, copies) in copies.enumerate().filter(|&(group, _)| group != commonest) {
        to_come -= copies;
        let known = ways.len();
        ways.resize((known + copies).min(longest + 1), 0);
        // Shorter sequences cannot be completed. The others can, so if their count overflows, the
        // answer does.
        for length in (places.saturating_sub(to_come)..ways.len()).rev() {
            ways[length] = interleavings(&ways[..known], copies, length)?;
        }
    }
    interleavings(&ways, most, places)
}

/// The number of sequences of this `length` that have up to `copies` of a new value. `ways` counts
/// the sequences without it, by length.
fn interleavings(ways: &[u128], copies: usize, length: usize) -> Option<u128> {
    (length.saturating_sub(copies)..ways.len().min(length + 1)).try_fold(0_u128, |sum, kept| {
        sum.checked_add(ways[kept].checked_mul(binomial(length, kept)?)?)
    })
}
