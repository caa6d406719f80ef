//! [`ActiveTiles`]: the tiles that the next round must visit.
//!
//! A front takes up to 64 rounds to cross a tile, so the list hardly changes between rounds. A tile
//! stays on it until a visit finds nothing to take, and tells each neighbour of its changes only
//! once. It *watches* the sides on which it has yet to do so, at the cost of one test a visit:
//!
//! ```text
//!  A       B
//! ~ # # | # # #      A watches its right side.
//! ~ ~ ~ | # # #      A reaches that side. It lists B, and watches that side no more.
//! ~ ~ ~ | # # #      B has nothing to take, and asks its neighbours to watch again.
//! ~ ~ ~ | # # #      B has still nothing, and has not been told again, so it leaves the list.
//! ```
//!
//! B needs that second visit, as A may have changed in the same round just before it was asked.
//! Against queueing every changed tile and its neighbours anew, solid cheese melts 1.5 to 1.7 times
//! as fast.

use crate::grid::flood::Observer;
use crate::grid::tiles::{SIDE, Strides, Tile, TileBits, Tiling};
use fearless_simd::Simd;

/// A set of the sides of a tile: a bit each for the top, the left, the right and the bottom.
type Sides = u8;

const ALL_SIDES: Sides = 0b1111;

#[repr(align(64))]
struct Borders([TileBits; ALL_SIDES as usize + 1]);

/// For each set of sides, the cells that lie on them.
static BORDERS: Borders = {
    let mut borders = [[0; SIDE]; ALL_SIDES as usize + 1];
    let mut sides = 0;
    while sides < borders.len() {
        borders[sides] = [(sides as u32 >> 1 & 1) | (sides as u32 >> 2 & 1) << 31; SIDE];
        if sides & 1 != 0 {
            borders[sides][0] = u32::MAX;
        }
        if sides & 8 != 0 {
            borders[sides][SIDE - 1] = u32::MAX;
        }
        sides += 1;
    }
    Borders(borders)
};

#[derive(Clone, Copy)]
pub(super) struct Status {
    /// A tile that is spare or all reached counts as listed, so it never is again.
    is_listed: bool,
    /// Whether a neighbour has stopped watching the side that faces it.
    was_told: bool,
    watched: Sides,
    /// False once no sealed air is left in the tile or against its border.
    pub is_near_air: bool,
}

impl Status {
    /// The cells of the tile that lie on a watched side.
    #[inline(always)]
    pub fn watched_cells(self) -> &'static TileBits {
        &BORDERS.0[usize::from(self.watched & ALL_SIDES)]
    }
}

#[derive(Clone)]
pub(super) struct ActiveTiles {
    strides: Strides,
    list: Vec<u32>,
    status: Vec<Status>,
}

impl ActiveTiles {
    pub fn new(tiling: Tiling) -> Self {
        let spare =
            Status { is_listed: true, was_told: false, watched: ALL_SIDES, is_near_air: true };
        let mut status = vec![spare; tiling.len()];
        for tiles in tiling.real_tiles() {
            status[tiles].fill(Status { is_listed: false, ..spare });
        }
        Self { strides: tiling.strides(), list: Vec::with_capacity(tiling.len()), status }
    }

    #[inline(always)]
    pub fn list(&self) -> &[u32] {
        &self.list
    }

    #[inline(always)]
    pub fn status(&mut self, at: usize) -> &mut Status {
        &mut self.status[at]
    }

    /// Puts a tile at the end of the list, unless it is listed.
    #[inline(always)]
    pub fn add(&mut self, at: usize) {
        if !std::mem::replace(&mut self.status[at].is_listed, true) {
            self.list.push(at as u32);
        }
    }

    /// After a visit that has reached cells on these sides, of which at least one is watched.
    #[inline(never)]
    pub fn tell(&mut self, at: usize, touched: [bool; 4]) {
        for (side, tiles) in self.strides.tiles_around(at).into_iter().enumerate() {
            if touched[side] && self.status[at].watched & 1 << side != 0 {
                self.status[at].watched ^= 1 << side;
                for tile in tiles {
                    self.status[tile].was_told = true;
                    self.add(tile);
                }
            }
        }
    }

    /// After a visit that has taken nothing from the tile at `place` in the list. If it leaves, the
    /// last tile takes its place.
    #[inline(never)]
    pub fn idle(&mut self, place: usize, is_all_reached: bool) {
        let at = self.list[place] as usize;
        if !is_all_reached && std::mem::take(&mut self.status[at].was_told) {
            // In reverse order, each neighbour comes with its side that faces this tile.
            for (side, tiles) in self.strides.tiles_around(at).into_iter().rev().enumerate() {
                tiles.into_iter().for_each(|tile| self.status[tile].watched |= 1 << side);
            }
        } else {
            self.status[at].is_listed = is_all_reached;
            self.list.swap_remove(place);
        }
    }
}

/// A flood runs between rounds, so the tiles that it changes or touches need only be listed.
impl Observer for ActiveTiles {
    #[inline(always)]
    fn enter(&mut self, at: usize, _: &mut [TileBits]) {
        self.add(at);
    }

    #[inline(always)]
    fn gain<S: Simd>(&mut self, at: usize, cells: Tile<S>) {
        for (is_touched, tiles) in
            cells.sides_touched().into_iter().zip(self.strides.tiles_around(at))
        {
            for tile in tiles {
                // One branch, as the tile is most often listed, and the touch is close to random.
                if is_touched & !self.status[tile].is_listed {
                    self.add(tile);
                }
            }
        }
    }
}
