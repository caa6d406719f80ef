//! Tells threads which parts of a job can no longer change its answer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The number of the first part that need not be done. Parts are numbered in serial order, so a
/// thread that finds an answer cuts off the later parts and lets the earlier ones finish.
pub(super) struct Cutoff(AtomicUsize);

impl Cutoff {
    /// Excludes no part yet.
    pub fn new() -> Self {
        Self(AtomicUsize::new(usize::MAX))
    }

    #[inline]
    pub fn excludes(&self, part: usize) -> bool {
        part >= self.0.load(Relaxed)
    }
}

#[cfg(feature = "rayon")]
impl Cutoff {
    /// Excludes `part` and all later ones.
    #[inline]
    pub fn lower_to(&self, part: usize) {
        self.0.fetch_min(part, Relaxed);
    }

    /// Runs `work`. If it panics, every part is excluded, so that the other threads stop and the
    /// panic reaches the caller at once.
    #[inline]
    pub fn stop_on_panic<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Guard<'a>(&'a Cutoff);

        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.lower_to(0);
            }
        }

        // `thread::panicking` would not do: it is also true in a destructor run by another panic.
        let guard = Guard(self);
        let outcome = work();
        std::mem::forget(guard);
        outcome
    }
}
