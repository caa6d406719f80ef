//! The place of each choice on the path, for searches that are seeded or can be resumed.
//!
//! A path's choices are shuffled by a key that is a hash of the seed and of the places that lead to
//! it. The order below a path thus does not depend on what was searched before it, or by whom.
//!
//! Backtracking does not touch the trail. `indices` runs parallel to the tree's stack of untried
//! choices, so the index of the choice that was popped last is just past the top of that stack:
//!
//! ```text
//! untried   c b          the root had choices a, b and c, and the path is [a]
//! indices   2 1 0
//! ```
//!
//! A group counts as a choice here, and the stack of untried groups as part of that one stack.

use super::frontier::{Frontier, Place};
use super::random::{extend_hash, shuffle};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Trail {
    seed: Option<u64>,
    /// What an earlier run left to do.
    frontier: Option<Arc<Frontier>>,
    /// One for each prefix of the path whose choices have been listed.
    levels: Vec<Level>,
    indices: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Level {
    /// Its index is up to date only once the choices of the next level have been listed.
    place: Place,
    key: u64,
    /// The frontier's node, if the prefix is partial.
    partial: Option<usize>,
}

impl Trail {
    pub fn new(seed: Option<u64>, frontier: Option<Frontier>) -> Self {
        Self { seed, frontier: frontier.map(Arc::new), levels: Vec::new(), indices: Vec::new() }
    }

    /// Shuffles the children in `stack[start..]`, and drops those that an earlier run finished. They
    /// follow the node at `depth`, and lie above `untried` other choices and groups.
    #[inline]
    pub fn arrange<T>(&mut self, depth: usize, untried: usize, stack: &mut Vec<T>, start: usize) {
        let Level { key, partial, .. } = self.open_level(depth, untried, stack.len() - start);
        if self.is_seeded() {
            shuffle(&mut stack[start..], key);
        }
        if let Some(node) = partial {
            self.drop_finished(node, untried, stack, start);
        }
    }

    /// Notes that `width` choices follow the path of length `depth`, in order, and that those still
    /// untried are in the stack from `start`.
    pub fn note(&mut self, depth: usize, start: usize, width: usize) {
        let level = self.open_level(depth, start, width);
        debug_assert!(!self.is_seeded() && level.partial.is_none(), "they need no arranging");
    }

    #[inline]
    pub fn is_seeded(&self) -> bool {
        self.seed.is_some()
    }

    #[inline]
    fn open_level(&mut self, depth: usize, start: usize, width: usize) -> Level {
        let partial = self.partial(depth, start);
        self.levels.truncate(depth);
        debug_assert_eq!(self.levels.len(), depth, "every prefix has been listed");
        if let Some(parent) = self.levels.last_mut() {
            parent.place.index = self.indices[start];
        }
        let key = self.seed.map_or(0, |seed| match self.levels.last() {
            Some(parent) => extend_hash(parent.key, parent.place.index.into()),
            None => extend_hash(seed, 0),
        });
        let level = Level { place: Place { index: 0, width: width as u32 }, key, partial };
        self.levels.push(level);
        self.indices.truncate(start);
        self.indices.extend((0..level.place.width).rev());
        level
    }

    #[cold]
    fn drop_finished<T>(&mut self, node: usize, untried: usize, stack: &mut Vec<T>, start: usize) {
        let Some(frontier) = &self.frontier else { return };
        let listed = stack.split_off(start).into_iter().zip(self.indices.split_off(untried));
        for (choice, index) in listed.filter(|&(_, index)| frontier.includes(node, index)) {
            stack.push(choice);
            self.indices.push(index);
        }
    }

    /// The frontier's node for the path of length `depth`, with `untried` choices on the stack.
    #[inline]
    pub fn partial(&self, depth: usize, untried: usize) -> Option<usize> {
        let frontier = self.frontier.as_ref()?;
        match depth.checked_sub(1) {
            None => frontier.root(),
            Some(parent) => frontier.child(self.levels[parent].partial?, self.indices[untried]),
        }
    }

    /// The place of the choice at `slot` in the stack, which follows the path of length `depth`.
    pub fn place_in_stack(&self, depth: usize, slot: usize) -> Place {
        Place { index: self.indices[slot], ..self.levels[depth].place }
    }

    /// Notes the index of a choice that joined the path while the stack was empty.
    pub fn jump_to(&mut self, index: u32) {
        self.indices.clear();
        self.indices.push(index);
    }

    /// The place of each choice on the path of length `depth`.
    pub fn places(&self, depth: usize, untried: usize) -> impl Iterator<Item = Place> {
        (0..depth).map(move |level| match level + 1 == depth {
            true => self.place_in_stack(level, untried),
            false => self.levels[level].place,
        })
    }
}
