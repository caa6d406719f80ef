//! Where each cell of a grid lies in a plane.
//!
//! A plane is a sequence of lanes, each 32 cells of a row, and every 32 lanes are a tile. A tile is
//! known by its index, `at`. *Real* tiles hold cells of the grid, and *spare* ones give every real
//! tile all its neighbours, so the kernels test no edge. Kernels know only the [`Strides`], which
//! lets two layouts share them. A *band* is the rows of the grid that are copied in or out together.
//!
//! **Framed.** Tiles are squares of the grid, in reading order, in a frame of spare tiles. The
//! frame's right side doubles as the left side of the next band. For 2 bands of 3 tiles:
//!
//! ```text
//!  0   1  2  3
//!  4 [ 5  6  7]      across: 32 lanes
//!  8 [ 9 10 11]      down: 4 tiles
//! 12  13 14 15  16
//! ```
//!
//! **Stacked.** A frame would make one row 96 times its size. So a thin grid is transposed if it is
//! tall, and cut into blocks of 32 columns. Their rows are stacked, with two ghost rows between
//! blocks, and a tile is any 32 lanes of the stack. For 2 rows, with `-` a ghost row:
//!
//! ```text
//! lane      0 1 2 3 | 4 5 6 7 | 8 9 ...      across: 4 lanes
//! row       0 1 - - | 0 1 - - | 0 1          down: 1 tile
//! columns   0..32   | 32..64  | 64..96
//! ```
//!
//! That takes 3 bits a cell at worst. Where memory allows, a block is padded to a power of two
//! lanes, so that it lies in one tile. Loads may straddle tiles, and a tall grid costs a
//! transposition, so this layout serves only where a frame would take too much memory.

use super::tile::{SIDE, TileBits};
use crate::bits::ones;
use crate::grid::geometry::{Lattice, MAX_CELLS, Pos, Shape, Topology};
use std::ops::Range;

/// The bits a cell that all of an engine's planes may be padded to. Queues and masks take the rest
/// of the 2 bytes that the docs promise.
const PADDED_BITS: usize = 10;

/// What framed planes may take beyond that, so that small grids have them. Unit tests go without,
/// which brings the stacked layout to their tiny grids.
const FRAMED_SPARE_BYTES: usize = if cfg!(test) { 0 } else { 6 << 10 };

// Strides and queued tiles are `u32`.
const _: () = assert!(MAX_CELLS / SIDE * PADDED_BITS + FRAMED_SPARE_BYTES <= u32::MAX as usize);

/// How far a tile's neighbours are in a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strides {
    /// The lanes from one to that which holds the next 32 columns of its row.
    pub across_lanes: u32,
    /// The tiles from one to that which holds the next 32 rows.
    pub down_tiles: u32,
}

impl Strides {
    /// Whether the lanes beside a tile are a tile too, and not parts of two.
    #[inline(always)]
    pub fn is_aligned(self) -> bool {
        self.across_lanes == SIDE as u32
    }

    /// The first and the last tile that lie above, to the left of, to the right of and below `at`.
    #[inline(always)]
    pub fn tiles_around(self, at: usize) -> [[usize; 2]; 4] {
        let down = self.down_tiles as usize;
        let near = self.across_lanes as usize / SIDE;
        let far = (self.across_lanes as usize).div_ceil(SIDE);
        [[at - down; 2], [at - far, at - near], [at + near, at + far], [at + down; 2]]
    }

    /// Calls `work` with these strides. It is compiled once more for aligned ones, where
    /// `across_lanes` is a constant. Without that, supporting stacked tiles would slow melting on
    /// framed ones by a tenth.
    #[inline(always)]
    pub fn specialise<R>(self, mut work: impl FnMut(Self) -> R) -> R {
        if self.is_aligned() {
            work(Self { across_lanes: SIDE as u32, ..self })
        } else {
            work(self)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    shape: Shape,
    /// Whether a lane is a part of a column of the grid.
    transposed: bool,
    /// The shape, transposed if the tiling is.
    oriented: Shape,
    strides: Strides,
    /// The spare tiles before the first real one.
    first: usize,
    len: usize,
}

impl Tiling {
    /// The layout for an engine that holds so many `planes`.
    pub fn new(shape: Shape, planes: usize) -> Self {
        let framed = Self::framed(shape);
        let most_bytes = shape.len() / 8 * PADDED_BITS + FRAMED_SPARE_BYTES;
        let fits = framed.len <= most_bytes / (planes * size_of::<TileBits>());
        // A framed band of one column is half a word of a mask, which cannot be read alone.
        let splits_words = shape.cols == 1 && shape.rows > SIDE;
        if shape.is_empty() || fits && !splits_words {
            framed
        } else {
            Self::stacked(shape, planes)
        }
    }

    fn framed(shape: Shape) -> Self {
        let oriented = if shape.is_empty() { Shape::default() } else { shape };
        let down = oriented.cols.div_ceil(SIDE).max(1) + 1;
        let len = (oriented.rows.div_ceil(SIDE) + 2) * down + 1;
        let strides = Strides { across_lanes: SIDE as u32, down_tiles: down as u32 };
        Self { shape, transposed: false, oriented, strides, first: down + 1, len }
    }

    fn stacked(shape: Shape, planes: usize) -> Self {
        let Shape { rows, cols } = shape;
        let oriented = Shape { rows: rows.min(cols), cols: rows.max(cols) };
        let tight = oriented.rows + 2;
        let padded = tight.next_power_of_two();
        let across = if padded <= SIDE && padded * planes <= oriented.rows * PADDED_BITS {
            padded
        } else {
            // The queue relies on the lanes beside a tile being the next tile, or parts of two.
            tight + usize::from(tight.is_multiple_of(SIDE))
        };
        let first = across.div_ceil(SIDE) + 1;
        let len = 2 * first + (oriented.cols.div_ceil(SIDE) * across).div_ceil(SIDE);
        let strides = Strides { across_lanes: across as u32, down_tiles: 1 };
        Self { shape, transposed: rows > cols, oriented, strides, first, len }
    }

    /// The grid's shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn strides(&self) -> Strides {
        self.strides
    }

    #[inline]
    pub(super) fn is_transposed(&self) -> bool {
        self.transposed
    }

    #[inline]
    fn is_framed(&self) -> bool {
        self.strides.down_tiles > 1
    }

    /// The number of tiles, spare ones included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The tiles that hold cells.
    pub fn real_tiles(&self) -> impl Iterator<Item = Range<usize>> {
        let down = self.strides.down_tiles as usize;
        let count = if self.is_framed() { self.bands() } else { 1 };
        let len = if self.is_framed() { down - 1 } else { self.len - 2 * self.first };
        (0..count).map(move |band| self.first + band * down).map(move |start| start..start + len)
    }

    /// From the grid's axes to the tiling's, or back.
    #[inline]
    pub fn orient(&self, pos: Pos) -> Pos {
        if self.transposed { Pos { row: pos.col, col: pos.row } } else { pos }
    }

    /// The grid's lattice, with its axes as the tiling has them.
    pub fn oriented_lattice(&self, topology: Topology) -> Lattice {
        Lattice::new(self.oriented, if self.transposed { topology.transposed() } else { topology })
    }

    /// The lane of an oriented position, whose bit there is its column modulo 32. It may be up to
    /// two cells off the grid, at a row or column that has wrapped below 0.
    #[inline]
    pub fn lane(&self, pos: Pos) -> usize {
        let across = self.strides.across_lanes as usize;
        let down = self.strides.down_tiles as usize;
        let row = pos.row.wrapping_add(SIDE);
        let col = pos.col.wrapping_add(SIDE);
        let corner = (self.first - down) * SIDE - across;
        corner + row / SIDE * down * SIDE + row % SIDE + col / SIDE * across
    }

    /// The lane of the first cell of each oriented row, as a function that holds no reference.
    #[inline(always)]
    pub(super) fn row_starts(&self) -> impl Fn(usize) -> usize + use<> {
        let tiling = *self;
        move |row| tiling.lane(Pos { row, col: 0 })
    }

    /// Calls `visit` with each run of lanes that holds up to 32 x 32 cells, and their bits in a lane.
    #[inline]
    pub(super) fn for_each_block(&self, mut visit: impl FnMut(Range<usize>, u32)) {
        let Shape { rows, cols } = self.oriented;
        for row in (0..rows).step_by(SIDE) {
            for col in (0..cols).step_by(SIDE) {
                let first = self.lane(Pos { row, col });
                visit(
                    first..first + SIDE.min(rows - row),
                    u32::MAX >> (col + SIDE).saturating_sub(cols),
                );
            }
        }
    }

    /// Where a plane that needs no ghosts can keep a copy of the grid, the `copy`th from 0: the
    /// lanes from each cell's own to its copy. Copies that do not fit in the ghost rows of a stacked
    /// plane go past its end.
    pub fn offset_of_copy(&self, copy: usize) -> usize {
        let rows = self.oriented.rows;
        let per_plane =
            if self.is_framed() { 1 } else { self.strides.across_lanes as usize / rows };
        copy / per_plane * self.len * SIDE + copy % per_plane * rows
    }

    /// False only for a real tile with no cell on an edge of the grid.
    #[inline]
    pub fn may_hold_edge(&self, at: usize) -> bool {
        let down = self.strides.down_tiles as usize;
        let is_inner_band = (self.first + down..self.len - 2 * down - 1).contains(&at);
        !(self.is_framed() && is_inner_band && (2..down - 1).contains(&(at % down)))
    }

    /// The rows of the grid that are read together. They start a word of a mask.
    fn band_height(&self) -> usize {
        if self.transposed { 2 * SIDE } else { SIDE }
    }

    pub fn bands(&self) -> usize {
        self.shape.rows_with_cells().div_ceil(self.band_height())
    }

    pub fn rows_of(&self, band: usize) -> Range<usize> {
        band * self.band_height()..self.shape.rows.min((band + 1) * self.band_height())
    }

    /// The bands that the real tile `at` has cells of. With them comes a range of tiles around
    /// `at` that have cells of no other band.
    pub fn bands_of(&self, at: usize) -> (Range<usize>, Range<usize>) {
        if self.is_framed() {
            let down = self.strides.down_tiles as usize;
            let band = at / down - 1;
            (band..band + 1, at / down * down..(band + 2) * down)
        } else if self.transposed {
            let first_lane = (at - self.first) * SIDE;
            let band_of =
                |lane| lane / self.strides.across_lanes as usize * SIDE / self.band_height();
            (band_of(first_lane)..self.bands().min(band_of(first_lane + SIDE - 1) + 1), at..at + 1)
        } else {
            (0..self.bands(), 0..self.len)
        }
    }

    /// Calls `visit` with each lane of `bits` that has a cell, and the oriented position of its
    /// lowest bit. The bits belong to the real tile `at`, and none is a ghost.
    #[inline]
    pub fn for_each_lane(&self, at: usize, bits: &TileBits, mut visit: impl FnMut(Pos, u32)) {
        let across = self.strides.across_lanes as usize;
        let down = self.strides.down_tiles as usize;
        let top = (at - self.first) / down * SIDE;
        let left = (at - self.first) % down * SIDE;
        let in_use = (0..SIDE).fold(0_u32, |rows, lane| rows | u32::from(bits[lane] != 0) << lane);
        for lane in ones(in_use.into()).map(|lane| lane as usize) {
            let row = top + lane;
            let pos = if self.is_framed() {
                Pos { row, col: left }
            } else {
                Pos { row: row % across, col: row / across * SIDE }
            };
            debug_assert!(self.oriented.contains(pos));
            visit(pos, bits[lane]);
        }
    }

    /// Calls `visit` with the position on the grid of each cell of `bits`, which are as above.
    #[inline]
    pub fn for_each_cell(&self, at: usize, bits: &TileBits, mut visit: impl FnMut(Pos)) {
        self.for_each_lane(at, bits, |Pos { row, col }, bits| {
            for bit in ones(bits.into()) {
                visit(self.orient(Pos { row, col: col + bit as usize }));
            }
        });
    }
}
