//! Uniform draws that need no total, for enumerations whose total overflows.
//!
//! Equal items and ranges of sizes use Boltzmann sampling. Each value takes j copies with a chance
//! in proportion to xʲ, independently of the others. All subsets of one size are then equally
//! likely: of `a a b`, both `a a` and `a b` have the weight x². x is tuned so that the wanted size
//! is the mean, and a draw of another size is rejected.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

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

    /// A number in `0..end`.
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.up_to(end as u128 - 1) as usize
    }

    /// A number above 0 and at most 1.
    pub(super) fn unit(&mut self) -> f64 {
        ((self.0() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    /// An index, with the chances that [`cumulative`] gave.
    pub(super) fn weighted(&mut self, cumulative: &[f64]) -> usize {
        let unit = self.unit();
        cumulative.partition_point(|&sum| sum < unit)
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

    /// The picks of a subset, with one of these sizes, of values with these copies. If order
    /// matters there is one size, and the picks are those of a permutation.
    pub(super) fn draw(
        &mut self,
        copies: &[usize],
        sizes: RangeInclusive<usize>,
        order_matters: bool,
    ) -> Vec<usize> {
        let n: usize = copies.iter().sum();
        let k = *sizes.start();
        let mut picks: Vec<_> = if k == n || k == *sizes.end() && copies.len() == n {
            self.multichoose(n - k, k).into_iter().zip(0..).map(|(pick, gap)| pick + gap).collect()
        } else {
            self.boltzmann(copies, sizes, order_matters)
        };
        if order_matters {
            (1..picks.len()).for_each(|place| picks.swap(place, self.below(place + 1)));
        }
        picks
    }

    fn boltzmann(
        &mut self,
        copies: &[usize],
        sizes: RangeInclusive<usize>,
        order_matters: bool,
    ) -> Vec<usize> {
        let mut values_with = BTreeMap::new();
        copies.iter().for_each(|&copies| *values_with.entry(copies).or_insert(0.0) += 1.0);
        let half = copies.iter().sum::<usize>() as f64 / 2.0;
        let target = half.clamp(*sizes.start() as f64, *sizes.end() as f64);
        let chances = |copies, ln_x| copy_chances(copies, ln_x, order_matters);
        let mut bounds = -50.0..50.0_f64;
        for _ in 0..60 {
            let ln_x = bounds.start.midpoint(bounds.end);
            let mean = |copies| chances(copies, ln_x).iter().map(|sum| 1.0 - sum).sum::<f64>();
            let size: f64 = values_with.iter().map(|(&copies, values)| values * mean(copies)).sum();
            if size < target { bounds.start = ln_x } else { bounds.end = ln_x }
        }
        let ln_x = bounds.start;
        let chances: BTreeMap<_, _> = values_with.keys().map(|&c| (c, chances(c, ln_x))).collect();
        loop {
            let mut picks = Vec::new();
            let mut start = 0;
            for copies in copies {
                picks.extend(start..start + self.weighted(&chances[copies]));
                start += copies;
            }
            // Undo the weight of the size, so that all sizes in the range are on a par.
            let excess = picks.len() as f64 - target;
            if sizes.contains(&picks.len()) && self.unit().ln() <= -ln_x * excess {
                return picks;
            }
        }
    }
}

/// The cumulative chances of taking 0 to `copies` copies of one value. If order matters, j copies
/// weigh j! times less, as they have that many times fewer orders.
fn copy_chances(copies: usize, ln_x: f64, order_matters: bool) -> Vec<f64> {
    let mut ln_weights = vec![0.0];
    for j in 1..=copies {
        let ln_orders = if order_matters { (j as f64).ln() } else { 0.0 };
        ln_weights.push(ln_weights[j - 1] + ln_x - ln_orders);
    }
    cumulative(&ln_weights)
}

/// The running sums of the weights with these logarithms, scaled so that the last is 1.
pub(super) fn cumulative(ln_weights: &[f64]) -> Vec<f64> {
    let peak = ln_weights.iter().copied().fold(f64::MIN, f64::max);
    let mut total = 0.0;
    let mut add = |ln_weight: &f64| {
        total += (ln_weight - peak).exp();
        total
    };
    let sums: Vec<_> = ln_weights.iter().map(&mut add).collect();
    sums.into_iter().map(|sum| sum / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perm::*;

    /// Public calls reach these methods only where the total overflows, too large to tally.
    fn check(all: Arrangements<usize, impl Family<usize>>) {
        const EACH: usize = 400;
        let mut state = 1_u64;
        let mut source = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state
        };
        let mut tally: BTreeMap<_, _> = all.clone().map(|items| (items, 0_usize)).collect();
        let (pool, cursor) = all.into_parts();
        for _ in 0..EACH * tally.len() {
            let sample = cursor.sample(&pool, &mut Random::new(&mut source));
            *tally.get_mut(&sample).expect("a sample is an arrangement") += 1;
        }
        // Four and a half standard deviations.
        assert!(tally.values().all(|count| count.abs_diff(EACH) < 90), "{tally:?}");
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
    }
}
