//! [`TileFlood`]: the flood of a grid, whose tiles lie as a [`Tiling`] says.

use super::seeds::Seeder;
use super::visit::{Adjacency, FloodState, FloodView, Observer};
use crate::grid::geometry::{Lattice, Neighbourhood, Neighbours, Pos, Topology};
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

    /// Reaches a cell of the grid, open or not.
    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        let pos = self.tiling.orient(pos);
        self.seeder().seed(pos);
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

    /// For opening more cells between two runs.
    #[inline(always)]
    pub fn opener(&mut self) -> Opener<'_> {
        let reached = self.state.reached.tiles();
        // Planes of one known length share their bounds checks.
        let open = &mut self.state.open.tiles_mut()[..reached.len()];
        Opener { reached, open, queue: &mut self.state.queue }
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

/// Opens cells of a flood, while showing what it has reached.
pub(crate) struct Opener<'a> {
    reached: &'a [TileBits],
    open: &'a mut [TileBits],
    queue: &'a mut TileQueue,
}

impl<'a> Opener<'a> {
    #[inline(always)]
    pub fn reached(&self) -> &'a [TileBits] {
        self.reached
    }

    /// Lets the next run enter `cells` of the tile `at`.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, at: usize, cells: Tile<S>) {
        (Tile::load(simd, &self.open[at]) | cells).store(&mut self.open[at]);
        self.queue.push_if([!cells.is_empty()], [at]);
    }
}
