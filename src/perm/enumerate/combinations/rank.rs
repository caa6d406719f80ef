//! Ranks of combinations.
//!
//! The ways to choose j items from values with c, d, ... copies are the coefficient of x^j in
//! (1 + x + ... + x^c)(1 + x + ... + x^d)...; for `a a b` that is 1, 2, 2, 1. Such a row is
//! symmetric and rises to its middle, so only its start is kept, as far as it is needed and fits in
//! 128 bits.
//!
//! For each place, one look-up counts the combinations that agree up to it and have a greater value
//! there. Their sum is the rank counted from the end. If the total overflows, the rank is added up
//! from the start instead, value by value.

use std::ops::Range;

/// For each value, the ways to choose from the greater ones.
#[derive(Clone, Debug)]
pub(super) struct RankTable {
    k: usize,
    /// Coefficients i is about the i greatest values.
    rows: Vec<Coefficients>,
    /// For each pick, the row about the values above it.
    row_above: Vec<usize>,
    ways: Vec<u128>,
}

#[derive(Clone, Debug)]
struct Coefficients {
    /// How many items the row's values have in all.
    items: usize,
    /// Its part of `ways`.
    kept: Range<usize>,
}

impl RankTable {
    /// Takes the copies of each value, from the smallest value up. They add up to `k` or more.
    pub fn new(copies: &[usize], k: usize) -> Self {
        let needed = k.min(copies.iter().sum::<usize>() - k);
        let rows = vec![Coefficients { items: 0, kept: 0..1 }];
        let mut table = Self { k, rows, row_above: Vec::new(), ways: vec![1] };
        for (row, &copies) in copies.iter().rev().enumerate() {
            let items = table.rows[row].items + copies;
            let start = table.ways.len();
            // The sum of the last `copies + 1` entries of the row before.
            let mut window = 0_u128;
            for chosen in 0..=needed.min(items / 2) {
                let left = chosen.checked_sub(copies + 1).and_then(|old| table.get(row, old));
                window -= left.unwrap_or(0);
                let Some(sum) = table.get(row, chosen).and_then(|new| window.checked_add(new))
                else {
                    break;
                };
                window = sum;
                table.ways.push(sum);
            }
            table.rows.push(Coefficients { items, kept: start..table.ways.len() });
        }
        table.row_above = table.values().flat_map(|(picks, row)| picks.map(move |_| row)).collect();
        table
    }

    /// The ways to choose `chosen` items from the values of this row.
    #[inline]
    fn get(&self, row: usize, chosen: usize) -> Option<u128> {
        self.ways(&self.rows[row], chosen)
    }

    #[inline]
    fn ways(&self, Coefficients { items, kept }: &Coefficients, chosen: usize) -> Option<u128> {
        let Some(unchosen) = items.checked_sub(chosen) else { return Some(0) };
        self.ways[kept.clone()].get(chosen.min(unchosen)).copied()
    }

    /// Each value's picks, and the row about the values above it.
    fn values(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        (0..self.rows.len() - 1).rev().map(|row| (self.picks_below(row), row))
    }

    /// The picks of the greatest value that this row is not about.
    fn picks_below(&self, row: usize) -> Range<usize> {
        let n = self.rows[self.rows.len() - 1].items;
        n - self.rows[row + 1].items..n - self.rows[row].items
    }

    pub fn total(&self) -> Option<u128> {
        self.get(self.rows.len() - 1, self.k)
    }

    /// The rank of the combination with these ascending picks, if it fits.
    pub fn rank(&self, picks: &[usize]) -> Option<u128> {
        debug_assert!(picks.len() == self.k && picks.is_sorted());
        let Some(total) = self.total() else { return self.rank_from_start(picks) };
        picks.iter().enumerate().try_fold(total - 1, |rank, (place, &pick)| {
            Some(rank - self.get(self.row_above[pick], self.k - place)?)
        })
    }

    /// The picks of the combination with this rank, if there is one.
    pub fn unrank(&self, rank: u128) -> Option<Vec<usize>> {
        let Some(total) = self.total() else { return Some(self.unrank_from_start(rank)) };
        let mut later = (total - 1).checked_sub(rank)?;
        let mut picks = Vec::with_capacity(self.k);
        let mut rows = &self.rows[..self.rows.len() - 1];
        for places in (1..=self.k).rev() {
            let fits =
                |row: &Coefficients| self.ways(row, places).is_some_and(|ways| ways <= later);
            rows = &rows[..rows.partition_point(fits)];
            later -= self.ways(rows.last()?, places)?;
            let first = self.picks_below(rows.len() - 1).start;
            picks.push(picks.last().map_or(first, |previous| first.max(previous + 1)));
        }
        Some(picks)
    }

    fn rank_from_start(&self, mut picks: &[usize]) -> Option<u128> {
        let mut rank = 0_u128;
        for (value, row) in self.values() {
            if picks.is_empty() {
                break;
            }
            let taken = picks.iter().take_while(|&&pick| pick < value.end).count();
            for more in taken..value.len().min(picks.len()) {
                rank = rank.checked_add(self.get(row, picks.len() - more - 1)?)?;
            }
            picks = &picks[taken..];
        }
        Some(rank)
    }

    fn unrank_from_start(&self, mut rank: u128) -> Vec<usize> {
        let mut picks = Vec::with_capacity(self.k);
        for (value, row) in self.values() {
            let places = self.k - picks.len();
            if places == 0 {
                break;
            }
            let mut taken = value.len().min(places);
            while let Some(ways) = self.get(row, places - taken).filter(|&ways| ways <= rank) {
                rank -= ways;
                taken -= 1;
            }
            picks.extend(value.start..value.start + taken);
        }
        picks
    }
}
