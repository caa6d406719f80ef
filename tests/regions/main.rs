//! Regions, distances and fills, against oracles that take one cell at a time.

mod distances;
mod fill;
mod labels;
#[cfg(target_pointer_width = "32")]
mod limit;
mod oracle;
#[path = "../../src/testing/mod.rs"]
mod testing;
