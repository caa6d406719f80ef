//! Lists with scores.

use super::check;
use gridperm::square::{WordList, WordListError};
use std::assert_matches;

fn at_least_50(text: &str) -> Result<String, WordListError> {
    WordList::parse_scored(text, 50).map(|list| list.join("|"))
}

#[test]
fn scores_in_every_form() {
    for text in [
        "pear;50\nfig;49\nplum;60",
        "pear,50\nfig,-3\nplum,+60",
        "pear\t50.0\nfig\t4.9e-1\nplum\t6.0E1",
        "pear ; 50 ;\nfig,49,,\nplum\t60",
        "pear 50\nfig 49\nplum  60",
        "   50 pear\n   49 fig\n  600 plum",
        "50,pear\n49,fig\n60,plum",
        "pear,noun,50\nfig,noun,49\nplum,adjective,60",
        "1;pear;50\n2;fig;49\n3;plum;60",
        "pear,,7\nfig,49,70\nplum,60,1",
        "pear;50,0\nfig;49,9\nplum;60",
        "\"pear\",\"50\"\n\"fig\",\"49\"\n\"plum\",\"60\"",
        "pear;50;fruit\nfig;49;small, sweet\nplum;60",
        "pear,50,fruit\nfig,49,small\nplum,60,7",
        "pear,50,fruit\nfig,49,small; sweet\nplum,60,7",
        "pear;５０\nfig;−３\nplum;1\u{202f}500",
        "pear;50.000\nfig;49.999\nplum;60.000",
        "pear;50\nfig;1.500\nplum;60.5",
        "pear;50\nfig;0,500\nplum;60",
        "pear;1234,567\nfig;49\nplum;60",
        "pear,50,a fruit\nfig,49,a fruit\nplum,60,a fruit",
        "pear\nfig;49\nplum;60",
        "pear,a,50\nfig,\"b\\\",49\nplum,c,60",
        "pear;50\nfig;49\nplum;1\nplum;60",
    ] {
        check(text, "PEAR|FIG|PLUM", "");
        assert_eq!(at_least_50(text).as_deref(), Ok("PEAR|PLUM"), "{text:?}");
    }
}

#[test]
fn one_word_and_one_score_are_a_table() {
    check("fig,50", "FIG", "");
    assert_eq!(at_least_50("fig,50,ripe").as_deref(), Ok("FIG"));
}

#[test]
fn a_header_or_title_gives_no_words() {
    check("word,score\nfig,50", "FIG", "word,score");
    check("word,score,note\nfig,50,ok", "FIG", "word,score,note");
    check("Fruit\n\nword\tscore\nfig\t50", "FIG", "Fruit|word\tscore");
    check("Fruit list, 2024\nword,score\nfig,50", "FIG", "Fruit list, 2024|word,score");
    check("word,score\nit's,9\nfig,50", "FIG", "word,score|it's");
    check("word;score\na;1\nword;score\nb;1", "A|B", "word;score|word;score");
    check("My fruit\na;1\nb;1", "A|B", "My fruit");
    check(",word,count\n0,fig,5\n1,plum,7", "FIG|PLUM", ",word,count");
}

#[test]
fn a_header_may_name_the_columns() {
    let text = "kind,Word,length,Score\nnoun,pear,4,50\nnoun,fig,3,49";
    assert_eq!(at_least_50(text).as_deref(), Ok("PEAR"));
}

#[test]
fn a_first_row_with_no_score_is_not_the_header() {
    check("kind,word,score\nnoun,pear,\nnoun,fig,49", "PEAR|FIG", "kind,word,score");
    check("term,kind,count\npear,noun,\nfig,noun,49", "PEAR|FIG", "term,kind,count");
    check("kind,word,score\nnoun,pear,n/a\nnoun,fig,49", "FIG", "kind,word,score|noun,pear,n/a");
}

#[test]
fn spaces_separate_beside_commas_in_scores_and_between_quotes() {
    check("bat 1,200\nare 3,400\nten 20", "BAT|ARE|TEN", "");
    check("1,200 bat\n3,400 are", "BAT|ARE", "");
    check("\"bat\" \"are\"", "BAT|ARE", "");
}

#[test]
fn comments_and_a_count_of_words_change_nothing() {
    check("# by\n# a club\n# 2024\nfig 50\nplum 7", "FIG|PLUM", "# by|# a club|# 2024");
    check("# a,b\n# c,d\nfig 50\nplum 7", "FIG|PLUM", "# a,b|# c,d");
    check("# 1;note\nfig;50\nplum;7", "FIG|PLUM", "# 1;note");
    check("2\nfig;50\nplum;7", "FIG|PLUM", "2");
}

#[test]
fn the_search_for_a_column_of_scores_is_linear() {
    let text = format!("fig{}60\n{}", ",".repeat(100_000), "plum,,ripe\n".repeat(100_000));
    assert_eq!(at_least_50(&text).as_deref(), Ok("FIG|PLUM"));
}

#[test]
fn a_word_without_a_score_is_kept() {
    assert_eq!(at_least_50("pear\na;1\nb;1\nc;1\nd;1\ne;50").as_deref(), Ok("PEAR|E"));
    check("pear\nfig, plum\nkiwi;50\nlime\t9", "PEAR|KIWI|LIME", "fig, plum");
}

#[test]
fn odd_entries_are_set_aside_whole() {
    check("plum;50\nhello, world;50", "PLUM", "hello, world");
    check("a,1\nb,1\n\"hello, world\",1", "A|B", "hello, world");
}

#[test]
fn words_of_digits_have_scores_too() {
    check("101;50\n202;20", "101|202", "");
    check("1984,50\nfig,20", "1984|FIG", "");
    assert_eq!(at_least_50("101,50\n202,20").as_deref(), Ok("101"));
}

#[test]
fn what_has_two_readings_is_refused() {
    let parse = str::parse::<WordList>;
    assert_eq!(parse("\n101,50\n202,20"), Err(WordListError::WordsOrScores { line: 2 }));
    for score in ["1,234", "1.234", "1.234.567"] {
        let unclear = WordListError::UnclearScore { line: 2, score: score.to_owned() };
        assert_eq!(at_least_50(&format!("pear;70\nfig;{score}")), Err(unclear));
    }
    let unclear = WordListError::UnclearScore { line: 2, score: "1.500".to_owned() };
    assert_eq!(at_least_50("pear;2,5\nfig;1.500"), Err(unclear));
}

#[test]
fn a_minimum_that_cannot_work_says_why() {
    assert_eq!(at_least_50("fig\nplum"), Err(WordListError::NoScores));
    let too_low = WordListError::ScoresTooLow { min_score: 50.0, best: 30.0 };
    assert_eq!(at_least_50("fig;20\nplum;30\nit's;90"), Err(too_low));
}

#[test]
fn a_table_with_a_gap_in_its_numbers_is_refused() {
    for (text, line) in [("plum;50\nfig;none\npear;7", 2), ("a,1\nb,1\nhello, world,1", 3)] {
        assert_eq!(text.parse::<WordList>(), Err(WordListError::WordsOrScores { line }));
    }
}

#[test]
fn no_score_reaches_a_minimum_that_is_not_a_number() {
    let error = WordList::parse_scored("cat;50", f64::NAN).unwrap_err();
    assert_matches!(error, WordListError::ScoresTooLow { .. });
}

#[test]
fn a_list_keeps_the_highest_score_of_each_word() {
    let text = "word;score\nplum;20\nit's;90\nfig;\nPlum;60,5\npear;-3\nPLUM;40";
    let list: WordList = text.parse().unwrap();
    assert_eq!(list[..], ["PLUM", "FIG", "PEAR"]);
    assert_eq!(list.scores(), Ok([("PLUM", 60.5), ("PEAR", -3.0)].into()));
    assert_eq!(WordList::parse_scored(text, 30).unwrap().scores(), Ok([("PLUM", 60.5)].into()));
}

#[test]
fn scores_that_cannot_be_used_fail_only_when_asked_for() {
    let list: WordList = "pear;70\nfig;1,234".parse().unwrap();
    let unclear = WordListError::UnclearScore { line: 2, score: "1,234".to_owned() };
    assert_eq!(list.scores(), Err(unclear));
    let plain: WordList = "pear\nfig".parse().unwrap();
    assert_eq!(plain.scores(), Err(WordListError::NoScores));
    assert_eq!(list, plain);
}
