//! Pruned permutations and combinations by value, as a problem whose choices are the items.
//!
//! The choices are those of the whole enumeration, and the caller's test is [`Problem::rejects`].
//! The search takes them one at a time, so memory follows the depth.

use crate::perm::enumerate::{Arrangements, Kind};
use crate::perm::search::{Choices, CrateOnly, Problem, extend_hash};
use std::fmt;
use std::marker::PhantomData;

/// The [`Problem`] that [`Arrangements::prune`] searches, for permutations and combinations by
/// value.
///
/// ```
/// use gridperm::perm::{Permutations, Pruned, Search};
///
/// let search: Search<Pruned<_, _, _>> = Permutations::new(0..3, 3).prune(|p| p[0] == 0);
/// assert_eq!(search.count(), 4);
/// ```
#[derive(Clone)]
pub struct Pruned<T, K, F> {
    sorted: Vec<T>,
    values: Vec<Value<T>>,
    /// A bit for each value that has a copy left.
    available: Vec<u64>,
    /// `None` if no arrangement remained.
    k: Option<usize>,
    /// The first arrangement that remained, unless all did.
    resume_at: Option<Vec<T>>,
    places: Vec<Place>,
    /// How many places have their item marked as used. That is done only once the search goes below
    /// a place, so a rejected item costs no bookkeeping.
    taken: usize,
    reject: F,
    kind: PhantomData<K>,
}

/// One distinct value, whose unused copies are `sorted[next..end]`.
#[derive(Clone)]
struct Value<T> {
    item: T,
    next: usize,
    end: usize,
}

/// How far one place of the arrangement has gone through the values.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The first value that it may hold.
    lowest: usize,
    /// The value that it holds now.
    value: usize,
    /// The values still to try, in the word of `available` that holds `value`.
    untried: u64,
}

impl<T: Ord + Clone, K: Kind, F> Pruned<T, K, F> {
    pub(in crate::perm::enumerate) fn new(mut remaining: Arrangements<T, K>, reject: F) -> Self {
        let next = remaining.next();
        let (pool, _) = remaining.into_parts();
        let sorted = pool.items();
        let k = pool.k();
        let mut values = Vec::with_capacity(sorted.len());
        let mut end = 0;
        for copies in pool.copies() {
            values.push(Value { item: sorted[end].clone(), next: end, end: end + copies });
            end += copies;
        }
        let mut available = vec![0; values.len().div_ceil(64)];
        (0..values.len()).for_each(|value| available[value / 64] |= 1 << (value % 64));
        Self {
            k: next.is_some().then_some(k),
            resume_at: next.filter(|next| !sorted.starts_with(next)),
            places: vec![Place::default(); k.min(sorted.len())],
            taken: 0,
            sorted: pool.into_items(),
            values,
            available,
            reject,
            kind: PhantomData,
        }
    }

    /// Makes the items of the places from `first` on available again.
    #[inline(always)]
    fn give_back(&mut self, first: usize) {
        while self.taken > first {
            self.taken -= 1;
            let index = self.places[self.taken].value;
            self.values[index].next -= 1;
            self.available[index / 64] |= 1 << (index % 64);
        }
    }

    /// Marks `item`, which stands in `place`, as used, and gives the index of its value.
    #[inline(always)]
    fn take(&mut self, place: usize, item: &T) -> usize {
        self.give_back(place);
        debug_assert_eq!(self.taken, place, "the search is depth first");
        let index = &mut self.places[place].value;
        // If the choices were listed in advance, the place has moved past this one.
        if self.values[*index].item != *item {
            *index = self.values.partition_point(|value| value.item < *item);
        }
        let value = &mut self.values[*index];
        value.next += 1;
        self.available[*index / 64] ^= u64::from(value.next == value.end) << (*index % 64);
        self.taken += 1;
        *index
    }

    /// Moves `place` on to its next value, and gives a copy of it.
    #[inline(always)]
    fn advance(&mut self, place: usize) -> Option<T> {
        let to_fill = self.places.len() - place;
        let Place { value, untried, .. } = &mut self.places[place];
        let mut word = *value / 64;
        while *untried == 0 {
            word += 1;
            *untried = *self.available.get(word)?;
        }
        *value = word * 64 + untried.trailing_zeros() as usize;
        *untried &= *untried - 1;
        let pick = self.values[*value].next;
        // A combination needs enough later items to fill its other places.
        (K::ORDER_MATTERS || pick + to_fill <= self.sorted.len()).then(|| self.sorted[pick].clone())
    }
}

impl<T: Ord + Clone, K: Kind, F: FnMut(&[T]) -> bool> Problem for Pruned<T, K, F> {
    type Choice = T;

    #[inline]
    fn is_solution(&self, path: &[T]) -> bool {
        Some(path.len()) == self.k
    }

    fn choices(&mut self, path: &[T], next: &mut Choices<'_, T>) {
        if self.k.is_some() {
            self.start_choices(path, next, CrateOnly);
            next.extend(std::iter::from_fn(|| self.advance(path.len())));
        }
    }

    #[inline(always)]
    fn start_choices(&mut self, path: &[T], next: &mut Choices<'_, T>, _: CrateOnly) {
        if self.k.is_none() {
            return;
        }
        let place = path.len();
        let mut lowest = 0;
        if let Some(last) = path.last() {
            let previous = self.take(place - 1, last);
            lowest = if K::ORDER_MATTERS { 0 } else { previous };
        } else {
            self.give_back(0);
        }
        if let Some(first) = self.resume_at.as_ref().filter(|first| first.starts_with(path)) {
            lowest = self.values.partition_point(|value| value.item < first[place]);
        }
        let untried = self.available[lowest / 64] & u64::MAX << (lowest % 64);
        self.places[place] = Place { lowest, value: lowest, untried };
        next.extend(self.advance(place));
    }

    #[inline(always)]
    fn rejects(&mut self, path: &[T]) -> bool {
        (self.reject)(path)
    }

    #[inline(always)]
    fn next_choice(&mut self, path: &[T], _: CrateOnly) -> Option<T> {
        self.give_back(path.len());
        self.advance(path.len())
    }

    fn fingerprint(&self) -> u64 {
        let first = self.resume_at.iter().flatten();
        let picks = first.map(|item| self.sorted.partition_point(|other| other < item));
        let ends = self.values.iter().map(|value| value.end);
        let shape = self.k.into_iter().chain([usize::from(K::ORDER_MATTERS)]).chain(ends);
        shape.chain(picks).fold(0, |hash, n| extend_hash(hash, n as u64))
    }

    fn place_among_choices(&self, depth: usize, _: CrateOnly) -> Option<(usize, usize)> {
        let mut next: Vec<_> = self.values.iter().map(|value| value.next).collect();
        self.places[depth..self.taken.max(depth)].iter().for_each(|later| next[later.value] -= 1);
        let Place { lowest, value, .. } = self.places[depth];
        let last_pick =
            self.sorted.len() - if K::ORDER_MATTERS { 1 } else { self.places.len() - depth };
        let is_choice = |&index: &usize| next[index] < self.values[index].end.min(last_pick + 1);
        let before = (lowest..value).filter(is_choice).count();
        Some((before, before + (value..next.len()).filter(is_choice).count()))
    }
}

impl<T: fmt::Debug, K, F> fmt::Debug for Pruned<T, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pruned")
            .field("items", &self.sorted)
            .field("k", &self.k)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perm::{Ordered, Search, Unordered};

    /// Forwards only the public methods.
    struct Wrapper<P>(P);

    impl<P: Problem> Problem for Wrapper<P> {
        type Choice = P::Choice;

        fn is_solution(&self, path: &[P::Choice]) -> bool {
            self.0.is_solution(path)
        }

        fn choices(&mut self, path: &[P::Choice], next: &mut Choices<'_, P::Choice>) {
            self.0.choices(path, next);
        }

        fn rejects(&mut self, path: &[P::Choice]) -> bool {
            self.0.rejects(path)
        }
    }

    #[test]
    fn a_wrapper_finds_every_solution() {
        fn check<K: Kind>(k: usize, done: usize) {
            let mut remaining = Arrangements::<_, K>::new([0, 1, 1, 2, 3, 3], k);
            remaining.pass_over(done as u128);
            let expected: Vec<_> = remaining.clone().filter(|all| !all.contains(&2)).collect();
            let pruned = Pruned::new(remaining, |prefix: &[u8]| prefix.ends_with(&[2]));
            assert_eq!(Vec::from_iter(Search::new(Wrapper(pruned))), expected);
        }
        for k in 0..=7 {
            for done in [0, 1, 5] {
                check::<Ordered>(k, done);
                check::<Unordered>(k, done);
            }
        }
    }
}
