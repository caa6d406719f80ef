//! A flag that a sleeping thread sets at a deadline.
//!
//! Any step of a search may be the first slow one, so a deadline must be checked before each.
//! Reading the clock takes longer than most steps do, and reading a flag next to nothing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Instant;

#[derive(Default)]
pub(super) struct Alarm {
    rung: Arc<AtomicBool>,
    /// Dropping the sender ends the thread. `None` if no thread could be started.
    thread: OnceLock<Option<Sender<()>>>,
}

impl Alarm {
    pub fn flag(&self) -> &AtomicBool {
        &self.rung
    }

    /// Starts the thread on the first call, and says whether it could be started.
    pub fn set(&self, deadline: Instant) -> bool {
        let start = || {
            let (sender, receiver) = mpsc::channel();
            let rung = Arc::clone(&self.rung);
            let wait = move || {
                let outcome = receiver.recv_timeout(deadline.duration_since(Instant::now()));
                rung.store(outcome == Err(RecvTimeoutError::Timeout), Relaxed);
            };
            let thread = thread::Builder::new().name("gridperm deadline".to_owned());
            thread.spawn(wait).ok().map(|_| sender)
        };
        self.thread.get_or_init(start).is_some()
    }
}
