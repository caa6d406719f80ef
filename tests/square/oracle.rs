//! Word grids by their definition, and lists to try them on.

use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug)]
pub struct Case {
    pub words: Vec<String>,
    pub rows: usize,
    pub cols: usize,
    /// A square, not a rectangle.
    pub symmetric: bool,
    pub repeats: bool,
    pub pattern: Vec<String>,
    pub required: Vec<String>,
}

fn columns(grid: &[String], cols: usize) -> Vec<String> {
    (0..cols).map(|col| grid.iter().filter_map(|row| row.chars().nth(col)).collect()).collect()
}

impl Case {
    pub fn new(words: Vec<String>, (rows, cols): (usize, usize), symmetric: bool) -> Self {
        let (pattern, required) = (Vec::new(), Vec::new());
        Self { words, rows, cols, symmetric, repeats: false, pattern, required }
    }

    /// Tries every word in every row, giving up only where a column starts no word.
    pub fn solve(&self) -> Vec<Vec<String>> {
        let sized = |len| self.words.iter().filter(move |word| word.chars().count() == len);
        let mut follow: HashMap<String, BTreeSet<char>> = HashMap::new();
        for word in sized(self.rows) {
            for (at, letter) in word.char_indices() {
                follow.entry(word[..at].to_owned()).or_default().insert(letter);
            }
        }
        follow.entry(String::new()).or_default();
        let across: BTreeSet<_> = sized(self.cols).collect();
        let mut grids = vec![Vec::new()];
        for row in 0..self.rows {
            let mut longer = Vec::new();
            for grid in &grids {
                let above = columns(grid, self.cols);
                let allowed: Vec<_> = above.iter().map(|start| &follow[start]).collect();
                for &word in &across {
                    if (!self.symmetric || word.starts_with(&above[row]))
                        && word.chars().zip(&allowed).all(|(c, allowed)| allowed.contains(&c))
                    {
                        longer.push([&grid[..], std::slice::from_ref(word)].concat());
                    }
                }
            }
            grids = longer;
        }
        grids.retain(|grid| self.accepts(grid));
        grids
    }

    fn accepts(&self, grid: &[String]) -> bool {
        let down = columns(grid, self.cols);
        let lines = if self.symmetric { grid.to_vec() } else { [grid, &down].concat() };
        let times = |list: &[String], word| list.iter().filter(|&other| other == word).count();
        let mut cells =
            self.pattern.iter().zip(grid).flat_map(|(p, row)| p.chars().zip(row.chars()));
        (!self.symmetric || grid == down)
            && cells.all(|(fixed, letter)| fixed == '.' || fixed == letter)
            && self.required.iter().all(|word| lines.contains(word))
            && lines
                .iter()
                .all(|w| times(&self.words, w) >= if self.repeats { 1 } else { times(&lines, w) })
    }
}

/// A small repeatable generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// The lines of `planted` random grids over `letters`, and `loose` random words of each length.
    pub fn case(
        &mut self,
        letters: &[char],
        size: (usize, usize),
        symmetric: bool,
        planted: usize,
        loose: usize,
    ) -> Case {
        let (rows, cols) = size;
        let mut word =
            |len| (0..len).map(|_| letters[self.below(letters.len())]).collect::<String>();
        let mut words: Vec<_> = (0..loose).flat_map(|_| [word(rows), word(cols)]).collect();
        for _ in 0..planted {
            let cells: Vec<_> = word(rows * cols).chars().collect();
            let cell = |r: usize, c: usize| {
                cells[if symmetric && c < r { c * cols + r } else { r * cols + c }]
            };
            let grid: Vec<String> =
                (0..rows).map(|r| (0..cols).map(|c| cell(r, c)).collect()).collect();
            words.extend(columns(&grid, if symmetric { 0 } else { cols }));
            words.extend(grid);
        }
        Case::new(words, size, symmetric)
    }
}

/// Adds words that bring the list's alphabet to exactly `size` letters, spread far apart.
pub fn widen(case: &mut Case, size: usize) {
    let used: BTreeSet<_> = case.words.iter().flat_map(|word| word.chars()).collect();
    let fresh = (0..).filter_map(|i| char::from_u32(0xac21 + i * 21)).filter(|c| !used.contains(c));
    let common = used.first().copied();
    for (i, letter) in fresh.take(size.saturating_sub(used.len())).enumerate() {
        let len = if i % 2 == 0 { case.rows } else { case.cols };
        let word = (0..len)
            .map(|at| if at > 0 && at == i % 8 { common.unwrap_or(letter) } else { letter });
        case.words.push(word.collect());
    }
}
