//! Draws a grid as a picture, with a square of pixels for each cell.

use super::Result;
use gridperm::{Grid, Pos};
use image::{ImageFormat, Rgb, RgbImage};
use std::{io::Cursor, path::Path};

pub type Colour = [u8; 3];

/// Small grids are enlarged to about this many pixels along their longer side.
const COMFORTABLE_SIDE: usize = 480;

/// Each pixel of the picture of a grid of this shape, from the colour of each cell.
pub fn pixels<T>((rows, cols): (usize, usize), colour: impl Fn(Pos) -> T) -> Result<Grid<T>> {
    if rows == 0 || cols == 0 {
        return Err("a grid with no cells has no picture".into());
    }
    let scale = (COMFORTABLE_SIDE / rows.max(cols)).max(1);
    let cell = |pixel: Pos| Pos::new(pixel.row / scale, pixel.col / scale);
    Ok(Grid::from_fn(rows * scale, cols * scale, |pixel| colour(cell(pixel))))
}

pub fn png(shape: (usize, usize), colour: impl Fn(Pos) -> Colour) -> Result<Vec<u8>> {
    let colours = pixels(shape, colour)?;
    let pixel = |x, y| Rgb(colours[(y as usize, x as usize)]);
    let image = RgbImage::from_fn(colours.cols() as u32, colours.rows() as u32, pixel);
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// Writes a picture that has just been encoded. Any error names the file.
pub fn save(path: &Path, encoded: Result<Vec<u8>>) -> Result {
    let saved = encoded.and_then(|bytes| Ok(std::fs::write(path, bytes)?));
    Ok(saved.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// The colour that is this `part` of the way, from 0 to 1, between two others.
pub fn blend(from: Colour, to: Colour, part: f32) -> Colour {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - part) + f32::from(to[i]) * part) as u8)
}
