//! The two ways in which a caller prunes: by a prefix's items, or by a value carried down it.

use std::cell::RefCell;

/// The caller's part: [`Reject`] or [`Carry`].
pub trait Filter<T> {
    type Value: Clone;
    /// What a cost or a bound is worked out from.
    type Seen: ?Sized;

    /// Whether that is the items.
    const SEES_ITEMS: bool;

    fn start(&self) -> Self::Value;

    fn extend(&self, value: &Self::Value, item: &T) -> Option<Self::Value>;

    fn accepts(&self, value: &Self::Value) -> bool;

    /// Whether to skip a prefix, which has this last item after this many.
    fn rejects(&mut self, before: usize, last: &T) -> bool;

    /// Notes that the search goes below such a prefix, which `rejects` may not have seen.
    fn descend(&mut self, before: usize, last: &T);

    /// The value, or the items in `buffer` after `fill`.
    fn seen<'s>(
        value: &'s Self::Value,
        buffer: &'s mut Vec<T>,
        fill: impl FnOnce(&mut Vec<T>),
    ) -> &'s Self::Seen;
}

/// The filter of `prune`.
#[derive(Clone, Debug)]
pub struct Reject<T, F> {
    reject: F,
    prefix: Vec<T>,
}

impl<T, F> Reject<T, F> {
    pub fn new(reject: F) -> Self {
        Self { reject, prefix: Vec::new() }
    }
}

impl<T: Clone, F: FnMut(&[T]) -> bool> Filter<T> for Reject<T, F> {
    type Value = ();
    type Seen = [T];

    const SEES_ITEMS: bool = true;

    fn start(&self) {}

    #[inline(always)]
    fn extend(&self, (): &(), _: &T) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    fn accepts(&self, (): &()) -> bool {
        true
    }

    #[inline(always)]
    fn rejects(&mut self, before: usize, last: &T) -> bool {
        self.descend(before, last);
        (self.reject)(&self.prefix)
    }

    #[inline(always)]
    fn descend(&mut self, before: usize, last: &T) {
        debug_assert!(self.prefix.len() >= before, "the search is depth first");
        self.prefix.truncate(before);
        self.prefix.push(last.clone());
    }

    fn seen<'s>((): &'s (), buffer: &'s mut Vec<T>, fill: impl FnOnce(&mut Vec<T>)) -> &'s [T] {
        fill(buffer);
        buffer
    }
}

/// The filter of `prune_with`.
#[derive(Clone, Debug)]
pub struct Carry<V, E, A> {
    pub(super) start: V,
    /// Every level of a recursion shares the filter, though no two call this at once.
    pub(super) extend: RefCell<E>,
    pub(super) accept: A,
}

impl<T, V: Clone, E: FnMut(&V, &T) -> Option<V>, A: Fn(&V) -> bool> Filter<T> for Carry<V, E, A> {
    type Value = V;
    type Seen = V;

    const SEES_ITEMS: bool = false;

    fn start(&self) -> V {
        self.start.clone()
    }

    #[inline(always)]
    fn extend(&self, value: &V, item: &T) -> Option<V> {
        self.extend.borrow_mut()(value, item)
    }

    #[inline(always)]
    fn accepts(&self, value: &V) -> bool {
        (self.accept)(value)
    }

    #[inline(always)]
    fn rejects(&mut self, _: usize, _: &T) -> bool {
        false
    }

    #[inline(always)]
    fn descend(&mut self, _: usize, _: &T) {}

    #[inline(always)]
    fn seen<'s>(value: &'s V, _: &'s mut Vec<T>, _: impl FnOnce(&mut Vec<T>)) -> &'s V {
        value
    }
}
