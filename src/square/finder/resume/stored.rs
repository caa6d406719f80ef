//! The stored form of a [`GridCheckpoint`], which `docs/formats.md` describes.

use super::checkpoint::{GridCheckpoint, Owner};
use crate::perm::{Checkpoint, CheckpointError};
use crate::square::finder::best::{Leader, ScoredGrid};
use crate::square::fingerprint::Fingerprint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "GridCheckpoint")]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    request: Option<Owner>,
    best: Vec<StoredLeader>,
    /// Of `request` and `best`. The search has its own.
    checksum: u64,
    search: Checkpoint,
}

#[derive(Serialize, Deserialize)]
struct StoredLeader {
    /// As text, since not every format reads a float back exactly.
    score: String,
    rows: Vec<String>,
    ranks: Vec<u32>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(CheckpointError::UnknownVersion(other))),
    }
}

fn checksum(request: Option<Owner>, best: &[StoredLeader]) -> u64 {
    let mut hash = Fingerprint::new();
    if let Some(Owner { options, words, scores }) = request {
        [options, words].into_iter().chain(scores).for_each(|number| hash.add_number(number));
    }
    for StoredLeader { score, rows, ranks } in best {
        rows.iter().chain([score]).for_each(|text| hash.add_text(text));
        ranks.iter().for_each(|&rank| hash.add_number(rank.into()));
    }
    hash.finish()
}

impl Stored {
    /// `None` if it is damaged.
    fn open(self) -> Option<GridCheckpoint> {
        if self.checksum != checksum(self.request, &self.best) {
            return None;
        }
        let leader = |StoredLeader { score, rows, ranks }| {
            Some(Leader { grid: ScoredGrid { rows, score: score.parse().ok()? }, tie_ranks: ranks })
        };
        let leaders = self.best.into_iter().map(leader).collect::<Option<_>>()?;
        Some(GridCheckpoint { owner: self.request, search: self.search, leaders })
    }
}

impl Serialize for GridCheckpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |Leader { grid, tie_ranks }| StoredLeader {
            score: grid.score.to_string(),
            rows: grid.rows,
            ranks: tie_ranks,
        };
        let Self { owner: request, search, leaders } = self.clone();
        let best = Vec::from_iter(leaders.into_iter().map(stored));
        let checksum = checksum(request, &best);
        Stored { version: VERSION, request, best, checksum, search }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GridCheckpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let checkpoint = Stored::deserialize(deserializer)?.open();
        checkpoint.ok_or_else(|| de::Error::custom(CheckpointError::Damaged))
    }
}
