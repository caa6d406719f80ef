//! Melting cheese, and its relatives: sandcastles and bootstrap percolation.
//!
//! [`melt_hours`] answers the classic puzzle, Baekjoon 2638. [`Melt`] changes its rule, and tells
//! more than the hours.

mod cheese;
mod counts;
mod outcome;
mod rule;

pub use cheese::Cheese;
pub use outcome::{Melted, Melting};
pub use rule::{Air, Melt, MeltError};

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
    let Ok(mut front) = Melt::new(&cheese).front() else { unreachable!("the default rule works") };
    let mut hours = 0;
    while front.take() > 0 {
        hours += 1;
    }
    hours
}
