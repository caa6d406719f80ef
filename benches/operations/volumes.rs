//! Volumes: cubes, a game's chunks, and shapes with a short axis.

use crate::answer::Reached;
use crate::inputs::{self, caves, middle, patches, pocket, specks};
use crate::plain::{self, Cube, Sides, Space, Wrapped, areas, coordinates, mask_labels};
use crate::table::{Size, Table};
use gridperm::Edge;
use gridperm::grid::volume::{Connectivity, Regions, Voxels};

const SIX: Connectivity = Connectivity::SIX;
const ALL: Connectivity = Connectivity::TWENTY_SIX;

pub fn rows(table: &mut Table, size: Size) {
    let shape = inputs::shape(table, size, [[3, 4, 5], [37, 45, 53], [79, 97, 115]]);
    copies(table, shape);
    basics(table, "caves", shape);
    spreading(table, shape);
    measures(table, shape);
    segmentations(table, shape);
    for (name, shapes) in [
        ("3 columns", [[5, 4, 3], [151, 149, 3], [477, 471, 3]]),
        ("layers of 2 x 3", [[11, 2, 3], [10_001, 2, 3], [100_001, 2, 3]]),
    ] {
        let shape = inputs::shape(table, size, shapes);
        basics(table, name, shape);
    }
    let shape = inputs::shape(table, size, [[8; 3], [32; 3], [69; 3]]);
    let open = specks(&shape, 800);
    flood(table, "chunk", (shape, &open), SIX, Sides(shape));
    flood(table, "chunk, wrapped", (shape, &open), SIX.wrapping(), Wrapped(shape));
}

type Cells<'a> = ([usize; 3], &'a [bool]);

fn voxels((shape, cells): Cells<'_>) -> Voxels {
    Voxels::from_slice(shape, cells, |&set| set).unwrap()
}

fn flood(table: &mut Table, name: &str, cells: Cells<'_>, near: Connectivity, space: impl Space) {
    let (shape, open) = cells;
    let ours = voxels(cells);
    let seed = [shape.map(|len| len / 2)];
    let stack = || plain::flood(space, open.len(), vec![middle(&shape)], |_, to| open[to]);
    table.compare(&format!("flood, {name}"), || ours.flood(seed, near).unwrap(), stack);
}

/// A flood and a search by steps.
fn spread(table: &mut Table, name: &str, cells: Cells<'_>, near: Connectivity, space: impl Space) {
    flood(table, name, cells, near, space);
    let (shape, open) = cells;
    let ours = voxels(cells);
    let seed = [shape.map(|len| len / 2)];
    let queue = || Reached(plain::distances(space, open, middle(&shape)));
    table.compare(&format!("distances, {name}"), || ours.distances(seed, near).unwrap(), queue);
}

fn copies(table: &mut Table, shape: [usize; 3]) {
    let cells = caves(&shape);
    let ours = voxels((shape, &cells));
    table.time("from_slice", || voxels((shape, &cells)));
    table.time("from_fn", || Voxels::from_fn(shape, |[layer, row, col]| layer + row < col));
    table.time("from_positions", || Voxels::from_positions(shape, &ours));
    #[cfg(feature = "serde")]
    table.time("to JSON and back", || {
        serde_json::from_str::<Voxels>(&serde_json::to_string(&ours).unwrap()).unwrap()
    });
    let regions = ours.regions(SIX);
    let mut labels = vec![0; cells.len()];
    table.time("write_labels", || regions.write_labels(&mut labels).unwrap());
    let sum_of_cols =
        || regions.iter().flat_map(|region| region.cells()).map(|[.., col]| col).sum::<usize>();
    table.time("cells of each region", sum_of_cols);
    table.time("to_volume", || ours.to_volume());
    table.time("layer, from_layers", || {
        Voxels::from_layers(&Vec::from_iter((0..shape[0]).filter_map(|at| ours.layer(at))))
    });
    let nested = || {
        let mut sum = 0;
        for (layer, cells) in cells.chunks(shape[1] * shape[2]).enumerate() {
            for (row, cells) in cells.chunks(shape[2]).enumerate() {
                sum +=
                    (0..cells.len()).filter(|&c| cells[c]).map(|c| layer ^ row ^ c).sum::<usize>();
            }
        }
        sum
    };
    table.compare("iter", || ours.iter().map(|[a, b, c]| a ^ b ^ c).sum::<usize>(), nested);
}

/// The operations whose speed depends most on the shape.
fn basics(table: &mut Table, name: &str, shape: [usize; 3]) {
    let cells = caves(&shape);
    let ours = voxels((shape, &cells));
    spread(table, name, (shape, &cells), SIX, Sides(shape));
    let holes = || {
        let is_outermost = |cell| {
            coordinates(shape, cell).iter().zip(shape).any(|(&at, len)| at == 0 || at == len - 1)
        };
        let seeds = (0..cells.len()).filter(|&cell| !cells[cell] && is_outermost(cell)).collect();
        let outside = plain::flood(Sides(shape), cells.len(), seeds, |_, to| !cells[to]);
        cells.iter().zip(outside).map(|(set, outside)| !set & !outside).collect()
    };
    table.compare(&format!("holes, {name}"), || ours.holes(SIX), holes);
    let counts = || plain::contacts(Sides(shape), &cells);
    table.compare(&format!("contacts, {name}"), || ours.contacts(SIX, Edge::Closed), counts);
    let faces = || {
        let mut faces = 0;
        for cell in (0..cells.len()).filter(|&cell| cells[cell]) {
            faces += 6;
            Sides(shape).around(cell, |next| faces -= usize::from(cells[next]));
        }
        faces
    };
    table.compare(&format!("surface, {name}"), || ours.surface(), faces);
    let labels = || mask_labels(Sides(shape), &cells);
    table.compare(&format!("to_labels, {name}"), || ours.regions(SIX).to_labels(), labels);
}

fn spreading(table: &mut Table, shape: [usize; 3]) {
    let open = caves(&shape);
    spread(table, "26 neighbours", (shape, &open), ALL, Cube(shape));
    spread(table, "wrapped", (shape, &open), SIX.wrapping(), Wrapped(shape));
    spread(table, "2 cells reached", (shape, &pocket(&shape)), SIX, Sides(shape));
    let found = voxels((shape, &open)).distances([shape.map(|len| len / 2)], SIX).unwrap();
    let (farthest, _) = found.iter().max_by_key(|&(_, steps)| steps).unwrap();
    table.time("Distances::path_to", || found.path_to(farthest));
}

fn measures(table: &mut Table, shape: [usize; 3]) {
    let cells = specks(&shape, 200);
    let ours = voxels((shape, &cells));
    let counts = || plain::contacts(Cube(shape), &cells);
    table.compare("contacts, 26 neighbours", || ours.contacts(ALL, Edge::Closed), counts);
    let counts = || plain::contacts(Wrapped(shape), &cells);
    table.compare("contacts, wrapped", || ours.contacts(SIX.wrapping(), Edge::Closed), counts);
    let labels = || mask_labels(Wrapped(shape), &cells);
    table.compare("to_labels, wrapped", || ours.regions(SIX.wrapping()).to_labels(), labels);
    table.compare(
        "regions, retain by volume",
        || {
            let mut regions = ours.regions(SIX);
            regions.retain(|region| region.volume() >= 4);
            regions.to_voxels()
        },
        || {
            let labels = mask_labels(Sides(shape), &cells);
            let volumes = areas(&labels);
            labels.iter().map(|&label| label > 0 && volumes[label as usize] >= 4).collect()
        },
    );
}

fn segmentations(table: &mut Table, shape: [usize; 3]) {
    let cells = patches(&shape);
    let relabel = |near| Regions::from_values(shape, &cells, 0, near).unwrap().to_labels();
    let labels = || plain::labels(Sides(shape), &cells, |&value| value > 0, u32::eq);
    table.compare("from_values", || relabel(SIX), labels);
    let labels = || plain::labels(Cube(shape), &cells, |&value| value > 0, u32::eq);
    table.compare("from_values, 26 neighbours", || relabel(ALL), labels);
    let regions = || Regions::from_labels(shape, &cells, 0, SIX).unwrap();
    let measured = || Vec::from_iter(regions().iter().map(|region| region.volume()));
    let counted = || areas(&cells).into_iter().skip(1).filter(|&volume| volume > 0).collect();
    table.compare("from_labels, volume", measured, counted);
    let contacts = || Vec::from_iter(regions().contacts().iter().map(|c| (c.labels, c.area)));
    table.compare("from_labels, contacts", contacts, || plain::borders(Sides(shape), &cells));
}
