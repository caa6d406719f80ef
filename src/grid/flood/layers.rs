//! The flood of a volume: the tiles of a grid's flood, which also touch the adjacent layers.
//!
//! The plane is stacked. Each block of 32 columns holds the rows of all layers, with a ghost row
//! before and after each layer, and a ghost layer at either end. The same cell of the next layer is
//! then a fixed number of lanes on, and a tile is any 32 lanes. For layers of 2 rows, with `-` a ghost:
//!
//! ```text
//! lane     0 1 2 3 | 4 5 6 7 | 8 9 . . | . . . . | 16 ...      to the next layer: 4 lanes
//! row      - - - - | - 0 1 - | - 0 1 - | - - - - | -           across: 16 lanes
//! layer    ghost   | 0       | 1       | ghost   | the next block
//! ```
//!
//! As on a grid, the ghosts hold what lies beyond an edge, or the image of the far side of a seam.

use super::visit::{Adjacency, FloodState, FloodView};
use crate::bits::last_word_bits;
use crate::grid::geometry::{Neighbourhood, Neighbours, VolumeLattice, Voxel};
use crate::grid::mask::Mask;
use crate::grid::tiles::{self, InPlane, Plane, SIDE, Strides, Tile, TileBits, TileQueue};
use crate::simd::dispatch_tiles;
use fearless_simd::Simd;
use std::slice;

/// The bits a cell that a plane may be padded to, and what it may take beyond that.
const PADDED_BITS: u64 = 11;
const SPARE_BITS: u64 = 1 << 15;

/// The tiles at either end of the plane that only loads and pushes come to.
const SPARE_TILES: usize = 4;

pub(in crate::grid) struct VolumeFlood {
    tiles: LayerTiles,
    state: FloodState,
}

impl VolumeFlood {
    /// Whether the planes for a volume of this shape would be small enough. That holds whenever its
    /// longest axis is the columns.
    pub fn is_compact([layers, rows, cols]: [usize; 3]) -> bool {
        let [layers, rows, cols] = [layers, rows, cols].map(|len| len as u64);
        let lanes = (layers + 2) * (rows + 2) * (cols.div_ceil(SIDE as u64) + 2);
        lanes * SIDE as u64 <= layers * rows * cols * PADDED_BITS + SPARE_BITS
    }

    /// A flood that may enter the cells that have `value` in the mask of all rows, which has cells.
    pub fn new(lattice: VolumeLattice, rows: &Mask, value: bool) -> Self {
        debug_assert!(rows.shape == lattice.all_rows() && !rows.shape.is_empty());
        debug_assert!(Self::is_compact(lattice.shape()));
        let tiles = LayerTiles::new(lattice);
        let end = tiles.lane(lattice.shape().map(|len| len - 1)) + 1;
        // The lanes of a tile, and all that a visit to it reads.
        let count = (end + tiles.across + tiles.per_layer).div_ceil(SIDE) + SPARE_TILES;
        let mut open = Plane::of_tiles(count);
        tiles.copy_in(rows, value, open.lanes_mut());
        let real = tiles.lane([0; 3]) / SIDE..end.div_ceil(SIDE);
        Self { tiles, state: FloodState::new(open, TileQueue::of_tiles(count, [real])) }
    }

    /// Reaches a cell, open or not.
    pub fn seed(&mut self, voxel: Voxel) {
        let [layer, row, col] = voxel;
        let cell =
            LaneCells { layer, row, first_col: col - col % SIDE, lanes: &[1 << (col % SIDE)] };
        let reached = self.state.reached.lanes_mut();
        self.tiles.reach(cell, reached, &mut self.state.queue);
        self.tiles.reach_images(cell, reached, &mut self.state.queue);
    }

    /// Reaches all that lies beyond the edges.
    pub fn seed_beyond_edge(&mut self) {
        let tiles = &self.tiles;
        let [layers, rows, cols] = tiles.lattice.axes;
        let lanes = self.state.reached.lanes_mut();
        for col in (0..cols.len()).step_by(SIDE) {
            for (ghost, _) in layers.edges() {
                lanes[tiles.lane([ghost, 0, col])..][..rows.len()].fill(u32::MAX);
            }
            for (ghost, _) in rows.edges() {
                (0..layers.len()).for_each(|layer| lanes[tiles.lane([layer, ghost, col])] = !0);
            }
        }
        for (ghost, _) in cols.edges() {
            for layer in 0..layers.len() {
                let lanes = &mut lanes[tiles.lane([layer, 0, ghost])..][..rows.len()];
                lanes.iter_mut().for_each(|lane| *lane |= 1 << (ghost % SIDE));
            }
        }
        (0..self.state.open.tiles().len()).for_each(|at| self.state.queue.push(at));
    }

    /// Floods to the end, and gives the mask of all rows of what is reached.
    pub fn finish(self) -> Mask {
        let Self { tiles, mut state } = self;
        dispatch_tiles!(simd => state.run(simd, &tiles, &mut ()));
        // The rest is freed before the result is allocated, which lowers the peak.
        tiles.copy_out(state.into_reached().lanes())
    }
}

/// Some cells or ghosts of up to 32 lanes, which are consecutive rows of one layer.
#[derive(Clone, Copy)]
struct LaneCells<'a> {
    layer: usize,
    /// That of the first lane.
    row: usize,
    /// That of the lowest bit.
    first_col: usize,
    lanes: &'a [u32],
}

/// Where the cells of a volume lie in a plane.
struct LayerTiles {
    lattice: VolumeLattice,
    /// The lanes from a row to the same row of the next layer.
    per_layer: usize,
    /// The lanes from one to that which holds the next 32 columns of its row.
    across: usize,
}

impl LayerTiles {
    fn new(lattice: VolumeLattice) -> Self {
        let [layers, rows, _] = lattice.shape();
        Self { lattice, per_layer: rows + 2, across: (layers + 2) * (rows + 2) }
    }

    /// The lane of a cell or a ghost, whose bit there is its column modulo 32.
    #[inline(always)]
    fn lane(&self, [layer, row, col]: Voxel) -> usize {
        let block = col.wrapping_add(SIDE) / SIDE;
        let in_block = layer.wrapping_add(1) * self.per_layer + row.wrapping_add(1);
        SPARE_TILES * SIDE + block * self.across + in_block
    }

    /// The cell of the lowest bit of a lane that is no ghost.
    #[inline(always)]
    fn first_cell(&self, lane: usize) -> Voxel {
        // Lanes fit a `u32`, whose division is faster.
        let lane = (lane - SPARE_TILES * SIDE) as u32;
        let [across, per_layer] = [self.across, self.per_layer].map(|lanes| lanes as u32);
        let in_block = lane % across;
        let [block, layer, row] = [lane / across, in_block / per_layer, in_block % per_layer]
            .map(|from_ghost| from_ghost as usize - 1);
        [layer, row, block * SIDE]
    }

    /// Writes the cells that have `value` in the mask of all rows.
    ///
    /// Rows of 17 to 32 cells, as a game's chunks have, are lanes already. Copying whole layers of
    /// them here and in [`copy_out`](Self::copy_out) makes the flood of a chunk 1.5 times as fast.
    fn copy_in(&self, mask: &Mask, value: bool, lanes: &mut [u32]) {
        let [_, rows, cols] = self.lattice.shape();
        let Some(pairs) = mask.row_pairs().filter(|_| rows.is_multiple_of(2)) else {
            return tiles::rows_to_lanes(mask, value, self.across, self.row_starts(), lanes);
        };
        let flip = if value { 0 } else { last_word_bits(cols) as u32 };
        for (layer, pairs) in pairs.chunks(rows / 2).enumerate() {
            for (lanes, &pair) in
                lanes[self.lane([layer, 0, 0])..].as_chunks_mut().0.iter_mut().zip(pairs)
            {
                *lanes = [pair as u32 ^ flip, (pair >> SIDE) as u32 ^ flip];
            }
        }
    }

    /// The mask of all rows, without the ghosts.
    fn copy_out(&self, lanes: &[u32]) -> Mask {
        let [_, rows, cols] = self.lattice.shape();
        let mut mask = Mask::blank(self.lattice.all_rows());
        let Some(pairs) = mask.row_pairs_mut().filter(|_| rows.is_multiple_of(2)) else {
            let all = 0..mask.rows();
            tiles::lanes_to_rows(lanes, self.across, self.row_starts(), all, &mut mask);
            return mask;
        };
        let cells = last_word_bits(cols) << SIDE | last_word_bits(cols);
        for (layer, pairs) in pairs.chunks_mut(rows / 2).enumerate() {
            for (pair, &[low, high]) in
                pairs.iter_mut().zip(lanes[self.lane([layer, 0, 0])..].as_chunks().0)
            {
                *pair = (u64::from(high) << SIDE | u64::from(low)) & cells;
            }
        }
        mask
    }

    /// The lane of the first cell of each of all rows, which must be asked for in order.
    #[inline(always)]
    fn row_starts(&self) -> impl FnMut(usize) -> usize + use<> {
        let rows = self.per_layer - 2;
        let mut first = self.lane([0; 3]);
        let mut layer_end = rows;
        move |row| {
            if row == layer_end {
                layer_end += rows;
                first += 2;
            }
            first + row
        }
    }

    /// Sets cells or ghosts, and queues the tiles that hold them or a cell around them.
    fn reach(&self, cells: LaneCells<'_>, reached: &mut [u32], queue: &mut TileQueue) {
        let first = self.lane([cells.layer, cells.row, cells.first_col]);
        let mut cols = 0;
        for (lane, &bits) in reached[first..].iter_mut().zip(cells.lanes) {
            *lane |= bits;
            cols |= bits;
        }
        if cols == 0 {
            return;
        }
        let rows = u32::MAX >> (SIDE - cells.lanes.len());
        let mut push = |first: usize, and_beside: bool| {
            // Beyond these lie only spare tiles.
            if (1..reached.len() - 2 * SIDE).contains(&first) {
                queue.push_lanes(first, rows, and_beside);
            }
        };
        for (first, around) in self.layers_around(first) {
            push(first, around.is_some());
            if around.is_some() && cols & 1 != 0 {
                push(first.wrapping_sub(self.across), true);
            }
            if around.is_some() && cols >> (SIDE - 1) != 0 {
                push(first.wrapping_add(self.across), true);
            }
        }
    }

    /// Reaches the images of those `cells` that are on a seam. A cell on several seams has images
    /// across every set of them, so each axis passes its images on to the next.
    fn reach_images(&self, cells: LaneCells<'_>, reached: &mut [u32], queue: &mut TileQueue) {
        let [layers, rows, cols] = self.lattice.axes;
        let mut across_layers = |cells: LaneCells<'_>, are_ghosts: bool| {
            for layer in layers.with_images(cells.layer).skip(usize::from(!are_ghosts)) {
                self.reach(LaneCells { layer, ..cells }, reached, queue);
            }
        };
        let mut across_rows = |cells: LaneCells<'_>, are_ghosts: bool| {
            across_layers(cells, are_ghosts);
            for (ghost, row) in rows.images() {
                if let Some(lane) = cells.lanes.get(row.wrapping_sub(cells.row)) {
                    let lanes = slice::from_ref(lane);
                    across_layers(LaneCells { row: ghost, lanes, ..cells }, true);
                }
            }
        };
        across_rows(cells, false);
        for (ghost, col) in cols.images().filter(|&(_, col)| col - col % SIDE == cells.first_col) {
            let lanes = &mut [0; SIDE][..cells.lanes.len()];
            for (image, bits) in lanes.iter_mut().zip(cells.lanes) {
                *image = (bits >> (col % SIDE) & 1) << (ghost % SIDE);
            }
            across_rows(LaneCells { first_col: ghost - ghost % SIDE, lanes, ..cells }, true);
        }
    }

    /// Seeds the images of the newly reached `cells` of the tile `at`, which lie in the lanes
    /// `in_use`. Taking a layer's rows together, and not one by one, makes a wrapped flood
    /// 2.6 to 3.6 times as fast.
    #[inline(never)]
    fn seed_images(&self, at: usize, cells: &TileBits, mut in_use: u32, flood: FloodView<'_>) {
        let reached = flood.reached.as_flattened_mut();
        while in_use != 0 {
            let start = in_use.trailing_zeros() as usize;
            let [layer, row, first_col] = self.first_cell(at * SIDE + start);
            let end = SIDE.min(start + self.lattice.axes[1].len() - row);
            let lanes = &cells[start..end];
            self.reach_images(LaneCells { layer, row, first_col, lanes }, reached, flood.queue);
            in_use &= u32::MAX.unbounded_shl(end as u32);
        }
    }

    /// For the 32 cells from the lane `first` on, whether they or their neighbours `around` are in `plane`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at_or_around<S: Simd>(
        &self,
        simd: S,
        plane: &[TileBits],
        first: usize,
        around: Option<Neighbourhood>,
    ) -> Tile<S> {
        let cells = Tile::load_lanes(simd, &plane.as_flattened()[first..]);
        let Some(around) = around else { return cells };
        let strides = Strides { across_lanes: self.across as u32, down_tiles: 1 };
        cells | InPlane::from_lane(simd, plane, first, strides).any(around)
    }

    /// For the layer before the lane `first`, its own and the next: the lane of the same row, and a
    /// cell's neighbours around its own row and column.
    #[inline(always)]
    fn layers_around(&self, first: usize) -> [(usize, Option<Neighbourhood>); 3] {
        let in_others = self.lattice.across_layers();
        let own = (first, Some(self.neighbourhood()));
        [(first.wrapping_sub(self.per_layer), in_others), own, (first + self.per_layer, in_others)]
    }
}

impl Adjacency for LayerTiles {
    #[inline(always)]
    fn neighbourhood(&self) -> Neighbourhood {
        self.lattice.layer().neighbourhood
    }

    #[inline(always)]
    fn next_to<S: Simd>(&self, simd: S, plane: &[TileBits], at: usize) -> Tile<S> {
        let mut cells = Tile::filled(simd, false);
        for (first, around) in self.layers_around(at * SIDE) {
            cells = cells | self.at_or_around(simd, plane, first, around);
        }
        cells
    }

    #[inline(always)]
    fn spill<S: Simd>(&self, simd: S, at: usize, gained: Tile<S>, flood: FloodView<'_>) {
        for (first, around) in self.layers_around(at * SIDE) {
            let spill = gained & self.at_or_around(simd, flood.open, first, around);
            if spill.is_empty() {
                continue;
            }
            let rows = spill.rows_in_use();
            if first == at * SIDE {
                // Within its own layer, this tile is done.
                flood.queue.push_if([rows & 1 != 0, rows >> (SIDE - 1) != 0], [at - 1, at + 1]);
            } else {
                flood.queue.push_lanes(first, rows, around.is_some());
            }
            if around.is_some() {
                let [_, left, right, _] = spill.sides_touched();
                if left {
                    flood.queue.push_lanes(first - self.across, rows, true);
                }
                if right {
                    flood.queue.push_lanes(first + self.across, rows, true);
                }
            }
        }
        if self.lattice.wraps() {
            self.seed_images(at, &gained.to_bits(), gained.rows_in_use(), flood);
        }
    }
}
