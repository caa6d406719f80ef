//! The peak memory of a job: how far it raises the resident set, on Linux, to about 0.2 MB.
//!
//! A counting allocator would distort the times, as allocation-counter copies on every `realloc`
//! and writes every zeroed page. So the bench first runs itself as a *probe*, with an allocator that
//! gives freed pages back at once. The probe prints a line for each row, and times nothing.

use std::process::{Command, Stdio};
use std::{env, fs, vec};

const PROBE: &str = "--memory-probe";
const KEEP_NO_FREED_PAGES: &str =
    "glibc.malloc.mmap_threshold=4096:glibc.malloc.trim_threshold=0:glibc.malloc.top_pad=0";

pub enum Memory {
    Probe,
    /// What the probe found for the rows to come.
    Known(vec::IntoIter<Option<u64>>),
}

impl Memory {
    pub fn new() -> Self {
        if env::args().any(|arg| arg == PROBE) {
            return Self::Probe;
        }
        let mut probe = Command::new(env::current_exe().unwrap());
        probe.args(env::args().skip(1)).arg(PROBE).env("GLIBC_TUNABLES", KEEP_NO_FREED_PAGES);
        let output = probe.stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success(), "the memory probe failed");
        let lines = String::from_utf8(output.stdout).unwrap();
        Self::Known(Vec::from_iter(lines.lines().map(|line| line.parse().ok())).into_iter())
    }

    pub fn is_probe(&self) -> bool {
        matches!(self, Self::Probe)
    }

    /// The peak of the next row, whose job this is.
    pub fn peak_kib(&mut self, job: &mut dyn FnMut()) -> Option<u64> {
        match self {
            Self::Known(peaks) => peaks.next()?,
            Self::Probe => {
                let peak = measure(job);
                println!("{}", peak.map_or(String::new(), |kib| kib.to_string()));
                peak
            }
        }
    }
}

fn measure(job: &mut dyn FnMut()) -> Option<u64> {
    // The first call also brings in the job's code.
    job();
    // This sets the peak to what is resident now.
    fs::write("/proc/self/clear_refs", "5").ok()?;
    let before = resident_peak_kib()?;
    job();
    Some(resident_peak_kib()?.saturating_sub(before))
}

fn resident_peak_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
