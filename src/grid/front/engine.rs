//! What the three engines of a front have in common, and the choice between them.

use super::one_pass::OnePass;
use super::single_tile::SingleTile;
use super::two_pass::TwoPass;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Lattice, Pos, Shape, Topology};
use crate::grid::mask::Mask;
use std::ops::{Deref, DerefMut};

/// A flood among solid cells, which it takes a round at a time.
pub(super) trait Engine {
    fn shape(&self) -> Shape;

    fn solid(&self) -> Mask;

    fn reached(&self) -> Mask;

    /// Reaches a cell of the grid, which stops being solid. A [`flood`](Self::flood) must follow.
    fn seed(&mut self, pos: Pos);

    /// Reaches all that lies beyond the edges. A flood must follow.
    fn seed_beyond_edge(&mut self);

    /// Reaches every cell that is not solid, now and later. A flood must follow.
    fn seed_everywhere(&mut self);

    /// Floods from what has been seeded.
    fn flood(&mut self);

    /// Calls `visit` with each cell that the next round will take. It changes nothing, so `visit`
    /// may panic.
    fn for_each_due(&self, visit: &mut dyn FnMut(Pos));

    /// Takes the cells with enough contacts, floods on, and says how many it took.
    fn round(&mut self) -> usize;

    /// Runs rounds until one takes nothing, and says how many came before it.
    fn finish(&mut self) -> usize {
        std::iter::repeat_with(|| self.round()).take_while(|&taken| taken > 0).count()
    }
}

/// The fastest engine that can serve a front.
#[derive(Clone)]
pub(super) enum AnyEngine {
    SingleTile(SingleTile),
    TwoPass(TwoPass),
    OnePass(OnePass),
}

impl AnyEngine {
    pub fn uniform(solid: &Mask, topology: Topology, threshold: u8) -> Self {
        debug_assert!(threshold > 0);
        if SingleTile::fits(Lattice::new(solid.shape, topology)) {
            Self::SingleTile(SingleTile::new(solid, topology, threshold))
        } else {
            Self::TwoPass(TwoPass::uniform(solid, topology, threshold))
        }
    }

    /// No solid cell may need 0 contacts.
    pub fn per_cell(solid: &Mask, topology: Topology, needed: &Grid<u8, &[u8]>) -> Self {
        Self::TwoPass(TwoPass::per_cell(solid, topology, needed))
    }

    /// Floods from beyond the edges, which may let one pass do the work of two.
    pub fn open_edge(&mut self) {
        self.seed_beyond_edge();
        if matches!(self, Self::TwoPass(engine) if engine.allows_one_pass())
            && let Self::TwoPass(engine) =
                std::mem::replace(self, Self::SingleTile(SingleTile::default()))
        {
            *self = Self::OnePass(engine.into_one_pass());
        }
        self.flood();
    }
}

impl Deref for AnyEngine {
    type Target = dyn Engine;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::SingleTile(engine) => engine,
            Self::TwoPass(engine) => engine,
            Self::OnePass(engine) => engine,
        }
    }
}

impl DerefMut for AnyEngine {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::SingleTile(engine) => engine,
            Self::TwoPass(engine) => engine,
            Self::OnePass(engine) => engine,
        }
    }
}
