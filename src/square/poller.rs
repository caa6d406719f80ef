//! Lets set-up notice a deadline or a cancel flag.

use crate::perm::{GaveUp, Limits};
use std::ops::Range;

/// The work between checks, in letters handled: about a millisecond.
const INTERVAL: usize = 1 << 15;

/// Counts work, and checks the limits now and then.
pub(super) struct Poller<'a> {
    limits: Limits<'a>,
    /// Since the last check.
    work: usize,
    /// The work that may yet be done, if that is bounded.
    budget: Option<usize>,
}

impl<'a> Poller<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, work: 0, budget: None }
    }

    /// A poller that also gives up once about this many `letters` have been handled.
    pub fn with_budget(limits: Limits<'a>, letters: usize) -> Self {
        Self { limits, work: 0, budget: Some(letters) }
    }

    /// Notes that this many `letters` were handled.
    #[inline]
    pub fn poll(&mut self, letters: usize) -> Result<(), GaveUp> {
        self.work += letters;
        if self.work < INTERVAL { Ok(()) } else { self.check() }
    }

    /// Calls `handle` with consecutive parts of `0..count`, for items of `letters` letters each.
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
        if let Some(budget) = &mut self.budget {
            *budget = budget.checked_sub(self.work).ok_or(GaveUp::Steps)?;
        }
        self.work = 0;
        self.limits.check()
    }
}
