//! The `grid` toolkit beside its Rust rivals, with a file for each operation.

#[path = "../common/mod.rs"]
mod common;
mod contacts;
mod costs;
mod distance_map;
mod fill;
mod flood;
mod inputs;
mod morphology;
mod parse;
mod paths;
mod regions;
mod volume;

criterion::criterion_group!(
    name = benches;
    config = common::quick();
    targets = flood::bench, fill::bench, contacts::bench, morphology::bench,
        distance_map::bench, regions::bench, paths::bench, costs::bench, volume::bench,
        parse::bench
);
criterion::criterion_main!(benches);
