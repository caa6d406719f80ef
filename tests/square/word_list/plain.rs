//! Lists without scores.

use super::check;
use gridperm::smallest_word_square;
use gridperm::square::{WordList, WordListError};
use itertools::Itertools;
use std::assert_matches;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use unicode_normalization::UnicodeNormalization;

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
    for odd in ["Aaron's", "ice cream", "x-ray", "etc.", "\u{301}a", "col·", "catch 22"] {
        check(&format!("ok\n{odd}\nno"), "OK|NO", odd);
    }
    // Spaces separate only if they do so in more than half of the lines.
    check("ok\ncatch 22", "OK", "catch 22");
    check("ok,ice cream,fig,no", "OK|FIG|NO", "ice cream");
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
fn joiners_are_part_of_a_word() {
    check("col·legi\nمی\u{200c}روم", "COL·LEGI|می\u{200c}روم", "");
}

#[test]
fn folding_joins_only_the_forms_of_one_letter() {
    check("sır\nsir\nSİR", "SıR|SIR|SİR", "");
    check("\u{b5}m\n\u{3bc}m\nſo\nso", "\u{39c}M|SO", "");
    let list: WordList = "kır\nila\nrak".parse().unwrap();
    assert_eq!(smallest_word_square(&list, 3), None);

    // Two lower-case letters share a capital only where one is a variant shape of the other.
    let variants = "µſςϐϑϕϖϰϱϵᲀᲁᲂᲃᲄᲅᲆᲇᲈẛ\u{345}ﬅ\u{1df95}";
    let letters = ('\0'..='\u{1ffff}').filter(|&c| c.is_lowercase() && !variants.contains(c));
    let composed = letters.map(|letter| letter.nfc().collect::<String>()).unique();
    let shared: Vec<_> = composed.map(|letter| WordList::fold(&letter)).duplicates().collect();
    assert_eq!(shared, [""; 0]);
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
fn hunspell_lists_give_their_stems() {
    check("3\n\tby a club\nfig/MS\nplum\npear/7\tpo:noun", "FIG|PLUM|PEAR", "3|\tby a club");
    check("900\nfig po:noun\nplum/1,2\nsloe gin/M", "FIG|PLUM", "900|sloe gin");
    check("fig/M\nplum\npear", "PLUM|PEAR", "fig/M");
    check("2\nfig\nplum", "FIG|PLUM", "2");
    check("101\nfig\nplum", "101|FIG|PLUM", "");
}

#[test]
fn scraps_of_something_else_are_no_list() {
    for text in [
        "FIG a soft, sweet, seedy, fruit\nPLUM a drupe\nSLOE dark, sour",
        "fig F IH1 G\nplum P L AH1 M # fruit, colour\nsloe S L OW1",
        "FIG\ta soft fruit\nPLUM\ta drupe\nSLOE\ta berry",
        "it's, x-ray, a.m., fig",
        "cat;dog\ncow;pig\nant;bee\nelk;yak\nhen;101",
    ] {
        let error = text.parse::<WordList>().unwrap_err();
        assert_matches!(error, WordListError::NoPlainWords { line: 1, .. }, "{text:?}");
        assert!(error.to_string().contains("first_word"));
    }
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
    assert_eq!(list.as_ref(), slice);
    assert_eq!(Vec::from_iter(list), ["B", "A"]);
}

#[test]
fn lists_are_equal_if_their_words_and_what_they_set_aside_are() {
    let [list, same, reordered, with_comment] =
        ["a,b", "A\nB", "b,a", "# a note\na,b"].map(|text| text.parse::<WordList>().unwrap());
    assert!(list == same && list != reordered && list != with_comment);
    let hash = |list| BuildHasherDefault::<DefaultHasher>::new().hash_one(list);
    assert!(hash(&list) == hash(&same) && hash(&list) != hash(&reordered));
}
