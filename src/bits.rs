//! Operations on the bits of words. A sequence of bits starts at the lowest bit of its first word.

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The bits in use in the last word of a sequence of `len` bits.
#[inline]
pub(crate) fn last_word_bits(len: usize) -> u64 {
    u64::MAX >> (len.wrapping_neg() % 64)
}

/// The 64 bits from `place` on, which is below 64, of two words in sequence.
#[inline(always)]
pub(crate) fn funnel(low: u64, high: u64, place: usize) -> u64 {
    // In two shifts, as a shift by 64 is not allowed.
    low >> place | high << 1 << (63 - place)
}

/// The `len` bits of `from` that start at `start`. They are from 1 to 64.
#[inline(always)]
pub(crate) fn read_bits(from: &[u64], start: usize, len: usize) -> u64 {
    let high = from[(start + len - 1) / 64];
    funnel(from[start / 64], high, start % 64) & last_word_bits(len)
}

/// Sets in `to`, from its bit `to_start` on, the `len` bits of `from` that start at `from_start`.
#[inline(always)]
pub(crate) fn or_bits(
    to: &mut [u64],
    to_start: usize,
    from: &[u64],
    from_start: usize,
    len: usize,
) {
    let head = len.min(64 - to_start % 64);
    if head > 0 {
        to[to_start / 64] |= read_bits(from, from_start, head) << (to_start % 64);
    }
    if head < len {
        let start = from_start + head;
        let whole = (len - head - 1) / 64;
        let to = &mut to[to_start / 64 + 1..][..=whole];
        for (word, &[low, high]) in to.iter_mut().zip(from[start / 64..][..=whole].array_windows())
        {
            *word |= funnel(low, high, start % 64);
        }
        to[whole] |= read_bits(from, start + whole * 64, len - head - whole * 64);
    }
}

/// Transposes 32 x 32 bits, by swapping ever smaller blocks across the diagonal. For 4 x 4:
///
/// ```text
/// a b c d             a b i j             a e i m
/// e f g h    2 x 2    e f m n    1 x 1    b f j n
/// i j k l             c d k l             c g k o
/// m n o p             g h o p             d h l p
/// ```
pub(crate) fn transpose(block: &mut [u32; 32]) {
    swap_blocks::<16>(block);
    swap_blocks::<8>(block);
    swap_blocks::<4>(block);
    swap_blocks::<2>(block);
    swap_blocks::<1>(block);
}

/// In each square of `2 * HALF` bits a side, swaps the top right and the bottom left quarter.
#[inline(always)]
fn swap_blocks<const HALF: usize>(block: &mut [u32; 32]) {
    let left_halves = u32::MAX / ((1 << HALF) + 1);
    for rows in block.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = rows.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= differing << HALF;
            *lower ^= differing;
        }
    }
}
