//! Steps, enumerations and searches, against itertools and plain recursion.

mod enumerate;
mod oracle;
mod search;
mod step;
#[path = "../../src/testing/mod.rs"]
mod testing;

/// Each type of closure would compile the whole driver again.
type Reject = fn(&[usize]) -> bool;
const KEEP_ALL: Reject = |_| false;
