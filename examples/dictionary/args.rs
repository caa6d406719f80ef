//! The command line.

use crate::common::{self, layout::ListLayout};
use clap::Parser;
use gridperm::perm::Shard;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

/// Prints the word squares or rectangles of a list as it finds them.
///
/// The list has one word a line or words between commas, or is a table of words and scores, a JSON
/// array or a Hunspell dictionary. Words are folded to upper case. Built with `--features rayon`,
/// it uses every core, or RAYON_NUM_THREADS. A checkpoint needs `--features serde`.
#[derive(Parser)]
#[command(
    override_usage = "dictionary [OPTIONS] [LIST] <SIZE>",
    after_help = "Examples:
  dictionary /usr/share/dict/words 5 --containing heart
  dictionary /usr/share/dict/words 3x4 --pattern c..e/.a.. --limit 3
  dictionary scored.txt 6 --min-score 50 --first --seed 7
  dictionary scored.txt 5x5 --best 10 --no-transposes --featuring santa --show-columns
  dictionary scored.txt 6x6 --count --seconds 10 --checkpoint count.json"
)]
pub struct Args {
    /// The word list; standard input if left out
    list: PathBuf,
    /// 5 for squares that read the same across and down; 4x5 for rectangles of 4 rows and 5 columns
    size: Option<Size>,
    /// Print only the first grid, which without a seed is the smallest
    #[arg(long, group = "job", conflicts_with = "checkpoint")]
    pub first: bool,
    /// Print only how many grids there are
    #[arg(long, group = "job")]
    pub count: bool,
    /// Print only the first N grids, in order
    #[arg(long, group = "job", value_name = "N")]
    pub limit: Option<usize>,
    /// Print all grids in order, which takes one thread
    #[arg(long, group = "job")]
    pub sorted: bool,
    /// Print the N grids whose words score the most; a word with no score counts 0
    #[arg(long, group = "job", value_name = "N")]
    pub best: Option<usize>,
    /// Take grids, or break the ties of --best, in the random order of this number
    #[arg(long)]
    pub seed: Option<u64>,
    /// Print each grid's columns too
    #[arg(long)]
    pub show_columns: bool,
    /// Print each grid on one line
    #[arg(long)]
    pub one_line: bool,
    /// Let a word stand more than once in a grid
    #[arg(long)]
    pub repeats: bool,
    /// Keep only the smaller of a rectangle and its transpose
    #[arg(long)]
    pub no_transposes: bool,
    /// Fix letters: rows from the top, separated by /, with . for a blank
    #[arg(long, value_name = "ROWS")]
    pub pattern: Option<String>,
    /// Require these words, as rows or columns
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    pub containing: Vec<String>,
    /// Require these words, even if they are not in the list
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    pub featuring: Vec<String>,
    /// Leave out these words
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    pub excluding: Vec<String>,
    /// Leave out the words of this list
    #[arg(long, value_name = "FILE")]
    pub excluding_list: Vec<PathBuf>,
    /// Go on from this file if it exists, and keep the work in it at the end, a limit or Ctrl-C
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Give up after this many steps of the search
    #[arg(long)]
    pub steps: Option<u64>,
    /// Search only this part, numbered from 0; the counts of all parts add up
    #[arg(long, value_name = "INDEX/COUNT", default_value_t)]
    pub shard: Shard,
    #[command(flatten)]
    pub layout: ListLayout,
}

impl Args {
    /// The list and the size. A lone argument is the size.
    pub fn list_and_size(&self) -> common::Result<(Option<&Path>, Size)> {
        match self.size {
            Some(size) => Ok((Some(&self.list), size)),
            None => Ok((None, self.list.to_string_lossy().parse()?)),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Size {
    Square(usize),
    Rectangle(usize, usize),
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| {
            let side = text.trim().parse().ok().filter(|&side| side > 0);
            side.ok_or("expected a size after the list, such as 5 or 4x5")
        };
        match text.split_once(['x', 'X', '×']) {
            Some((rows, cols)) => Ok(Self::Rectangle(side(rows)?, side(cols)?)),
            None => side(text).map(Self::Square),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}
