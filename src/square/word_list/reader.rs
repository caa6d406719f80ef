//! From the lines of a list to its entries.

use super::entry::Entry;
use super::error::WordListError as Error;
use super::fold::is_word;
use super::json;
use super::layout::ListLayout;
use super::score::{self, is_number};
use super::table::{self, LayoutGuess, TableRow};
use crate::text::{self, Line, SEPARATORS, excerpt, is_padding};

/// A title and a header: the lines that may stand above even the shortest table.
const USUAL_LINES_ABOVE_TABLE: usize = 2;

/// What the caller has stated about a list.
#[derive(Clone, Copy, Default)]
pub(super) struct ReadOptions {
    pub layout: Option<ListLayout>,
    pub skip_lines: usize,
    pub min_score: Option<f64>,
}

/// Every entry of `text` in order, with each word spelled by `fold`.
pub(super) fn read(
    text: &str,
    options: ReadOptions,
    fold: &dyn Fn(&str) -> String,
) -> Result<Vec<Entry>, Error> {
    let json =
        options.layout.is_none().then(|| json::to_fields(text, options.skip_lines)).flatten();
    let lines = text::lines(json.as_deref().unwrap_or(text)).skip(options.skip_lines);
    // Notes are comments, titles and headers. They are set aside, and never count against the list.
    let is_comment = |line: &Line| line.text.trim_start().starts_with('#');
    let (mut notes, mut lines): (Vec<_>, Vec<_>) =
        lines.filter(|line| !line.is_blank()).partition(is_comment);
    let mut layout = options.layout.or(json.as_ref().and(Some(ListLayout::EveryField)));
    if layout.is_none() && is_hunspell(&lines) {
        notes.push(lines.remove(0));
        layout = lines.iter().any(|line| line.text.contains('/')).then_some(ListLayout::Stem);
    }

    let mut entries = read_rows(&table::rows(lines), layout, options, fold, &mut notes)?;
    if !notes.is_empty() {
        let note = |line: &Line| Entry {
            line: line.number,
            text: line.content().to_owned(),
            is_word: false,
        };
        entries.extend(notes.iter().map(note));
        entries.sort_by_key(|entry| entry.line);
    }
    if json.is_some() {
        for entry in entries.iter_mut().filter(|entry| !entry.is_word) {
            entry.text = json::restore_quotes(&entry.text);
        }
    }
    Ok(entries)
}

/// The entries of `rows`, in `layout` or else in one that is guessed. A title or header goes to
/// `notes`.
fn read_rows<'a>(
    rows: &[TableRow<'a>],
    layout: Option<ListLayout>,
    options: ReadOptions,
    fold: &dyn Fn(&str) -> String,
    notes: &mut Vec<Line<'a>>,
) -> Result<Vec<Entry>, Error> {
    let LayoutGuess { layout, header_line } = match layout {
        Some(layout) => LayoutGuess { layout, header_line: None },
        None => table::guess_layout(rows, options.min_score.is_some())?,
    };
    let rows = match header_line {
        Some(header_line) => rows_below(header_line, rows, notes)?,
        None => rows,
    };

    let mut entries = Vec::with_capacity(rows.len());
    for row in rows {
        let line = row.line().number;
        if row.is_one_word() && !matches!(layout, ListLayout::Columns { .. }) {
            entries.push(Entry { line, text: fold(row.line().text), is_word: true });
            continue;
        }
        for_each_entry(row, layout, |text, may_be_word| {
            let is_word = may_be_word && is_word(text);
            let text = if is_word { fold(text) } else { text.to_owned() };
            entries.push(Entry { line, text, is_word });
        });
    }
    check(&entries, options.layout.is_none())?;
    if let Some(min_score) = options.min_score {
        let ListLayout::Columns { score: Some(col), .. } = layout else {
            return Err(Error::NoScores);
        };
        score::keep_at_least(min_score, &mut entries, rows.iter().map(|row| row.get(col)))?;
    }
    Ok(entries)
}

/// The rows below a table's header. The header and all above it go to `notes`.
fn rows_below<'r, 'a>(
    header_line: usize,
    rows: &'r [TableRow<'a>],
    notes: &mut Vec<Line<'a>>,
) -> Result<&'r [TableRow<'a>], Error> {
    let (top, body) = rows.split_at(rows.partition_point(|row| row.line().number <= header_line));
    // If more would be set aside than read, this may be a plain list with a few numbers at its end.
    if top.len() > body.len() + USUAL_LINES_ABOVE_TABLE {
        return Err(Error::WordsOrScores { line: header_line });
    }
    notes.extend(top.iter().map(TableRow::line));
    Ok(body)
}

/// Whether the first line counts the words, exactly or, as in Hunspell's lists with flags, roughly.
fn is_hunspell(lines: &[Line]) -> bool {
    let [count, rest @ ..] = lines else { return false };
    let has_flags = || rest.iter().any(|line| line.text.contains('/'));
    count.content().parse().is_ok_and(|count: usize| count == rest.len() || has_flags())
        && rest.first().is_some_and(|line| !is_number(line.content()))
}

/// Gives `visit` each entry of a row, and whether it stands where a word may. A table has one a
/// row.
fn for_each_entry<'a>(
    row: &TableRow<'a>,
    layout: ListLayout,
    mut visit: impl FnMut(&'a str, bool),
) {
    let text = row.line().content();
    let stem = |entry: &'a str| entry.split(['/', '\t']).next().filter(|stem| !stem.is_empty());
    let only = match layout {
        ListLayout::EveryWord => return row.line().words().for_each(|word| visit(word, true)),
        ListLayout::EveryField if text.contains('"') => {
            return (0..row.fields().len())
                .filter_map(|col| row.get(col))
                .for_each(|f| visit(f, true));
        }
        ListLayout::EveryField => {
            let fields = text.split(SEPARATORS).map(|field| field.trim_matches(is_padding));
            return fields.filter(|field| !field.is_empty()).for_each(|field| visit(field, true));
        }
        ListLayout::FirstWord => {
            row.line().words().next().filter(|_| !text.starts_with(';')).and_then(stem)
        }
        // Hunspell's notes on grammar are like `po:noun`.
        ListLayout::Stem => stem(text)
            .and_then(|stem| if stem.contains(':') { stem.split(' ').next() } else { Some(stem) }),
        ListLayout::Columns { word, score } => {
            row.get(word).filter(|_| score.and_then(|col| row.get(col)).is_none_or(is_number))
        }
    };
    visit(only.unwrap_or(text), only.is_some());
}

/// Refuses a list that gave no words or, if its layout was guessed, mostly other text.
fn check(all: &[Entry], is_guessed: bool) -> Result<(), Error> {
    let words = |entries: &[Entry]| entries.iter().filter(|entry| entry.is_word).count();
    let Some(aside) = all.iter().find(|entry| !entry.is_word) else {
        return if all.is_empty() { Err(Error::Empty) } else { Ok(()) };
    };
    let entries = all.len() - words(all);
    let line = aside.line;
    let first = excerpt(&aside.text);
    // Definitions have commas too, so lines count as well as entries. One more is allowed, for a
    // title.
    let lines = all.chunk_by(|a, b| a.line == b.line);
    let doubtful = lines.clone().filter(|line| !line[0].is_word || 2 * words(line) <= line.len());
    if entries == all.len() {
        Err(Error::NoPlainWords { entries, line, first })
    } else if is_guessed
        && (2 * entries > all.len() + 1 || 2 * doubtful.count() > lines.count() + 1)
    {
        Err(Error::MostlySetAside { entries, line, first })
    } else {
        Ok(())
    }
}
