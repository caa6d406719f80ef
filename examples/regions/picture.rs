//! The pixels of a PNG, at their own depth, so that labels keep their values.

use crate::common::Result;
use gridperm::{Grid, Pos};
use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder, ImageFormat, ImageReader, Limits};
use std::io::Cursor;

/// Enough for 20,000 x 20,000 pixels of any kind.
const MOST_BYTES: u64 = 3_300_000_000;

/// A grey has three equal samples.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour {
    pub rgb: [u16; 3],
    pub alpha: u16,
}

impl Colour {
    /// Stands for every fully transparent pixel, whatever its other samples are.
    pub const TRANSPARENT: Self = Self { rgb: [0; 3], alpha: 0 };
}

pub struct Picture {
    /// One cell a pixel. It holds only the shape, and takes no memory.
    shape: Grid<()>,
    colour_type: ColorType,
    /// The samples in reading order, in the machine's byte order.
    bytes: Vec<u8>,
}

impl Picture {
    pub fn decode(png: &[u8]) -> Result<Self> {
        let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MOST_BYTES);
        reader.limits(limits);
        let image = reader.decode()?;
        let rows = image.height() as usize;
        let cols = image.width() as usize;
        let shape = Grid::from_vec(rows, cols, vec![(); rows * cols])?;
        Ok(Self { shape, colour_type: image.color(), bytes: image.into_bytes() })
    }

    pub fn shape(&self) -> &Grid<()> {
        &self.shape
    }

    pub fn colour_type(&self) -> ColorType {
        self.colour_type
    }

    pub fn max_sample(&self) -> u16 {
        if has_16_bits(self.colour_type) { u16::MAX } else { u8::MAX.into() }
    }

    /// Every pixel, in reading order.
    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        let pixels = self.bytes.chunks_exact(self.colour_type.bytes_per_pixel().into());
        pixels.map(|pixel| self.unpack(pixel))
    }

    pub fn colour(&self, pos: Pos) -> Colour {
        let size = usize::from(self.colour_type.bytes_per_pixel());
        self.unpack(&self.bytes[(pos.row * self.shape.cols() + pos.col) * size..][..size])
    }

    #[inline]
    fn unpack(&self, pixel: &[u8]) -> Colour {
        let sample = |channel: usize| match has_16_bits(self.colour_type) {
            true => u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]),
            false => pixel[channel].into(),
        };
        let (rgb, alpha_channel) = match self.colour_type.has_color() {
            true => ([sample(0), sample(1), sample(2)], 3),
            false => ([sample(0); 3], 1),
        };
        let alpha =
            if self.colour_type.has_alpha() { sample(alpha_channel) } else { self.max_sample() };
        if alpha == 0 { Colour::TRANSPARENT } else { Colour { rgb, alpha } }
    }
}

/// A PNG of `rows` x `cols` pixels, with only the samples that `colour_type` has.
pub fn encode(
    rows: usize,
    cols: usize,
    colour_type: ColorType,
    colour: impl Fn(Pos) -> Colour,
) -> Result<Vec<u8>> {
    let colour_channels = if colour_type.has_color() { 3 } else { 1 };
    let mut bytes = Vec::with_capacity(rows * cols * usize::from(colour_type.bytes_per_pixel()));
    for pos in Grid::from_fn(rows, cols, |_| ()).positions() {
        let Colour { rgb, alpha } = colour(pos);
        let alpha = colour_type.has_alpha().then_some(alpha);
        for sample in rgb.into_iter().take(colour_channels).chain(alpha) {
            match has_16_bits(colour_type) {
                true => bytes.extend(sample.to_ne_bytes()),
                false => bytes.push(sample.try_into()?),
            }
        }
    }
    let mut png = Vec::new();
    let encoder = PngEncoder::new(&mut png);
    encoder.write_image(&bytes, cols.try_into()?, rows.try_into()?, colour_type.into())?;
    Ok(png)
}

fn has_16_bits(colour_type: ColorType) -> bool {
    colour_type.bytes_per_pixel() > colour_type.channel_count()
}
