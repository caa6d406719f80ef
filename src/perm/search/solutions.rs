//! A search as an iterator.

use super::limits::{Bound, Unlimited};
use super::monitor::Monitor;
use super::problem::Problem;
use super::worker::Worker;
use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::ControlFlow;

/// The solutions of a [`Search`](super::Search) in order, each found when it is asked for. With
/// [`Limits`](super::Limits), the items are `Result`s, and an `Err` is the last.
///
/// # Panics
///
/// If it is used again after the problem or a caller's closure has panicked in it, as solutions
/// could then be missed.
///
/// ```
/// use gridperm::perm::Search;
#[doc = example_problem!()]
///
/// assert_eq!(Search::new(Bits(60)).into_iter().nth(1).unwrap()[59], 1);
/// ```
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem, L = Unlimited> {
    worker: Worker<P>,
    monitor: Monitor<'a>,
    state: State,
    bound: PhantomData<L>,
}

enum State {
    Ready,
    /// Inside `next`. A call finds this state only if an earlier one panicked.
    Searching,
    Ended,
}

impl<'a, P: Problem, L> Solutions<'a, P, L> {
    pub(super) fn new(problem: P, monitor: Monitor<'a>) -> Self {
        let worker = Worker::new(problem, None, &monitor);
        Self { worker, monitor, state: State::Ready, bound: PhantomData }
    }
}

impl<P: Problem<Choice: Clone>, L: Bound> Iterator for Solutions<'_, P, L> {
    type Item = L::Answer<Vec<P::Choice>>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.state {
            State::Ready => self.state = State::Searching,
            State::Searching => panic!("this search cannot go on, as an earlier step panicked"),
            State::Ended => return None,
        }
        let outcome =
            self.worker.solve_alone(&self.monitor, |path| ControlFlow::Break(path.clone()));
        let has_found = matches!(outcome, Ok(ControlFlow::Break(_)));
        self.state = if has_found { State::Ready } else { State::Ended };
        outcome.map(ControlFlow::break_value).transpose().map(L::answer)
    }
}

impl<P: Problem<Choice: Clone>, L: Bound> FusedIterator for Solutions<'_, P, L> {}

impl<P: Problem, L> fmt::Debug for Solutions<'_, P, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("options", self.monitor.options()).finish_non_exhaustive()
    }
}
