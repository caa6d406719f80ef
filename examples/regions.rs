//! Cleans a mask, by filling its holes and dropping its specks, and prints a table of its regions.
//!
//! ```text
//! cargo run --release --example regions -- cells.png --min-area 20 --output clean.png
//! ```

mod common;

use clap::{Parser, ValueEnum};
use common::{Input, Result};
use gridperm::grid::Regions;
use gridperm::{Grid, Mask, Topology};
use image::{DynamicImage, GrayImage, ImageFormat, ImageReader, Limits};
use std::io::{self, BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Fills the holes and drops the specks of a mask, and prints a table of its regions.
///
/// Rows and columns count from 0; `bottom` and `right` are the last ones that a region occupies.
#[derive(Parser)]
#[command(name = "regions")]
struct Args {
    /// A PNG, or rows of 0 and 1 or of . and # [default: standard input]
    file: Option<PathBuf>,
    /// Which pixels of a PNG are the mask [default: opaque if any is transparent, else light]
    #[arg(long)]
    shapes: Option<Shapes>,
    /// How much so they must be, from the picture's least (0) to its most (100)
    #[arg(long, value_name = "PERCENT", default_value_t = 50)]
    #[arg(value_parser = clap::value_parser!(u32).range(..100))]
    threshold: u32,
    /// Pixels that meet at a corner are connected too
    #[arg(long)]
    diagonals: bool,
    /// Leave the holes unfilled
    #[arg(long)]
    keep_holes: bool,
    /// Drop the regions of fewer pixels than this, once the holes are filled
    #[arg(long, value_name = "PIXELS", default_value_t = 4)]
    min_area: usize,
    /// Save the cleaned mask as a PNG, white on black
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shapes {
    /// White or coloured, on black
    Light,
    /// Black or coloured, on white
    Dark,
    /// Of any colour, on a transparent ground
    Opaque,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(|| {
        let mask = read_mask(&args)?;
        // Air cannot pass a corner that holds a region together, and can pass any other.
        let (solid, air) = match args.diagonals {
            true => (Topology::EIGHT, Topology::FOUR),
            false => (Topology::FOUR, Topology::EIGHT),
        };
        let mask = if args.keep_holes { mask } else { mask.fill_holes(air) };
        let mut regions = mask.regions(solid);
        let found = regions.len();
        regions.retain(|region| region.area() >= args.min_area);

        if let Some(path) = &args.output {
            save(&regions.to_mask(), path).map_err(|e| format!("{}: {e}", path.display()))?;
        }
        print_table(&regions)?;
        let (kept, least) = (regions.len(), args.min_area);
        common::note(&format!("regions: {kept} kept, {} under {least} pixels", found - kept));
        Ok(())
    })
}

fn read_mask(args: &Args) -> Result<Mask> {
    let (name, bytes) = common::read_bytes(args.file.as_deref())?;
    match image::guess_format(&bytes) {
        Ok(ImageFormat::Png) => decode(&bytes, args).map_err(|e| format!("{name}: {e}").into()),
        Ok(format) if !bytes.is_ascii() => {
            Err(format!("{name}: this is a {format:?} picture; save it as a PNG").into())
        }
        _ => {
            let input = Input::decode(name, &bytes)?;
            let mask: Mask = input.text.parse().map_err(|error| input.blame(error))?;
            if mask.rows() == 0 { Err(input.blame("there is no picture in it")) } else { Ok(mask) }
        }
    }
}

fn decode(png: &[u8], args: &Args) -> Result<Mask> {
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    // Enough for 20,000 x 20,000 pixels of any kind.
    let mut limits = Limits::default();
    limits.max_alloc = Some(3_300_000_000);
    reader.limits(limits);
    let picture = reader.decode()?;

    // The samples are read at their own depth: a mask of 0 and 1 would not survive scaling.
    let strengths = match picture.as_flat_samples_u16() {
        Some(deep) => strengths(&picture, deep.samples, u16::MAX, args.shapes),
        None => strengths(&picture, picture.as_bytes(), u8::MAX, args.shapes),
    };
    let (least, most) = strengths.iter().fold((u16::MAX, 0), |(a, b), &s| (s.min(a), s.max(b)));
    // A picture of one colour is all mask, unless that is the ground's.
    let least = if least == most { 0 } else { u32::from(least) };
    let cut = least + (u32::from(most) - least) * args.threshold / 100;
    let grid = Grid::from_vec(picture.height() as usize, picture.width() as usize, strengths)?;
    Ok(grid.mask(|&strength| u32::from(strength) > cut))
}

/// How light, dark or opaque each pixel is. A transparent one is none of these.
fn strengths<S: Copy + Into<u32>>(
    picture: &DynamicImage,
    samples: &[S],
    full: S,
    shapes: Option<Shapes>,
) -> Vec<u16> {
    let (channels, full) = (usize::from(picture.color().channel_count()), full.into());
    let colours = channels - usize::from(picture.color().has_alpha());
    let pixels = samples.chunks_exact(channels);
    let alpha = |pixel: &[S]| pixel.get(colours).map_or(full, |&alpha| alpha.into());
    let cut_out = || pixels.clone().any(|pixel| alpha(pixel) == 0);
    let shapes = shapes.unwrap_or_else(|| if cut_out() { Shapes::Opaque } else { Shapes::Light });
    let strength = |pixel: &[S]| {
        let colours = pixel[..colours].iter().map(|&sample| sample.into());
        let if_opaque = match shapes {
            Shapes::Light => colours.fold(0, u32::max),
            Shapes::Dark => full - colours.fold(full, u32::min),
            Shapes::Opaque => full,
        };
        (if_opaque * alpha(pixel) / full) as u16
    };
    pixels.map(strength).collect()
}

fn save(mask: &Mask, path: &Path) -> Result {
    let (width, height) = (mask.cols().try_into()?, mask.rows().try_into()?);
    let white = |x, y| mask.contains((y as usize, x as usize));
    let picture = GrayImage::from_fn(width, height, |x, y| [255 * u8::from(white(x, y))].into());
    Ok(picture.save_with_format(path, ImageFormat::Png)?)
}

fn print_table(regions: &Regions) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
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
