//! What was read, a mask or a label image, and how each is cleaned and saved.

use crate::common::Result;
use crate::picture::{self, Colour};
use gridperm::grid::Regions;
use gridperm::{Grid, Mask, Topology};
use image::ColorType;
use itertools::Itertools;

pub enum Foreground {
    Mask(Mask),
    /// Each colour but `background` is a label.
    Labels {
        colours: Grid<Colour>,
        background: Colour,
        colour_type: ColorType,
    },
}

impl Foreground {
    /// `topology` is the background's. A hole that borders two labels belongs to neither.
    pub fn fill_holes(&mut self, topology: Topology) {
        match self {
            Self::Mask(mask) => *mask = mask.fill_holes(topology),
            Self::Labels { colours, background, .. } => {
                let holes = colours.mask(|colour| colour != background).holes(topology);
                for hole in &holes.regions(topology) {
                    let around = hole.cells().flat_map(|pos| colours.neighbours(pos, topology));
                    let border = around.filter(|pos| !holes.contains(pos));
                    if let Ok(label) = border.map(|pos| colours[pos]).all_equal_value() {
                        hole.cells().for_each(|pos| colours[pos] = label);
                    }
                }
            }
        }
    }

    pub fn regions(&self, topology: Topology) -> Regions {
        match self {
            Self::Mask(mask) => mask.regions(topology),
            Self::Labels { colours, background, .. } => {
                let mut regions = colours.regions(topology);
                regions.retain(|region| colours[region.first()] != *background);
                regions
            }
        }
    }

    /// A PNG in which all but the `kept` pixels are background.
    pub fn to_png(&self, kept: &Mask) -> Result<Vec<u8>> {
        match self {
            Self::Mask(_) => picture::encode(kept.rows(), kept.cols(), ColorType::L8, |pos| {
                Colour { rgb: [255 * u16::from(kept.contains(pos)); 3], alpha: 255 }
            }),
            Self::Labels { colours, background, colour_type } => {
                picture::encode(kept.rows(), kept.cols(), *colour_type, |pos| {
                    if kept.contains(pos) { colours[pos] } else { *background }
                })
            }
        }
    }
}
