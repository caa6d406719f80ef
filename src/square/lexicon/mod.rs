//! The distinct words that fit a grid, in order, with the code of each of their letters.
//!
//! The order is letter by letter, which is not that of the bytes. `e가` comes before `e\u{301}a`, as
//! its first letter is a prefix of the other's, although U+AC00 comes after U+0301.

mod alphabet;
pub(super) mod letters;
pub(super) mod sort;

use crate::perm::GaveUp;
use crate::square::fingerprint::Fingerprint;
use crate::square::ids::{LetterCode, TermId};
use crate::square::poller::Poller;
use alphabet::{AsciiAlphabet, Interner};
use letters::letters;
use sort::{pack, sort_and_merge, text_key};
use std::ops::Range;

/// Gives each distinct word its [`TermId`], and each letter its [`LetterCode`].
#[derive(Clone, Debug)]
pub(crate) struct Lexicon<'a> {
    words: Vec<&'a str>,
    /// How often each word was listed.
    copies: Vec<u32>,
    missing_length: Option<usize>,
    encoding: Encoding<'a>,
}

#[derive(Clone, Debug)]
enum Encoding<'a> {
    /// Each byte is a letter, so nothing is stored for a word.
    Ascii(AsciiAlphabet),
    /// Each word is segmented once, and has a span of `codes`.
    Stored { alphabet: Vec<&'a str>, codes: Vec<LetterCode>, spans: Vec<Range<usize>> },
}

impl<'a> Lexicon<'a> {
    /// Those of `words` that have one of these `lengths`. Each must have passed
    /// [`may_have_len`](letters::may_have_len).
    pub fn new(
        mut words: Vec<&'a str>,
        lengths: [usize; 2],
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        assert!(u32::try_from(words.len()).is_ok_and(|n| n < u32::MAX), "2^32 words are too many");
        let (copies, encoding) = match AsciiAlphabet::of(&words, poller)? {
            Some(alphabet) => {
                (sort_and_merge(&mut words, text_key, poller)?, Encoding::Ascii(alphabet))
            }
            None => encode_and_sort(&mut words, lengths, poller)?,
        };
        let mut lexicon = Self { words, copies, missing_length: None, encoding };
        let lacks = |&len: &usize| len == 0 || lexicon.of_length(len).next().is_none();
        lexicon.missing_length = lengths.into_iter().find(lacks);
        Ok(lexicon)
    }

    /// The text of each term.
    pub fn words(&self) -> &[&'a str] {
        &self.words
    }

    /// How many words were listed, with their copies.
    pub fn listed(&self) -> usize {
        self.copies.iter().map(|&copies| copies as usize).sum()
    }

    /// A hash of the words and their copies.
    pub fn fingerprint(&self, poller: &mut Poller<'_>) -> Result<u64, GaveUp> {
        let mut hash = Fingerprint::new();
        for (word, &copies) in self.words.iter().zip(&self.copies) {
            poller.poll(word.len())?;
            hash.add_text(word);
            hash.add_number(copies.into());
        }
        Ok(hash.finish())
    }

    /// The text of each term, and how often it was listed.
    pub fn into_words_and_copies(self) -> (Vec<&'a str>, Vec<u32>) {
        (self.words, self.copies)
    }

    /// The length of a row or column that no word can fill. If there is none, the grid's sides are
    /// lengths of real words, so memory may be allocated for them.
    pub fn missing_length(&self) -> Option<usize> {
        self.missing_length
    }

    pub fn alphabet_size(&self) -> u32 {
        match &self.encoding {
            Encoding::Ascii(alphabet) => alphabet.len(),
            Encoding::Stored { alphabet, .. } => alphabet.len() as u32,
        }
    }

    /// What `convert` gives for the letter of each code.
    pub fn map_alphabet<T>(&self, convert: impl Fn(&str) -> T) -> Vec<T> {
        match &self.encoding {
            Encoding::Ascii(alphabet) => {
                alphabet.letters().map(|letter| convert(letter.encode_utf8(&mut [0]))).collect()
            }
            Encoding::Stored { alphabet, .. } => alphabet.iter().copied().map(convert).collect(),
        }
    }

    /// The term of `word`, if it is listed.
    pub fn find(&self, word: &str) -> Option<TermId> {
        Some(self.words.binary_search_by(|other| letters(other).cmp(letters(word))).ok()? as u32)
    }

    /// The terms of `len` letters.
    pub fn of_length(&self, len: usize) -> impl Iterator<Item = TermId> {
        (0..self.words.len() as u32).filter(move |&term| self.length(term) == len)
    }

    #[inline]
    pub fn length(&self, term: TermId) -> usize {
        match &self.encoding {
            Encoding::Ascii(_) => self.words[term as usize].len(),
            Encoding::Stored { spans, .. } => spans[term as usize].len(),
        }
    }

    /// The code of one letter of `term`.
    #[inline]
    pub fn letter(&self, term: TermId, position: usize) -> LetterCode {
        debug_assert!(position < self.length(term));
        let term = term as usize;
        match &self.encoding {
            Encoding::Ascii(alphabet) => alphabet.code(self.words[term].as_bytes()[position]),
            Encoding::Stored { codes, spans, .. } => codes[spans[term].start + position],
        }
    }

    /// Calls `put` with the code of each letter of `term`.
    #[inline(always)]
    pub fn for_each_code(&self, term: TermId, put: impl FnMut(LetterCode)) {
        match &self.encoding {
            Encoding::Ascii(alphabet) => {
                self.words[term as usize].bytes().map(|byte| alphabet.code(byte)).for_each(put);
            }
            Encoding::Stored { codes, spans, .. } => {
                codes[spans[term as usize].clone()].iter().copied().for_each(put);
            }
        }
    }
}

/// Leaves the distinct `words` of these `lengths` in order, and returns their copies and codes.
fn encode_and_sort<'a>(
    words: &mut Vec<&'a str>,
    lengths: [usize; 2],
    poller: &mut Poller<'_>,
) -> Result<(Vec<u32>, Encoding<'a>), GaveUp> {
    let too_many = lengths[0].max(lengths[1]).saturating_add(1);
    let mut interner = Interner::default();
    let mut codes = Vec::new();
    let mut spans = Vec::with_capacity(words.len());
    for i in 0..words.len() {
        let word = words[i];
        poller.poll(word.len())?;
        let start = codes.len();
        interner.intern(letters(word).take(too_many), &mut codes);
        if lengths.contains(&(codes.len() - start)) {
            words[spans.len()] = word;
            spans.push(start..codes.len());
        } else {
            codes.truncate(start);
        }
    }
    words.truncate(spans.len());
    let alphabet = interner.finish(&mut codes, poller)?;
    // A digit is a code plus one, so that 0 is left for the end of a word.
    let bits = alphabet.len().max(1).bit_width() as usize;
    let key = |word: usize, round: usize| {
        let rest = codes[spans[word].clone()].get(64 / bits * round..).unwrap_or_default();
        pack(rest.iter().map(|&code| u64::from(code) + 1), bits)
    };
    let mut order: Vec<_> = (0..words.len()).collect();
    let copies = sort_and_merge(&mut order, key, poller)?;
    *words = order.iter().map(|&word| words[word]).collect();
    let spans = order.iter().map(|&word| spans[word].clone()).collect();
    Ok((copies, Encoding::Stored { alphabet, codes, spans }))
}
