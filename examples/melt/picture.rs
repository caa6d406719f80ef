//! Melting as a PNG coloured by hour, and as an animated GIF.

use crate::common::Result;
use gridperm::{Grid, Pos, melt::Melted};
use image::{ImageFormat, Rgb, RgbImage};
use std::{io::Cursor, path::Path};

/// Small grids are enlarged to about this many pixels along their longer side.
const COMFORTABLE_SIDE: usize = 480;
/// A longer melt shows several hours in each frame.
const MOST_FRAMES: usize = 120;

const AIR: [u8; 3] = [250, 248, 242];
const CHEESE: [u8; 3] = [250, 200, 70];
const MELTING: [u8; 3] = [205, 70, 45];
const NEVER_MELTS: [u8; 3] = [120, 120, 120];
const LAST_TO_MELT: [u8; 3] = [45, 20, 90];

pub struct Picture<'a> {
    hours: Grid<u32>,
    melted: &'a Melted,
    scale: usize,
}

impl<'a> Picture<'a> {
    pub fn new(hours: Grid<u32>, melted: &'a Melted) -> Result<Self> {
        if hours.rows() == 0 || hours.cols() == 0 {
            return Err("a grid with no cells has no picture".into());
        }
        let scale = (COMFORTABLE_SIDE / hours.rows().max(hours.cols())).max(1);
        Ok(Self { hours, melted, scale })
    }

    pub fn save(&self, path: &Path, encode: fn(&Self) -> Result<Vec<u8>>) -> Result {
        let saved = encode(self).and_then(|bytes| Ok(std::fs::write(path, bytes)?));
        Ok(saved.map_err(|error| format!("{}: {error}", path.display()))?)
    }

    /// From yellow for the first hour, through red, to dark blue for the last.
    pub fn png(&self) -> Result<Vec<u8>> {
        let last = self.melted.hours().max(2) as f32;
        let colours = self.pixels(|pos| match self.hours[pos] {
            0 if self.melted.remaining().contains(pos) => NEVER_MELTS,
            0 => AIR,
            hour => match 2.0 * (hour - 1) as f32 / (last - 1.0) {
                early @ ..1.0 => blend(CHEESE, MELTING, early),
                late => blend(MELTING, LAST_TO_MELT, late - 1.0),
            },
        });
        let pixel = |x, y| Rgb(colours[(y as usize, x as usize)]);
        let image = RgbImage::from_fn(colours.cols() as u32, colours.rows() as u32, pixel);
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    }

    /// The cheese as it stands, with what is about to melt in red.
    pub fn gif(&self) -> Result<Vec<u8>> {
        let side = |cells: usize| {
            u16::try_from(cells * self.scale).map_err(|_| "a GIF holds at most 65,535 cells a side")
        };
        let (width, height) = (side(self.hours.cols())?, side(self.hours.rows())?);
        let palette = [AIR, CHEESE, MELTING, NEVER_MELTS].concat();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let step = self.melted.hours().div_ceil(MOST_FRAMES).max(1);
        let frames = self.melted.hours().div_ceil(step) + 1;
        for now in (0..frames).map(|frame| frame * step) {
            let indices = self.pixels(|pos| match self.hours[pos] as usize {
                0 if self.melted.remaining().contains(pos) => 3,
                hour if hour <= now => 0,
                hour if hour <= now + step => 2,
                _ => 1,
            });
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, indices.into_vec(), None);
            frame.delay = (600 / frames as u16).min(70);
            encoder.write_frame(&frame)?;
        }
        Ok(encoder.into_inner()?)
    }

    fn pixels<T>(&self, colour: impl Fn(Pos) -> T) -> Grid<T> {
        let (rows, cols) = (self.hours.rows() * self.scale, self.hours.cols() * self.scale);
        Grid::from_fn(rows, cols, |pixel| {
            colour(Pos::new(pixel.row / self.scale, pixel.col / self.scale))
        })
    }
}

fn blend(from: [u8; 3], to: [u8; 3], part: f32) -> [u8; 3] {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - part) + f32::from(to[i]) * part) as u8)
}
