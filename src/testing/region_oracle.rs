//! Distances and regions, a cell at a time, and the checks that hold the crate's regions to them.

use super::{Space, padded};
use gridperm::grid::{Regions, Side};
use gridperm::{Grid, Pos};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

/// The distance of each cell that can be reached.
pub fn search(
    size: (usize, usize),
    seeds: &[Pos],
    space: Space,
    can_step: impl Fn(Pos, Pos) -> bool,
) -> BTreeMap<Pos, u32> {
    let mut reached: BTreeMap<_, _> = seeds.iter().map(|&seed| (seed, 0)).collect();
    let mut queue: VecDeque<_> = seeds.iter().copied().collect();
    while let Some(from) = queue.pop_front() {
        for to in space.neighbours(size, from).flatten() {
            if can_step(from, to) && !reached.contains_key(&to) {
                reached.insert(to, reached[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    reached
}

/// The cells that connect to `seed` and equal it, in reading order.
pub fn region<T: PartialEq>(grid: &Grid<T>, seed: Pos, space: Space) -> Vec<Pos> {
    let size = (grid.rows(), grid.cols());
    search(size, &[seed], space, |_, to| grid[to] == grid[seed]).into_keys().collect()
}

/// The cells of each region of equal cells, in reading order.
pub fn regions<T: PartialEq>(grid: &Grid<T>, space: Space) -> Vec<Vec<Pos>> {
    let (mut seen, mut regions) = (grid.map(|_| false), Vec::new());
    for pos in grid.positions() {
        if !seen[pos] {
            let cells = region(grid, pos, space);
            cells.iter().for_each(|cell| seen[cell] = true);
            regions.push(cells);
        }
    }
    regions
}

/// The range and the mean of coordinates on one axis, read on from the gap if the axis wraps.
fn extent(lines: &[usize], len: usize, wraps: bool) -> (Range<usize>, f64) {
    let gap = (0..len).find(|line| wraps && !lines.contains(line)).unwrap_or(0);
    let unrolled = lines.iter().map(|&line| if line < gap { line + len } else { line });
    let (low, high) = (unrolled.clone().min().unwrap(), unrolled.clone().max().unwrap());
    let mean = (unrolled.sum::<usize>() % (len * lines.len())) as f64 / lines.len() as f64;
    (low % len..low % len + high - low + 1, mean)
}

pub fn assert_matches(found: &Regions, expected: &[Vec<Pos>], size: (usize, usize), space: Space) {
    let mut labels = Grid::from_fn(size.0, size.1, |_| 0);
    for (label, cells) in (1..).zip(expected) {
        cells.iter().for_each(|cell| labels[cell] = label);
    }
    assert_eq!(found.to_labels(), labels, "{space:?}");
    assert_eq!(found.to_mask(), labels.mask(|&label| label > 0));
    assert!(labels.positions().all(|pos| found.label_at(pos) == labels[pos]));
    assert_eq!((found.len(), found.iter().len()), (expected.len(), expected.len()));
    assert!(found.get(0).is_none() && found.get(expected.len() as u32 + 1).is_none());

    for (region, cells) in found.iter().zip(expected) {
        let label = labels[cells[0]];
        assert_eq!((region.label(), region.first(), region.area()), (label, cells[0], cells.len()));
        assert!(region.cells().eq(cells.iter().copied()));

        let sides = cells.iter().flat_map(|&cell| space.sides_only().neighbours(size, cell));
        let perimeter = sides.filter(|side| side.is_none_or(|pos| labels[pos] != label)).count();
        assert_eq!(region.perimeter(), perimeter, "{space:?} {labels:?}");

        let (rows, cols): (Vec<_>, Vec<_>) = cells.iter().map(|pos| (pos.row, pos.col)).unzip();
        let (rows, mean_row) = extent(&rows, size.0, space.wraps_rows);
        let (cols, mean_col) = extent(&cols, size.1, space.wraps_cols);
        assert_eq!(region.bounds(), (rows, cols), "{space:?} {labels:?}");
        assert_eq!(region.centroid(), (mean_row, mean_col), "{space:?} {labels:?}");

        let leaves = |step| cells.iter().any(|&cell| space.step(size, cell, step).is_none());
        let touched = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(leaves);
        let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
        assert_eq!(sides.map(|side| region.touches(side)), touched);
        assert_eq!(region.touches_edge(), touched.contains(&true));
    }
}

/// Checks the regions of equal cells, of a padded view of them, and of the mask of `set` ones.
pub fn check_regions<T: PartialEq + Clone>(grid: &Grid<T>, set: T, space: Space) {
    let (size, topology) = ((grid.rows(), grid.cols()), space.topology());
    let mut expected = regions(grid, space);
    assert_matches(&grid.regions(topology), &expected, size, space);

    let (buffer, stride) = padded(grid, set.clone());
    let view = Grid::view(size.0, size.1, stride, &buffer).unwrap();
    assert_matches(&view.regions(topology), &expected, size, space);

    expected.retain(|cells| grid[cells[0]] == set);
    let mask = grid.mask(|cell| *cell == set);
    assert_matches(&mask.regions(topology), &expected, size, space);

    let most = expected.iter().map(Vec::len).max();
    let largest = expected.iter().filter(|cells| Some(cells.len()) == most).take(1).flatten();
    assert!(mask.largest_region(topology).iter().eq(largest.copied()));
}
