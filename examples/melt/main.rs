//! Baekjoon 2638: how many hours until the cheese has melted? Options change the rule, and draw it.

#[path = "../common/mod.rs"]
mod common;
mod picture;

use clap::{Parser, ValueEnum};
use common::layout::{GridLayout, with_flags};
use common::{Input, Result};
use gridperm::melt::{Air, Melt};
use gridperm::{Edge, Grid, Topology};
use picture::Picture;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

/// Prints the hours until the cheese has melted.
///
/// The input is an optional `rows cols` line, then rows of 0 and 1, or of `.` and `#`, packed or
/// separated. By default cheese melts where two sides touch outside air, as in Baekjoon 2638.
/// Baekjoon 2636 is `--min-contacts 1 --last-hour`, and 10711 is `--strengths --diagonals --any-air`.
#[derive(Parser)]
struct Args {
    /// The grid; standard input if there is none
    file: Option<PathBuf>,
    /// How many neighbours on air melt a cell
    #[arg(long, default_value_t = 2, value_name = "COUNT")]
    min_contacts: u8,
    /// Read each cell as a digit: the contacts that melt it. `.` and 0 are air
    #[arg(long, conflicts_with = "min_contacts")]
    strengths: bool,
    /// Count all eight neighbours
    #[arg(long)]
    diagonals: bool,
    /// Make the cells hexagons, with each row half a cell to the right of the one above
    #[arg(long, conflicts_with = "diagonals")]
    hexagons: bool,
    /// Join the last row to the first, the last column to the first, or both
    #[arg(long, value_name = "AXIS")]
    wrap: Option<Wrap>,
    /// Let sealed air melt cheese too
    #[arg(long)]
    any_air: bool,
    /// Make the edge a wall instead of air
    #[arg(long, requires = "any_air")]
    closed: bool,
    /// Also print how many cells melted in the last hour
    #[arg(long)]
    last_hour: bool,
    /// Write a picture, coloured by the hour in which each cell melted
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    layout: GridLayout,
}

#[derive(Clone, Copy, ValueEnum)]
enum Wrap {
    Rows,
    Cols,
    Both,
}

impl Args {
    fn topology(&self) -> Topology {
        let flat = common::topology(self.diagonals, self.hexagons);
        match self.wrap {
            None => flat,
            Some(Wrap::Rows) => flat.wrapping_rows(),
            Some(Wrap::Cols) => flat.wrapping_cols(),
            Some(Wrap::Both) => flat.wrapping(),
        }
    }

    /// The cheese, with 0 for air.
    fn read(&self) -> Result<Grid<u8>> {
        let input = Input::read(self.file.as_deref())?;
        if input.text.trim().is_empty() {
            return Err(input.blame("expected a grid, found no text"));
        }
        let strength =
            |c: char| if c == '.' { Some(0) } else { c.to_digit(10).map(|digit| digit as u8) };
        if !self.strengths {
            return Ok(self.layout.read_flags(&input)?.map(|&cheese| cheese.into()));
        }
        let grid = self.layout.format().parse_with(&input.text, strength);
        grid.map_err(|error| input.blame(with_flags(error)))
    }
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let cheese = args.read()?;
        let melt = Melt::new(&cheese)
            .min_contacts(args.min_contacts)
            .topology(args.topology())
            .edge(if args.closed { Edge::Closed } else { Edge::Open })
            .air(if args.any_air { Air::Any } else { Air::Outside });
        let melt = if args.strengths { melt.min_contacts_per_cell(&cheese) } else { melt };
        let melted = melt.run()?;

        if args.png.is_some() || args.gif.is_some() {
            let picture = Picture { hours: melt.melting_hours()?, melted: &melted };
            args.png.iter().try_for_each(|path| common::drawing::save(path, picture.png()))?;
            args.gif.iter().try_for_each(|path| common::drawing::save(path, picture.gif()))?;
        }
        let mut out = io::stdout().lock();
        writeln!(out, "{}", melted.hours())?;
        if args.last_hour {
            writeln!(out, "{}", melted.per_hour().last().unwrap_or(&0))?;
        }
        Ok(())
    })
}
