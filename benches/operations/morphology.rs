//! Morphology and distance maps.

use crate::inputs::{self, caves, grid_shape, mask, specks};
use crate::table::{Size, Table};
use gridperm::grid::{Footprint, Metric};
use gridperm::{Grid, Topology};

pub fn rows(table: &mut Table, size: Size) {
    let shape = grid_shape(table, size);
    footprints(table, shape);
    maps(table, "specks", shape, &specks(&shape, 3));
    maps(table, "caves", shape, &caves(&shape));
    let scattered = specks(&shape, 970);
    let ours = mask(shape, &scattered);
    let passes = || two_passes::<false>(shape, &scattered);
    table.compare("distance_map, taxicab, 97% set", || ours.distance_map(Metric::Taxicab), passes);
    let ours = mask(shape, &specks(&shape, 3));
    let wrapped = Metric::Euclidean.wrapping_as(Topology::FOUR.wrapping());
    table.time("distance_map, Euclidean, wrapped", || ours.distance_map(wrapped));
    let mut kept = Grid::new(shape[0], shape[1], 0.0);
    table.time("write_distance_map", || ours.write_distance_map(Metric::Euclidean, &mut kept));

    let shape = inputs::shape(table, size, [[16, 16], [33, 47], [105, 149]]);
    maps(table, "small", shape, &specks(&shape, 50));
    let shape = inputs::shape(table, size, [[21, 3], [30_001, 3], [300_001, 3]]);
    maps(table, "narrow", shape, &specks(&shape, 20));
}

/// Gives `value` to each cell that has it at one of the `offsets`: a dilation, or else an erosion.
fn grow(
    [rows, cols]: [usize; 2],
    cells: &[bool],
    offsets: &[(isize, isize)],
    value: bool,
) -> Vec<bool> {
    let mut grown = vec![!value; cells.len()];
    for row in 0..rows {
        for &(down, right) in offsets {
            let Some(from) = row.checked_add_signed(down).filter(|&from| from < rows) else {
                continue;
            };
            let from = &cells[from * cols..][right.max(0) as usize..cols];
            let to = &mut grown[row * cols..][(-right).max(0) as usize..cols];
            let pairs = to.iter_mut().zip(from);
            pairs.for_each(|(to, &from)| *to = if value { *to | from } else { *to & from });
        }
    }
    grown
}

/// The offsets up to `radius` along each axis that are `within` a footprint.
fn offsets(radius: isize, within: impl Fn(isize, isize) -> bool) -> Vec<(isize, isize)> {
    let all = itertools::iproduct!(-radius..=radius, -radius..=radius);
    all.filter(|&(down, right)| within(down, right)).collect()
}

fn footprints(table: &mut Table, shape: [usize; 2]) {
    let cells = caves(&shape);
    let ours = mask(shape, &cells);
    let knight = |down: isize, right: isize| (down * right).abs() == 2;
    let leaps =
        gridperm::Mask::from_fn(5, 5, |at| knight(at.row as isize - 2, at.col as isize - 2));
    let footprints = [
        ("square 1", Footprint::square(1), offsets(1, |_, _| true)),
        ("diamond 2", Footprint::diamond(2), offsets(2, |a, b| a.abs() + b.abs() <= 2)),
        ("disk 5", Footprint::disk(5), offsets(5, |a, b| a * a + b * b <= 25)),
        ("knight's moves", Footprint::from_mask(leaps), offsets(2, knight)),
    ];
    for (name, footprint, offsets) in &footprints {
        let plain = || grow(shape, &cells, offsets, true);
        table.compare(&format!("dilate, {name}"), || ours.dilate(footprint), plain);
    }
    let (_, square, offsets) = &footprints[0];
    let grow = |cells: &[bool], value| grow(shape, cells, offsets, value);
    table.compare("erode", || ours.erode(square), || grow(&cells, false));
    table.compare("opening", || ours.opening(square), || grow(&grow(&cells, false), true));
    table.compare("closing", || ours.closing(square), || grow(&grow(&cells, true), false));
    let wrapped = Footprint::disk(5).wrapping_as(Topology::FOUR.wrapping());
    table.time("dilate, disk 5, wrapped", || ours.dilate(&wrapped));
}

/// The textbook distance map: one pass from the top left, and one back.
fn two_passes<const DIAGONALS: bool>([rows, cols]: [usize; 2], cells: &[bool]) -> Vec<f32> {
    let mut map = Vec::from_iter(cells.iter().map(|&set| if set { 0 } else { 1 << 30 }));
    for _ in 0..2 {
        for row in 0..rows {
            let (before, own) = map.split_at_mut(row * cols);
            let above = &before[before.len().saturating_sub(cols)..];
            let mut left: u32 = 1 << 30;
            for (col, cell) in own[..cols].iter_mut().enumerate() {
                let up = |col: usize| above.get(col).copied().unwrap_or(1 << 30);
                let corners = if DIAGONALS { up(col.wrapping_sub(1)).min(up(col + 1)) } else { !0 };
                left = (left + 1).min((*cell).min(up(col).min(corners) + 1));
                *cell = left;
            }
        }
        map.reverse();
    }
    map.into_iter().map(|steps| steps as f32).collect()
}

fn maps(table: &mut Table, name: &str, shape: [usize; 2], cells: &[bool]) {
    let ours = mask(shape, cells);
    let map = |metric| ours.distance_map(metric);
    let passes = || two_passes::<false>(shape, cells);
    table.compare(&format!("distance_map, taxicab, {name}"), || map(Metric::Taxicab), passes);
    let passes = || two_passes::<true>(shape, cells);
    table.compare(&format!("distance_map, chessboard, {name}"), || map(Metric::Chessboard), passes);
    table.time(&format!("distance_map, Euclidean, {name}"), || map(Metric::Euclidean));
    table.time(&format!("nearest_map, {name}"), || ours.nearest_map(Metric::Euclidean));
}
