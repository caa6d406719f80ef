//! Neighbours, offsets, rays and signed positions.

use crate::testing::*;
use gridperm::{Grid, Mask, Pos};
use itertools::iproduct;

const SHAPES: [(usize, usize); 5] = [(1, 1), (1, 3), (2, 1), (3, 4), (4, 6)];

#[test]
fn neighbours_and_offsets_follow_the_topology() {
    for (size, space) in iproduct!(SHAPES, Space::all()) {
        let grid = Grid::new(size.0, size.1, ());
        let mask = Mask::new(size.0, size.1);
        let topology = space.topology();
        for pos in grid.positions() {
            assert!(grid.neighbours(pos, topology).eq(space.neighbours(size, pos).flatten()));
            assert!(mask.neighbours(pos, topology).eq(space.neighbours(size, pos).flatten()));
            for by in iproduct!(-7..=7, -7..=7).chain([(isize::MIN, 0), (0, isize::MAX - 9)]) {
                assert_eq!(grid.offset(pos, by, topology), space.step(size, pos, by));
                assert_eq!(mask.offset(pos, by, topology), space.step(size, pos, by));
            }
        }
        assert_eq!(grid.neighbours((size.0, 0), topology).count(), 0);
        assert_eq!(grid.offset((size.0, 0), (-1, 0), topology), None);
        assert_eq!(mask.offset((0, size.1), (0, 0), topology), None);
    }
}

#[test]
fn a_ray_is_the_multiples_of_its_move() {
    for (size, space, by) in iproduct!(SHAPES, Space::all(), iproduct!(-3..=3, -3..=3)) {
        let grid = Grid::new(size.0, size.1, ());
        let mask = Mask::new(size.0, size.1);
        for start in grid.positions() {
            let multiples = (1..).map_while(|n| space.step(size, start, (n * by.0, n * by.1)));
            let expected: Vec<_> = multiples.take_while(|&pos| pos != start).collect();
            assert_eq!(Vec::from_iter(grid.ray(start, by, space.topology())), expected);
            assert_eq!(Vec::from_iter(mask.ray(start, by, space.topology())), expected);
        }
        assert_eq!(grid.ray((size.0, 0), by, space.topology()).count(), 0);
    }
}

#[test]
fn signed_pairs_convert_only_where_they_fit() {
    assert_eq!(Pos::try_from((i16::MAX, 0)), Ok(Pos::new(32_767, 0)));
    assert_eq!(<(i64, i64)>::try_from(Pos::new(3, 4)), Ok((3, 4)));
    let errors = [
        Pos::try_from((-1_isize, 2)).unwrap_err(),
        Pos::try_from((0, i64::MIN)).unwrap_err(),
        <(i16, i16)>::try_from(Pos::new(1, 32_768)).unwrap_err(),
    ];
    let expected = [
        "the position (-1, 2) has a negative row",
        "the position (0, -9223372036854775808) has a negative column",
        "the position (1, 32768) does not fit a pair of i16",
    ];
    assert_eq!(errors.map(|error| error.to_string()), expected);
}
