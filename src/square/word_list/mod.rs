//! Reads word lists as people save them.
//!
//! `format` holds what the caller states, and `layout` finds the rest from each `row`. `reader` turns
//! them into entries, with `json` for arrays, `score` for scores and `fold` to spell words.
//! `list` keeps the distinct words.

mod entry;
mod error;
pub(super) mod fold;
mod format;
mod json;
mod layout;
mod list;
mod reader;
mod row;
mod score;

pub use entry::Entry;
pub use error::WordListError;
pub use format::ListFormat;
pub use list::WordList;
