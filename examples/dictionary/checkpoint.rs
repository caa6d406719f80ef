//! A checkpoint in a JSON file, which is always whole.

use crate::common;
use gridperm::square::GridCheckpoint;
use std::error::Error;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::{fs, process};

#[derive(Clone, Copy)]
pub struct File<'p>(pub &'p Path);

impl File<'_> {
    /// What the file holds, or a new checkpoint if there is no file.
    pub fn open(self) -> common::Result<GridCheckpoint> {
        let checkpoint = match fs::read(self.0) {
            Ok(json) => decode(&json).map_err(|error| self.blame(error))?,
            Err(error) if error.kind() == ErrorKind::NotFound => GridCheckpoint::new(),
            Err(error) => return Err(self.blame(error)),
        };
        // A file that cannot be written should fail now, and not after hours of work.
        self.save(&checkpoint)?;
        Ok(checkpoint)
    }

    /// Writes another file and renames it, so that a crash leaves the old checkpoint or the new.
    pub fn save(self, checkpoint: &GridCheckpoint) -> common::Result {
        let json = encode(checkpoint)?;
        let mut draft = self.0.as_os_str().to_owned();
        draft.push(format!(".{}.tmp", process::id()));
        let written = fs::File::create(&draft)
            .and_then(|mut file| file.write_all(&json).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&draft, self.0));
        written.map_err(|error| {
            // The first error is the one to report.
            let _ = fs::remove_file(&draft);
            self.blame(error)
        })
    }

    /// Puts the file's name before an error.
    pub fn blame(self, error: impl Display) -> Box<dyn Error> {
        format!("{}: {error}", self.0.display()).into()
    }
}

#[cfg(feature = "serde")]
fn decode(json: &[u8]) -> common::Result<GridCheckpoint> {
    serde_json::from_slice(json).map_err(|error| format!("not a usable checkpoint: {error}").into())
}

#[cfg(feature = "serde")]
fn encode(checkpoint: &GridCheckpoint) -> common::Result<Vec<u8>> {
    Ok(serde_json::to_vec(checkpoint)?)
}

#[cfg(not(feature = "serde"))]
const NEEDS_SERDE: &str = "--checkpoint needs a build with `--features serde`";

#[cfg(not(feature = "serde"))]
fn decode(_: &[u8]) -> common::Result<GridCheckpoint> {
    Err(NEEDS_SERDE.into())
}

#[cfg(not(feature = "serde"))]
fn encode(_: &GridCheckpoint) -> common::Result<Vec<u8>> {
    Err(NEEDS_SERDE.into())
}
