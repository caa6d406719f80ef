//! The cells of one [`Region`]: as positions, as a mask, or as the values that a grid has there.

use super::region::{Region, position};
use super::segments::Segment;
use crate::bits::or_bits;
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Pos, Shape};
use crate::grid::mask::Mask;
use std::ops::Deref;

impl<'a> Region<'a> {
    /// Its cells, in reading order. O(area), once the first call for any region has sorted the
    /// runs of them all. That takes O(cells / 64 + runs), and keeps 8 bytes for each run, 4 for
    /// each region and at most a bit for each cell.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert!(stripes.get(2).unwrap().cells().eq([Pos::new(0, 2), Pos::new(1, 2)]));
    /// ```
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        let cols = self.lattice().cols.len();
        self.segments().iter().flat_map(move |segment| {
            let Pos { row, col } = position(segment.start, cols);
            (col..col + segment.len as usize).map(move |col| Pos { row, col })
        })
    }

    /// Folds the values that `grid` has in its cells, in reading order. It equals
    /// `self.cells().map(|pos| &grid[pos]).fold(init, f)`, at the cost of [`cells`](Self::cells).
    ///
    /// # Errors
    ///
    /// [`GridError::ShapeMismatch`] if `grid` has another shape than the regions.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let photo = Grid::from_rows([[0_u8, 200, 220], [10, 0, 240]])?;
    /// let spots = photo.mask(|&light| light > 100).regions(Topology::FOUR);
    /// let spot = spots.get(1).unwrap();
    /// let total = spot.fold(&photo, 0, |total, &light| total + usize::from(light))?;
    /// assert_eq!(total / spot.area(), 220);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "mean_intensity", alias = "intensity")]
    pub fn fold<'g, T, A>(
        &self,
        grid: &'g Grid<T, impl Deref<Target = [T]>>,
        init: A,
        mut f: impl FnMut(A, &'g T) -> A,
    ) -> Result<A, GridError> {
        self.regions.shape().check_same(grid.shape)?;
        Ok(self.segments().iter().fold(init, |folded, segment| {
            let Pos { row, col } = position(segment.start, grid.cols());
            grid.row(row)[col..][..segment.len as usize].iter().fold(folded, &mut f)
        }))
    }

    /// Its cells, as a mask of the whole grid's shape. O(cells / 64 + rows), once the runs are
    /// sorted as for [`cells`](Self::cells). For each of many regions, prefer
    /// [`to_cropped_mask`](Self::to_cropped_mask).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let islands = "#.##\n#..#".parse::<Mask>()?.regions(Topology::FOUR);
    /// assert_eq!(islands.get(2).unwrap().to_mask(), "..##\n...#".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn to_mask(&self) -> Mask {
        mask_of(self.regions.shape(), self.segments().iter().copied())
    }

    /// Its cells, as a mask of its [`bounds`](Self::bounds) alone, so in one piece across a wrapped
    /// edge. O(cells of the result / 64 + its rows + the region's runs), once the runs are sorted
    /// as for [`cells`](Self::cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let islands = "#.##\n#..#".parse::<Mask>()?.regions(Topology::FOUR.wrapping_cols());
    /// assert_eq!(islands.get(1).unwrap().to_cropped_mask(), "###\n.##".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "image")]
    pub fn to_cropped_mask(&self) -> Mask {
        let (rows, cols) = self.bounds();
        let shape = Shape { rows: rows.len(), cols: cols.len() };
        let flatten = |(pos, len): (Pos, u32)| Segment {
            start: (pos.row * shape.cols + pos.col) as u32,
            len,
        };
        mask_of(shape, self.segments_in_bounds().map(flatten))
    }

    #[inline]
    fn segments(&self) -> &'a [Segment] {
        self.regions.segments().of(self.index as usize)
    }

    /// The first cell of each segment, counted from the corner of the bounds, and its length.
    pub(super) fn segments_in_bounds(&self) -> impl Iterator<Item = (Pos, u32)> + use<'a> {
        let lattice = self.lattice();
        let (rows, cols) = self.bounds();
        let corner = Pos::new(rows.start, cols.start);
        let back = (-(corner.row as isize), -(corner.col as isize));
        self.segments().iter().map(move |segment| {
            let first = lattice.step(position(segment.start, lattice.cols.len()), back);
            (first.expect("a cell before the bounds is on a wrapped axis"), segment.len)
        })
    }
}

fn mask_of(shape: Shape, segments: impl Iterator<Item = Segment>) -> Mask {
    let mut bits = vec![0; shape.len().div_ceil(64)];
    for Segment { start, len } in segments {
        debug_assert!(len <= 64);
        or_bits(&mut bits, start as usize, &[u64::MAX], 0, len as usize);
    }
    Mask::from_bits(shape, &bits, |row| row * shape.cols)
}
