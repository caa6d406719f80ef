//! The words of one length, sorted, with a trie whose nodes know the letters of several positions.
//!
//! Several groups of words can stand one after another, each under its own root.

use super::layer::{Layer, Layers};
use super::letter_table::LetterTable;
use super::trie_builder::{build_layers, build_wide_layers};
use super::wide::{WideBranches, WideLayer};
use crate::perm::GaveUp;
use crate::square::ids::{LetterCode, NodeId, TermId, WordId};
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;

pub(crate) struct Trie {
    /// Each word's term in the lexicon.
    terms: Vec<TermId>,
    letters: LetterTable,
    layers: Layers,
    /// By letters remaining, from 1 up. Empty unless the alphabet is wide.
    wide_layers: Vec<WideLayer>,
}

impl Trie {
    /// Each group of `terms` starts at one of `starts`, and is sorted. Group `i` gets root `i`.
    #[inline(always)]
    pub(super) fn new(
        lexicon: &Lexicon<'_>,
        terms: Vec<TermId>,
        starts: &[u32],
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let letters = LetterTable::new(lexicon, &terms, poller)?;
        let layers = build_layers(&letters, starts, poller)?;
        let wide_layers = match letters.is_wide() {
            true => build_wide_layers(&letters, &layers, poller)?,
            false => Vec::new(),
        };
        Ok(Self { terms, letters, layers, wide_layers })
    }

    #[inline(always)]
    pub fn word_len(&self) -> usize {
        self.letters.word_len()
    }

    #[inline(always)]
    pub fn alphabet_size(&self) -> usize {
        self.letters.alphabet_size() as usize
    }

    /// Whether the alphabet has over 64 letters, so that several share a bit of a letter set.
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.letters.is_wide()
    }

    pub fn terms(&self) -> &[TermId] {
        &self.terms
    }

    #[inline(always)]
    pub fn term(&self, word: WordId) -> TermId {
        self.terms[word as usize]
    }

    /// The nodes that have `remaining` letters, at least one, still to come.
    #[inline(always)]
    pub fn layer(&self, remaining: usize) -> Layer<'_> {
        self.layers.get(remaining)
    }

    /// The children of a node that has `remaining` letters to come, in a wide alphabet.
    #[inline(always)]
    pub fn wide_branches(&self, remaining: usize, node: NodeId) -> WideBranches<'_> {
        self.wide_layers[remaining - 1].branches(node, self.layer(remaining).children(node))
    }

    /// Each word's letter at `position` modulo 64, followed by at least 64 more bytes.
    #[inline(always)]
    pub fn classes(&self, position: usize) -> &[u8] {
        self.letters.classes(position)
    }

    /// The code of one letter.
    #[inline(always)]
    pub fn letter(&self, word: WordId, position: usize) -> LetterCode {
        self.letters.letter(word, position)
    }
}
