//! Word squares and rectangles, against their definition.

mod brute_force;
#[path = "../common/mod.rs"]
mod common;
mod constraints;
mod large_inputs;
mod oracle;
mod traps;
