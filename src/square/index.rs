//! A puzzle made ready to search: its words in tries, and the rules on using them.
//!
//! A line with fixed letters gets a root of its own, over just the words that match. So a pattern
//! prunes from the first row on, and the kernels know nothing of it.

use super::alphabet::Alphabet;
use super::puzzle::{Line, Puzzle};
use super::trie::Trie;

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
    /// With no constraint, a word has one number in a trie and the last rows can be counted in bulk.
    pub unconstrained: bool,
}

/// A word that must appear.
pub(super) struct Required {
    pub entry: u32,
    pub letters: Vec<u32>,
}

impl Index {
    /// The index and the text of each word across, unless there is plainly no solution.
    pub fn new(mut puzzle: Puzzle<'_>) -> Option<(Self, Vec<&str>)> {
        if puzzle.missing_length().is_some() {
            return None;
        }
        let Puzzle { rows, cols, symmetric, repeats, .. } = puzzle;
        let lines = if symmetric { rows } else { rows + cols };
        if !repeats && puzzle.words.len() < lines {
            return None;
        }
        let copies = sort_and_merge(&mut puzzle.words);
        let (words, alphabet) = (&puzzle.words[..], Alphabet::of(&puzzle.words));

        let mut roots = Vec::with_capacity(lines);
        let (across, down) = if rows == cols && puzzle.fixed.is_empty() {
            roots.resize(lines, 0);
            (Trie::new(words, (0..words.len() as u32).collect(), &[0], &alphabet), None)
        } else {
            let lines: Vec<_> = puzzle.lines().collect();
            let (across, down) = lines.split_at(if rows == cols { lines.len() } else { rows });
            let mut plant = |lines| plant(words, lines, &alphabet, &mut roots);
            (plant(across), (rows != cols).then(|| plant(down)))
        };
        let required = puzzle.required.iter().map(|word| Required {
            entry: words.partition_point(|other| other < word) as u32,
            letters: word.chars().map(|letter| alphabet.code(letter)).collect(),
        });
        let required: Vec<_> = required.collect();
        let unconstrained = puzzle.fixed.is_empty() && required.is_empty();
        let texts = match unconstrained && rows == cols {
            true => puzzle.words,
            false => across.entries.iter().map(|&entry| words[entry as usize]).collect(),
        };
        let copies = (!repeats).then_some(copies);
        Some((Self { rows, cols, across, down, roots, copies, required, unconstrained }, texts))
    }

    #[inline(always)]
    pub fn down(&self) -> &Trie {
        self.down.as_ref().unwrap_or(&self.across)
    }

    #[inline(always)]
    pub fn entry(&self, word: u32) -> u32 {
        self.across.entries[word as usize]
    }

    /// Whether a copy of `word` is left over from the rows of `path`.
    #[inline]
    pub fn has_spare(&self, path: &[u32], word: u32) -> bool {
        let Some(copies) = &self.copies else { return true };
        let entry = self.entry(word);
        let used = path.iter().filter(|&&row| self.entry(row) == entry).count();
        used < copies[entry as usize] as usize
    }

    /// Whether a second use of `entry` is one too many.
    #[inline(always)]
    pub fn is_single(&self, entry: u32) -> bool {
        self.copies.as_ref().is_some_and(|copies| copies[entry as usize] == 1)
    }

    /// Whether `required` is one of the rows of `path`.
    pub fn is_row(&self, path: &[u32], required: &Required) -> bool {
        path.iter().any(|&row| self.entry(row) == required.entry)
    }

    /// Whether column `col` of `path` is how `required` starts.
    pub fn starts_column(&self, path: &[u32], col: usize, required: &Required) -> bool {
        path.iter().zip(&required.letters).all(|(&row, &c)| self.across.letter(row, col) == c)
    }
}

/// Sorts `words`, drops repeats, and returns how often each was there.
fn sort_and_merge(words: &mut Vec<&str>) -> Vec<u32> {
    assert!(u32::try_from(words.len()).is_ok_and(|n| n < u32::MAX), "2^32 words are too many");
    if words.is_sorted_by(|one, other| one < other) {
        return vec![1; words.len()];
    }
    // Eight bytes as a number settle nearly every comparison.
    let head =
        |word: &str| word.bytes().zip((0..8).rev()).map(|(b, i)| u64::from(b) << (8 * i)).sum();
    let mut keyed: Vec<(u64, &str)> = words.iter().map(|&word| (head(word), word)).collect();
    keyed.sort_unstable();
    words.clear();
    let mut copies = Vec::with_capacity(keyed.len());
    for equal in keyed.chunk_by(PartialEq::eq) {
        words.push(equal[0].1);
        copies.push(equal.len() as u32);
    }
    copies
}

/// A trie with a group for each different line, whose roots it adds to `roots`. Every line must
/// match a word.
fn plant(words: &[&str], lines: &[Line], alphabet: &Alphabet, roots: &mut Vec<u32>) -> Trie {
    let (mut groups, mut entries, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines {
        let known = groups.iter().position(|&group| group == line);
        roots.push(known.unwrap_or(groups.len()) as u32);
        if known.is_none() {
            groups.push(line);
            starts.push(entries.len() as u32);
            entries.extend((0..words.len() as u32).filter(|&i| line.matches(words[i as usize])));
        }
    }
    Trie::new(words, entries, &starts, alphabet)
}
