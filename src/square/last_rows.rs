//! Counts the ways to fill a rectangle's last two rows, without listing them.
//!
//! With repeats allowed, that is a population count of the lower row's table for each upper word.
//! Without, the pairs that overdraw an entry are taken off again. Two lines can be one word only if
//! they start alike, which makes few pairs *suspect*, and only those are spelt out:
//!
//! | The two lines | Suspect |
//! | --- | --- |
//! | Two columns, or a column and a row above | Every pair, if those two start alike |
//! | A last row, and a column or a row above | Words that start like that column, or are that row |
//! | The last two rows | Upper words whose every letter may be doubled |

use super::index::Index;
use super::shortlists::{CHUNK, Shortlist, WIDEST};
use super::sieve::ones;
use super::spellings::{Spellings, unrolled};
use super::stock::Stock;
use fearless_simd::{Simd, prelude::*, u64x8};
use std::ops::Range;

/// A rectangle, free of constraints, with two rows to go.
#[derive(Clone, Copy)]
pub(super) struct LastRows<'s> {
    pub index: &'s Index,
    pub text: &'s Spellings,
    pub path: &'s [u32],
    pub nodes: &'s [u32],
    pub upper: &'s Shortlist,
    pub lower: &'s Shortlist,
}

/// Buffers for counting without repeats.
#[derive(Clone, Default)]
pub(super) struct Suspects {
    /// The words across that another line may turn out to be.
    words: Vec<Range<u32>>,
    /// A bit for each upper word that is suspect with any lower word.
    upper: Vec<u64>,
    /// The places of the upper words that have a suspect pair in one chunk.
    flagged: Vec<u32>,
}

impl LastRows<'_> {
    #[inline(always)]
    pub fn count<S: Simd>(self, simd: S) -> u64 {
        let mut counts = u64x8::splat(simd, 0);
        for chunk in 0..self.lower.chunks() {
            let chunk = self.lower.chunk(simd, self.text, chunk);
            unrolled(
                self.text.cols,
                #[inline(always)]
                |cols| {
                    for &word in self.upper.words() {
                        counts += chunk.after(self.text.of(word, cols)).count_ones();
                    }
                },
            );
        }
        counts.reduce_sum()
    }

    #[inline(always)]
    pub fn count_without_repeats<S: Simd>(
        self,
        simd: S,
        stock: &mut Stock,
        suspects: &mut Suspects,
    ) -> u64 {
        let (text, upper) = (self.text, self.upper.words());
        self.find_suspects(simd, suspects);
        suspects.flagged.resize(suspects.flagged.len().max(upper.len()), 0);
        let above = self.path.iter().map(|&word| self.index.entry(word));
        stock.take(above.clone());

        let (mut counts, mut overdrawn) = (u64x8::splat(simd, 0), 0);
        for (number, words) in self.lower.words().chunks(CHUNK).enumerate() {
            let chunk = self.lower.chunk(simd, text, number);
            let mut marks = [[0; 8], [!0; 8]];
            for (lane, block) in self.lower.blocks()[number * 8..].iter().take(8).enumerate() {
                marks[0][lane] = among(simd, block, &suspects.words);
            }
            let suspect = |i: usize| {
                u64x8::load_array_ref(
                    simd,
                    &marks[(suspects.upper[i / 64] >> (i % 64) & 1) as usize],
                )
            };
            let mut flagged = 0;
            unrolled(
                text.cols,
                #[inline(always)]
                |cols| {
                    for (i, &word) in upper.iter().enumerate() {
                        let fits = chunk.after(text.of(word, cols));
                        counts += fits.count_ones();
                        suspects.flagged[flagged] = i as u32;
                        flagged += usize::from((fits & suspect(i)).simd_ne(0).any_true());
                    }
                    for &i in &suspects.flagged[..flagged] {
                        let word = upper[i as usize];
                        let pairs = chunk.after(text.of(word, cols)) & suspect(i as usize);
                        overdrawn += self.overdrawn(stock, cols, word, words, pairs);
                    }
                },
            );
        }
        stock.put_back(above);
        counts.reduce_sum() - overdrawn
    }

    #[inline(always)]
    fn find_suspects<S: Simd>(self, simd: S, suspects: &mut Suspects) {
        let Self { index, text, path, nodes, .. } = self;
        let [here, below] = [2, 1].map(|remaining| index.down().level(remaining));
        suspects.words.clear();
        if index.rows == index.cols {
            suspects.words.extend(nodes.iter().map(|&node| here.words(node)));
        }
        let echoes = path.iter().any(|row| suspects.words.iter().any(|words| words.contains(row)));
        let twins = (1..nodes.len()).any(|col| nodes[..col].contains(&nodes[col]));
        suspects.words.extend(path.iter().map(|&row| row..row + 1));

        suspects.upper.clear();
        if echoes || twins {
            return suspects.upper.resize(self.upper.blocks().len(), !0);
        }
        for (block, words) in self.upper.blocks().iter().zip(self.upper.words().chunks(64)) {
            let mut doubled = super::sieve::low_bits(words.len());
            for (col, &node) in nodes.iter().enumerate() {
                let branches = here.branches(node);
                for lane in ones(doubled) {
                    let letter = text.of(words[lane as usize], text.cols)[col];
                    let may_follow = below.ahead(branches.narrow_child(letter.into()))[0];
                    doubled ^= (!may_follow >> letter & 1) << lane;
                }
            }
            suspects.upper.push(doubled | among(simd, block, &suspects.words));
        }
    }

    /// How many of the `chosen` lower `words` overdraw the stock, below the row `upper`.
    #[inline(always)]
    fn overdrawn<S: Simd>(
        self,
        stock: &mut Stock,
        cols: usize,
        upper: u32,
        words: &[u32],
        chosen: u64x8<S>,
    ) -> u64 {
        let (index, down) = (self.index, self.index.down());
        let [here, below] = [2, 1].map(|remaining| down.level(remaining));
        let (mut stems, mut entries, mut count) = ([0; WIDEST], [0; WIDEST + 2], 0);
        for (col, &letter) in self.text.of(upper, cols).iter().enumerate() {
            stems[col] = here.branches(self.nodes[col]).narrow_child(letter.into());
        }
        entries[cols] = index.entry(upper);
        for block in ones(chosen.simd_ne(0).to_bitmask()) {
            for lane in ones(chosen[block as usize]) {
                let lower = words[(block * 64 + lane) as usize];
                entries[cols + 1] = index.entry(lower);
                for (col, &letter) in self.text.of(lower, cols).iter().enumerate() {
                    let word = below.branches(stems[col]).narrow_child(letter.into());
                    entries[col] = down.entries[word as usize];
                }
                count += u64::from(!stock.covers(&entries[..cols + 2]));
            }
        }
        count
    }
}

/// A bit for each of `words` that is in one of `ranges`.
#[inline(always)]
fn among<S: Simd>(simd: S, words: &[u32; 64], ranges: &[Range<u32>]) -> u64 {
    let mut bits = 0;
    for range in ranges {
        for at in (0..64).step_by(S::u32s::LEN) {
            let words = S::u32s::from_slice(simd, &words[at..at + S::u32s::LEN]);
            bits |= (words - range.start).simd_lt(range.end - range.start).to_bitmask() << at;
        }
    }
    bits
}
