//! What the numbers in a search stand for.

/// A *term* is a distinct word of the list, numbered in order by the lexicon. Each time that it is
/// listed gives one *copy* of it.
pub(crate) type TermId = u32;

/// A term's place in one trie. Under a pattern a trie may hold a term several times, once for each
/// different row or column that it matches.
pub(crate) type WordId = u32;

/// A node's place in one layer of a trie. A leaf has the number of its word.
pub(crate) type NodeId = u32;

/// A letter's place in the sorted alphabet of the lexicon.
pub(crate) type LetterCode = u32;
