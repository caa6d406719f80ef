//! The bit-parallel engines. None of them is generic over a caller's types.
//!
//! Vector code must be inlined into its `dispatch!`, but not in a debug build, where every temporary
//! keeps a slot of its own and one frame would take 500 KB of stack.

pub(crate) mod census;
pub(crate) mod erode;
pub(crate) mod lazy;
pub(crate) mod lone;
pub(crate) mod pack;
mod queue;
mod seed;
mod soak;
pub(crate) mod spread;
pub(crate) mod tally;
mod tile;
pub(crate) mod tiling;

#[cfg(test)]
#[path = "../../../tests/common/mod.rs"]
mod common;
#[cfg(test)]
#[path = "../../../tests/grid/oracle.rs"]
mod oracle;

#[test]
fn every_vector_level_agrees_with_the_oracle() {
    use common::{Board, Space};
    crate::simd::at_every_level(|| {
        oracle::check_floods(&Board::Spiral.grid(32, 19), &[(0, 0).into()], Space::all()[0]);
        for board in [Board::Random(60), Board::Blobs(70), Board::Spiral] {
            let grid = board.grid(45, 70);
            oracle::check_melt_hours(&grid);
            for space in Space::all() {
                oracle::check_floods(&grid, &[(40, 3).into()], space);
                oracle::check_contacts(&grid, space);
            }
            for rule in oracle::Rule::all().into_iter().step_by(3) {
                oracle::check_uniform_melt(&grid, 1, rule);
                let needed = Board::Random(30).grid(45, 70).map(|&hard| if hard { 3 } else { 1 });
                oracle::check_per_cell_melt(&grid, &needed, rule);
            }
        }
    });
}
