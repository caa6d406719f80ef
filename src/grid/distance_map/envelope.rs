//! Which column holds the nearest set cell, for each cell of a row, in linear time.
//!
//! Each column is a *site*, with a *height*: the distance from this row to its nearest set cell. If
//! a site is nearer than an earlier one at some cell, it is at every later cell too. So the sites
//! that win anywhere win one range each, in order, and a stack finds them: a new site pops those
//! whose whole range it takes. This is the method of Meijster, Roerdink and Hesselink.
//!
//! ```text
//! column     0  1  2  3  4  5
//! height     1  -  3  -  -  1
//! nearest    0  0  0  5  5  5      2 is pushed to win from column 4 on, and popped by 5
//! ```

use super::block::FAR;
use super::metric::Metric;
use crate::grid::geometry::Axis;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Site {
    /// Off the grid for an image across a seam.
    pub col: i64,
    pub height: i64,
}

impl Site {
    /// The distance to the cell in `col`; for the Euclidean metric, its square.
    #[inline(always)]
    pub fn distance(self, metric: Metric, col: i64) -> u64 {
        let across = self.col.abs_diff(col);
        let height = self.height as u64;
        match metric {
            Metric::Euclidean => across * across + height * height,
            Metric::Taxicab => across + height,
            Metric::Chessboard => across.max(height),
        }
    }

    /// The last column at which this site is no farther than a `later` one. There must be one.
    #[inline(always)]
    fn last_win(self, metric: Metric, later: Self) -> i64 {
        let apart = later.col - self.col;
        let sum = later.col + self.col;
        let rise = later.height - self.height;
        match metric {
            Metric::Euclidean => {
                (sum + (rise * (later.height + self.height)).div_euclid(apart)) >> 1
            }
            Metric::Taxicab if rise >= apart => i64::MAX,
            Metric::Taxicab => (sum + rise) >> 1,
            Metric::Chessboard if rise >= 0 => (sum >> 1).max(self.col + later.height),
            Metric::Chessboard => (sum >> 1).min(later.col - self.height),
        }
    }
}

pub(super) struct Envelope {
    axis: Axis,
    /// The sites that win, each with the first column that it does.
    stack: Vec<(Site, i64)>,
    /// Where the last site's range ends.
    end: usize,
}

impl Envelope {
    pub fn new(axis: Axis) -> Self {
        Self { axis, stack: Vec::new(), end: 0 }
    }

    /// Finds the nearest sites for some `cols` of a row with these `heights`. If the cells just
    /// outside those are known to be `within` some distance of a set cell, no site farther from them
    /// can win.
    #[inline(always)]
    pub fn build(
        &mut self,
        metric: Metric,
        heights: &[u32],
        cols: Range<usize>,
        within: Option<usize>,
    ) {
        let farthest = self.axis.farthest();
        let margin = |has_cell: bool| within.filter(|_| has_cell).map_or(farthest, |near| near + 1);
        let first = cols.start as isize - margin(cols.start > 0) as isize;
        let end = (cols.end + margin(cols.end < self.axis.len())) as isize;
        self.stack.clear();
        self.end = cols.end;
        for (range, start) in self.axis.cover(first..end) {
            for (col, &height) in (start as i64..).zip(&heights[range]) {
                if height != FAR {
                    self.push(metric, Site { col, height: height.into() }, cols.start as i64);
                }
            }
        }
        debug_assert!(!self.stack.is_empty());
    }

    #[inline(always)]
    fn push(&mut self, metric: Metric, site: Site, first_col: i64) {
        while let Some(&(top, start)) = self.stack.last() {
            if top.distance(metric, start) <= site.distance(metric, start) {
                let last = top.last_win(metric, site);
                debug_assert!(last >= start);
                if last < self.end as i64 - 1 {
                    self.stack.push((site, last + 1));
                }
                return;
            }
            self.stack.pop();
        }
        self.stack.push((site, first_col));
    }

    /// Each range of columns that has one nearest site, and that site.
    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = (Range<usize>, Site)> {
        let mut end = self.end;
        self.stack.iter().rev().map(move |&(site, start)| {
            (start as usize..std::mem::replace(&mut end, start as usize), site)
        })
    }
}
