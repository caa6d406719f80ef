//! Word squares and rectangles, against their definition.

mod brute_force;
mod constraints;
mod finder;
mod large_inputs;
mod options;
mod resume;
#[path = "../../src/testing/mod.rs"]
mod testing;
mod traps;
mod word_list;
