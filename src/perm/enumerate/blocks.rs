//! The loop behind limits, progress, shards and threads.
//!
//! The remaining ranks are cut into equal blocks, which are dealt to the shards in turn: shard 1 of
//! 3 has blocks 1, 4, 7 and so on. Its threads claim them in order, jump to them and run the serial
//! loop. The cut does not depend on the threads, so neither does any answer.

use super::arrangements::Arrangements;
use super::cursor::Family;
use crate::perm::search::{GaveUp, Monitor, Options, StepBudget};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// Long enough to hide the cost of the jump, even if a visit costs nothing.
const LONGEST_BLOCK: u64 = 1 << 17;
const BLOCKS_PER_SHARD: u128 = 512;

/// One shard's blocks, and what its threads share.
pub(super) struct Blocks<'a> {
    pub monitor: Monitor<'a>,
    length: u64,
    /// How many arrangements the shard has, if that is needed and known.
    total: Option<u128>,
    unclaimed: AtomicUsize,
    visited: AtomicU64,
}

/// Why a thread left a block before its end.
pub(super) enum EarlyExit<E> {
    Failed(E),
    GaveUp(GaveUp),
    /// An earlier block has settled the answer.
    CutOff,
}

impl<E> EarlyExit<E> {
    /// The answer of a job whose earliest exit, if it has one, is this.
    pub fn answer(exit: Option<Self>, blocks: &Blocks<'_>) -> Result<Result<(), E>, GaveUp> {
        match exit {
            Some(Self::Failed(error)) => Ok(Err(error)),
            Some(Self::GaveUp(reason)) => Err(reason),
            Some(Self::CutOff) => unreachable!("a cut-off follows an earlier exit"),
            None => {
                blocks.monitor.report_done();
                Ok(Ok(()))
            }
        }
    }
}

impl<'a> Blocks<'a> {
    pub fn new<T: Clone>(
        all: &Arrangements<T, impl Family<T>>,
        options: Options<'a>,
        has_threads: bool,
    ) -> Self {
        let shards = u128::from(options.shard.count());
        let is_cut = has_threads || shards > 1;
        let remaining = (is_cut || options.progress.is_some()).then(|| all.remaining()).flatten();
        // A jump also costs time for each item.
        let items = all.pool().items().len().max(all.pool().k()) as u64;
        let longest = LONGEST_BLOCK.max(items.saturating_mul(256));
        let length = match is_cut {
            true => (remaining.unwrap_or(u128::MAX) / (shards * BLOCKS_PER_SHARD))
                .clamp(1, longest.into()),
            false => u64::MAX.into(),
        };
        let own_share = |remaining: u128| {
            let round = length * shards;
            let before = length * u128::from(options.shard.index());
            remaining / round * length + (remaining % round).saturating_sub(before).min(length)
        };
        Self {
            length: length as u64,
            total: remaining.map(own_share),
            monitor: Monitor::new(options),
            unclaimed: AtomicUsize::new(0),
            visited: AtomicU64::new(0),
        }
    }

    /// One thread's part: claims blocks until none is left, or gives the one where it stopped.
    ///
    /// Each block gets a value from `begin`, which `visit` updates and `finish` takes. Without
    /// `IS_WATCHED`, it ignores limits and progress.
    #[inline]
    pub fn work<const IS_WATCHED: bool, T: Clone, A, E>(
        &self,
        mut rest: Arrangements<T, impl Family<T>>,
        mut begin: impl FnMut() -> A,
        mut visit: impl FnMut(&mut A, &[T]) -> Result<(), E>,
        mut finish: impl FnMut(usize, A),
    ) -> Option<(usize, EarlyExit<E>)> {
        let shard = self.monitor.options().shard;
        let flags = self.monitor.limit_flags();
        let cutoff = self.monitor.cutoff();
        let mut budget = StepBudget::default();
        let mut blocks_passed = 0;
        loop {
            let block = self.unclaimed.fetch_add(1, Relaxed);
            let place = block as u128 * u128::from(shard.count()) + u128::from(shard.index());
            rest.pass_over((place - blocks_passed) * u128::from(self.length));
            blocks_passed = place + 1;
            let mut value = begin();
            let mut left = self.length;
            // What `left` was when the visits were last added to the shared count.
            let mut left_when_added = left;
            let end = rest.try_for_each(
                #[inline(always)]
                |items| {
                    if cutoff.excludes(block) {
                        return Err(Some(EarlyExit::CutOff));
                    }
                    if IS_WATCHED && !budget.try_step(flags) {
                        let visits = std::mem::replace(&mut left_when_added, left) - left;
                        self.slow_step(&mut budget, visits)
                            .map_err(|why| Some(EarlyExit::GaveUp(why)))?;
                    }
                    visit(&mut value, items).map_err(|error| Some(EarlyExit::Failed(error)))?;
                    left -= 1;
                    if left == 0 { Err(None) } else { Ok(()) }
                },
            );
            if let Err(Some(exit)) = end {
                return Some((block, exit));
            }
            self.visited.fetch_add(left_when_added - left, Relaxed);
            // A block past the end must add nothing, as their number depends on the threads.
            if left < self.length {
                finish(block, value);
            }
            if end.is_ok() {
                return None;
            }
        }
    }

    /// Takes a step with every check, and reports progress.
    #[cold]
    fn slow_step(&self, budget: &mut StepBudget, visits: u64) -> Result<(), GaveUp> {
        budget.step(&self.monitor)?;
        let visited = self.visited.fetch_add(visits, Relaxed) + visits;
        if budget.take_report() {
            let fraction = visited as f64 / self.total.unwrap_or(u128::MAX) as f64;
            self.monitor.report(fraction);
        }
        Ok(())
    }
}
