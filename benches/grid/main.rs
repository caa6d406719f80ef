//! The `grid` toolkit beside its Rust rivals, with a file for each operation.

#[path = "../common/mod.rs"]
mod common;
mod contacts;
mod fill;
mod flood;
mod inputs;
mod parse;
mod paths;
mod regions;

criterion::criterion_group!(
    name = benches;
    config = common::quick();
    targets = flood::bench, fill::bench, contacts::bench, regions::bench, paths::bench, parse::bench
);
criterion::criterion_main!(benches);
