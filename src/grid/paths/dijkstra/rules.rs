//! [`Rules`]: how a search adds up costs, and how far it goes.

use crate::grid::geometry::{Neighbourhood, Step, is_straight};
use crate::grid::paths::moves::Moves;

#[derive(Clone, Copy, Debug)]
pub(in crate::grid::paths) struct Rules {
    pub(super) straight: u32,
    pub(super) diagonal: u32,
    pub(super) blocks_corners: bool,
    /// Whether a straight step replaces a diagonal one of the same total, so that paths do not wander.
    pub(super) prefers_straight: bool,
    /// All ones if a total is the highest cost on the way, and 0 if it is their sum.
    rising_mask: u32,
    pub min_cost: u32,
    pub limit: Option<u32>,
}

impl Rules {
    #[inline]
    pub fn new(moves: Moves, neighbourhood: Neighbourhood) -> Self {
        let has_corners = neighbourhood == Neighbourhood::Eight;
        Self {
            straight: moves.straight,
            diagonal: if has_corners { moves.diagonal } else { moves.straight },
            blocks_corners: has_corners && !moves.cuts_corners,
            prefers_straight: has_corners && moves.straight == moves.diagonal,
            rising_mask: 0,
            min_cost: 0,
            limit: None,
        }
    }

    /// Steps add nothing, and a total is raised to the cost of each cell.
    pub fn rising(self) -> Self {
        Self { straight: 0, diagonal: 0, prefers_straight: false, rising_mask: u32::MAX, ..self }
    }

    /// The total after a step that enters a cell of this cost. It is under `u64::MAX`.
    #[inline(always)]
    pub(super) fn total(&self, so_far: u32, cost: u32, step: Step) -> u64 {
        let step_cost = if is_straight(step) { self.straight } else { self.diagonal };
        u64::from(self.raised(so_far, cost))
            + u64::from(cost.max(self.min_cost)) * u64::from(step_cost)
    }

    /// In a rising search, the higher of a total and a cell's cost. In any other, the total.
    #[inline(always)]
    pub(super) fn raised(&self, total: u32, cost: u32) -> u32 {
        total.max(cost.max(self.min_cost) & self.rising_mask)
    }

    /// Whether a cell of one cost adds the same to a total from each of its neighbours.
    #[inline]
    pub(super) fn are_alike_on_all_sides(&self) -> bool {
        self.straight == self.diagonal && !self.blocks_corners
    }

    /// Whether a diagonal step costs more than one straight step and less than two. Only then does
    /// jump point search find every shortest path.
    #[inline]
    pub(super) fn allow_jumps(&self) -> bool {
        self.straight < self.diagonal && self.diagonal - self.straight < self.straight
    }

    #[inline]
    pub(super) fn is_rising(&self) -> bool {
        self.rising_mask != 0
    }

    /// The highest total that a cell may be reached at.
    #[inline(always)]
    pub(super) fn highest_cost(&self) -> u64 {
        self.limit.unwrap_or(u32::MAX).into()
    }
}

/// The steps that one pass takes, where their order decides ties.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steps {
    All,
    Straight,
    Diagonal,
}

impl Steps {
    #[inline(always)]
    pub fn include(self, step: Step) -> bool {
        self != if is_straight(step) { Self::Diagonal } else { Self::Straight }
    }
}
