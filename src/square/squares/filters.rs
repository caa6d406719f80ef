//! Finds the words that fit the next row of a word square, by their letters alone.
//!
//! The candidates all start alike, so they are consecutive among the sorted words. Each letter to
//! the right of the diagonal must continue its column, which is tested for 64 candidates at once. A
//! word that passes is kept only if every empty cell still has a letter that both of its words
//! allow:
//!
//! ```text
//! h e a r t     Candidates for the third row start with "ab". The first test keeps those whose
//! e m b e r     last two letters can follow "re" and "tr", such as "abuse". That stays only if a
//! a b u s e     fifth letter after "res" is also a fourth letter after "tre", to fill the cells
//! r e s . *     marked *.
//! t r e * .
//! ```
//!
//! Throughout, `nodes` has the trie node of the next row and then of each later one.

use crate::square::candidates::letter_set::{LetterVector, low_bits};
use crate::square::candidates::word_buffer::WordBuffer;
use crate::square::ids::NodeId;
use crate::square::index::layer::Branches;
use crate::square::index::trie::Trie;
use fearless_simd::{Simd, prelude::*, u8x64};

/// Makes `found` the words of `nodes[0]` whose letters are in the sets of the other nodes.
#[inline(always)]
pub(super) fn find_candidates<S: Simd>(
    simd: S,
    trie: &Trie,
    nodes: &[NodeId],
    found: &mut WordBuffer,
) {
    let layer = trie.layer(nodes.len());
    let diagonal = trie.word_len() - nodes.len();
    let words = layer.words(nodes[0]);
    found.clear();
    for start in words.clone().step_by(64) {
        // The loads below read past the node's words, so those lanes start clear.
        let mut fits = low_bits((words.end - start) as usize);
        for (&node, col) in nodes[1..].iter().zip(diagonal + 1..) {
            let letters = u8x64::from_slice(simd, &trie.classes(col)[start as usize..][..64]);
            fits &= LetterVector::new(letters).in_set(layer.branches(node).letters);
        }
        let mut block = [0; 64];
        block.iter_mut().zip(0..).for_each(|(word, lane)| *word = start.wrapping_add(lane));
        found.push_chosen(simd, &block, fits);
    }
}

/// Keeps the words that leave a letter for each cell where two of the next six rows cross. This
/// makes a search 1.7 to 2.4 times as fast.
#[inline(always)]
pub(super) fn keep_fillable(trie: &Trie, nodes: &[NodeId], found: &mut WordBuffer) {
    debug_assert!(!trie.is_wide());
    match nodes.len() - 1 {
        0 | 1 => {}
        2 => keep_fillable_in::<2>(trie, nodes, 2, found),
        3 => keep_fillable_in::<3>(trie, nodes, 3, found),
        4 => keep_fillable_in::<4>(trie, nodes, 4, found),
        5 => keep_fillable_in::<5>(trie, nodes, 5, found),
        later => keep_fillable_in::<6>(trie, nodes, later, found),
    }
}

/// [`keep_fillable`] for the first `K` of the `later` rows. A constant `K` unrolls the loops.
#[inline(always)]
fn keep_fillable_in<const K: usize>(
    trie: &Trie,
    nodes: &[NodeId],
    later: usize,
    found: &mut WordBuffer,
) {
    let here = trie.layer(later + 1);
    let below = trie.layer(later);
    let mut columns = [(Branches::default(), &[][..]); K];
    for (i, column) in columns.iter_mut().enumerate() {
        *column = (here.branches(nodes[1 + i]), trie.classes(trie.word_len() - later + i));
    }
    found.retain(
        #[inline(always)]
        |word| {
            // `allowed[i][j]` has the letters that later row `i` allows where it crosses row `j`.
            let mut allowed = [&[0; K]; K];
            for (sets, (branches, letters)) in allowed.iter_mut().zip(&columns) {
                let child = branches.child(letters[word as usize].into());
                *sets = below.letter_sets(child).first_chunk().expect("K is within the lookahead");
            }
            // `(set - 1) & !set` has its top bit only if the set is empty. This takes no branch, and
            // unlike a minimum it is no long chain, which is 1.2 times as fast for 7 rows on AVX2.
            let mut any_empty = 0;
            for (i, sets) in allowed.iter().enumerate() {
                for j in 0..i {
                    let letters = sets[j] & allowed[j][i];
                    any_empty |= letters.wrapping_sub(1) & !letters;
                }
            }
            any_empty >> 63 == 0
        },
    );
}

/// Drops the words that were found only because letters of a wide alphabet share bits.
#[inline(always)]
pub(super) fn keep_exact(trie: &Trie, nodes: &[NodeId], found: &mut WordBuffer) {
    for (&node, col) in nodes[1..].iter().zip(trie.word_len() - nodes.len() + 1..) {
        let column = trie.wide_branches(nodes.len(), node);
        found.retain(
            #[inline(always)]
            |word| column.find(trie.letter(word, col)).1,
        );
    }
}
