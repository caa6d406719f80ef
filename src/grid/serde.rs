//! The serde forms of [`Grid`], [`Mask`] and [`Voxels`]. Users keep these, so they may never change.

use super::dense::Grid;
use super::geometry::Shape;
use super::mask::Mask;
use super::volume::{Voxels, check_shape};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;
use std::ops::Deref;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid<C> {
    rows: usize,
    cols: usize,
    cells: C,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mask")]
struct StoredMask {
    rows: usize,
    cols: usize,
    bits: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Voxels")]
struct StoredVoxels {
    layers: usize,
    rows: usize,
    cols: usize,
    bits: Vec<u8>,
}

/// A grid's cells without a view's padding.
struct StoredCells<'a, T>(Grid<T, &'a [T]>);

impl<T: Serialize> Serialize for StoredCells<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first, which this takes from the exact size hint.
        serializer.collect_seq(&self.0)
    }
}

/// `{ rows, cols, cells }`, with the cells in reading order.
impl<T: Serialize, B: Deref<Target = [T]>> Serialize for Grid<T, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = StoredCells(self.as_view());
        StoredGrid { rows: self.rows(), cols: self.cols(), cells }.serialize(serializer)
    }
}

/// The stored shape is checked against the data before any memory is allocated for it.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGrid { rows, cols, cells } = StoredGrid::deserialize(deserializer)?;
        Self::from_vec(rows, cols, cells).map_err(Error::custom)
    }
}

/// `{ rows, cols, bits }`: each row in whole bytes, with its first cell in the lowest bit.
impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMask { rows: self.rows(), cols: self.cols(), bits: to_bytes(self) }
            .serialize(serializer)
    }
}

/// The stored shape is checked against the data before any memory is allocated for it.
impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMask { rows, cols, bits } = StoredMask::deserialize(deserializer)?;
        let shape = Shape::new(rows, cols).map_err(Error::custom)?;
        from_bytes(shape, &bits, format_args!("{rows} x {cols} mask"), |row| format!("row {row}"))
    }
}

/// `{ layers, rows, cols, bits }`: the rows of each layer in turn, as a [`Mask`] stores them.
impl Serialize for Voxels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [layers, rows, cols] = self.shape();
        StoredVoxels { layers, rows, cols, bits: to_bytes(self.all_rows()) }.serialize(serializer)
    }
}

/// The stored shape is checked against the data before any memory is allocated for it.
impl<'de> Deserialize<'de> for Voxels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredVoxels { layers, rows, cols, bits } = StoredVoxels::deserialize(deserializer)?;
        let shape = [layers, rows, cols];
        let all_rows = from_bytes(
            check_shape(shape).map_err(Error::custom)?,
            &bits,
            format_args!("{layers} x {rows} x {cols} volume"),
            |row| format!("row {} of layer {}", row % rows, row / rows),
        )?;
        Ok(Self::from_all_rows(shape, all_rows))
    }
}

/// Each row in whole bytes.
fn to_bytes(mask: &Mask) -> Vec<u8> {
    let per_row = mask.cols().div_ceil(8);
    let mut bytes = Vec::with_capacity(mask.rows() * per_row);
    for row in 0..mask.shape.rows_with_cells() {
        bytes.extend(mask.row_words(row).flat_map(u64::to_le_bytes).take(per_row));
    }
    bytes
}

/// The inverse of [`to_bytes`]. Errors call the whole `name`, and a row what `name_row` says.
fn from_bytes<E: Error>(
    shape: Shape,
    bytes: &[u8],
    name: fmt::Arguments<'_>,
    name_row: impl Fn(usize) -> String,
) -> Result<Mask, E> {
    let cols = shape.cols;
    let per_row = cols.div_ceil(8);
    let needed = shape.rows * per_row;
    let found = bytes.len();
    if needed != found {
        return Err(E::custom(format_args!("a {name} needs {needed} bytes, not {found}")));
    }
    for (row, bytes) in bytes.chunks(per_row.max(1)).enumerate() {
        if !cols.is_multiple_of(8) && bytes[per_row - 1] >> (cols % 8) != 0 {
            let row = name_row(row);
            return Err(E::custom(format_args!("{row} has a bit past its {cols} columns")));
        }
    }
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let words: Vec<_> = bytes.chunks(8).map(word).collect();
    Ok(Mask::from_bits(shape, &words, |row| row * per_row * 8))
}
