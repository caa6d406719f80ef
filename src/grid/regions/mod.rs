//! [`Regions`]: connected components. [`runs`] cuts the rows into runs, [`forest`] joins the runs,
//! and [`stats`] and [`paint`] work from their labels, only when asked.

mod forest;
mod paint;
mod plane;
mod region;
mod runs;
mod stats;

pub use region::{Region, RegionIter, Side};

use super::{Grid, Mask, Pos, Topology};
use forest::Forest;
use runs::Runs;
use stats::{Members, Stats};
use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

/// The connected regions of a mask or of a grid, from [`Mask::regions`] or [`Grid::regions`].
///
/// Regions are labelled from 1, in the reading order of their first cells; 0 is the background.
///
/// Costs are counted in runs: stretches of one region along a row. No label image is made unless
/// you ask for one. On any shape this holds under half a byte for each cell and 4 bytes for each
/// run, then 48 bytes for each region once any is measured. Measuring a region that lies across a
/// wrapped edge also sorts the runs, as [`Region::cells`] does.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// let map = Grid::from_rows(["##..#", "#...#", "..#.."].map(str::chars))?;
/// let mut islands = map.mask(|&cell| cell == '#').regions(Topology::FOUR);
/// assert!(islands.iter().map(|island| island.area()).eq([3, 2, 1]));
///
/// islands.retain(|island| island.area() > 1);
/// assert_eq!(islands.to_labels().row(1), [1, 0, 0, 0, 2]);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Default)]
pub struct Regions {
    runs: Runs,
    topology: Topology,
    /// For each run. The background is run 0.
    labels: Vec<u32>,
    len: usize,
    stats: OnceLock<Vec<Stats>>,
    members: OnceLock<Members>,
}

impl Mask {
    /// The connected regions of the set cells. About O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let diagonal = Mask::from_fn(3, 4, |pos| pos.row == pos.col);
    /// assert_eq!(diagonal.regions(Topology::FOUR).len(), 3);
    /// assert_eq!(diagonal.regions(Topology::EIGHT).len(), 1);
    /// ```
    #[must_use]
    #[doc(alias = "connected_components", alias = "label", alias = "islands", alias = "clusters")]
    pub fn regions(&self, topology: Topology) -> Regions {
        let runs = Runs::of_mask(self);
        let join = if topology.diagonals { Forest::by_sides_and_corners } else { Forest::by_sides };
        let mut forest = join(&runs);
        forest.join_seams(topology, &|a, b| self.contains(a) && self.contains(b));
        let (labels, len) = forest.into_labels();
        Regions { runs, topology, labels, len, ..Regions::default() }
    }
}

impl<T: PartialEq, B: Deref<Target = [T]>> Grid<T, B> {
    /// The connected regions of equal cells. Every cell is in one, so there is no background; a
    /// cell that equals nothing, as NaN does, is a region of its own. About O(cells).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let grid = Grid::from_rows(["aab", "bab"].map(str::chars))?;
    /// assert_eq!(grid.regions(Topology::FOUR).to_labels().into_vec(), [1, 1, 2, 3, 1, 2]);
    /// assert_eq!(grid.regions(Topology::FOUR.wrapping_cols()).len(), 2);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "connected_components")]
    pub fn regions(&self, topology: Topology) -> Regions {
        let grid = self.as_view();
        let runs = Runs::of_equal_cells(&grid);
        let mut forest = Forest::by_sides(&runs);
        if topology.diagonals && self.rows() > 1 && self.cols() > 1 {
            let equal = |by| plane::equal_to_earlier(&grid, by);
            forest.join_corners(&equal(self.stride + 1), &equal(self.stride - 1));
        }
        forest.join_seams(topology, &|a, b| grid[a] == grid[b]);
        let (labels, len) = forest.into_labels();
        Regions { runs, topology, labels, len, ..Regions::default() }
    }
}

impl Regions {
    /// The number of regions, which is also the highest label. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// assert_eq!(Mask::from_fn(2, 5, |pos| pos.col % 2 == 0).regions(Topology::FOUR).len(), 3);
    /// ```
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no region. O(1).
    ///
    /// ```
    /// assert!(gridperm::Mask::new(2, 3).regions(gridperm::Topology::FOUR).is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every region, in the order of the labels.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!(stripes.iter().map(|stripe| stripe.area()).max(), Some(4));
    /// ```
    #[inline]
    pub fn iter(&self) -> RegionIter<'_> {
        RegionIter { regions: self, labels: 1..self.len as u32 + 1 }
    }

    /// The region with this label; `None` for 0, the background, and past the last. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// let area_at = |pos| stripes.get(stripes.label_at(pos)).map(|stripe| stripe.area());
    /// assert_eq!((area_at((0, 1)), area_at((0, 2))), (None, Some(4)));
    /// ```
    #[inline]
    #[must_use]
    pub fn get(&self, label: u32) -> Option<Region<'_>> {
        (1..=self.len).contains(&(label as usize)).then_some(Region { regions: self, label })
    }

    /// The label of the region that holds `pos`; 0 in the background and off the grid. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!([0, 1, 2, 3].map(|col| stripes.label_at((1, col))), [1, 0, 2, 0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn label_at(&self, pos: impl Into<Pos>) -> u32 {
        let (pos, shape) = (pos.into(), self.runs.shape);
        if shape.contains(pos) { self.label_of(pos.row * shape.cols + pos.col) } else { 0 }
    }

    /// Drops the regions that fail `keep` into the background, and labels the others from 1 again.
    /// `keep` is called once for each region, in order; if it panics, nothing is dropped.
    /// O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let mut stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// stripes.retain(|stripe| stripe.area() > 2);
    /// assert_eq!(stripes.to_labels().row(0), [0, 0, 1, 1]);
    /// ```
    #[doc(alias = "remove_small_objects", alias = "filter")]
    pub fn retain(&mut self, mut keep: impl FnMut(Region<'_>) -> bool) {
        let mut kept = 0;
        let relabel = |region| {
            let keep = u32::from(keep(region));
            kept += keep;
            kept * keep
        };
        let new_labels: Vec<_> = [0].into_iter().chain(self.iter().map(relabel)).collect();
        if kept as usize != self.len {
            self.relabel(&new_labels, kept as usize);
        }
    }

    fn relabel(&mut self, new_labels: &[u32], len: usize) {
        self.labels.iter_mut().for_each(|label| *label = new_labels[*label as usize]);
        self.runs.retain(&mut self.labels);
        if let Some(stats) = self.stats.get_mut() {
            let mut new_labels = new_labels[1..].iter();
            stats.retain(|_| new_labels.next() != Some(&0));
        }
        self.members.take();
        self.len = len;
    }

    /// The label of every cell. O(cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!(stripes.to_labels().into_vec(), [1, 0, 2, 1, 0, 2]);
    /// ```
    #[must_use]
    pub fn to_labels(&self) -> Grid<u32> {
        Grid::from_parts(self.runs.shape, paint::paint(&self.runs, &self.labels))
    }

    /// The cells that are in any region: what [`retain`](Self::retain) has left. O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let mut stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// stripes.retain(|stripe| stripe.area() > 2);
    /// assert_eq!(stripes.to_mask(), Mask::from_fn(2, 4, |pos| pos.col > 1));
    /// ```
    #[must_use]
    pub fn to_mask(&self) -> Mask {
        plane::to_mask(self.runs.shape, &self.runs.cells)
    }

    #[inline(always)]
    fn label_of(&self, cell: usize) -> u32 {
        self.labels[self.runs.at(cell) as usize]
    }

    #[inline]
    fn stats(&self) -> &[Stats] {
        self.stats.get_or_init(|| stats::measure(self))
    }

    #[inline]
    fn members(&self) -> &Members {
        self.members.get_or_init(|| Members::new(self))
    }
}

impl<'a> IntoIterator for &'a Regions {
    type Item = Region<'a>;
    type IntoIter = RegionIter<'a>;

    #[inline]
    fn into_iter(self) -> RegionIter<'a> {
        self.iter()
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions {} x {} ", self.runs.shape.rows, self.runs.shape.cols)?;
        f.debug_list().entries(self).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_level_gives_each_cell_the_label_of_its_run() {
        let grid = Grid::from_fn(23, 150, |pos| (pos.row + 3) * pos.col * pos.col / 97 % 3);
        let both =
            || [grid.regions(Topology::EIGHT), grid.mask(|&n| n > 0).regions(Topology::FOUR)];
        let perimeters = |all: &Regions| all.iter().map(|one| one.perimeter()).collect::<Vec<_>>();
        let expected =
            both().map(|all| (Grid::from_fn(23, 150, |p| all.label_at(p)), perimeters(&all)));
        crate::simd::at_every_level(|| {
            assert_eq!(both().map(|all| (all.to_labels(), perimeters(&all))), expected);
        });
    }
}
