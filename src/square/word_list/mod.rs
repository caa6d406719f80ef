//! Reads word lists as people save them.
//!
//! `format` holds what the caller states. `reader` turns lines into entries, with `json` to unwrap
//! an array, `table` to guess the layout, `score` to filter by score and `fold` to spell words.
//! `list` keeps the distinct words.

mod entry;
mod error;
pub(super) mod fold;
mod format;
mod json;
mod layout;
mod list;
mod reader;
mod score;
mod table;

pub use entry::Entry;
pub use error::WordListError;
pub use format::ListFormat;
pub use list::WordList;
