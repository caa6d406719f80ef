//! The next rows of any rectangle, by descending the trie across in step with the columns.
//!
//! [`Shortlists`](super::shortlists::Shortlists) is several times as fast, but has a table row for
//! each letter, and tables for each pair of rows. This serves wide alphabets and long words.

use super::index::Index;
use super::sieve::ones;

/// Fills `found` with the words of `row`, from the letter `least` on, that continue the columns at
/// `nodes`.
#[inline(always)]
pub(super) fn next_rows(
    index: &Index,
    row: usize,
    nodes: &[u32],
    least: u32,
    found: &mut Vec<u32>,
) {
    found.push(index.roots[row]);
    for (col, &node) in nodes.iter().enumerate() {
        let column = index.down().level(index.rows - row).branches(node);
        let (level, prefixes) = (index.across.level(index.cols - col), found.len());
        for i in 0..prefixes {
            let row = level.branches(found[i]);
            match row.labels.zip(column.labels) {
                None => {
                    found.extend(ones(row.letters & column.letters).map(|c| row.narrow_child(c)))
                }
                Some((ours, theirs)) if theirs.len() < ours.len() => {
                    found.extend(theirs.iter().filter_map(|&letter| row.child(letter)));
                }
                Some((ours, _)) => {
                    let children = (row.first..).zip(ours);
                    found.extend(children.filter_map(|(child, &c)| column.child(c).map(|_| child)));
                }
            }
        }
        found.drain(..prefixes);
    }
    found.retain(|&word| index.across.letter(word, 0) >= least);
}
