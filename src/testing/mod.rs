//! What the unit tests and those in `tests/` share: generated inputs, and the naive oracles.
//!
//! It lives here because only unit tests can set the vector level. It uses the public API alone.

// No test binary uses all of it.
#![allow(dead_code, unused_imports)]

mod boards;
pub mod grid_oracle;
pub mod mask_oracle;
mod outline_oracle;
pub mod path_oracle;
pub mod region_oracle;
mod space;
pub mod volume_oracle;
pub mod word_oracle;

pub use boards::{Board, noise};
pub use space::Space;

use gridperm::grid::Margins;
use gridperm::{Grid, Pos};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Shapes with no cells, some with very many empty rows or columns.
pub const EMPTY_SHAPES: [(usize, usize); 5] =
    [(0, 0), (0, 5), (5, 0), (0, usize::MAX), (usize::MAX, 0)];

/// Every non-empty grid of up to `cells` cells, of every shape.
pub fn every_small_grid(cells: usize) -> impl Iterator<Item = Grid<bool>> {
    let shapes = (1..=cells).flat_map(move |rows| (1..=cells / rows).map(move |cols| (rows, cols)));
    shapes.flat_map(|(rows, cols)| {
        let grid =
            move |bits| Grid::from_fn(rows, cols, |p| bits >> (p.row * cols + p.col) & 1 == 1);
        (0..1_u32 << (rows * cols)).map(grid)
    })
}

/// Grids of up to `rows` x `cols`, of any density, with cells set singly or in blocks.
pub fn any_grid(rows: usize, cols: usize) -> impl Strategy<Value = Grid<bool>> {
    any_grid_of((1..=rows, 1..=cols))
}

/// Like [`any_grid`], for wide and tall strips that are long enough to be stacked in tiles.
pub fn any_strip(most_width: usize) -> impl Strategy<Value = Grid<bool>> {
    let orient = |(width, len, tall)| if tall { (len, width) } else { (width, len) };
    any_grid_of((1..=most_width, 400..700_usize, any::<bool>()).prop_map(orient))
}

fn any_grid_of(size: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Grid<bool>> {
    let block = prop_oneof![3 => Just((1, 1)), 2 => (1..9_usize, 1..40_usize)];
    (size, block, 0..=100_usize, any::<u64>()).prop_map(
        |((rows, cols), (high, wide), percent, seed)| {
            let key = |pos: Pos| pos.row / high * cols + pos.col / wide;
            Grid::from_fn(rows, cols, |pos| noise(seed, key(pos)) % 100 < percent)
        },
    )
}

/// Any of the twelve topologies.
pub fn any_space() -> impl Strategy<Value = Space> {
    proptest::sample::select(Space::all())
}

/// The cells of `grid` with `filler` after each row, and the stride with which to view them.
pub fn padded<T: Clone>(grid: &Grid<T>, filler: T) -> (Vec<T>, usize) {
    let pad = |row: &[T]| [row, &vec![filler.clone(); 3]].concat();
    (grid.iter_rows().flat_map(pad).collect(), grid.cols() + 3)
}

/// Margins that are absent, narrow or over a word wide.
pub fn any_margins() -> impl Strategy<Value = Margins> {
    let across = || prop_oneof![Just(0), 0..4_usize, 0..140_usize];
    (0..3_usize, 0..3_usize, across(), across()).prop_map(|(top, bottom, left, right)| Margins {
        top,
        bottom,
        left,
        right,
    })
}

/// What `pad` should give.
pub fn with_margins<T: Clone>(grid: &Grid<T>, margins: Margins, value: T) -> Grid<T> {
    let Margins { top, bottom, left, right } = margins;
    Grid::from_fn(top + grid.rows() + bottom, left + grid.cols() + right, |pos| {
        grid.get((pos.row.wrapping_sub(top), pos.col.wrapping_sub(left))).unwrap_or(&value).clone()
    })
}

/// Runs `work` on a stack of 64 KiB.
pub fn on_a_small_stack<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// Runs `work`, which must panic.
pub fn catch_panic<R>(work: impl FnOnce() -> R) {
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).is_err());
}

/// Settings for `cases` repeatable cases that leave no files behind.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
