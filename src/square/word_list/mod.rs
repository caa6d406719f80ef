//! Reads word lists as people save them.
//!
//! `format` holds what the caller states. `reader` turns lines into entries, with `table` to guess
//! the layout, `score` to filter by score and `fold` to spell words. `list` keeps the distinct
//! words.

mod entry;
mod error;
mod fold;
mod format;
mod layout;
mod list;
mod reader;
mod score;
mod table;

pub use entry::Entry;
pub use error::WordListError;
pub use format::ListFormat;
pub use list::WordList;
