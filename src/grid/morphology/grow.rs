//! Growing each set bit of a sequence into a run, by shifts that double.
//!
//! A reach of `k` takes about log₂ `k` shifts each way:
//!
//! ```text
//! reach 0   . . . . . . . # . . . . . . .
//! reach 1   . . . . . . # # # . . . . . .      with itself moved 1 either way
//! reach 3   . . . . # # # # # # # . . . .      moved 2
//! reach 7   # # # # # # # # # # # # # # #      moved 4
//! ```
//!
//! Longer shifts would do in the middle, but leave gaps where the end of the bits has cut a run off.
//!
//! Loads cost more than shifts here. So the first 63 bits of reach are made in one pass, in
//! registers, from each word and its two neighbours. The rest moves whole words, and needs no shift.

use super::footprint::Reach;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u64x8};
use std::mem::swap;

/// The words of a vector.
const LANES: usize = 8;

/// Grows `bits`, which have been grown by `from`, until that is `to`. Both count steps of `unit`
/// bits, which divides 64 or is a multiple of it. `spare` is as long as `bits`, and may be swapped
/// with it.
pub(super) fn grow(bits: &mut Vec<u64>, spare: &mut Vec<u64>, unit: usize, from: Reach, to: Reach) {
    debug_assert!(64 % unit == 0 || unit.is_multiple_of(64));
    debug_assert!(from.before <= to.before && from.after <= to.after && bits.len() == spare.len());
    let side = |from: usize, to: usize| Side { unit, done: from * unit, goal: to * unit };
    let mut before = side(from.before, to.before);
    let mut after = side(from.after, to.after);
    while !(before.is_done() && after.is_done()) {
        let words = [before.take_words(), after.take_words()];
        if words != [0, 0] {
            dispatch!(level(), _simd => or_moved_words(spare, bits, words));
        } else {
            let shifts = Shifts::take(&mut before, &mut after);
            dispatch!(level(), simd => or_shifted(simd, spare, bits, shifts.as_slice()));
        }
        swap(bits, spare);
    }
}

/// The growth in one direction, in bits.
struct Side {
    unit: usize,
    done: usize,
    goal: usize,
}

impl Side {
    fn is_done(&self) -> bool {
        self.done == self.goal
    }

    /// The longest shift that leaves no gap, and does not pass the goal.
    fn longest_shift(&self) -> usize {
        (self.goal - self.done).min(self.done + self.unit)
    }

    /// Counts the longest shift by whole words as done, and returns the words.
    fn take_words(&mut self) -> usize {
        let words = self.longest_shift() / 64;
        self.done += words * 64;
        words
    }
}

/// The shifts of one pass: pairs of one to earlier bits and one to later ones. Each side's add up to
/// less than a word.
#[derive(Default)]
struct Shifts {
    /// Even the shortest, 1, 2, 4 and so on, fill a word after this many.
    pairs: [[u32; 2]; 6],
    len: usize,
}

impl Shifts {
    /// Counts as done as many shifts as one pass can make.
    fn take(before: &mut Side, after: &mut Side) -> Self {
        let mut shifts = Self::default();
        let mut total = [0; 2];
        loop {
            let pair = [before.longest_shift(), after.longest_shift()];
            total = [total[0] + pair[0], total[1] + pair[1]];
            if pair == [0, 0] || total[0] >= 64 || total[1] >= 64 {
                debug_assert!(shifts.len > 0);
                return shifts;
            }
            before.done += pair[0];
            after.done += pair[1];
            shifts.pairs[shifts.len] = pair.map(|shift| shift as u32);
            shifts.len += 1;
        }
    }

    fn as_slice(&self) -> &[[u32; 2]] {
        &self.pairs[..self.len]
    }
}

/// Writes to `out` the union of `words`, and of them moved so many places earlier and later.
#[inline(always)]
fn or_moved_words(out: &mut [u64], words: &[u64], [earlier, later]: [usize; 2]) {
    let len = words.len();
    let start = later.min(len);
    let end = len.saturating_sub(earlier).max(start);
    let word_at = |index: usize| words.get(index).copied().unwrap_or(0);
    for index in (0..start).chain(end..len) {
        out[index] = words[index] | word_at(index + earlier) | word_at(index.wrapping_sub(later));
    }
    if start < end {
        let sources = words.iter().zip(&words[start..]).zip(&words[start + earlier..]);
        for (out, ((previous, word), next)) in out[start..end].iter_mut().zip(sources) {
            *out = previous | word | next;
        }
    }
}

/// Writes to `out` the bits of `words`, grown by each pair of `shifts` in turn.
#[inline(always)]
fn or_shifted<S: Simd>(simd: S, out: &mut [u64], words: &[u64], shifts: &[[u32; 2]]) {
    let mut padded = [0; LANES + 2];
    let mut result = [0; LANES];
    for (start, out) in (0_usize..).step_by(LANES).zip(out.chunks_mut(LANES)) {
        if let Some(window) = words.get(start.wrapping_sub(1)..).and_then(<[_]>::first_chunk) {
            grow_vector(simd, window, shifts).store_slice(&mut out[..LANES]);
            continue;
        }
        // At either end, some of the words do not exist.
        for (word, index) in padded.iter_mut().zip(start..) {
            *word = words.get(index.wrapping_sub(1)).copied().unwrap_or(0);
        }
        grow_vector(simd, &padded, shifts).store_array(&mut result);
        out.copy_from_slice(&result[..out.len()]);
    }
}

/// The inner words of `window`, grown. Each lane grows one way together with the word before it,
/// and the other way with the word after it.
#[inline(always)]
fn grow_vector<S: Simd>(simd: S, window: &[u64; LANES + 2], shifts: &[[u32; 2]]) -> u64x8<S> {
    let mut previous = u64x8::from_slice(simd, &window[..LANES]);
    let mut next = u64x8::from_slice(simd, &window[2..]);
    let mut grown_earlier = u64x8::from_slice(simd, &window[1..=LANES]);
    let mut grown_later = grown_earlier;
    for &[earlier, later] in shifts {
        // In two shifts, as a shift by 64 is not allowed.
        grown_earlier |= grown_earlier >> earlier | next << 1 << (63 - earlier);
        grown_later |= grown_later << later | previous >> 1 >> (63 - later);
        next |= next >> earlier;
        previous |= previous << later;
    }
    grown_earlier | grown_later
}
