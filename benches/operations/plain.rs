//! The obvious loops that several areas share. A cell is its index in reading order.

use std::collections::{HashMap, VecDeque};

pub const UNREACHED: u32 = u32::MAX;

/// Which cells are neighbours. Inlined, each is as fast as its tests written out in the loop.
pub trait Space: Copy {
    fn around(self, cell: usize, visit: impl FnMut(usize));
}

/// The 4 or 6 cells that share a side, in a grid or a volume of this shape.
#[derive(Clone, Copy)]
pub struct Sides<const N: usize>(pub [usize; N]);

/// The same, where all axes wrap.
#[derive(Clone, Copy)]
pub struct Wrapped<const N: usize>(pub [usize; N]);

/// The cells that some steps lead to, in a grid of this shape.
#[derive(Clone, Copy)]
pub struct Steps<const N: usize>(pub [usize; 2], pub [(isize, isize); N]);

/// The 26 cells around, in a volume of this shape.
#[derive(Clone, Copy)]
pub struct Cube(pub [usize; 3]);

pub const HEXAGON: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];
pub const KING: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[inline(always)]
pub fn coordinates<const N: usize>(shape: [usize; N], mut cell: usize) -> [usize; N] {
    let mut at = [0; N];
    for axis in (1..N).rev() {
        at[axis] = cell % shape[axis];
        cell /= shape[axis];
    }
    at[0] = cell;
    at
}

impl<const N: usize> Space for Sides<N> {
    #[inline(always)]
    fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        let at = coordinates(self.0, cell);
        let mut stride = 1;
        for axis in (0..N).rev() {
            if at[axis] > 0 {
                visit(cell - stride);
            }
            if at[axis] + 1 < self.0[axis] {
                visit(cell + stride);
            }
            stride *= self.0[axis];
        }
    }
}

impl<const N: usize> Space for Wrapped<N> {
    #[inline(always)]
    fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        let at = coordinates(self.0, cell);
        let mut stride = 1;
        for axis in (0..N).rev() {
            let last = self.0[axis] - 1;
            visit(if at[axis] > 0 { cell - stride } else { cell + last * stride });
            visit(if at[axis] < last { cell + stride } else { cell - last * stride });
            stride *= self.0[axis];
        }
    }
}

impl<const N: usize> Space for Steps<N> {
    #[inline(always)]
    fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        let Self([rows, cols], steps) = self;
        for (down, right) in steps {
            let row = (cell / cols).wrapping_add_signed(down);
            let col = (cell % cols).wrapping_add_signed(right);
            if row < rows && col < cols {
                visit(row * cols + col);
            }
        }
    }
}

impl Space for Cube {
    #[inline(always)]
    fn around(self, cell: usize, mut visit: impl FnMut(usize)) {
        let at = coordinates(self.0, cell);
        let near = |axis: usize| at[axis].saturating_sub(1)..self.0[axis].min(at[axis] + 2);
        for layer in near(0) {
            for row in near(1) {
                let first = (layer * self.0[1] + row) * self.0[2];
                near(2).map(|col| first + col).filter(|&next| next != cell).for_each(&mut visit);
            }
        }
    }
}

/// Marks all that `stack` reaches by the steps that `can_step`.
#[inline(always)]
fn spread<M: Copy + Default + PartialEq>(
    space: impl Space,
    stack: &mut Vec<usize>,
    (marks, mark): (&mut [M], M),
    can_step: impl Fn(usize, usize) -> bool,
) {
    stack.iter().for_each(|&seed| marks[seed] = mark);
    while let Some(cell) = stack.pop() {
        space.around(cell, |next| {
            if marks[next] == M::default() && can_step(cell, next) {
                marks[next] = mark;
                stack.push(next);
            }
        });
    }
}

pub fn flood(
    space: impl Space,
    len: usize,
    mut seeds: Vec<usize>,
    can_step: impl Fn(usize, usize) -> bool,
) -> Vec<bool> {
    let mut reached = vec![false; len];
    spread(space, &mut seeds, (&mut reached, true), can_step);
    reached
}

/// Numbers the regions of the cells that are `wanted` from 1, in reading order.
pub fn labels<T>(
    space: impl Space,
    cells: &[T],
    wanted: impl Fn(&T) -> bool,
    alike: impl Fn(&T, &T) -> bool,
) -> Vec<u32> {
    let mut labels = vec![0; cells.len()];
    let mut stack = Vec::new();
    let mut count = 0;
    for cell in 0..cells.len() {
        if labels[cell] == 0 && wanted(&cells[cell]) {
            count += 1;
            stack.push(cell);
            spread(space, &mut stack, (&mut labels, count), |a, b| alike(&cells[a], &cells[b]));
        }
    }
    labels
}

pub fn mask_labels(space: impl Space, cells: &[bool]) -> Vec<u32> {
    labels(space, cells, |&set| set, |_, &set| set)
}

/// The number of cells with each label, 0 included.
pub fn areas(labels: &[u32]) -> Vec<usize> {
    let mut areas = vec![0; *labels.iter().max().unwrap() as usize + 1];
    labels.iter().for_each(|&label| areas[label as usize] += 1);
    areas
}

/// Each pair of labels that touch, in order, and the number of sides that they share.
pub fn borders(space: impl Space, labels: &[u32]) -> Vec<((u32, u32), usize)> {
    let mut lengths = HashMap::new();
    for (cell, &label) in labels.iter().enumerate().filter(|&(_, &label)| label > 0) {
        space.around(cell, |next| {
            if labels[next] > label {
                *lengths.entry((label, labels[next])).or_insert(0) += 1;
            }
        });
    }
    let mut pairs = Vec::from_iter(lengths);
    pairs.sort_unstable();
    pairs
}

/// The set neighbours of each cell.
pub fn contacts(space: impl Space, cells: &[bool]) -> Vec<u8> {
    let count = |cell| {
        let mut count = 0;
        space.around(cell, |next| count += u8::from(cells[next]));
        count
    };
    (0..cells.len()).map(count).collect()
}

/// A breadth-first search.
pub fn distances(space: impl Space, open: &[bool], seed: usize) -> Vec<u32> {
    let mut steps = vec![UNREACHED; open.len()];
    let mut queue = VecDeque::from([seed]);
    steps[seed] = 0;
    while let Some(cell) = queue.pop_front() {
        let further = steps[cell] + 1;
        space.around(cell, |next| {
            if open[next] && steps[next] == UNREACHED {
                steps[next] = further;
                queue.push_back(next);
            }
        });
    }
    steps
}
