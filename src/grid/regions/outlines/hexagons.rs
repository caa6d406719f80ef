//! Redraws the outlines of squares as those of hexagons.
//!
//! Squares become hexagons when each point between four of them is split in two. The new side lies
//! between the two cells that are diagonal neighbours, here b and c:
//!
//! ```text
//!  a | b           a | b
//! ---+---         ---U          U is the upper corner of the point, and L the lower
//!  c | d           c  L---
//!                     | d
//! ```
//!
//! So a step down or to the right goes from the lower corner of one point to the upper corner of
//! the next, and a step up or to the left goes from an upper corner to a lower. Where an outline
//! arrives at one corner of a point and leaves from the other, it takes the new side. Upper and
//! lower corners always take turns, so only their points are kept, starting with an upper one's.

use super::{HorizontalEdge, OutlineKind, Polygon};
use crate::grid::geometry::{Pos, Shape};

/// The `[row, col]` of a point between squares.
pub(super) type Point = [u32; 2];

/// The corner at an `index` of one polygon's `points`, in thirds of a cell.
#[inline]
pub(super) fn corner(points: &[Point], index: usize) -> Pos {
    let [row, col] = points[index].map(|coordinate| 3 * coordinate as usize + index % 2);
    Pos { row, col }
}

/// The points of all corners. Each polygon's range of `edges` becomes its range of those.
pub(super) fn redraw(
    edges: &[HorizontalEdge],
    polygons: &mut [Polygon],
    shape: Shape,
) -> Vec<Point> {
    let lens = [shape.rows as i64, shape.cols as i64];
    let mut points = Vec::with_capacity(3 * edges.len());
    let mut path = Vec::new();
    for polygon in polygons {
        let lap = match polygon.kind {
            OutlineKind::Outer | OutlineKind::Hole => [0; 2],
            OutlineKind::Winding { down, right } => {
                [i64::from(down) * lens[0], i64::from(right) * lens[1]]
            }
        };
        trace(&edges[polygon.edges.clone()], lap, &mut path);
        // A winding path goes on past its last edge, and so may have left the grid.
        let shift = [0, 1].map(|axis| {
            let least = || path.iter().map(|point| point[axis]).min().unwrap_or(0);
            if lap[axis] == 0 { 0 } else { -least().div_euclid(lens[axis]) * lens[axis] }
        });
        polygon.edges = points.len()..points.len() + path.len();
        points.extend(path.iter().map(|&point| moved(point, shift).map(|at| at as u32)));
    }
    points.shrink_to_fit();
    points
}

fn moved(point: [i64; 2], by: [i64; 2]) -> [i64; 2] {
    [point[0] + by[0], point[1] + by[1]]
}

/// Sets `path` to the points of one polygon's corners, from its first upper corner in reading order.
/// The polygon ends a `lap` from where it starts.
fn trace(edges: &[HorizontalEdge], lap: [i64; 2], path: &mut Vec<[i64; 2]>) {
    let ends = |edge: &HorizontalEdge| edge.cols.map(|col| [edge.row, col].map(i64::from));
    let mut point = ends(&edges[0])[0];
    let end = moved(point, lap);
    // After a step down or to the right, which is forward in reading order.
    let starts_at_upper = ends(&edges[edges.len() - 1])[1] < end;
    let mut is_at_upper = starts_at_upper;
    path.clear();
    for turn in edges.iter().flat_map(ends).chain([end]) {
        debug_assert!(turn[0] == point[0] || turn[1] == point[1]);
        let step = [0, 1].map(|axis| (turn[axis] - point[axis]).signum());
        let is_forward = step[0] + step[1] > 0;
        while point != turn {
            path.push(point);
            if is_at_upper == is_forward {
                path.push(point);
            }
            point = moved(point, step);
            is_at_upper = is_forward;
        }
    }
    debug_assert!(path.len().is_multiple_of(2));

    let uppers = (usize::from(!starts_at_upper)..path.len()).step_by(2);
    let first = uppers.min_by_key(|&corner| path[corner]).unwrap_or(0);
    path[..first].iter_mut().for_each(|point| *point = moved(*point, lap));
    path.rotate_left(first);
}
