//! The serde forms of [`Grid`] and [`Mask`]. Users keep these, so they may never change.

use super::dense::Grid;
use super::geometry::Shape;
use super::mask::Mask;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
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
        let per_row = self.cols().div_ceil(8);
        let mut bits = Vec::with_capacity(self.rows() * per_row);
        for row in 0..self.shape.rows_with_cells() {
            bits.extend(self.row_words(row).flat_map(u64::to_le_bytes).take(per_row));
        }
        StoredMask { rows: self.rows(), cols: self.cols(), bits }.serialize(serializer)
    }
}

/// The stored shape is checked against the data before any memory is allocated for it.
impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMask { rows, cols, bits } = StoredMask::deserialize(deserializer)?;
        let shape = Shape::new(rows, cols).map_err(Error::custom)?;
        let per_row = cols.div_ceil(8);
        let needed = rows * per_row;
        let found = bits.len();
        if needed != found {
            let cause = format_args!("a {rows} x {cols} mask needs {needed} bytes, not {found}");
            return Err(Error::custom(cause));
        }
        for (row, bytes) in bits.chunks(per_row.max(1)).enumerate() {
            if cols % 8 != 0 && bytes[per_row - 1] >> (cols % 8) != 0 {
                return Err(Error::custom(format_args!(
                    "row {row} has a bit past its {cols} columns"
                )));
            }
        }
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let words: Vec<_> = bits.chunks(8).map(word).collect();
        Ok(Self::from_bits(shape, &words, |row| row * per_row * 8))
    }
}
