//! `Front`, apart from what the tests of melting reach.

use crate::testing::grid_oracle::{assert_same, contacts, flood, outside};
use crate::testing::*;
use gridperm::grid::Front;
use gridperm::melt::Melt;
use gridperm::{Edge, Grid, Mask, Pos, Topology};
use proptest::{collection::vec, prelude::*};

/// A front that floods afresh whenever it is asked, and takes cells with 2 contacts.
struct NaiveFront {
    solid: Grid<bool>,
    space: Space,
    seeds: Vec<Pos>,
    edge: Edge,
    is_everywhere: bool,
}

impl NaiveFront {
    fn reached(&self) -> Grid<bool> {
        let open = self.solid.map(|solid| !solid);
        if self.is_everywhere {
            return open;
        }
        let mut seeds = self.seeds.clone();
        if self.edge == Edge::Open {
            let outside = outside(&self.solid, self.space.sides_only());
            seeds.extend(outside.positions().filter(|&pos| outside[pos]));
        }
        flood(&open, seeds, self.space.sides_only())
    }

    fn take(&mut self) -> Vec<Pos> {
        let reached = self.reached();
        let is_due =
            |&pos: &Pos| self.solid[pos] && contacts(&reached, pos, self.space, self.edge) >= 2;
        let taken: Vec<_> = self.solid.positions().filter(is_due).collect();
        taken.iter().for_each(|pos| self.solid[pos] = false);
        taken
    }
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn calls_may_come_in_any_order(
        solid in prop_oneof![any_grid(30, 30), any_grid(70, 70), any_strip(9)],
        space in prop_oneof![Just(Space::FOUR), any_space()],
        calls in vec((0..14, any::<(usize, usize)>()), 12),
    ) {
        let mut front = Front::new(&solid.mask(|&solid| solid), space.topology(), 2)?;
        let mut naive =
            NaiveFront { solid, space, seeds: Vec::new(), edge: Edge::Closed, is_everywhere: false };
        for (call, (row, col)) in calls {
            match call {
                0..3 => {
                    let seed = Pos::new(row % naive.solid.rows(), col % naive.solid.cols());
                    front.open([seed])?;
                    naive.seeds.push(seed);
                    naive.solid[seed] = false;
                }
                3..5 => {
                    front.open_edge();
                    naive.edge = Edge::Open;
                }
                5 => {
                    front.open_everywhere();
                    naive.is_everywhere = true;
                }
                6 => front = front.clone(),
                7..9 => {
                    let mut taken = Vec::new();
                    front.take_each(|pos| taken.push(pos));
                    taken.sort();
                    prop_assert_eq!(taken, naive.take());
                }
                _ => prop_assert_eq!(front.take(), naive.take().len()),
            }
            assert_same(&front.reached(), &naive.reached());
            assert_same(&front.solid(), &naive.solid);
        }
        prop_assert_eq!(front.finish(), (0..).take_while(|_| !naive.take().is_empty()).count());
        assert_same(&front.solid(), &naive.solid);
        prop_assert_eq!((front.take(), front.finish()), (0, 0));
    }
}

/// The wall's tile may have no open cell, so that the flood never enters it.
#[test]
fn a_late_opening_wakes_a_wall_in_the_next_tile() {
    let corners = [(0, 0), (69, 69)].map(Pos::from);
    for (side, corner) in itertools::iproduct!(29..42, corners) {
        let is_solid =
            |pos: Pos| pos.row.abs_diff(corner.row).max(pos.col.abs_diff(corner.col)) >= side;
        let mut front = Front::new(&Mask::from_fn(70, 70, is_solid), Topology::FOUR, 1).unwrap();
        assert_eq!(front.take(), 0);
        front.open([corner]).unwrap();
        assert_eq!(front.take(), 2 * side, "a room of {side} at {corner}");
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
    // One case for each engine.
    for (rows, cols, threshold) in [(20, 30, 2), (70, 100, 2), (70, 100, 1)] {
        let cheese = Board::Random(90).mask(rows, cols);
        let mut front = Front::new(&cheese, Topology::FOUR, threshold).unwrap();
        front.open_edge();
        for &count in Melt::new(&cheese).min_contacts(threshold).run().unwrap().per_hour() {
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
}

#[test]
fn debug_shows_the_solid_and_the_reached_cells() {
    let solid = Mask::from_fn(1, 3, |pos| pos.col == 1);
    let mut front = Front::new(&solid, Topology::FOUR, 2).unwrap();
    front.open([(0, 0)]).unwrap();
    let reached = Mask::from_fn(1, 3, |pos| pos.col == 0);
    assert_eq!(format!("{front:?}"), format!("Front {{ solid: {solid:?}, reached: {reached:?} }}"));
}
