//! Counts the last two rows of a rectangle where no word may be used twice.
//!
//! Two slots can hold the same word only if they start alike, which is rare. Each such chance is a
//! *clash*: a test of the upper word and a test of the lower, which together mean a repeat.
//!
//! ```text
//! t a l e     Column 0 starts like row 0, so it repeats "tale" under every upper word that starts
//! a r i d     with "l", together with every lower word that starts with "e".
//! . . . .
//! . . . .
//! ```
//!
//! `scan` lists the clashes or clears their pairs from the table, and `counter` counts the pairs
//! that meet a listed one, to be subtracted from all pairs. On a dictionary that is up to 14 times
//! as fast as checking each grid. On a sparse list, where few paths have any pair, it takes up to
//! 1.7 times as long.

mod clash;
mod counter;
mod scan;

use super::last_rows::LastRows;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;
use clash::Clash;
use counter::ClashCounter;
use scan::{ClashScan, double_endings};

/// The last two rows cannot be counted in bulk, so the search must list them.
pub(super) struct MustList;

/// What is kept between counts.
#[derive(Clone)]
pub(super) struct Clashes {
    double_endings: Vec<u64>,
    found: Vec<Clash>,
    counter: ClashCounter,
}

impl Clashes {
    pub fn new(index: &Index) -> Self {
        debug_assert!(!index.has_pattern_or_required(), "equal terms must be equal words");
        Self {
            double_endings: double_endings(index.down()),
            found: Vec::new(),
            counter: ClashCounter::default(),
        }
    }

    /// The pairs of `rows` that repeat no word, below the rows of `path` and with the columns at
    /// `nodes`. It fails if counting would take too long, or a clash is over a word that is listed
    /// twice. Either way, pairs that repeat a word may have been cleared from the table of `rows`.
    pub fn count_pairs_without_repeats(
        &mut self,
        index: &Index,
        path: &[WordId],
        nodes: &[NodeId],
        rows: &mut LastRows<'_>,
    ) -> Result<u64, MustList> {
        rows.transpose_upper();
        let scan = ClashScan::new(index, path, nodes, rows, &mut self.found);
        scan.list_or_forbid(&self.double_endings)?;
        let clashing = self.counter.count(rows, &self.found)?;
        Ok(rows.count_pairs() - clashing)
    }
}
