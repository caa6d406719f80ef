//! Grids of `MAX_CELLS` cells, which a 32-bit target can really hold.

use crate::testing::Board;
use gridperm::grid::MAX_CELLS;
use gridperm::{Grid, Topology, melt_hours};

// One test, as the address space has room for only one of these at a time.
#[test]
fn every_result_fits_at_the_limit() {
    for cols in [1, 1 << 13, MAX_CELLS] {
        let rows = MAX_CELLS / cols;
        let grid = Grid::from_fn(rows, cols, |_| ());
        let last = (rows - 1, cols - 1);
        let steps = grid.distances([(0, 0)], Topology::FOUR, |_| true).unwrap();
        assert_eq!(steps.to_grid()[last], Some((rows + cols - 2) as u32));
        assert_eq!(steps.path_to(last).unwrap().len(), rows + cols - 1);
        drop(steps);

        let all = grid.flood([(0, 0)], Topology::FOUR, |_| true).unwrap();
        assert_eq!(all.regions(Topology::FOUR).to_labels()[last], 1);
        assert_eq!(melt_hours(Board::Chessboard.mask(rows, cols)), 1);
    }

    let chessboard = Board::Chessboard.grid(1 << 12, MAX_CELLS >> 12);
    let black = chessboard.mask(|&black| black).regions(Topology::EIGHT);
    assert_eq!(black.get(1).unwrap().perimeter(), 2 * MAX_CELLS);
    drop(black);
    let squares = chessboard.regions(Topology::FOUR);
    assert_eq!(squares.iter().map(|square| square.perimeter()).sum::<usize>(), 4 * MAX_CELLS);
}
