//! Grids and masks: copies, iterators, text, Life and floods.

use crate::inputs::{self, caves, grid, grid_shape, hills, mask, middle, pocket, specks};
use crate::plain::{self, HEXAGON, Sides, Steps, Wrapped};
use crate::table::{Size, Table};
use gridperm::grid::{Front, GridFormat, Header};
use gridperm::{Edge, Grid, Mask, Pos, Topology};
use itertools::izip;

pub fn rows(table: &mut Table, size: Size) {
    let shape = grid_shape(table, size);
    copies(table, shape);
    iterators(table, shape);
    text(table, shape);
    neighbours(table, shape);
    floods(table, shape);
    let strip = inputs::shape(table, size, [[21, 3], [60_001, 3], [600_001, 3]]);
    let cells = caves(&strip);
    let narrow = mask(strip, &cells);
    table.compare("Mask::transpose, narrow", || narrow.transpose(), || transpose(&cells, 3));
    table.compare("Mask::flip_cols, narrow", || narrow.flip_cols(), || flip_cols(&cells, 3));
    table.compare("Mask::flip_rows, narrow", || narrow.flip_rows(), || flip_rows(&cells, 3));
}

fn transpose<T: Copy>(cells: &[T], cols: usize) -> Vec<T> {
    let mut turned = Vec::with_capacity(cells.len());
    (0..cols).for_each(|col| turned.extend(cells.chunks_exact(cols).map(|row| row[col])));
    turned
}

fn flip_rows<T: Copy>(cells: &[T], cols: usize) -> Vec<T> {
    let mut flipped = Vec::with_capacity(cells.len());
    cells.rchunks(cols).for_each(|row| flipped.extend_from_slice(row));
    flipped
}

fn flip_cols<T: Copy>(cells: &[T], cols: usize) -> Vec<T> {
    let mut flipped = Vec::with_capacity(cells.len());
    cells.chunks(cols).for_each(|row| flipped.extend(row.iter().rev()));
    flipped
}

/// Adds a margin of 2.
fn pad<T: Copy + Default>(cells: &[T], [rows, cols]: [usize; 2]) -> Vec<T> {
    let mut padded = vec![T::default(); (rows + 4) * (cols + 4)];
    for (to, from) in padded.chunks_mut(cols + 4).skip(2).zip(cells.chunks(cols)) {
        to[2..][..cols].copy_from_slice(from);
    }
    padded
}

/// Drops the first row and column.
fn crop<T: Copy>(cells: &[T], cols: usize) -> Vec<T> {
    let mut cropped = Vec::with_capacity(cells.len());
    cells.chunks(cols).skip(1).for_each(|row| cropped.extend_from_slice(&row[1..]));
    cropped
}

fn copies(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let cells = hills(&shape);
    let ours = grid(shape, &cells);
    table.compare("Grid::new", || Grid::new(rows, cols, 7_u32), || vec![7; rows * cols]);
    table.compare("Grid::transpose", || ours.transpose(), || transpose(&cells, cols));
    table.compare("Grid::flip_rows", || ours.flip_rows(), || flip_rows(&cells, cols));
    table.compare("Grid::flip_cols", || ours.flip_cols(), || flip_cols(&cells, cols));
    table.compare("Grid::pad", || ours.pad(2, 0).unwrap(), || pad(&cells, shape));
    table.compare("Grid::crop", || ours.crop(1.., 1..).unwrap(), || crop(&cells, cols));
    let window = || ours.window(1.., 1..).unwrap().to_grid();
    table.compare("Grid::window, to_grid", window, || crop(&cells, cols));

    let cells = caves(&shape);
    let ours = mask(shape, &cells);
    table.compare("Mask::transpose", || ours.transpose(), || transpose(&cells, cols));
    table.compare("Mask::flip_rows", || ours.flip_rows(), || flip_rows(&cells, cols));
    table.compare("Mask::flip_cols", || ours.flip_cols(), || flip_cols(&cells, cols));
    table.compare("Mask::pad", || ours.pad(2, false).unwrap(), || pad(&cells, shape));
    table.compare("Mask::crop", || ours.crop(1.., 1..).unwrap(), || crop(&cells, cols));
    let rotate = || {
        let mut moved = [&cells[(rows - 2) * cols..], &cells[..(rows - 2) * cols]].concat();
        moved.chunks_mut(cols).for_each(|row| row.rotate_right(3));
        moved
    };
    table.compare("Mask::shift, wrapped", || ours.shift((2, 3), Topology::FOUR.wrapping()), rotate);
    let border = || {
        let mut cells = vec![true; rows * cols];
        cells.chunks_mut(cols).take(rows - 1).skip(1).for_each(|row| row[1..cols - 1].fill(false));
        cells
    };
    table.compare("Mask::border", || Mask::border(rows, cols), border);
    let other_cells = specks(&shape, 300);
    let other = mask(shape, &other_cells);
    let subtract = || cells.iter().zip(&other_cells).map(|(a, b)| a & !b).collect();
    table.compare("Mask - Mask", || &ours - &other, subtract);
}

fn iterators(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let cells = hills(&shape);
    let ours = grid(shape, &cells);
    let weigh = |pos: Pos, cell: u32| (pos.row ^ pos.col) + cell as usize;
    let by_rows = || {
        let weigh_row = |(row, cells): (usize, &[u32])| -> usize {
            cells.iter().enumerate().map(|(col, &cell)| weigh(Pos::new(row, col), cell)).sum()
        };
        cells.chunks(cols).enumerate().map(weigh_row).sum()
    };
    let indexed = || ours.indexed_iter().map(|(pos, &cell)| weigh(pos, cell)).sum::<usize>();
    table.compare("Grid::indexed_iter", indexed, by_rows);
    let in_a_loop = || {
        let mut sum = 0;
        for (pos, &cell) in ours.indexed_iter() {
            sum += weigh(pos, cell);
        }
        sum
    };
    table.compare("Grid::indexed_iter, for loop", in_a_loop, by_rows);
    let owned = || ours.clone().into_iter().max();
    table.compare("Grid::into_iter", owned, || cells.clone().into_iter().max());
    let ray = |col| ours.ray((0, col), (1, 1), Topology::FOUR).map(|pos| u64::from(ours[pos]));
    let diagonal = |col| (1..rows).zip(col + 1..cols).map(|(r, c)| u64::from(cells[r * cols + c]));
    let diagonals = || (0..cols).flat_map(diagonal).sum();
    table.compare("Grid::ray", || (0..cols).flat_map(ray).sum::<u64>(), diagonals);

    let cells = specks(&shape, 100);
    let ours = mask(shape, &cells);
    let indexed = || ours.positions().filter(|&pos| ours[pos]).count();
    let by_index = |row| (0..cols).filter(|col| cells[row * cols + col]).count();
    table.compare("Mask::positions, indexing", indexed, || (0..rows).map(by_index).sum());
    let owned = || ours.clone().into_iter().map(|pos| pos.row * cols + pos.col).sum::<usize>();
    table.compare("Mask::into_iter", owned, || (0..cells.len()).filter(|&at| cells[at]).sum());
}

fn text(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let text = mask(shape, &specks(&shape, 400)).to_string();
    let sign = |c| match c {
        '#' => Some(true),
        '.' => Some(false),
        _ => None,
    };
    let ours = || Grid::parse_with(&text, sign).unwrap();
    table.compare("parse_with, two signs", ours, || parse(&text, sign).unwrap());
    let map = format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{text}");
    table.compare(
        "parse, Moving AI",
        || map.parse::<Grid<char>>().unwrap(),
        || parse(&text, Some).unwrap(),
    );
    let pbm = format!("P1\n{cols} {rows}\n{}", text.replace('#', "1").replace('.', "0"));
    table.compare("parse, PBM", || pbm.parse::<Mask>().unwrap(), || parse(&text, sign).unwrap());
    let digits = grid(shape, &hills(&shape)).map(|height| char::from(b'0' + (height % 10) as u8));
    let text = digits.to_string();
    let ours = || Grid::parse_with(&text, |c| c.to_digit(10)).unwrap();
    table.compare("parse_with, digits", ours, || parse(&text, |c| c.to_digit(10)).unwrap());

    let text = grid(shape, &hills(&shape)).to_string();
    let stated = || GridFormat::<u32>::new().header(Header::None).parse(&text).unwrap();
    let split = || text.split_ascii_whitespace().map(|field| field.parse().unwrap()).collect();
    table.compare("GridFormat::parse, numbers", stated, split);
    let esri = format!("ncols {cols}\nnrows {rows}\ncellsize 1\n{text}");
    table.compare("parse, ESRI", || esri.parse::<Grid<u32>>().unwrap(), split);
}

fn parse<T>(text: &str, cell: impl Fn(char) -> Option<T>) -> Option<Vec<T>> {
    let mut cells = Vec::with_capacity(text.len());
    for line in text.lines() {
        for c in line.chars() {
            cells.push(cell(c)?);
        }
    }
    Some(cells)
}

fn neighbours(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let cells = specks(&shape, 350);
    let ours = mask(shape, &cells);
    let life = || {
        let padded = pad(&cells, shape);
        let mut next = Vec::with_capacity(cells.len());
        let mut sums = vec![0; cols + 2];
        for row in 0..rows {
            let line = |down: usize| &padded[(row + down) * (cols + 4) + 1..][..cols + 2];
            for (sum, &above, &own, &below) in izip!(&mut sums, line(1), line(2), line(3)) {
                *sum = u8::from(above) + u8::from(own) + u8::from(below);
            }
            let blocks = izip!(&sums, &sums[1..], &sums[2..]).map(|(a, b, c)| a + b + c);
            next.extend(blocks.zip(&line(2)[1..]).map(|(n, own)| (n == 3) | (own & (n == 4))));
        }
        next
    };
    table.compare("evolve", || ours.evolve(&[3], &[2, 3], Topology::EIGHT, Edge::Closed), life);
    let hexagons = || ours.contacts(Topology::SIX, Edge::Closed);
    table
        .compare("contacts, hexagons", hexagons, || plain::contacts(Steps(shape, HEXAGON), &cells));
    let solid = mask(shape, &caves(&shape));
    table.time("Front::finish", || {
        let mut front = Front::new(&solid, Topology::FOUR, 2).unwrap();
        front.open_edge();
        front.finish()
    });
}

fn floods(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let seed = [(rows / 2, cols / 2)];
    let start = || vec![middle(&shape)];
    let len = rows * cols;
    for (name, open) in [("caves", caves(&shape)), ("2 cells reached", pocket(&shape))] {
        let ours = mask(shape, &open);
        let bools = grid(shape, &open);
        let stack = || plain::flood(Sides(shape), len, start(), |_, to| open[to]);
        let flood = || ours.flood(seed, Topology::FOUR).unwrap();
        table.compare(&format!("Mask::flood, {name}"), flood, stack);
        let flood = || bools.flood(seed, Topology::FOUR, |&open| open).unwrap();
        table.compare(&format!("Grid::flood, {name}"), flood, stack);
        let flood = || ours.flood_by(seed, Topology::FOUR, |_, to| bools[to]).unwrap();
        table.compare(&format!("Mask::flood_by, {name}"), flood, stack);
    }
    let open = caves(&shape);
    let ours = mask(shape, &open);
    let stack = || plain::flood(Steps(shape, HEXAGON), len, start(), |_, to| open[to]);
    table.compare("Mask::flood, hexagons", || ours.flood(seed, Topology::SIX).unwrap(), stack);
    let stack = || plain::flood(Wrapped(shape), len, start(), |_, to| open[to]);
    let flood = || ours.flood(seed, Topology::FOUR.wrapping()).unwrap();
    table.compare("Mask::flood, wrapped", flood, stack);
}
