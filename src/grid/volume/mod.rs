//! Floods, holes, contacts, distances and regions in three dimensions.
//!
//! [`Voxels`] is a set of cells, at a bit each, and a [`Connectivity`] says which cells are
//! neighbours and what wraps around. A shape is `[layers, rows, cols]` and a position is
//! `[layer, row, col]`. Cells are in *reading order*: layer by layer, then row by row, as in a NumPy
//! or ndarray array of that shape. Any side may be 0 or 1. Work goes fastest along the columns, so
//! where one axis is only a few cells long, make it the layers.
//!
//! | To | Use |
//! | --- | --- |
//! | Make a set of cells | [`Voxels::from_slice`], [`from_fn`](Voxels::from_fn), [`from_positions`](Voxels::from_positions), [`from_layers`](Voxels::from_layers) |
//! | Find what can be reached | [`Voxels::flood`] |
//! | Tell the outside from holes | [`Voxels::outside`], [`holes`](Voxels::holes), [`fill_holes`](Voxels::fill_holes) |
//! | Count faces and neighbours | [`Voxels::surface`], [`contacts`](Voxels::contacts) |
//! | Count the steps to each cell | [`Voxels::distances`] |
//! | Label and measure regions | [`Voxels::regions`]; of a segmentation, [`Regions::from_values`] or [`Regions::from_labels`] |
//! | Learn which regions touch | [`Regions::contacts`] |
//!
//! ```
//! use gridperm::grid::volume::{Connectivity, Voxels};
//!
//! let shell = Voxels::from_fn([3, 3, 3], |pos| pos != [1, 1, 1])?;
//! assert!(shell.holes(Connectivity::SIX).iter().eq([[1, 1, 1]]));
//! assert_eq!(shell.surface(), 54 + 6);
//!
//! // The outer surface.
//! assert_eq!(shell.fill_holes(Connectivity::SIX).surface(), 54);
//! # Ok::<(), gridperm::grid::volume::VolumeError>(())
//! ```
//!
//! # Memory
//!
//! A flood or a search for holes takes at most 4 bytes a cell beyond its input, and under 4 bits
//! if every side is at least 200. [`Regions`] take 4.5 bits a cell and 4 bytes a run, so about 5 bits
//! a cell of a large, smooth volume. As for grids, these figures leave out a fixed overhead of up to
//! 12 KB.

mod contacts;
mod dense;
mod distances;
mod error;
mod flood;
mod iter;
mod labels;
mod pocket;
mod region;
mod regions;
mod shape;
mod voxels;

pub use super::geometry::Connectivity;
pub use dense::Volume;
pub use distances::Distances;
pub use error::VolumeError;
pub use iter::{RegionIter, VoxelIter};
pub use labels::LabelVolume;
pub use region::{Face, Region};
pub use regions::{Contact, Regions};
pub use voxels::Voxels;

#[cfg(feature = "serde")]
pub(super) use shape::check_shape;
