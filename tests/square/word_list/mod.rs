//! Word lists as people save them.

mod generated;
mod json;
mod plain;
mod scored;
mod stated;

use gridperm::square::WordList;

/// The words and what was set aside, each joined by `|`.
fn read(text: &str) -> (String, String) {
    let list: WordList = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    (list.join("|"), list.set_aside().join("|"))
}

#[track_caller]
fn check(text: &str, words: &str, set_aside: &str) {
    assert_eq!(read(text), (words.to_owned(), set_aside.to_owned()), "{text:?}");
}
