//! Slow and plain versions of everything, and the inputs to try.

use gridperm::perm::{Arrangements, Kind, Ordered, Unordered};
use itertools::Itertools;

pub trait Oracle: Kind {
    const IS_ORDERED: bool;
}

impl Oracle for Ordered {
    const IS_ORDERED: bool = true;
}

impl Oracle for Unordered {
    const IS_ORDERED: bool = false;
}

/// Every arrangement, by recursion on its first item.
pub fn naive<K: Oracle>(items: &[u8], k: usize) -> Vec<Vec<u8>> {
    if k == 0 {
        return vec![vec![]];
    }
    let mut all = Vec::new();
    for &first in items.iter().sorted().dedup() {
        let mut rest = items.to_vec();
        rest.remove(items.iter().position(|&item| item == first).unwrap());
        rest.retain(|&item| K::IS_ORDERED || item >= first);
        all.extend(naive::<K>(&rest, k - 1).into_iter().map(|tail| [vec![first], tail].concat()));
    }
    all
}

/// Every pattern of equal items up to this size, in descending order, with every k up to n + 1.
pub fn small_inputs(most: usize) -> impl Iterator<Item = (Vec<u8>, usize)> {
    (0..=most).flat_map(|n| {
        (0..1_u32 << n.saturating_sub(1)).flat_map(move |rises| {
            let items = (0..n).rev().map(|i| (rises % (1 << i)).count_ones() as u8).collect_vec();
            (0..=n + 1).map(move |k| (items.clone(), k))
        })
    })
}

/// Calls `check` on each small input, with the right list.
pub fn on_small_inputs<K: Oracle>(most: usize, check: impl Fn(Arrangements<u8, K>, &[Vec<u8>])) {
    for (items, k) in small_inputs(most) {
        check(Arrangements::<_, K>::new(items.clone(), k), &naive::<K>(&items, k));
    }
}
