//! Steps, enumerations and searches, against itertools and plain recursion.

mod enumerate;
mod oracle;
mod search;
mod step;
#[path = "../../src/testing/mod.rs"]
mod testing;
