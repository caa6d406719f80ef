//! Ranks of combinations.
//!
//! The ways to choose j items from values with c, d, ... copies are the coefficient of x^j in
//! (1 + x + ... + x^c)(1 + x + ... + x^d)...; for `a a b` they are 1, 2, 2, 1. The coefficients are
//! symmetric and rise to their middle, so only the first are kept, as far as they are needed and
//! fit in 128 bits.
//!
//! For each place, one look-up counts the combinations that agree up to it and have a greater value
//! there. Their sum is the rank counted from the end. If the total overflows, the rank is added up
//! from the start instead, value by value.

use std::ops::{Range, RangeInclusive};

/// For each value, the ways to choose from the greater ones.
#[derive(Clone, Debug)]
pub struct RankTable {
    k: usize,
    /// `polynomials[i]` counts the ways to choose from the `i` greatest values.
    polynomials: Vec<Polynomial>,
    /// For each pick, how many values are greater than its own.
    values_above: Vec<usize>,
    /// The kept coefficients of one polynomial after another.
    coefficients: Vec<u128>,
}

#[derive(Clone, Debug)]
struct Polynomial {
    /// How many items its values have in all, which is its degree.
    items: usize,
    /// Its part of `coefficients`.
    kept: Range<usize>,
}

impl RankTable {
    /// Takes the copies of each value, from the smallest value up, and the sizes that must be
    /// counted. Ranks are those of the smallest size, `k`. The copies add up to `k` or more.
    pub fn new(copies: &[usize], sizes: RangeInclusive<usize>) -> Self {
        let (k, largest) = sizes.into_inner();
        let needed = largest.min(copies.iter().sum::<usize>() - k);
        let polynomials = vec![Polynomial { items: 0, kept: 0..1 }];
        let mut table = Self { k, polynomials, values_above: Vec::new(), coefficients: vec![1] };
        // Each value multiplies the polynomial of those `above` it.
        for (above, &copies) in copies.iter().rev().enumerate() {
            let items = table.polynomials[above].items + copies;
            let start = table.coefficients.len();
            // The sum of the last `copies + 1` coefficients of the polynomial before.
            let mut window = 0_u128;
            for chosen in 0..=needed.min(items / 2) {
                let left = chosen.checked_sub(copies + 1).and_then(|old| table.get(above, old));
                window -= left.unwrap_or(0);
                let Some(sum) = table.get(above, chosen).and_then(|new| window.checked_add(new))
                else {
                    break;
                };
                window = sum;
                table.coefficients.push(sum);
            }
            table.polynomials.push(Polynomial { items, kept: start..table.coefficients.len() });
        }
        table.values_above =
            table.values().flat_map(|(picks, above)| picks.map(move |_| above)).collect();
        table
    }

    /// The ways to choose `chosen` items from this many of the greatest values.
    #[inline]
    pub fn get(&self, greatest: usize, chosen: usize) -> Option<u128> {
        self.ways(&self.polynomials[greatest], chosen)
    }

    #[inline]
    fn ways(&self, Polynomial { items, kept }: &Polynomial, chosen: usize) -> Option<u128> {
        let Some(unchosen) = items.checked_sub(chosen) else { return Some(0) };
        self.coefficients[kept.clone()].get(chosen.min(unchosen)).copied()
    }

    /// Each value's picks, and how many values are above it, from the smallest value up.
    fn values(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        (0..self.polynomials.len() - 1).rev().map(|above| (self.picks_of(above), above))
    }

    /// The picks of the value that has this many values above it.
    fn picks_of(&self, above: usize) -> Range<usize> {
        let n = self.polynomials[self.polynomials.len() - 1].items;
        n - self.polynomials[above + 1].items..n - self.polynomials[above].items
    }

    pub fn total(&self) -> Option<u128> {
        self.get(self.polynomials.len() - 1, self.k)
    }

    /// The rank of the combination with these ascending picks, if it fits.
    pub fn rank(&self, picks: &[usize]) -> Option<u128> {
        debug_assert!(picks.len() == self.k && picks.is_sorted());
        let Some(total) = self.total() else { return self.rank_from_start(picks) };
        picks.iter().enumerate().try_fold(total - 1, |rank, (place, &pick)| {
            Some(rank - self.get(self.values_above[pick], self.k - place)?)
        })
    }

    /// The picks of the combination with this rank, if there is one.
    pub fn unrank(&self, rank: u128) -> Option<Vec<usize>> {
        let Some(total) = self.total() else { return Some(self.unrank_from_start(rank)) };
        let mut later = (total - 1).checked_sub(rank)?;
        let mut picks = Vec::with_capacity(self.k);
        let mut polynomials = &self.polynomials[..self.polynomials.len() - 1];
        for places in (1..=self.k).rev() {
            let fits = |polynomial: &Polynomial| {
                self.ways(polynomial, places).is_some_and(|ways| ways <= later)
            };
            polynomials = &polynomials[..polynomials.partition_point(fits)];
            later -= self.ways(polynomials.last()?, places)?;
            let first = self.picks_of(polynomials.len() - 1).start;
            picks.push(picks.last().map_or(first, |previous| first.max(previous + 1)));
        }
        Some(picks)
    }

    fn rank_from_start(&self, mut picks: &[usize]) -> Option<u128> {
        let mut rank = 0_u128;
        for (value, above) in self.values() {
            if picks.is_empty() {
                break;
            }
            let taken = picks.iter().take_while(|&&pick| pick < value.end).count();
            for more in taken..value.len().min(picks.len()) {
                rank = rank.checked_add(self.get(above, picks.len() - more - 1)?)?;
            }
            picks = &picks[taken..];
        }
        Some(rank)
    }

    fn unrank_from_start(&self, mut rank: u128) -> Vec<usize> {
        let mut picks = Vec::with_capacity(self.k);
        for (value, above) in self.values() {
            let places = self.k - picks.len();
            if places == 0 {
                break;
            }
            let mut taken = value.len().min(places);
            while let Some(ways) = self.get(above, places - taken).filter(|&ways| ways <= rank) {
                rank -= ways;
                taken -= 1;
            }
            picks.extend(value.start..value.start + taken);
        }
        picks
    }
}
