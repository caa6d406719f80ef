//! Bootstrap percolation on a torus, over a range of densities.

mod common;

use clap::{Parser, value_parser};
use gridperm::Mask;
use gridperm::melt::{Air, Melt};
use std::io::{self, Write};
use std::process::ExitCode;

/// Infects cells of a torus at random, then every cell with enough infected neighbours, until
/// nothing changes. Prints, for each density, how often that takes the whole torus.
#[derive(Parser)]
struct Args {
    /// The rows, and the columns, of the torus
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=46_000))]
    side: u32,
    /// The lowest share of cells infected at the start
    #[arg(long, default_value_t = 0.03, value_parser = density)]
    from: f64,
    /// The highest
    #[arg(long, default_value_t = 0.05, value_parser = density)]
    to: f64,
    /// How many densities to try
    #[arg(long, default_value_t = 11, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// How many runs to make at each
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// How many infected neighbours infect a cell
    #[arg(long, default_value_t = 2, value_name = "COUNT")]
    min_contacts: u8,
    /// Count all eight neighbours
    #[arg(long)]
    diagonals: bool,
    /// Make the cells hexagons, with six neighbours
    #[arg(long, conflicts_with = "diagonals")]
    hexagons: bool,
    /// The same seed gives the same table
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn density(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

/// 32 bits that look random, and are the same for the same `seed` and `cell`.
fn random_bits(seed: u64, cell: usize) -> u64 {
    let mixed = [cell as u64, seed].into_iter().fold(0x5851_f42d_4c95_7f2d, |state, input| {
        let product = u128::from(state ^ input) * 0xd6e8_feb8_6659_fd93;
        (product >> 64) as u64 ^ product as u64
    });
    mixed >> 32
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let topology = common::topology(args.diagonals, args.hexagons).wrapping();
        let (side, runs) = (args.side as usize, f64::from(args.runs));
        let bar = common::progress_bar(u64::from(args.steps) * u64::from(args.runs));
        for step in 0..args.steps {
            let density = args.from
                + (args.to - args.from) * f64::from(step) / f64::from(args.steps - 1).max(1.0);
            let cut = (density * 2_f64.powi(32)) as u64;
            let (mut taken, mut healthy_cells, mut rounds) = (0, 0, 0);
            for run in 0..args.runs {
                // Healthy cells are the cheese, and the infection is the air.
                let seed = args.seed.rotate_left(32) ^ u64::from(run);
                let healthy = Mask::from_fn(side, side, |pos| {
                    random_bits(seed, pos.row * side + pos.col) >= cut
                });
                let rule = Melt::new(&healthy).topology(topology).air(Air::Any);
                let end = rule.min_contacts(args.min_contacts).run()?;
                let left = end.remaining().count();
                taken += u32::from(left == 0);
                healthy_cells += left;
                rounds += end.hours();
                bar.inc(1);
            }
            let infected = 100.0 * (1.0 - healthy_cells as f64 / (side * side) as f64 / runs);
            let (taken, rounds) = (100.0 * f64::from(taken) / runs, rounds as f64 / runs);
            let title = if step == 0 { "density  percolated  infected  rounds\n" } else { "" };
            bar.suspend(|| {
                writeln!(
                    io::stdout(),
                    "{title}{density:7.4}  {taken:9.0}%  {infected:7.1}%  {rounds:6.0}"
                )
            })?;
        }
        Ok(())
    })
}
