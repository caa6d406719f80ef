//! Distances in steps, costs from seeds, and single paths.

mod costs;
mod single;
mod steps;
