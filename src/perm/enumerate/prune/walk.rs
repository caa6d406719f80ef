//! The walk over the prefixes of the remaining arrangements, for a pruned search that cannot recurse.
//!
//! A plain search asks for one child at a time, which is up to 1.8 times as fast as a list. One with
//! a seed or a checkpoint, or one that is being divided, lists a batch.

use super::prefixes::Prefixes;
use crate::perm::enumerate::pool::Pool;
use crate::perm::enumerate::{Arrangements, Family};
use crate::perm::search::{Choices, extend_hash};

/// Stands on the prefix whose children were asked for last. It moves only when the search goes below
/// a prefix, so a rejected one costs no bookkeeping.
#[derive(Clone)]
pub(super) struct Walk<T, P: Prefixes> {
    pool: Pool<T>,
    /// `None` if no arrangement remained.
    prefixes: Option<P>,
    /// The picks of the first arrangement that remained, or none if all did.
    resume_at: Vec<usize>,
    /// One for each length of prefix, from 0. Those past `length` are stale.
    forks: Vec<Fork<P>>,
    /// The length of the prefix, whose picks are taken.
    length: usize,
    /// How many of the forks, from the first, the first arrangement that remained goes on from.
    resumed_forks: usize,
}

/// A prefix, and how far the walk has gone through its children.
#[derive(Clone)]
struct Fork<P: Prefixes> {
    node: P::Node,
    untried: P::Untried,
    /// The number of the latest child.
    number: usize,
    /// The last pick of the prefix, unless it is empty.
    pick: usize,
    /// The first and the last number, for the fraction done.
    ends: (usize, usize),
}

/// How a search takes the children of a prefix.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    OneAtATime,
    InBatches,
}

impl<T, P: Prefixes> Walk<T, P> {
    pub fn new(mut remaining: Arrangements<T, impl Family<T, Prefixes = P>>) -> Self
    where
        T: Clone,
    {
        let is_at_start = remaining.next_rank() == Ok(0);
        // The first arrangement may be very long, so it is not made just to learn that there is one.
        let is_any_left =
            if is_at_start { !remaining.has_none() } else { remaining.advance().is_some() };
        let resume_at = if is_any_left && !is_at_start { remaining.picks() } else { Vec::new() };
        let (pool, cursor) = remaining.into_parts();
        let prefixes = is_any_left.then(|| cursor.into_prefixes(&pool));
        Self { pool, prefixes, resume_at, forks: Vec::new(), length: 0, resumed_forks: 0 }
    }

    #[inline(always)]
    pub fn pool(&self) -> &Pool<T> {
        &self.pool
    }

    /// `None` if no arrangement remained.
    #[inline(always)]
    pub fn prefixes(&self) -> Option<&P> {
        self.prefixes.as_ref()
    }

    /// Whether all the arrangements remained, and their tree is [narrow](Prefixes::is_narrow).
    pub fn is_whole_and_narrow(&self) -> bool {
        self.resume_at.is_empty() && self.prefixes.as_ref().is_some_and(P::is_narrow)
    }

    /// The last pick and the node of the prefix of this length, which ends in `last`. Items are
    /// sorted, and the walk has been on the prefix one shorter.
    #[inline(always)]
    pub fn find(&mut self, length: usize, last: &T) -> Option<(usize, P::Node)>
    where
        T: Ord,
    {
        self.back_up_to(length - 1);
        let prefixes = self.prefixes.as_ref()?;
        let Fork { node, number, .. } = self.forks[length - 1];
        let latest = prefixes.numbered(node, number);
        if self.pool.items()[latest.0] == *last {
            return Some(latest);
        }
        // The children were listed in advance, so the fork has moved past this one.
        let first_copy = self.pool.items().partition_point(|item| item < last);
        let number =
            prefixes.next_number(&mut prefixes.untried(prefixes.numbers(node, first_copy)))?;
        Some(prefixes.numbered(node, number))
    }

    /// Moves to the prefix with this length, last pick and node, which is no leaf, and starts on the
    /// children that `next` wants. Says whether the prefix itself falls to this turn, which it does
    /// just before its first child.
    #[inline(always)]
    pub fn start<C>(
        &mut self,
        length: usize,
        (pick, node): (usize, P::Node),
        next: &mut Choices<'_, C>,
        pace: Pace,
    ) -> bool {
        self.back_up_to(length.saturating_sub(1));
        let lowest = if self.resume_at.is_empty() { None } else { self.resume(length, pick) };
        let Some(prefixes) = &mut self.prefixes else { return false };
        if length > 0 {
            prefixes.toggle(pick);
        }
        self.length = length;
        let (start, end) = prefixes.numbers(node, lowest.unwrap_or(0)).into_inner();
        let numbers = match pace {
            Pace::OneAtATime => next.wanted(start as u64..=end as u64),
            Pace::InBatches => next.batch(start as u64..=end as u64),
        };
        let ends @ (first, last) = (*numbers.start() as usize, *numbers.end() as usize);
        let fork =
            Fork { node, untried: prefixes.untried(first..=last), number: first, pick, ends };
        match self.forks.get_mut(length) {
            Some(stale) => *stale = fork,
            None => self.forks.push(fork),
        }
        first == start && first <= last && lowest.is_none()
    }

    /// The next pick of the first arrangement that remained, if it goes on from the prefix with this
    /// length and last pick.
    fn resume(&mut self, length: usize, pick: usize) -> Option<usize> {
        self.resumed_forks = self.resumed_forks.min(length);
        let lowest = *self.resume_at.get(length).filter(|_| self.resumed_forks == length)?;
        (length == 0 || self.resume_at[length - 1] == pick).then(|| {
            self.resumed_forks += 1;
            lowest
        })
    }

    /// The next child of the prefix of this length, and its pick.
    #[inline(always)]
    pub fn next_child(&mut self, length: usize) -> Option<(usize, P::Node)> {
        self.back_up_to(length);
        let prefixes = self.prefixes.as_ref()?;
        let fork = &mut self.forks[length];
        fork.number = prefixes.next_number(&mut fork.untried)?;
        Some(prefixes.numbered(fork.node, fork.number))
    }

    #[inline(always)]
    fn back_up_to(&mut self, length: usize) {
        debug_assert!(length <= self.length, "the search is depth first");
        let Some(prefixes) = &mut self.prefixes else { return };
        while self.length > length {
            prefixes.toggle(self.forks[self.length].pick);
            self.length -= 1;
        }
    }

    /// About how many children came before the latest of the prefix of this length, and how many
    /// there are.
    pub fn place(&self, length: usize) -> Option<(f64, f64)> {
        let &Fork { number, ends: (first, last), .. } = self.forks.get(length)?;
        let prefixes = self.prefixes.as_ref()?;
        let later = self.forks[..=self.length].iter().skip(length + 1).map(|fork| fork.pick);
        let before = prefixes.children_in(first..number, later.clone());
        let all = prefixes.children_in(first..last.saturating_add(1), later);
        Some((before as f64, all.max(1) as f64))
    }

    pub fn fingerprint(&self) -> u64 {
        let (name, numbers) = self.prefixes.as_ref().map(Prefixes::identity).unwrap_or_default();
        let tree = name.bytes().map(usize::from).chain([numbers.len()]).chain(numbers);
        tree.chain(self.resume_at.iter().copied()).fold(0, |hash, n| extend_hash(hash, n as u64))
    }
}
