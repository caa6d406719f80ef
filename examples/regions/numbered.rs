//! Reads a label image whose numbers are to be kept.

use crate::common::layout::{GridLayout, with_flags};
use crate::common::{Input, Result};
use crate::foreground::Foreground;
use crate::picture::Picture;
use gridperm::Grid;
use image::ColorType;

/// Where a PNG's header has the bits of each sample, and then its colour type, which is 0 for grey.
const DEPTH_AND_TYPE: std::ops::Range<usize> = 24..26;

pub fn from_png(png: &[u8], background: i64) -> Result<Foreground> {
    let picture = Picture::decode(png)?;
    // The decoder scales up greys of fewer bits and looks up a palette, so their numbers are lost.
    let colour_type = match png.get(DEPTH_AND_TYPE) {
        Some([8, 0]) => ColorType::L8,
        Some([16, 0]) => ColorType::L16,
        _ => return Err("--numbered needs a grey PNG of 8 or 16 bits; try --labels".into()),
    };
    let shape = picture.shape();
    let numbers =
        Grid::from_fn(shape.rows(), shape.cols(), |pos| picture.colour(pos).rgb[0].into());
    Ok(Foreground::Numbered { numbers, background, colour_type })
}

pub fn from_text(input: &Input, layout: &GridLayout, background: i64) -> Result<Foreground> {
    let numbers = layout.format().parse(&input.text);
    let numbers = numbers.map_err(|error| input.blame(with_flags(error)))?;
    Ok(Foreground::Numbered { numbers, background, colour_type: ColorType::L16 })
}
