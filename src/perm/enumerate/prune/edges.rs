//! Any pruned enumeration, as a problem whose choices hold their pick and a carried value.
//!
//! The first edge of every path leads to the empty prefix. The driver never extends a solution, so
//! an arrangement that others extend ends with an edge of its own: the subsets `a` and `a b` are
//! the paths `start a end` and `start a b`.
//!
//! Where a value is carried and no prefix has more than a batch of children, the last edge alone
//! determines its children. The driver then recurses as it does for closures, and the walk stays at its
//! start. The edges are the same either way. That is twice as fast for subset sums, and 2.3 to 4
//! times for permutations and products.

use super::filter::Filter;
use super::prefixes::Prefixes;
use super::walk::{Pace, Walk};
use crate::perm::enumerate::cursor::Cursor;
use crate::perm::enumerate::{Arrangements, Family};
use crate::perm::search::{Choices, CrateOnly, Problem, fits_on_stack};
use std::fmt;

/// After so many children in a row are skipped, the driver gets a step in which to check its limits.
/// It is more than a batch, so no seeded order or checkpoint depends on it.
const SKIPS_BETWEEN_STEPS: u32 = 256;

/// One choice, with the prefix that it leads to.
#[derive(Clone, Debug)]
pub struct Edge<T, N, M, V> {
    label: Label<T>,
    node: N,
    /// Kept up only if the search recurses.
    taken: M,
    value: V,
}

#[derive(Clone, Debug)]
enum Label<T> {
    Start,
    Item {
        pick: usize,
        item: T,
    },
    /// Ends an arrangement that others extend.
    End,
    /// A dead end that stands for a run of skipped children.
    Pause,
}

/// The problem behind a [`Pruning`](super::Pruning).
#[derive(Clone)]
pub struct Edges<T, K: Family<T>, F> {
    walk: Walk<T, K::Prefixes>,
    filter: F,
    suits_recursion: bool,
}

type EdgeIn<T, P, V> = Edge<T, <P as Prefixes>::Node, <P as Prefixes>::Taken, V>;
type EdgeOf<T, K, F> = EdgeIn<T, <K as Cursor<T>>::Prefixes, <F as Filter<T>>::Value>;

impl<T, N: Copy, M: Copy, V: Clone> Edge<T, N, M, V> {
    /// An edge that leads to the same prefix as this one.
    fn staying(&self, label: Label<T>) -> Self {
        Self { label, node: self.node, taken: self.taken, value: self.value.clone() }
    }
}

impl<T: Clone, K: Family<T>, F: Filter<T>> Edges<T, K, F> {
    pub(super) fn new(remaining: Arrangements<T, K>, filter: F) -> Self {
        let walk = Walk::new(remaining);
        Self { suits_recursion: walk.is_whole_and_narrow(), walk, filter }
    }

    /// Offers the first choice after `path`, and says whether the walk may have more.
    #[inline(always)]
    fn start(
        &mut self,
        path: &[EdgeOf<T, K, F>],
        next: &mut Choices<'_, EdgeOf<T, K, F>>,
        pace: Pace,
    ) -> bool {
        let Some(prefixes) = self.walk.prefixes() else { return false };
        let Some(last @ &Edge { ref label, node, ref value, .. }) = path.last() else {
            let node = prefixes.empty_prefix();
            let taken = Default::default();
            next.push(Edge { label: Label::Start, node, taken, value: self.filter.start() });
            return false;
        };
        if self.can_recurse(CrateOnly) {
            self.successors(last, &mut |edge| next.push(edge), CrateOnly);
            return false;
        }
        if prefixes.is_leaf(node) {
            return false;
        }
        let is_arrangement = prefixes.is_arrangement(node);
        let mut last_pick = 0;
        if let Label::Item { pick, item } = label {
            last_pick = *pick;
            self.filter.descend(path.len() - 2, item);
        }
        let is_due = self.walk.start(path.len() - 1, (last_pick, node), next, pace);
        if is_due && is_arrangement && self.filter.accepts(value) {
            next.push(last.staying(Label::End));
        } else if let Some(child) = self.next_choice(path, CrateOnly) {
            next.push(child);
        }
        true
    }
}

impl<T: Clone, K: Family<T>, F: Filter<T>> Problem for Edges<T, K, F> {
    type Choice = EdgeOf<T, K, F>;

    #[inline(always)]
    fn is_solution(&self, path: &[Self::Choice]) -> bool {
        let (Some(last), Some(prefixes)) = (path.last(), self.walk.prefixes()) else {
            return false;
        };
        matches!(last.label, Label::End)
            || prefixes.is_leaf(last.node) && self.filter.accepts(&last.value)
    }

    fn choices(&mut self, path: &[Self::Choice], next: &mut Choices<'_, Self::Choice>) {
        if self.start(path, next, Pace::InBatches) {
            next.extend(std::iter::from_fn(|| self.next_choice(path, CrateOnly)));
        }
    }

    #[inline(always)]
    fn start_choices(
        &mut self,
        path: &[Self::Choice],
        next: &mut Choices<'_, Self::Choice>,
        _: CrateOnly,
    ) {
        self.start(path, next, Pace::OneAtATime);
    }

    #[inline(always)]
    fn next_choice(&mut self, path: &[Self::Choice], _: CrateOnly) -> Option<Self::Choice> {
        let last = path.last().filter(|_| !self.can_recurse(CrateOnly))?;
        for _ in 0..SKIPS_BETWEEN_STEPS {
            let (pick, node) = self.walk.next_child(path.len() - 1)?;
            let item = K::item(self.walk.pool().items(), &pick);
            if let Some(value) = self.filter.extend(&last.value, item) {
                let label = Label::Item { pick, item: item.clone() };
                return Some(Edge { label, node, taken: last.taken, value });
            }
        }
        Some(last.staying(Label::Pause))
    }

    fn place_among_choices(&self, depth: usize, _: CrateOnly) -> Option<(f64, f64)> {
        self.walk.place(depth.checked_sub(1)?)
    }

    #[inline(always)]
    fn rejects(&mut self, path: &[Self::Choice]) -> bool {
        match path.last().map(|last| &last.label) {
            Some(Label::Item { item, .. }) => self.filter.rejects(path.len() - 2, item),
            label => matches!(label, Some(Label::Pause)),
        }
    }

    fn fingerprint(&self) -> u64 {
        self.walk.fingerprint()
    }

    #[inline(always)]
    fn can_recurse(&self, _: CrateOnly) -> bool {
        !F::SEES_ITEMS && fits_on_stack::<Self::Choice>() && self.suits_recursion
    }

    #[inline(always)]
    fn successors(&self, last: &Self::Choice, next: &mut dyn FnMut(Self::Choice), _: CrateOnly) {
        let Some(prefixes) = self.walk.prefixes() else { return };
        if prefixes.is_leaf(last.node) {
            return;
        }
        if prefixes.is_arrangement(last.node) && self.filter.accepts(&last.value) {
            next(last.staying(Label::End));
        }
        let items = self.walk.pool().items();
        prefixes.for_each_child(
            (last.node, last.taken),
            #[inline(always)]
            |pick, (node, taken)| {
                let item = K::item(items, &pick);
                if let Some(value) = self.filter.extend(&last.value, item) {
                    let label = Label::Item { pick, item: item.clone() };
                    next(Edge { label, node, taken, value });
                }
            },
        );
    }
}

impl<T: fmt::Debug, K: Family<T>, F> fmt::Debug for Edges<T, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edges").field("pool", self.walk.pool()).finish_non_exhaustive()
    }
}

/// Reads the paths of [`Edges`].
pub trait Readable: Problem<Choice: Clone> {
    type Item;
    /// What a cost or a bound is worked out from.
    type Seen: ?Sized;

    /// Whether that is the items, which need a buffer.
    const SEES_ITEMS: bool;

    /// Replaces the contents of `buffer` with the items of a path.
    fn read<'b>(path: &[Self::Choice], buffer: &'b mut Vec<Self::Item>) -> &'b [Self::Item];

    /// What a cost or a bound is given for a path that is not empty.
    fn seen<'s>(path: &'s [Self::Choice], buffer: &'s mut Vec<Self::Item>) -> &'s Self::Seen;

    fn items(path: Vec<Self::Choice>) -> Vec<Self::Item> {
        let mut items = Vec::with_capacity(path.len());
        Self::read(&path, &mut items);
        items
    }
}

impl<T: Clone, K: Family<T>, F: Filter<T>> Readable for Edges<T, K, F> {
    type Item = T;
    type Seen = F::Seen;

    const SEES_ITEMS: bool = F::SEES_ITEMS;

    #[inline]
    fn read<'b>(path: &[Self::Choice], buffer: &'b mut Vec<T>) -> &'b [T] {
        buffer.clear();
        for edge in path {
            if let Label::Item { item, .. } = &edge.label {
                buffer.push(item.clone());
            }
        }
        buffer
    }

    #[inline(always)]
    fn seen<'s>(path: &'s [Self::Choice], buffer: &'s mut Vec<T>) -> &'s F::Seen {
        F::seen(&path[path.len() - 1].value, buffer, |buffer| _ = Self::read(path, buffer))
    }
}
