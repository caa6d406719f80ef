//! [`TileFlood`]: the flood of a grid, whose tiles lie as a [`Tiling`] says.

use super::opener::Opener;
use super::seeds::Seeder;
use super::visit::{Adjacency, FloodState, FloodView, Observer};
use crate::grid::geometry::{Lattice, Neighbourhood, Neighbours, Pos, Topology};
use crate::grid::mask::Mask;
use crate::grid::tiles::{InPlane, Plane, Strides, Tile, TileBits, TileQueue, Tiling};
use fearless_simd::Simd;

/// Which open cells the flood enters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    /// These neighbours of a reached cell.
    To(Neighbourhood),
    /// All of them, however far and however sealed.
    Everywhere,
}

#[derive(Clone)]
pub(crate) struct TileFlood {
    tiling: Tiling,
    /// With its axes as the tiling has them.
    lattice: Lattice,
    state: FloodState,
}

impl TileFlood {
    /// The planes that it holds.
    pub const PLANES: usize = 2;

    pub fn new(tiling: Tiling, topology: Topology, open: Plane) -> Self {
        let state = FloodState::new(open, TileQueue::new(tiling));
        Self { tiling, lattice: tiling.oriented_lattice(topology), state }
    }

    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline]
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.lattice.neighbourhood
    }

    pub fn wraps(&self) -> bool {
        self.lattice.wraps()
    }

    /// The open cells that are not reached, and perhaps some seeds.
    pub fn open(&self) -> &Plane {
        &self.state.open
    }

    /// The reached cells, and their images.
    #[inline]
    pub fn reached(&self) -> &Plane {
        &self.state.reached
    }

    pub fn into_reached(self) -> Plane {
        self.state.into_reached()
    }

    /// Exchanges the reached cells for those of another plane.
    #[inline(always)]
    pub fn swap_reached(&mut self, other: &mut Plane) {
        std::mem::swap(&mut self.state.reached, other);
    }

    pub fn reached_cells(&self) -> Mask {
        let mut reached = Mask::blank(self.tiling.shape());
        self.state.reached.add_to(self.tiling, &mut reached);
        reached
    }

    /// The cells that are neither open nor reached.
    pub fn walls(&self) -> Mask {
        let mut others = self.reached_cells();
        self.state.open.add_to(self.tiling, &mut others);
        !others
    }

    /// Reaches a cell of the grid, open or not.
    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        let pos = self.tiling.orient(pos);
        self.seeder().seed(pos);
    }

    /// Reaches every open cell, on a grid that does not wrap.
    pub fn seed_open_cells(&mut self) {
        debug_assert!(!self.wraps());
        let FloodState { open, reached, .. } = &mut self.state;
        for (reached, open) in reached.lanes_mut().iter_mut().zip(open.lanes_mut()) {
            *reached |= std::mem::take(open);
        }
        self.queue_all();
    }

    /// Reaches all that lies beyond the edges.
    pub fn seed_beyond_edge(&mut self) {
        self.seeder().seed_beyond_edge();
    }

    #[inline]
    fn seeder(&mut self) -> Seeder<'_> {
        Seeder::new(
            &self.tiling,
            &self.lattice,
            self.state.reached.tiles_mut(),
            &mut self.state.queue,
        )
    }

    /// Makes the next run visit every tile, as it must to [`Spread::Everywhere`].
    pub fn queue_all(&mut self) {
        (0..self.tiling.len()).for_each(|at| self.state.queue.push(at));
    }

    /// Whether a run has anything to do.
    #[inline(always)]
    pub fn has_queued_tiles(&self) -> bool {
        !self.state.queue.is_empty()
    }

    /// The reached cells, and a way to open more between two runs.
    #[inline(always)]
    pub fn split(&mut self) -> (&mut [TileBits], Opener<'_>) {
        let reached = self.state.reached.tiles_mut();
        // Planes of one known length share their bounds checks.
        let open = &mut self.state.open.tiles_mut()[..reached.len()];
        (reached, Opener::new(open, &mut self.state.queue))
    }

    /// Floods until nothing more can be reached. `strides` repeats the tiling's, perhaps as constants.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        strides: Strides,
        spread: Spread,
        observer: &mut impl Observer,
    ) {
        debug_assert!(strides == self.tiling.strides());
        let Self { tiling, lattice, state } = self;
        let tiles = GridTiles { tiling, lattice, wraps: lattice.wraps(), strides, spread };
        state.run(simd, &tiles, observer);
    }
}

struct GridTiles<'a> {
    tiling: &'a Tiling,
    lattice: &'a Lattice,
    wraps: bool,
    strides: Strides,
    spread: Spread,
}

impl Adjacency for GridTiles<'_> {
    #[inline(always)]
    fn neighbourhood(&self) -> Neighbourhood {
        match self.spread {
            Spread::To(neighbourhood) => neighbourhood,
            Spread::Everywhere => Neighbourhood::Four,
        }
    }

    #[inline(always)]
    fn next_to<S: Simd>(&self, simd: S, plane: &[TileBits], at: usize) -> Tile<S> {
        match self.spread {
            Spread::To(around) => InPlane::new(simd, plane, at, self.strides).any(around),
            Spread::Everywhere => Tile::filled(simd, true),
        }
    }

    #[inline(always)]
    fn spill<S: Simd>(&self, simd: S, at: usize, gained: Tile<S>, flood: FloodView<'_>) {
        let spill = gained & self.next_to(simd, flood.open, at);
        if self.spread != Spread::Everywhere && !spill.is_empty() {
            flood.queue.push_around(at, self.strides, spill, self.neighbourhood());
        }
        if self.wraps && self.tiling.may_hold_edge(at) {
            Seeder::new(self.tiling, self.lattice, flood.reached, flood.queue)
                .seed_images(at, &gained.to_bits());
        }
    }
}
