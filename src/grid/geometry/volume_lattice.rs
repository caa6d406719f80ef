//! [`VolumeLattice`]: the shape of a volume with a connectivity.
//!
//! A layer is more rows. Engines keep a volume as one grid of *all rows*, those of each layer after
//! those of the layer before, and ask this type which of them are neighbours. A cell's *index* is its
//! place in that grid's reading order.

use super::axis::Axis;
use super::connectivity::Connectivity;
use super::lattice::Lattice;
use super::neighbourhood::Neighbourhood;
use super::pos::Pos;
use super::shape::Shape;
use std::array;

/// A `[layer, row, col]`.
pub(crate) type Voxel = [usize; 3];

/// A move of at most one cell along the layers, the rows and the columns.
pub(crate) type VolumeStep = [isize; 3];

/// 1 for a step through a face, 2 through an edge and 3 through a corner.
#[inline]
pub(crate) fn axes_moved(step: VolumeStep) -> usize {
    step.iter().filter(|&&by| by != 0).count()
}

/// Where a cell of a volume with this shape lies in the grid of all rows.
#[inline]
pub(crate) fn in_all_rows([_, rows, _]: [usize; 3], [layer, row, col]: Voxel) -> Pos {
    Pos::new(layer * rows + row, col)
}

/// The inverse of [`in_all_rows`].
#[inline]
pub(crate) fn voxel_at([_, rows, _]: [usize; 3], Pos { row, col }: Pos) -> Voxel {
    // Rows and indexes fit a `u32`, whose division is faster.
    let layer = (row as u32 / rows as u32) as usize;
    [layer, row - layer * rows, col]
}

/// The 26 steps in reading order.
const ALL_STEPS: [VolumeStep; 26] = {
    let mut steps = [[0; 3]; 26];
    let mut step = 0;
    while step < 26 {
        let digits = (step + step / 13) as isize;
        steps[step] = [digits / 9 - 1, digits / 3 % 3 - 1, digits % 3 - 1];
        step += 1;
    }
    steps
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct VolumeLattice {
    /// The layers, the rows and the columns.
    pub axes: [Axis; 3],
    /// The most axes along which one step moves.
    pub most_axes: usize,
}

impl VolumeLattice {
    /// `shape` is within the limit on cells.
    #[inline]
    pub fn new(shape: [usize; 3], connectivity: Connectivity) -> Self {
        let axes = array::from_fn(|axis| Axis::new(shape[axis], connectivity.wraps[axis]));
        Self { axes, most_axes: connectivity.most_axes.into() }
    }

    #[inline]
    pub fn shape(self) -> [usize; 3] {
        self.axes.map(Axis::len)
    }

    /// The shape of the grid of all rows.
    #[inline]
    pub fn all_rows(self) -> Shape {
        Shape::of_all_rows(self.shape())
    }

    /// What one move along each axis adds to an index. The volume has cells.
    #[inline]
    pub fn strides(self) -> [usize; 3] {
        let [_, rows, cols] = self.shape();
        [rows * cols, cols, 1]
    }

    #[inline]
    pub fn index(self, voxel: Voxel) -> usize {
        let Pos { row, col } = in_all_rows(self.shape(), voxel);
        row * self.axes[2].len() + col
    }

    #[inline]
    pub fn voxel(self, index: usize) -> Voxel {
        let [index, cols] = [index, self.axes[2].len()].map(|number| number as u32);
        voxel_at(self.shape(), Pos::new((index / cols) as usize, (index % cols) as usize))
    }

    #[inline]
    pub fn wraps(self) -> bool {
        self.axes.iter().any(|axis| axis.wraps())
    }

    /// The same, without the neighbours that share only an edge or a corner.
    pub fn faces_only(self) -> Self {
        Self { most_axes: 1, ..self }
    }

    /// The same cells with the columns for layers, the layers for rows and the rows for columns.
    pub fn rotated(mut self) -> Self {
        self.axes.rotate_right(1);
        self
    }

    /// One layer, with the neighbours that lie in it.
    #[inline]
    pub fn layer(self) -> Lattice {
        let neighbourhood =
            if self.most_axes == 1 { Neighbourhood::Four } else { Neighbourhood::Eight };
        Lattice { rows: self.axes[1], cols: self.axes[2], neighbourhood }
    }

    /// A cell's neighbours in an adjacent layer are the cell at its own row and column there, and
    /// these neighbours of that one.
    #[inline]
    pub fn across_layers(self) -> Option<Neighbourhood> {
        [None, Some(Neighbourhood::Four), Some(Neighbourhood::Eight)][self.most_axes - 1]
    }

    /// In reading order.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = VolumeStep> + Clone {
        ALL_STEPS.into_iter().filter(move |&step| axes_moved(step) <= self.most_axes)
    }

    /// Where a step from a cell ends, or `None` beyond an edge.
    #[inline(always)]
    pub fn step(self, from: Voxel, step: VolumeStep) -> Option<Voxel> {
        let along = |axis: usize| self.axes[axis].offset(from[axis], step[axis]);
        Some([along(0)?, along(1)?, along(2)?])
    }

    /// Calls `visit` with each cell that lies at `along` on one `axis`, in reading order.
    #[inline(always)]
    pub fn for_each_in_slice(self, axis: usize, along: usize, mut visit: impl FnMut(Voxel)) {
        let mut ranges = self.shape().map(|len| 0..len);
        ranges[axis] = along..along + 1;
        let [layers, rows, cols] = ranges;
        for layer in layers {
            for row in rows.clone() {
                cols.clone().for_each(|col| visit([layer, row, col]));
            }
        }
    }

    /// Calls `visit` with the indexes of each two cells that are a step apart across a seam, if both
    /// `are_wanted`. The step back is not visited too.
    pub fn for_each_seam_pair(
        self,
        are_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, usize),
    ) {
        if self.all_rows().is_empty() {
            return;
        }
        for axis in (0..3).filter(|&axis| self.axes[axis].wraps()) {
            // A step that crosses several seams belongs to the first of them.
            let mut lattice = self;
            lattice.axes[..axis].iter_mut().for_each(|axis| *axis = Axis::new(axis.len(), false));
            let steps: Vec<_> = self.steps().filter(|step| step[axis] < 0).collect();
            self.for_each_in_slice(axis, 0, |from| {
                if are_wanted(self.index(from)) {
                    let ends = steps.iter().filter_map(|&step| lattice.step(from, step));
                    let ends = ends.map(|to| self.index(to)).filter(|&to| are_wanted(to));
                    ends.for_each(|to| visit(self.index(from), to));
                }
            });
        }
    }
}
