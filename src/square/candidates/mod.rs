//! What both kernels use to find the words that may be the next row, and to apply the rules on
//! words.

pub(super) mod columns;
pub(super) mod letter_set;
pub(super) mod required;
pub(super) mod usage;
pub(super) mod word_buffer;
