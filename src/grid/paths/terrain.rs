//! [`Terrain`]: what it costs to enter each cell, as a caller's closure says.

use crate::grid::geometry::Pos;
use crate::grid::mask::Mask;
use crate::grid::raster::Raster;
use std::fmt;
use std::marker::PhantomData;

/// The costs that a [`CostSearch`](super::CostSearch) was made with: [`ByCell`] or [`ByStep`]. The
/// trait is sealed, and serves only to name the type of a search.
///
/// ```
/// use gridperm::grid::{CostSearch, Terrain};
/// use gridperm::{Grid, Topology};
///
/// fn on_foot(map: &Grid<u32>) -> CostSearch<impl Terrain> {
///     CostSearch::by_cell(map, Topology::FOUR, |&cost| Some(cost))
/// }
/// assert_eq!(on_foot(&Grid::new(1, 9, 2)).limit(6).run([(0, 0)])?.count(), 4);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Terrain: Costs {}

impl<C: Costs> Terrain for C {}

pub(super) trait Costs {
    /// Whether a cell costs the same from every neighbour.
    const BY_CELL: bool;

    /// The cost of entering `to` from its neighbour; `None` if that is not allowed.
    fn of_step(&mut self, from: Pos, to: Pos, so_far: u32) -> Option<u32>;

    /// The cost of entering `pos` from anywhere, or a lower bound; `None` if nothing can.
    fn of_cell(&mut self, pos: Pos) -> Option<u32>;

    /// A lower bound on the cost of entering any cell. O(cells).
    fn cheapest(&mut self) -> u32;

    /// The open cells and their cost, if they all cost as much as `sample` once raised to `min_cost`,
    /// and that is not 0. O(cells).
    fn uniform(&mut self, sample: Pos, min_cost: u32) -> Option<(Mask, u32)>;
}

/// The [`Terrain`] of [`CostSearch::by_cell`](super::CostSearch::by_cell).
pub struct ByCell<'a, R, T, F> {
    cells: &'a R,
    cost: F,
    cell_type: PhantomData<fn(&T)>,
}

impl<'a, R, T, F> ByCell<'a, R, T, F> {
    pub(super) fn new(cells: &'a R, cost: F) -> Self {
        Self { cells, cost, cell_type: PhantomData }
    }
}

impl<R, T, F: Clone> Clone for ByCell<'_, R, T, F> {
    fn clone(&self) -> Self {
        Self::new(self.cells, self.cost.clone())
    }
}

impl<R, T, F: Copy> Copy for ByCell<'_, R, T, F> {}

impl<R, T, F> fmt::Debug for ByCell<'_, R, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ByCell").finish_non_exhaustive()
    }
}

impl<R: Raster<T>, T, F: FnMut(&T) -> Option<u32>> Costs for ByCell<'_, R, T, F> {
    const BY_CELL: bool = true;

    #[inline(always)]
    fn of_step(&mut self, _: Pos, to: Pos, _: u32) -> Option<u32> {
        self.of_cell(to)
    }

    #[inline(always)]
    fn of_cell(&mut self, pos: Pos) -> Option<u32> {
        (self.cost)(self.cells.cell(pos))
    }

    fn cheapest(&mut self) -> u32 {
        self.cells.lower_bound(|cell| (self.cost)(cell).unwrap_or(u32::MAX))
    }

    fn uniform(&mut self, sample: Pos, min_cost: u32) -> Option<(Mask, u32)> {
        let Self { cells, cost, .. } = self;
        let mut clamped = move |cell: &T| Some(cost(cell)?.max(min_cost));
        let usual = clamped(cells.cell(sample)).filter(|&usual| usual > 0)?;
        let open = cells.mask_where(|cell| clamped(cell).is_some());
        let unusual = cells.mask_where(move |cell| clamped(cell).unwrap_or(usual) != usual);
        unusual.is_empty().then_some((open, usual))
    }
}

/// The [`Terrain`] of [`CostSearch::by_step`](super::CostSearch::by_step).
#[derive(Clone, Copy, Debug)]
pub struct ByStep<F>(pub(super) F);

impl<F: FnMut(Pos, Pos, u32) -> Option<u32>> Costs for ByStep<F> {
    const BY_CELL: bool = false;

    #[inline(always)]
    fn of_step(&mut self, from: Pos, to: Pos, so_far: u32) -> Option<u32> {
        self.0(from, to, so_far)
    }

    fn of_cell(&mut self, _: Pos) -> Option<u32> {
        Some(0)
    }

    fn cheapest(&mut self) -> u32 {
        0
    }

    fn uniform(&mut self, _: Pos, _: u32) -> Option<(Mask, u32)> {
        None
    }
}
