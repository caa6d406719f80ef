//! How many cells melted in each hour, at one bit for each cell of the grid.
//!
//! A strip can melt a cell an hour, so a list of counts could take 8 bytes a cell. The counts are
//! kept in unary, and listed only on request:
//!
//! ```text
//! counts   4         4         1
//! ends     . . . #   . . . #   #
//! ```

use crate::Mask;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

#[derive(Clone)]
pub(super) struct HourlyCounts {
    /// One row, with a column for each cell in the order of melting. Each hour's last is set.
    ends: Mask,
    hours: usize,
    listed: OnceLock<Vec<usize>>,
}

impl HourlyCounts {
    /// No count may be 0, and together they may not pass `cells`.
    pub fn new(cells: usize, counts: impl Iterator<Item = usize>) -> Self {
        let mut ends = Mask::new(1, cells);
        let mut melted = 0;
        let mut hours = 0;
        for count in counts {
            debug_assert!(count > 0);
            melted += count;
            hours += 1;
            ends.set((0, melted - 1), true);
        }
        Self { ends, hours, listed: OnceLock::new() }
    }

    pub fn hours(&self) -> usize {
        self.hours
    }

    pub fn as_slice(&self) -> &[usize] {
        self.listed.get_or_init(|| {
            let mut counts = Vec::with_capacity(self.hours);
            let mut melted = 0;
            for end in self.ends.iter().take(self.hours) {
                counts.push(end.col + 1 - melted);
                melted = end.col + 1;
            }
            counts
        })
    }
}

impl PartialEq for HourlyCounts {
    fn eq(&self, other: &Self) -> bool {
        self.ends == other.ends
    }
}

impl Eq for HourlyCounts {}

impl Hash for HourlyCounts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ends.hash(state);
    }
}

impl fmt::Debug for HourlyCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
