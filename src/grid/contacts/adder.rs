//! Counting neighbours for many cells at once, with a bit-sliced adder.
//!
//! A count is kept as four words of binary digits, one bit of each for every cell, and added and
//! compared with the logic of an adder circuit. For five cells:
//!
//! ```text
//! above   1 1 0 1 0
//! below   1 0 0 1 0        ones    0 0 1 1 0
//! left    1 1 1 0 0        twos    0 1 0 1 0
//! right   1 0 0 1 0        fours   1 0 0 0 0      the counts are 4 2 1 3 0
//! ```

use crate::grid::geometry::{CellBits, Neighbourhood, Neighbours};

/// A number from 0 to 15 for each cell, lowest digit first.
pub(crate) type Digits<T> = [T; 4];

/// How many set neighbours each of `cells` has. `zero` is a word with no cell set.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn count_neighbours<W: Neighbours>(
    cells: &W,
    neighbourhood: Neighbourhood,
    zero: W::Bits,
) -> Digits<W::Bits> {
    let straight = add_four([zero; 4], cells.straight());
    let Some([a, b]) = cells.rising(neighbourhood) else { return straight };
    let [c, d] = cells.falling(neighbourhood).unwrap_or([zero; 2]);
    add_four(straight, [a, b, c, d])
}

/// The sum's digit and the carry.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add<T: CellBits>(a: T, b: T, c: T) -> (T, T) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// Adds four neighbours to a count of at most 4.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_four<T: CellBits>([ones, twos, fours, _]: Digits<T>, [a, b, c, d]: [T; 4]) -> Digits<T> {
    let (ones, first_carry) = add(ones, a, b);
    let (ones, second_carry) = add(ones, c, d);
    let (twos, carry) = add(twos, first_carry, second_carry);
    [ones, twos, fours ^ carry, fours & carry]
}

/// The binary digits of a count of up to 26.
pub(super) const VOLUME_DIGITS: usize = 5;

/// A number from 0 to 31 for each cell of a volume, lowest digit first.
pub(crate) type VolumeDigits<T> = [T; VOLUME_DIGITS];

/// `total + count + one_more`, which is at most 31.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn add_count<T: CellBits>(
    mut total: VolumeDigits<T>,
    count: Digits<T>,
    one_more: T,
) -> VolumeDigits<T> {
    let mut carry = one_more;
    for digit in 0..4 {
        (total[digit], carry) = add(total[digit], count[digit], carry);
    }
    total[4] = total[4] | carry;
    total
}

/// The cells where `count >= needed`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn at_least<T: CellBits>(count: Digits<T>, needed: Digits<T>) -> T {
    // The carry out of `count - needed`.
    let mut enough = count[0] | !needed[0];
    for digit in 1..4 {
        enough = add(count[digit], !needed[digit], enough).1;
    }
    enough
}

/// The digit `place` of a threshold. No count passes 8, so 15 serves for all that are higher.
#[inline]
pub(crate) fn digit(threshold: u8, place: usize) -> bool {
    threshold.min(15) >> place & 1 != 0
}
