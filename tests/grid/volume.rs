use crate::testing::volume_oracle::{Cells, VolumeSpace, positions};
use crate::testing::{catch_panic, noise, on_a_small_stack, seeded};
use gridperm::grid::MAX_CELLS;
use gridperm::grid::volume::{Connectivity, LabelVolume, Regions, VolumeError, Voxels};
use gridperm::{Edge, Mask};
use itertools::iproduct;
use proptest::prelude::*;

const SIX: Connectivity = Connectivity::SIX;

fn cells_of(shape: impl Strategy<Value = [usize; 3]>) -> impl Strategy<Value = Cells> {
    let grain = prop_oneof![Just([1; 3]), [1..4_usize, 1..4, 1..12]];
    (shape, grain, 0..=100_usize, 1..5_usize, any::<u64>()).prop_map(
        |(shape, grain, percent, kinds, seed)| Cells::blocks(shape, grain, percent, kinds, seed),
    )
}

/// Long on one axis, and short on the others.
fn rod_shapes() -> impl Strategy<Value = [usize; 3]> {
    ([1..4_usize, 1..5, 17..140], 0..3_usize).prop_map(|(mut shape, turns)| {
        shape.rotate_left(turns);
        shape
    })
}

fn any_space() -> impl Strategy<Value = VolumeSpace> {
    proptest::sample::select(VolumeSpace::all())
}

#[test]
fn every_small_volume_agrees_with_the_oracle() {
    let shapes = iproduct!(1..=4, 1..=4, 1..=4).map(|(layers, rows, cols)| [layers, rows, cols]);
    for shape in shapes.filter(|&shape| positions(shape).count() <= 4 || shape == [2; 3]) {
        let len = positions(shape).count();
        for (bits, space) in iproduct!(0..1_u32 << len, VolumeSpace::all()) {
            // On two cells, a wrapped axis leads to the same neighbours, so once is enough.
            if len < 8 || space.wraps.iter().all(|&wraps| wraps == space.wraps[0]) {
                let values = (0..len).map(|cell| (bits >> cell & 1) as u8).collect();
                Cells { shape, values }.check_all(space);
            }
        }
    }
}

#[test]
fn a_side_may_be_0() {
    for (shape, space) in iproduct!([[0, 2, 3], [2, 0, 3], [2, 3, 0], [0; 3]], VolumeSpace::all()) {
        Cells { shape, values: Vec::new() }.check_all(space);
    }
    for turns in 0..3 {
        let mut shape = [0, usize::MAX, usize::MAX];
        shape.rotate_left(turns);
        let none = !Voxels::from_fn(shape, |_| true).unwrap();
        let connectivity = Connectivity::TWENTY_SIX.wrapping();
        assert_eq!((none.shape(), none.count(), none.surface()), (shape, 0, 0));
        assert_eq!(none.fill_holes(connectivity), none);
        assert_eq!(none.regions(connectivity).to_voxels(), none);
        assert!(none.contacts(connectivity, Edge::Open).as_slice().is_empty());
        assert!(Regions::from_values(shape, &[], 0, connectivity).unwrap().contacts().is_empty());
        assert_eq!(none.layer(5).map(|mask| mask.count()), (shape[0] > 0).then_some(0));
        assert!(none.flood([[0; 3]], SIX).is_err() && none.distances([[0; 3]], SIX).is_err());
        assert!(format!("{none:?}").ends_with("[]"));
    }
    assert_eq!(Voxels::from_layers(&[]), Ok(Voxels::default()));
}

#[test]
fn tall_layers_and_long_rows_agree_with_the_oracle() {
    // More than a band of rows, more than a batch of words, layers of whole tiles, and rods that
    // a flood must turn.
    for (shape, space) in
        [[2, 520, 3], [2, 2, 2100], [4, 30, 33], [3, 62, 32], [700, 1, 2], [1, 600, 1], [300, 2, 2]]
            .into_iter()
            .zip([4, 11, 2, 21, 13, 6, 17])
    {
        Cells::blocks(shape, [1, 2, 2], 70, 2, 5).check_all(VolumeSpace::all()[space]);
    }
}

#[test]
fn a_flood_follows_a_coil_across_a_seam() {
    let turn = |[layer, row, col]: [usize; 3]| {
        row == 1 && (layer % 2 == 0 && col != 20 || layer % 2 == 1 && col == 21)
    };
    let coil = Voxels::from_fn([400, 3, 40], turn).unwrap();
    assert_eq!(coil.flood([[0, 1, 0]], SIX.wrapping_cols()).unwrap(), coil);
    assert_eq!(coil.flood([[0, 1, 0]], SIX).unwrap().count(), 20);
}

/// The cells that a random walk of so many `steps` passes. It starts beside column 32 if it can.
fn wire(shape: [usize; 3], space: VolumeSpace, steps: usize, seed: u64) -> Vec<[usize; 3]> {
    let most_axes = [6, 18, 26].iter().filter(|&&count| count <= space.neighbours).count();
    let mut keys = 0..;
    let mut below = |bound: usize| noise(seed, keys.next().unwrap()) % bound;
    let mut cell = [below(shape[0]), below(shape[1]), (30 + below(4)) % shape[2]];
    let mut cells = vec![cell];
    for _ in 0..steps {
        let first_axis = below(3);
        for axis in (first_axis..first_axis + most_axes).map(|axis| axis % 3) {
            let len = shape[axis];
            let ahead = cell[axis] + len + below(3) - 1;
            if space.wraps[axis] || (len..2 * len).contains(&ahead) {
                cell[axis] = ahead % len;
            }
        }
        cells.push(cell);
    }
    cells
}

/// In a dense volume, a tile that one step fails to queue is soon queued by another.
#[test]
fn a_flood_follows_a_lone_wire_from_tile_to_tile() {
    let shapes = [[4, 5, 64], [3, 37, 40], [2, 70, 33]];
    for ((shape, space, _), seed) in iproduct!(shapes, VolumeSpace::all(), 0..120).zip(0..) {
        let cells = wire(shape, space, [1, 4, 20][seed as usize % 3], seed);
        let voxels = Voxels::from_positions(shape, cells.iter().copied()).unwrap();
        let flooded = voxels.flood([cells[0]], space.connectivity()).unwrap();
        assert!(flooded == voxels, "{cells:?} in {shape:?}, {space:?}");
    }
}

/// Pairs of rows of 17 to 32 cells are copied whole.
#[test]
fn chunks_agree_with_the_oracle() {
    for (shape, space) in [[3, 4, 17], [4, 6, 32], [3, 5, 32]].into_iter().zip(VolumeSpace::all()) {
        Cells::blocks(shape, [1; 3], 70, 2, 1).check_all(space);
    }
}

#[test]
fn debug_shows_each_region_and_each_distance() {
    let voxels = Voxels::from_positions([2, 1, 3], [[0, 0, 2], [1, 0, 2]]).unwrap();
    let regions = voxels.regions(SIX);
    let list = "[Region { label: 1, volume: 2, bounds: [0..2, 0..1, 2..3], .. }]";
    assert_eq!(format!("{:?}", regions.iter()), list);
    assert_eq!(format!("{regions:?}"), format!("Regions 2 x 1 x 3 {list}"));
    let distances = voxels.distances([[0, 0, 2]], SIX).unwrap();
    assert_eq!(format!("{distances:?}"), "Distances 2 x 1 x 3 {[0, 0, 2]: 0, [1, 0, 2]: 1}");
}

#[test]
fn a_tunnel_of_any_length_is_followed_to_its_end() {
    // The short ones are searched as pockets, and the long ones outgrow that.
    for len in [1, 2, 20, 200] {
        let shape = [40, 40, 200];
        let tunnel = Voxels::from_positions(shape, (0..len).map(|col| [7, 9, col])).unwrap();
        assert_eq!(tunnel.flood([[7, 9, 0]; 2], SIX).unwrap(), tunnel);
        assert_eq!(tunnel.flood(&tunnel, SIX).unwrap(), tunnel);
        let steps = tunnel.distances([[7, 9, 0]; 2], SIX).unwrap();
        assert!(steps.iter().eq(tunnel.iter().zip(0..)));
        assert_eq!((steps.count(), steps.max()), (len, Some(len as u32 - 1)));
        assert_eq!(steps.get([39, 39, 199]), None);
    }
}

#[test]
fn bad_input_is_an_error_that_names_the_place() {
    let message = |error: VolumeError| error.to_string();
    for shape in [[MAX_CELLS, 1, 2], [usize::MAX; 3], [1 << 11; 3]] {
        let too_large = Some(VolumeError::TooLarge { shape });
        assert_eq!(Voxels::new(shape).err(), too_large);
        assert_eq!(Voxels::from_fn(shape, |_| unreachable!()).err(), too_large);
        assert_eq!(Voxels::from_positions(shape, []).err(), too_large);
        assert_eq!(Voxels::from_slice(shape, &[0], |_| unreachable!()).err(), too_large);
        assert_eq!(Regions::from_values(shape, &[0], 0, SIX).err(), too_large);
        assert_eq!(Regions::from_labels(shape, &[0], 0, SIX).err(), too_large);
    }
    let wrong_length = Some(VolumeError::WrongLength { shape: [1, 2, 3], len: 7 });
    assert_eq!(Voxels::from_slice([1, 2, 3], &[0; 7], |_| true).err(), wrong_length);
    assert_eq!(Regions::from_values([1, 2, 3], &[0; 7], 0, SIX).err(), wrong_length);
    assert_eq!(Regions::from_labels([1, 2, 3], &[0; 7], 0, SIX).err(), wrong_length);

    let mut voxels = !Voxels::new([1, 2, 3]).unwrap();
    let mut buffer = [9; 7];
    assert_eq!(
        (voxels.regions(SIX).write_labels(&mut buffer).err(), buffer),
        (wrong_length, [9; 7])
    );
    for (pos, missing) in [([1, 0, 0], "layer 1"), ([0, 2, 0], "row 2"), ([0, 0, 3], "column 3")] {
        let expected = format!("{pos:?} is outside the 1 x 2 x 3 volume: there is no {missing}");
        assert_eq!(message(voxels.flood([pos], SIX).unwrap_err()), expected);
        assert_eq!(message(voxels.distances([pos], SIX).unwrap_err()), expected);
        assert_eq!(message(Voxels::from_positions([1, 2, 3], [pos]).unwrap_err()), expected);
        assert_eq!(voxels.distances([[0; 3]], SIX).unwrap().path_to(pos), None);
        assert!(!voxels.contains(pos) && voxels.regions(SIX).label_at(pos) == 0);
        assert_eq!(voxels.regions(SIX).to_labels().get(pos), None);
        catch_panic(|| voxels[pos]);
        catch_panic(|| voxels.contacts(SIX, Edge::Open)[pos]);
        catch_panic(|| voxels.set(pos, true));
    }
    // The same rows, in other layers.
    catch_panic(|| &voxels | Voxels::new([2, 1, 3]).unwrap());

    let uneven = Voxels::from_layers(&[Mask::new(2, 3), Mask::new(2, 3), Mask::new(3, 2)]);
    assert_eq!(message(uneven.unwrap_err()), "layer 2 is 3 x 2, but layer 0 is 2 x 3");
    let negative = Regions::from_labels([2, 1, 2], &[-1, 3, 3, -2], -1, SIX);
    let expected = VolumeError::LabelOutOfRange { pos: [1, 0, 1], highest: u32::MAX - 1 };
    assert_eq!(negative.unwrap_err(), expected);
}

#[test]
fn the_background_may_be_any_value() {
    let values = [f32::NAN, f32::NAN, 0.5, 0.0, 0.0, 0.5];
    let regions = Regions::from_values([6, 1, 1], &values, 0.5, SIX).unwrap();
    assert_eq!(regions.to_labels().into_u32().into_vec(), [1, 2, 0, 3, 3, 0]);
    let regions = Regions::from_labels([1, 3, 1], &[0, -1, 0], -1, SIX).unwrap();
    assert_eq!(
        (regions.len(), regions.to_labels().into_u32().into_vec()),
        (1, vec![0, u32::MAX, 0])
    );
}

#[test]
fn labels_come_in_the_narrowest_type() {
    for (highest, bytes) in [(255, 1), (256, 2), (65_535, 2), (65_536, 4)] {
        // The highest may be the background's.
        for background in [0, highest] {
            let cells = [[0; 70], [highest; 70]].concat();
            let labels =
                Regions::from_labels([2, 1, 70], &cells, background, SIX).unwrap().to_labels();
            let found = match labels {
                LabelVolume::U8(_) => 1,
                LabelVolume::U16(_) => 2,
                LabelVolume::U32(_) => 4,
            };
            assert_eq!((found, labels.into_u32().into_vec()), (bytes, cells));
        }
    }
}

#[test]
fn a_debug_build_fits_a_small_stack() {
    let cells = Cells::blocks([5, 6, 40], [1; 3], 50, 3, 1);
    let work = || {
        let connectivity = Connectivity::TWENTY_SIX.wrapping_rows();
        let voxels = cells.voxels();
        let regions = Regions::from_values(cells.shape, &cells.values, 0, connectivity).unwrap();
        (
            voxels.outside(connectivity),
            voxels.contacts(connectivity, Edge::Open),
            regions.contacts(),
        )
    };
    assert_eq!(on_a_small_stack(work), work());
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn boxes_agree_with_the_oracle(cells in cells_of([1..8_usize, 1..8, 1..12]), space in any_space()) {
        cells.check_all(space);
    }

    #[test]
    fn rods_agree_with_the_oracle(cells in cells_of(rod_shapes()), space in any_space()) {
        cells.check_all(space);
    }

    #[test]
    fn every_way_in_and_out_gives_the_same_cells(cells in cells_of(rod_shapes()), seed: u64) {
        let Cells { shape, values } = &cells;
        let set: Vec<_> = positions(*shape).zip(values).filter(|cell| *cell.1 > 0).map(|cell| cell.0).collect();
        let is_set = |pos| set.binary_search(&pos).is_ok();
        let voxels = cells.voxels();
        prop_assert!(voxels.iter().eq(set.iter().copied()));
        prop_assert_eq!((voxels.count(), voxels.is_empty()), (set.len(), set.is_empty()));
        prop_assert!(positions(*shape).all(|pos| voxels[pos] == is_set(pos) && voxels.contains(pos) == is_set(pos)));
        prop_assert!(voxels.to_volume().into_vec().into_iter().eq(positions(*shape).map(is_set)));
        prop_assert_eq!(&Voxels::from_fn(*shape, is_set)?, &voxels);
        let layer = |layer| Mask::from_fn(shape[1], shape[2], |pos| is_set([layer, pos.row, pos.col]));
        let layers: Vec<_> = (0..shape[0]).map(layer).collect();
        prop_assert_eq!(&Voxels::from_layers(&layers)?, &voxels);
        prop_assert_eq!((0..).map_while(|layer| voxels.layer(layer)).collect::<Vec<_>>(), layers);

        let other = Cells::blocks(*shape, [1; 3], 50, 1, seed).voxels();
        let by_cell = |op: fn(bool, bool) -> bool| Voxels::from_fn(*shape, |pos| op(voxels[pos], other[pos]));
        prop_assert_eq!(&voxels & &other, by_cell(|a, b| a & b)?);
        prop_assert_eq!(&voxels | &other, by_cell(|a, b| a | b)?);
        prop_assert_eq!(&voxels ^ &other, by_cell(|a, b| a ^ b)?);
        prop_assert_eq!(&voxels - &other, by_cell(|a, b| a & !b)?);
        prop_assert_eq!(!&voxels, by_cell(|a, _| !a)?);
        let mut copy = other.clone();
        positions(*shape).for_each(|pos| assert_eq!(copy.set(pos, is_set(pos)), other[pos]));
        prop_assert_eq!(copy, voxels);
    }
}
