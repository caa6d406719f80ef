//! `Front`, apart from what the tests of melting reach.

use crate::testing::grid_oracle::{assert_same, contacts, flood};
use crate::testing::*;
use gridperm::grid::Front;
use gridperm::melt::Melt;
use gridperm::{Edge, Mask, Pos, Topology};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn cells_may_be_opened_between_rounds(
        mut solid in prop_oneof![any_grid(70, 70), any_strip(9)], space in any_space(), at: (usize, usize),
    ) {
        let mut front = Front::new(&solid.mask(|&solid| solid), space.topology(), 2)?;
        let mut seeds = Vec::new();
        for round in 1..6 {
            let seed = Pos::new(at.0 / round % solid.rows(), at.1 / round % solid.cols());
            front.open([seed])?;
            seeds.push(seed);
            solid[seed] = false;
            let reached = flood(&solid.map(|solid| !solid), seeds.clone(), space.sides_only());
            assert_same(&front.reached(), &reached);

            let is_taken = |&pos: &Pos| solid[pos] && contacts(&reached, pos, space, Edge::Closed) >= 2;
            let taken: Vec<_> = solid.positions().filter(is_taken).collect();
            taken.iter().for_each(|pos| solid[pos] = false);
            prop_assert_eq!(front.take(), taken.len());
            assert_same(&front.solid(), &solid);
        }
    }
}

#[test]
fn a_refused_opening_changes_nothing() {
    let solid = !Mask::new(2, 3);
    let mut front = Front::new(&solid, Topology::FOUR, 1).unwrap();
    for valid in [1, 99] {
        let cells = || std::iter::repeat_n((0, 0), valid);
        assert!(front.open(cells().chain([(2, 0)])).is_err());
        catch_panic(|| {
            front.open(cells().chain(std::iter::from_fn(|| panic!("a caller's fault"))))
        });
        assert_eq!((front.take(), &front.solid()), (0, &solid));
    }
}

#[test]
fn a_front_opens_any_number_of_cells() {
    let cells = Board::Chessboard.mask(40, 50);
    let mut front = Front::new(&!Mask::new(40, 50), Topology::FOUR, 1).unwrap();
    front.open(&cells).unwrap();
    assert_eq!((front.solid(), front.reached()), (!&cells, cells));
}

#[test]
fn a_panic_in_the_visitor_leaves_the_front_as_it_was() {
    let cheese = Board::Random(90).mask(70, 100);
    let mut front = Front::new(&cheese, Topology::FOUR, 2).unwrap();
    front.open_edge();
    for &count in Melt::new(&cheese).run().unwrap().per_hour() {
        let before = (front.solid(), front.reached());
        for fatal in [0, count / 2, count - 1] {
            let mut visits = 0..;
            catch_panic(|| front.take_each(|_| assert_ne!(visits.next(), Some(fatal))));
            assert_eq!((front.solid(), front.reached()), before);
        }
        assert_eq!(front.take(), count);
    }
    assert!(front.solid().is_empty());
}
