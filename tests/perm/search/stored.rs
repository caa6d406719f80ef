//! The stored form of a checkpoint.

use super::problems::Queens;
use crate::KEEP_ALL;
use gridperm::perm::{Checkpoint, CheckpointError, Compositions, Limits, Search};

const NEW: &str =
    r#"{"version":1,"search":null,"count":0,"best":null,"left":null,"checksum":3863697142}"#;
const BEST: &str = concat!(
    r#"{"version":1,"search":{"question":"best","fingerprint":[964392206,1526955359],"#,
    r#""seed":[0,7],"shard":[0,1]},"count":0,"best":[[1,4,0],[0,1,0],[0,1,0],[0,1,0]],"#,
    r#""left":[[0,2,3,4,0],[1,0,2,2,0],[0,3,4,4,0]],"checksum":3768097396}"#,
);
const GROUPS: &str = concat!(
    r#"{"version":1,"search":{"question":"count","fingerprint":[1291768132,3879674128],"#,
    r#""seed":null,"shard":[0,1]},"count":0,"best":null,"left":[[0,0,1,1,0],"#,
    r#"[1,0,1,64,148271125],[2,0,1,64,3293173569],[3,0,1,4,3823863981],[4,0,61,61,0],"#,
    r#"[3,1,4,4,3823863981],[2,1,64,64,3293173569],[1,1,64,64,148271125]],"checksum":270532011}"#,
);

fn corner_distance(path: &[usize]) -> usize {
    path[0]
}

fn open(text: &str) -> Result<Checkpoint, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn version_1_is_written_and_resumed() {
    let search = Search::new(Queens(4)).seed(7);
    let mut checkpoint = Checkpoint::new();
    assert_eq!(serde_json::to_string(&checkpoint).unwrap(), NEW);
    assert_eq!(open(NEW), Ok(Checkpoint::new()));

    let brief = search.clone().within(Limits::new().steps(10));
    let _ = brief.resume(&mut checkpoint).fingerprint("4").best(corner_distance, |_| 0).unwrap();
    assert_eq!(serde_json::to_string(&checkpoint).unwrap(), BEST);

    let mut opened = open(BEST).unwrap();
    let outcome = search.resume(&mut opened).fingerprint("4").best(corner_distance, |_| 0);
    assert_eq!(outcome.unwrap().so_far, Some((vec![1, 3, 0, 2], 1)));
}

#[test]
fn version_1_names_groups_by_the_same_hashes() {
    let search = Compositions::new(1_000_000, 2).prune(KEEP_ALL).within(Limits::new().steps(5));
    let mut checkpoint = Checkpoint::new();
    let _ = search.resume(&mut checkpoint).count().unwrap();
    assert_eq!(serde_json::to_string(&checkpoint).unwrap(), GROUPS);
}

#[test]
fn any_damage_is_refused() {
    for at in 0..BEST.len() {
        assert!(open(&BEST[..at]).is_err());
        for wrong in ["", "0", "1", "9", "-1", "4294967295", "null", "[]"] {
            let damaged = [&BEST[..at], wrong, &BEST[at + 1..]].concat();
            assert!(damaged == BEST || open(&damaged).is_err(), "{damaged}");
        }
    }
    let error = open(&BEST.replace(r#""count":0"#, r#""count":1"#)).unwrap_err();
    assert!(error.starts_with(&CheckpointError::Damaged.to_string()));
}

#[test]
fn a_later_version_is_named() {
    let error = open(r#"{"version":2,"count":"many"}"#).unwrap_err();
    assert!(error.starts_with(&CheckpointError::UnknownVersion(2).to_string()));
}
