//! Lists without scores.

use crate::check;
use gridperm::square::{WordList, WordListError};

#[test]
fn line_endings_separators_and_padding() {
    for text in [
        "pear\nfig\nplum\n",
        "\u{feff}pear\r\nfig\r\n\r\nplum",
        "pear\rfig\rplum\r\u{1a}",
        "  Pear \n\u{a0}FIG\t\n\u{feff}plum\u{200b}\nfig\nPEAR",
        "pear, fig,\nplum,,\n,,",
        "pear;fig;plum",
        "pear\tfig\tplum",
        "pear,\tfig,\tplum;",
        "pear,\tfig, plum",
        "pear，fig、plum",
        "\"pear\", \"fig\",\"\",\" plum \"",
    ] {
        check(text, "PEAR|FIG|PLUM", "");
    }
}

#[test]
fn what_is_no_plain_word_is_never_split() {
    check(
        "Aaron's\nice cream\nx-ray\nok\netc.\n\u{301}a",
        "OK",
        "Aaron's|ice cream|x-ray|etc.|\u{301}a",
    );
    check("a,\"b, c\",\"d;e\",f", "A|F", "b, c|d;e");
    check("\"a \"\"b\"\", c\",d", "D", "a \"\"b\"\", c");
    check("5\" nail,a,\"b", "A", "5\" nail|\"b");
    check("# fruit, sorted\nfig", "FIG", "# fruit, sorted");
}

#[test]
fn composed_and_decomposed_forms_are_one_word() {
    check("été\ne\u{301}te\u{301}\nÉTÉ", "ÉTÉ", "");
    check("한글\n\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}", "한글", "");
    check("ёж\nе\u{308}ж\nहिन्दी\nน้ำ", "ЁЖ|हिन्दी|น้ำ", "");
}

#[test]
fn every_spelling_of_a_letter_that_grows_is_one_word() {
    check("Straße\nSTRASSE\nSTRAẞE", "STRASSE", "");
    check("ﬁn\nfin", "FIN", "");
    check("οδός\nΟΔΌΣ", "ΟΔΌΣ", "");
}

#[test]
fn a_folded_letter_reads_back_as_itself() {
    for letter in ('\0'..'\u{1f000}').filter(|letter| letter.is_alphanumeric()) {
        let list: WordList = format!("x{letter}").parse().unwrap();
        assert_eq!(list[0].parse().as_ref(), Ok(&list), "{letter:?}");
    }
}

#[test]
fn digits_are_letters() {
    check("101\n007\nr2d2", "101|007|R2D2", "");
    check("11,13", "11|13", "");
    check("11,13,17\n19,23,29\n31,37", "11|13|17|19|23|29|31|37", "");
    check("cat,101,dog", "CAT|101|DOG", "");
    check("cat,nan\ndog,inf\nelk,1e5", "CAT|NAN|DOG|INF|ELK|1E5", "");
}

#[test]
fn a_list_that_yields_nothing_says_why() {
    for text in ["", "\u{feff}\r\n", " ,;\n\"\""] {
        assert_eq!(text.parse::<WordList>(), Err(WordListError::Empty));
    }
    let first = "pear fig".to_owned();
    let error = WordListError::NoPlainWords { entries: 2, line: 2, first };
    assert_eq!("\r\npear fig\r\nit's".parse::<WordList>(), Err(error));
}

#[test]
fn an_error_is_short_and_holds_no_escapes() {
    let message = "\u{1b}[2J é".repeat(1000).parse::<WordList>().unwrap_err().to_string();
    assert!(message.len() < 300 && !message.contains(char::is_control), "{message}");
}

#[test]
fn a_list_serves_as_a_slice_and_an_iterator() {
    let list: WordList = "b,a".parse().unwrap();
    let slice: &[String] = &list;
    assert!(slice.iter().eq(&list));
    assert_eq!(Vec::from_iter(list), ["B", "A"]);
}
