//! What every bench shares: short measurements and seeded noise.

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

/// A repeatable number that looks random, for each pair of `seed` and `key`.
pub fn noise(seed: u64, key: usize) -> usize {
    let fold = |x: u64| {
        let wide = u128::from(x) * 0xd6e8_feb8_6659_fd93;
        (wide >> 64) as u64 ^ wide as u64
    };
    (fold(fold(key as u64 ^ 0x5851_f42d_4c95_7f2d) ^ seed) >> 32) as usize
}
