//! Folds and searches on threads, which share out an enumeration's [`Blocks`].

use super::blocks::{Blocks, EarlyExit};
use super::cursor::Family;
use super::fold::{Folded, Least, unreverse};
use super::run::Run;
use crate::perm::search::GaveUp;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// `IS_WATCHED` says whether there may be limits or progress.
impl<T: Clone + Send + Sync, K: Family<T>, L> Run<'_, T, K, L> {
    pub(super) fn threaded_for_each<const IS_WATCHED: bool>(
        self,
        visit: impl Fn(&[T]) + Sync,
    ) -> Result<(), GaveUp> {
        self.merged::<IS_WATCHED, _>(|| (), |(), items| visit(items), |(), ()| ())
    }

    pub(super) fn threaded_try_for_each<const IS_WATCHED: bool, E: Send>(
        self,
        visit: impl Fn(&[T]) -> Result<(), E> + Sync,
    ) -> Result<Result<(), E>, GaveUp> {
        self.on_every_thread::<IS_WATCHED, _, _>(|| (), |(), items| visit(items), |_, ()| ())
    }

    pub(super) fn threaded_find<const IS_WATCHED: bool>(
        self,
        test: impl Fn(&[T]) -> bool + Sync,
    ) -> Result<Option<Vec<T>>, GaveUp> {
        let check = |items: &[T]| if test(items) { Err(items.to_vec()) } else { Ok(()) };
        self.threaded_try_for_each::<IS_WATCHED, _>(check).map(Result::err)
    }

    pub(super) fn threaded_count_if<const IS_WATCHED: bool>(
        self,
        test: impl Fn(&[T]) -> bool + Sync,
    ) -> Result<u64, GaveUp> {
        self.merged::<IS_WATCHED, _>(
            || 0,
            |count, items| *count += u64::from(test(items)),
            |a, b| a + b,
        )
    }

    pub(super) fn threaded_fold<const IS_WATCHED: bool, A: Send>(
        self,
        start: impl Fn() -> A + Sync,
        fold: impl Fn(A, &[T]) -> A + Sync,
        merge: impl Fn(A, A) -> A + Sync,
    ) -> Result<A, GaveUp> {
        let outcome = self.merged::<IS_WATCHED, _>(
            || Folded::new(start()),
            |folded, items| folded.update(|so_far| fold(so_far, items)),
            |a, b| Folded::new(merge(a.into_inner(), b.into_inner())),
        );
        outcome.map(Folded::into_inner)
    }

    pub(super) fn threaded_minimum<const IS_WATCHED: bool, C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> Result<Option<(Vec<T>, C)>, GaveUp> {
        let merge = |mut earlier: Least<T, C>, later: Least<T, C>| {
            if let Some((items, key)) = later.0 {
                earlier.offer(&items, key);
            }
            earlier
        };
        let offer = |least: &mut Least<T, C>, items: &[T]| least.offer(items, key(items));
        self.merged::<IS_WATCHED, _>(Least::default, offer, merge).map(|least| least.0)
    }

    pub(super) fn threaded_maximum<const IS_WATCHED: bool, C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> Result<Option<(Vec<T>, C)>, GaveUp> {
        let least = self.threaded_minimum::<IS_WATCHED, _>(|items| Reverse(key(items)))?;
        Ok(least.map(unreverse))
    }

    /// The blocks' values, merged in order.
    fn merged<const IS_WATCHED: bool, A: Send>(
        self,
        begin: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &[T]) + Sync,
        merge: impl Fn(A, A) -> A + Sync,
    ) -> Result<A, GaveUp> {
        let queue = Mutex::new(MergeQueue { merged: Some((begin(), 0)), waiting: BTreeMap::new() });
        let Ok(()) = self.on_every_thread::<IS_WATCHED, _, _>(
            begin,
            #[inline(always)]
            |value, items| {
                visit(value, items);
                Ok::<(), !>(())
            },
            |block, value| MergeQueue::add(&queue, block, value, &merge),
        )?;
        let merged = queue.into_inner().ok().and_then(|queue| queue.merged);
        Ok(merged.expect("every thread has finished merging").0)
    }

    /// Runs [`Blocks::work`] on every thread, and gives the earliest block's exit.
    fn on_every_thread<const IS_WATCHED: bool, A, E: Send>(
        self,
        begin: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &[T]) -> Result<(), E> + Sync,
        finish: impl Fn(usize, A) + Sync,
    ) -> Result<Result<(), E>, GaveUp> {
        let blocks = Blocks::new(&self.all, self.options, true);
        let all = &self.all;
        let cutoff = blocks.monitor.cutoff();
        let work = || {
            let exit = blocks.work::<IS_WATCHED, _, _, _>(
                all.clone(),
                &begin,
                #[inline(always)]
                |value, items| visit(value, items),
                &finish,
            );
            exit.inspect(|&(block, _)| cutoff.lower_to(block))
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let earliest = threads.filter_map(|_| cutoff.stop_on_panic(work)).min_by_key(|exit| exit.0);
        EarlyExit::answer(earliest.map(|(_, exit)| exit), &blocks)
    }
}

/// The values of finished blocks, which wait until those before them are merged.
struct MergeQueue<A> {
    /// All before the block with this number. Absent while a thread is merging.
    merged: Option<(A, usize)>,
    waiting: BTreeMap<usize, A>,
}

impl<A> MergeQueue<A> {
    /// The lock is not held during `merge`, which could block in rayon and so run another worker.
    fn add(queue: &Mutex<Self>, block: usize, value: A, merge: impl Fn(A, A) -> A) {
        let lock = || queue.lock().expect("nothing panics under the lock");
        let mut queue = lock();
        queue.waiting.insert(block, value);
        let Some((mut merged, mut next)) = queue.merged.take() else { return };
        while let Some(value) = queue.waiting.remove(&next) {
            drop(queue);
            merged = merge(merged, value);
            next += 1;
            queue = lock();
        }
        queue.merged = Some((merged, next));
    }
}
