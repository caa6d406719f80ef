//! A puzzle made ready to search: its words in tries, and the rules on using them.
//!
//! A line with fixed letters gets a root of its own, over just the words that match. So a pattern
//! prunes from the first row on, and the kernels know nothing of it.

use super::lexicon::Lexicon;
use super::matches::Matches;
use super::pattern::{Frame, Line, Pattern};
use super::poller::Poller;
use super::puzzle::Puzzle;
use super::required::Required;
use super::trie::Trie;
use crate::perm::GaveUp;

pub(super) struct Index {
    pub rows: usize,
    pub cols: usize,
    pub across: Trie,
    /// The columns' words, where they are of another length.
    down: Option<Trie>,
    /// The root of each row, then of each column unless the grid is symmetric.
    pub roots: Vec<u32>,
    /// How often each distinct word may be used, unless repeats are allowed.
    pub copies: Option<Vec<u32>>,
    pub required: Vec<Required>,
    /// By entry. Empty if no word is required.
    pub is_required: Vec<bool>,
    /// The most required words that columns can be, other than those that are rows.
    pub required_down: usize,
    /// With no constraint, a word has one number in a trie and the last rows can be counted in bulk.
    pub unconstrained: bool,
}

impl Index {
    /// The index and the text of each word across, unless there is plainly no solution.
    pub fn new<'a>(
        mut puzzle: Puzzle<'a>,
        poller: &mut Poller<'_>,
    ) -> Result<Option<(Self, Vec<&'a str>)>, GaveUp> {
        let lexicon = puzzle.take_lexicon(poller)?;
        let frame = puzzle.frame;
        let Frame { rows, cols, symmetric } = frame;
        let listed = || lexicon.copies.iter().map(|&copies| copies as usize).sum::<usize>();
        if lexicon.missing_length.is_some() || (!puzzle.repeats && listed() < frame.lines()) {
            return Ok(None);
        }

        let mut roots = vec![0; frame.lines()];
        let mut trie_of = |len| match &puzzle.pattern {
            Some(pattern) => patterned_trie(&lexicon, pattern, len, &mut roots, poller),
            None => {
                let entries = match rows == cols {
                    true => (0..lexicon.words.len() as u32).collect(),
                    false => lexicon.of_length(len).collect(),
                };
                Trie::new(&lexicon, entries, &[0], poller).map(Some)
            }
        };
        let Some(across) = trie_of(cols)? else { return Ok(None) };
        let down = if rows == cols { None } else { trie_of(rows)? };
        if rows != cols && down.is_none() {
            return Ok(None);
        }

        let mut required = Vec::new();
        let mut is_required = Vec::new();
        for &entry in puzzle.required.values().flatten() {
            let mut letters = Vec::new();
            lexicon.spell(entry, |code| letters.push(code));
            required.push(Required { entry, letters });
            is_required.resize(lexicon.words.len(), false);
            is_required[entry as usize] = true;
        }
        let required_down = match puzzle.required.get(&rows) {
            Some(entries) if !symmetric => entries.len().min(cols),
            _ => 0,
        };
        let unconstrained = puzzle.pattern.is_none() && required.is_empty();
        let texts = match unconstrained && rows == cols {
            true => lexicon.words,
            false => {
                let mut texts = Vec::with_capacity(across.entries.len());
                poller.in_batches(across.entries.len(), 1, |batch| {
                    texts.extend(across.entries[batch].iter().map(|&e| lexicon.words[e as usize]));
                })?;
                texts
            }
        };
        let copies = (!puzzle.repeats).then_some(lexicon.copies);
        let index = Self {
            rows,
            cols,
            across,
            down,
            roots,
            copies,
            required,
            is_required,
            required_down,
            unconstrained,
        };
        Ok(Some((index, texts)))
    }

    #[inline(always)]
    pub fn down(&self) -> &Trie {
        self.down.as_ref().unwrap_or(&self.across)
    }

    #[inline(always)]
    pub fn entry(&self, word: u32) -> u32 {
        self.across.entries[word as usize]
    }

    /// Whether a second use of `entry` is one too many.
    #[inline(always)]
    pub fn is_single(&self, entry: u32) -> bool {
        self.copies.as_ref().is_some_and(|copies| copies[entry as usize] == 1)
    }
}

/// A trie with a group for each different line of `len` letters, whose `roots` it fills in. `None`
/// if a line matches no word.
fn patterned_trie(
    lexicon: &Lexicon<'_>,
    pattern: &Pattern,
    len: usize,
    roots: &mut [u32],
    poller: &mut Poller<'_>,
) -> Result<Option<Trie>, GaveUp> {
    let places = pattern.of_length(len);
    let lines: &[Line] = &pattern.distinct[places.clone()];
    let mut matches = Matches::new(lexicon, lines, lexicon.of_length(len).collect());
    let mut groups = vec![0; lines.len()];
    let mut entries = Vec::new();
    let mut starts = Vec::new();
    while let Some((line, found)) = matches.next(poller)? {
        groups[line] = starts.len() as u32;
        starts.push(entries.len() as u32);
        entries.extend(found);
        assert!(entries.len() < u32::MAX as usize, "2^32 matches of a pattern are too many");
    }
    if starts.len() < lines.len() {
        return Ok(None);
    }
    for (root, place) in roots.iter_mut().zip(&pattern.places) {
        if places.contains(place) {
            *root = groups[place - places.start];
        }
    }
    Trie::new(lexicon, entries, &starts, poller).map(Some)
}
