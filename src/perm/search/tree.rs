//! A position in a problem's tree, with the stack on the heap.
//!
//! All untried choices share one stack, each tagged with the length of the path that it follows.
//! Backing up any number of levels is then one `pop` and one `truncate`, with no branch that the
//! CPU could mispredict. Groups are rare, and have stacks of their own.

use super::dive::{Allowance, Dive, Judge, Spill};
use super::frontier::Place;
use super::groups::{Group, Groups};
use super::problem::{Choices, CrateOnly, Problem};
use super::trail::Trail;
use std::ops::RangeInclusive;

/// The levels that count towards the fraction done.
const MEASURED_LEVELS: usize = 32;

/// The way from a node to one just below it.
pub(super) enum Child<C> {
    Choice(C),
    Group(Group),
}

impl<C> Child<C> {
    /// Its [`Place::split`].
    pub fn split(&self) -> u32 {
        match self {
            Self::Choice(_) => 0,
            Self::Group(group) => group.split(),
        }
    }
}

pub(super) struct Tree<P: Problem> {
    problem: P,
    path: Vec<P::Choice>,
    /// Every choice still to try, with the length of the path that it follows. The last is next.
    pending: Vec<(P::Choice, usize)>,
    groups: Groups,
    /// A copy of [`Groups::floor`], for the inner loop.
    floor: usize,
    /// How many choices each level of the path had.
    widths: [usize; MEASURED_LEVELS],
    /// The length of the path at which the search of this subtree began.
    root: usize,
    /// How many groups were open there.
    root_groups: usize,
    /// Whether the subtree's root is still to be visited.
    before_root: bool,
    /// Present if the search is seeded or resumable.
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
            groups: Groups::default(),
            floor: 0,
            root_groups: 0,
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

    /// Makes [`backtrack`](Self::backtrack) visit this node and the subtree below it.
    pub fn start_here(&mut self) {
        debug_assert_eq!(self.untried(), 0);
        self.root = self.path.len();
        self.root_groups = self.groups.len();
        self.before_root = true;
    }

    /// Moves on to the next untried child or, if there is none, back to the subtree's root.
    #[inline(always)]
    pub fn backtrack(&mut self) -> bool {
        if self.pending.len() == self.floor
            && self.groups.len() > self.root_groups
            && self.move_to_next_group()
        {
            return true;
        }
        let Some((choice, length)) = self.pending.pop() else {
            return std::mem::take(&mut self.before_root) || self.ask_for_sibling();
        };
        self.shorten_path(length);
        self.enter(choice);
        true
    }

    /// Leaves the groups that are finished, until one has an untried sibling or an untried choice.
    #[cold]
    fn move_to_next_group(&mut self) -> bool {
        while self.pending.len() == self.floor && self.groups.len() > self.root_groups {
            self.shorten_path(self.groups.length());
            if self.groups.move_to_sibling() {
                return true;
            }
            self.leave();
        }
        false
    }

    /// Backs up until [`Problem::next_choice`] gives a choice.
    #[inline(always)]
    fn ask_for_sibling(&mut self) -> bool {
        while self.path.len() > self.root {
            self.shorten_path(self.path.len() - 1);
            if let Some(choice) = self.problem.next_choice(&self.path, CrateOnly) {
                self.enter(choice);
                return true;
            }
        }
        false
    }

    /// Moves to the first child, if there is one. A problem may hold the others back, and then has
    /// no groups.
    #[inline(always)]
    pub fn descend(&mut self) -> bool {
        if self.trail.is_some() {
            return self.descend_by_listing();
        }
        let before = self.pending.len();
        let mut next = Choices::new(&mut self.pending, self.path.len(), &mut self.groups);
        self.problem.start_choices(&self.path, &mut next, CrateOnly);
        let first = next.into_first();
        if self.groups.too_many.is_some() {
            return self.descend_to_group(first.is_some());
        }
        let Some(first) = first else { return false };
        let others = self.pending.len() - before;
        if others > 1 {
            self.pending[before..].reverse();
        }
        if let Some(width) = self.widths.get_mut(self.path.len()) {
            *width = others + 1;
        }
        self.enter(first);
        true
    }

    /// Moves to the first child that [`list_children`](Self::list_children) would give, if there is
    /// one, and queues the others.
    #[inline]
    pub fn descend_by_listing(&mut self) -> bool {
        let before = self.pending.len();
        let has_choices = self.stack_choices();
        if self.groups.too_many.is_some() {
            return self.descend_to_group(has_choices);
        }
        let first = if self.pending.len() > before { self.pending.pop() } else { None };
        first.map(|(choice, _)| self.enter(choice)).is_some()
    }

    #[cold]
    fn descend_to_group(&mut self, has_choices: bool) -> bool {
        let (numbers, count) = self.stack_groups(has_choices);
        let Some(siblings) = count.checked_sub(1) else { return false };
        let part = self.groups.untried.pop().expect("a group has been stacked");
        self.open(Group::new(numbers, part), siblings);
        true
    }

    /// Stacks this node's choices in the order of the search, and says whether any was offered.
    #[inline(never)]
    fn stack_choices(&mut self) -> bool {
        let before = self.pending.len();
        let mut next = Choices::new(&mut self.pending, self.path.len(), &mut self.groups);
        self.problem.choices(&self.path, &mut next);
        let Some(first) = next.into_first() else { return false };
        self.pending[before..].reverse();
        self.pending.push((first, self.path.len()));
        let depth = self.depth();
        if let Some(trail) = &mut self.trail {
            trail.arrange(depth, before + self.groups.untried.len(), &mut self.pending, before);
        }
        true
    }

    /// Stacks the groups of the numbers that were too many, in the order of the search. Gives those
    /// numbers, and how many groups are to be tried.
    fn stack_groups(&mut self, has_choices: bool) -> (RangeInclusive<u64>, usize) {
        assert!(!has_choices, "a choice was offered that is not in the batch");
        let numbers = self.groups.too_many.take().expect("there were too many numbers");
        let depth = self.depth();
        let untried = self.untried();
        let stack = &mut self.groups.untried;
        let before = stack.len();
        stack.extend((0..Group::count_in(&numbers)).rev());
        if let Some(trail) = &mut self.trail {
            trail.arrange(depth, untried, stack, before);
            trail.note_split(Group::split_of(&numbers));
        }
        (numbers, stack.len() - before)
    }

    /// Searches below the path by recursion, if the problem allows it, and gives the number of
    /// solutions counted. [`backtrack`](Self::backtrack) then goes on with whatever is left.
    #[inline(always)]
    pub fn dive(&mut self, allowance: Allowance<'_>, judge: impl Judge<P::Choice>) -> Option<u64> {
        if !self.problem.can_recurse(CrateOnly) || self.trail.as_ref().is_some_and(Trail::is_seeded)
        {
            return None;
        }
        debug_assert!(self.groups.len() == 0, "a problem that recurses has no batches");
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

    /// Adds every child of this node to `children`, in order. The position stays as it was, and may
    /// have nothing untried.
    pub fn list_children(&mut self, children: &mut Vec<(Child<P::Choice>, Place)>) {
        debug_assert_eq!(self.untried(), 0);
        let depth = self.depth();
        let has_choices = self.stack_choices();
        let numbers = self.groups.too_many.is_some().then(|| self.stack_groups(has_choices).0);
        loop {
            let child = match &numbers {
                Some(numbers) => self
                    .groups
                    .untried
                    .pop()
                    .map(|part| Child::Group(Group::new(numbers.clone(), part))),
                None => self.pending.pop().map(|(choice, _)| Child::Choice(choice)),
            };
            let Some(child) = child else { return };
            let place =
                self.trail.as_ref().map(|trail| trail.place_in_stack(depth, self.untried()));
            children.push((child, place.unwrap_or_default()));
        }
    }

    /// Moves to a child that [`list_children`](Self::list_children) gave.
    pub fn jump_to(&mut self, child: Child<P::Choice>, place: Place) {
        debug_assert_eq!(self.untried(), 0);
        if let Some(trail) = &mut self.trail {
            trail.jump_to(place.index);
        }
        match child {
            Child::Choice(choice) => self.enter(choice),
            Child::Group(group) => self.open(group, 0),
        }
    }

    /// Whether an earlier run searched some of what lies below this node.
    pub fn is_partial(&self) -> bool {
        let partial = |trail: &Trail| trail.partial(self.depth(), self.untried());
        self.trail.as_ref().and_then(partial).is_some()
    }

    /// The place of each choice and group that leads here, or nothing if the search has no trail.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.trail.iter().flat_map(|trail| trail.places(self.depth(), self.untried()))
    }

    /// The places below the subtree's root.
    pub fn places_in_subtree(&self) -> impl Iterator<Item = Place> {
        self.places().skip(self.root + self.root_groups)
    }

    #[inline(always)]
    pub fn path(&self) -> &[P::Choice] {
        &self.path
    }

    /// How many choices and groups lead to this node.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.path.len() + self.groups.len()
    }

    /// How many choices and groups are still to try.
    fn untried(&self) -> usize {
        self.pending.len() + self.groups.untried.len()
    }

    #[inline(always)]
    fn is_at_group(&self) -> bool {
        self.groups.after(self.path.len()).is_some()
    }

    /// The path, for a visitor. One that takes the path away must end the search.
    #[inline(always)]
    pub fn path_mut(&mut self) -> &mut Vec<P::Choice> {
        &mut self.path
    }

    /// The number of solutions from this node down, if that is known without descending.
    #[inline(always)]
    pub fn known_count(&mut self) -> Option<u64> {
        // A group has only some of the solutions that start with its path.
        let count = if self.is_at_group() { None } else { self.problem.count_from(&self.path) };
        count.or_else(|| self.is_solution().then_some(1))
    }

    #[inline(always)]
    fn enter(&mut self, choice: P::Choice) {
        self.problem.enter(&choice);
        self.path.push(choice);
    }

    fn open(&mut self, group: Group, siblings: usize) {
        self.floor = self.pending.len();
        self.groups.open(group, self.path.len(), siblings, self.floor);
    }

    #[inline(always)]
    fn shorten_path(&mut self, length: usize) {
        for choice in self.path.iter().skip(length).rev() {
            self.problem.leave(choice);
        }
        self.path.truncate(length);
    }

    /// Moves up to the parent, and gives the way back down.
    pub fn leave(&mut self) -> Option<Child<P::Choice>> {
        if self.is_at_group() {
            let group = self.groups.close();
            self.floor = self.groups.floor();
            return group.map(Child::Group);
        }
        self.path.pop().inspect(|choice| self.problem.leave(choice)).map(Child::Choice)
    }

    #[inline(always)]
    pub fn is_rejected(&mut self) -> bool {
        !self.path.is_empty() && !self.is_at_group() && self.problem.rejects(&self.path)
    }

    #[inline(always)]
    pub fn is_solution(&self) -> bool {
        self.problem.is_solution(&self.path)
    }

    /// The share of the subtree that lies before this node, if siblings weigh the same.
    pub fn fraction_done(&self) -> f64 {
        if self.trail.is_some() {
            return share_before(self.places_in_subtree());
        }
        let mut pending = &self.pending[..];
        let mut groups = self.groups.places().peekable();
        let mut length = 0;
        let places = std::iter::from_fn(|| {
            if let Some((_, place)) = groups.next_if(|group| group.0 == length) {
                return Some(place.into());
            }
            let width = *self.widths.get(length).filter(|_| length < self.path.len())?;
            let untried = pending.partition_point(|choice| choice.1 == length);
            pending = &pending[untried..];
            let listed = ((width - untried - 1) as f64, width as f64);
            length += 1;
            Some(self.problem.place_among_choices(length - 1, CrateOnly).unwrap_or(listed))
        });
        share_before(places.skip(self.root + self.root_groups))
    }
}

/// The share of a tree that lies before a node, if siblings weigh the same. Each place that leads
/// to the node is its index and its width.
pub(super) fn share_before(places: impl Iterator<Item = impl Into<(f64, f64)>>) -> f64 {
    let mut done = 0.0;
    let mut share = 1.0;
    for (index, width) in places.take(MEASURED_LEVELS).map(Into::into) {
        share /= width;
        done += share * index;
    }
    done
}
