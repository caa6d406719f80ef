//! Both puzzles on small samples, drawn in the terminal.

mod common;

use clap::Parser;
use common::Result;
use gridperm::{Grid, Mask, melt::Melt, melt_hours, smallest_word_square};
use std::io::{self, Write};
use std::process::ExitCode;

/// Melts a small cheese hour by hour, and finds a word square. It needs no input.
#[derive(Parser)]
struct Args;

const CHEESE: &str = "
    ..........
    ..#####...
    .##..####.
    .##..####.
    .########.
    ...####...
    ..........";

const WORDS: [&str; 10] =
    ["TREND", "APPLE", "RESIN", "HEART", "STONE", "ABUSE", "MELTS", "EMBER", "BREAD", "HOLES"];

fn main() -> ExitCode {
    common::run(|_: Args| {
        let mut out = io::stdout().lock();
        show_melting(&mut out)?;
        show_word_square(&mut out)
    })
}

fn show_melting(out: &mut impl Write) -> Result {
    let cheese: Mask = CHEESE.parse()?;
    writeln!(out, "Cheese (#) melts (*) where two of its sides touch outside air.\n")?;
    let melting_hours = Melt::new(&cheese).melting_hours()?;
    let hours = melt_hours(&cheese) as u32;
    let draw = |now: u32| -> Grid<char> {
        melting_hours.map(|&hour| {
            if hour == now {
                '*'
            } else if hour > now {
                '#'
            } else {
                '.'
            }
        })
    };
    let frames: Vec<_> = (1..=hours).map(draw).collect();
    let titles: Vec<_> = (1..=hours).map(|hour| format!("hour {hour:<5}")).collect();
    writeln!(out, "{}", titles.join("  ").trim_end())?;
    for row in 0..cheese.rows() {
        let rows: Vec<_> = frames.iter().map(|frame| String::from_iter(frame.row(row))).collect();
        writeln!(out, "{}", rows.join("  "))?;
    }
    Ok(writeln!(out, "\nmelt_hours: {hours}\n")?)
}

fn show_word_square(out: &mut impl Write) -> Result {
    writeln!(
        out,
        "A word square reads the same across and down. The words:\n{}\n",
        WORDS.join(" ")
    )?;
    writeln!(out, "smallest_word_square:")?;
    for word in smallest_word_square(&WORDS, 5).ok_or("these words make no square")? {
        let letters: Vec<_> = word.chars().map(String::from).collect();
        writeln!(out, "  {}", letters.join(" "))?;
    }
    Ok(())
}
