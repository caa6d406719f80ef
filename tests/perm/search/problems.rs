//! Problems to search, and their answers by plain recursion.

use gridperm::perm::{Choices, Problem};
use proptest::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone)]
pub struct Queens(pub usize);

impl Problem for Queens {
    type Choice = usize;

    fn is_solution(&self, path: &[usize]) -> bool {
        path.len() == self.0
    }

    fn choices(&mut self, path: &[usize], next: &mut Choices<usize>) {
        let attacked = |col: usize| {
            path.iter().rev().zip(1..).any(|(&q, up)| q == col || q.abs_diff(col) == up)
        };
        next.extend((0..self.0).filter(|&col| !attacked(col)));
    }
}

/// `forced` single choices, then `levels` of `width` choices; every leaf is a solution.
#[derive(Clone)]
pub struct Even {
    pub forced: usize,
    pub levels: usize,
    pub width: u8,
}

pub const ENDLESS: Even = Even { forced: 0, levels: 100, width: 2 };

impl Problem for Even {
    type Choice = u8;

    fn is_solution(&self, path: &[u8]) -> bool {
        path.len() == self.forced + self.levels
    }

    fn choices(&mut self, path: &[u8], next: &mut Choices<u8>) {
        next.extend(0..if path.len() < self.forced { 1 } else { self.width });
    }
}

/// A random tree with solutions and dead ends at every depth. It checks what the driver promises.
#[derive(Clone, Debug)]
pub struct Ragged {
    seed: u64,
    depth: usize,
    width: u64,
    rarity: u64,
    entered: Vec<u8>,
    last_asked: Vec<u8>,
}

pub fn ragged() -> impl Strategy<Value = Ragged> {
    (any::<u64>(), 0..7usize, 1..9u64, 1..200u64)
        .prop_map(|(seed, depth, width, rarity)| Ragged::new(seed, depth, width, rarity))
}

/// Trees of up to 121 paths.
pub fn small_trees() -> impl Iterator<Item = Ragged> {
    (0..150).map(|seed| Ragged::new(seed, seed as usize % 5, 2, 2 + seed % 4))
}

impl Ragged {
    fn new(seed: u64, depth: usize, width: u64, rarity: u64) -> Self {
        Self { seed, depth, width, rarity, entered: Vec::new(), last_asked: Vec::new() }
    }

    fn noise(&self, path: &[u8], question: u8) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.seed, path, question).hash(&mut hasher);
        hasher.finish()
    }

    fn width_at(&self, path: &[u8]) -> u8 {
        if path.len() == self.depth { 0 } else { (self.noise(path, 0) % (self.width + 2)) as u8 }
    }

    fn ends_well(&self, path: &[u8]) -> bool {
        self.noise(path, 1).is_multiple_of(self.rarity)
    }

    /// The solutions that start with `path`, and how many paths that took.
    pub fn recurse(&self, path: &[u8]) -> (Vec<Vec<u8>>, u64) {
        if self.ends_well(path) {
            return (vec![path.to_vec()], 1);
        }
        (0..self.width_at(path)).fold((Vec::new(), 1), |(found, steps), choice| {
            let below = self.recurse(&[path, &[choice]].concat());
            ([found, below.0].concat(), steps + below.1)
        })
    }
}

impl Problem for Ragged {
    type Choice = u8;

    fn is_solution(&self, path: &[u8]) -> bool {
        assert_eq!(path, self.entered);
        self.ends_well(path)
    }

    fn choices(&mut self, path: &[u8], next: &mut Choices<u8>) {
        assert_eq!(path, self.entered);
        assert!(self.last_asked.starts_with(&path[..path.len().saturating_sub(1)]));
        self.last_asked = path.to_vec();
        next.extend(0..self.width_at(path));
    }

    fn count_from(&mut self, path: &[u8]) -> Option<u64> {
        self.noise(path, 2).is_multiple_of(5).then(|| self.recurse(path).0.len() as u64)
    }

    fn enter(&mut self, &choice: &u8) {
        self.entered.push(choice);
    }

    fn leave(&mut self, &choice: &u8) {
        assert_eq!(self.entered.pop(), Some(choice));
    }
}
