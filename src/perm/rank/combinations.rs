//! Ranks of combinations.
//!
//! The ways to choose j items from values with c, d, ... copies are the coefficient of x^j in
//! (1 + x + ... + x^c)(1 + x + ... + x^d)...; for `a a b` that is 1, 2, 2, 1. Such a row is symmetric
//! and rises to its middle, so only its start is kept, as far as it is needed and fits in 128 bits.
//! A combination comes after those that agree with it on the smaller values and take more of the next.

use std::ops::Range;

/// For each value, the ways to choose from the greater ones.
#[derive(Clone, Debug)]
pub(in crate::perm) struct Table {
    k: usize,
    copies: Vec<usize>,
    /// Row i is about the i greatest values.
    rows: Vec<Row>,
    ways: Vec<u128>,
}

#[derive(Clone, Debug)]
struct Row {
    items: usize,
    kept: Range<usize>,
}

impl Table {
    /// Takes the copies of each value, from the smallest value up. They add up to `k` or more.
    pub fn new(copies: Vec<usize>, k: usize) -> Self {
        let needed = k.min(copies.iter().sum::<usize>() - k);
        let rows = vec![Row { items: 0, kept: 0..1 }];
        let mut table = Self { k, copies: Vec::new(), rows, ways: vec![1] };
        for (row, &copies) in copies.iter().rev().enumerate() {
            let (items, start) = (table.rows[row].items + copies, table.ways.len());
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
            table.rows.push(Row { items, kept: start..table.ways.len() });
        }
        Self { copies, ..table }
    }

    /// The ways to choose so many items from the values of this row.
    #[inline]
    fn get(&self, row: usize, chosen: usize) -> Option<u128> {
        let Row { items, kept } = &self.rows[row];
        let Some(unchosen) = items.checked_sub(chosen) else { return Some(0) };
        self.ways[kept.clone()].get(chosen.min(unchosen)).copied()
    }

    /// Each value's picks, and the row about the values above it.
    fn values(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let mut end = 0;
        self.copies.iter().zip((0..self.copies.len()).rev()).map(move |(copies, row)| {
            end += copies;
            (end - copies..end, row)
        })
    }

    pub fn total(&self) -> Option<u128> {
        self.get(self.copies.len(), self.k)
    }

    /// The rank of the combination with these ascending picks, if it fits.
    pub fn rank(&self, mut picks: &[usize]) -> Option<u128> {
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

    /// The picks of the combination with this rank, if there is one.
    pub fn unrank(&self, mut rank: u128) -> Option<Vec<usize>> {
        let mut picks = Vec::with_capacity(self.k);
        for (value, row) in self.values() {
            let places = self.k - picks.len();
            if places == 0 {
                break;
            }
            let mut taken = value.len().min(places);
            loop {
                (places - taken <= self.rows[row].items).then_some(())?;
                let Some(ways) = self.get(row, places - taken).filter(|&ways| ways <= rank) else {
                    break;
                };
                rank -= ways;
                taken = taken.checked_sub(1)?;
            }
            picks.extend(value.start..value.start + taken);
        }
        (rank == 0).then_some(picks)
    }
}
