//! Seeded cells in reading order, for shapes of any number of axes.

#[allow(dead_code)]
#[path = "../../src/testing/boards.rs"]
mod boards;

pub use boards::noise;

use crate::table::{Size, Table};
use gridperm::{Grid, Mask};

/// The rows and columns of a grid of this size, which also describe the rows that follow.
pub fn grid_shape(table: &mut Table, size: Size) -> [usize; 2] {
    shape(table, size, [[7, 9], [367, 491], [1163, 1549]])
}

/// The same for any `shapes`.
pub fn shape<const N: usize>(table: &mut Table, size: Size, shapes: [[usize; N]; 3]) -> [usize; N] {
    let shape = size.pick(shapes);
    table.input(shape.map(|len| len.to_string()).join("x"));
    shape
}

pub fn grid<T: Clone>([rows, cols]: [usize; 2], cells: &[T]) -> Grid<T> {
    Grid::from_vec(rows, cols, cells.to_vec()).unwrap()
}

pub fn mask(shape: [usize; 2], cells: &[bool]) -> Mask {
    grid(shape, cells).mask(|&set| set)
}

/// So many cells in a thousand are set, at random, and the middle one.
pub fn specks(shape: &[usize], per_mille: usize) -> Vec<bool> {
    let is_set = |cell| noise(11, cell) % 1000 < per_mille || cell == middle(shape);
    (0..shape.iter().product()).map(is_set).collect()
}

/// Rolling heights below 256: noise that is blurred along each axis, as if it wrapped.
pub fn hills(shape: &[usize]) -> Vec<u32> {
    let len = shape.iter().product();
    let mut heights = Vec::from_iter((0..len).map(|cell| noise(12, cell) as u32 % 256));
    let mut stride = 1;
    for side in shape.iter().rev() {
        for reach in [1, 2, 4] {
            let mut shifted = heights.clone();
            shifted.rotate_left(reach * stride % len);
            heights.iter_mut().zip(shifted).for_each(|(height, other)| *height += other);
        }
        stride *= side;
    }
    let low = *heights.iter().min().unwrap();
    let high = *heights.iter().max().unwrap();
    heights.iter().map(|height| (height - low) * 255 / (high - low)).collect()
}

/// Winding caves that take two thirds of the cells. To join many of them, a line through the
/// middle cell is open along each axis.
pub fn caves(shape: &[usize]) -> Vec<bool> {
    let heights = hills(shape);
    let level = *heights.clone().select_nth_unstable(heights.len() / 3).1;
    let mut open = Vec::from_iter(heights.iter().map(|&height| height >= level));
    let mut stride = 1;
    for side in shape.iter().rev() {
        let first = middle(shape) - side / 2 * stride;
        (0..*side).for_each(|along| open[first + along * stride] = true);
        stride *= side;
    }
    open
}

/// The caves, with the middle cell and the next walled in.
pub fn pocket(shape: &[usize]) -> Vec<bool> {
    let mut open = caves(shape);
    let inside = [middle(shape), middle(shape) + 1];
    let mut stride = 1;
    for side in shape.iter().rev() {
        for cell in inside {
            open[cell - stride] = false;
            open[cell + stride] = false;
        }
        stride *= side;
    }
    inside.iter().for_each(|&cell| open[cell] = true);
    open
}

/// A label image of ragged patches with about 11 cells a side. A fifth of them are background, 0.
pub fn patches(shape: &[usize]) -> Vec<u32> {
    let side = 11.min(shape[0] / 2 + 1);
    let label = |(cell, height): (usize, u32)| {
        let mut rest = cell;
        let mut patch = 0;
        for len in shape.iter().rev() {
            patch = patch * (len / side + 2) + (rest % len + height as usize * side / 256) / side;
            rest /= len;
        }
        if noise(13, patch).is_multiple_of(5) { 0 } else { patch as u32 + 1 }
    };
    hills(shape).into_iter().enumerate().map(label).collect()
}

/// The index of the cell that is halfway along each axis.
pub fn middle(shape: &[usize]) -> usize {
    shape.iter().fold(0, |index, len| index * len + len / 2)
}
