//! The kernel of word rectangles: which words may be the next row.
//!
//! The kernel keeps a trie node for each column. The words that continue every column come from
//! shortlists where their tables fit, and from a join of the two tries otherwise. The rules on
//! words are applied to those. Counting takes the last two rows at once: `last_rows` counts the
//! pairs of words, and `clashes` leaves out the pairs that repeat a word.

mod clashes;
mod last_rows;
mod packed_words;
mod shortlist;
mod shortlist_stack;
mod transposes;
mod trie_join;

pub(crate) use transposes::Transposes;

use crate::perm::GaveUp;
use crate::square::candidates::columns::Columns;
use crate::square::candidates::required::RequiredFilter;
use crate::square::candidates::usage::Usage;
use crate::square::ids::WordId;
use crate::square::index::layer::LOOKAHEAD;
use crate::square::index::{Index, RequiredWord};
use crate::square::poller::Poller;
use clashes::Clashes;
use fearless_simd::{Level, dispatch};
use shortlist_stack::ShortlistStack;
use transposes::has_smaller_transpose;

#[derive(Clone)]
pub(crate) struct RectangleKernel {
    columns: Columns,
    shortlists: Option<ShortlistStack>,
    transposes: Transposes,
    usage: Usage,
    required: RequiredFilter,
    /// Absent where repeats are allowed, or the last rows are not counted in bulk.
    clashes: Option<Clashes>,
    found: Vec<WordId>,
    level: Level,
}

impl RectangleKernel {
    pub fn new(
        index: &Index,
        transposes: Transposes,
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        debug_assert!(!index.is_word_square());
        let shortlists = ShortlistStack::new(index, poller)?;
        let counts_in_bulk = !index.has_pattern_or_required() && shortlists.is_some();
        Ok(Self {
            columns: Columns::new(index),
            shortlists,
            transposes,
            usage: Usage::new(index),
            required: RequiredFilter::default(),
            clashes: (counts_in_bulk && index.limits_repeats()).then(|| Clashes::new(index)),
            found: Vec::new(),
            level: crate::simd::level(),
        })
    }

    /// The words that may follow `path`, in order.
    pub fn next_rows(&mut self, index: &Index, path: &[WordId]) -> &[WordId] {
        let row = path.len();
        let is_last_row = row + 1 == index.rows();
        let mut found = std::mem::take(&mut self.found);
        self.usage.follow(index, path);
        dispatch!(self.level, _ => {
            let nodes = self.columns.follow(index, path);
            match &mut self.shortlists {
                Some(lists) => lists.next_rows(index, path, nodes).clone_into(&mut found),
                None => trie_join::next_rows(index, row, nodes, &mut found),
            }
            if self.usage.missing() > 0 {
                self.required.prepare(index, &self.usage, row, nodes, found.len());
                let kept = self.required.apply(
                    index,
                    &self.usage,
                    &mut found,
                    #[inline(always)]
                    |word, required| fits_below(index, &mut self.columns, row, word, required),
                );
                found.truncate(kept);
            }
            if is_last_row && (index.limits_repeats() || self.usage.missing() > 0) {
                found.retain(#[inline(always)] |&word| self.completes_grid(index, word));
            }
        });
        if !is_last_row && index.limits_repeats() {
            found.retain(|&word| self.usage.has_spare(index, index.term(word)));
        }
        self.transposes.filter(index, path, &mut found);
        if is_last_row && self.transposes.is_unsettled(index, path) {
            found.retain(|&word| {
                let columns = self.columns.below(index, index.rows(), word);
                !has_smaller_transpose(index, path, word, columns)
            });
        }
        self.found = found;
        &self.found
    }

    /// The words that may still stand in a later `row`, if they are known. The latest call of
    /// [`next_rows`](Self::next_rows) must have found words below a path of `depth` rows.
    pub fn shortlist(&self, depth: usize, row: usize) -> Option<&[WordId]> {
        Some(self.shortlists.as_ref()?.list(depth, row))
    }

    /// Whether, with `word` as the last row, no term is used too often and none is missing.
    #[inline(always)]
    fn completes_grid(&mut self, index: &Index, word: WordId) -> bool {
        let down = index.down();
        // The nodes below the last row are leaves, which have the numbers of their words.
        let columns = self.columns.below(index, index.rows(), word);
        let terms = columns.iter().map(|&column| down.term(column));
        self.usage.is_completed_by(index, terms.chain([index.term(word)]))
    }

    /// Counts the grids that start with `path`, if it has at most two rows to go.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[WordId]) -> Option<u64> {
        let count = match index.rows() - path.len() {
            0 => 1,
            1 => match self.count_in_bulk(index, path) {
                Some(count) => count,
                None => self.next_rows(index, path).len() as u64,
            },
            2 => self.count_in_bulk(index, path)?,
            _ => return None,
        };
        Some(count * self.transposes.weight(index, path))
    }

    /// Counts without listing, where `path` has one or two rows to go. `None` if that is not
    /// possible, or would take too long for one step.
    fn count_in_bulk(&mut self, index: &Index, path: &[WordId]) -> Option<u64> {
        let lists = self.shortlists.as_mut().filter(|_| !index.has_pattern_or_required())?;
        let (above, upper) = path.split_at(index.rows() - 2);
        if self.transposes.is_unsettled(index, above) {
            return None;
        }
        let nodes = dispatch!(self.level, _ => self.columns.follow(index, above));
        let mut rows = match upper.first() {
            Some(&word) => lists.last_rows_with(word),
            None => lists.last_rows(index, above, nodes),
        };
        if !rows.can_afford(rows.upper().len()) {
            return None;
        }
        match &mut self.clashes {
            Some(clashes) => {
                clashes.count_pairs_without_repeats(index, above, nodes, &mut rows).ok()
            }
            None => Some(rows.count_pairs()),
        }
    }
}

/// Whether `required` may stand in some row below `row`, once that is `word`.
#[inline(always)]
fn fits_below(
    index: &Index,
    columns: &mut Columns,
    row: usize,
    word: WordId,
    required: &RequiredWord,
) -> bool {
    let rows_left = index.rows() - row - 1;
    if required.letters.len() != index.cols() || rows_left == 0 {
        return false;
    }
    rows_left > LOOKAHEAD || {
        let layer = index.down().layer(rows_left);
        let nodes = columns.below(index, row + 1, word);
        (0..rows_left).any(|gap| {
            let allowed = nodes.iter().map(|&node| layer.letter_sets(node)[gap]);
            allowed.zip(&required.letters).all(|(set, letter)| set >> (letter % 64) & 1 == 1)
        })
    }
}
