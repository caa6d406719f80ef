//! Printing grids from many threads, promptly and in bulk.

use crate::args::Args;
use crate::common;
use gridperm::square::columns;
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

const FULL_BATCH: usize = 1 << 16;

/// Gathers grids, and writes them when many wait or on [`flush`](Self::flush).
pub struct Printer<'s> {
    pub bar: ProgressBar,
    /// Set when the output is closed or full, to cancel the search.
    stop: &'s AtomicBool,
    failure: OnceLock<io::Error>,
    has_written: AtomicBool,
    /// One for each thread, so that they do not wait for each other.
    batches: Vec<Mutex<Batch>>,
    one_line: bool,
    shows_columns: bool,
}

#[derive(Default)]
#[repr(align(128))] // Keeps threads off each other's cache lines.
struct Batch {
    text: String,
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

impl<'s> Printer<'s> {
    pub fn new(args: &Args, stop: &'s AtomicBool) -> Self {
        Self {
            bar: common::progress_bar(1000),
            stop,
            failure: OnceLock::new(),
            has_written: AtomicBool::new(false),
            batches: (0..thread().1).map(|_| Mutex::default()).collect(),
            one_line: args.one_line,
            shows_columns: args.show_columns,
        }
    }

    pub fn print(&self, rows: &[impl AsRef<str>], score: Option<f64>) {
        let text = &mut lock(&self.batches[thread().0]).text;
        let separator = if self.one_line { ' ' } else { '\n' };
        if !self.one_line {
            text.push('\n');
        }
        let mut add = |line: &str| {
            text.push_str(line);
            text.push(separator);
        };
        rows.iter().for_each(|row| add(row.as_ref()));
        if self.shows_columns {
            add(&format!("down: {}", columns(rows).join(" ")));
        }
        if let Some(score) = score {
            add(&format!("score: {score}"));
        }
        text.pop();
        text.push('\n');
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
            self.stop.store(true, Relaxed);
        }
        text.clear();
    }

    /// Writes what is left, and fails if anything could not be written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.failure.take().map_or_else(|| io::stdout().flush(), Err)
    }
}
