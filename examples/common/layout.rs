//! The flags that state how a file is laid out.

use super::{Input, Result};
use clap::{Args, ValueEnum};
use gridperm::Grid;
use gridperm::grid::{GridFormat, Header};
use gridperm::square::ListFormat;
use std::fmt::Display;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Layout of the text")]
pub struct GridLayout {
    /// The size header that the rows are below
    #[arg(long)]
    header: Option<HeaderFlag>,
    /// Pass over so many lines at the top
    #[arg(long, value_name = "COUNT", default_value_t)]
    skip_lines: usize,
    /// Pass over so many fields at the start of each row
    #[arg(long, value_name = "COUNT", default_value_t)]
    skip_cols: usize,
    /// Fill short rows and empty fields with 0
    #[arg(long)]
    pad: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HeaderFlag {
    None,
    RowsFirst,
    WidthFirst,
    Side,
}

impl GridLayout {
    pub fn format<T: Clone + Default>(&self) -> GridFormat<T> {
        let format = GridFormat::new().skip_lines(self.skip_lines).skip_cols(self.skip_cols);
        let format = if self.pad { format.pad(T::default()) } else { format };
        match self.header {
            None => format,
            Some(HeaderFlag::None) => format.header(Header::None),
            Some(HeaderFlag::RowsFirst) => format.header(Header::RowsFirst),
            Some(HeaderFlag::WidthFirst) => format.header(Header::WidthFirst),
            Some(HeaderFlag::Side) => format.header(Header::Side),
        }
    }

    pub fn read_flags(&self, input: &Input) -> Result<Grid<bool>> {
        self.format().parse(&input.text).map_err(|error| input.blame(with_flags(error)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Layout and spelling of the list")]
pub struct ListLayout {
    /// Take the first word of each line
    #[arg(long, group = "words")]
    first_word: bool,
    /// Take every word of each line
    #[arg(long, group = "words")]
    every_word: bool,
    /// Take the word, and any score, from these columns, numbered from 0
    #[arg(long, group = "words", value_name = "WORD[,SCORE]", value_parser = columns)]
    columns: Option<(usize, Option<usize>)>,
    /// Pass over so many lines at the top
    #[arg(long, value_name = "COUNT", default_value_t)]
    skip_lines: usize,
    /// Drop the words of a scored list that score less
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    min_score: Option<f64>,
    /// Drop accents and vowel points
    #[arg(long)]
    without_accents: bool,
    /// Fold as Turkish does: i to İ, and ı to I
    #[arg(long)]
    turkish: bool,
}

fn columns(text: &str) -> std::result::Result<(usize, Option<usize>), std::num::ParseIntError> {
    match text.split_once(',') {
        Some((word, score)) => Ok((word.parse()?, Some(score.parse()?))),
        None => Ok((text.parse()?, None)),
    }
}

impl ListLayout {
    pub fn format(&self) -> ListFormat<'static> {
        let mut format = ListFormat::new().skip_lines(self.skip_lines);
        if self.first_word {
            format = format.first_word();
        } else if self.every_word {
            format = format.every_word();
        } else if let Some((word, score)) = self.columns {
            format = format.columns(word, score);
        }
        if let Some(min_score) = self.min_score {
            format = format.min_score(min_score);
        }
        if self.turkish {
            format = format.fold_with(|word| word.replace('i', "İ").to_uppercase());
        }
        if self.without_accents { format.without_accents() } else { format }
    }
}

/// The library's message, with its options spelled as the flags above.
pub fn with_flags(error: impl Display) -> String {
    let options = ["header", "skip_lines", "pad", "first_word", "every_word", "columns"];
    options.iter().fold(error.to_string(), |message, option| {
        message.replace(&format!("`{option}`"), &format!("--{}", option.replace('_', "-")))
    })
}
