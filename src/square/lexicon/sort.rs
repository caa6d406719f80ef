//! Sorts strings by integer keys that each hold several letters.
//!
//! All strings are sorted by their first key, then each run of ties by its second, and so on. With
//! two letters to a key:
//!
//! ```text
//! bets bat bend     ba | be be     bat | nd ts     bat bend bets
//! ```
//!
//! No comparison reads a string, and the limits can be checked between rounds.

use crate::perm::GaveUp;
use crate::square::poller::Poller;

/// Sorts `items`, drops repeats, and returns how often each was there. `key(item, round)` is 0 once
/// the item has ended.
pub(super) fn sort_and_merge<T: Copy>(
    items: &mut Vec<T>,
    key: impl Fn(T, usize) -> u64,
    poller: &mut Poller<'_>,
) -> Result<Vec<u32>, GaveUp> {
    let mut sort = |run: &mut [(u64, T)], round| {
        poller.in_batches(run.len(), 8, |batch| {
            run[batch].iter_mut().for_each(|pair| pair.0 = key(pair.1, round));
        })?;
        run.sort_unstable_by_key(|pair| pair.0);
        Ok(())
    };
    let mut keyed: Vec<_> = items.drain(..).map(|item| (0, item)).collect();
    let mut copies = Vec::with_capacity(keyed.len());
    sort(&mut keyed, 0)?;
    // Where each unfinished run of ties ends, the innermost last.
    let mut ends = Vec::new();
    let mut start = 0;
    while let Some(&(first, item)) = keyed.get(start) {
        while ends.pop_if(|end| *end == start).is_some() {}
        let rest = &keyed[start..ends.last().copied().unwrap_or(keyed.len())];
        let ties = rest.iter().take_while(|pair| pair.0 == first).count();
        if ties > 1 && first != 0 {
            ends.push(start + ties);
            sort(&mut keyed[start..start + ties], ends.len())?;
        } else {
            items.push(item);
            copies.push(ties as u32);
            start += ties;
        }
    }
    Ok(copies)
}

/// The key that sorts text by code point: eight bytes from `8 * round` on, as a big-endian integer
/// padded with zeros.
#[inline]
pub(crate) fn text_key(text: &str, round: usize) -> u64 {
    let bytes = text.as_bytes().get(8 * round..).unwrap_or_default();
    let bytes = &bytes[..bytes.len().min(8)];
    // Two loads that overlap, or the first, the middle and the last byte.
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&head), Some(&tail)) => {
            let [head, tail] = [head, tail].map(|quad| u64::from(u32::from_be_bytes(quad)));
            head << 32 | tail << (64 - 8 * bytes.len())
        }
        _ if bytes.is_empty() => 0,
        _ => [0, bytes.len() / 2, bytes.len() - 1]
            .into_iter()
            .fold(0, |key, at| key | u64::from(bytes[at]) << (56 - 8 * at)),
    }
}

/// As many `digits` of `bits` bits each as fit, from the highest bit down.
#[inline]
pub(super) fn pack(digits: impl Iterator<Item = u64>, bits: usize) -> u64 {
    let mut key = 0u64;
    let mut free = 64;
    for digit in digits.take(64 / bits) {
        debug_assert!(digit.unbounded_shr(bits as u32) == 0);
        key = key << bits | digit;
        free -= bits;
    }
    key.unbounded_shl(free as u32)
}

#[cfg(test)]
mod tests {
    use super::text_key;

    #[test]
    fn a_key_is_eight_bytes_padded_with_zeros() {
        for (len, round) in (0..=17).flat_map(|len| (0..3).map(move |round| (len, round))) {
            let text = &"abcdefghijklmnopq"[..len];
            let byte = |at| text.as_bytes().get(8 * round + at).copied().unwrap_or(0);
            assert_eq!(text_key(text, round).to_be_bytes(), std::array::from_fn(byte));
        }
    }
}
