//! Numbers the letters in use, in order, so that a set of them fits one `u64` where it can.

/// The most letters that a set tells apart. Beyond it, letters share a bit by `code % 64`.
pub(super) const CLASSES: usize = 64;

pub(super) enum Alphabet {
    /// All letters lie within 64 code points from this one, as `A` to `Z` do.
    Run(char),
    /// At most 64 letters, in order.
    Few(Vec<char>),
    /// Any more: a letter's code is its code point.
    Many,
}

impl Alphabet {
    pub fn of(words: &[&str]) -> Self {
        let letters = || words.iter().flat_map(|word| word.chars());
        let (low, high) = letters().fold((char::MAX, '\0'), |(l, h), c| (l.min(c), h.max(c)));
        if (high as usize) < low as usize + CLASSES {
            return Self::Run(low);
        }
        let mut seen = Vec::new();
        for letter in letters() {
            if let Err(place) = seen.binary_search(&letter) {
                if seen.len() == CLASSES {
                    return Self::Many;
                }
                seen.insert(place, letter);
            }
        }
        Self::Few(seen)
    }

    /// The code of one of the words' letters.
    #[inline]
    pub fn code(&self, letter: char) -> u32 {
        match self {
            Self::Run(first) => letter as u32 - *first as u32,
            Self::Few(letters) => letters.partition_point(|&other| other < letter) as u32,
            Self::Many => letter as u32,
        }
    }

    /// Whether letters share bits, so that a set can only rule a letter out.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Many)
    }
}
