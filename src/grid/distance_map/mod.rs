//! The distance from every cell to the nearest set one, and which that is.
//!
//! Each map takes one axis at a time. A taxicab or chessboard map starts from the distances
//! [`along_row`]s, which two [`sweeps`] carry down and up. A Euclidean map, and a map of nearest
//! cells, sweep first, and then find each cell's best column: by the lower [`envelope`] of all of
//! them, or by a search of the columns [`nearby`]. A [`narrow`] mask's distances need no sweeps.

mod along_row;
mod block;
mod carrier;
mod envelope;
mod metric;
mod narrow;
mod nearby;
mod sweeps;

pub use metric::{Metric, WrappingMetric};

use super::dense::Grid;
use super::geometry::{GridError, Lattice, Neighbourhood, Pos};
use super::mask::Mask;
use envelope::Envelope;
use nearby::EuclideanRows;
use std::ops::DerefMut;
use sweeps::{Contents, Finish, Job, Map, sweep};

impl Mask {
    /// For every cell, the distance to the nearest **set** cell: 0 at a set cell, and infinity
    /// everywhere if there is none. Nothing blocks the way; for walls, use
    /// [`distances`](Self::distances). For how deep each cell lies inside a shape, which is what
    /// OpenCV and scipy measure, call this on `!mask`.
    ///
    /// `metric` is a [`Metric`], or one that [wraps](Metric::wrapping_as). Each distance is found
    /// exactly, and given as the nearest `f32`; a Euclidean one over 4096 may be the next to that.
    /// O(cells) time. Beyond its result, it needs up to 100 bytes for each column and, if there are
    /// at most 24 columns, 3 bits a cell.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Metric};
    ///
    /// let shape: Mask = ".....\n.###.\n.###.\n.###.\n.....".parse()?;
    /// let depth = (!shape).distance_map(Metric::Euclidean);
    /// assert_eq!(depth.row(2), [0.0, 1.0, 2.0, 1.0, 0.0]);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "distance_transform", alias = "edt")]
    pub fn distance_map(&self, metric: impl Into<WrappingMetric>) -> Grid<f32> {
        let mut map = Grid::new(self.rows(), self.cols(), 0.0);
        distance_map(self, metric.into(), &mut map.as_view_mut(), Contents::Zeros);
        map
    }

    /// Writes the [`distance_map`](Self::distance_map) over a grid or a view that you keep. On a
    /// large mask, most of the time of a fresh map goes on the system's first touch of its memory.
    ///
    /// # Errors
    ///
    /// [`GridError::ShapeMismatch`], in which case nothing is written.
    ///
    /// ```
    /// use gridperm::{Grid, Mask, grid::Metric};
    ///
    /// let mut map = Grid::new(1, 4, 0.0);
    /// for frame in ["#...", "...#"] {
    ///     frame.parse::<Mask>()?.write_distance_map(Metric::Taxicab, &mut map)?;
    /// }
    /// assert_eq!(map.row(0), [3.0, 2.0, 1.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_distance_map(
        &self,
        metric: impl Into<WrappingMetric>,
        map: &mut Grid<f32, impl DerefMut<Target = [f32]>>,
    ) -> Result<(), GridError> {
        self.shape.check_same(map.shape)?;
        distance_map(self, metric.into(), &mut map.as_view_mut(), Contents::Unknown);
        Ok(())
    }

    /// For every cell, the position of the nearest set cell, or of one of them if several are as
    /// near; `None` if no cell is set. `metric` is as for [`distance_map`](Self::distance_map).
    ///
    /// O(cells) time. Beyond its result, it needs 4 bytes a cell and up to 100 for each column.
    ///
    /// ```
    /// use gridperm::{Grid, grid::Metric};
    ///
    /// // Grow the labels until they meet.
    /// let labels = Grid::from_rows([[7, 0, 0, 0, 0, 9]])?;
    /// let nearest = labels.mask(|&label| label != 0).nearest_map(Metric::Euclidean).unwrap();
    /// assert_eq!(nearest.map(|pos| labels[pos]).row(0), [7, 7, 7, 9, 9, 9]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "voronoi", alias = "feature_transform", alias = "expand_labels")]
    pub fn nearest_map(&self, metric: impl Into<WrappingMetric>) -> Option<Grid<Pos>> {
        (!self.is_empty()).then(|| nearest_map(self, metric.into()))
    }
}

fn distance_map(
    mask: &Mask,
    WrappingMetric { metric, wrapping }: WrappingMetric,
    map: &mut Map<'_>,
    contents: Contents,
) {
    if mask.is_empty() {
        return map.iter_mut().for_each(|cell| *cell = f32::INFINITY);
    }
    let lattice = Lattice::new(mask.shape, wrapping);
    if narrow::suits(mask.shape) {
        return narrow::distance_map(mask, lattice, metric, map);
    }
    let mut in_steps = |neighbourhood| {
        sweep(mask, Lattice { neighbourhood, ..lattice }, map, contents, Job::Steps);
    };
    match metric {
        Metric::Taxicab => in_steps(Neighbourhood::Four),
        Metric::Chessboard => in_steps(Neighbourhood::Eight),
        Metric::Euclidean => {
            let mut rows = EuclideanRows::new(lattice.cols);
            sweep_cols(mask, lattice, map, contents, &mut |_, heights, distances| {
                rows.finish(heights, distances)
            });
        }
    }
}

fn nearest_map(mask: &Mask, WrappingMetric { metric, wrapping }: WrappingMetric) -> Grid<Pos> {
    let lattice = Lattice::new(mask.shape, wrapping);
    let mut nearest = Grid::new(mask.rows(), mask.cols(), Pos::default());
    let mut envelope = Envelope::new(lattice.cols);
    let mut scratch = Grid::new(mask.rows(), mask.cols(), 0.0);
    let scratch = &mut scratch.as_view_mut();
    sweep_cols(mask, lattice, scratch, Contents::Zeros, &mut |row, heights, _| {
        let nearest = nearest.row_mut(row);
        envelope.build(metric, heights, 0..heights.len(), None);
        for (cols, site) in envelope.parts() {
            let col = lattice.cols.offset(0, site.col as isize).expect("a site is on the grid");
            let end = |down| Some(Pos::new(lattice.rows.offset(row, down)?, col));
            let height = site.height as isize;
            let set = end(-height).filter(|&above| mask.is_set(above)).or_else(|| end(height));
            nearest[cols].fill(set.expect("a set cell is that far up or down"));
        }
    });
    nearest
}

/// Gives `finish` the *heights* of each row: how far each cell is from a set one in its own column.
fn sweep_cols(
    mask: &Mask,
    lattice: Lattice,
    map: &mut Map<'_>,
    contents: Contents,
    finish: Finish<'_>,
) {
    let lattice = Lattice { neighbourhood: Neighbourhood::Four, ..lattice };
    sweep(mask, lattice, map, contents, Job::Heights(finish));
}
