//! Dilation, erosion, opening and closing.
//!
//! All four are dilations. A [`footprint`] is cut into rectangles, or into runs if it is a mask, and
//! [`dilate`] has a [`padded`] copy of the mask [`grow`] by those.

mod dilate;
mod footprint;
mod grow;
mod padded;

pub use footprint::Footprint;

use super::mask::Mask;
use footprint::Orientation;

impl Mask {
    /// Grows the set cells: the result has a copy of `footprint` centred on each of them. Nothing
    /// grows in from beyond an edge; for a grid that wraps, see [`Footprint::wrapping_as`].
    ///
    /// Time is O(cells / 64 + rows), times the factor that [`Footprint`] gives for each shape. With
    /// a square, rectangle, diamond or disk, memory is at most 2 bytes a cell, or 5 if it wraps.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let dot: Mask = ".....\n..#..\n.....".parse()?;
    /// assert_eq!(dot.dilate(&Footprint::diamond(1)), "..#..\n.###.\n..#..".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "grow", alias = "binary_dilation")]
    pub fn dilate(&self, footprint: &Footprint) -> Mask {
        dilate::dilate(self, footprint, Orientation::AsGiven)
    }

    /// Shrinks the set cells: a cell is set in the result if `footprint`, centred on it, covers no
    /// unset cell. What lies beyond an edge is not unset, so it wears nothing away; for it to do so,
    /// [`pad`](Self::pad) the mask first. Time is as for [`dilate`](Self::dilate).
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let block: Mask = "###.\n###.\n....".parse()?;
    /// assert_eq!(block.erode(&Footprint::square(1)), "##..\n....\n....".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "shrink", alias = "binary_erosion")]
    pub fn erode(&self, footprint: &Footprint) -> Mask {
        !dilate::dilate(&!self, footprint, Orientation::Reflected)
    }

    /// [`erode`](Self::erode), then [`dilate`](Self::dilate). This clears the specks, spurs and
    /// bridges that `footprint` does not fit in, and sets no cell.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let dumbbell: Mask = "###..###\n########\n###..###".parse()?;
    /// assert_eq!(dumbbell.opening(&Footprint::square(1)).crop(1..2, ..)?, "###..###".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(alias = "open", alias = "binary_opening")]
    pub fn opening(&self, footprint: &Footprint) -> Mask {
        self.erode(footprint).dilate(footprint)
    }

    /// [`dilate`](Self::dilate), then [`erode`](Self::erode). This fills the gaps and pinholes that
    /// `footprint` does not fit in, and clears no cell.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let dashes: Mask = "##..##...#".parse()?;
    /// assert_eq!(dashes.closing(&Footprint::square(1)), "######...#".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "close", alias = "binary_closing")]
    pub fn closing(&self, footprint: &Footprint) -> Mask {
        self.dilate(footprint).erode(footprint)
    }
}
