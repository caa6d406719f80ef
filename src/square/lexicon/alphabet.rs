//! Numbers the letters in use from 0, in order, so that a set of them fits one `u64` where it can.

use super::letters::PLAIN;
use super::sort::{sort_and_merge, text_key};
use crate::perm::GaveUp;
use crate::square::ids::LetterCode;
use crate::square::poller::Poller;
use std::collections::HashMap;

/// The alphabet of words in which each byte is a letter. They need no stored codes, which makes
/// setting up and finding a first square up to 2.4 times as fast.
#[derive(Clone, Debug)]
pub(super) struct AsciiAlphabet {
    /// For each byte, how many letters in use come before it.
    codes: [u8; 129],
}

impl AsciiAlphabet {
    /// `None` if some byte is not a letter by itself.
    pub fn of(words: &[&str], poller: &mut Poller<'_>) -> Result<Option<Self>, GaveUp> {
        if words.first().is_some_and(|word| !word.is_ascii()) {
            return Ok(None);
        }
        let mut used = [0; 256];
        for word in words {
            word.bytes().for_each(|byte| used[usize::from(byte)] = 1);
            poller.poll(word.len())?;
        }
        let others = used[..PLAIN.start.into()].iter().chain(&used[PLAIN.end.into()..]);
        if others.fold(0, |any, used| any | used) != 0 {
            return Ok(None);
        }
        let mut codes = [0; 129];
        let mut before = 0;
        for (code, used) in codes[1..].iter_mut().zip(used) {
            before += used;
            *code = before;
        }
        Ok(Some(Self { codes }))
    }

    pub fn len(&self) -> u32 {
        self.codes[128].into()
    }

    /// The code of one of the words' letters.
    #[inline]
    pub fn code(&self, letter: u8) -> LetterCode {
        debug_assert!(letter.is_ascii());
        self.codes[usize::from(letter % 128)].into()
    }

    /// The letter of each code.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        let is_used = |&byte: &u8| self.code(byte) < self.codes[usize::from(byte) + 1].into();
        (0..128).filter(is_used).map(char::from)
    }
}

/// Numbers letters of any kind as they first appear, until they can be put in order.
#[derive(Default)]
pub(super) struct Interner<'a> {
    letters: Vec<&'a str>,
    /// By code point, for letters of one character below U+10000.
    chars: Vec<u32>,
    others: HashMap<&'a str, u32>,
}

/// Stands for a letter that has no number yet.
const UNSEEN: u32 = u32::MAX;

impl<'a> Interner<'a> {
    /// Adds the number of each of `letters` to `numbers`.
    pub fn intern(&mut self, letters: impl Iterator<Item = &'a str>, numbers: &mut Vec<u32>) {
        for letter in letters {
            let mut chars = letter.chars();
            let number = match chars.next().map(|c| c as usize) {
                Some(point @ ..0x10000) if chars.as_str().is_empty() => {
                    if self.chars.len() <= point {
                        self.chars.resize(point + 1, UNSEEN);
                    }
                    &mut self.chars[point]
                }
                _ => self.others.entry(letter).or_insert(UNSEEN),
            };
            if *number == UNSEEN {
                *number = self.letters.len() as u32;
                self.letters.push(letter);
            }
            numbers.push(*number);
        }
    }

    /// Turns `numbers` into codes, and returns the letter of each code.
    pub fn finish(
        self,
        numbers: &mut [u32],
        poller: &mut Poller<'_>,
    ) -> Result<Vec<&'a str>, GaveUp> {
        // A word may have been dropped after its letters were numbered.
        let mut used = vec![false; self.letters.len()];
        poller.in_batches(numbers.len(), 1, |batch| {
            numbers[batch].iter().for_each(|&number| used[number as usize] = true);
        })?;
        let mut order: Vec<_> = (0..used.len()).filter(|&number| used[number]).collect();
        sort_and_merge(&mut order, |number, round| text_key(self.letters[number], round), poller)?;
        let mut codes = vec![0; used.len()];
        order.iter().zip(0..).for_each(|(&number, code)| codes[number] = code);
        poller.in_batches(numbers.len(), 1, |batch| {
            numbers[batch].iter_mut().for_each(|number| *number = codes[*number as usize]);
        })?;
        Ok(order.iter().map(|&number| self.letters[number]).collect())
    }
}
