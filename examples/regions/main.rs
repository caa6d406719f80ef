//! Cleans a mask or a label image, by filling its holes and dropping its specks, and prints a table
//! of its regions.
//!
//! ```text
//! cargo run --release --example regions -- cells.png --min-area 20 --output clean.png
//! ```

#[path = "../common/mod.rs"]
mod common;
mod foreground;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use clap::Parser;
use common::layout::GridLayout;
use common::{Input, Result};
use foreground::Foreground;
use gridperm::Topology;
use gridperm::grid::Regions;
use image::ImageFormat;
use picture::Picture;
use rules::Rules;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Fills the holes and drops the specks of a mask or a label image, and prints a table of its
/// regions.
///
/// Rows and columns count from 0; `bottom` and `right` are the last ones that a region occupies.
#[derive(Parser)]
#[command(name = "regions", after_help = rules::HELP)]
struct Args {
    /// A PNG, or rows of 0 and 1 or of . and # [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Pixels that meet at a corner are connected too
    #[arg(long)]
    diagonals: bool,
    /// Leave the holes unfilled. A hole that borders two labels is never filled
    #[arg(long)]
    keep_holes: bool,
    /// Drop the regions of fewer pixels than this, once the holes are filled
    #[arg(long, value_name = "PIXELS", default_value_t = 4)]
    min_area: usize,
    /// Save the result as a PNG: a mask white on black, and labels in their own colours
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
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

/// Writes the table to `out` and the picture to its file, and returns a line that sums them up.
fn report(args: &Args, name: String, bytes: &[u8], out: impl Write) -> Result<String> {
    // The background cannot pass a corner that holds a region together, and can pass any other.
    let (topology, background_topology) = match args.diagonals {
        true => (Topology::EIGHT, Topology::FOUR),
        false => (Topology::FOUR, Topology::EIGHT),
    };
    let mut foreground = read(args, name, bytes, topology)?;
    if !args.keep_holes {
        foreground.fill_holes(background_topology);
    }
    let mut regions = foreground.regions(topology);
    let found = regions.len();
    regions.retain(|region| region.area() >= args.min_area);

    if let Some(path) = &args.output {
        let png = foreground.to_png(&regions.to_mask());
        let saved = png.and_then(|png| Ok(std::fs::write(path, png)?));
        saved.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    print_table(&regions, out)?;
    let kept = regions.len();
    Ok(format!("regions: {kept} kept, {} under {} pixels", found - kept, args.min_area))
}

fn read(args: &Args, name: String, bytes: &[u8], topology: Topology) -> Result<Foreground> {
    // Only PNG's signature is trusted: text can start with those of other formats.
    if matches!(image::guess_format(bytes), Ok(ImageFormat::Png)) {
        if args.layout != GridLayout::default() {
            return Err(format!("{name}: this is a PNG; the flags of layout are for text").into());
        }
        let foreground =
            Picture::decode(bytes).and_then(|picture| args.rules.apply(&picture, topology));
        return foreground.map_err(|error| format!("{name}: {error}").into());
    }
    let input =
        Input::decode(name, bytes).map_err(|error| format!("{error}, or a picture as a PNG"))?;
    if args.rules != Rules::default() {
        return Err(input.blame("this is text; --labels, --threshold and --shapes are for a PNG"));
    }
    let mask = args.layout.read_flags(&input)?.mask(|&set| set);
    if mask.rows() == 0 {
        return Err(input.blame("there is no picture in it"));
    }
    Ok(Foreground::Mask(mask))
}

fn print_table(regions: &Regions, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(
        out,
        " region      area perimeter    top   left bottom  right centre_row centre_col edge"
    )?;
    for region in regions {
        let (rows, cols) = region.bounds();
        let (row, col) = region.centroid();
        write!(out, "{:7} {:9} {:9}", region.label(), region.area(), region.perimeter())?;
        write!(out, " {:6} {:6} {:6} {:6}", rows.start, cols.start, rows.end - 1, cols.end - 1)?;
        let edge = if region.touches_edge() { "yes" } else { "no" };
        writeln!(out, " {row:10.2} {col:10.2} {edge:>4}")?;
    }
    out.flush()
}
