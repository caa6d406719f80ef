//! A position in a problem's tree, with the stack on the heap.
//!
//! All untried choices share one stack, each tagged with its depth. Backing up any number of levels
//! is then one `pop` and one `truncate`, with no branch that the CPU could mispredict.

use super::problem::{Choices, CrateOnly, Problem};

/// The levels that count towards the fraction done.
const MEASURED_LEVELS: usize = 32;

pub(super) struct Tree<P: Problem> {
    problem: P,
    path: Vec<P::Choice>,
    /// Every choice still to try, with the length of the path that it follows. The last is next.
    pending: Vec<(P::Choice, usize)>,
    /// How many choices each level of the path had.
    widths: [usize; MEASURED_LEVELS],
    /// The length of the path at which the search of this subtree began.
    root: usize,
    /// Whether the subtree's root is still to be visited.
    before_root: bool,
}

impl<P: Problem> Tree<P> {
    /// At the empty path, with nothing to search until [`start_here`](Self::start_here).
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            path: Vec::new(),
            pending: Vec::new(),
            widths: [1; MEASURED_LEVELS],
            root: 0,
            before_root: false,
        }
    }

    /// Makes [`backtrack`](Self::backtrack) visit the path and the subtree below it.
    pub fn start_here(&mut self) {
        debug_assert!(self.pending.is_empty());
        self.root = self.path.len();
        self.before_root = true;
    }

    /// Moves on to the next untried choice or, if there is none, back to the subtree's root.
    #[inline(always)]
    pub fn backtrack(&mut self) -> bool {
        let Some((choice, depth)) = self.pending.pop() else {
            return std::mem::take(&mut self.before_root) || self.ask_for_sibling();
        };
        for choice in self.path.iter().skip(depth).rev() {
            self.problem.leave(choice);
        }
        self.path.truncate(depth);
        self.enter(choice);
        true
    }

    /// Backs up until [`Problem::next_choice`] gives a choice.
    #[inline(always)]
    fn ask_for_sibling(&mut self) -> bool {
        while self.path.len() > self.root {
            self.leave();
            if let Some(choice) = self.problem.next_choice(&self.path, CrateOnly) {
                self.enter(choice);
                return true;
            }
        }
        false
    }

    /// Takes the first choice that follows the path, if there is one, and queues the others.
    #[inline(always)]
    pub fn descend(&mut self) -> bool {
        let depth = self.path.len();
        let before = self.pending.len();
        let mut next = Choices::new(&mut self.pending, depth);
        self.problem.start_choices(&self.path, &mut next, CrateOnly);
        let Some(first) = next.into_first() else { return false };
        let others = self.pending.len() - before;
        if others > 1 {
            self.pending[before..].reverse();
        }
        if let Some(width) = self.widths.get_mut(depth) {
            *width = others + 1;
        }
        self.enter(first);
        true
    }

    /// Adds every choice that follows the path to `children`, in order. The path and the untried
    /// choices stay as they were.
    pub fn list_children(&mut self, children: &mut Vec<P::Choice>) {
        let before = self.pending.len();
        let mut next = Choices::new(&mut self.pending, self.path.len());
        self.problem.start_choices(&self.path, &mut next, CrateOnly);
        let Some(first) = next.into_first() else { return };
        children.push(first);
        children.extend(self.pending.drain(before..).map(|(choice, _)| choice));
        children.extend(std::iter::from_fn(|| self.problem.next_choice(&self.path, CrateOnly)));
    }

    /// The length of the path.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The path, for a visitor. One that takes the path away must end the search.
    #[inline(always)]
    pub fn path_mut(&mut self) -> &mut Vec<P::Choice> {
        &mut self.path
    }

    /// The number of solutions that start with the path, if that is known without descending.
    #[inline(always)]
    pub fn known_count(&mut self) -> Option<u64> {
        self.problem.count_from(&self.path).or_else(|| self.is_solution().then_some(1))
    }

    #[inline(always)]
    pub fn enter(&mut self, choice: P::Choice) {
        self.problem.enter(&choice);
        self.path.push(choice);
    }

    /// Takes the last choice back.
    #[inline(always)]
    pub fn leave(&mut self) -> Option<P::Choice> {
        self.path.pop().inspect(|choice| self.problem.leave(choice))
    }

    #[inline(always)]
    pub fn is_rejected(&mut self) -> bool {
        !self.path.is_empty() && self.problem.rejects(&self.path)
    }

    #[inline(always)]
    pub fn is_solution(&self) -> bool {
        self.problem.is_solution(&self.path)
    }

    /// The share of the subtree that lies before the path, if siblings weigh the same.
    pub fn fraction_done(&self) -> f64 {
        let mut done = 0.0;
        let mut share = 1.0;
        let mut pending = &self.pending[..];
        debug_assert!(pending.first().is_none_or(|&(_, depth)| depth >= self.root));
        for level in self.root..self.path.len().min(MEASURED_LEVELS) {
            let untried = pending.partition_point(|&(_, depth)| depth == level);
            pending = &pending[untried..];
            let listed = (self.widths[level] - untried - 1, self.widths[level]);
            let (tried, width) =
                self.problem.place_among_choices(level, CrateOnly).unwrap_or(listed);
            share /= width as f64;
            done += share * tried as f64;
        }
        done
    }
}
