//! Enforces limits and reports progress, without reading the clock at every step.

use super::alarm::Alarm;
use super::{GaveUp, Limits, Shard};
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The most steps that a thread is granted at once.
const LONGEST_STRIDE: u64 = 4096;
/// Reading the clock for this many steps takes about as long as starting the alarm's thread.
const STEPS_BEFORE_ALARM: u64 = 1024;
const BETWEEN_CLOCK_READINGS: Duration = Duration::from_micros(100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(25);
/// `Instant::now` panics on WebAssembly without an operating system.
const HAS_CLOCK: bool =
    !cfg!(all(target_family = "wasm", any(target_os = "unknown", target_os = "none")));
const GRANTS_BETWEEN_REPORTS_WITHOUT_CLOCK: u64 = 16;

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
    /// Present if there is a deadline.
    alarm: Option<Alarm>,
    steps_granted: AtomicU64,
    reported: Mutex<f64>,
    /// Subtrees from this place on can no longer change the answer.
    pub needless_from: AtomicUsize,
}

/// The caller's flag and the alarm's. Each is read before every step.
pub(super) type StopFlags<'w> = [&'w AtomicBool; 2];

impl<'a> Watch<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self {
            alarm: options.limits.deadline.map(|_| Alarm::default()),
            options,
            steps_granted: AtomicU64::new(0),
            reported: Mutex::new(0.0),
            needless_from: AtomicUsize::new(usize::MAX),
        }
    }

    pub fn is_sharded(&self) -> bool {
        self.options.shard.count > 1
    }

    #[inline]
    pub fn is_needless(&self, subtree: usize) -> bool {
        subtree >= self.needless_from.load(Relaxed)
    }

    #[inline]
    pub fn stop_flags(&self) -> StopFlags<'_> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        [
            self.options.limits.cancel.unwrap_or(&NEVER),
            self.alarm.as_ref().map_or(&NEVER, Alarm::flag),
        ]
    }

    /// Passes `fraction` on, if it is news and no other report is under way. Waiting for that one
    /// could deadlock: a callback that blocks in rayon may run another part of this very search.
    pub fn report(&self, fraction: f64) {
        if let Some(progress) = &self.options.progress
            && let Ok(mut reported) = self.reported.try_lock()
            && fraction > *reported
        {
            *reported = fraction.min(1.0);
            progress(*reported);
        }
    }
}

/// One thread's allowance of steps. It is granted a stride of them at a time.
#[derive(Default)]
pub(super) struct Meter {
    steps_left: u64,
    stride: u64,
    grants: u64,
    granted_at: Option<Instant>,
    reported_at: Option<Instant>,
    report_is_due: bool,
}

impl Meter {
    /// Takes a step, unless that needs the closer look of [`step`](Self::step).
    #[inline(always)]
    pub fn try_step(&mut self, [cancel, alarm]: StopFlags<'_>) -> bool {
        if self.steps_left == 0 || cancel.load(Relaxed) | alarm.load(Relaxed) {
            return false;
        }
        self.steps_left -= 1;
        true
    }

    #[inline]
    pub fn step(&mut self, watch: &Watch<'_>) -> Result<(), GaveUp> {
        if !self.try_step(watch.stop_flags()) {
            self.steps_left = self.grant(watch)? - 1;
        }
        Ok(())
    }

    /// Whether it is time to report progress. Asking starts the next interval.
    pub fn take_report(&mut self) -> bool {
        std::mem::take(&mut self.report_is_due)
    }

    /// Checks every limit, and gives the steps, at least one, to take before the next grant.
    fn grant(&mut self, watch: &Watch<'_>) -> Result<u64, GaveUp> {
        let Limits { steps, deadline, cancel } = watch.options.limits;
        if cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        self.grants += 1;
        self.stride = (self.stride * 2).clamp(1, LONGEST_STRIDE);
        if let Some((deadline, alarm)) = deadline.zip(watch.alarm.as_ref()) {
            if Instant::now() >= deadline {
                return Err(GaveUp::Deadline);
            }
            if self.grants < STEPS_BEFORE_ALARM || !alarm.set(deadline) {
                self.stride = 1;
            }
        }
        if watch.options.progress.is_some() {
            self.pace_reports();
        }
        let Some(most) = steps else { return Ok(self.stride) };
        match most.saturating_sub(watch.steps_granted.fetch_add(self.stride, Relaxed)) {
            0 => Err(GaveUp::Steps),
            left => Ok(left.min(self.stride)),
        }
    }

    /// Notes when a report is due, and shortens the stride if steps are slow.
    fn pace_reports(&mut self) {
        if !HAS_CLOCK {
            self.report_is_due |= self.grants.is_multiple_of(GRANTS_BETWEEN_REPORTS_WITHOUT_CLOCK);
            return;
        }
        let now = Instant::now();
        if self.granted_at.replace(now).is_some_and(|then| now - then > BETWEEN_CLOCK_READINGS) {
            self.stride = self.stride.div_ceil(16);
        }
        if now - *self.reported_at.get_or_insert(now) >= BETWEEN_REPORTS {
            self.reported_at = Some(now);
            self.report_is_due = true;
        }
    }
}
