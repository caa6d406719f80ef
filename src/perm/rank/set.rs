//! Ranks of permutations of distinct items.
//!
//! A rank is a number in mixed radix, whose digit at each place says how many unused items are
//! smaller: of `0 1 2 3`, the order `2 0 3 1` has digits 2, 0, 1, 0 in radices 4, 3, 2, 1, so rank 13.
//! Leading zeros are items in their sorted places. At most 35 digits can follow them, which bounds
//! the quadratic loops.

/// The rank, unless it overflows or this is no arrangement of `sorted`.
pub(in crate::perm) fn rank_in_set<T: Ord>(sorted: &[T], arrangement: &[T]) -> Option<u128> {
    let settled = sorted.iter().zip(arrangement).take_while(|(a, b)| a == b).count();
    let (sorted, arrangement) = (&sorted[settled..], &arrangement[settled..]);
    let mut rank = 0_u128;
    let mut used = 0_u64;
    for (place, item) in arrangement.iter().enumerate() {
        let pick = sorted.binary_search(item).ok()?;
        let earlier = &arrangement[..place];
        let smaller_used = if sorted.len() <= 64 {
            (used >> pick & 1 == 0).then_some(())?;
            used |= 1 << pick;
            (used & ((1 << pick) - 1)).count_ones() as usize
        } else {
            (!earlier.contains(item)).then_some(())?;
            earlier.iter().filter(|&other| other < item).count()
        };
        let radix = (sorted.len() - place) as u128;
        rank = rank.checked_mul(radix)?.checked_add((pick - smaller_used) as u128)?;
    }
    Some(rank)
}

/// The picks of the arrangement of `k` out of `n` with this rank, if there is one.
pub(in crate::perm) fn unrank_in_set(n: usize, k: usize, mut rank: u128) -> Option<Vec<usize>> {
    let mut picks: Vec<usize> = (0..k).collect();
    let mut settled = k;
    while rank > 0 {
        settled = settled.checked_sub(1)?;
        let radix = n - settled;
        let rest = super::scale(rank, 1, radix)?;
        let pick = settled + (rank - rest * radix as u128) as usize;
        rank = rest;
        // The later picks were made as if this place held the smallest unused item.
        picks[settled] = pick;
        picks[settled + 1..].iter_mut().for_each(|later| *later -= usize::from(*later <= pick));
    }
    Some(picks)
}
