//! Any pruned enumeration, as a problem for the driver.
//!
//! The first step of every path is the empty prefix. The driver never extends a solution, so an
//! arrangement that others extend ends with a step of its own: the subsets `a` and `a b` are the
//! paths `start a end` and `start a b`. Children are made one at a time, so memory follows the
//! depth.

use super::filter::Filter;
use super::prefixes::Prefixes;
use crate::perm::enumerate::pool::Pool;
use crate::perm::enumerate::{Arrangements, Family};
use crate::perm::search::{Choices, CrateOnly, Problem, extend_hash};
use std::fmt;

/// After so many children in a row are skipped, the driver gets a step in which to check its limits.
const SKIPS_BETWEEN_STEPS: u32 = 256;

/// One choice, with the prefix that it leads to.
#[derive(Clone, Debug)]
pub struct Step<T, N, V> {
    role: Role<T>,
    node: N,
    value: V,
}

#[derive(Clone, Debug)]
enum Role<T> {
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

type Node<T, K> = <<K as crate::perm::enumerate::cursor::Cursor<T>>::Prefixes as Prefixes>::Node;
type StepOf<T, K, F> = Step<T, Node<T, K>, <F as Filter<T>>::Value>;

/// The problem behind a [`Pruning`](super::Pruning).
#[derive(Clone)]
pub struct Steps<T, K: Family<T>, F> {
    pool: Pool<T>,
    /// `None` if no arrangement remained.
    prefixes: Option<K::Prefixes>,
    /// The picks of the first arrangement that remained, or none if all did.
    resume_at: Vec<usize>,
    /// For each length of prefix, the children still to try.
    levels: Vec<<K::Prefixes as Prefixes>::Children>,
    filter: F,
}

impl<T: Clone, K: Family<T>, F: Filter<T>> Steps<T, K, F> {
    pub(super) fn new(mut remaining: Arrangements<T, K>, filter: F) -> Self {
        let is_at_start = remaining.next_rank() == Ok(0);
        let is_any_left = remaining.advance().is_some();
        let resume_at = if is_any_left && !is_at_start { remaining.picks() } else { Vec::new() };
        let (pool, cursor) = remaining.into_parts();
        let prefixes = is_any_left.then(|| cursor.into_prefixes(&pool));
        Self { pool, prefixes, resume_at, levels: Vec::new(), filter }
    }

    #[inline(always)]
    fn is_dead_end(&self, step: &StepOf<T, K, F>) -> bool {
        matches!(step.role, Role::End | Role::Pause)
            || self.prefixes.as_ref().is_none_or(|prefixes| prefixes.is_leaf(step.node))
    }

    /// The pick that the first remaining arrangement has after `path`, if it starts so.
    #[inline(always)]
    fn first_pick(&self, path: &[StepOf<T, K, F>]) -> Option<usize> {
        let pick = *self.resume_at.get(path.len() - 1)?;
        let mut pairs = path[1..].iter().zip(&self.resume_at);
        pairs
            .all(|(step, first)| matches!(&step.role, Role::Item { pick, .. } if pick == first))
            .then_some(pick)
    }
}

impl<T: Clone, K: Family<T>, F: Filter<T>> Problem for Steps<T, K, F> {
    type Choice = StepOf<T, K, F>;

    #[inline(always)]
    fn is_solution(&self, path: &[Self::Choice]) -> bool {
        let (Some(last), Some(prefixes)) = (path.last(), &self.prefixes) else { return false };
        match last.role {
            Role::End => true,
            Role::Pause => false,
            _ => prefixes.is_leaf(last.node) && self.filter.accepts(&last.value),
        }
    }

    fn choices(&mut self, path: &[Self::Choice], next: &mut Choices<'_, Self::Choice>) {
        self.start_choices(path, next, CrateOnly);
        if !path.last().is_some_and(|last| self.is_dead_end(last)) {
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
        let Some(prefixes) = &self.prefixes else { return };
        let Some(last) = path.last() else {
            let node = prefixes.empty_prefix();
            return next.push(Step { role: Role::Start, node, value: self.filter.start() });
        };
        if self.is_dead_end(last) {
            return;
        }
        let length = path.len() - 1;
        if let Role::Item { item, .. } = &last.role {
            self.filter.descend(length - 1, item);
        }
        let first = self.first_pick(path);
        self.levels.truncate(length);
        self.levels.push(prefixes.children(last.node, first.unwrap_or(0)));
        if prefixes.is_arrangement(last.node) && first.is_none() && self.filter.accepts(&last.value)
        {
            next.push(Step { role: Role::End, node: last.node, value: last.value.clone() });
        } else if let Some(child) = self.next_choice(path, CrateOnly) {
            next.push(child);
        }
    }

    #[inline(always)]
    fn next_choice(&mut self, path: &[Self::Choice], _: CrateOnly) -> Option<Self::Choice> {
        let last = path.last()?;
        let prefixes = self.prefixes.as_ref()?;
        let level = &mut self.levels[path.len() - 1];
        let mut children = *level;
        for _ in 0..SKIPS_BETWEEN_STEPS {
            let (pick, node) = prefixes.next(last.node, &mut children)?;
            let item = K::item(self.pool.items(), &pick);
            if let Some(value) = self.filter.extend(&last.value, item) {
                *level = children;
                return Some(Step { role: Role::Item { pick, item: item.clone() }, node, value });
            }
        }
        *level = children;
        Some(Step { role: Role::Pause, node: last.node, value: last.value.clone() })
    }

    #[inline(always)]
    fn rejects(&mut self, path: &[Self::Choice]) -> bool {
        match path.last().map(|last| &last.role) {
            Some(Role::Item { item, .. }) => self.filter.rejects(path.len() - 2, item),
            role => matches!(role, Some(Role::Pause)),
        }
    }

    #[inline(always)]
    fn enter(&mut self, step: &Self::Choice) {
        if let (Role::Item { pick, .. }, Some(prefixes)) = (&step.role, &mut self.prefixes) {
            prefixes.take(*pick);
        }
    }

    #[inline(always)]
    fn leave(&mut self, step: &Self::Choice) {
        if let (Role::Item { pick, .. }, Some(prefixes)) = (&step.role, &mut self.prefixes) {
            prefixes.give_back(*pick);
        }
    }

    fn fingerprint(&self) -> u64 {
        let (name, numbers) = self.prefixes.as_ref().map(Prefixes::identity).unwrap_or_default();
        let tree = name.bytes().map(usize::from).chain([numbers.len()]).chain(numbers);
        tree.chain(self.resume_at.iter().copied()).fold(0, |hash, n| extend_hash(hash, n as u64))
    }

    fn place_among_choices(&self, depth: usize, _: CrateOnly) -> Option<(usize, usize)> {
        Some(self.prefixes.as_ref()?.place(*self.levels.get(depth.checked_sub(1)?)?))
    }
}

impl<T: fmt::Debug, K: Family<T>, F> fmt::Debug for Steps<T, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("items", &self.pool.items()).finish_non_exhaustive()
    }
}

/// Reads the paths of a [`Steps`].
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

impl<T: Clone, K: Family<T>, F: Filter<T>> Readable for Steps<T, K, F> {
    type Item = T;
    type Seen = F::Seen;

    const SEES_ITEMS: bool = F::SEES_ITEMS;

    #[inline]
    fn read<'b>(path: &[Self::Choice], buffer: &'b mut Vec<T>) -> &'b [T] {
        buffer.clear();
        for step in path {
            if let Role::Item { item, .. } = &step.role {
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
