//! [`Rules`]: how a search adds up costs, and how far it goes.

use crate::grid::geometry::{Neighbourhood, Step, is_straight};
use crate::grid::paths::moves::Moves;
use crate::grid::paths::seed::Seed;
use crate::grid::paths::terrain::Costs;

#[derive(Clone, Copy, Debug)]
pub(in crate::grid::paths) struct Rules {
    pub(super) straight: u32,
    pub(super) diagonal: u32,
    /// Whether some steps are diagonal.
    has_corners: bool,
    pub(super) cuts_corners: bool,
    /// Whether a total is the highest cost on the way, and not their sum.
    pub(super) is_rising: bool,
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
            has_corners,
            cuts_corners: moves.cuts_corners || !has_corners,
            is_rising: false,
            min_cost: 0,
            limit: None,
        }
    }

    /// Steps add nothing, and a total is raised to the cost of each cell.
    pub fn rising(self) -> Self {
        Self { straight: 0, diagonal: 0, is_rising: true, ..self }
    }

    /// The total after a step that enters a cell of this cost. It is under `u64::MAX`.
    #[inline(always)]
    pub(super) fn total(&self, so_far: u32, cost: u32, step: Step) -> u64 {
        let cost = cost.max(self.min_cost);
        if self.is_rising {
            return so_far.max(cost).into();
        }
        let step_cost = if is_straight(step) { self.straight } else { self.diagonal };
        u64::from(so_far) + u64::from(cost) * u64::from(step_cost)
    }

    /// The total at which a seed starts, unless that is past the limit. Rising water starts no lower
    /// than the seed's own cell.
    #[inline]
    pub(super) fn start_cost(
        &self,
        costs: &mut impl Costs,
        Seed { pos, cost }: Seed,
    ) -> Option<u32> {
        let height = self.is_rising.then(|| costs.of_cell(pos).unwrap_or(0).max(self.min_cost));
        let total = cost.max(height.unwrap_or(0));
        (u64::from(total) <= self.most_allowed()).then_some(total)
    }

    /// Whether a cell of one cost adds the same to a total from each of its neighbours.
    #[inline]
    pub(super) fn are_alike_on_all_sides(&self) -> bool {
        self.straight == self.diagonal && self.cuts_corners
    }

    /// Whether a diagonal step costs more than one straight step and less than two. Only then does
    /// jump point search find every shortest path.
    #[inline]
    pub(super) fn allow_jumps(&self) -> bool {
        self.straight < self.diagonal && self.diagonal - self.straight < self.straight
    }

    /// The passes in which to take the steps from a batch. Where a diagonal step costs as much as a
    /// straight one, paths would wander unless the straight one won the tie. The first offer to a cell
    /// keeps it, but A* follows the last one that it made.
    #[inline(always)]
    pub(super) fn passes(&self, is_guided: bool) -> &'static [Steps] {
        match self.has_corners && self.straight == self.diagonal {
            false => &[Steps::All],
            true if is_guided => &[Steps::Diagonal, Steps::Straight],
            true => &[Steps::Straight, Steps::Diagonal],
        }
    }

    /// The highest total that a cell may be reached at.
    #[inline(always)]
    pub(super) fn most_allowed(&self) -> u64 {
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
