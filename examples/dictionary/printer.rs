//! Printing grids from many threads, promptly and in bulk.

use crate::common;
use gridperm::perm::GaveUp;
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

const FULL_BATCH: usize = 1 << 16;

/// Gathers grids, and writes them when many wait or on [`flush`](Self::flush).
pub struct Printer {
    pub bar: ProgressBar,
    /// Set when the output is closed or full, to cancel the search.
    pub has_failed: AtomicBool,
    failure: OnceLock<io::Error>,
    has_written: AtomicBool,
    /// One for each thread, so that they do not wait for each other.
    batches: Vec<Mutex<Batch>>,
    one_line: bool,
}

#[derive(Default)]
#[repr(align(128))] // Keeps threads off each other's cache lines.
struct Batch {
    text: String,
    grids_so_far: u64,
}

/// This thread's index, and the number of threads.
fn thread() -> (usize, usize) {
    #[cfg(feature = "rayon")]
    return (rayon::current_thread_index().unwrap_or(0), rayon::current_num_threads());
    #[cfg(not(feature = "rayon"))]
    (0, 1)
}

fn lock(batch: &Mutex<Batch>) -> MutexGuard<'_, Batch> {
    batch.lock().expect("no thread panics")
}

impl Printer {
    pub fn new(one_line: bool) -> Self {
        Self {
            bar: common::progress_bar(1000),
            has_failed: AtomicBool::new(false),
            failure: OnceLock::new(),
            has_written: AtomicBool::new(false),
            batches: (0..thread().1).map(|_| Mutex::default()).collect(),
            one_line,
        }
    }

    pub fn print(&self, rows: &[impl AsRef<str>]) {
        let Batch { text, grids_so_far } = &mut *lock(&self.batches[thread().0]);
        if !self.one_line {
            text.push('\n');
        }
        for (index, row) in rows.iter().enumerate() {
            text.push_str(row.as_ref());
            text.push(if self.one_line && index + 1 < rows.len() { ' ' } else { '\n' });
        }
        *grids_so_far += 1;
        if text.len() > FULL_BATCH {
            self.write(text);
        }
    }

    pub fn flush(&self) {
        self.batches.iter().for_each(|batch| self.write(&mut lock(batch).text));
    }

    fn write(&self, text: &mut String) {
        let write = || {
            let mut out = io::stdout().lock();
            // An empty line goes before each grid but the first.
            let is_first = !self.has_written.swap(true, Relaxed);
            out.write_all(if is_first { text.trim_start() } else { text.as_str() }.as_bytes())
        };
        if !text.is_empty()
            && let Err(error) = self.bar.suspend(write)
        {
            self.failure.get_or_init(|| error);
            self.has_failed.store(true, Relaxed);
        }
        text.clear();
    }

    /// Writes what is left, and gives the number of grids.
    pub fn finish(mut self, outcome: Result<(), GaveUp>) -> common::Result<u64> {
        self.flush();
        if let Some(error) = self.failure.take() {
            return Err(error.into());
        }
        let found = self.batches.iter().map(|batch| lock(batch).grids_so_far).sum();
        outcome.map_err(|gave_up| format!("{gave_up}, having found {found}"))?;
        Ok(found)
    }
}
