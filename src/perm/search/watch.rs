//! Enforces limits and reports progress, without reading the clock at every step.

use super::{GaveUp, Limits, Shard};
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const BETWEEN_CHECKS: Duration = Duration::from_micros(100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(25);
/// The most steps between checks. Cheap steps may turn dear, so a deadline allows only a few.
const LONGEST_STRIDE: u64 = 4096;
const LONGEST_TIMED_STRIDE: u64 = 256;

/// All that a caller can say about how a search runs.
#[derive(Clone, Default)]
pub(crate) struct Options<'a> {
    pub limits: Limits<'a>,
    pub shard: Shard,
    pub progress: Option<Arc<dyn Fn(f64) + Send + Sync + 'a>>,
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limits, shard, .. } = self;
        f.debug_struct("Options").field("limits", limits).field("shard", shard).finish()
    }
}

/// What the threads of one search share.
pub(super) struct Watch<'a> {
    pub options: Options<'a>,
    steps_granted: AtomicU64,
    reported: Mutex<f64>,
    /// The first piece of the shard that no thread has claimed.
    pub unclaimed: AtomicU64,
    /// Pieces from here on can no longer change the answer.
    pub needless_from: AtomicU64,
}

/// One thread's record of how long its steps take.
#[derive(Default)]
pub(super) struct Pace {
    stride: u64,
    checked: Option<Instant>,
    reported: Option<Instant>,
}

impl<'a> Watch<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self {
            options,
            steps_granted: AtomicU64::new(0),
            reported: Mutex::new(0.0),
            unclaimed: AtomicU64::new(0),
            needless_from: AtomicU64::new(u64::MAX),
        }
    }

    /// How many steps, at least one, a thread may take before it asks again.
    pub fn grant(&self, pace: &mut Pace, fraction: &dyn Fn() -> f64) -> Result<u64, GaveUp> {
        let Limits { steps, deadline, cancel } = self.options.limits;
        if cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        let timed = deadline.is_some() || cancel.is_some();
        if timed || self.options.progress.is_some() {
            let now = Instant::now();
            if deadline.is_some_and(|deadline| now >= deadline) {
                return Err(GaveUp::Deadline);
            }
            let brisk = pace.checked.replace(now).is_some_and(|then| now - then < BETWEEN_CHECKS);
            let longest = if timed { LONGEST_TIMED_STRIDE } else { LONGEST_STRIDE };
            pace.stride = if brisk { pace.stride * 2 } else { pace.stride / 8 }.clamp(1, longest);
            if now - *pace.reported.get_or_insert(now) >= BETWEEN_REPORTS {
                pace.reported = Some(now);
                self.report(fraction());
            }
        } else {
            pace.stride = (pace.stride * 2).clamp(1, LONGEST_STRIDE);
        }
        let Some(most) = steps else { return Ok(pace.stride) };
        match most.saturating_sub(self.steps_granted.fetch_add(pace.stride, Relaxed)) {
            0 => Err(GaveUp::Steps),
            left => Ok(left.min(pace.stride)),
        }
    }

    /// Passes `fraction` on, if it is news.
    pub fn report(&self, fraction: f64) {
        let Some(progress) = &self.options.progress else { return };
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if fraction > *reported {
            *reported = fraction.min(1.0);
            progress(*reported);
        }
    }
}
