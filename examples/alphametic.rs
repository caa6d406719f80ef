//! Solves sums such as SEND + MORE = MONEY, by pruned permutations of the digits.

mod common;

use clap::Parser;
use gridperm::perm::Permutations;
use gridperm::square::WordList;
use std::io::{self, Write};
use std::process::ExitCode;

/// Leaves an `i128` room for a million words.
const LONGEST_WORD: usize = 30;

/// Prints every way to give each letter its own digit so that a sum is right.
///
/// No word of two or more letters starts with 0.
#[derive(Parser)]
struct Args {
    /// Words joined by + or -, on both sides of one =; a lone - reads them from standard input
    #[arg(default_value = "SEND + MORE = MONEY")]
    sum: Vec<String>,
}

/// The sum is right when the letters' digits, times their weights, add up to 0.
struct Letter {
    name: char,
    weight: i128,
    /// The place value of its rightmost column.
    lowest_place: i128,
    leads: bool,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let text = match args.sum.join(" ") {
            dash if dash == "-" => common::Input::read(None)?.text,
            text => text,
        };
        let sum = WordList::fold(text.trim());
        let letters = letters_of(&sum)?;

        let mut solutions = Permutations::new(0..10, letters.len())
            .prune(|digits| is_hopeless(&letters, digits))
            .into_iter()
            .peekable();
        let mut out = io::stdout().lock();
        if solutions.peek().is_none() {
            writeln!(out, "no solution")?;
        }
        for digits in solutions {
            let digit = |c| letters.iter().position(|letter| letter.name == c).map(|i| digits[i]);
            let solved = sum.chars().map(|c| digit(c).map_or(c, |digit| char::from(b'0' + digit)));
            writeln!(out, "{}", String::from_iter(solved))?;
        }
        Ok(())
    })
}

/// Letters get their digits from the rightmost column on, so the columns to the right of the next
/// letter's must already be correct.
fn is_hopeless(letters: &[Letter], digits: &[u8]) -> bool {
    let last = digits.len() - 1;
    let total: i128 = letters.iter().zip(digits).map(|(l, &d)| l.weight * i128::from(d)).sum();
    let error = letters.get(last + 1).map_or(total, |next| total % next.lowest_place);
    error != 0 || (letters[last].leads && digits[last] == 0)
}

/// The sum's letters, from the rightmost column on.
fn letters_of(sum: &str) -> common::Result<Vec<Letter>> {
    let sides = sum.split_once("==").or_else(|| sum.split_once('='));
    let (left, right) = sides.ok_or("the sum has no =; write it like SEND + MORE = MONEY")?;
    let mut letters: Vec<Letter> = Vec::new();
    for (side, side_sign) in [(left, 1), (right, -1)] {
        let signs = side.matches(['+', '-']).map(|sign| if sign == "+" { 1 } else { -1 });
        for (word, sign) in side.split(['+', '-']).map(str::trim).zip([1].into_iter().chain(signs))
        {
            let length = checked_length(word)?;
            for (column, name) in word.chars().rev().enumerate() {
                let place = 10_i128.pow(column as u32);
                let index = letters.iter().position(|l| l.name == name).unwrap_or(letters.len());
                if index == 10 {
                    return Err(
                        format!("{name:?} is an 11th letter, but there are 10 digits").into()
                    );
                } else if index == letters.len() {
                    letters.push(Letter { name, weight: 0, lowest_place: place, leads: false });
                }
                let letter = &mut letters[index];
                letter.weight += side_sign * sign * place;
                letter.lowest_place = letter.lowest_place.min(place);
                letter.leads |= column > 0 && column + 1 == length;
            }
        }
    }
    letters.sort_by_key(|letter| letter.lowest_place);
    Ok(letters)
}

fn checked_length(word: &str) -> common::Result<usize> {
    if let Some(stray) = word.chars().find(|c| !c.is_alphabetic()) {
        return Err(
            format!("{stray:?} in {word:?} is no letter; join words by +, - and one =").into()
        );
    }
    match word.chars().count() {
        0 => Err("a word is missing beside a +, - or =".into()),
        length @ ..=LONGEST_WORD => Ok(length),
        _ => Err(format!("{word:?} has more than {LONGEST_WORD} letters").into()),
    }
}
