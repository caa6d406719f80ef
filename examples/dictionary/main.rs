//! Word squares and rectangles from a whole dictionary.

#[path = "../common/mod.rs"]
mod common;
mod printer;

use clap::Parser;
use common::layout::{ListLayout, with_flags};
use gridperm::perm::{Limits, Shard};
use gridperm::square::{Finder, Rectangles, Squares, WordList};
use printer::Printer;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::{Duration, Instant};
use unicode_segmentation::UnicodeSegmentation;

/// Prints the word squares or rectangles of a list as it finds them.
///
/// The list has one word a line or words between commas, or is a table of words and scores, a JSON
/// array or a Hunspell dictionary. Words are folded to upper case. Built with `--features rayon`,
/// it uses every core, or RAYON_NUM_THREADS.
#[derive(Parser)]
#[command(
    override_usage = "dictionary [OPTIONS] [LIST] <SIZE>",
    after_help = "Examples:
  dictionary /usr/share/dict/words 5 --containing heart
  dictionary /usr/share/dict/words 3x4 --pattern c..e/.a.. --limit 3
  dictionary scored.txt 6 --min-score 50 --count --seconds 10"
)]
struct Args {
    /// The word list; standard input if left out
    list: PathBuf,
    /// 5 for squares that read the same across and down; 4x5 for rectangles of 4 rows and 5 columns
    size: Option<Size>,
    /// Print only the smallest grid
    #[arg(long, group = "job")]
    first: bool,
    /// Print only how many grids there are
    #[arg(long, group = "job")]
    count: bool,
    /// Print only the N smallest grids, in order
    #[arg(long, group = "job", value_name = "N")]
    limit: Option<usize>,
    /// Print all grids in order, which takes one thread
    #[arg(long, group = "job")]
    sorted: bool,
    /// Print each grid on one line
    #[arg(long)]
    one_line: bool,
    /// Let a word stand more than once in a grid
    #[arg(long)]
    repeats: bool,
    /// Fix letters: rows from the top, separated by /, with . for a blank
    #[arg(long, value_name = "ROWS")]
    pattern: Option<String>,
    /// Require these words, as rows or columns
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    containing: Vec<String>,
    /// Give up after this long
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,
    /// Give up after this many steps of the search
    #[arg(long)]
    steps: Option<u64>,
    /// Search only this part, numbered from 0; the counts of all parts add up
    #[arg(long, value_name = "INDEX/COUNT", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    layout: ListLayout,
}

impl Args {
    /// The list and the size. A lone argument is the size.
    fn list_and_size(&self) -> common::Result<(Option<&Path>, Size)> {
        match self.size {
            Some(size) => Ok((Some(&self.list), size)),
            None => Ok((None, self.list.to_string_lossy().parse()?)),
        }
    }
}

#[derive(Clone, Copy)]
enum Size {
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

fn main() -> ExitCode {
    common::run(|args: Args| {
        let (path, size) = args.list_and_size()?;
        let input = common::Input::read(path)?;
        let list = args.layout.format().parse(&input.text);
        let list = list.map_err(|error| input.blame(with_flags(error)))?;
        let (Size::Square(rows @ cols) | Size::Rectangle(rows, cols)) = size;
        for letters in [rows, cols] {
            if !list.iter().any(|word| word.graphemes(true).count() == letters) {
                return Err(
                    input.blame(format!("no word has {letters} letters; {}", summary(&list)))
                );
            }
        }
        let found = match size {
            Size::Square(_) => search(Squares::new(&list, rows), &args)?,
            Size::Rectangle(..) => search(Rectangles::new(&list, rows, cols), &args)?,
        };
        common::note(&format!("found {found}; {}", summary(&list)));
        Ok(())
    })
}

fn summary(list: &WordList) -> String {
    let aside = list.set_aside().first().map_or(String::new(), |entry| {
        let start: String = entry.chars().take(40).collect();
        format!(", set aside {} (such as {start:?})", list.set_aside().len())
    });
    format!("read {} words{aside}", list.len())
}

/// Prints what the options ask for, and gives the number of grids found.
fn search<Shape>(finder: Finder<'_, Shape>, args: &Args) -> common::Result<u64> {
    let printer = Printer::new(args.one_line);
    let format = args.layout.format();
    let mut finder = finder.allow_repeats(args.repeats).shard(args.shard);
    if let Some(pattern) = &args.pattern {
        finder = finder.pattern(format.fold(pattern).split_terminator('/'))?;
    }
    for word in &args.containing {
        finder = finder.containing(&format.fold(word))?;
    }
    let mut limits = Limits::new().cancelled_by(&printer.has_failed);
    if let Some(deadline) = args.seconds.and_then(|seconds| Instant::now().checked_add(seconds)) {
        limits = limits.deadline(deadline);
    }
    if let Some(steps) = args.steps {
        limits = limits.steps(steps);
    }
    let finder = finder.within(limits).on_progress(|done| {
        printer.flush();
        common::show_fraction(&printer.bar, done);
    });

    #[cfg(feature = "rayon")]
    let (first, count, for_each) = (Finder::par_first, Finder::par_count, Finder::par_for_each);
    #[cfg(not(feature = "rayon"))]
    let (first, count, for_each) = (Finder::first, Finder::count, Finder::for_each);

    if args.count {
        let count = count(finder)?;
        printer.bar.finish_and_clear();
        writeln!(io::stdout(), "{count}")?;
        return Ok(count);
    }
    let outcome = if args.first {
        first(finder).map(|grid| grid.iter().for_each(|rows| printer.print(rows)))
    } else if let Some(limit) = args.limit {
        finder.into_iter().take(limit).try_for_each(|rows| rows.map(|rows| printer.print(&rows)))
    } else if args.sorted {
        finder.for_each(|rows| printer.print(rows))
    } else {
        for_each(finder, |rows: &[&str]| printer.print(rows))
    };
    printer.finish(outcome)
}
