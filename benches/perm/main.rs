//! Enumeration and backtracking, beside their rivals.

#[path = "../common/mod.rs"]
mod common;
mod enumerate;
mod search;

use criterion::{criterion_group, criterion_main};

criterion_group!(name = benches; config = common::quick(); targets = enumerate::all, search::all);
criterion_main!(benches);
