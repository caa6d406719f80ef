//! A position in a problem's tree, with the stack on the heap.
//!
//! All untried choices share one stack, each tagged with its depth. Backing up any number of levels
//! is then one `pop` and one `truncate`, with no branch that the CPU could mispredict.

use super::dive::{Allowance, Dive, Judge, Spill};
use super::frontier::Place;
use super::problem::{Choices, CrateOnly, Problem};
use super::trail::Trail;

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
    /// Present if the search is seeded or resumable. All choices are then listed at once.
    trail: Option<Trail>,
    /// Buffers for a dive.
    spill: Spill<P::Choice>,
}

impl<P: Problem> Tree<P> {
    /// At the empty path, with nothing to search until [`start_here`](Self::start_here).
    pub fn new(problem: P, trail: Option<Trail>) -> Self {
        Self {
            problem,
            path: Vec::new(),
            pending: Vec::new(),
            widths: [1; MEASURED_LEVELS],
            root: 0,
            before_root: false,
            trail,
            spill: Spill { untried: Vec::new(), ancestors: Vec::new() },
        }
    }

    pub fn into_problem(self) -> P {
        self.problem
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
            if self.trail.is_none()
                && let Some(choice) = self.problem.next_choice(&self.path, CrateOnly)
            {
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
        if self.trail.is_some() {
            self.stack_all(first, before);
            return self.pending.len() > before && self.backtrack_here();
        }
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

    /// Searches below the path by recursion, if the problem allows it, and gives the number of
    /// solutions counted. [`backtrack`](Self::backtrack) then goes on with whatever is left.
    #[inline(always)]
    pub fn dive(&mut self, allowance: Allowance<'_>, judge: impl Judge<P::Choice>) -> Option<u64> {
        if !self.problem.can_recurse(CrateOnly) || self.trail.as_ref().is_some_and(Trail::is_seeded)
        {
            return None;
        }
        // The subtree's own root stays on the path, as the division takes it back.
        if self.path.len() == self.root {
            return None;
        }
        let root = self.path.pop()?;
        let Self { problem, path, spill, .. } = self;
        let counted = Dive::run(problem, path, root, spill, allowance, judge);
        if !self.spill.untried.is_empty() {
            self.take_spill();
        }
        Some(counted)
    }

    /// Puts what a dive left on the path and the stack.
    fn take_spill(&mut self) {
        let mut start = self.pending.len();
        self.pending.extend(self.spill.untried.drain(..).rev());
        for (state, width) in self.spill.ancestors.drain(..).rev() {
            self.path.push(state);
            let depth = self.path.len();
            if let Some(measured) = self.widths.get_mut(depth) {
                *measured = width;
            }
            if let Some(trail) = &mut self.trail {
                trail.note(depth, start, width);
                start += self.pending[start..].partition_point(|&(_, level)| level == depth);
            }
        }
    }

    /// Takes the choice on top of the stack, which follows the path.
    #[inline(always)]
    fn backtrack_here(&mut self) -> bool {
        self.pending.pop().map(|(choice, _)| self.enter(choice)).is_some()
    }

    /// Completes the choices that the problem began to list at `before`, with the first on top.
    #[inline(never)]
    fn stack_all(&mut self, first: P::Choice, before: usize) {
        let depth = self.path.len();
        while let Some(choice) = self.problem.next_choice(&self.path, CrateOnly) {
            self.pending.push((choice, depth));
        }
        self.pending[before..].reverse();
        self.pending.push((first, depth));
        if let Some(trail) = &mut self.trail {
            trail.arrange(depth, &mut self.pending, before);
        }
    }

    /// Adds every choice that follows the path to `children`, in order. The path and the untried
    /// choices stay as they were.
    pub fn list_children(&mut self, children: &mut Vec<(P::Choice, Place)>) {
        let depth = self.path.len();
        let before = self.pending.len();
        let mut next = Choices::new(&mut self.pending, depth);
        self.problem.start_choices(&self.path, &mut next, CrateOnly);
        let Some(first) = next.into_first() else { return };
        self.stack_all(first, before);
        let place = |slot| self.trail.as_ref().map(|trail| trail.place_in_stack(depth, slot));
        let listed = self.pending.drain(before..).enumerate().rev();
        children
            .extend(listed.map(|(n, (choice, _))| (choice, place(before + n).unwrap_or_default())));
    }

    /// Takes a choice that [`list_children`](Self::list_children) gave.
    pub fn jump_to(&mut self, choice: P::Choice, place: Place) {
        debug_assert!(self.pending.is_empty());
        if let Some(trail) = &mut self.trail {
            trail.jump_to(place.index);
        }
        self.enter(choice);
    }

    /// Whether an earlier run searched some of what lies below the path.
    pub fn is_partial(&self) -> bool {
        let partial = |trail: &Trail| trail.partial(self.path.len(), self.pending.len());
        self.trail.as_ref().and_then(partial).is_some()
    }

    /// The place of each choice on the path, or nothing if the search has no trail.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.trail.iter().flat_map(|trail| trail.places(self.path.len(), self.pending.len()))
    }

    /// The places of the choices below the subtree's root.
    pub fn places_in_subtree(&self) -> impl Iterator<Item = Place> {
        self.places().skip(self.root)
    }

    #[inline(always)]
    pub fn path(&self) -> &[P::Choice] {
        &self.path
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
    fn enter(&mut self, choice: P::Choice) {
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
        if self.trail.is_some() {
            return share_before(self.places_in_subtree());
        }
        let mut pending = &self.pending[..];
        debug_assert!(pending.first().is_none_or(|&(_, depth)| depth >= self.root));
        share_before((self.root..self.path.len().min(MEASURED_LEVELS)).map(|level| {
            let untried = pending.partition_point(|&(_, depth)| depth == level);
            pending = &pending[untried..];
            let listed = (self.widths[level] - untried - 1, self.widths[level]);
            let (tried, width) =
                self.problem.place_among_choices(level, CrateOnly).unwrap_or(listed);
            Place { index: tried as u32, width: width as u32 }
        }))
    }
}

/// The share of a tree that lies before the path with these places, if siblings weigh the same.
pub(super) fn share_before(places: impl Iterator<Item = Place>) -> f64 {
    let mut done = 0.0;
    let mut share = 1.0;
    for Place { index, width } in places.take(MEASURED_LEVELS) {
        share /= f64::from(width);
        done += share * f64::from(index);
    }
    done
}
