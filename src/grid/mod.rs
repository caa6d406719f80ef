//! Grids, masks, flood fill and contact counting.

mod access;
mod contacts;
mod dense;
mod distances;
mod error;
mod fill;
mod flood;
mod front;
mod kernel;
mod mask;
mod mask_ops;
mod pos;
mod regions;
mod shape;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod topology;

pub use dense::Grid;
pub use distances::Distances;
pub use error::GridError;
pub use front::Front;
pub use mask::{Mask, MaskIter};
pub use pos::Pos;
pub use regions::{Region, RegionIter, Regions, Side};
pub use shape::MAX_CELLS;
pub use text::{ParseError, ParseErrorKind, TextCell};
pub use topology::{Edge, Topology};

use shape::Shape;
