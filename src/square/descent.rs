//! The next rows of any rectangle, by descending the trie across in step with the columns.
//!
//! [`Shortlists`](super::shortlists::Shortlists) is several times as fast, but has a table row for
//! each letter, and tables for each pair of rows. This serves wide alphabets and long words.

use super::index::Index;
use super::sieve::ones;
use super::trie::Branches;

/// Fills `found` with the words under `root` that continue every column.
#[inline(always)]
pub(super) fn next_rows(index: &Index, root: u32, columns: &[Branches<'_>], found: &mut Vec<u32>) {
    found.push(root);
    for (col, &column) in columns.iter().enumerate() {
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
}
