//! How a search is to run, kept until its index is built.

use crate::perm::{Limited, Limits, Problem, Search, Shard};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(super) struct Settings<'a> {
    pub limits: Limits<'a>,
    pub is_limited: bool,
    pub shard: Shard,
    pub seed: Option<u64>,
    pub any_order: bool,
    pub progress: Option<Arc<dyn Fn(f64) + Send + Sync + 'a>>,
}

impl<'a> Settings<'a> {
    /// Whether the whole search runs in order, to its end, and unobserved.
    pub fn is_plain(&self) -> bool {
        !self.is_limited
            && self.shard == Shard::default()
            && self.seed.is_none()
            && self.progress.is_none()
    }

    /// A search of `problem` with these settings.
    pub fn search<P: Problem>(self, problem: P) -> Search<'a, P, Limited> {
        let mut search = Search::new(problem).within(self.limits).shard(self.shard);
        if let Some(seed) = self.seed {
            search = search.seed(seed);
        }
        match self.progress {
            Some(report) => search.on_progress(move |done| report(done)),
            None => search,
        }
    }
}

impl fmt::Debug for Settings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("limits", &self.limits)
            .field("shard", &self.shard)
            .field("seed", &self.seed)
            .field("any_order", &self.any_order)
            .finish_non_exhaustive()
    }
}
