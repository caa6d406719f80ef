//! [`Raster`]: a grid or a mask, for the searches that take either.

use super::dense::Grid;
use super::geometry::{Pos, Shape};
use super::mask::Mask;
use std::ops::Deref;

/// A rectangle of cells of type `T`: any [`Grid`], a [`Mask`], whose cells are `bool`, or a pointer
/// to one of them. The trait is sealed.
///
/// ```
/// use gridperm::{Mask, Topology, grid::Distances};
///
/// let walls: Mask = ".#.\n...".parse()?;
/// let mut range = Distances::new();
/// range.measure(&walls, [(0, 0)], Topology::FOUR, 3, |&wall| !wall)?;
/// assert_eq!(range.get((1, 2)), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Raster<T>: ReadCells<T> {}

impl<T, R: ReadCells<T>> Raster<T> for R {}

pub(super) trait ReadCells<T> {
    fn raster_shape(&self) -> Shape;

    /// The cell at `pos`, which is on the grid.
    fn cell(&self, pos: Pos) -> &T;

    /// Sets the lowest bit of `flags`, which has the same shape, in each cell that is not `open`.
    fn flag_walls(&self, open: impl FnMut(&T) -> bool, flags: &mut Grid<u8, &mut [u8]>);

    /// A number that `key` goes below for no cell.
    fn lower_bound(&self, key: impl FnMut(&T) -> u32) -> u32;

    /// The cells that pass `test`.
    fn mask_where(&self, test: impl FnMut(&T) -> bool) -> Mask;
}

impl<T, B: Deref<Target = [T]>> ReadCells<T> for Grid<T, B> {
    #[inline]
    fn raster_shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    fn cell(&self, pos: Pos) -> &T {
        debug_assert!(self.shape.contains(pos));
        &self.buffer()[pos.row * self.stride() + pos.col]
    }

    fn flag_walls(&self, mut open: impl FnMut(&T) -> bool, flags: &mut Grid<u8, &mut [u8]>) {
        for row in 0..self.shape.rows_with_cells() {
            for (flag, cell) in flags.row_mut(row).iter_mut().zip(self.row(row)) {
                *flag |= u8::from(!open(cell));
            }
        }
    }

    fn lower_bound(&self, key: impl FnMut(&T) -> u32) -> u32 {
        self.iter().map(key).fold(u32::MAX, u32::min)
    }

    fn mask_where(&self, test: impl FnMut(&T) -> bool) -> Mask {
        self.mask(test)
    }
}

impl ReadCells<bool> for Mask {
    #[inline]
    fn raster_shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    fn cell(&self, pos: Pos) -> &bool {
        if self.is_set(pos) { &true } else { &false }
    }

    fn flag_walls(&self, mut open: impl FnMut(&bool) -> bool, flags: &mut Grid<u8, &mut [u8]>) {
        for value in [false, true] {
            if !open(&value) {
                self.flag_cells(value, flags);
            }
        }
    }

    fn lower_bound(&self, mut key: impl FnMut(&bool) -> u32) -> u32 {
        key(&false).min(key(&true))
    }

    fn mask_where(&self, mut test: impl FnMut(&bool) -> bool) -> Mask {
        match (test(&false), test(&true)) {
            (false, true) => self.clone(),
            (true, false) => !self,
            (false, false) => Mask::blank(self.shape),
            (true, true) => !Mask::blank(self.shape),
        }
    }
}

impl<T, P: Deref<Target: ReadCells<T>>> ReadCells<T> for P {
    #[inline]
    fn raster_shape(&self) -> Shape {
        (**self).raster_shape()
    }

    #[inline(always)]
    fn cell(&self, pos: Pos) -> &T {
        (**self).cell(pos)
    }

    fn flag_walls(&self, open: impl FnMut(&T) -> bool, flags: &mut Grid<u8, &mut [u8]>) {
        (**self).flag_walls(open, flags);
    }

    fn lower_bound(&self, key: impl FnMut(&T) -> u32) -> u32 {
        (**self).lower_bound(key)
    }

    fn mask_where(&self, test: impl FnMut(&T) -> bool) -> Mask {
        (**self).mask_where(test)
    }
}
