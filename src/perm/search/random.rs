//! Hashing and shuffling that are the same on every platform, built on SplitMix64.
//!
//! Seeded orders and stored checkpoints depend on every bit of this, so it may never change.

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output for the state that follows `state`.
#[inline]
fn split_mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(GOLDEN_RATIO);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The hash of a sequence, from the hash of all but its last `word`.
#[inline]
pub(in crate::perm) fn extend_hash(hash: u64, word: u64) -> u64 {
    split_mix(split_mix(hash) ^ word)
}

/// A Fisher-Yates shuffle that depends only on `key` and the number of items.
pub(super) fn shuffle<T>(items: &mut [T], key: u64) {
    for last in 1..items.len() {
        let bits = split_mix(key.wrapping_add(GOLDEN_RATIO.wrapping_mul(last as u64)));
        // The high half of the product is below `last + 1`, with a bias of at most `last` in 2⁶⁴.
        let other = (u128::from(bits) * (last as u128 + 1)) >> 64;
        items.swap(last, other as usize);
    }
}

#[cfg(test)]
mod tests {
    use crate::perm::{Compositions, Permutations};

    /// These run on other targets too. The second has groups, on three levels.
    #[test]
    fn seeded_orders_never_change() {
        let first =
            |seed| Permutations::new(0..10, 10).prune(|_| false).seed(seed).first().unwrap();
        assert_eq!(first(0), [3, 2, 0, 5, 7, 4, 1, 8, 6, 9]);
        assert_eq!(first(u64::MAX), [4, 8, 3, 6, 5, 1, 2, 9, 7, 0]);
        let shares = Compositions::new(1_000_000, 3).prune(|_| false).seed(7);
        assert_eq!(shares.into_iter().nth(100), Some(vec![428_070, 339_850, 232_080]));
    }
}
