//! Floods, holes, contacts, morphology, regions, distances and paths on rectangles of cells.
//!
//! A [`Grid`] holds cells of any type, or borrows them from your buffer. A [`Mask`] is a set of
//! cells, at a bit each. Positions are `(row, col)` everywhere, and a [`Topology`] says which cells
//! are neighbours, among squares or [hexagons](Topology::SIX), and what wraps around.
//!
//! | To | Use |
//! | --- | --- |
//! | Look at a part, or copy it | [`Grid::window`], [`Grid::window_mut`]; [`Grid::crop`], [`Mask::crop`] |
//! | Pad, turn or move | [`Grid::pad`], [`Grid::transpose`], [`Grid::flip_rows`], [`Grid::flip_cols`], the same of a [`Mask`], and [`Mask::shift`] |
//! | Step from a cell | [`Grid::neighbours`], [`Grid::offset`], [`Grid::ray`]; from signed numbers, `try_from` for [`Pos`] |
//! | Find what can be reached | [`Grid::flood`], [`Mask::flood`]; over slopes and through doors, [`Grid::flood_by`] |
//! | Paint a region | [`Grid::fill`] |
//! | Tell the outside from holes | [`Mask::outside`], [`Mask::holes`], [`Mask::fill_holes`] |
//! | Count neighbours | [`Mask::contacts`], [`Mask::with_contacts`]; for Life and caves, [`Mask::evolve`] |
//! | Grow, shrink and clean shapes | [`Mask::dilate`], [`Mask::erode`], [`Mask::opening`], [`Mask::closing`], by a [`Footprint`] |
//! | Measure in a straight line | [`Mask::distance_map`], [`Mask::nearest_map`], by a [`Metric`] |
//! | Label and measure regions | [`Mask::regions`], [`Grid::regions`], [`Mask::largest_region`], [`Grid::regions_by`]; from a label image, [`Regions::from_labels`] |
//! | Learn a region's shape, and what it touches | [`Region::outlines`], [`Region::moments`], [`Region::fold`], [`Regions::contacts`] |
//! | Count the steps to each cell | [`Grid::distances`], [`Mask::distances`], [`Grid::distances_by`]; each frame, [`Distances::measure`] |
//! | Find one path | [`Grid::path`], [`Mask::path`], with [`Moves`]; over terrain, [`CostSearch::path`] |
//! | Add up the costs of terrain | [`Grid::costs`]; for limits, goals, rising water and watersheds, [`CostSearch`] |
//! | Flood and wear away, step by step | [`Front`] |
//! | Work in three dimensions | [`volume`] |
//! | Read and write text | [`TextCell`], [`Grid::parse_with`]; to state the layout, [`GridFormat`] |
//!
//! ```
//! use gridperm::{Grid, Topology};
//!
//! let map: Grid<char> = "S.#..\n..#.#\n....E".parse()?;
//! let (start, end) = (map.find(|&c| c == 'S').unwrap(), map.find(|&c| c == 'E').unwrap());
//! assert_eq!(map.distances([start], Topology::FOUR, |&c| c != '#')?.get(end), Some(6));
//! assert_eq!(map.mask(|&c| c == '#').regions(Topology::FOUR).len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Memory
//!
//! On any shape and with any topology, a flood, a fill, a search for holes, a [`Front`] or a melt
//! takes at most 2 bytes a cell beyond its input, its result included. Every figure of memory in
//! these docs leaves out a fixed overhead of up to 12 KB, which matters only on small grids.
//!
//! On grids of at least 1000 x 1000, a flood or a search for holes takes under 2.5 bits a cell.

// Each module imports only from the groups above its own.
mod geometry;

mod dense;

mod mask;

mod raster;
mod tiles;

mod contacts;
mod distance_map;
mod flood;
mod morphology;
mod parse;
mod paths;
mod regions;
#[cfg(feature = "serde")]
mod serde;

mod front;
pub mod volume;

#[cfg(test)]
mod tests;

pub use dense::{Cells, Grid};
pub use distance_map::{Metric, WrappingMetric};
pub use front::Front;
pub use geometry::{Edge, GridError, MAX_CELLS, Margins, Pos, PosError, Topology};
pub use mask::{Mask, MaskIntoIter, MaskIter};
pub use morphology::Footprint;
pub use parse::{GridFormat, Header, ParseError, ParseErrorKind, TextCell};
pub use paths::{ByCell, ByStep, CostSearch, Distances, Moves, Seed, Terrain};
pub use raster::Raster;
pub use regions::{Contact, Moments, Outline, OutlineKind, Region, RegionIter, Regions, Side};
