//! What each operation makes of a cell's count of neighbours.

use super::adder::{self, Digits};
use super::bands::Rule;
use fearless_simd::prelude::*;

/// The most neighbours that a cell has.
const MOST_NEIGHBOURS: u8 = 8;

/// Each digit of `number`, in every bit of a word.
fn digits(number: u8) -> Digits<u64> {
    std::array::from_fn(|place| every_bit(adder::digit(number, place)))
}

fn every_bit(set: bool) -> u64 {
    u64::from(set).wrapping_neg()
}

/// The count itself.
pub(super) struct Count;

impl Rule<4> for Count {
    #[inline(always)]
    fn apply<S: Simd>(&self, _: S, _: S::u64s, count: Digits<S::u64s>) -> Digits<S::u64s> {
        count
    }
}

/// Whether the count is at least some number.
pub(super) struct AtLeast(Digits<u64>);

impl AtLeast {
    pub fn new(needed: u8) -> Self {
        Self(digits(needed))
    }
}

impl Rule<1> for AtLeast {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, _: S::u64s, count: Digits<S::u64s>) -> [S::u64s; 1] {
        let mut needed = count;
        for (needed, &digit) in needed.iter_mut().zip(&self.0) {
            *needed = S::u64s::splat(simd, digit);
        }
        [adder::at_least(count, needed)]
    }
}

/// Whether a cell is born or survives, as a union of one term for each count at which any does.
pub(super) struct BornOrSurvives(Vec<Term>);

struct Term {
    count: Digits<u64>,
    born: u64,
    /// Set if a set cell fares otherwise than an unset one.
    differs_if_set: u64,
}

impl BornOrSurvives {
    pub fn new(born: &[u8], survives: &[u8]) -> Self {
        let term = |count: u8| {
            let born = born.contains(&count);
            let survives = survives.contains(&count);
            (born || survives).then(|| Term {
                count: digits(count),
                born: every_bit(born),
                differs_if_set: every_bit(born != survives),
            })
        };
        Self((0..=MOST_NEIGHBOURS).filter_map(term).collect())
    }
}

impl Rule<1> for BornOrSurvives {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, cells: S::u64s, count: Digits<S::u64s>) -> [S::u64s; 1] {
        let mut next = S::u64s::splat(simd, 0);
        for term in &self.0 {
            let mut lives = cells & term.differs_if_set ^ term.born;
            for (&digit, &wanted) in count.iter().zip(&term.count) {
                lives &= !(digit ^ wanted);
            }
            next |= lives;
        }
        [next]
    }
}
