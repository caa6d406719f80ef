//! A radix heap: a priority queue whose keys never go below the last one taken.
//!
//! A key has four digits: the lowest of 10 bits, and the others of 8. It is filed by the highest
//! digit in which it differs from the last key, and by its value there. In decimal, with 1234 last:
//!
//! ```text
//! 1234   digit 0, value 4
//! 1238   digit 0, value 8      a bucket of digit 0 has only one key
//! 1405   digit 2, value 4      with all from 1400 to 1499
//! ```
//!
//! So the buckets are in order of their keys, and a bitmap finds the lowest. If that is not one of
//! digit 0, the start of its range becomes the last key, and its entries are filed again, each under
//! a lower digit. An entry moves at most three times, and with small costs seldom at all.
//!
//! A bucket is a linked list of blocks, all in one pool. So entries are read in sequence, and one
//! reservation serves whichever buckets fill.

use std::ops::Range;

const LOW_BITS: u32 = 10;
const LOW_BUCKETS: usize = 1 << LOW_BITS;
const BUCKETS: usize = LOW_BUCKETS + 3 * 256;

/// The slots in a block. Its first slot links it to another, and the rest are entries.
const BLOCK: usize = 16;

/// The end of a list. It looks like the end of a full block, so one test finds both.
const NONE: usize = 0;

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u32,
    /// In the first slot of a block, the block that it links to.
    cell: u32,
}

/// A block is known by its *end*, the slot after its last entry.
#[derive(Clone)]
pub(super) struct RadixHeap {
    last_key: u32,
    /// The newest block of each bucket. Each links to an older one, which is full.
    ends: [u32; BUCKETS],
    /// A bit for each bucket that has an entry.
    occupied: [u64; BUCKETS / 64],
    /// A bit for each word of `occupied` that is not 0.
    occupied_words: u32,
    /// The blocks that can be used again.
    free: usize,
    pool: Vec<Slot>,
}

impl RadixHeap {
    /// An empty heap, with room for a small search.
    #[inline]
    pub fn new() -> Self {
        Self {
            last_key: 0,
            ends: [NONE as u32; BUCKETS],
            occupied: [0; BUCKETS / 64],
            occupied_words: 0,
            free: NONE,
            pool: Vec::with_capacity(32 * BLOCK),
        }
    }

    /// Empties the heap, and makes room for so many entries at once.
    pub fn reset(&mut self, entries: usize) {
        while let Some(bucket) = self.lowest_bucket() {
            self.set_end(bucket, NONE);
        }
        self.last_key = 0;
        self.free = NONE;
        self.pool.clear();
        // One block is read while others are written.
        self.pool.reserve_exact(BLOCK * (entries / (BLOCK - 1) + entries.min(BUCKETS) + 1));
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, cell: u32) {
        debug_assert!(key >= self.last_key);
        let bucket = match ((key ^ self.last_key) >> LOW_BITS).checked_ilog2() {
            None => key as usize % LOW_BUCKETS,
            Some(bit) => {
                let value = (key >> LOW_BITS >> (bit / 8 * 8)) as u8;
                LOW_BUCKETS + bit as usize / 8 * 256 + usize::from(value)
            }
        };
        let mut end = self.ends[bucket] as usize;
        if end.is_multiple_of(BLOCK) {
            end = self.add_block(bucket, end);
        }
        self.pool[end] = Slot { key, cell };
        self.ends[bucket] = end as u32 + 1;
    }

    /// Gives a bucket an empty block, which links to `older`.
    #[inline(always)]
    fn add_block(&mut self, bucket: usize, older: usize) -> usize {
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64);
        if self.free == NONE {
            self.grow();
        }
        let block = self.free;
        self.free = self.relink(block, older);
        start_of(block) + 1
    }

    #[cold]
    fn grow(&mut self) {
        self.pool.extend([Slot::default(); BLOCK]);
        self.free = u32::try_from(self.pool.len()).expect("under 2³² cells wait") as usize;
    }

    /// Links a block to another, and gives what it linked to before.
    #[inline(always)]
    fn relink(&mut self, block: usize, to: usize) -> usize {
        std::mem::replace(&mut self.pool[start_of(block)].cell, to as u32) as usize
    }

    /// Gives `take` all the cells with the least key, oldest first. `None` if the heap is empty.
    #[inline(always)]
    pub fn pop_all(&mut self, mut take: impl FnMut(u32)) -> Option<()> {
        let bucket = self.bucket_of_least_key()?;
        self.drain(bucket, |heap, entries| {
            heap.pool[entries].iter().for_each(|slot| take(slot.cell))
        });
        Some(())
    }

    /// Takes the newest cell with the least key.
    #[inline(always)]
    pub fn pop_newest(&mut self) -> Option<u32> {
        let bucket = self.bucket_of_least_key()?;
        let end = self.ends[bucket] as usize - 1;
        if end % BLOCK == 1 {
            let older = self.relink(end, self.free);
            self.free = end;
            self.set_end(bucket, older);
        } else {
            self.ends[bucket] = end as u32;
        }
        Some(self.pool[end].cell)
    }

    /// The bucket that has the least key and no other.
    #[inline(always)]
    fn bucket_of_least_key(&mut self) -> Option<usize> {
        loop {
            match self.lowest_bucket()? {
                bucket @ ..LOW_BUCKETS => return Some(bucket),
                bucket => self.refile(bucket),
            }
        }
    }

    #[inline(always)]
    fn lowest_bucket(&self) -> Option<usize> {
        let word = self.occupied_words.trailing_zeros() as usize;
        Some(64 * word + self.occupied.get(word)?.trailing_zeros() as usize)
    }

    /// Files the entries of the lowest bucket under lower digits.
    fn refile(&mut self, bucket: usize) {
        let lower_bits = LOW_BITS + 8 * ((bucket - LOW_BUCKETS) / 256) as u32;
        self.last_key = self.pool[self.ends[bucket] as usize - 1].key >> lower_bits << lower_bits;
        self.drain(bucket, |heap, entries| {
            for slot in entries {
                let Slot { key, cell } = heap.pool[slot];
                heap.push(key, cell);
            }
        });
    }

    /// Empties a bucket, and gives `visit` the slots of each block, oldest first.
    #[inline(always)]
    fn drain(&mut self, bucket: usize, mut visit: impl FnMut(&mut Self, Range<usize>)) {
        let mut block = self.ends[bucket] as usize;
        self.set_end(bucket, NONE);
        let mut oldest = NONE;
        while block != NONE {
            let older = self.relink(block, oldest);
            oldest = block;
            block = older;
        }
        while oldest != NONE {
            visit(self, start_of(oldest) + 1..oldest);
            let newer = self.relink(oldest, self.free);
            self.free = oldest;
            oldest = newer;
        }
    }

    /// Sets the end of a bucket that had entries, and clears its bits if it now has none.
    #[inline(always)]
    fn set_end(&mut self, bucket: usize, end: usize) {
        self.ends[bucket] = end as u32;
        let word = &mut self.occupied[bucket / 64];
        *word &= !(u64::from(end == NONE) << (bucket % 64));
        self.occupied_words &= !(u32::from(*word == 0) << (bucket / 64));
    }
}

/// The first slot of the block with this end.
#[inline(always)]
fn start_of(end: usize) -> usize {
    (end - 1) / BLOCK * BLOCK
}
