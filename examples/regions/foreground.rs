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
    /// Each number but `background` is one region.
    Numbered {
        numbers: Grid<i64>,
        background: i64,
        /// Grey, of 8 or 16 bits.
        colour_type: ColorType,
    },
}

impl Foreground {
    pub fn rows(&self) -> usize {
        match self {
            Self::Mask(mask) => mask.rows(),
            Self::Labels { colours, .. } => colours.rows(),
            Self::Numbered { numbers, .. } => numbers.rows(),
        }
    }

    /// `topology` is the background's.
    pub fn fill_holes(&mut self, topology: Topology) {
        match self {
            Self::Mask(mask) => *mask = mask.fill_holes(topology),
            Self::Labels { colours, background, .. } => fill_holes(colours, *background, topology),
            Self::Numbered { numbers, background, .. } => {
                fill_holes(numbers, *background, topology)
            }
        }
    }

    pub fn regions(&self, topology: Topology) -> Result<Regions> {
        match self {
            Self::Mask(mask) => Ok(mask.regions(topology)),
            Self::Labels { colours, background, .. } => {
                let mut regions = colours.regions(topology);
                regions.retain(|region| colours[region.first()] != *background);
                Ok(regions)
            }
            Self::Numbered { numbers, background, .. } => {
                let regions = Regions::from_labels(numbers, *background, topology);
                regions.map_err(|error| format!("{error}, which --background states").into())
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
            Self::Numbered { numbers, background, colour_type } => {
                let number = |pos| if kept.contains(pos) { numbers[pos] } else { *background };
                let most = if *colour_type == ColorType::L8 { 255 } else { 65_535 };
                if let Some(odd) = kept.positions().map(number).find(|n| !(0..=most).contains(n)) {
                    return Err(
                        format!("this PNG holds 0 to {most}, not {odd}; try --colours").into()
                    );
                }
                picture::encode(kept.rows(), kept.cols(), *colour_type, |pos| Colour {
                    rgb: [number(pos) as u16; 3],
                    alpha: 255,
                })
            }
        }
    }
}

/// Gives each hole the label around it. A hole that borders two labels belongs to neither.
fn fill_holes<T: Copy + PartialEq>(labels: &mut Grid<T>, background: T, topology: Topology) {
    let holes = labels.mask(|&label| label != background).holes(topology);
    for hole in &holes.regions(topology) {
        let around = hole.cells().flat_map(|pos| labels.neighbours(pos, topology));
        let border = around.filter(|pos| !holes.contains(pos));
        if let Ok(label) = border.map(|pos| labels[pos]).all_equal_value() {
            hole.cells().for_each(|pos| labels[pos] = label);
        }
    }
}
