//! A puzzle made ready to search: its words in tries, and the rules on using them.
//!
//! A slot with fixed letters gets a trie root of its own, over just the words that match. So a
//! pattern prunes from the first row on, and the kernels need no code for it.
//!
//! In the kernels a *word* is a [`WordId`]. Under a pattern, several words may be the same term of
//! the lexicon, so the rules on using words go by [`TermId`].

pub(super) mod layer;
mod letter_table;
pub(super) mod node_scores;
pub(super) mod trie;
mod trie_builder;
mod wide;

use crate::perm::GaveUp;
use crate::square::ids::{LetterCode, NodeId, TermId, WordId};
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use crate::square::puzzle::Puzzle;
use crate::square::puzzle::dimensions::Dimensions;
use crate::square::puzzle::pattern::WordGroups;
use std::sync::Arc;
use trie::Trie;

pub(crate) struct Index {
    size: Dimensions,
    across: Trie,
    /// The columns' words, where they are of another length.
    down: Option<Box<Trie>>,
    /// The root of each slot in its trie.
    roots: Vec<NodeId>,
    /// How often each term may be used, unless repeats are allowed.
    copies: Option<Vec<u32>>,
    required: Vec<RequiredWord>,
    /// By term. Empty if no word is required.
    is_required: Vec<bool>,
    required_columns: usize,
    has_pattern_or_required: bool,
}

/// A word that every grid must have.
pub(crate) struct RequiredWord {
    pub term: TermId,
    pub letters: Vec<LetterCode>,
}

/// An index, and the text of each word that can be one of the caller's rows. Only the index is needed while searching.
type IndexAndTexts<'a> = (Arc<Index>, Vec<&'a str>);

impl Index {
    /// Indexes `lexicon`, the words of `puzzle`, unless there is plainly no solution.
    pub fn new<'a>(
        puzzle: &Puzzle<'a>,
        lexicon: Lexicon<'a>,
        poller: &mut Poller<'_>,
    ) -> Result<Option<IndexAndTexts<'a>>, GaveUp> {
        let size = puzzle.dimensions();
        let Dimensions { rows, cols, .. } = size;
        if lexicon.missing_length().is_some()
            || (!puzzle.allows_repeats() && lexicon.listed() < size.slots())
        {
            return Ok(None);
        }

        let mut roots = vec![0; size.slots()];
        let mut trie_of = |len| build_trie(puzzle, &lexicon, len, &mut roots, poller);
        let Some(across) = trie_of(cols)? else { return Ok(None) };
        let down = if rows == cols { None } else { trie_of(rows)?.map(Box::new) };
        if rows != cols && down.is_none() {
            return Ok(None);
        }

        let required = puzzle.required().map(|word| RequiredWord::new(&lexicon, word, poller));
        let required = required.collect::<Result<Vec<_>, _>>()?;
        let mut is_required =
            vec![false; if required.is_empty() { 0 } else { lexicon.words().len() }];
        required.iter().for_each(|word| is_required[word.term as usize] = true);
        let fit_down = required.iter().filter(|word| word.letters.len() == rows).count();

        let (mut texts, copies) = lexicon.into_words_and_copies();
        // Otherwise each word across has the number of its term.
        if puzzle.pattern().is_some() || rows != cols {
            let trie = down.as_deref().filter(|_| puzzle.is_laid_flat()).unwrap_or(&across);
            texts = texts_of(trie.terms(), &texts, poller)?;
        }
        let index = Self {
            size,
            across,
            down,
            roots,
            copies: (!puzzle.allows_repeats()).then_some(copies),
            has_pattern_or_required: puzzle.pattern().is_some() || !required.is_empty(),
            required,
            is_required,
            required_columns: if size.is_word_square { 0 } else { fit_down.min(cols) },
        };
        Ok(Some((Arc::new(index), texts)))
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    #[inline(always)]
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    #[inline(always)]
    pub fn is_word_square(&self) -> bool {
        self.size.is_word_square
    }

    /// The words that can be rows.
    #[inline(always)]
    pub fn across(&self) -> &Trie {
        &self.across
    }

    /// The words that can be columns. If the sides are equal, this is the trie across.
    #[inline(always)]
    pub fn down(&self) -> &Trie {
        self.down.as_deref().unwrap_or(&self.across)
    }

    #[inline(always)]
    pub fn row_roots(&self) -> &[NodeId] {
        &self.roots[..self.size.rows]
    }

    pub fn column_roots(&self) -> &[NodeId] {
        &self.roots[self.size.slot_of_column(0)..]
    }

    /// The term of a word across.
    #[inline(always)]
    pub fn term(&self, word: WordId) -> TermId {
        self.across.term(word)
    }

    /// How often each term may be used, or `None` if repeats are allowed.
    #[inline(always)]
    pub fn copies(&self) -> Option<&[u32]> {
        self.copies.as_deref()
    }

    #[inline(always)]
    pub fn limits_repeats(&self) -> bool {
        self.copies.is_some()
    }

    /// Whether `term` may be used only once.
    #[inline(always)]
    pub fn is_single_use(&self, term: TermId) -> bool {
        self.copies().is_some_and(|copies| copies[term as usize] == 1)
    }

    #[inline(always)]
    pub fn required(&self) -> &[RequiredWord] {
        &self.required
    }

    #[inline(always)]
    pub fn is_required(&self, term: TermId) -> bool {
        self.is_required.get(term as usize) == Some(&true)
    }

    /// The most required words that can be columns without being rows.
    pub fn required_columns(&self) -> usize {
        self.required_columns
    }

    /// The number of terms if some rule needs their uses counted, or else 0.
    pub fn terms_to_track(&self) -> usize {
        self.copies().map_or(self.is_required.len(), <[u32]>::len)
    }

    /// Whether a letter is fixed or a word is required. If not, each term is one word of a trie,
    /// and the last rows can be counted in bulk.
    #[inline(always)]
    pub fn has_pattern_or_required(&self) -> bool {
        self.has_pattern_or_required
    }
}

impl RequiredWord {
    fn new(lexicon: &Lexicon<'_>, word: &str, poller: &mut Poller<'_>) -> Result<Self, GaveUp> {
        poller.poll(word.len() * lexicon.words().len().bit_width() as usize)?;
        let term = lexicon.find(word).expect("a required word is listed");
        let mut letters = Vec::new();
        lexicon.for_each_code(term, |code| letters.push(code));
        Ok(Self { term, letters })
    }
}

/// The trie for the slots of `len` letters, whose `roots` it sets. `None` if a slot matches no
/// word.
#[inline(always)]
fn build_trie(
    puzzle: &Puzzle<'_>,
    lexicon: &Lexicon<'_>,
    len: usize,
    roots: &mut [NodeId],
    poller: &mut Poller<'_>,
) -> Result<Option<Trie>, GaveUp> {
    let Some(pattern) = puzzle.pattern() else {
        let terms = match puzzle.dimensions().rows == puzzle.dimensions().cols {
            true => (0..lexicon.words().len() as u32).collect(),
            false => lexicon.of_length(len).collect(),
        };
        return Trie::new(lexicon, terms, &[0], poller).map(Some);
    };
    let groups = pattern.group_matches(lexicon, len, roots, poller)?;
    groups
        .map(|WordGroups { terms, starts }| Trie::new(lexicon, terms, &starts, poller))
        .transpose()
}

fn texts_of<'a>(
    terms: &[TermId],
    words: &[&'a str],
    poller: &mut Poller<'_>,
) -> Result<Vec<&'a str>, GaveUp> {
    let mut texts = Vec::with_capacity(terms.len());
    poller.in_batches(terms.len(), 1, |batch| {
        texts.extend(terms[batch].iter().map(|&term| words[term as usize]));
    })?;
    Ok(texts)
}
