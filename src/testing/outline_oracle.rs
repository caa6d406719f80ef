//! The checks that hold a region's perimeter and outlines to the sides of its cells.

use super::Space;
use gridperm::grid::{Outline, OutlineKind, Region};
use gridperm::{Grid, Pos};
use std::collections::BTreeSet;

/// A point, or a move of `(down, right)`.
type Point = (isize, isize);

fn left_of((down, right): Point) -> Point {
    (-right, down)
}

/// Checks that the outlines pass each open side of the region once, and turn as the topology says.
pub fn assert_outlines(region: Region, cells: &[Pos], labels: &Grid<u32>, space: Space) {
    if space.is_hexagonal() {
        assert_around_hexagons(region, cells, labels, space);
    } else {
        assert_around_squares(region, cells, labels, space);
    }
}

/// Clockwise from the top of a hexagon, in thirds of a cell from its centre.
const HEXAGON: [Point; 6] = [(-2, 1), (-1, 2), (1, 1), (2, -1), (1, -2), (-1, -1)];

/// Three sides meet at a corner, so a path that passes each once has no choice of turns.
fn assert_around_hexagons(region: Region, cells: &[Pos], labels: &Grid<u32>, space: Space) {
    let size = labels.shape();
    let ends = |side: usize| (HEXAGON[side], HEXAGON[(side + 1) % 6]);
    let is_open = |&(cell, side): &(Pos, usize)| {
        let (from, to) = ends(side);
        let across = ((from.0 + to.0) / 3, (from.1 + to.1) / 3);
        space.step(size, cell, across).is_none_or(|other| labels[other] != region.label())
    };
    let all = cells.iter().flat_map(|&cell| (0..6).map(move |side| (cell, side)));
    let mut open: BTreeSet<_> = all.filter(is_open).collect();
    assert_eq!([region.perimeter(), region.sides()], [open.len(); 2], "{space:?} {labels:?}");

    let mut holes = 0;
    let mut order = Vec::new();
    for outline in region.outlines() {
        let (corners, lap) = closed_path(outline, (3 * size.0, 3 * size.1));
        let mut twice_area = 0;
        for &[a, b, _] in corners.windows(3).filter_map(|turn| turn.first_chunk()) {
            let heads_to_b =
                |(from, to): (Point, Point)| (a.0 + to.0 - from.0, a.1 + to.1 - from.1) == b;
            let side = (0..6).find(|&side| heads_to_b(ends(side))).unwrap();
            let thirds = (a.0 - HEXAGON[side].0 - 2, a.1 - HEXAGON[side].1 - 2);
            assert_eq!((thirds.0 % 3, thirds.1 % 3), (0, 0));
            let cell = space.step(size, Pos::default(), (thirds.0 / 3, thirds.1 / 3)).unwrap();
            assert!(open.remove(&(cell, side)), "{outline:?} {space:?} {labels:?}");
            twice_area += a.1 * b.0 - a.0 * b.1;
        }
        assert_in_bounds(outline, region, size, 3);
        if lap == (0, 0) {
            assert_eq!(outline.kind() == OutlineKind::Hole, twice_area < 0);
            assert_eq!(corners[0], *corners.iter().min().unwrap());
            holes += usize::from(twice_area < 0);
        }
        order.push(if lap == (0, 0) { Ok((twice_area < 0, corners[0])) } else { Err(()) });
    }
    assert!(open.is_empty() && order.is_sorted(), "{space:?} {labels:?}");
    assert_eq!(region.holes(), holes);
}

fn assert_around_squares(region: Region, cells: &[Pos], labels: &Grid<u32>, space: Space) {
    let size = labels.shape();
    let owns = |cell, by| space.step(size, cell, by).is_some_and(|to| labels[to] == region.label());
    // A side is a cell, and the heading that has that cell on its right.
    let all = cells.iter().flat_map(|&cell| space.sides_only().steps().map(move |by| (cell, by)));
    let mut open: BTreeSet<_> = all.filter(|&(cell, by)| !owns(cell, left_of(by))).collect();
    assert_eq!(region.perimeter(), open.len(), "{space:?} {labels:?}");

    let mut straight = Vec::new();
    let mut sides = 0;
    let mut holes = 0;
    let mut order = Vec::new();
    for outline in region.outlines() {
        let (corners, lap) = closed_path(outline, size);
        if corners.is_empty() {
            straight.push((lap.0.signum(), lap.1.signum()));
        }
        let mut twice_area = 0;
        for turn in corners.windows(3) {
            let towards = |a: Point, b: Point| ((b.0 - a.0).signum(), (b.1 - a.1).signum());
            let by = towards(turn[0], turn[1]);
            let then = towards(turn[1], turn[2]);
            assert!(by.0.abs() + by.1.abs() == 1 && by.0 * then.0 + by.1 * then.1 == 0);
            let mut point = turn[0];
            let mut cell = Pos::default();
            while point != turn[1] {
                let row = point.0 - isize::from(by == (0, -1) || by == (-1, 0));
                let col = point.1 - isize::from(by == (0, -1) || by == (1, 0));
                cell = space.step(size, Pos::default(), (row, col)).unwrap();
                assert!(open.remove(&(cell, by)), "{outline:?} {space:?} {labels:?}");
                point = (point.0 + by.0, point.1 + by.1);
            }
            let diagonal = (by.0 + left_of(by).0, by.1 + left_of(by).1);
            let turns_left = owns(cell, diagonal) && (space.diagonals || owns(cell, by));
            assert_eq!(then == left_of(by), turns_left, "{outline:?} {space:?} {labels:?}");
            twice_area += turn[0].1 * turn[1].0 - turn[0].0 * turn[1].1;
            sides += 1;
        }
        assert_in_bounds(outline, region, size, 1);
        if lap == (0, 0) {
            assert_eq!(outline.kind() == OutlineKind::Hole, twice_area < 0);
            assert_eq!(corners[0].min(corners[1]), *corners.iter().min().unwrap());
            holes += usize::from(twice_area < 0);
        }
        order.push(if lap == (0, 0) { Ok((twice_area < 0, corners[0])) } else { Err(()) });
    }
    assert!(order.is_sorted(), "{space:?} {labels:?}");
    assert_eq!((region.sides(), region.holes()), (sides + straight.len(), holes));

    // What is left are the sides of straight bands.
    assert!(
        open.iter().all(|&(cell, by)| open.contains(&(space.step(size, cell, by).unwrap(), by)))
    );
    for by in space.sides_only().steps() {
        let bands = straight.iter().filter(|&&heading| heading == by).count();
        let len = if by.0 == 0 { size.1 } else { size.0 };
        assert_eq!(open.iter().filter(|side| side.1 == by).count(), bands * len);
    }
}

/// An outline's corners with the first two again, and how far one lap moves them.
fn closed_path(outline: Outline, size: (usize, usize)) -> (Vec<Point>, Point) {
    let lap = match outline.kind() {
        OutlineKind::Winding { down, right } => {
            assert_ne!((down, right), (0, 0));
            (down as isize * size.0 as isize, right as isize * size.1 as isize)
        }
        OutlineKind::Outer | OutlineKind::Hole => (0, 0),
    };
    let corners = outline.corners().map(|pos| (pos.row as isize, pos.col as isize));
    let again = corners.clone().take(2).map(|(row, col)| (row + lap.0, col + lap.1));
    (corners.chain(again).collect(), lap)
}

/// Corners count so many `parts` to a cell.
fn assert_in_bounds(outline: Outline, region: Region, size: (usize, usize), parts: usize) {
    let in_cells = outline.corners().map(|pos| (pos.row / parts, pos.col / parts));
    let (rows, cols): (Vec<_>, Vec<_>) = in_cells.unzip();
    let bounds = region.bounds();
    for (lines, bounds, len) in [(rows, bounds.0, size.0), (cols, bounds.1, size.1)] {
        let inside = lines.iter().all(|line| (bounds.start..=bounds.end).contains(line));
        assert!(inside || (bounds.len() == len && lines.iter().any(|&line| line < len)));
    }
}
