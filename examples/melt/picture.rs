//! Melting as a PNG coloured by hour, and as an animated GIF.

use crate::common::Result;
use crate::common::drawing::{self, Colour, blend};
use gridperm::{Grid, melt::Melted};

/// A longer melt shows several hours in each frame.
const MOST_FRAMES: usize = 120;

const AIR: Colour = [250, 248, 242];
const CHEESE: Colour = [250, 200, 70];
const MELTING: Colour = [205, 70, 45];
const NEVER_MELTS: Colour = [120, 120, 120];
const LAST_TO_MELT: Colour = [45, 20, 90];

pub struct Picture<'a> {
    pub hours: Grid<u32>,
    pub melted: &'a Melted,
}

impl Picture<'_> {
    /// From yellow for the first hour, through red, to dark blue for the last.
    pub fn png(&self) -> Result<Vec<u8>> {
        let last = self.melted.hours().max(2) as f32;
        drawing::png(self.hours.shape(), |pos| match self.hours[pos] {
            0 if self.melted.remaining().contains(pos) => NEVER_MELTS,
            0 => AIR,
            hour => match 2.0 * (hour - 1) as f32 / (last - 1.0) {
                early @ ..1.0 => blend(CHEESE, MELTING, early),
                late => blend(MELTING, LAST_TO_MELT, late - 1.0),
            },
        })
    }

    /// The cheese as it stands, with what is about to melt in red.
    pub fn gif(&self) -> Result<Vec<u8>> {
        let (rows, cols) = drawing::pixels(self.hours.shape(), |_| ())?.shape();
        let side =
            |pixels| u16::try_from(pixels).map_err(|_| "a GIF holds at most 65,535 cells a side");
        let (width, height) = (side(cols)?, side(rows)?);
        let palette = [AIR, CHEESE, MELTING, NEVER_MELTS].concat();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let step = self.melted.hours().div_ceil(MOST_FRAMES).max(1);
        let frames = self.melted.hours().div_ceil(step) + 1;
        for now in (0..frames).map(|frame| frame * step) {
            let indices =
                drawing::pixels(self.hours.shape(), |pos| match self.hours[pos] as usize {
                    0 if self.melted.remaining().contains(pos) => 3,
                    hour if hour <= now => 0,
                    hour if hour <= now + step => 2,
                    _ => 1,
                })?;
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, indices.into_vec(), None);
            frame.delay = (600 / frames as u16).min(70);
            encoder.write_frame(&frame)?;
        }
        Ok(encoder.into_inner()?)
    }
}
