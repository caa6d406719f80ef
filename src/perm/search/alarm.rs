//! A flag that a sleeping thread sets at a deadline.
//!
//! Any step of a search may be the first slow one, so a deadline must be checked before each.
//! Reading the clock takes longer than most steps do, while reading a flag costs almost nothing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Instant;

pub(super) struct Alarm {
    deadline: Instant,
    is_due: Arc<AtomicBool>,
    /// Dropping the sender ends the thread. `None` if no thread could be started.
    thread: OnceLock<Option<Sender<()>>>,
}

impl Alarm {
    /// An alarm that does nothing until [`start`](Self::start).
    pub fn new(deadline: Instant) -> Self {
        Self { deadline, is_due: Arc::default(), thread: OnceLock::new() }
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.is_due
    }

    /// Starts the thread on the first call, and says whether it could be started.
    pub fn start(&self) -> bool {
        let deadline = self.deadline;
        let start = || {
            let (sender, receiver) = mpsc::channel();
            let is_due = Arc::clone(&self.is_due);
            let wait = move || {
                let outcome = receiver.recv_timeout(deadline.duration_since(Instant::now()));
                is_due.store(outcome == Err(RecvTimeoutError::Timeout), Relaxed);
            };
            let thread = thread::Builder::new().name("gridperm deadline".to_owned());
            thread.spawn(wait).ok().map(|_| sender)
        };
        self.thread.get_or_init(start).is_some()
    }
}
