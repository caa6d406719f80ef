//! Operations on the bits of words.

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
