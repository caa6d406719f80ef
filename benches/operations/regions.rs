//! Regions. Every row includes finding them, as measures are worked out only on the first request.

use crate::inputs::{caves, grid, grid_shape, hills, mask, patches, specks};
use crate::plain::{self, HEXAGON, KING, Sides, Steps, Wrapped, areas, mask_labels};
use crate::table::{Size, Table};
use gridperm::grid::{Region, Regions};
use gridperm::{Grid, Topology};

const FOUR: Topology = Topology::FOUR;

pub fn rows(table: &mut Table, size: Size) {
    let shape = grid_shape(table, size);
    of_masks(table, shape);
    of_label_images(table, shape);
    outlines(table, shape);
}

fn of_masks(table: &mut Table, shape: [usize; 2]) {
    let stripes =
        Vec::from_iter((0..shape[0] * shape[1]).map(|cell| !(cell % shape[1]).is_multiple_of(3)));
    for (name, cells) in
        [("caves", caves(&shape)), ("specks", specks(&shape, 3)), ("stripes", stripes)]
    {
        let ours = mask(shape, &cells);
        let labels = || mask_labels(Steps(shape, KING), &cells);
        let name = format!("to_labels, eight, {name}");
        table.compare(&name, || ours.regions(Topology::EIGHT).to_labels(), labels);
    }
    let cells = caves(&shape);
    let ours = mask(shape, &cells);
    let labels = || mask_labels(Steps(shape, HEXAGON), &cells);
    table.compare("to_labels, hexagons", || ours.regions(Topology::SIX).to_labels(), labels);
    let labels = || mask_labels(Wrapped(shape), &cells);
    table.compare("to_labels, wrapped", || ours.regions(FOUR.wrapping()).to_labels(), labels);
    let mut kept = Grid::new(shape[0], shape[1], 0);
    table.time("write_labels", || ours.regions(FOUR).write_labels(&mut kept));
    table.compare(
        "largest_region",
        || ours.largest_region(FOUR),
        || {
            let labels = mask_labels(Sides(shape), &cells);
            let areas = areas(&labels);
            let largest = (1..areas.len()).rev().max_by_key(|&label| areas[label]).unwrap();
            labels.iter().map(|&label| label == largest as u32).collect()
        },
    );

    let heights = hills(&shape);
    let ours = grid(shape, &heights);
    let alike = |a: &u32, b: &u32| a.abs_diff(*b) < 6;
    let labels = || plain::labels(Sides(shape), &heights, |_| true, alike);
    table.compare("regions_by", || ours.regions_by(FOUR, alike).to_labels(), labels);
}

fn of_label_images(table: &mut Table, shape @ [_, cols]: [usize; 2]) {
    let labels = patches(&shape);
    let image = grid(shape, &labels);
    let regions = || Regions::from_labels(&image, 0, FOUR).unwrap();
    let measured = || Vec::from_iter(regions().iter().map(|region| region.area()));
    let counted = || areas(&labels).into_iter().skip(1).filter(|&area| area > 0).collect();
    table.compare("from_labels, area", measured, counted);
    let contacts = || Vec::from_iter(regions().contacts().iter().map(|c| (c.labels, c.length)));
    table.compare("from_labels, contacts", contacts, || plain::borders(Sides(shape), &labels));

    let heights = hills(&shape);
    let other = grid(shape, &heights);
    let slots = || *labels.iter().max().unwrap() as usize + 1;
    let peak = |region: Region<'_>| region.fold(&other, 0, |a, &b| a.max(b + 1)).unwrap();
    table.compare(
        "from_labels, fold",
        || Vec::from_iter(regions().iter().map(peak)),
        || {
            let mut peaks = vec![0; slots()];
            for (&label, height) in labels.iter().zip(&heights) {
                peaks[label as usize] = peaks[label as usize].max(height + 1);
            }
            peaks.into_iter().skip(1).filter(|&peak| peak > 0).collect()
        },
    );
    // The two sides round differently, so they compare how many regions lean clearly one way.
    const LEANS: f64 = 0.123_456;
    table.compare(
        "from_labels, moments",
        || regions().iter().filter(|region| region.moments().covariance > LEANS).count(),
        || {
            let mut sums = vec![[0; 6]; slots()];
            for (row, labels) in labels.chunks(cols).enumerate() {
                for (col, &label) in labels.iter().enumerate().filter(|&(_, &label)| label > 0) {
                    let terms = [1, row, col, row * col, row * row, col * col];
                    sums[label as usize].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
                }
            }
            let sums = std::hint::black_box(sums).into_iter().map(|sums| sums.map(|n| n as f64));
            sums.filter(|[n, row, col, both, ..]| both / n - row / n * col / n > LEANS).count()
        },
    );
    let last = *labels.iter().max().unwrap();
    let one = || regions().get(last).unwrap().to_mask();
    table.compare("from_labels, one mask", one, || labels.iter().map(|&l| l == last).collect());
    let cropped = || Vec::from_iter(regions().iter().map(|region| region.to_cropped_mask()));
    table.time("from_labels, all cropped masks", cropped);
}

fn outlines(table: &mut Table, shape: [usize; 2]) {
    let corners = |region: Region<'_>| region.outlines().flat_map(|line| line.corners()).count();
    for (name, cells) in [("specks", specks(&shape, 3)), ("noise", specks(&shape, 450))] {
        let ours = mask(shape, &cells);
        for (space, topology) in
            [("", FOUR), (", wrapped", FOUR.wrapping()), (", hexagons", Topology::SIX)]
        {
            let trace = || ours.regions(topology).iter().map(corners).sum::<usize>();
            table.time(&format!("outlines, {name}{space}"), trace);
        }
    }
    let ours = mask(shape, &caves(&shape));
    let count = |region: Region<'_>| region.holes() + region.sides();
    table.time("holes and sides", || ours.regions(FOUR).iter().map(count).sum::<usize>());
}
