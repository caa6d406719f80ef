//! The next rows of any rectangle, by a breadth-first walk down the trie across that follows only
//! the letters which each column allows.
//!
//! Shortlists are 1.1 to 2.5 times as fast, but their tables grow with the alphabet and with the
//! square of the height. This serves wide alphabets, long words and very large lists.

use crate::bits::ones;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;

/// Makes `found` the words of `row` that continue the columns at `nodes`, in order.
#[inline(always)]
pub(super) fn next_rows(index: &Index, row: usize, nodes: &[NodeId], found: &mut Vec<WordId>) {
    let across = index.across();
    let down = index.down();
    // `found` holds the prefixes that fit so far. After the last column they are whole words.
    found.clear();
    found.push(index.row_roots()[row]);
    for (col, &node) in nodes.iter().enumerate() {
        let prefixes = found.len();
        let remaining = index.cols() - col;
        if across.is_wide() {
            let column = down.wide_branches(index.rows() - row, node);
            for i in 0..prefixes {
                // Go through the node with fewer letters, and look each up in the other.
                let prefix = across.wide_branches(remaining, found[i]);
                if column.labels().len() < prefix.labels().len() {
                    found.extend(column.labels().iter().filter_map(|&letter| prefix.child(letter)));
                } else {
                    let children = (prefix.first_child()..).zip(prefix.labels());
                    found.extend(children.filter_map(|(child, &c)| column.child(c).map(|_| child)));
                }
            }
        } else {
            let allowed = down.layer(index.rows() - row).branches(node).letters;
            for i in 0..prefixes {
                let prefix = across.layer(remaining).branches(found[i]);
                for letter in ones(prefix.letters & allowed) {
                    found.push(prefix.child(letter));
                }
            }
        }
        found.drain(..prefixes);
    }
}
