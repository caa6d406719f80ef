//! New masks made from the cells of another, 64 cells at a step.

use super::{Block, Mask};
use crate::grid::geometry::{GridError, Lattice, Margins, Pos, Shape, Topology};
use std::ops::RangeBounds;

impl Mask {
    /// A copy in which every cell has moved by `by = (down, right)`. Cells wrap as `topology` does.
    /// On an axis that does not wrap, those that leave are lost, and unset cells follow them in.
    /// O(cells / 64 + rows).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let herd: Mask = "#.#\n...".parse()?;
    /// assert_eq!(herd.shift((1, 1), Topology::FOUR), "...\n.#.".parse()?);
    /// assert_eq!(herd.shift((1, 1), Topology::FOUR.wrapping()), "...\n##.".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "roll", alias = "translate")]
    pub fn shift(&self, by: (isize, isize), topology: Topology) -> Mask {
        let mut shifted = Self::blank(self.shape);
        if self.shape.is_empty() {
            return shifted;
        }
        let lattice = Lattice::new(self.shape, topology);
        for (rows, top) in lattice.rows.shifted(by.0) {
            for (cols, left) in lattice.cols.shifted(by.1) {
                let part = Shape { rows: rows.len(), cols: cols.len() };
                shifted.blit(Pos::new(top, left), self, Pos::new(rows.start, cols.start), part);
            }
        }
        shifted
    }

    /// A copy of some rows and columns. O(its cells / 64 + its rows).
    ///
    /// # Errors
    ///
    /// [`GridError::RowRange`] or [`GridError::ColRange`] unless both ranges lie on the grid.
    ///
    /// ```
    /// let mask: gridperm::Mask = "#..\n.##".parse()?;
    /// assert_eq!(mask.crop(.., 1..)?, "..\n##".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "window")]
    pub fn crop(
        &self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<Mask, GridError> {
        let (first, shape) = self.shape.window(rows, cols)?;
        let mut cropped = Self::blank(shape);
        cropped.blit(Pos::new(0, 0), self, first, shape);
        Ok(cropped)
    }

    /// A copy with a border of `value`: so many cells wide, or of these [`Margins`].
    /// O(its cells / 64 + rows).
    ///
    /// # Errors
    ///
    /// [`GridError::TooLarge`], before any allocation.
    ///
    /// ```
    /// let walls = gridperm::Mask::new(1, 2).pad(1, true)?;
    /// assert_eq!(walls.to_string(), "####\n#..#\n####");
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn pad(&self, margins: impl Into<Margins>, value: bool) -> Result<Mask, GridError> {
        let margins = margins.into();
        let shape = margins.around(self.shape)?;
        if value {
            return Ok(!(!self).pad(margins, false)?);
        }
        let mut padded = Self::blank(shape);
        padded.blit(Pos::new(margins.top, margins.left), self, Pos::new(0, 0), self.shape);
        Ok(padded)
    }

    /// A copy whose rows are this mask's columns. O(cells / 32 + rows + columns).
    ///
    /// ```
    /// let mask: gridperm::Mask = "##.\n..#".parse()?;
    /// assert_eq!(mask.transpose(), "#.\n#.\n.#".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "rotate")]
    pub fn transpose(&self) -> Mask {
        let mut transposed = Self::blank(self.shape.transposed());
        Block::for_each(0..self.shape.rows_with_cells(), self.cols(), |block| {
            let cols = &self.read_cols(&block)[..block.cols.len()];
            transposed.add_rows(Pos::new(block.cols.start, block.rows.start), cols);
        });
        transposed
    }

    /// A copy with the rows in reverse order: upside down. O(cells / 64 + rows).
    ///
    /// ```
    /// let mask: gridperm::Mask = "##.\n..#".parse()?;
    /// assert_eq!(mask.flip_rows(), "..#\n##.".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "flipud", alias = "flip_vertical")]
    pub fn flip_rows(&self) -> Mask {
        // Rows of whole words need no shifts, and go 4 to 5 times as fast without them.
        if self.pitch >= 64 {
            let mut words = Vec::with_capacity(self.words.len());
            self.words.rchunks(self.pitch / 64).for_each(|row| words.extend_from_slice(row));
            return Self { words, ..*self };
        }
        Self::from_bits(self.shape, &self.words, |row| (self.rows() - 1 - row) * self.pitch)
    }

    /// A copy with the columns in reverse order: left for right. O(cells / 64 + rows).
    ///
    /// ```
    /// let mask: gridperm::Mask = "##.\n..#".parse()?;
    /// assert_eq!(mask.flip_cols(), ".##\n#..".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "fliplr", alias = "flip_horizontal", alias = "mirror")]
    pub fn flip_cols(&self) -> Mask {
        // Reversing all the bits flips both axes, so the rows are then read from the end.
        let reversed: Vec<_> = self.words.iter().rev().map(|word| word.reverse_bits()).collect();
        let end = reversed.len() * 64;
        Self::from_bits(self.shape, &reversed, |row| end - row * self.pitch - self.cols())
    }

    /// Sets, from `to` on, the cells of a `part` of `source` that starts at `from`.
    pub(in crate::grid) fn blit(&mut self, to: Pos, source: &Self, from: Pos, part: Shape) {
        source.add_to_bits(from, part, &mut self.words, to.row * self.pitch + to.col, self.pitch);
    }
}
