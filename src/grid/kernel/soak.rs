//! Flooding one tile, in registers.
//!
//! A step grows every reached cell by one neighbour. A few steps fill the small holes of noisy
//! input; what they leave is crossed by a leap, whose stride doubles:
//!
//! ```text
//! open      # # # # # # # . #
//! seed      # . . . . . . . .
//! stride 1  # # . . . . . . .     entering cells that are open
//! stride 2  # # # # . . . . .     entering cells that end a run of 2 open cells
//! stride 4  # # # # # # # . .     entering cells that end a run of 4
//! ```

use super::tile::Tile;
use fearless_simd::Simd;

/// The cells of `open` that `seeds`, a part of it, reach without leaving the tile.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn soak<S: Simd>(simd: S, seeds: Tile<S>, open: Tile<S>, diagonals: bool) -> Tile<S> {
    let (mut reached, none) = (seeds, Tile::filled(simd, false));
    while !(open ^ reached).is_empty() {
        for steps in 1..=4 {
            let before = reached;
            let wide = reached | reached << 1 | reached >> 1;
            let tall = if diagonals { wide } else { reached };
            reached = (wide | tall.up::<1>(none) | tall.down::<15>(none)) & open;
            if steps % 2 == 0 && (reached ^ before).is_empty() {
                return reached;
            }
        }
        reached = leap_down_columns(leap_along_rows(reached, open), open, none);
    }
    reached
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn leap_along_rows<S: Simd>(reached: Tile<S>, open: Tile<S>) -> Tile<S> {
    // Rightwards, the carry of an addition makes the whole run at once.
    let right = open & !(open + reached);
    let (mut left, mut run) = (reached, open);
    for stride in [1, 2, 4, 8, 16] {
        left = left | run & left >> stride;
        run = run & run >> stride;
    }
    left | right
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn leap_down_columns<S: Simd>(reached: Tile<S>, open: Tile<S>, none: Tile<S>) -> Tile<S> {
    let (mut up, mut down, mut run_up, mut run_down) = (reached, reached, open, open);
    // A slide takes its distance as a constant.
    macro_rules! strides {
        ($($by:literal)*) => {$(
            up = up | run_up & up.up::<$by>(none);
            run_up = run_up & run_up.up::<$by>(none);
            down = down | run_down & down.down::<{ 16 - $by }>(none);
            run_down = run_down & run_down.down::<{ 16 - $by }>(none);
        )*};
    }
    strides!(1 2 4 8);
    up | run_up & up.up::<16>(none) | down | run_down & down.down::<0>(none)
}
