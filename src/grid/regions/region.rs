//! [`Region`]: one region, and its measures.

use super::Regions;
use super::measures::Measures;
use crate::grid::geometry::{Lattice, Pos};
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

/// One of a grid's four edges.
///
/// ```
/// use gridperm::{Mask, Topology, grid::Side};
///
/// let pores = Mask::from_fn(4, 5, |pos| pos.col == 2).regions(Topology::FOUR);
/// assert!(pores.iter().any(|pore| pore.touches(Side::Top) && pore.touches(Side::Bottom)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Above the first row.
    Top,
    /// Below the last row.
    Bottom,
    /// Before the first column.
    Left,
    /// After the last column.
    Right,
}

/// One of the [`Regions`] of a mask or a grid. It has at least one cell.
///
/// The first measure asked of any region takes one pass over the runs of them all. After that,
/// every measure is O(1). Its [`cells`](Self::cells), [`moments`](Self::moments) and
/// [`outlines`](Self::outlines) cost nothing until they are asked for.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// let garden = Grid::from_rows(["aab", "abb"].map(str::chars))?;
/// let plots = garden.regions(Topology::FOUR);
/// let fence: usize = plots.iter().map(|plot| plot.area() * plot.perimeter()).sum();
/// assert_eq!(fence, 48);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub(super) regions: &'a Regions,
    pub(super) index: u32,
}

impl<'a> Region<'a> {
    #[inline]
    fn measures(&self) -> &'a Measures<2> {
        &self.regions.measures()[self.index as usize - 1]
    }

    #[inline]
    pub(super) fn lattice(&self) -> Lattice {
        self.regions.labelling.lattice()
    }

    /// Its number: from 1, in the reading order of the regions' first cells, or the one that it had
    /// in the image given to [`Regions::from_labels`].
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 5, |pos| pos.col % 2 == 0).regions(Topology::FOUR);
    /// assert!(stripes.iter().map(|stripe| stripe.label()).eq([1, 2, 3]));
    /// ```
    #[inline]
    #[must_use]
    pub fn label(&self) -> u32 {
        self.regions.labels.label(self.index)
    }

    /// Its first cell in reading order. Index a grid with it to learn the region's value.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let grid = Grid::from_rows([[7, 7, 4], [9, 7, 4]])?;
    /// assert!(grid.regions(Topology::FOUR).iter().map(|r| grid[r.first()]).eq([7, 4, 9]));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn first(&self) -> Pos {
        position(self.measures().first, self.lattice().cols.len())
    }

    /// The number of its cells.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert!(stripes.iter().map(|stripe| stripe.area()).eq([2, 4]));
    /// ```
    #[inline]
    #[must_use]
    pub fn area(&self) -> usize {
        self.measures().cells as usize
    }

    /// The number of its cells' sides that face another region, the background or an edge that
    /// does not wrap. The sides of its holes count. A cell has four sides, or six with
    /// [`Topology::SIX`](crate::Topology::SIX).
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let ring = Mask::from_fn(3, 3, |pos| pos != Pos::new(1, 1));
    /// let perimeter = |topology| ring.regions(topology).get(1).unwrap().perimeter();
    /// assert_eq!(perimeter(Topology::FOUR), 12 + 4);
    /// assert_eq!(perimeter(Topology::FOUR.wrapping()), 4);
    /// assert_eq!(perimeter(Topology::SIX), 22 + 6);
    /// ```
    #[inline]
    #[must_use]
    pub fn perimeter(&self) -> usize {
        self.measures().boundary as usize
    }

    /// The `(rows, cols)` that it occupies: its bounding box.
    ///
    /// A region that lies across a wrapped edge is measured in one piece, so its range starts on
    /// the grid and ends past it: on 10 columns, `8..12` is columns 8, 9, 0 and 1. A region with a
    /// cell in every column has `0..10`. One in several pieces starts where its widest gap ends; of
    /// equal gaps, the one at the wrapped edge counts, or else the first. Rows are alike.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let land = Mask::from_fn(3, 10, |pos| pos.row > 0 && !(2..8).contains(&pos.col));
    /// let bounds = |topology| land.regions(topology).get(1).unwrap().bounds();
    /// assert_eq!(bounds(Topology::FOUR), (1..3, 0..2));
    /// assert_eq!(bounds(Topology::FOUR.wrapping_cols()), (1..3, 8..12));
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "bounding_box", alias = "bbox")]
    pub fn bounds(&self) -> (Range<usize>, Range<usize>) {
        let [rows, cols] = self.measures().extents;
        (rows.range(), cols.range())
    }

    /// The mean `(row, col)` of its cells.
    ///
    /// Across a wrapped edge it is the mean of the region in one piece, as [`bounds`](Self::bounds)
    /// lays it out, brought back to at least 0 and less than the axis's length. A region that
    /// occupies the whole of an axis has no middle on it, and gets the plain mean.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let land = Mask::from_fn(2, 10, |pos| [9, 0, 1].contains(&pos.col));
    /// let regions = land.regions(Topology::FOUR.wrapping_cols());
    /// assert_eq!(regions.get(1).unwrap().centroid(), (0.5, 0.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn centroid(&self) -> (f64, f64) {
        let Measures { cells, extents: [rows, cols], .. } = *self.measures();
        let lattice = self.lattice();
        (rows.mean(cells, lattice.rows), cols.mean(cells, lattice.cols))
    }

    /// Whether it has a cell on that edge of the grid. An axis that wraps has no edges.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Side};
    ///
    /// let regions = Mask::from_fn(3, 4, |pos| pos.row == 0).regions(Topology::FOUR);
    /// let roof = regions.get(1).unwrap();
    /// assert!(roof.touches(Side::Top) && !roof.touches(Side::Bottom));
    /// ```
    #[inline]
    #[must_use]
    pub fn touches(&self, side: Side) -> bool {
        let [rows, cols] = self.measures().extents;
        let lattice = self.lattice();
        match side {
            Side::Top => rows.touches_edges(lattice.rows)[0],
            Side::Bottom => rows.touches_edges(lattice.rows)[1],
            Side::Left => cols.touches_edges(lattice.cols)[0],
            Side::Right => cols.touches_edges(lattice.cols)[1],
        }
    }

    /// Whether it [`touches`](Self::touches) any of the four edges.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let mut dots = Mask::from_fn(3, 5, |pos| pos.row == pos.col).regions(Topology::FOUR);
    /// dots.retain(|dot| !dot.touches_edge());
    /// assert_eq!(dots.len(), 1);
    /// ```
    #[inline]
    #[must_use]
    pub fn touches_edge(&self) -> bool {
        [Side::Top, Side::Bottom, Side::Left, Side::Right].iter().any(|&side| self.touches(side))
    }
}

#[inline]
pub(super) fn position(cell: u32, cols: usize) -> Pos {
    Pos::new((cell / cols as u32) as usize, (cell % cols as u32) as usize)
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region")
            .field("label", &self.label())
            .field("area", &self.area())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

/// Each [`Region`] in the order of the labels, from [`Regions::iter`].
///
/// ```
/// use gridperm::{Mask, Topology};
///
/// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
/// assert_eq!(stripes.iter().max_by_key(|stripe| stripe.area()).unwrap().label(), 2);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct RegionIter<'a> {
    pub(super) regions: &'a Regions,
    pub(super) indexes: Range<u32>,
}

impl<'a> Iterator for RegionIter<'a> {
    type Item = Region<'a>;

    #[inline]
    fn next(&mut self) -> Option<Region<'a>> {
        self.indexes.next().map(|index| Region { regions: self.regions, index })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for RegionIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indexes.next_back().map(|index| Region { regions: self.regions, index })
    }
}

impl ExactSizeIterator for RegionIter<'_> {}

impl FusedIterator for RegionIter<'_> {}
