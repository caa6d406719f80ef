//! [`Seed`]: where a search with costs starts.

use crate::grid::geometry::Pos;

/// A cell at which a search starts, and the cost that it starts at. A position alone converts to a
/// seed of cost 0, and a `(position, cost)` pair to one of that cost.
///
/// A seed is reached whether it is open or not. If a path from another seed is cheaper, the cell
/// takes that path and is no seed.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// // The shop on the left has a queue of three minutes.
/// let street = Grid::new(1, 6, ());
/// let minutes = street.costs([((0, 0), 3), ((0, 5), 0)], Topology::FOUR, |_| Some(1))?;
/// assert_eq!(minutes.to_grid().into_vec(), [3, 4, 3, 2, 1, 0].map(Some));
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed {
    /// The cell.
    pub pos: Pos,
    /// The cost of starting there.
    pub cost: u32,
}

impl<P: Into<Pos>> From<P> for Seed {
    #[inline]
    fn from(pos: P) -> Self {
        Self { pos: pos.into(), cost: 0 }
    }
}

impl From<&Seed> for Seed {
    #[inline]
    fn from(seed: &Seed) -> Self {
        *seed
    }
}

macro_rules! pairs {
    ($($pair:ty),*) => {$(
        impl From<$pair> for Seed {
            #[inline]
            fn from(pair: $pair) -> Self {
                Self { pos: pair.0.into(), cost: pair.1 }
            }
        }
    )*};
}

pairs!((Pos, u32), &(Pos, u32), ((usize, usize), u32), &((usize, usize), u32));
