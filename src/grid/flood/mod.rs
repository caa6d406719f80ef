//! Floods: from seeds, from beyond the edge, by a test of steps, and the paint bucket.
//!
//! [`visit`] floods a plane of tiles, each with [`flood_tile`]. [`engine`] runs that on a grid, from
//! the cells that [`seeds`] sets. [`bands`] feeds it the rows of a grid or a mask, and
//! [`single_tile`] replaces all of these on a grid of one tile. [`layers`] runs it on a volume.
//! [`by_steps`] and [`fill`] go a cell or a span at a time.

mod bands;
mod bounded_queue;
mod by_steps;
mod engine;
mod fill;
mod flood_tile;
mod layers;
mod opener;
mod scan;
mod seeds;
mod single_tile;
mod visit;

pub(super) use engine::{Spread, TileFlood};
pub(super) use flood_tile::flood_tile;
pub(super) use layers::VolumeFlood;
pub(super) use visit::Observer;

use super::dense::Grid;
use super::geometry::{GridError, Lattice, Pos, Shape, Topology};
use super::mask::Mask;
use super::tiles::{Plane, Tiling};
use bands::ReadRows;
use single_tile::SingleTile;
use std::ops::Deref;

fn unseeded(shape: Shape, topology: Topology) -> TileFlood {
    let tiling = Tiling::new(shape, TileFlood::PLANES);
    TileFlood::new(tiling, topology, Plane::new(tiling))
}

fn flood_from_seeds(
    shape: Shape,
    seeds: impl IntoIterator<Item: Into<Pos>>,
    topology: Topology,
    read_rows: ReadRows<'_>,
) -> Result<Mask, GridError> {
    let mut seeds = seeds.into_iter().map(|seed| shape.check(seed));
    if let Some(mut tile) = SingleTile::new(Lattice::new(shape, topology)) {
        seeds.try_for_each(|seed| seed.map(|pos| tile.seed(pos)))?;
        return Ok(tile.flood(read_rows));
    }
    let mut flood = unseeded(shape, topology);
    seeds.try_for_each(|seed| seed.map(|pos| flood.seed(pos)))?;
    Ok(bands::flood(flood, read_rows))
}

fn flood_from_edge(shape: Shape, topology: Topology, read_rows: ReadRows<'_>) -> Mask {
    if let Some(mut tile) = SingleTile::new(Lattice::new(shape, topology)) {
        tile.seed_beyond_edge();
        return tile.flood(read_rows);
    }
    let mut flood = unseeded(shape, topology);
    flood.seed_beyond_edge();
    bands::flood(flood, read_rows)
}

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The cells that `seeds` reach through cells that are `open`.
    ///
    /// A seed is always reached, open or not: a unit may stand on a tile that it blocks. So the
    /// border cells as seeds would let a flood in through walls; to flood from the border, use
    /// [`Mask::outside`]. How often and in what order `open` is called is unspecified.
    ///
    /// O(cells) at most. Rows that the flood does not come near are never read.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] for a seed that is not on the grid.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let map = Grid::from_rows(["..#.", ".#.."].map(str::chars))?;
    /// assert_eq!(map.flood([(0, 0)], Topology::FOUR, |&c| c == '.')?.count(), 3);
    /// assert_eq!(map.flood([(0, 0)], Topology::EIGHT, |&c| c == '.')?.count(), 6);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        mut open: impl FnMut(&T) -> bool,
    ) -> Result<Mask, GridError> {
        flood_from_seeds(self.shape, seeds, topology, &mut |first, band| {
            self.pack_into(band, first, 0..band.rows(), &mut open)
        })
    }
}

impl Mask {
    /// The cells that `seeds` reach through set cells. As in [`Grid::flood`], a seed is always
    /// reached. O(cells) at most.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] for a seed that is not on the grid.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let land: Mask = "##.#\n.#.#".parse()?;
    /// assert_eq!(land.flood([(0, 0)], Topology::FOUR)?, "##..\n.#..".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
    ) -> Result<Mask, GridError> {
        flood_from_seeds(self.shape, seeds, topology, &mut |first, band| {
            band.copy_rows(self, first)
        })
    }

    /// The unset cells that connect, by `topology`, to the space beyond the edge. A torus has no
    /// such space, and so no outside. O(cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let diamond: Mask = ".#.\n#.#\n.#.".parse()?;
    /// assert_eq!(diamond.outside(Topology::FOUR).count(), 4);
    /// assert_eq!(diamond.outside(Topology::EIGHT).count(), 5);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn outside(&self, topology: Topology) -> Mask {
        flood_from_edge(self.shape, topology, &mut |first, band| {
            band.copy_rows(self, first);
            band.invert();
        })
    }

    /// The unset cells that are not [`outside`](Self::outside). O(cells).
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let diamond: Mask = ".#.\n#.#\n.#.".parse()?;
    /// assert!(diamond.holes(Topology::FOUR).iter().eq([Pos::new(1, 1)]));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn holes(&self, topology: Topology) -> Mask {
        self.fill_holes(topology) ^ self
    }

    /// This mask with its [`holes`](Self::holes) set too. O(cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let diamond: Mask = ".#.\n#.#\n.#.".parse()?;
    /// assert_eq!(diamond.fill_holes(Topology::FOUR), ".#.\n###\n.#.".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn fill_holes(&self, topology: Topology) -> Mask {
        !self.outside(topology)
    }
}
