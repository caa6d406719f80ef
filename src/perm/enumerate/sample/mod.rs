//! Uniform draws that need no total, for enumerations whose total overflows.
//!
//! Every chance is a matter of whole numbers, so a draw is exactly uniform if the random words are.
//! Floats only tune how often a draw is rejected.

mod multiset;
mod powers;

pub(super) use powers::Power;
use std::collections::BTreeSet;

/// A caller's source of random bits.
pub struct Random<'r>(&'r mut dyn FnMut() -> u64);

impl std::fmt::Debug for Random<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Random")
    }
}

impl<'r> Random<'r> {
    pub(super) fn new(source: &'r mut dyn FnMut() -> u64) -> Self {
        Self(source)
    }

    /// A number in `0..=last`. It uses the high bits, which are the better ones of simple sources.
    pub(super) fn up_to(&mut self, last: u128) -> u128 {
        loop {
            let mut bits = u128::from(self.0()) << 64;
            if last > u64::MAX.into() {
                bits |= u128::from(self.0());
            }
            let number = bits.checked_shr(last.leading_zeros()).unwrap_or(0);
            if number <= last {
                return number;
            }
        }
    }

    /// A number in `0..end`, by Lemire's method: the high half of a word times `end`. It is uniform
    /// once the top 2⁶⁴ mod `end` low halves are drawn again, and the first test saves that division.
    /// Unlike [`up_to`](Self::up_to), it almost never draws again, so no branch is mispredicted.
    #[inline]
    pub(super) fn below(&mut self, end: usize) -> usize {
        debug_assert!(end > 0);
        let end = end as u64;
        loop {
            let product = u128::from(self.0()) * u128::from(end);
            let room_above = !(product as u64);
            if room_above >= end || room_above >= end.wrapping_neg() % end {
                return (product >> 64) as usize;
            }
        }
    }

    /// 64 random bits.
    pub(super) fn word(&mut self) -> u64 {
        self.0()
    }

    /// True with the chance `numerator / denominator`, or always if that is above 1.
    pub(super) fn chance(&mut self, numerator: u128, denominator: u128) -> bool {
        numerator >= denominator || self.up_to(denominator - 1) < numerator
    }

    /// True with the chance 2^-(`numerator` / `denominator`).
    ///
    /// Whole halvings are coins. For the fraction f that is left, round i gives true with the chance
    /// 1/2, and then false with the chance f / i. That adds up to the binomial series of 2^-f.
    pub(super) fn chance_of_halvings(&mut self, numerator: usize, denominator: usize) -> bool {
        if !(0..numerator / denominator).all(|_| self.chance(1, 2)) {
            return false;
        }
        let fraction = (numerator % denominator) as u128;
        let mut divisor = 0;
        while fraction > 0 && !self.chance(1, 2) {
            divisor += denominator as u128;
            if self.chance(fraction, divisor) {
                return false;
            }
        }
        true
    }

    /// True with the chance weight(`j`) / weight(`mode`), for weights that rise to the mode and
    /// then fall. `step(i, is_rising)` has the chance of the lesser of weight(i - 1) and weight(i)
    /// over the greater. The steepest steps are far from the mode, so those are asked first.
    pub(super) fn accepts_against_mode(
        &mut self,
        j: usize,
        mode: usize,
        mut step: impl FnMut(&mut Self, usize, bool) -> bool,
    ) -> bool {
        (j..mode).all(|i| step(self, i + 1, true))
            && (mode..j).rev().all(|i| step(self, i + 1, false))
    }

    /// `k` ascending numbers in `0..=last`, which may repeat. They are `k` distinct ones by Floyd's
    /// method, each less its place.
    pub(super) fn multichoose(&mut self, last: usize, k: usize) -> Vec<usize> {
        let mut chosen = BTreeSet::new();
        for top in (0..k).map(|place| last as u128 + place as u128) {
            if !chosen.insert(self.up_to(top)) {
                chosen.insert(top);
            }
        }
        chosen.into_iter().zip(0..).map(|(number, place)| (number - place) as usize).collect()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::perm::*;
    use std::collections::BTreeMap;
    use std::hash::{DefaultHasher, Hasher};

    /// Checks that `draw` gives each of `all` about as often, by Pearson's test.
    pub fn assert_uniform(
        all: impl Iterator<Item = Vec<usize>>,
        draw: impl Fn(&mut Random<'_>) -> Vec<usize>,
    ) {
        const EACH: usize = 300;
        let mut hasher = DefaultHasher::new();
        let mut source = || (hasher.write_u8(1), hasher.finish()).1;
        let mut tally: BTreeMap<_, _> = all.map(|items| (items, 0_usize)).collect();
        for _ in 0..EACH * tally.len() {
            let sample = draw(&mut Random::new(&mut source));
            *tally.get_mut(&sample).expect("a sample is an arrangement") += 1;
        }
        let squares: usize = tally.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        let cells = tally.len() as f64;
        assert!((squares / EACH) as f64 <= cells + 6.0 * cells.sqrt() + 3.0, "{tally:?}");
    }

    /// Public calls reach these methods only where the total overflows, too large to tally.
    fn check(all: Arrangements<usize, impl Family<usize>>) {
        let (pool, cursor) = all.clone().into_parts();
        assert_uniform(all, |random| cursor.sample(&pool, random));
    }

    #[test]
    fn every_method_is_uniform() {
        let repeated = [0, 0, 0, 1, 1, 2];
        for k in [0, 1, 3, 5, 6] {
            check(Permutations::new(repeated, k));
            check(Combinations::new(repeated, k));
            check(Subsets::new(repeated).sizes(k..));
            check(Subsets::new(0..5).sizes(..=k));
            check(Partitions::new(k + k / 2));
        }
        for k in [0, 1, 3, 4] {
            check(Permutations::new(0..4, k));
            check(Permutations::by_position(0..4, k));
            check(Combinations::by_position(0..5, k));
            check(CombinationsWithReplacement::new(0..3, k));
            check(Product::repeat(0..2, k));
            check(Compositions::new(3, k + 1));
            check(SetPartitions::new(k));
        }
        check(SetPartitions::new(2));
        check(SetPartitions::new(5));
        check(Subsets::new([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2]).sizes(2..5));
        check(Permutations::new([0, 0, 0, 0, 0, 1, 1, 1, 1], 6));
    }

    /// 2⁶⁴ leaves 1 over when it is shared among three numbers, so just one word is drawn again.
    #[test]
    fn the_word_that_would_bias_a_number_is_drawn_again() {
        const THIRD: u64 = u64::MAX / 3;
        for (word, expected) in [(0, 0), (THIRD - 1, 0), (THIRD, 2), (THIRD + 1, 1), (2 * THIRD, 1)]
        {
            let mut words = [word, u64::MAX].into_iter();
            assert_eq!(Random::new(&mut || words.next().unwrap()).below(3), expected);
        }
    }
}
