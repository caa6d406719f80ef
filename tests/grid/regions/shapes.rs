//! Holes, outlines and moments, against answers that are known another way.

use crate::testing::region_oracle as oracle;
use crate::testing::*;
use gridperm::grid::{OutlineKind, Regions};
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;

fn kinds(mask: &Mask, topology: Topology) -> Vec<OutlineKind> {
    mask.regions(topology).get(1).unwrap().outlines().map(|outline| outline.kind()).collect()
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn holes_are_what_a_region_cuts_off(grid in any_grid(12, 70), kind in 0..3_usize) {
        let spaces = [Space::FOUR, Space::SIX, Space::EIGHT];
        let (space, of_background) = (spaces[kind], spaces[2 - kind]);
        let labels = grid.map(|&set| u8::from(set));
        for region in &Regions::from_labels(&labels, 9, space.topology()).unwrap() {
            let framed = Grid::from_fn(grid.rows() + 2, grid.cols() + 2, |pos| {
                let label = labels.get((pos.row.wrapping_sub(1), pos.col.wrapping_sub(1)));
                label == Some(&(region.label() as u8))
            });
            let parts = oracle::regions(&framed, of_background);
            let outside = parts.iter().filter(|cells| !framed[cells[0]]).count();
            prop_assert_eq!(region.holes(), outside - 1);
        }
    }
}

#[test]
fn a_torus_may_have_a_hole_and_no_outer_outline() {
    let torus = Topology::FOUR.wrapping();
    assert_eq!(kinds(&Board::Full.mask(3, 4), torus), []);
    assert_eq!(
        kinds(&Mask::from_fn(3, 4, |pos| pos != Pos::new(0, 0)), torus),
        [OutlineKind::Hole]
    );
}

#[test]
fn a_helix_winds_around_both_axes() {
    let helix = Mask::from_fn(4, 8, |pos| pos.row == pos.col % 4);
    let laps = [(2, 1), (-2, -1)].map(|(down, right)| OutlineKind::Winding { down, right });
    let found = kinds(&helix, Topology::EIGHT.wrapping());
    assert!(found.len() == 2 && laps.iter().all(|kind| found.contains(kind)));
}

#[test]
fn an_ellipse_has_its_own_axes_and_angle() {
    for degrees in [-80.0_f64, -45.0, 0.0, 30.0, 89.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let ellipse = Mask::from_fn(301, 301, |pos| {
            let down = pos.row as f64 - 150.0;
            let right = pos.col as f64 - 150.0;
            ((down * cos + right * sin) / 140.0).hypot((right * cos - down * sin) / 60.0) <= 1.0
        });
        let moments = ellipse.regions(Topology::FOUR).get(1).unwrap().moments();
        assert!((moments.major_axis() - 280.0).abs() < 0.5);
        assert!((moments.minor_axis() - 120.0).abs() < 0.5);
        assert!((moments.orientation().to_degrees() - degrees).abs() < 0.1);
    }
}

#[test]
fn only_a_region_with_no_long_axis_has_the_default_angle() {
    let degrees = |mask: Mask| {
        mask.regions(Topology::EIGHT).get(1).unwrap().moments().orientation().to_degrees()
    };
    let boxes = [(1, 1), (3, 3), (3, 2), (2, 3)].map(|(rows, cols)| Board::Full.mask(rows, cols));
    assert_eq!(boxes.map(degrees), [-45.0, -45.0, 0.0, 90.0]);
    // The variances of a diagonal are equal too.
    let diagonal = Mask::from_fn(4, 4, |pos| pos.row == pos.col);
    assert_eq!(degrees(diagonal), 45.0);
}

#[test]
fn a_large_hexagon_is_round() {
    let within = |pos: Pos| (5..=15).contains(&(pos.row + pos.col));
    let regions = Mask::from_fn(11, 11, within).regions(Topology::SIX);
    let hexagon = regions.get(1).unwrap();
    assert_eq!((hexagon.area(), hexagon.perimeter()), (91, 6 * 11));
    let moments = hexagon.moments();
    assert_eq!((moments.major_axis(), moments.covariance), (moments.minor_axis(), 0.0));
}

#[test]
fn a_straight_band_of_hexagons_zigzags() {
    let bands = Mask::from_fn(3, 2, |pos| pos.row == 1).regions(Topology::SIX.wrapping_cols());
    let top = bands.get(1).unwrap().outlines().next().unwrap();
    assert_eq!(top.kind(), OutlineKind::Winding { down: 0, right: 1 });
    assert!(top.corners().eq([(3, 3), (4, 4), (3, 6), (4, 7)].map(Pos::from)));
}

#[test]
fn sums_of_squares_pass_64_bits() {
    let line = (!Mask::new(1, 5_000_001)).regions(Topology::FOUR);
    let moments = line.get(1).unwrap().moments();
    assert!((moments.col_variance / (5_000_000.0 * 5_000_002.0 / 12.0) - 1.0).abs() < 1e-15);
    assert_eq!((moments.minor_axis(), moments.orientation().to_degrees()), (0.0, 90.0));
}
