//! Reading a large mask from text.

use crate::common::boards::Board;
use criterion::{Criterion, Throughput};
use gridperm::Mask;
use std::hint::black_box;

pub fn bench(c: &mut Criterion) {
    let mask = Board::Random(50).mask(4000, 4000);
    let spaced = mask.to_grid().map(|&set| u8::from(set)).to_string();
    let mut group = c.benchmark_group("parse/4000");
    for (name, text) in [("packed", mask.to_string()), ("spaced", spaced)] {
        assert_eq!(text.parse::<Mask>().unwrap(), mask);
        group.throughput(Throughput::BytesDecimal(text.len() as u64));
        group.bench_function(name, |b| b.iter(|| black_box(&text).parse::<Mask>()));
    }
}
