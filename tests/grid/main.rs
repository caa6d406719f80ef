//! The `grid` toolkit, with a file for each operation, against oracles that take a cell at a time.

#[path = "../../src/testing/mod.rs"]
mod testing;

mod contacts;
mod dense;
mod distance_map;
mod fill;
mod flood;
mod front;
mod geometry;
#[cfg(target_pointer_width = "32")]
mod limit;
mod mask;
mod morphology;
mod parse;
mod parse_layouts;
mod paths;
mod regions;
#[cfg(feature = "serde")]
mod serde;
mod volume;
