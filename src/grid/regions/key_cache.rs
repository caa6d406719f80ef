//! [`KeyCache`]: drops most repeats from a stream of keys, so that few are left to sort.
//!
//! A label, or a pair of them, comes up again in every row that it crosses. A direct-mapped cache
//! with room for a few rows' keys catches nearly all of those repeats. A key that was pushed out is
//! only given a second id, so unlike a hash table the cache never probes, grows or degrades.

/// 16 bytes each, so that the largest cache fits a second-level one.
const MOST_SLOTS: usize = 1 << 14;

/// No key has this value.
const VACANT: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    pub id: usize,
}

pub(super) struct KeyCache {
    slots: Vec<Entry>,
    /// Every id that was given out, in order.
    entries: Vec<Entry>,
}

impl KeyCache {
    /// A cache for the keys that come from so many `runs` in rows of `cols` cells.
    pub fn new(cols: usize, runs: usize) -> Self {
        let slots = runs.min(cols.saturating_mul(8)).clamp(1, MOST_SLOTS).next_power_of_two();
        Self { slots: vec![Entry { key: VACANT, id: 0 }; slots], entries: Vec::new() }
    }

    /// An id for `key`, most often the one that it had last time. Ids count up from 0.
    #[inline(always)]
    pub fn id(&mut self, key: u64) -> usize {
        debug_assert!(key != VACANT && self.slots.len().is_power_of_two());
        // Fibonacci hashing, whose top bits are the best mixed.
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MOST_SLOTS.ilog2());
        let last = self.slots.len() - 1;
        let slot = &mut self.slots[hash as usize & last];
        if slot.key != key {
            *slot = Entry { key, id: self.entries.len() };
            self.entries.push(*slot);
        }
        slot.id
    }

    /// Every id with its key, in the order of the keys.
    pub fn into_sorted(mut self) -> Vec<Entry> {
        self.entries.sort_unstable_by_key(|entry| entry.key);
        self.entries
    }
}
