//! A picture with each region in its own colour.

use crate::common::Result;
use crate::picture::{self, Colour};
use gridperm::Grid;
use gridperm::grid::Regions;
use image::ColorType;

const BLACK: Colour = Colour { rgb: [0; 3], alpha: 255 };

pub fn to_png(regions: &Regions) -> Result<Vec<u8>> {
    let (rows, cols) = regions.to_mask().shape();
    let mut colours = Grid::new(rows, cols, BLACK);
    for (rank, region) in regions.iter().enumerate() {
        let colour = colour(rank);
        region.cells().for_each(|pos| colours[pos] = colour);
    }
    picture::encode(rows, cols, ColorType::Rgb8, |pos| colours[pos])
}

/// Hue, saturation and brightness each go up by an irrational step and wrap around, so colours do
/// not cycle, and those of nearby ranks are far apart.
fn colour(rank: usize) -> Colour {
    let stepped = |step: f64| (rank as f64 * step).fract();
    let hue = 6.0 * stepped(std::f64::consts::FRAC_1_SQRT_2);
    let saturation = 0.85 - 0.45 * stepped(3_f64.sqrt());
    let brightness = 1.0 - 0.35 * stepped(5_f64.sqrt());
    // Red, green and blue peak a third of the circle apart.
    let sample = |peak: f64| {
        let from_peak = 3.0 - ((hue - peak).abs() - 3.0).abs();
        (255.0 * brightness * (1.0 - saturation * (from_peak - 1.0).clamp(0.0, 1.0))) as u16
    };
    Colour { rgb: [0.0, 2.0, 4.0].map(sample), alpha: 255 }
}
