//! Positions and shapes, which cells are neighbours, and what wraps.
//!
//! An [`Axis`] knows wrapping and a [`Neighbourhood`] knows the steps. Engines that go a cell at a
//! time ask a [`Lattice`], which puts the two together. Engines that go a word of bits at a time
//! implement [`Neighbours`]. Regions alone work on runs, and ask the neighbourhood which diagonals
//! link those. A [`VolumeLattice`] is a lattice with layers.

mod axis;
mod cell_bits;
mod connectivity;
mod error;
mod lattice;
mod limit;
mod margins;
mod neighbourhood;
mod pos;
mod shape;
mod topology;
mod volume_lattice;

pub use connectivity::Connectivity;
pub use error::GridError;
pub use limit::MAX_CELLS;
pub use margins::Margins;
pub use pos::{Pos, PosError};
pub use topology::{Edge, Topology};

pub(super) use axis::Axis;
pub(super) use cell_bits::{CellBits, Neighbours, grow};
pub(super) use lattice::Lattice;
pub(super) use limit::fits_for_each_cell;
pub(super) use neighbourhood::{
    Neighbourhood, Step, UP_LEFT, UP_RIGHT, for_each_step, is_straight,
};
pub(super) use shape::Shape;
pub(super) use volume_lattice::{
    VolumeLattice, VolumeStep, Voxel, axes_moved, in_all_rows, voxel_at,
};
