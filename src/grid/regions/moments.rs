//! [`Moments`]: how a region's cells spread around its centroid.

use super::region::Region;
use std::f64::consts::FRAC_PI_4;

/// The second central moments of a region divided by its area, from [`Region::moments`], and the
/// ellipse that has the same. A cell counts as a point, as it does in scikit-image.
///
/// Hexagons are measured as [they are drawn](crate::Topology::SIX), with neighbours 1 apart, so a
/// round region has equal axes.
///
/// ```
/// use gridperm::{Mask, Topology};
///
/// let bars = Mask::from_fn(3, 4, |pos| pos.row == 1).regions(Topology::FOUR);
/// let moments = bars.get(1).unwrap().moments();
/// assert_eq!((moments.row_variance, moments.col_variance, moments.covariance), (0.0, 1.25, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    /// The mean square of how far a cell is below or above the centroid.
    pub row_variance: f64,
    /// The mean square of how far a cell is to the right or the left of the centroid.
    pub col_variance: f64,
    /// The mean product of the two, with their signs: positive if the region runs down to the
    /// right.
    pub covariance: f64,
}

impl Moments {
    /// The length of the ellipse's long axis, in cells. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let bars = Mask::from_fn(7, 2, |_| true).regions(Topology::FOUR);
    /// assert_eq!(bars.get(1).unwrap().moments().major_axis(), 8.0);
    /// ```
    #[must_use]
    #[doc(alias = "axis_major_length")]
    pub fn major_axis(&self) -> f64 {
        self.axis(1.0)
    }

    /// The length of the ellipse's short axis, in cells: 0 for cells in a line. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let bars = Mask::from_fn(7, 2, |_| true).regions(Topology::FOUR);
    /// assert_eq!(bars.get(1).unwrap().moments().minor_axis(), 2.0);
    /// ```
    #[must_use]
    #[doc(alias = "axis_minor_length")]
    pub fn minor_axis(&self) -> f64 {
        self.axis(-1.0)
    }

    /// Four times the root of the greater (`sign` is 1) or the lesser (-1) eigenvalue.
    fn axis(&self, sign: f64) -> f64 {
        let mean = (self.row_variance + self.col_variance) / 2.0;
        let spread = ((self.row_variance - self.col_variance) / 2.0).hypot(self.covariance);
        4.0 * (mean + sign * spread).max(0.0).sqrt()
    }

    /// The angle from straight down to the long axis, in radians from -π/2 to π/2: positive towards
    /// the right. A region with no long axis, such as a square, has -π/4, as in scikit-image. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let lines = Mask::from_fn(4, 4, |pos| pos.row == pos.col).regions(Topology::EIGHT);
    /// assert_eq!(lines.get(1).unwrap().moments().orientation().to_degrees(), 45.0);
    /// ```
    #[must_use]
    pub fn orientation(&self) -> f64 {
        if self.row_variance == self.col_variance && self.covariance == 0.0 {
            return -FRAC_PI_4;
        }
        (2.0 * self.covariance).atan2(self.row_variance - self.col_variance) / 2.0
    }
}

impl Region<'_> {
    /// Its second moments, which give its axes and orientation. Across a wrapped edge they are
    /// those of the region as [`bounds`](Self::bounds) lays it out. The sums are exact, so nothing
    /// is lost far from the origin.
    ///
    /// O(its runs + area / 64), once the runs are sorted as for [`cells`](Self::cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let ends = Mask::from_fn(1, 10, |pos| [9, 0].contains(&pos.col));
    /// let regions = ends.regions(Topology::FOUR.wrapping_cols());
    /// assert_eq!(regions.get(1).unwrap().moments().col_variance, 0.25);
    /// ```
    #[must_use]
    #[doc(alias = "inertia_tensor", alias = "moments_central")]
    pub fn moments(&self) -> Moments {
        // The area and every coordinate are at most 2³¹, so nothing below passes 2¹²⁶.
        let mut sums = Sums::default();
        for (first, len) in self.segments_in_bounds() {
            sums.add_segment(first.row as u64, first.col as u64, len.into());
        }
        let area = self.area() as i128;
        // The moments times the square of the area, which are whole numbers.
        let row_row = area * sums.row_row - sums.row * sums.row;
        let col_col = area * sums.col_col - sums.col * sums.col;
        let row_col = area * sums.row_col - sums.row * sums.col;
        let mean = |scaled: i128| scaled as f64 / (area * area) as f64;
        if self.lattice().neighbourhood.is_hexagonal() {
            // A centre is `row * √3 / 2` down and `col + row / 2` to the right.
            Moments {
                row_variance: mean(3 * row_row) / 4.0,
                col_variance: mean(4 * (col_col + row_col) + row_row) / 4.0,
                covariance: mean(2 * row_col + row_row) * 3_f64.sqrt() / 4.0,
            }
        } else {
            Moments {
                row_variance: mean(row_row),
                col_variance: mean(col_col),
                covariance: mean(row_col),
            }
        }
    }
}

/// Of the coordinates of some cells, and of their products.
#[derive(Default)]
struct Sums {
    row: i128,
    col: i128,
    row_row: i128,
    col_col: i128,
    row_col: i128,
}

impl Sums {
    fn add_segment(&mut self, row: u64, col: u64, len: u64) {
        debug_assert!((1..=64).contains(&len));
        let product = |a: u64, b: u64| i128::from(a) * i128::from(b);
        // The sums of 0..len and of its squares.
        let steps = len * (len - 1) / 2;
        let squares = steps * (2 * len - 1) / 3;
        let cols = col * len + steps;
        self.row += i128::from(row * len);
        self.col += i128::from(cols);
        self.row_row += product(row, row * len);
        self.col_col += product(col, cols + steps) + i128::from(squares);
        self.row_col += product(row, cols);
    }
}
