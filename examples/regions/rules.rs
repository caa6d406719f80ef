//! Which pixels of a picture are the foreground, and whether they are a mask or labels.

use crate::common::Result;
use crate::foreground::Foreground;
use crate::picture::{Colour, Picture};
use clap::{Args, ValueEnum, value_parser};
use gridperm::{Grid, Mask, Pos, Topology};
use itertools::Itertools;

pub const HELP: &str = "\
How a PNG is read without --threshold:
  1. The background is what is transparent; if nothing is, what is black; if nothing is, the
     darkest colour, provided that it covers most of the edge. --shapes states it instead.
  2. One other colour is a mask, however faint.
  3. Several other colours are labels. If two touch, as they also do in a photograph or along a
     smoothed edge, choose --labels or --threshold.
  4. A picture of one colour is empty if black or transparent, and full if white.
Any other picture is refused, with the option that settles it. With --labels a picture needs no
background, and a grey one has none but 0.";

const TOUCHING_COLOURS: &str = "different colours touch; pass --labels if each is a label, or \
    --threshold 50 if this is a photograph or has smoothed edges; on white, add --shapes dark";
const UNKNOWN_BACKGROUND: &str = "the darkest colour is not black and does not cover most of the \
    edge; pass --shapes light if it is the background, or --shapes dark if the lightest is";
const ONE_COLOUR: &str = "the picture has one colour, so it may be empty or full; pass \
    --threshold 50 to decide by its brightness";

#[derive(Args, Default, PartialEq)]
pub struct Rules {
    /// Each colour of a PNG is a label, and labels that touch stay separate regions
    #[arg(long, conflicts_with = "threshold")]
    labels: bool,
    /// The mask is what is more light, dark or opaque than this, from the picture's least (0) to
    /// its most (100)
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..100))]
    threshold: Option<u8>,
    /// Which pixels of a PNG are the shapes [default: opaque if any is transparent, else light]
    #[arg(long)]
    shapes: Option<Shapes>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Shapes {
    /// White or coloured, on black or the darkest colour
    Light,
    /// Black or coloured, on white or the lightest colour
    Dark,
    /// Of any colour, on a transparent background; implies --threshold 50 unless --labels is given
    Opaque,
}

impl Shapes {
    /// How light, dark or opaque a colour is, from 0 to `max_sample` squared. A transparent one is
    /// none of these.
    fn intensity(self, colour: Colour, max_sample: u16) -> u64 {
        let [red, green, blue] = colour.rgb;
        let if_opaque = match self {
            Self::Light => red.max(green).max(blue),
            Self::Dark => max_sample - red.min(green).min(blue),
            Self::Opaque => max_sample,
        };
        u64::from(if_opaque) * u64::from(colour.alpha)
    }
}

impl Rules {
    /// Follows [`HELP`]. `topology` says which pixels touch.
    pub fn apply(&self, picture: &Picture, topology: Topology) -> Result<Foreground> {
        let shapes = self.shapes.unwrap_or_else(|| {
            let is_cut_out = picture.colours().contains(&Colour::TRANSPARENT);
            if is_cut_out { Shapes::Opaque } else { Shapes::Light }
        });
        let reader = Reader { picture, shapes, shapes_are_stated: self.shapes.is_some() };
        match self.threshold {
            Some(percent) => Ok(reader.threshold(percent)),
            None if self.labels => Ok(reader.stated_labels()),
            None if self.shapes == Some(Shapes::Opaque) => Ok(reader.threshold(50)),
            None => reader.by_default(topology),
        }
    }
}

struct Reader<'a> {
    picture: &'a Picture,
    shapes: Shapes,
    shapes_are_stated: bool,
}

impl Reader<'_> {
    fn threshold(&self, percent: u8) -> Foreground {
        let intensities = self.picture.colours().map(|colour| self.intensity(colour));
        let (least, most) = match intensities.minmax().into_option() {
            Some((least, most)) if least < most => (least, most),
            // A flat picture has no range of its own.
            _ => (0, u64::from(self.picture.max_sample()).pow(2)),
        };
        let cut = least + (most - least) * u64::from(percent) / 100;
        Foreground::Mask(self.mask(|colour| self.intensity(colour) > cut))
    }

    fn stated_labels(&self) -> Foreground {
        let faintest = self.faintest();
        // A grey is the label's number, and 1 is a label even where there is no 0.
        let has_background = match self.picture.colour_type().has_color() {
            true => self.is_clearly_background(faintest),
            false => self.shapes_are_stated || self.intensity(faintest) == 0,
        };
        self.labels(if has_background { faintest } else { Colour::TRANSPARENT })
    }

    fn by_default(&self, topology: Topology) -> Result<Foreground> {
        let background = self.faintest();
        if self.intensity(background) > 0 && self.picture.colours().all_equal() {
            return self.one_colour(background);
        }
        let mask = self.mask(|colour| self.is_foreground(colour, background));
        let is_binary = mask.iter().map(|pos| self.picture.colour(pos)).all_equal();
        if !is_binary && self.colours_touch(&mask, topology) {
            Err(TOUCHING_COLOURS.into())
        } else if !self.is_clearly_background(background) {
            Err(UNKNOWN_BACKGROUND.into())
        } else if is_binary {
            Ok(Foreground::Mask(mask))
        } else {
            Ok(self.labels(background))
        }
    }

    /// Only black and white mean the same in every mask. Any other may come from a colour map.
    fn one_colour(&self, colour: Colour) -> Result<Foreground> {
        match colour.rgb == [0; 3] || colour.rgb == [self.picture.max_sample(); 3] {
            true => Ok(self.threshold(0)),
            false => Err(ONE_COLOUR.into()),
        }
    }

    /// Of two colours that are equally faint this is the less red, as colour maps end in red.
    fn faintest(&self) -> Colour {
        let faintest =
            self.picture.colours().min_by_key(|&colour| (self.intensity(colour), colour));
        faintest.expect("a PNG has at least one pixel")
    }

    fn is_clearly_background(&self, faintest: Colour) -> bool {
        self.shapes_are_stated
            || self.intensity(faintest) == 0
            || self.covers_most_of_edge(faintest)
    }

    fn covers_most_of_edge(&self, colour: Colour) -> bool {
        let shape = self.picture.shape();
        let is_on_edge = |pos: &Pos| {
            [0, shape.rows() - 1].contains(&pos.row) || [0, shape.cols() - 1].contains(&pos.col)
        };
        let edge = shape.positions().filter(is_on_edge).map(|pos| self.picture.colour(pos));
        let (same, other): (Vec<_>, Vec<_>) = edge.partition(|&pixel| pixel == colour);
        same.len() > other.len()
    }

    fn colours_touch(&self, foreground: &Mask, topology: Topology) -> bool {
        foreground.iter().any(|pos| {
            let colour = self.picture.colour(pos);
            let differs = |next| foreground.contains(next) && self.picture.colour(next) != colour;
            foreground.neighbours(pos, topology).any(differs)
        })
    }

    fn labels(&self, background: Colour) -> Foreground {
        let shape = self.picture.shape();
        let colours = Grid::from_fn(shape.rows(), shape.cols(), |pos| {
            let colour = self.picture.colour(pos);
            if self.is_foreground(colour, background) { colour } else { background }
        });
        Foreground::Labels { colours, background, colour_type: self.picture.colour_type() }
    }

    fn mask(&self, test: impl Fn(Colour) -> bool) -> Mask {
        let shape = self.picture.shape();
        Mask::from_fn(shape.rows(), shape.cols(), |pos| test(self.picture.colour(pos)))
    }

    /// Under `--shapes light`, black and transparent pixels are both background.
    fn is_foreground(&self, colour: Colour, background: Colour) -> bool {
        colour != background && self.intensity(colour) > 0
    }

    fn intensity(&self, colour: Colour) -> u64 {
        self.shapes.intensity(colour, self.picture.max_sample())
    }
}
