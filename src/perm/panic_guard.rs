//! Stops the other threads when one panics, so that the panic surfaces at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Runs `work`, and sets `needless_from` to 0 if it unwinds.
///
/// `thread::panicking` cannot tell that: it is also true in a destructor run by another panic.
#[inline]
pub(super) fn stop_on_panic<T>(needless_from: &AtomicUsize, work: impl FnOnce() -> T) -> T {
    struct Guard<'a>(&'a AtomicUsize);

    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            self.0.store(0, Relaxed);
        }
    }

    let guard = Guard(needless_from);
    let outcome = work();
    std::mem::forget(guard);
    outcome
}
