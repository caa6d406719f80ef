//! Numbers the letters in use from 0, in order, so that a set of them fits one `u64` where it can.

/// The most letters that a set tells apart. Beyond it, letters share a bit by `code % 64`.
pub(super) const CLASSES: u32 = 64;

pub(super) struct Alphabet {
    lowest: usize,
    /// By code point, from the lowest in use.
    codes: Vec<u32>,
    pub len: u32,
}

impl Alphabet {
    /// At least one word must have a letter.
    pub fn of(words: &[&str]) -> Self {
        let (mut ascii, mut others) = ([false; 256], String::new());
        for word in words {
            word.bytes().for_each(|byte| ascii[usize::from(byte)] = true);
        }
        if ascii[128..].contains(&true) {
            others = words.concat();
        }
        let lowest = ascii[..128].iter().position(|&used| used);
        let highest = ascii[..128].iter().rposition(|&used| used);
        let letters = others.chars().map(|letter| letter as usize).chain(lowest).chain(highest);
        let (lowest, highest) = letters.fold((!0, 0), |(l, h), c| (c.min(l), c.max(h)));
        let (mut codes, mut len) = (vec![0; highest - lowest + 1], 0);
        codes
            .iter_mut()
            .zip(&ascii[lowest.min(128)..128])
            .for_each(|(code, &used)| *code = used.into());
        others.chars().for_each(|letter| codes[letter as usize - lowest] = 1);
        for code in &mut codes {
            len += std::mem::replace(code, len);
        }
        Self { lowest, codes, len }
    }

    /// The code of one of the words' letters.
    #[inline]
    pub fn code(&self, letter: char) -> u32 {
        self.codes[letter as usize - self.lowest]
    }
}
