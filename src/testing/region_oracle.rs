//! Distances and regions, a cell at a time, and the checks that hold the crate's regions to them.

use super::outline_oracle::assert_outlines;
use super::{Space, padded};
use gridperm::grid::{Region, Regions, Side};
use gridperm::{Grid, Mask, Pos};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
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
    regions_by(grid, space, |a, b| a == b)
}

/// The cells of each region that steps between `alike` cells connect, in reading order.
pub fn regions_by<T>(
    grid: &Grid<T>,
    space: Space,
    alike: impl Fn(&T, &T) -> bool,
) -> Vec<Vec<Pos>> {
    let mut seen = grid.map(|_| false);
    let mut regions = Vec::new();
    for pos in grid.positions() {
        if !seen[pos] {
            let reached = search(grid.shape(), &[pos], space, |a, b| alike(&grid[a], &grid[b]));
            reached.keys().for_each(|cell| seen[cell] = true);
            regions.push(reached.into_keys().collect());
        }
    }
    regions
}

/// The coordinates on one axis, read on from the end of the widest gap if the axis wraps.
fn unroll(lines: impl Iterator<Item = usize> + Clone, len: usize, wraps: bool) -> Vec<usize> {
    let used: BTreeSet<_> = lines.clone().collect();
    let gap_before = |&line: &usize| {
        (1..len).take_while(|back| !used.contains(&((line + len - back) % len))).count()
    };
    let start = if wraps { used.iter().copied().rev().max_by_key(gap_before).unwrap() } else { 0 };
    lines.map(|line| if line < start { line + len } else { line }).collect()
}

fn span(lines: &[usize]) -> Range<usize> {
    *lines.iter().min().unwrap()..lines.iter().max().unwrap() + 1
}

/// The mean product of the distances of `a` and `b` from their means.
fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let (mean_a, mean_b) = (mean(a), mean(b));
    let products = a.iter().zip(b).map(|(&a, &b)| (a - mean_a) * (b - mean_b));
    products.sum::<f64>() / a.len() as f64
}

/// Checks regions that are labelled from 1, given the cells of each.
pub fn assert_matches(found: &Regions, expected: &[Vec<Pos>], size: (usize, usize), space: Space) {
    let mut labels = Grid::from_fn(size.0, size.1, |_| 0);
    for (label, cells) in (1..).zip(expected) {
        cells.iter().for_each(|cell| labels[cell] = label);
    }
    assert_matches_image(found, &labels, 0, space);
    assert!(found.get(expected.len() as u32 + 1).is_none());
}

/// Checks everything that regions can tell, given the label of each cell.
pub fn assert_matches_image(found: &Regions, labels: &Grid<u32>, background: u32, space: Space) {
    assert_eq!(&found.to_labels(), labels, "{space:?}");
    assert_eq!(found.to_mask(), labels.mask(|&label| label != background));
    assert!(labels.positions().all(|pos| found.label_at(pos) == labels[pos]));
    assert!(found.get(background).is_none() && found.label_at(labels.shape()) == background);

    let (mut buffer, stride) = padded(&labels.map(|label| !label), 77);
    let mut view = Grid::view_mut(labels.rows(), labels.cols(), stride, &mut buffer).unwrap();
    found.write_labels(&mut view).unwrap();
    assert_eq!(buffer, padded(labels, 77).0);

    let contacts = found.contacts().into_iter().map(|contact| (contact.labels, contact.length));
    let expected = Vec::from_iter(borders(labels, background, space));
    assert_eq!(Vec::from_iter(contacts), expected, "{space:?} {labels:?}");

    let mut expected = BTreeMap::<_, Vec<_>>::new();
    for (pos, &label) in labels.indexed_iter().filter(|cell| *cell.1 != background) {
        expected.entry(label).or_default().push(pos);
    }
    assert_eq!((found.len(), found.iter().len()), (expected.len(), expected.len()));
    assert_eq!(found.is_empty(), expected.is_empty());
    let positions = Grid::from_fn(labels.rows(), labels.cols(), |pos| pos);
    for (region, (&label, cells)) in found.iter().zip(&expected) {
        assert_eq!((region.label(), region.first(), region.area()), (label, cells[0], cells.len()));
        assert_eq!(found.get(label).unwrap().first(), cells[0]);
        assert!(region.cells().eq(cells.iter().copied()));
        assert!(region.to_mask().iter().eq(cells.iter().copied()));
        let push = |mut list: Vec<_>, &pos| {
            list.push(pos);
            list
        };
        assert_eq!(&region.fold(&positions, Vec::new(), push).unwrap(), cells);
        assert_layout(region, cells, labels, space);
        assert_outlines(region, cells, labels, space);
    }
}

/// The length of the border of each pair of labels that touch.
fn borders(labels: &Grid<u32>, background: u32, space: Space) -> BTreeMap<(u32, u32), usize> {
    let mut borders = BTreeMap::new();
    for (pos, &label) in labels.indexed_iter() {
        for step in space.steps() {
            let other = space.step(labels.shape(), pos, step).map_or(background, |to| labels[to]);
            if label < other && label != background && other != background {
                let is_side = space.is_hexagonal() || step.0 * step.1 == 0;
                *borders.entry((label, other)).or_default() += usize::from(is_side);
            }
        }
    }
    borders
}

/// Checks the measures that depend on where a region lies.
fn assert_layout(region: Region, cells: &[Pos], labels: &Grid<u32>, space: Space) {
    let size = labels.shape();
    let rows = unroll(cells.iter().map(|pos| pos.row), size.0, space.wraps_rows);
    let cols = unroll(cells.iter().map(|pos| pos.col), size.1, space.wraps_cols);
    let bounds = (span(&rows), span(&cols));
    assert_eq!(region.bounds(), bounds, "{space:?} {labels:?}");

    let area = cells.len();
    let mean =
        |lines: &[usize], len| (lines.iter().sum::<usize>() % (len * area)) as f64 / area as f64;
    assert_eq!(region.centroid(), (mean(&rows, size.0), mean(&cols, size.1)));

    let mut cropped = Mask::new(bounds.0.len(), bounds.1.len());
    cropped.extend(
        rows.iter().zip(&cols).map(|(row, col)| (row - bounds.0.start, col - bounds.1.start)),
    );
    assert_eq!(region.to_cropped_mask(), cropped);

    // How far down and to the right each row is from the last.
    let (height, shift) = if space.is_hexagonal() { (0.75_f64.sqrt(), 0.5) } else { (1.0, 0.0) };
    let centre = |(&row, &col)| (row as f64 * height, col as f64 + row as f64 * shift);
    let (down, right): (Vec<_>, Vec<_>) = rows.iter().zip(&cols).map(centre).unzip();
    let moments = region.moments();
    assert!((moments.row_variance - covariance(&down, &down)).abs() < 1e-6);
    assert!((moments.col_variance - covariance(&right, &right)).abs() < 1e-6);
    assert!((moments.covariance - covariance(&down, &right)).abs() < 1e-6);

    let leaves = |step| cells.iter().any(|&cell| space.step(size, cell, step).is_none());
    let touched = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(leaves);
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    assert_eq!(sides.map(|side| region.touches(side)), touched);
    assert_eq!(region.touches_edge(), touched.contains(&true));
}

/// Checks the regions of equal cells, by `==` and by a test in a padded view; of the mask of `set`
/// ones; and of a label image whose regions are in pieces.
pub fn check_regions<T: PartialEq + Clone>(grid: &Grid<T>, set: T, space: Space) {
    let (size, topology) = ((grid.rows(), grid.cols()), space.topology());
    let mut expected = regions(grid, space);
    let found = grid.regions(topology);
    assert_matches(&found, &expected, size, space);
    check_label_image(&found.to_labels().map(|label| label % 4 * 1000), 1000, space);

    let (buffer, stride) = padded(grid, set.clone());
    let view = Grid::view(size.0, size.1, stride, &buffer).unwrap();
    assert_matches(&view.regions(topology), &expected, size, space);
    assert_eq!(view.regions_by(topology, T::eq).to_labels(), found.to_labels());

    expected.retain(|cells| grid[cells[0]] == set);
    let mask = grid.mask(|cell| *cell == set);
    assert_matches(&mask.regions(topology), &expected, size, space);

    let most = expected.iter().map(Vec::len).max();
    let largest = expected.iter().filter(|cells| Some(cells.len()) == most).take(1).flatten();
    assert!(mask.largest_region(topology).iter().eq(largest.copied()));
}

/// Checks the regions of a label image, in a padded view and as it is.
pub fn check_label_image(labels: &Grid<u32>, background: u32, space: Space) {
    let (buffer, stride) = padded(labels, labels[(0, 0)]);
    let view = Grid::view(labels.rows(), labels.cols(), stride, &buffer).unwrap();
    let found = Regions::from_labels(&view, background, space.topology()).unwrap();
    assert_matches_image(&found, labels, background, space);
    let unpadded = Regions::from_labels(labels, background, space.topology()).unwrap();
    assert_eq!((&unpadded.to_labels(), unpadded.contacts()), (labels, found.contacts()));
    assert!(unpadded.iter().map(|r| r.perimeter()).eq(found.iter().map(|r| r.perimeter())));
}
