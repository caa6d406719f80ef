//! Word grids by their definition, and lists to try them on.

use std::collections::{BTreeSet, HashMap};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug)]
pub struct Case {
    pub words: Vec<String>,
    pub rows: usize,
    pub cols: usize,
    /// Whether each row must equal its column.
    pub is_word_square: bool,
    pub repeats: bool,
    pub pattern: Vec<String>,
    pub required: Vec<String>,
    /// Required too, and listed once if `words` lacks them.
    pub featured: Vec<String>,
    pub excluded: Vec<String>,
    /// Whether a grid is kept although its transpose is a smaller result.
    pub transposes: bool,
}

/// A word, letter by letter.
type Letters<'t> = Vec<&'t str>;

pub fn letters(word: &str) -> Letters<'_> {
    word.graphemes(true).collect()
}

fn columns<'t>(grid: &[Letters<'t>], cols: usize) -> Vec<Letters<'t>> {
    (0..cols).map(|col| grid.iter().map(|row| row[col]).collect()).collect()
}

impl Case {
    pub fn new(words: Vec<String>, (rows, cols): (usize, usize), is_word_square: bool) -> Self {
        Self {
            words,
            rows,
            cols,
            is_word_square,
            repeats: false,
            pattern: vec![],
            required: vec![],
            featured: vec![],
            excluded: vec![],
            transposes: true,
        }
    }

    /// Tries every word that fits the pattern in every row, giving up only where a column starts no word.
    pub fn solve(&self) -> Vec<Vec<String>> {
        let unlisted: BTreeSet<_> =
            self.featured.iter().filter(|w| !self.words.contains(w)).collect();
        let words: Vec<_> = self.words.iter().chain(unlisted).map(|word| letters(word)).collect();
        let sized = |len| words.iter().filter(move |word| word.len() == len);
        let mut follow: HashMap<&[&str], BTreeSet<&str>> = HashMap::new();
        for word in sized(self.rows) {
            for (at, letter) in word.iter().enumerate() {
                follow.entry(&word[..at]).or_default().insert(letter);
            }
        }
        follow.entry(&[]).or_default();
        let across: BTreeSet<_> = sized(self.cols).collect();
        let mut grids = vec![Vec::new()];
        for row in 0..self.rows {
            let pattern = self.pattern.get(row).map_or(Vec::new(), |cells| letters(cells));
            let fits = |word: &Letters<'_>| {
                pattern.iter().zip(word).all(|(&fixed, &letter)| fixed == "." || fixed == letter)
            };
            let across: Vec<_> = across.iter().copied().filter(|word| fits(word)).collect();
            let mut longer = Vec::new();
            for grid in &grids {
                let above = columns(grid, self.cols);
                let allowed: Vec<_> = above.iter().map(|start| &follow[&start[..]]).collect();
                for &word in &across {
                    if (!self.is_word_square || word.starts_with(&above[row]))
                        && word.iter().zip(&allowed).all(|(c, allowed)| allowed.contains(c))
                    {
                        longer.push([&grid[..], std::slice::from_ref(word)].concat());
                    }
                }
            }
            grids = longer;
        }
        grids.retain(|grid| self.accepts(grid, &words));
        let is_wanted = |grid: &&Vec<Letters<'_>>| {
            self.transposes || {
                let transpose = columns(grid, self.cols);
                transpose >= **grid || grids.binary_search(&transpose).is_err()
            }
        };
        grids
            .iter()
            .filter(is_wanted)
            .map(|grid| grid.iter().map(|row| row.concat()).collect())
            .collect()
    }

    /// Each of `grids` with the sum of its words' scores, best first. Ties go by the rows, or by the
    /// columns if those are longer.
    pub fn ranked(
        &self,
        grids: &[Vec<String>],
        score: impl Fn(&str) -> i64,
    ) -> Vec<(Vec<String>, i64)> {
        let mut ranked = Vec::new();
        for rows in grids {
            let across: Vec<_> = rows.iter().map(|row| letters(row)).collect();
            let down = columns(&across, if self.is_word_square { 0 } else { self.cols });
            let total: i64 = across.iter().chain(&down).map(|word| score(&word.concat())).sum();
            ranked.push((-total, if self.rows > self.cols { down } else { across }, rows));
        }
        ranked.sort();
        ranked.into_iter().map(|(negated, _, rows)| (rows.clone(), -negated)).collect()
    }

    fn accepts(&self, grid: &[Letters<'_>], words: &[Letters<'_>]) -> bool {
        let down = columns(grid, self.cols);
        let slots = if self.is_word_square { grid.to_vec() } else { [grid, &down].concat() };
        let times =
            |list: &[Letters<'_>], word: &[&str]| list.iter().filter(|&w| w == word).count();
        (!self.is_word_square || grid == down)
            && self.required.iter().chain(&self.featured).all(|word| slots.contains(&letters(word)))
            && !self.excluded.iter().any(|word| slots.contains(&letters(word)))
            && slots
                .iter()
                .all(|w| times(words, w) >= if self.repeats { 1 } else { times(&slots, w) })
    }
}

/// Counts rectangles cell by cell, for lists too large for [`Case::solve`].
pub fn count_ascii_rectangles(
    words: &[String],
    (rows, cols): (usize, usize),
    repeats: bool,
) -> u64 {
    let [across, down] = [cols, rows].map(|len| {
        let mut root = Prefix::default();
        for word in words.iter().filter(|word| word.len() == len) {
            word.bytes().fold(&mut root, |prefix, letter| prefix.extend(letter)).copies += 1;
        }
        root
    });
    // Equal words must end at the same node.
    let down = if rows == cols { &across } else { &down };
    count_from_cell(&mut [vec![&across; rows], vec![down; cols]].concat(), rows, 0, repeats)
}

#[derive(Default)]
struct Prefix {
    /// By the next letter.
    next: Vec<Option<Prefix>>,
    next_letters: Vec<usize>,
    /// How often it is listed as a whole word.
    copies: usize,
}

impl Prefix {
    fn extend(&mut self, letter: u8) -> &mut Self {
        let letter = usize::from(letter);
        self.next.resize_with(128, || None);
        self.next[letter].get_or_insert_with(|| {
            self.next_letters.push(letter);
            Self::default()
        })
    }
}

/// `slots` has the prefix so far of each of the `rows`, then of each column.
fn count_from_cell(slots: &mut [&Prefix], rows: usize, cell: usize, repeats: bool) -> u64 {
    let cols = slots.len() - rows;
    if cell == rows * cols {
        let uses = |word| slots.iter().filter(|&&other| std::ptr::eq(other, word)).count();
        return u64::from(repeats || slots.iter().all(|&word| uses(word) <= word.copies));
    }
    let row = cell / cols;
    let col = rows + cell % cols;
    let across = slots[row];
    let down = slots[col];
    let mut count = 0;
    for &letter in &across.next_letters {
        if let (Some(longer_across), Some(Some(longer_down))) =
            (&across.next[letter], down.next.get(letter))
        {
            slots[row] = longer_across;
            slots[col] = longer_down;
            count += count_from_cell(slots, rows, cell + 1, repeats);
        }
    }
    slots[row] = across;
    slots[col] = down;
    count
}

/// A small repeatable generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// The rows and columns of `planted` random grids over `letters`, and `loose` random words of each length.
    pub fn case(
        &mut self,
        letters: &[impl ToString],
        size: (usize, usize),
        is_word_square: bool,
        planted: usize,
        loose: usize,
    ) -> Case {
        let (rows, cols) = size;
        let letters = Vec::from_iter(letters.iter().map(ToString::to_string));
        let mut word = |len| -> Vec<_> {
            (0..len).map(|_| letters[self.below(letters.len())].as_str()).collect()
        };
        let mut words: Vec<_> =
            (0..loose).flat_map(|_| [word(rows).concat(), word(cols).concat()]).collect();
        for _ in 0..planted {
            let cells = word(rows * cols);
            let cell = |r: usize, c: usize| {
                cells[if is_word_square && c < r { c * cols + r } else { r * cols + c }]
            };
            let grid: Vec<_> = (0..rows).map(|r| (0..cols).map(|c| cell(r, c)).collect()).collect();
            let down = columns(&grid, if is_word_square { 0 } else { cols });
            words.extend(down.iter().chain(&grid).map(|line| line.concat()));
        }
        Case::new(words, size, is_word_square)
    }
}

/// Adds words that bring the list's alphabet to exactly `size` letters, spread far apart.
pub fn widen(case: &mut Case, size: usize) {
    let used: BTreeSet<_> = case.words.iter().flat_map(|w| letters(w)).map(String::from).collect();
    let syllables = (0..).filter_map(|i| char::from_u32(0xac21 + i * 21)).map(String::from);
    let fresh = syllables.filter(|letter| !used.contains(letter));
    for (i, letter) in fresh.take(size.saturating_sub(used.len())).enumerate() {
        let len = if i % 2 == 0 { case.rows } else { case.cols };
        let common = used.first().unwrap_or(&letter);
        let word = (0..len).map(|at| if at > 0 && at == i % 8 { &**common } else { &*letter });
        case.words.push(word.collect());
    }
}
