//! Checks the limits at every step, without reading the clock or a shared counter at every step.
//!
//! A thread is granted an *allowance* of steps at a time. Within it, a step only counts down and
//! reads two flags. Allowances double from 1, so that a short search takes few steps from other
//! threads.

use super::limits::GaveUp;
use super::monitor::{LimitFlags, Monitor};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// The most steps that a thread is granted at once, if it has other threads or progress to heed.
const LARGEST_ALLOWANCE: u64 = 4096;
const GENEROUS_ALLOWANCE: u64 = 1 << 20;
/// Reading the clock for this many steps takes about as long as starting the alarm's thread.
const STEPS_BEFORE_ALARM: u64 = 1024;
const BETWEEN_CLOCK_READINGS: Duration = Duration::from_micros(100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(25);
/// `Instant::now` panics on WebAssembly without an operating system.
const HAS_CLOCK: bool =
    !cfg!(all(target_family = "wasm", any(target_os = "unknown", target_os = "none")));
const GRANTS_BETWEEN_REPORTS_WITHOUT_CLOCK: u64 = 16;

/// The steps that one thread may still take, and when it should report progress.
#[derive(Default)]
pub(in crate::perm) struct StepBudget {
    steps_left: u64,
    /// How many steps the latest grant asked for.
    allowance: u64,
    /// Whether every grant asks for a `GENEROUS_ALLOWANCE`.
    is_generous: bool,
    grants: u64,
    granted_at: Option<Instant>,
    reported_at: Option<Instant>,
    report_is_due: bool,
}

impl StepBudget {
    /// For the only thread of a search. Unless it reports progress, nothing is gained by stopping
    /// it for a grant.
    pub fn alone(monitor: &Monitor<'_>) -> Self {
        Self { is_generous: monitor.options().progress.is_none(), ..Self::default() }
    }

    /// Takes a step, unless the allowance is used up or a flag is set. If it gives `false`, call
    /// [`step`](Self::step).
    #[inline(always)]
    pub fn try_step(&mut self, [cancel, alarm]: LimitFlags<'_>) -> bool {
        if self.steps_left == 0 || cancel.load(Relaxed) | alarm.load(Relaxed) {
            return false;
        }
        self.steps_left -= 1;
        true
    }

    /// The steps that are left of the allowance, for a dive to spend.
    #[inline(always)]
    pub fn steps_left(&mut self) -> &mut u64 {
        &mut self.steps_left
    }

    /// Takes a step, and asks for a new allowance if need be.
    #[inline]
    pub fn step(&mut self, monitor: &Monitor<'_>) -> Result<(), GaveUp> {
        if !self.try_step(monitor.limit_flags()) {
            self.steps_left = self.grant(monitor)? - 1;
        }
        Ok(())
    }

    /// Takes a step of dividing the search. A resumable search divides again in every run, so there
    /// it is free: otherwise a short run might never get further.
    pub fn step_to_divide(&mut self, monitor: &Monitor<'_>) -> Result<(), GaveUp> {
        if monitor.is_resumable() { monitor.options().limits.check() } else { self.step(monitor) }
    }

    /// Whether a report of progress has fallen due since the last call.
    pub fn take_report(&mut self) -> bool {
        std::mem::take(&mut self.report_is_due)
    }

    /// Checks every limit, and gives the steps, at least one, to take before the next grant.
    fn grant(&mut self, monitor: &Monitor<'_>) -> Result<u64, GaveUp> {
        monitor.options().limits.check()?;
        self.grants += 1;
        self.allowance = match self.is_generous {
            true => GENEROUS_ALLOWANCE,
            false => (self.allowance * 2).clamp(1, LARGEST_ALLOWANCE),
        };
        // Until the alarm runs, only `check` notices the deadline, so it must run at every step.
        if monitor.alarm().is_some_and(|alarm| self.grants < STEPS_BEFORE_ALARM || !alarm.start()) {
            self.allowance = 1;
        }
        if monitor.options().progress.is_some() {
            self.pace_reports();
        }
        match monitor.take_steps(self.allowance) {
            0 => Err(GaveUp::Steps),
            steps => Ok(steps),
        }
    }

    /// Notes when a report is due, and lowers the allowance if steps are slow.
    fn pace_reports(&mut self) {
        if !HAS_CLOCK {
            self.report_is_due |= self.grants.is_multiple_of(GRANTS_BETWEEN_REPORTS_WITHOUT_CLOCK);
            return;
        }
        let now = Instant::now();
        if self.granted_at.replace(now).is_some_and(|then| now - then > BETWEEN_CLOCK_READINGS) {
            self.allowance = self.allowance.div_ceil(16);
        }
        if now - *self.reported_at.get_or_insert(now) >= BETWEEN_REPORTS {
            self.reported_at = Some(now);
            self.report_is_due = true;
        }
    }
}
