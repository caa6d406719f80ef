//! Melting cheese, and its relatives: sandcastles and bootstrap percolation.
//!
//! [`melt_hours`] answers the classic puzzle, Baekjoon 2638. [`Melt`] changes its rule, and tells
//! more than the hours.
//!
//! The rule, written with whole masks:
//!
//! ```
//! use gridperm::{Edge, Mask, Topology, melt_hours};
//!
//! let start: Mask = "####\n#.##\n####".parse()?;
//! let mut cheese = start.clone();
//! let mut hours = 0;
//! while !cheese.is_empty() {
//!     let air = cheese.outside(Topology::FOUR);
//!     cheese -= air.with_contacts(2, Topology::FOUR, Edge::Open);
//!     hours += 1;
//! }
//! assert_eq!(hours, melt_hours(&start));
//! # Ok::<(), gridperm::grid::ParseError>(())
//! ```
//!
//! That floods the whole grid every hour. This module takes the same steps on a [`Front`], which
//! keeps the air from one hour to the next and looks only where it has changed.

mod cheese;
mod counts;
mod outcome;
mod rule;

pub use cheese::Cheese;
pub use outcome::{Melted, Melting};
pub use rule::{Air, Melt, MeltError};

use crate::grid::{Front, Topology};

/// The hours until all the cheese has melted.
///
/// Each hour, every cell of cheese with at least two of its four sides on outside air melts, all
/// at once. Air sealed in a hole counts from the hour after the hole opens, and air does not pass
/// between diagonal cells. Everything beyond the edge is outside air, so all cheese melts in the
/// end. No cheese is 0 hours.
///
/// `cheese` is a `Grid<bool>`, a grid of integers in which anything but 0 is cheese, or a
/// [`Mask`](crate::Mask). Time is O(cells), however many the hours. Memory is at most
/// [2 bytes a cell](crate::grid#memory) on any shape, and under 5 bits a cell on grids of at least
/// 1000 x 1000.
///
/// ```
/// use gridperm::{Grid, melt_hours};
///
/// let cheese = Grid::from_rows([[1, 1, 1], [1, 1, 1], [1, 1, 1]])?;
/// assert_eq!(melt_hours(&cheese), 3); // the corners, the sides, the middle
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[must_use]
pub fn melt_hours(cheese: impl Cheese) -> usize {
    // Cheese melts where two of its four sides touch outside air.
    let mut air = Front::new(&cheese.as_mask(), Topology::FOUR, 2).expect("a cell has four sides");
    // Outside air is all that flows in from beyond the edge.
    air.open_edge();
    // Each hour melts the cheese with enough contacts, and lets the air flow on.
    air.finish()
}
