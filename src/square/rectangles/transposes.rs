//! Searches only one of a grid and its transpose.
//!
//! A grid is the smaller of the two if its top row comes before its left column. Each new row adds
//! a letter to that column, so the second row nearly always settles it:
//!
//! ```text
//! t a l e     The next row may not start with a letter before "l". With "l" the two are still
//! a r i d     tied, and with any later letter every grid below is the smaller of its pair.
//! . . . .
//! ```

use crate::square::ids::{NodeId, TermId, WordId};
use crate::square::index::Index;
use crate::square::puzzle::Puzzle;

/// What the kernel does about a grid whose transpose is smaller.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transposes {
    /// Offers it like any other.
    Keep,
    /// Drops it. The transpose of every result is a result.
    Drop,
    /// Drops it if the transpose fits the pattern too, which is known only in the last row.
    DropIfResult,
    /// Drops it if the second row shows that, and counts the transpose twice instead. That is 1.5
    /// times as fast, but such a kernel cannot list the grids.
    CountTwice,
}

impl Transposes {
    pub fn new(puzzle: &Puzzle<'_>, index: &Index, only_counts: bool) -> Self {
        if index.rows() != index.cols() {
            Self::Keep
        } else if !puzzle.allows_transposes() {
            if puzzle.is_symmetric() { Self::Drop } else { Self::DropIfResult }
        } else if only_counts && !index.has_pattern_or_required() && index.rows() >= 4 {
            // The second row lies above the last two, which are counted in bulk.
            Self::CountTwice
        } else {
            Self::Keep
        }
    }

    /// Drops those of `words`, the candidates for the row below `path`, that make the left column
    /// come before the top row.
    #[inline]
    pub(super) fn filter(self, index: &Index, path: &[WordId], words: &mut Vec<WordId>) {
        let applies = match self {
            Self::Keep | Self::DropIfResult => false,
            Self::Drop => !path.is_empty() && is_tied(index, path),
            Self::CountTwice => path.len() == 1,
        };
        if applies {
            let least = index.across().letter(path[0], path.len());
            words.retain(|&word| index.across().letter(word, 0) >= least);
        }
    }

    /// Whether [`filter`](Self::filter) has yet to settle which grids below `path` are dropped.
    #[inline]
    pub(super) fn is_unsettled(self, index: &Index, path: &[WordId]) -> bool {
        self == Self::DropIfResult || (self == Self::Drop && is_tied(index, path))
    }

    /// How many results each grid below `path` stands for.
    #[inline]
    pub(super) fn weight(self, index: &Index, path: &[WordId]) -> u64 {
        1 + u64::from(self == Self::CountTwice && !is_tied(index, &path[..2]))
    }
}

/// Whether the left column so far starts as the top row does.
#[inline]
fn is_tied(index: &Index, path: &[WordId]) -> bool {
    let across = index.across();
    (1..path.len()).all(|row| across.letter(path[row], 0) == across.letter(path[0], row))
}

/// Whether the transpose of a full grid is smaller and fits the pattern. The grid has the rows
/// `above` and `last`, and these `columns`.
pub(super) fn has_smaller_transpose(
    index: &Index,
    above: &[WordId],
    last: WordId,
    columns: &[WordId],
) -> bool {
    // Terms are numbered in lexicographic order.
    let rows = above.iter().chain([&last]).map(|&word| index.term(word));
    let columns = columns.iter().map(|&word| index.term(word));
    let matches = |(term, &root): (TermId, &NodeId)| {
        let words = index.across().layer(index.cols()).words(root);
        index.across().terms()[words.start as usize..words.end as usize]
            .binary_search(&term)
            .is_ok()
    };
    // The rows of the transpose hold all its letters, so its columns need no test.
    columns.clone().lt(rows) && columns.zip(index.row_roots()).all(matches)
}
