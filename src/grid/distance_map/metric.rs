//! [`Metric`]: how the distance between two cells is measured.

use crate::grid::geometry::Topology;

/// How [`Mask::distance_map`](crate::Mask::distance_map) measures the distance between the centres
/// of two cells that are `rows` and `cols` apart.
///
/// ```
/// use gridperm::{Mask, grid::Metric};
///
/// let corner = Mask::from_fn(4, 5, |pos| pos == (0, 0).into());
/// let metrics = [Metric::Euclidean, Metric::Taxicab, Metric::Chessboard];
/// assert_eq!(metrics.map(|metric| corner.distance_map(metric)[(3, 4)]), [5.0, 7.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// In a straight line: the square root of `rows² + cols²`.
    #[default]
    #[doc(alias = "L2")]
    Euclidean,
    /// In steps to four neighbours: `rows + cols`.
    #[doc(alias = "Manhattan", alias = "L1")]
    Taxicab,
    /// In steps to eight neighbours: the greater of `rows` and `cols`.
    #[doc(alias = "Chebyshev")]
    Chessboard,
}

impl Metric {
    /// This metric, measured the shorter way around the axes that `topology` wraps. The topology's
    /// neighbours make no difference.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Metric};
    ///
    /// let port: Mask = "#....".parse()?;
    /// let around = Metric::Euclidean.wrapping_as(Topology::FOUR.wrapping_cols());
    /// assert_eq!(port.distance_map(around).row(0), [0.0, 1.0, 2.0, 2.0, 1.0]);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub const fn wrapping_as(self, topology: Topology) -> WrappingMetric {
        WrappingMetric { metric: self, wrapping: topology }
    }
}

/// A [`Metric`] and the axes that it wraps around, from [`Metric::wrapping_as`]. A plain metric
/// converts to one that wraps neither.
#[derive(Clone, Copy, Debug)]
pub struct WrappingMetric {
    pub(super) metric: Metric,
    pub(super) wrapping: Topology,
}

impl From<Metric> for WrappingMetric {
    fn from(metric: Metric) -> Self {
        metric.wrapping_as(Topology::FOUR)
    }
}
