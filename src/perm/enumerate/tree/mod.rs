//! The cursor of any kind that is given as a prefix tree.
//!
//! A kind supplies a [`Rule`]. `path` moves and ranks in its tree, and `visit` is the fast loop.
//! Items are written only when they are asked for, from the first place that has changed.

mod path;
mod rule;
mod visit;

pub(super) use path::Path;
pub(super) use rule::{Picks, Rule, picks_are_numbers};
pub(super) use visit::visit_rest;

use super::arrangements::Arrangements;
use super::cursor::{Cursor, Family};
use super::error::RankError;
use super::pool::Pool;
use super::prune::{Edges, Pruning, Reject};
use super::sample::Random;

/// A position among the arrangements of a rule.
#[derive(Clone, Debug)]
pub struct RuleCursor<R: Rule> {
    rule: R,
    /// `None` stands for the first arrangement until it is needed, as it may be very long.
    path: Option<Path<R>>,
}

impl<R: Rule> RuleCursor<R> {
    /// All the arrangements of `rule`.
    pub(super) fn arrange<T: Clone>(rule: R, items: Vec<T>) -> Arrangements<T, Self>
    where
        R: Picks<T>,
    {
        let pool = Pool::as_given(items, rule.longest());
        Arrangements::from_parts(pool, Vec::new(), Self { rule, path: None })
    }

    #[inline(always)]
    fn parts(&mut self) -> (&R, &mut Path<R>) {
        (&self.rule, self.path.as_mut().expect("the current arrangement has been asked for"))
    }

    /// Allocates the path and the working copy.
    #[cold]
    fn start<T: Clone>(&mut self, pool: &Pool<T>, items: &mut Vec<T>)
    where
        R: Picks<T>,
    {
        Cursor::<T>::check_memory(self).unwrap_or_else(|error| panic!("{error}"));
        self.path.get_or_insert_with(|| Path::new(&self.rule)).complete(&self.rule);
        items.resize_with(self.rule.longest(), || R::item(pool.items(), &0).clone());
    }

    fn items_of<T: Clone>(&self, pool: &Pool<T>, path: &Path<R>) -> Vec<T>
    where
        R: Picks<T>,
    {
        path.picks(&self.rule).map(|pick| R::item(pool.items(), &pick).clone()).collect()
    }
}

impl<T: Clone, R: Picks<T>> Family<T> for RuleCursor<R> {
    type Pruned<'a, F: FnMut(&[T]) -> bool> = Pruning<'a, Edges<T, Self, Reject<T, F>>>;

    fn prune<'a, F: FnMut(&[T]) -> bool>(
        all: Arrangements<T, Self>,
        reject: F,
    ) -> Self::Pruned<'a, F> {
        Pruning::new(all, Reject::new(reject))
    }
}

impl<T: Clone, R: Picks<T>> Cursor<T> for RuleCursor<R> {
    type Prefixes = R;

    fn into_prefixes(self, _: &Pool<T>) -> R {
        self.rule
    }

    #[inline(always)]
    fn item<'a>(pool: &'a [T], pick: &'a usize) -> &'a T {
        R::item(pool, pick)
    }

    fn picks(&self, _: &Pool<T>, _: &[T]) -> Vec<usize> {
        self.path.iter().flat_map(|path| path.picks(&self.rule)).collect()
    }

    fn is_empty(&self, _: &Pool<T>) -> bool {
        self.rule.root().is_none()
    }

    fn check_memory(&self) -> Result<(), RankError> {
        let length = self.rule.longest();
        let mut probe = Vec::<(T, R::Node, usize)>::new();
        let outcome = probe.try_reserve_exact(length);
        // The compiler may otherwise drop the allocation, and take it to succeed.
        std::hint::black_box(probe);
        outcome.map_err(|_| RankError::TooLong { length })
    }

    #[inline(always)]
    fn current<'i>(&mut self, pool: &Pool<T>, items: &'i mut Vec<T>) -> &'i [T] {
        if self.path.is_none() || items.len() < pool.k() {
            self.start(pool, items);
        }
        let (rule, path) = self.parts();
        for (place, pick) in path.changed(rule) {
            items[place].clone_from(R::item(pool.items(), &pick));
        }
        path.mark_unchanged(path.len());
        &items[..path.len()]
    }

    #[inline(always)]
    fn step(&mut self, _: &Pool<T>, _: &mut [T]) -> bool {
        let (rule, path) = self.parts();
        path.step(rule)
    }

    #[inline]
    fn visit_rest<E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rule, path) = self.parts();
        visit_rest(rule, path, pool.items(), items, visit)
    }

    fn skip(&mut self, _: &Pool<T>, _: &mut [T], count: u128) -> bool {
        let (rule, path) = self.parts();
        path.skip(rule, count)
    }

    fn seek(&mut self, _: &Pool<T>, _: &mut [T], rank: u128) -> bool {
        Path::of_rank(&self.rule, rank).map(|path| self.path = Some(path)).is_some()
    }

    fn position(&self, _: &Pool<T>, _: &[T]) -> Option<u128> {
        self.path.as_ref().map_or(Some(0), |path| path.rank(&self.rule))
    }

    fn last(self, pool: Pool<T>) -> Vec<T> {
        self.items_of(&pool, &Path::last(&self.rule))
    }

    fn total(&self, _: &Pool<T>) -> Option<u128> {
        self.rule.count(self.rule.root()?)
    }

    fn rank(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError>
    where
        T: PartialEq,
    {
        if R::IS_FIXED {
            RankError::check_length(self.rule.longest(), arrangement.len())?;
        }
        let picks = self.rule.locate(pool, arrangement)?;
        if self.rule.root().is_none() {
            return Err(RankError::Incomplete);
        }
        Path::of_picks(&self.rule, &picks)?.rank(&self.rule).ok_or(RankError::Overflow)
    }

    fn unrank(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<T>> {
        Path::of_rank(&self.rule, rank).map(|path| self.items_of(pool, &path))
    }

    fn sample(&self, pool: &Pool<T>, random: &mut Random<'_>) -> Vec<T> {
        self.rule.sample(random).iter().map(|pick| R::item(pool.items(), pick).clone()).collect()
    }
}
