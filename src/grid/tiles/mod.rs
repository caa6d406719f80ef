//! Storage in tiles of 32 x 32 cells, for the flood and the front.
//!
//! A [`Tile`] is 1024 cells in vector registers. A [`Plane`] holds a bit for every cell of a grid,
//! as tiles, where a [`Tiling`] says. A [`TileQueue`] lists the tiles that an engine must visit.
//!
//! Vector code must be inlined into its `dispatch!`, but not in a debug build, where every temporary
//! keeps a slot of its own and one frame would take 500 KB of stack.

mod convert;
mod neighbours;
mod plane;
mod queue;
mod tile;
mod tiling;

pub(super) use convert::{add_to_mask, lanes_to_rows, rows_to_lanes, to_lanes};
pub(super) use neighbours::InPlane;
pub(super) use plane::Plane;
pub(super) use queue::TileQueue;
pub(super) use tile::{SIDE, Tile, TileBits};
pub(super) use tiling::{Strides, Tiling};
