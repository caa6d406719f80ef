//! The stored form of a [`Checkpoint`], which `docs/formats.md` describes.

use super::checkpoint::{Checkpoint, CheckpointError, Owner, Question};
use super::frontier::{Frontier, Place, Span};
use super::random::extend_hash;
use super::shard::Shard;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const VERSION: u32 = 1;
const QUESTIONS: [(Question, &str); 4] = [
    (Question::Count, "count"),
    (Question::Visit, "visit"),
    (Question::First, "first"),
    (Question::Best, "best"),
];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Checkpoint")]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    search: Option<StoredOwner>,
    count: u64,
    best: Option<Vec<[u32; 3]>>,
    left: Option<Vec<[u32; 5]>>,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Search")]
struct StoredOwner {
    question: String,
    /// In two halves, as is the seed: JavaScript and TOML cannot hold every `u64`.
    fingerprint: [u32; 2],
    seed: Option<[u32; 2]>,
    shard: [u32; 2],
}

/// Fails at the first field, before a later version's other fields give a less helpful error.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(CheckpointError::UnknownVersion(other))),
    }
}

fn halves(number: u64) -> [u32; 2] {
    [(number >> 32) as u32, number as u32]
}

fn from_halves([high, low]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl StoredOwner {
    fn new(owner: Owner) -> Self {
        let name = QUESTIONS.iter().find(|(question, _)| *question == owner.question);
        Self {
            question: name.expect("every question has a name").1.to_owned(),
            fingerprint: halves(owner.fingerprint),
            seed: owner.seed.map(halves),
            shard: [owner.shard.index(), owner.shard.count()],
        }
    }

    fn open(&self) -> Option<Owner> {
        Some(Owner {
            question: QUESTIONS.iter().find(|(_, name)| *name == self.question)?.0,
            fingerprint: from_halves(self.fingerprint),
            seed: self.seed.map(from_halves),
            shard: Shard::new(self.shard[0], self.shard[1]).ok()?,
        })
    }
}

impl Stored {
    fn new(checkpoint: &Checkpoint) -> Self {
        let place = |place: &Place| [place.index, place.width, place.split];
        let span =
            |span: &Span| [span.depth, span.places.start, span.places.end, span.width, span.split];
        let unchecked = Self {
            version: VERSION,
            search: checkpoint.owner.map(StoredOwner::new),
            count: checkpoint.count,
            best: checkpoint.best.as_ref().map(|best| best.iter().map(place).collect()),
            left: checkpoint.left.as_ref().map(|left| left.iter().map(span).collect()),
            checksum: 0,
        };
        Self { checksum: unchecked.right_checksum(), ..unchecked }
    }

    fn right_checksum(&self) -> u32 {
        let mut hash = self.count;
        let mut add = |numbers: Option<&[u32]>| {
            hash = extend_hash(hash, numbers.map_or(u64::MAX, |numbers| numbers.len() as u64));
            for &number in numbers.unwrap_or_default() {
                hash = extend_hash(hash, number.into());
            }
        };
        if let Some(owner) = &self.search {
            add(Some(&Vec::from_iter(owner.question.chars().map(u32::from))));
            add(Some(&owner.fingerprint));
            add(owner.seed.as_ref().map(|seed| &seed[..]));
            add(Some(&owner.shard));
        }
        add(self.best.as_deref().map(<[_]>::as_flattened));
        add(self.left.as_deref().map(<[_]>::as_flattened));
        hash as u32
    }

    /// `None` if it is damaged.
    fn open(self) -> Option<Checkpoint> {
        let is_intact = self.checksum == self.right_checksum();
        let place = |[index, width, split]: [u32; 3]| Place { index, width, split };
        let span = |[depth, start, end, width, split]: [u32; 5]| Span {
            depth,
            places: start..end,
            width,
            split,
        };
        let checkpoint = Checkpoint {
            owner: self.search.map_or(Some(None), |owner| owner.open().map(Some))?,
            count: self.count,
            best: self.best.map(|best| best.into_iter().map(place).collect()),
            left: self.left.map(|left| left.into_iter().map(span).collect()),
        };
        let is_in_order = checkpoint.left.as_ref().is_none_or(|left| Frontier::new(left).is_some());
        let has_owner = checkpoint.owner.is_some() || checkpoint == Checkpoint::new();
        (is_intact && is_in_order && has_owner).then_some(checkpoint)
    }
}

impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Checkpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let checkpoint = Stored::deserialize(deserializer)?.open();
        checkpoint.ok_or_else(|| de::Error::custom(CheckpointError::Damaged))
    }
}
