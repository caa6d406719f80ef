//! Exact comparisons and chances for powers that are too long to write out.
//!
//! A power is bounded from below and from above by floats of a few words. If the bounds do not
//! settle the question, it is asked again with one more word. That is needed about once in 2⁶⁴ / e
//! times for the exponent e.

use super::Random;

#[derive(Clone, Copy)]
pub(in crate::perm::enumerate) struct Power {
    pub base: usize,
    pub exponent: usize,
}

/// The number `words` x 2^(64 `shift`). The lowest word is first, and the last is not 0.
#[derive(Clone)]
struct Float {
    words: Vec<u64>,
    shift: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Rounding {
    Down,
    Up,
}

impl Float {
    fn new(mut words: Vec<u64>, shift: u64) -> Self {
        while words.last() == Some(&0) {
            words.pop();
        }
        Self { shift: if words.is_empty() { 0 } else { shift }, words }
    }

    fn times(&self, other: &Self) -> Self {
        let mut words = vec![0; self.words.len() + other.words.len()];
        for (start, &factor) in self.words.iter().enumerate() {
            let mut carry = 0;
            for (word, &other) in words[start..].iter_mut().zip(&other.words) {
                carry += u128::from(factor) * u128::from(other) + u128::from(*word);
                *word = carry as u64;
                carry >>= 64;
            }
            words[start + other.words.len()] = carry as u64;
        }
        Self::new(words, self.shift + other.shift)
    }

    /// Adds 1 to the lowest word.
    fn next_up(mut self) -> Self {
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        self.words[..full].fill(0);
        match self.words.get_mut(full) {
            Some(word) => *word += 1,
            None => self.words.push(1),
        }
        self
    }

    fn round(mut self, length: usize, rounding: Rounding) -> Self {
        let dropped = self.words.len().saturating_sub(length);
        let is_exact = self.words.drain(..dropped).all(|word| word == 0);
        self.shift += dropped as u64;
        if rounding == Rounding::Up && !is_exact { self.next_up() } else { self }
    }

    fn is_at_most(&self, other: &Self) -> bool {
        let length = self.words.len().max(other.words.len());
        let top = |float: &Self| float.shift + float.words.len() as u64;
        let from_top = |float: &Self, n| float.words.iter().rev().nth(n).copied().unwrap_or(0);
        let by_words =
            || (0..length).map(|n| from_top(self, n)).cmp((0..length).map(|n| from_top(other, n)));
        top(self).cmp(&top(other)).then_with(by_words).is_le()
    }
}

impl Power {
    /// A bound with at least this many words of precision.
    fn bound(self, words: usize, rounding: Rounding) -> Float {
        let base = Float::new(vec![self.base as u64], 0);
        let bits = (0..self.exponent.bit_width()).rev();
        bits.fold(Float::new(vec![1], 0), |power, bit| {
            let square = power.times(&power);
            let power = if self.exponent >> bit & 1 == 1 { square.times(&base) } else { square };
            power.round(words + 1, rounding)
        })
    }

    pub fn is_at_most(self, other: Self) -> bool {
        let answer = (1..).find_map(|words| {
            let is_sure = |low: Self, high: Self| {
                low.bound(words, Rounding::Up).is_at_most(&high.bound(words, Rounding::Down))
            };
            if is_sure(self, other) { Some(true) } else { is_sure(other, self).then_some(false) }
        });
        answer.expect("the bounds are exact in the end")
    }
}

impl Random<'_> {
    /// True with the chance `numerator / denominator`. A uniform fraction is drawn a word at a
    /// time, until all that starts so lies on one side.
    pub(in crate::perm::enumerate) fn chance_of_powers(
        &mut self,
        numerator: Power,
        denominator: Power,
    ) -> bool {
        let mut drawn = Vec::new();
        loop {
            drawn.insert(0, self.word());
            let words = drawn.len();
            let one = Float::new(vec![1], words as u64);
            let low = Float::new(drawn.clone(), 0);
            let high = low.clone().next_up().times(&denominator.bound(words, Rounding::Up));
            if high.is_at_most(&numerator.bound(words, Rounding::Down).times(&one)) {
                return true;
            }
            let low = low.times(&denominator.bound(words, Rounding::Down));
            if numerator.bound(words, Rounding::Up).times(&one).is_at_most(&low) {
                return false;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power(base: usize, exponent: usize) -> Power {
        Power { base, exponent }
    }

    #[test]
    fn comparisons_agree_with_u128_and_find_ties() {
        let small = (1..12).flat_map(|base| (0..36).step_by(5).map(move |n| power(base, n)));
        let value = |power: Power| (power.base as u128).pow(power.exponent as u32);
        for one in small.clone() {
            for other in small.clone() {
                assert_eq!(one.is_at_most(other), value(one) <= value(other));
            }
        }
        assert!(power(9, 200).is_at_most(power(3, 400)) && power(3, 400).is_at_most(power(9, 200)));
        // 1054 / 665 is just below the logarithm of 3.
        assert!(power(2, 1054).is_at_most(power(3, 665)));
        assert!(!power(3, 665).is_at_most(power(2, 1054)));
    }

    #[test]
    fn rounded_powers_lie_strictly_on_either_side() {
        for power in [power(3, 1000), power(usize::MAX, 9)] {
            let exact = power.bound(100, Rounding::Down);
            for words in 1..4 {
                assert!(!exact.is_at_most(&power.bound(words, Rounding::Down)));
                assert!(!power.bound(words, Rounding::Up).is_at_most(&exact));
            }
        }
    }

    #[test]
    fn a_chance_reads_as_many_words_as_it_needs() {
        const THIRD: u64 = u64::MAX / 3;
        for ties in 0..4 {
            for (last, expected) in [(0, true), (THIRD - 1, true), (THIRD + 1, false)] {
                let mut words = (0..).map(|n| if n < ties { THIRD } else { last });
                let mut source = || words.next().unwrap();
                let mut random = Random::new(&mut source);
                assert_eq!(random.chance_of_powers(power(3, 1000), power(3, 1001)), expected);
            }
        }
    }
}
