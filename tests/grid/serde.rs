use crate::testing::*;
use gridperm::grid::volume::Voxels;
use gridperm::{Grid, Mask, Pos};
use proptest::prelude::*;
use serde_json::{from_str, to_string};

#[test]
fn the_stored_forms_are_pinned() {
    let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    let stored = r#"{"rows":2,"cols":3,"cells":[1,2,3,4,5,6]}"#;
    assert_eq!(to_string(&Grid::view(2, 3, 4, &[1, 2, 3, 0, 4, 5, 6]).unwrap()).unwrap(), stored);
    assert_eq!((to_string(&grid).unwrap(), from_str(stored).unwrap()), (stored.into(), grid));

    let mask: Mask = "##.......#\n..#.......".parse().unwrap();
    let stored = r#"{"rows":2,"cols":10,"bits":[3,2,4,0]}"#;
    assert_eq!((to_string(&mask).unwrap(), from_str(stored).unwrap()), (stored.into(), mask));

    let voxels = Voxels::from_positions([2, 2, 10], [[0, 0, 0], [0, 0, 9], [1, 1, 2]]).unwrap();
    let stored = r#"{"layers":2,"rows":2,"cols":10,"bits":[1,2,0,0,0,0,4,0]}"#;
    assert_eq!((to_string(&voxels).unwrap(), from_str(stored).unwrap()), (stored.into(), voxels));

    let (pos, stored) = (Pos::new(1, 2), r#"{"row":1,"col":2}"#);
    assert_eq!((to_string(&pos).unwrap(), from_str(stored).unwrap()), (stored.into(), pos));
}

#[test]
fn a_false_shape_is_refused() {
    let grid = |text| from_str::<Grid<u8>>(text).unwrap_err().to_string();
    let mask = |text| from_str::<Mask>(text).unwrap_err().to_string();
    assert!(grid(r#"{"rows":2,"cols":3,"cells":[1]}"#).contains("cannot be made of 1 cells"));
    assert!(grid(r#"{"rows":1000000000,"cols":1000000000,"cells":[]}"#).contains("past the limit"));
    assert!(mask(r#"{"rows":1000000000,"cols":1000000000,"bits":[]}"#).contains("past the limit"));
    assert!(mask(r#"{"rows":40000,"cols":40000,"bits":[1]}"#).contains("needs 200000000 bytes"));
    assert!(
        mask(r#"{"rows":2,"cols":3,"bits":[7,8]}"#).contains("row 1 has a bit past its 3 columns")
    );
}

#[test]
fn a_false_shape_of_voxels_is_refused() {
    let refusal = |[layers, rows, cols]: [usize; 3], bits: &str| {
        let text = format!(r#"{{"layers":{layers},"rows":{rows},"cols":{cols},"bits":{bits}}}"#);
        from_str::<Voxels>(&text).unwrap_err().to_string()
    };
    assert!(refusal([usize::MAX, 2, 1], "[]").contains("past the limit"));
    assert!(refusal([300, 300, 300], "[1]").contains("volume needs 3420000 bytes, not 1"));
    assert!(
        refusal([2, 2, 3], "[7,7,8,7]").contains("row 0 of layer 1 has a bit past its 3 columns")
    );
}

#[test]
fn empty_shapes_keep_their_size() {
    for (rows, cols) in EMPTY_SHAPES {
        let voxels = Voxels::new([usize::MAX, rows, cols]).unwrap();
        assert_eq!(from_str::<Voxels>(&to_string(&voxels).unwrap()).unwrap(), voxels);
        let mask = Mask::new(rows, cols);
        assert_eq!(
            from_str::<Grid<bool>>(&to_string(&mask.to_grid()).unwrap()).unwrap(),
            mask.to_grid()
        );
        assert_eq!(from_str::<Mask>(&to_string(&mask).unwrap()).unwrap(), mask);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_stored_opens(grid in any_grid(4, 140)) {
        let mask = grid.mask(|&set| set);
        let voxels = Voxels::from_layers(&[mask.clone(), !&mask])?;
        prop_assert_eq!(from_str::<Voxels>(&to_string(&voxels)?)?, voxels);
        prop_assert_eq!(from_str::<Mask>(&to_string(&mask)?)?, mask);
        prop_assert_eq!(from_str::<Grid<bool>>(&to_string(&grid)?)?, grid);
    }
}
