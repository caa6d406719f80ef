//! Paths and ranges on the maps of the Moving AI benchmarks.

#[path = "../common/mod.rs"]
mod common;
mod trips;

use clap::{ArgGroup, Parser};
use common::drawing::{self, Colour};
use common::{Input, Result};
use gridperm::grid::{CostSearch, Distances, Moves};
use gridperm::{Grid, Mask, Pos, Topology};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

/// Finds a shortest path or a range on a Moving AI map, or checks the trips of a .scen file.
///
/// `.`, `G` and `S` are open; `@`, `O`, `T`, `W` and `#` are not. A diagonal step has length √2, and
/// may not cut a corner. Positions are ROW,COL from 0, which is y,x in a .scen file.
#[derive(Parser)]
#[command(override_usage = "route MAP TRIPS
       route MAP --from ROW,COL [--to ROW,COL] [--range LENGTH] [--png FILE]")]
#[command(group(ArgGroup::new("job").required(true).multiple(true).args(["trips", "to", "range"])))]
struct Args {
    /// The map; `-` for standard input
    map: PathBuf,
    /// A .scen file: find each of its trips, and compare the length with the published one
    #[arg(conflicts_with_all = ["from", "to", "range", "png"])]
    trips: Option<PathBuf>,
    /// Where to start
    #[arg(long, value_name = "ROW,COL", value_parser = position)]
    from: Option<Pos>,
    /// Print the length of a shortest path to this cell, and the cells at which it turns
    #[arg(long, value_name = "ROW,COL", value_parser = position, requires = "from")]
    to: Option<Pos>,
    /// Count the cells within this length of the start
    #[arg(long, value_name = "LENGTH", value_parser = length, requires = "from")]
    range: Option<f64>,
    /// Draw the path and the range
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

/// Their ratio is √2 to seven places, and a path of a million steps still fits a `u32`.
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

const WALL: Colour = [60, 60, 70];
const GROUND: Colour = [250, 248, 242];
const NEAR: Colour = [250, 220, 110];
const FAR: Colour = [110, 170, 220];
const PATH: Colour = [205, 40, 35];

fn main() -> ExitCode {
    common::run(|args: Args| {
        let open = read_map(&args.map)?;
        match (&args.trips, args.from) {
            (Some(trips), _) => check_trips(&open, trips),
            (None, from) => explore(&open, from.ok_or("--from is missing")?, &args),
        }
    })
}

fn moves() -> Moves {
    Moves::from(Topology::EIGHT).step_costs(STRAIGHT, DIAGONAL).cut_corners(false)
}

fn read_map(path: &Path) -> Result<Mask> {
    let input = Input::read(Some(path))?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
        return Err(input.blame("give the map first, and then its trips"));
    }
    let is_open = |tile: char| match tile.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(true),
        '@' | 'O' | 'T' | 'W' | '#' => Some(false),
        _ => None,
    };
    let map = Grid::parse_with(&input.text, is_open).map_err(|error| input.blame(error))?;
    if map.rows() == 0 {
        return Err(input.blame("the map has no rows"));
    }
    Ok(map.mask(|&open| open))
}

fn check_trips(open: &Mask, file: &Path) -> Result {
    let input = Input::read(Some(file))?;
    let trips = trips::parse(&input.text, open.shape()).map_err(|error| input.blame(error))?;
    let start = Instant::now();
    for trip in &trips {
        let blame = |cause: String| input.blame(format!("line {}: {cause}", trip.line));
        let path =
            open.path(trip.from, trip.to, moves()).map_err(|error| blame(error.to_string()))?;
        // Lengths are published to as few as two decimals, and as 0 where there is no path.
        let found = path.as_deref().map(length_of);
        if (found.unwrap_or(0.0) - trip.length).abs() > 0.01 {
            let found = found.map_or("there is no path".to_owned(), |l| format!("it is {l:.4}"));
            return Err(blame(format!("the length is given as {}, but {found}", trip.length)));
        }
    }
    let each = start.elapsed() / trips.len() as u32;
    Ok(writeln!(
        io::stdout(),
        "trips: {}, all of the published length; {each:.0?} each",
        trips.len()
    )?)
}

fn explore(open: &Mask, from: Pos, args: &Args) -> Result {
    let mut out = io::stdout().lock();
    let mut range = Distances::new();
    if let Some(length) = args.range {
        let limit = (length * f64::from(STRAIGHT)) as u32;
        range = CostSearch::by_cell(open, moves(), |&open| open.then_some(1))
            .limit(limit)
            .run([from])?;
    }
    let path = args.to.map(|to| open.path(from, to, moves())).transpose()?;
    // This comes after the searches, which refuse an end that is off the map.
    if let Some(wall) = [Some(from), args.to].into_iter().flatten().find(|&end| !open[end]) {
        return Err(format!("{wall} is a wall; positions are ROW,COL, counted from 0").into());
    }

    if let Some(length) = args.range {
        writeln!(out, "cells within {length}: {}", range.count())?;
    }
    match &path {
        Some(Some(path)) => {
            writeln!(out, "length {:.4}: {}", length_of(path), turns(path).join(" "))?
        }
        Some(None) => writeln!(out, "there is no path")?,
        None => {}
    }
    let Some(file) = &args.png else { return Ok(()) };
    drawing::save(file, draw(open, &range, &path.flatten().unwrap_or(vec![from])))
}

fn draw(open: &Mask, range: &Distances, path: &[Pos]) -> Result<Vec<u8>> {
    let mut on_path = Mask::new(open.rows(), open.cols());
    on_path.extend(path);
    let farthest = range.max().unwrap_or(0).max(1) as f32;
    drawing::png(open.shape(), |pos| match range.get(pos) {
        _ if on_path[pos] => PATH,
        Some(cost) => drawing::blend(NEAR, FAR, cost as f32 / farthest),
        None if open[pos] => GROUND,
        None => WALL,
    })
}

fn step(from: Pos, to: Pos) -> (f64, f64) {
    (to.row as f64 - from.row as f64, to.col as f64 - from.col as f64)
}

fn length_of(path: &[Pos]) -> f64 {
    let steps = path.array_windows().map(|&[from, to]| step(from, to));
    steps.fold(0.0, |sum, (down, right)| sum + (down * down + right * right).sqrt())
}

/// The ends of a path and the cells at which it turns, as the flags take them.
fn turns(path: &[Pos]) -> Vec<String> {
    let is_turn = |&at: &usize| {
        at == 0
            || at == path.len() - 1
            || step(path[at - 1], path[at]) != step(path[at], path[at + 1])
    };
    (0..path.len()).filter(is_turn).map(|at| format!("{},{}", path[at].row, path[at].col)).collect()
}

fn position(text: &str) -> std::result::Result<Pos, &'static str> {
    let parse = || {
        let (row, col) = text.trim_matches(['(', ')']).split_once(',')?;
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    parse().ok_or("expected a row and a column, such as 12,40")
}

fn length(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|&length| length >= 0.0).ok_or("expected a length of 0 or more")
}
