//! Counts the ways to put n queens on an n x n board so that none attacks another.

mod common;

use clap::Parser;
use gridperm::perm::{Choices, Limits, Problem, Search, Shard};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

#[derive(Clone)]
struct Queens(usize);

/// The columns of the next row that are attacked from above, from the left and from the right.
#[derive(Clone, Copy, Default)]
struct Attacks(u32, u32, u32);

impl Problem for Queens {
    type Choice = Attacks;

    fn is_solution(&self, path: &[Attacks]) -> bool {
        path.len() == self.0
    }

    fn choices(&mut self, path: &[Attacks], next: &mut Choices<Attacks>) {
        let Attacks(above, left, right) = path.last().copied().unwrap_or_default();
        let mut safe = !(above | left | right) & ((1 << self.0) - 1);
        while safe != 0 {
            let queen = safe.isolate_lowest_one();
            safe ^= queen;
            next.push(Attacks(above | queen, (left | queen) << 1, (right | queen) >> 1));
        }
    }
}

/// Counts the ways to put N queens on an N x N board so that none attacks another.
///
/// Uses every core when built with `--features rayon`.
#[derive(Parser)]
struct Args {
    /// The side of the board
    #[arg(default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..32))]
    n: u8,
    /// Draw the first solution instead
    #[arg(long)]
    first: bool,
    /// Try the columns in a random order, for varied solutions
    #[arg(long)]
    seed: Option<u64>,
    /// Search only this part, numbered from 0; the counts of all parts add up
    #[arg(long, value_name = "INDEX/COUNT", default_value_t)]
    shard: Shard,
    /// Give up after this long
    #[arg(long)]
    seconds: Option<u32>,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let bar = common::progress_bar(1000);
        let limits = args.seconds.map_or(Limits::new(), |seconds| {
            Limits::new().deadline(Instant::now() + Duration::from_secs(seconds.into()))
        });
        let search = Search::new(Queens(args.n.into()))
            .shard(args.shard)
            .within(limits)
            .on_progress(|done| common::show_fraction(&bar, done));
        let search = args.seed.into_iter().fold(search, Search::seed);
        #[cfg(feature = "rayon")]
        let (first, count) = (Search::par_first, Search::par_count);
        #[cfg(not(feature = "rayon"))]
        let (first, count) = (Search::first, Search::count);

        let answer = match args.first {
            true => first(search)?.map_or("no solution".to_owned(), |path| draw(&path)),
            false => count(search)?.to_string(),
        };
        bar.finish_and_clear();
        Ok(writeln!(io::stdout(), "{answer}")?)
    })
}

fn draw(path: &[Attacks]) -> String {
    let mut taken = 0;
    let rows = path.iter().map(|&Attacks(above, ..)| {
        let queen = above ^ std::mem::replace(&mut taken, above);
        let cells = (0..path.len()).map(|col| if queen == 1 << col { "Q" } else { "." });
        cells.collect::<Vec<_>>().join(" ")
    });
    rows.collect::<Vec<_>>().join("\n")
}
