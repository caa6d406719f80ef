//! Flooding one tile, in registers.
//!
//! A step grows every reached cell by one neighbour. A few steps fill the small holes of noisy
//! input. Longer runs are then filled along rows and columns with a stride that doubles (a
//! Kogge-Stone fill), which makes floods 1.2 to 1.9 times as fast as steps alone:
//!
//! ```text
//! seed      ~ . . . . . . # .     `~` is reached, `.` open and `#` a wall
//! stride 1  ~ ~ . . . . . # .     entering cells that are open
//! stride 2  ~ ~ ~ ~ . . . # .     entering cells that end a run of 2 open cells
//! stride 4  ~ ~ ~ ~ ~ ~ ~ # .     entering cells that end a run of 4
//! ```

use crate::grid::geometry::{Neighbourhood, grow};
use crate::grid::tiles::Tile;
use fearless_simd::Simd;

/// The cells of `open` that `seeds`, a part of it, reach without leaving the tile.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn flood_tile<S: Simd>(
    simd: S,
    seeds: Tile<S>,
    open: Tile<S>,
    neighbourhood: Neighbourhood,
) -> Tile<S> {
    debug_assert!((seeds & !open).is_empty());
    // Taking a tile with no wall at once makes a flood of open ground 1.4 times as fast on AVX2.
    if (!open).is_empty() && !seeds.is_empty() {
        return open;
    }
    let mut reached = seeds;
    while !(open ^ reached).is_empty() {
        let is_done = neighbourhood.specialise(
            #[inline(always)]
            |neighbourhood| take_steps(&mut reached, open, neighbourhood),
        );
        if is_done {
            break;
        }
        reached = fill_cols(simd, fill_rows(reached, open), open);
    }
    reached
}

/// Takes a few steps, and says whether they found that nothing more can be reached.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_steps<S: Simd>(reached: &mut Tile<S>, open: Tile<S>, neighbourhood: Neighbourhood) -> bool {
    for steps in 1..=4 {
        let before = *reached;
        *reached = grow(before, neighbourhood) & open;
        if steps % 2 == 0 && (*reached ^ before).is_empty() {
            return true;
        }
    }
    false
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_rows<S: Simd>(reached: Tile<S>, open: Tile<S>) -> Tile<S> {
    // Rightwards, the carry of an addition makes the whole run at once.
    let right = open & !(open + reached);
    let mut left = reached;
    let mut run = open;
    for stride in [1, 2, 4, 8, 16] {
        left = left | run & left >> stride;
        run = run & run >> stride;
    }
    left | right
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_cols<S: Simd>(simd: S, reached: Tile<S>, open: Tile<S>) -> Tile<S> {
    let none = Tile::filled(simd, false);
    let mut up = reached;
    let mut down = reached;
    let mut run_up = open;
    let mut run_down = open;
    // A slide takes its distance as a constant.
    macro_rules! strides {
        ($($by:literal)*) => {$(
            up = up | run_up & up.up::<$by>(none);
            run_up = run_up & run_up.up::<$by>(none);
            down = down | run_down & down.down_16_minus::<{ 16 - $by }>(none);
            run_down = run_down & run_down.down_16_minus::<{ 16 - $by }>(none);
        )*};
    }
    strides!(1 2 4 8);
    up | run_up & up.up::<16>(none) | down | run_down & down.down_16_minus::<0>(none)
}
