//! Neighbours for many cells at once.
//!
//! Shifting a word of bits gives every cell in it the same neighbour. Each way of storing bits says
//! how it shifts by implementing [`Neighbours`], and this file says which shifts a neighbourhood needs:
//!
//! ```text
//! cells           . # # . .
//! at (0, -1)      . . # # .      for each cell, its neighbour to the left
//! at (0, 1)       # # . . .
//! any of them     # # # # .
//! ```

use super::neighbourhood::{Neighbourhood, Step};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A bit for each of many cells: an integer, a vector or a tile.
pub(crate) trait CellBits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> CellBits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

/// A word of cells, with the cells around it.
pub(crate) trait Neighbours {
    type Bits: CellBits;

    /// For each cell of the word, the bit of the cell that is `step` away. The step is a constant
    /// of at most one cell on each axis, so a `match` on it costs nothing once this is inlined.
    fn at(&self, step: Step) -> Self::Bits;

    /// The neighbours that share a side, which every neighbourhood has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sides(&self) -> [Self::Bits; 4] {
        [self.at((-1, 0)), self.at((1, 0)), self.at((0, -1)), self.at((0, 1))]
    }

    /// The neighbours that share only a corner, if the neighbourhood has any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn corners(&self, neighbourhood: Neighbourhood) -> Option<[Self::Bits; 4]> {
        match neighbourhood {
            Neighbourhood::Four => None,
            Neighbourhood::Eight => {
                Some([self.at((-1, -1)), self.at((1, -1)), self.at((-1, 1)), self.at((1, 1))])
            }
        }
    }

    /// The cells that have a set neighbour.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(&self, neighbourhood: Neighbourhood) -> Self::Bits {
        let [a, b, c, d] = self.sides();
        let sides = (a | b) | (c | d);
        match self.corners(neighbourhood) {
            None => sides,
            Some([a, b, c, d]) => sides | (a | b) | (c | d),
        }
    }
}

/// The cells and their neighbours, for bits that know no cells around them. This takes fewer shifts than
/// [`Neighbours::any`], as a square is a row that is then grown down the columns.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn grow<W: CellBits + Neighbours<Bits = W>>(
    cells: W,
    neighbourhood: Neighbourhood,
) -> W {
    let wide = cells | cells.at((0, -1)) | cells.at((0, 1));
    let tall = match neighbourhood {
        Neighbourhood::Four => cells,
        Neighbourhood::Eight => wide,
    };
    wide | tall.at((-1, 0)) | tall.at((1, 0))
}
