//! Cleans a mask or a label image, by closing it, filling its holes, opening it and dropping its
//! specks, and prints a table of its regions or of the pairs that touch.
//!
//! ```text
//! cargo run --release --example regions -- cells.png --open 2 --min-area 20 --output clean.png
//! cargo run --release --example regions -- labels.png --numbered --contacts --colours map.png
//! ```

#[path = "../common/mod.rs"]
mod common;
mod foreground;
mod morphology;
mod numbered;
mod palette;
mod picture;
mod rules;
mod tables;
#[cfg(test)]
mod tests;

use clap::Parser;
use common::layout::GridLayout;
use common::{Input, Result};
use foreground::Foreground;
use gridperm::Topology;
use image::ImageFormat;
use morphology::Morphology;
use picture::Picture;
use rules::Rules;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Cleans a mask or a label image, and prints a table of its regions.
///
/// The steps are --close, filling the holes, --open and dropping the specks, in that order.
/// Rows and columns count from 0; `bottom` and `right` are the last ones that a region occupies.
#[derive(Parser)]
#[command(name = "regions", after_help = rules::HELP)]
struct Args {
    /// A PNG, or rows of 0 and 1 or of . and #, or with --numbered of integers [default: standard
    /// input]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Each grey of a PNG, or integer of a text, is one region and keeps that number, even if it is
    /// in several pieces
    #[arg(long, conflicts_with_all = ["labels", "threshold", "shapes", "open", "close"])]
    numbered: bool,
    /// The number that is no region [default: 0]
    #[arg(long, value_name = "NUMBER", requires = "numbered", allow_negative_numbers = true)]
    background: Option<i64>,
    #[command(flatten)]
    morphology: Morphology,
    /// Pixels that meet at a corner are connected too
    #[arg(long)]
    diagonals: bool,
    /// Pixels are hexagons, with each row half a pixel to the right of the one above
    #[arg(long, conflicts_with_all = ["diagonals", "open", "close"])]
    hexagons: bool,
    /// Leave the holes unfilled. A hole that borders two labels is never filled
    #[arg(long)]
    keep_holes: bool,
    /// Drop the regions of fewer pixels than this, after the other steps
    #[arg(long, value_name = "PIXELS", default_value_t = 4)]
    min_area: usize,
    /// Print the pairs of regions that touch instead, with the length of each border in pixel sides
    #[arg(long)]
    contacts: bool,
    /// Save the result as a PNG: a mask white on black, and labels in their own colours
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
    /// Save a PNG with each region in its own colour, on black
    #[arg(long, value_name = "PNG", alias = "colors")]
    colours: Option<PathBuf>,
    #[command(flatten)]
    layout: GridLayout,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let (name, bytes) = common::read_bytes(args.file.as_deref())?;
        let summary = report(&args, name, &bytes, io::stdout().lock())?;
        common::note(&summary);
        Ok(())
    })
}

/// Writes the table to `out` and the pictures to their files, and returns a line that sums them up.
fn report(args: &Args, name: String, bytes: &[u8], out: impl Write) -> Result<String> {
    let topology = common::topology(args.diagonals, args.hexagons);
    // The background cannot pass a corner that holds a region together, and can pass any other.
    let background_topology = common::topology(!args.diagonals, args.hexagons);
    let mut foreground = read(args, name.clone(), bytes, topology)?;
    let blame = |error| format!("{name}: {error}");
    args.morphology.close(&mut foreground).map_err(blame)?;
    if !args.keep_holes {
        foreground.fill_holes(background_topology);
    }
    // Only now, as opening would widen every hole.
    args.morphology.open(&mut foreground).map_err(blame)?;
    let mut regions = foreground.regions(topology).map_err(blame)?;
    let found = regions.len();
    regions.retain(|region| region.area() >= args.min_area);

    if let Some(path) = &args.output {
        save(path, foreground.to_png(&regions.to_mask()))?;
    }
    if let Some(path) = &args.colours {
        save(path, palette::to_png(&regions))?;
    }
    match args.contacts {
        true => tables::print_contacts(&regions, out)?,
        false => tables::print_regions(&regions, out)?,
    }
    let kept = regions.len();
    Ok(format!("regions: {kept} kept, {} under {} pixels", found - kept, args.min_area))
}

fn save(path: &Path, png: Result<Vec<u8>>) -> Result<()> {
    let saved = png.and_then(|png| Ok(std::fs::write(path, png)?));
    saved.map_err(|error| format!("{}: {error}", path.display()).into())
}

fn read(args: &Args, name: String, bytes: &[u8], topology: Topology) -> Result<Foreground> {
    let background = args.background.unwrap_or(0);
    // Only PNG's signature is trusted: text can start with those of other formats.
    if matches!(image::guess_format(bytes), Ok(ImageFormat::Png)) {
        if args.layout != GridLayout::default() {
            return Err(format!("{name}: this is a PNG; the flags of layout are for text").into());
        }
        let foreground = match args.numbered {
            true => numbered::from_png(bytes, background),
            false => {
                Picture::decode(bytes).and_then(|picture| args.rules.apply(&picture, topology))
            }
        };
        return foreground.map_err(|error| format!("{name}: {error}").into());
    }
    let input =
        Input::decode(name, bytes).map_err(|error| format!("{error}, or a picture as a PNG"))?;
    if args.rules != Rules::default() {
        return Err(input.blame("this is text; --labels, --threshold and --shapes are for a PNG"));
    }
    let foreground = match args.numbered {
        true => numbered::from_text(&input, &args.layout, background)?,
        false => Foreground::Mask(args.layout.read_flags(&input)?.mask(|&set| set)),
    };
    if foreground.rows() == 0 {
        return Err(input.blame("there is no picture in it"));
    }
    Ok(foreground)
}
