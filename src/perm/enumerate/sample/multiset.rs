//! Uniform subsets and permutations of a multiset, by Boltzmann sampling.
//!
//! Each value takes j copies with a chance in proportion to xʲ, independently of the others. All
//! subsets of one size are then equally likely: of `a a b`, both `a a` and `a b` have the weight x².
//! If order matters, j copies weigh j! times less, as they have that many times fewer orders.
//!
//! The value with the most copies makes up the size, and is accepted with the chance that it would
//! have had. Any x gives a uniform result. It is tuned so that the wanted size is the mean, and a
//! draw from v values then takes about √v tries.
//!
//! A range of sizes is one size with one more value, whose copies are the items not taken.

use super::Random;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// x is a whole number of these parts of 1.
const PARTS: u128 = 1 << 32;

impl Random<'_> {
    /// The picks of a subset, with one of these sizes, of values with these copies. If order
    /// matters there is one size, and the picks are those of a permutation.
    pub(in crate::perm::enumerate) fn draw(
        &mut self,
        copies: &[usize],
        sizes: RangeInclusive<usize>,
        order_matters: bool,
    ) -> Vec<usize> {
        let n: usize = copies.iter().sum();
        let (fewest, k) = sizes.into_inner();
        let mut picks = Vec::new();
        if fewest == n {
            picks.extend(0..n);
        } else if fewest == k && copies.len() == n {
            let gaps = self.multichoose(n - k, k);
            picks.extend(gaps.into_iter().zip(0..).map(|(gap, place)| gap + place));
        } else {
            let taken = self.share_out(&[copies, &[k - fewest]].concat(), k, order_matters);
            let mut start = 0;
            for (copies, taken) in copies.iter().zip(taken) {
                picks.extend(start..start + taken);
                start += copies;
            }
        }
        if order_matters {
            (1..picks.len()).for_each(|place| picks.swap(place, self.below(place + 1)));
        }
        picks
    }

    /// How many copies each value takes, `size` in all.
    fn share_out(&mut self, copies: &[usize], size: usize, order_matters: bool) -> Vec<usize> {
        let weights = Weights::tuned(copies, size, order_matters);
        let largest =
            (0..copies.len()).max_by_key(|&value| copies[value]).expect("there is a value");
        let mut taken = vec![0; copies.len()];
        loop {
            for (value, &copies) in copies.iter().enumerate() {
                taken[value] = if value == largest { 0 } else { weights.draw(self, copies) };
            }
            if let Some(rest) = size.checked_sub(taken.iter().sum())
                && rest <= copies[largest]
                && weights.accepts(self, rest, copies[largest])
            {
                taken[largest] = rest;
                return taken;
            }
        }
    }
}

/// The weights of the numbers of copies that a value may take.
#[derive(Clone, Copy)]
struct Weights {
    /// In [`PARTS`].
    x: u128,
    order_matters: bool,
}

impl Weights {
    /// Bisects the logarithm of x. Only operations that round alike on every platform are used.
    fn tuned(copies: &[usize], size: usize, order_matters: bool) -> Self {
        let mut values_with = BTreeMap::new();
        copies.iter().for_each(|&copies| *values_with.entry(copies).or_insert(0.0) += 1.0);
        let mut bounds = 1.0..(PARTS << 64) as f64;
        for _ in 0..40 {
            let x = (bounds.start * bounds.end).sqrt();
            let weights = Self { x: x as u128, order_matters };
            let mean: f64 = values_with.iter().map(|(&c, values)| values * weights.mean(c)).sum();
            if mean < size as f64 { bounds.start = x } else { bounds.end = x }
        }
        Self { x: bounds.end as u128, order_matters }
    }

    /// The weight of `j` copies is that of one fewer, times x and divided by this.
    fn divisor(self, j: usize) -> u128 {
        if self.order_matters { PARTS * j as u128 } else { PARTS }
    }

    /// The number of copies with the greatest weight.
    fn mode(self, copies: usize) -> usize {
        match self.order_matters {
            true => (self.x / PARTS).min(copies as u128) as usize,
            false if self.x < PARTS => 0,
            false => copies,
        }
    }

    fn mean(self, copies: usize) -> f64 {
        let mode = self.mode(copies);
        let ratio = |j| self.x as f64 / self.divisor(j) as f64;
        let mut total = 1.0;
        let mut moment = mode as f64;
        let mut add_side = |steps: &mut dyn Iterator<Item = (usize, f64)>| {
            let mut weight = 1.0;
            while let Some((j, factor)) = steps.next().filter(|_| weight > 1e-20) {
                weight *= factor;
                total += weight;
                moment += weight * j as f64;
            }
        };
        add_side(&mut (mode + 1..=copies).map(|j| (j, ratio(j))));
        add_side(&mut (0..mode).rev().map(|j| (j, 1.0 / ratio(j + 1))));
        moment / total
    }

    fn accepts(self, random: &mut Random<'_>, j: usize, copies: usize) -> bool {
        random.accepts_against_mode(j, self.mode(copies), |random, j, is_rising| match is_rising {
            true => random.chance(self.divisor(j), self.x),
            false => random.chance(self.x, self.divisor(j)),
        })
    }

    fn draw(self, random: &mut Random<'_>, copies: usize) -> usize {
        loop {
            let j = random.below(copies + 1);
            if self.accepts(random, j, copies) {
                return j;
            }
        }
    }
}
