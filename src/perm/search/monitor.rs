//! What the threads of one search share: its options, its limits and its progress.

use super::alarm::Alarm;
use super::frontier::Frontier;
use super::limits::Limits;
use super::shard::Shard;
use super::trail::Trail;
use crate::perm::cutoff::Cutoff;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// All that a caller can say about how a search runs.
#[derive(Clone, Default)]
pub(in crate::perm) struct Options<'a> {
    pub limits: Limits<'a>,
    pub shard: Shard,
    pub seed: Option<u64>,
    pub progress: Option<Arc<dyn Fn(f64) + Send + Sync + 'a>>,
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limits, shard, seed, .. } = self;
        f.debug_struct("Options")
            .field("limits", limits)
            .field("shard", shard)
            .field("seed", seed)
            .finish()
    }
}

pub(in crate::perm) struct Monitor<'a> {
    options: Options<'a>,
    /// Present if there is a deadline.
    alarm: Option<Alarm>,
    steps_granted: AtomicU64,
    /// The last fraction passed to the caller.
    reported: Mutex<f64>,
    cutoff: Cutoff,
    /// What each thread's trail starts as, if the search needs one.
    trail: Option<Trail>,
    is_resumable: bool,
}

/// The caller's cancel flag and the alarm's flag. Each is read before every step.
pub(super) type LimitFlags<'m> = [&'m AtomicBool; 2];

impl<'a> Monitor<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self {
            alarm: options.limits.deadline.map(Alarm::new),
            trail: options.seed.map(|seed| Trail::new(Some(seed), None)),
            is_resumable: false,
            options,
            steps_granted: AtomicU64::new(0),
            reported: Mutex::new(0.0),
            cutoff: Cutoff::new(),
        }
    }

    /// For a search that keeps its work, and has only `frontier` left if there is one.
    pub(super) fn resumable(options: Options<'a>, frontier: Option<Frontier>) -> Self {
        let trail = Some(Trail::new(options.seed, frontier));
        Self { trail, is_resumable: true, ..Self::new(options) }
    }

    pub fn is_resumable(&self) -> bool {
        self.is_resumable
    }

    pub(super) fn trail(&self) -> Option<Trail> {
        self.trail.clone()
    }

    pub fn options(&self) -> &Options<'a> {
        &self.options
    }

    pub fn is_sharded(&self) -> bool {
        self.options.shard.count() > 1
    }

    /// Which subtrees, by their place in depth-first order, can no longer change the answer.
    #[inline]
    pub fn cutoff(&self) -> &Cutoff {
        &self.cutoff
    }

    /// Present if there is a deadline.
    pub(super) fn alarm(&self) -> Option<&Alarm> {
        self.alarm.as_ref()
    }

    /// Takes up to `wanted` steps from the limit that all threads share, and says how many it got.
    pub fn take_steps(&self, wanted: u64) -> u64 {
        let Some(most) = self.options.limits.steps else { return wanted };
        most.saturating_sub(self.steps_granted.fetch_add(wanted, Relaxed)).min(wanted)
    }

    #[inline]
    pub fn limit_flags(&self) -> LimitFlags<'_> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        [
            self.options.limits.cancel.unwrap_or(&NEVER),
            self.alarm.as_ref().map_or(&NEVER, Alarm::flag),
        ]
    }

    /// Whether either of the limit flags can ever be set.
    #[inline]
    pub fn can_be_stopped(&self) -> bool {
        self.options.limits.cancel.is_some() || self.alarm.is_some()
    }

    /// Passes `fraction` on, if it has risen and no other report is under way. Waiting for that one
    /// could deadlock: a callback that blocks in rayon may run another part of the same search.
    pub fn report(&self, fraction: f64) {
        if let Some(progress) = &self.options.progress
            && let Ok(mut reported) = self.reported.try_lock()
            && fraction > *reported
        {
            *reported = fraction.min(1.0);
            progress(*reported);
        }
    }

    pub fn report_done(&self) {
        self.report(1.0);
    }
}
