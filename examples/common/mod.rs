//! What the examples share: reading text, choosing a topology, drawing, ending cleanly and showing
//! progress.

// No example uses all of it.
#![allow(dead_code)]

pub mod drawing;
pub mod layout;

use clap::Parser;
use gridperm::Topology;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

/// A result whose error is ready to show to the user.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Runs an example with its arguments. An error becomes one line on standard error and a failing
/// exit code; a closed pipe ends it quietly. Print with `writeln!(out, ..)?`, as `println!` panics
/// on a closed pipe, and give any other `io::Error` the name of its file.
pub fn run<Args: Parser>(example: impl FnOnce(Args) -> Result) -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => example(args),
        Err(help) if !help.use_stderr() => help.print().map_err(Into::into),
        Err(usage) => usage.exit(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(_) => note(&format!("error: standard output: {error}")),
        None => note(&format!("error: {error}")),
    }
    ExitCode::FAILURE
}

/// Writes one line to standard error, in one piece so that other output cannot split it.
pub fn note(line: &str) {
    // Nowhere is left to report a failure to write this.
    let _ = io::stderr().write_all((printable(line) + "\n").as_bytes());
}

/// Escapes control characters, so that quoted input cannot break the line or drive the terminal.
fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The name and the bytes of `path`, or of standard input if there is none or it is `-`.
pub fn read_bytes(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => (path.display().to_string(), std::fs::read(path)),
        None => {
            let mut bytes = Vec::new();
            ("standard input".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        }
    };
    let bytes = bytes.map_err(|error| format!("{name}: {error}"))?;
    Ok((name, bytes))
}

/// The text of a file or of standard input.
pub struct Input {
    name: String,
    pub text: String,
}

impl Input {
    /// Reads `path`, or standard input if there is none or it is `-`, as UTF-8 or as UTF-16 with a
    /// byte-order mark.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let (name, bytes) = read_bytes(path)?;
        Self::decode(name, &bytes)
    }

    /// The text in what [`read_bytes`] gave.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        // Binary files and unmarked UTF-16 can pass for UTF-8, but no text holds a NUL.
        if malformed || text.contains('\0') {
            let line = text.split(['\u{fffd}', '\0']).next().unwrap_or("").split('\n').count();
            let cause = "the encoding is not UTF-8, or UTF-16 with a byte-order mark";
            return Err(format!("{name}: line {line}: {cause}; save the file as UTF-8").into());
        }
        Ok(Self { name, text: text.into_owned() })
    }

    /// Puts the input's name before an error: `input.text.parse().map_err(|e| input.blame(e))?`.
    pub fn blame(&self, error: impl Display) -> Box<dyn Error> {
        format!("{}: {error}", self.name).into()
    }
}

/// A bar of `steps` steps on standard error. It shows only on a terminal, and clears when dropped.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed} {msg}")
        .expect("the template is valid");
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Moves a bar to a `fraction` of its length, from 0 to 1.
pub fn show_fraction(bar: &ProgressBar, fraction: f64) {
    bar.set_position((fraction * bar.length().unwrap_or(0) as f64) as u64);
}

/// The topology that the flags `--diagonals` and `--hexagons` ask for. Hexagons have no corners to
/// connect at.
pub fn topology(diagonals: bool, hexagons: bool) -> Topology {
    match (hexagons, diagonals) {
        (true, _) => Topology::SIX,
        (false, true) => Topology::EIGHT,
        (false, false) => Topology::FOUR,
    }
}
