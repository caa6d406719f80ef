//! Lets set-up notice a deadline or a cancel flag.

use crate::perm::{GaveUp, Limits};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// The work between checks, in letters handled: about a millisecond.
const INTERVAL: usize = 1 << 15;

/// Counts work, and checks the limits now and then. The default has none.
#[derive(Default)]
pub(super) struct Poller<'a> {
    limits: Limits<'a>,
    work: usize,
}

impl<'a> Poller<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, work: 0 }
    }

    /// Whether there is a deadline or a flag.
    pub fn is_timed(&self) -> bool {
        self.limits.deadline.is_some() || self.limits.cancel.is_some()
    }

    /// Notes that some `letters` are handled.
    #[inline]
    pub fn poll(&mut self, letters: usize) -> Result<(), GaveUp> {
        self.work += letters;
        if self.work < INTERVAL { Ok(()) } else { self.check() }
    }

    /// Calls `handle` with consecutive parts of `0..count`, for items of so many `letters` each.
    #[inline(always)]
    pub fn in_batches(
        &mut self,
        count: usize,
        letters: usize,
        mut handle: impl FnMut(Range<usize>),
    ) -> Result<(), GaveUp> {
        let size = INTERVAL / (letters + 1) + 1;
        let mut start = 0;
        while start < count {
            let end = count.min(start + size);
            handle(start..end);
            self.poll((end - start) * letters)?;
            start = end;
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), GaveUp> {
        self.work = 0;
        if self.limits.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        // Some targets have no clock, so only a deadline may read it.
        match self.limits.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(GaveUp::Deadline),
            _ => Ok(()),
        }
    }
}
