//! Word squares and rectangles from a whole dictionary.

mod args;
mod checkpoint;
#[path = "../common/mod.rs"]
mod common;
mod printer;

use args::{Args, Size};
use common::layout::with_flags;
use gridperm::perm::{Limited, Limits, Outcome};
use gridperm::square::{
    Finder, GridCheckpoint, ListFormat, Rectangles, ResumableFinder, ResumeError, Squares,
    WordList, WordListError,
};
use printer::Printer;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Instant;
use unicode_segmentation::UnicodeSegmentation;

type Scores<'a> = HashMap<&'a str, f64>;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let (path, size) = args.list_and_size()?;
        let input = common::Input::read(path)?;
        let format = args.layout.format();
        let list = format.parse(&input.text).map_err(|error| input.blame(with_flags(error)))?;
        let scores = match args.best {
            Some(_) => list.scores().map_err(|error| input.blame(error))?,
            None => Scores::new(),
        };
        let theme = Vec::from_iter(args.featuring.iter().map(|word| format.fold(word)));
        let (Size::Square(rows @ cols) | Size::Rectangle(rows, cols)) = size;
        for letters in [rows, cols] {
            if !list.iter().chain(&theme).any(|word| word.graphemes(true).count() == letters) {
                return Err(
                    input.blame(format!("no word has {letters} letters; {}", summary(&list)))
                );
            }
        }
        let found = match size {
            Size::Square(_) => {
                search(constrain(Squares::new(&list, rows), &theme, &args)?, &scores, &args)?
            }
            Size::Rectangle(..) => {
                let all = Rectangles::new(&list, rows, cols).allow_transposes(!args.no_transposes);
                search(constrain(all, &theme, &args)?, &scores, &args)?
            }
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

/// Applies the options that say which grids are wanted.
fn constrain<'a, GridKind>(
    finder: Finder<'a, GridKind>,
    theme: &'a [String],
    args: &Args,
) -> common::Result<Finder<'a, GridKind>> {
    let format = args.layout.format();
    let mut finder = finder.allow_repeats(args.repeats).shard(args.shard);
    if !(args.first || args.sorted || args.limit.is_some()) {
        finder = finder.any_order();
    }
    if let Some(seed) = args.seed {
        finder = finder.seed(seed);
    }
    finder = finder.excluding(args.excluding.iter().map(|word| format.fold(word)))?;
    for path in &args.excluding_list {
        let input = common::Input::read(Some(path))?;
        // It is spelled as the main list is, but has a layout of its own.
        match ListFormat::new().fold_with(|word| format.fold(word)).parse(&input.text) {
            Ok(words) => finder = finder.excluding(words)?,
            Err(WordListError::Empty) => {}
            Err(error) => return Err(input.blame(error)),
        }
    }
    for word in theme {
        finder = finder.featuring(word)?;
    }
    if let Some(pattern) = &args.pattern {
        finder = finder.pattern(format.fold(pattern).split_terminator('/'))?;
    }
    for word in &args.containing {
        finder = finder.containing(&format.fold(word))?;
    }
    Ok(finder)
}

/// Prints what the options ask for, and gives the number of grids found.
fn search<GridKind>(
    finder: Finder<'_, GridKind>,
    scores: &Scores,
    args: &Args,
) -> common::Result<u64> {
    let stop = Arc::new(AtomicBool::new(false));
    if args.checkpoint.is_some() || args.best.is_some() {
        // There is work to keep or to print, so only a second signal ends the program at once.
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, stop.clone())
                .and_then(|_| signal_hook::flag::register(signal, stop.clone()))
                .map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        }
    }
    let mut limits = Limits::new().cancelled_by(&stop);
    if let Some(deadline) = args.seconds.and_then(|seconds| Instant::now().checked_add(seconds)) {
        limits = limits.deadline(deadline);
    }
    if let Some(steps) = args.steps {
        limits = limits.steps(steps);
    }
    let printer = Printer::new(args, &stop);
    let finder = finder.within(limits).on_progress(|done| {
        printer.flush();
        common::show_fraction(&printer.bar, done);
    });

    let file = args.checkpoint.as_deref().map(checkpoint::File);
    let mut checkpoint = file.map_or(Ok(GridCheckpoint::new()), checkpoint::File::open)?;
    let outcome = answer(finder, &mut checkpoint, scores, args, &printer).map_err(|error| {
        file.map_or(error.into(), |file| file.blame(format!("{error}; delete it to start anew")))
    })?;
    // A checkpoint is saved only once the grids that it has passed are written.
    printer.finish()?;
    file.map_or(Ok(()), |file| file.save(&checkpoint))?;

    let found = outcome.so_far;
    if let Some(reason) = outcome.gave_up {
        let hint = if file.is_some() { "; run the same command to go on" } else { "" };
        return Err(format!("{reason}, having found {found}{hint}").into());
    }
    if args.count {
        writeln!(io::stdout(), "{found}")?;
    }
    Ok(found)
}

/// Runs the search, prints its grids, and gives their number.
fn answer<GridKind>(
    finder: Finder<'_, GridKind, Limited>,
    checkpoint: &mut GridCheckpoint,
    scores: &Scores,
    args: &Args,
    printer: &Printer,
) -> Result<Outcome<u64>, ResumeError> {
    use ResumableFinder as Run;
    #[cfg(feature = "rayon")]
    let (first, count, for_each, best) =
        (Finder::par_first, Run::par_count, Run::par_for_each, Run::par_best);
    #[cfg(not(feature = "rayon"))]
    let (first, count, for_each, best) = (Finder::first, Run::count, Run::for_each, Run::best);

    let print = |rows: &[&str]| printer.print(rows, None);
    if args.first {
        let grid = first(finder);
        grid.iter().flatten().for_each(|rows| printer.print(rows, None));
        return Ok(Outcome { so_far: grid.iter().flatten().count() as u64, gave_up: grid.err() });
    }
    let finder = finder.resume(checkpoint);
    if args.count {
        count(finder)
    } else if let Some(n) = args.best {
        let outcome = best(finder, n, |word: &str| scores.get(word).copied().unwrap_or(0.0))?;
        outcome.so_far.iter().for_each(|grid| printer.print(&grid.rows, Some(grid.score)));
        Ok(Outcome { so_far: outcome.so_far.len() as u64, gave_up: outcome.gave_up })
    } else if args.limit == Some(0) {
        Ok(Outcome { so_far: 0, gave_up: None })
    } else if let Some(limit) = args.limit {
        let mut printed = 0;
        let outcome = finder.try_for_each(|rows| {
            print(rows);
            printed += 1;
            if printed < limit { Ok(()) } else { Err(()) }
        })?;
        Ok(Outcome { so_far: printed as u64, gave_up: outcome.gave_up })
    } else if args.sorted {
        finder.for_each(print)
    } else {
        for_each(finder, print)
    }
}

#[cfg(all(test, feature = "serde"))]
mod tests {
    use super::*;
    use clap::Parser;
    use std::{env, fs, process};

    #[test]
    fn a_count_goes_on_from_its_checkpoint_file() {
        let path = env::temp_dir().join(format!("gridperm-checkpoint-{}.json", process::id()));
        let file = path.to_str().unwrap();
        let line = ["dictionary", "3", "--count", "--steps", "5", "--checkpoint", file];
        let args = Args::parse_from(line);
        let count = |words: &[&str]| {
            search(Squares::new(words, 3), &Scores::new(), &args).map_err(|e| e.to_string())
        };
        let words = ["bat", "are", "ten", "bit", "ice", "cat", "tea", "ate", "net", "ore", "cot"];

        assert!(count(&words).unwrap_err().ends_with("run the same command to go on"));
        let saved = fs::read(&path).unwrap();
        assert!(count(&words[1..]).unwrap_err().ends_with("delete it to start anew"));
        assert_eq!(fs::read(&path).unwrap(), saved);

        let total = Squares::new(&words, 3).count();
        assert!(total > 1);
        assert_eq!((0..100).find_map(|_| count(&words).ok()), Some(total));

        fs::write(&path, &saved[..saved.len() / 2]).unwrap();
        assert!(count(&words).unwrap_err().contains("not a usable checkpoint"));
        fs::remove_file(&path).unwrap();
    }
}
