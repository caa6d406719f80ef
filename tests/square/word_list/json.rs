//! JSON arrays of strings.

use super::check;
use gridperm::square::{ListFormat, WordListError};

/// Each entry as `line:text`, with a `!` before one that was set aside.
fn entries(text: &str, skip_lines: usize) -> String {
    let entries = ListFormat::new().skip_lines(skip_lines).entries(text).unwrap();
    let mark = |is_word| if is_word { "" } else { "!" };
    let entries = entries.iter().map(|e| format!("{}{}:{}", mark(e.is_word), e.line, e.text));
    entries.collect::<Vec<_>>().join(" ")
}

#[test]
fn items_are_entries() {
    check(r#"["fig","101","plum"]"#, "FIG|101|PLUM", "");
    check("[\"fig\",\"50\",\n\"plum\",\"60\"]", "FIG|50|PLUM|60", "");
    check(r#"["fig", "plum", ]"#, "FIG|PLUM", "");
    check(r#"["fig", "plum", 1.5]"#, "FIG|PLUM", "1.5");
    check("[\n  \"caf\\u00e9\",\n  \"a, b\",\n  \"fig\"\n]\n", "CAFÉ|FIG", "a, b");
}

#[test]
fn escapes_are_decoded() {
    check(r#"["\ufeffcaf\u00E9", "\ud840\udc00", "\u0061"]"#, "CAFÉ|\u{20000}|A", "");
}

#[test]
fn an_item_with_any_other_escape_is_set_aside_as_written() {
    let malformed = [r"ca\uZZZZt", r"ca\u+061t", r"cat\u", r"cat\u61", r"ca\u00éé", r"ca\t"];
    let unpaired = [r"ca\ud840t", r"ca\udc00t", r"\udc00\ud840"];
    let structural = [r"a\u000ab", r"a\u000db", r"a\u0022,b,\u0022c", r#"a\",b,\"c"#, r#"5\""#];
    let backslashes = [r"c\\u0061t", r"cat\\", r"cat\u005c"];
    for item in [&malformed[..], &unpaired, &structural, &backslashes].concat() {
        check(&format!(r#"["fig","{item}","caf\u00e9"]"#), "FIG|CAFÉ", item);
        check(&format!(r#"["fig", "caf\u00e9", "{item}"]"#), "FIG|CAFÉ", item);
    }
    let first = r"ca\uZZZZt".to_owned();
    let error = WordListError::NoPlainWords { entries: 1, line: 2, first };
    assert_eq!(ListFormat::new().parse("\n[\"ca\\uZZZZt\"]"), Err(error));
}

#[test]
fn lines_keep_their_numbers() {
    assert_eq!(entries("\n\n[\"bat\"]", 0), "3:BAT");
    assert_eq!(entries("\u{feff}\r\n \r[\n\"bat\"]", 0), "4:BAT");
    assert_eq!(entries("[\"a\\u000ab\",\n\"bat\",\"ten\"]", 0), r"!1:a\u000ab 2:BAT 2:TEN");
}

#[test]
fn skipped_lines_count_from_the_top_of_the_text() {
    assert_eq!(entries("Animals\n\n[\"bat\",\n\"\\u0061pe\"]", 1), "3:BAT 4:APE");
    assert_eq!(entries("[\"old\"]\r\n[\"bat\"]", 1), "2:BAT");
    assert_eq!(entries("\n\n[\"bat\"]", 2), "3:BAT");
    assert_eq!(entries("[\n\"word\",\n\"\\u0061pe\"\n]", 2), "3:APE");
    assert_eq!(ListFormat::new().skip_lines(1).parse("[\"bat\"]"), Err(WordListError::Empty));
}
