//! A flood of a grid that is one tile and does not wrap, such as a board game's.
//!
//! It needs no planes and no queue, whose seven allocations were three quarters of the time of a
//! flood on 9 x 9.

use super::soak::soak;
use super::tile::{Bits, SIDE, Tile};
use crate::grid::{Mask, Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::dispatch;

pub(crate) struct LoneTile {
    shape: Shape,
    diagonals: bool,
    /// Reached, open or not.
    seeds: Bits,
    /// Reached if they are open.
    entrances: Bits,
}

impl LoneTile {
    #[inline]
    pub fn new(shape: Shape, topology: Topology) -> Option<Self> {
        let fits = (1..=SIDE).contains(&shape.rows) && (1..=SIDE).contains(&shape.cols);
        let (diagonals, none) = (topology.diagonals, [0; SIDE]);
        (fits && !topology.wraps()).then_some(Self {
            shape,
            diagonals,
            seeds: none,
            entrances: none,
        })
    }

    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        self.seeds[pos.row] |= 1 << pos.col;
    }

    pub fn seed_beyond_edge(&mut self) {
        self.entrances = [1 | 1 << (self.shape.cols - 1); SIDE];
        (self.entrances[0], self.entrances[self.shape.rows - 1]) = (u32::MAX, u32::MAX);
    }

    /// `read_rows` is as for [`lazy::flood`](super::lazy::flood).
    pub fn flood(&self, read_rows: &mut dyn FnMut(usize, &mut Mask)) -> Mask {
        let mut mask = Mask::blank(self.shape);
        read_rows(0, &mut mask);
        let mut open = [0; SIDE];
        mask.for_each_row(|row, _, last| open[row] = last as u32);
        let reached = dispatch!(level(), simd => {
            let (open, seeds) = (Tile::load(simd, &open), Tile::load(simd, &self.seeds));
            let seeds = seeds | open & Tile::load(simd, &self.entrances);
            soak(simd, seeds, open | seeds, self.diagonals).to_bits()
        });
        mask.clear();
        mask.update_rows(0..self.shape.rows, |row, _| reached[row].into());
        mask
    }
}
