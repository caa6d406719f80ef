//! The items that an enumeration draws from.

use super::error::RankError;

/// The items, and the most that an arrangement takes. A *pick* is an index into them.
///
/// [`new`](Self::new) sorts them, and the methods that need `T: Ord` rely on that.
#[derive(Clone, Debug)]
pub struct Pool<T> {
    items: Vec<T>,
    k: usize,
    is_set: bool,
}

impl<T> Pool<T> {
    /// Keeps the order, and tells equal items apart.
    pub(super) fn as_given(items: Vec<T>, k: usize) -> Self {
        Self { items, k, is_set: true }
    }

    pub(super) fn picked(&self, picks: &[usize]) -> Vec<T>
    where
        T: Clone,
    {
        picks.iter().map(|&pick| self.items[pick].clone()).collect()
    }

    /// The picks of items that may be in any order, or equal. Each is the first unused one that
    /// matches, going round from `start`, which is given the pick before.
    pub(super) fn scan_for(
        &self,
        arrangement: &[T],
        start: impl Fn(usize) -> usize,
        may_repeat: bool,
    ) -> Result<Vec<usize>, RankError>
    where
        T: PartialEq,
    {
        let mut is_used = vec![false; self.items.len()];
        let mut picks: Vec<usize> = Vec::with_capacity(arrangement.len());
        for (index, item) in arrangement.iter().enumerate() {
            let start = picks.last().map_or(0, |&previous| start(previous));
            let pick = (start..self.items.len())
                .chain(0..start)
                .find(|&pick| !is_used[pick] && self.items[pick] == *item)
                .ok_or(RankError::Unavailable { index })?;
            is_used[pick] = !may_repeat;
            picks.push(pick);
        }
        Ok(picks)
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    pub(super) fn into_items(self) -> Vec<T> {
        self.items
    }

    #[inline(always)]
    pub(super) fn k(&self) -> usize {
        self.k
    }

    /// Whether no two items are equal.
    pub(super) fn is_set(&self) -> bool {
        self.is_set
    }
}

impl<T: Ord> Pool<T> {
    pub(super) fn new(mut items: Vec<T>, k: usize) -> Self {
        let mut is_set = items.is_sorted_by(T::lt);
        if !is_set {
            items.sort();
            // No arrangement can use more than k copies, and the rest would slow each step.
            let mut copies = 1;
            items.dedup_by(|item, previous| {
                copies = if item == previous { copies + 1 } else { 1 };
                copies > k
            });
            is_set = items.is_sorted_by(T::lt);
        }
        Self { items, k, is_set }
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.k > self.items.len()
    }

    /// How many copies there are of each value, from the smallest value up.
    pub(super) fn copies(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.items.chunk_by(T::eq).map(<[T]>::len)
    }

    /// The pick, or index in `items`, of each item of an arrangement, taking equal items from the
    /// left.
    ///
    /// In an ascending arrangement equal items are neighbours, so no table of the pool's size is
    /// needed to count them. That ranks 5 of 52 items 1.3 times as fast, and 3 of 1,000 2.5 times.
    pub(super) fn locate(&self, arrangement: &[T]) -> Result<Vec<usize>, RankError> {
        let mut taken = if arrangement.is_sorted() { vec![] } else { vec![0; self.items.len()] };
        let mut picks = Vec::with_capacity(arrangement.len());
        for (index, item) in arrangement.iter().enumerate() {
            let first = self.items.partition_point(|other| other < item);
            let pick = match taken.get_mut(first) {
                Some(taken) => first + std::mem::replace(taken, *taken + 1),
                None => picks.last().map_or(first, |previous| first.max(previous + 1)),
            };
            if self.items.get(pick) != Some(item) {
                return Err(RankError::Unavailable { index });
            }
            picks.push(pick);
        }
        Ok(picks)
    }
}
