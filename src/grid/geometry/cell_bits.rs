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

use super::neighbourhood::{Neighbourhood, Step, UP_LEFT, UP_RIGHT};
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

    /// The neighbours in the same row or column, which every neighbourhood has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn straight(&self) -> [Self::Bits; 4] {
        [self.at((-1, 0)), self.at((1, 0)), self.at((0, -1)), self.at((0, 1))]
    }

    /// The neighbours on the diagonal that rises to the right, if those are neighbours.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rising(&self, neighbourhood: Neighbourhood) -> Option<[Self::Bits; 2]> {
        if neighbourhood.has_diagonal(UP_RIGHT) {
            Some([self.at((1, -1)), self.at((-1, 1))])
        } else {
            None
        }
    }

    /// The same for the other diagonal. No neighbourhood has this one alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn falling(&self, neighbourhood: Neighbourhood) -> Option<[Self::Bits; 2]> {
        if neighbourhood.has_diagonal(UP_LEFT) {
            Some([self.at((-1, -1)), self.at((1, 1))])
        } else {
            None
        }
    }

    /// The cells that have a set neighbour.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(&self, neighbourhood: Neighbourhood) -> Self::Bits {
        let [a, b, c, d] = self.straight();
        let four = (a | b) | (c | d);
        let Some([a, b]) = self.rising(neighbourhood) else { return four };
        let six = four | (a | b);
        let Some([a, b]) = self.falling(neighbourhood) else { return six };
        six | (a | b)
    }
}

/// The cells and their neighbours, for bits that know no cells around them. This takes fewer shifts than
/// [`Neighbours::any`], as the rows above and below are widened first, and then each moved once.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn grow<W: CellBits + Neighbours<Bits = W>>(
    cells: W,
    neighbourhood: Neighbourhood,
) -> W {
    let with_left = cells | cells.at((0, -1));
    let right = cells.at((0, 1));
    let wide = with_left | right;
    let (above, below) = match neighbourhood {
        Neighbourhood::Four => (cells, cells),
        Neighbourhood::Six => (cells | right, with_left),
        Neighbourhood::Eight => (wide, wide),
    };
    wide | above.at((-1, 0)) | below.at((1, 0))
}
