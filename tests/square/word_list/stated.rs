//! Lists whose layout or folding the caller states.

use gridperm::square::{ListFormat, WordListError};

#[track_caller]
fn check(format: ListFormat<'_>, text: &str, words: &str, set_aside: &str) {
    let list = format.parse(text).unwrap();
    assert_eq!((&list.join("|")[..], &list.set_aside().join("|")[..]), (words, set_aside));
}

#[test]
fn the_first_word_of_each_line() {
    let text =
        ";;; by a club\nFIG a soft, sweet fruit\n plum\tP L AH1 M\nsloe/MS\nit's 7\n\"pear\",9";
    check(ListFormat::new().first_word(), text, "FIG|PLUM|SLOE|PEAR", ";;; by a club|it's");
}

#[test]
fn every_word() {
    check(ListFormat::new().every_word(), "fig 50\nplum,\"7\" it's", "FIG|50|PLUM|7", "it's");
}

#[test]
fn columns() {
    let text = "kind\tname\tuses\trank\nnoun\tfig\t90\t1\nverb\tpit\t20\t70\nnoun\tsloe\t\t3\nnoun";
    let format = || ListFormat::new().skip_lines(1);
    check(format().columns(1, None), text, "FIG|PIT|SLOE", "noun");
    check(format().columns(1, Some(2)).min_score(50), text, "FIG|SLOE", "noun");
    check(format().columns(1, Some(3)).min_score(50), text, "PIT", "noun");
    check(ListFormat::new().columns(0, Some(1)), "w,n\n101,5\nfig,none", "101", "w,n|fig,none");
    for score in [None, Some(9)] {
        let no_scores = format().columns(1, score).min_score(1).parse(text);
        assert_eq!(no_scores, Err(WordListError::NoScores));
    }
}

#[test]
fn without_accents() {
    let format = || ListFormat::new().without_accents();
    check(format(), "οδός\nΟΔΟΣ\nété\nשָׁלוֹם", "ΟΔΟΣ|ETE|שלום", "");
    // These marks are letters, or parts of them.
    check(format(), "माला\n한글\nがき", "माला|한글|がき", "");
    assert_eq!(format().fold("é.ά"), "E.Α");
}

#[test]
fn the_callers_own_folding() {
    let turkish = |word: &str| word.replace('i', "İ").to_uppercase();
    check(ListFormat::new().fold_with(turkish), "sır\nSIR\nsir\nSI\u{307}R", "SIR|SİR", "");
    check(ListFormat::new().fold_with(|word| word.replace('ם', "מ")), "שלום", "שלומ", "");
    check(ListFormat::new().fold_with(str::to_owned), "Polish\npolish", "Polish|polish", "");
}

#[test]
fn entries_keep_their_lines_and_duplicates() {
    let entries = ListFormat::new().entries("# fruit\r\rfig,it's\rFig").unwrap();
    let found = entries.iter().map(|entry| (entry.line, &entry.text[..], entry.is_word));
    assert!(found.eq([
        (1, "# fruit", false),
        (3, "FIG", true),
        (3, "it's", false),
        (4, "FIG", true)
    ]));
}
