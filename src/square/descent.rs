//! The next rows of any rectangle, by descending the trie across in step with the columns.
//!
//! [`Shortlists`](super::shortlists::Shortlists) is several times as fast, but has a table row for
//! each letter, and tables for each pair of rows. This serves wide alphabets, long words and lists whose
//! tables would be too large.

use super::index::Index;
use crate::bits::ones;

/// Makes `found` the words of `row` that continue the columns at `nodes`.
#[inline(always)]
pub(super) fn next_rows(index: &Index, row: usize, nodes: &[u32], found: &mut Vec<u32>) {
    let (across, down) = (&index.across, index.down());
    found.clear();
    found.push(index.roots[row]);
    for (col, &node) in nodes.iter().enumerate() {
        let (prefixes, remaining) = (found.len(), index.cols - col);
        if across.is_wide() {
            let column = down.wide_branches(index.rows - row, node);
            for i in 0..prefixes {
                let prefix = across.wide_branches(remaining, found[i]);
                if column.labels.len() < prefix.labels.len() {
                    found.extend(column.labels.iter().filter_map(|&letter| prefix.child(letter)));
                } else {
                    let children = (prefix.first..).zip(prefix.labels);
                    found.extend(children.filter_map(|(child, &c)| column.child(c).map(|_| child)));
                }
            }
        } else {
            let allowed = down.level(index.rows - row).branches(node).letters;
            for i in 0..prefixes {
                let prefix = across.level(remaining).branches(found[i]);
                for letter in ones(prefix.letters & allowed) {
                    found.push(prefix.child(letter));
                }
            }
        }
        found.drain(..prefixes);
    }
}
