//! A position in a problem's tree, with the stack on the heap.
//!
//! All untried choices share one stack, each tagged with its depth. Backing up any number of levels
//! is then one `pop` and one `truncate`, with no branch for the processor to guess.

use super::{Choices, Problem};

/// The levels that count towards the fraction done.
const MEASURED_LEVELS: usize = 32;

pub(super) struct Tree<P: Problem> {
    pub problem: P,
    pub path: Vec<P::Choice>,
    /// Every choice still to try, with the length of the path that it follows. The last is next.
    pending: Vec<(P::Choice, usize)>,
    /// How many choices each level of the path had.
    widths: [usize; MEASURED_LEVELS],
    before_root: bool,
}

impl<P: Problem> Tree<P> {
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            path: Vec::new(),
            pending: Vec::new(),
            widths: [1; MEASURED_LEVELS],
            before_root: true,
        }
    }

    /// Moves on to the next untried choice, if there is one.
    #[inline(always)]
    pub fn backtrack(&mut self) -> bool {
        let Some((choice, depth)) = self.pending.pop() else {
            return std::mem::take(&mut self.before_root);
        };
        self.back_up_to(depth);
        self.enter(choice);
        true
    }

    /// Takes the first choice that follows the path, queues the others, and says how many there are.
    #[inline(always)]
    pub fn descend(&mut self) -> usize {
        let (depth, before) = (self.path.len(), self.pending.len());
        let mut next = Choices { first: None, second: None, pending: &mut self.pending, depth };
        self.problem.choices(&self.path, &mut next);
        let Some(first) = next.first else { return 0 };
        let mut others = 0;
        if let Some(second) = next.second {
            others = self.pending.len() - before + 1;
            if others > 2 {
                self.pending[before..].reverse();
            }
            self.pending.push((second, depth));
        }
        if let Some(width) = self.widths.get_mut(depth) {
            *width = others + 1;
        }
        self.enter(first);
        others + 1
    }

    #[inline(always)]
    fn enter(&mut self, choice: P::Choice) {
        self.problem.enter(&choice);
        self.path.push(choice);
    }

    #[inline(always)]
    pub fn is_solution(&self) -> bool {
        self.problem.is_solution(&self.path)
    }

    /// Goes back to before the root.
    pub fn restart(&mut self) {
        self.back_up_to(0);
        self.pending.clear();
        self.before_root = true;
    }

    #[inline(always)]
    fn back_up_to(&mut self, depth: usize) {
        for choice in self.path.iter().skip(depth).rev() {
            self.problem.leave(choice);
        }
        self.path.truncate(depth);
    }

    /// The share of the tree that lies before the path, if siblings weigh the same.
    pub fn fraction_done(&self) -> f64 {
        let (mut done, mut share, mut pending) = (0.0, 1.0, &self.pending[..]);
        for (level, &width) in self.widths.iter().enumerate().take(self.path.len()) {
            let untried = pending.partition_point(|&(_, depth)| depth == level);
            pending = &pending[untried..];
            share /= width as f64;
            done += share * (width - untried - 1) as f64;
        }
        done
    }
}
