//! What only unit tests can reach: each vector level, and stacked tiles on tiny grids.

use crate::testing::{
    Board, Space, every_small_grid, grid_oracle as oracle, mask_oracle, noise, path_oracle,
    region_oracle, volume_oracle,
};

#[test]
fn every_vector_level_agrees_on_floods_contacts_and_melting() {
    crate::simd::at_every_level(|| {
        oracle::check_floods(&Board::Spiral.grid(32, 19), &[(0, 0).into()], Space::FOUR);
        oracle::check_floods(&Board::Random(55).grid(32, 19), &[(9, 9).into()], Space::SIX);
        // A single tile, framed, stacked, and stacked after a transposition.
        for (board, rows, cols) in [
            (Board::Random(75), 30, 30),
            (Board::Random(60), 62, 95),
            (Board::Blobs(70), 95, 62),
            (Board::Spiral, 45, 70),
            (Board::Random(70), 5, 100),
            (Board::Blobs(70), 100, 3),
        ] {
            let grid = board.grid(rows, cols);
            oracle::check_melt_hours(&grid);
            oracle::check_uniform_melt(&grid, 2, oracle::Rule::DEFAULT);
            for space in Space::all() {
                oracle::check_floods(&grid, &[(rows - 5, 2).into()], space);
                oracle::check_contacts(&grid, space);
            }
            for rule in oracle::Rule::all().into_iter().step_by(3) {
                oracle::check_uniform_melt(&grid, 1, rule);
                let needed =
                    Board::Random(30).grid(rows, cols).map(|&hard| if hard { 3 } else { 1 });
                oracle::check_per_cell_melt(&grid, &needed, rule);
            }
        }
    });
}

#[test]
fn every_vector_level_agrees_on_regions_and_distances() {
    let values = crate::Grid::from_fn(23, 150, |pos| (pos.row + 3) * pos.col * pos.col / 97 % 3);
    let open = Board::Random(75).grid(9, 150);
    let seeds = [(0, 70).into()];
    crate::simd::at_every_level(|| {
        for space in [Space::FOUR, Space::SIX, Space::SIX.wrapping(), Space::EIGHT.wrapping()] {
            region_oracle::check_regions(&values, 1, space);
            let expected = region_oracle::search(open.shape(), &seeds, space, |_, to| open[to]);
            let found = open.mask(|&open| open).distances(seeds, space.topology()).unwrap();
            assert!(expected.len() > 500 && expected == found.iter().collect());
        }
    });
}

/// Test builds search a pocket of a few cells in any volume, so these end there and outgrow it.
#[test]
fn sparse_volumes_agree_with_the_oracle() {
    for (seed, space) in (0..).zip(volume_oracle::VolumeSpace::all()) {
        for (shape, percent) in [([1, 2, 3], 50), ([3, 4, 5], 5), ([3, 4, 5], 20)] {
            volume_oracle::Cells::blocks(shape, [1; 3], percent, 1, seed).check_all(space);
        }
    }
}

#[test]
fn every_vector_level_agrees_on_volumes() {
    let blocks = volume_oracle::Cells::blocks([4, 9, 70], [1, 2, 3], 55, 3, 1);
    for space in volume_oracle::VolumeSpace::all().into_iter().step_by(7) {
        crate::simd::at_every_level(|| blocks.check_all(space));
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    /// Test builds keep the hash table for longer, so small maps end in it as well as outgrow it.
    #[test]
    fn every_vector_level_agrees_on_paths(case in path_oracle::any_case(20, 20), seed: u64) {
        let from = path_oracle::scatter(case.map.shape(), 1, seed)[0];
        let near = case.map.offset(from, (2, 1), case.space.topology()).unwrap_or(from);
        crate::simd::at_every_level(|| [near, (0, 0).into()].iter().for_each(|&to| case.check_path(from, to)));
    }
}

/// Test builds search only a few columns for the nearest cell, so these reach the envelope too.
#[test]
fn every_vector_level_agrees_on_morphology_distance_maps_and_automata() {
    let far_apart = crate::Grid::from_fn(12, 330, |pos| {
        noise(1, pos.row * 330 + pos.col).is_multiple_of([25, 900][pos.col / 64 % 2])
    });
    let blobs = Board::Blobs(50).grid(14, 140);
    crate::simd::at_every_level(|| {
        for space in [Space::SIX, Space::SIX.wrapping()] {
            mask_oracle::check_evolve(&Board::Random(40).grid(9, 140), &[2], &[3, 4, 6], space);
        }
        for space in [Space::all()[0], Space::all()[7]] {
            mask_oracle::check_distance_maps(&far_apart, space);
            mask_oracle::check_evolve(&Board::Random(40).grid(9, 140), &[0, 3], &[2, 3, 8], space);
            for (footprint, offsets) in mask_oracle::round_footprints(3) {
                mask_oracle::check_morphology(&blobs, &footprint, &offsets, space);
            }
        }
    });
}

/// Test builds sweep in bands of a row or a few.
#[test]
fn every_vector_level_agrees_on_distance_maps_of_any_width() {
    // Narrow masks, and then rows that end in each part of a block.
    let shapes = [
        (130, 1),
        (70, 3),
        (64, 5),
        (3, 7),
        (12, 16),
        (24, 25),
        (9, 64),
        (8, 81),
        (5, 128),
        (5, 175),
    ];
    let boards = [Board::Random(1), Board::Random(20), Board::Random(99), Board::Blobs(75)];
    for ((rows, cols), board) in itertools::iproduct!(shapes, boards) {
        let grid = board.grid(rows, cols);
        for space in Space::wrappings() {
            crate::simd::at_every_level(|| mask_oracle::check_distance_maps(&grid, space));
        }
    }
}

#[test]
fn bands_of_a_distance_map_see_the_set_cells_below_them() {
    for seed in 0..60 {
        // Stripes of a few rows, from empty to full.
        let grid = crate::Grid::from_fn(24, 27, |pos| {
            let percent = [0, 0, 3, 30, 100][noise(seed, pos.row / (seed as usize % 4 + 1)) % 5];
            noise(!seed, pos.row * 27 + pos.col) % 100 < percent
        });
        mask_oracle::check_distance_maps(&grid, Space::wrappings()[seed as usize % 4]);
    }
}

#[test]
fn stacked_tiles_agree_with_the_oracle() {
    // Heights around whole tiles, with and without the ghost rows.
    let sizes = [1, 2, 3, 14, 29, 30, 31, 33, 62].map(|side| [(side, 65), (96, side)]);
    let strips =
        sizes.as_flattened().iter().map(|&(rows, cols)| Board::Random(80).grid(rows, cols));
    for grid in every_small_grid(6).chain(strips) {
        oracle::check_melt_hours(&grid);
        oracle::check_uniform_melt(&grid, 2, oracle::Rule::DEFAULT);
        for space in Space::all() {
            oracle::check_floods(&grid, &[(0, grid.cols() - 1).into()], space);
        }
        for (rule, seed) in oracle::Rule::all().into_iter().zip(0..) {
            let mut keys = 0..;
            let most = rule.space.steps().count() + 1;
            let needed = grid.map(|_| (noise(seed, keys.next().unwrap()) % most) as u8 + 1);
            oracle::check_per_cell_melt(&grid, &needed, rule);
        }
    }
}
