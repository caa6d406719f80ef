//! [`LazyTable`]: numbers that are worked out when first read, in memory that is reused.

use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Default)]
pub(super) struct LazyTable {
    filled: OnceLock<Vec<u32>>,
    /// The memory of a table that is out of date. The lock lets a shared reference take it.
    spare: Mutex<Vec<u32>>,
}

impl LazyTable {
    /// `fill` is given what the table held before, if anything.
    #[inline(always)]
    pub fn get_or_fill(&self, fill: impl FnOnce(&mut Vec<u32>)) -> &[u32] {
        self.filled.get_or_init(|| {
            let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            fill(&mut spare);
            std::mem::take(&mut spare)
        })
    }

    #[inline]
    pub fn invalidate(&mut self) {
        if let Some(table) = self.filled.take() {
            self.spare = Mutex::new(table);
        }
    }
}

impl Clone for LazyTable {
    fn clone(&self) -> Self {
        Self { filled: self.filled.clone(), spare: Mutex::default() }
    }
}
