//! What every bench shares: short measurements, seeded noise and generated boards.

// No bench uses all of it.
#![allow(dead_code, unused_imports)]

#[path = "../../src/testing/boards.rs"]
pub mod boards;

pub use boards::noise;

use criterion::Criterion;
use std::time::Duration;

/// Settings that keep the whole of `cargo bench` to a few minutes.
pub fn quick() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
}
