//! Floods, holes, contacts, regions and distances on rectangles of cells.
//!
//! A [`Grid`] holds cells of any type, or borrows them from your buffer. A [`Mask`] is a set of
//! cells, at a bit each. Positions are `(row, col)` everywhere, and a [`Topology`] says which cells
//! are neighbours and what wraps around.
//!
//! | To | Use |
//! | --- | --- |
//! | Find what can be reached | [`Grid::flood`], [`Mask::flood`]; over slopes and through doors, [`Grid::flood_by`] |
//! | Paint a region | [`Grid::fill`] |
//! | Tell the outside from holes | [`Mask::outside`], [`Mask::holes`], [`Mask::fill_holes`] |
//! | Count neighbours | [`Mask::contacts`], [`Mask::with_contacts`] |
//! | Label and measure regions | [`Mask::regions`], [`Grid::regions`] |
//! | Find distances and paths | [`Grid::distances`], [`Mask::distances`], [`Grid::distances_by`]; each frame, [`Distances::measure`] |
//! | Flood and wear away, step by step | [`Front`] |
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

mod access;
mod cells;
mod contacts;
mod dense;
mod distances;
mod error;
mod fill;
mod flood;
mod flood_by;
mod front;
mod kernel;
mod mask;
mod mask_layout;
mod mask_ops;
mod pos;
mod regions;
mod shape;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod topology;

pub use cells::Cells;
pub use dense::Grid;
pub use distances::Distances;
pub use error::GridError;
pub use front::Front;
pub use mask::{Mask, MaskIter};
pub use pos::Pos;
pub use regions::{Region, RegionIter, Regions, Side};
pub use shape::MAX_CELLS;
pub use text::{GridFormat, Header, ParseError, ParseErrorKind, TextCell};
pub use topology::{Edge, Topology};

use shape::Shape;
