//! A search from closures, with no type of the caller's own.

use super::dive::fits_on_stack;
use super::driver::Search;
use super::problem::{Choices, CrateOnly, Problem};
use std::fmt;

impl<S: Clone, N, D> Search<'_, FromFn<S, N, D>>
where
    N: Fn(&S, &mut dyn FnMut(S)),
    D: Fn(&S) -> bool,
{
    /// A search of the states that `start` leads to. `successors` gets a state and a function,
    /// which it calls with each state that follows, just where recursion would call itself.
    /// `is_done` says whether a state is a solution.
    ///
    /// A solution is the list of states from `start` to one that is done, so no path that a visitor
    /// or a cost gets is empty. A state that is done is not extended. States are not compared: one
    /// that can be reached in two ways is searched twice, and a cycle never ends.
    ///
    /// Each state is one step. Small states are the quickest. As in recursion, a successor may be
    /// searched before the call that offers it returns, so hold no lock or `RefCell` borrow across
    /// that call. Unlike recursion, any depth is safe: at most 16 levels are on the thread's stack.
    ///
    /// A call to `successors` cannot be stopped, and the search may hold all that it offers. For
    /// millions of successors of one state, write a [`Problem`] that uses [`Choices::batch`].
    ///
    /// ```
    /// use gridperm::perm::Search;
    ///
    /// // From 1 to 10, by doubling or adding 3.
    /// let ways = Search::from_fn(
    ///     1,
    ///     |&n, next| [2 * n, n + 3].into_iter().filter(|&n| n <= 10).for_each(next),
    ///     |&n| n == 10,
    /// );
    /// assert_eq!(ways.clone().count(), 3);
    /// assert_eq!(ways.clone().first(), Some(vec![1, 2, 4, 7, 10]));
    /// assert_eq!(ways.best(|path| path.len(), |path| path.len()), Some((vec![1, 2, 5, 10], 4)));
    /// ```
    pub fn from_fn(start: S, successors: N, is_done: D) -> Self {
        Search::new(FromFn { start, successors, is_done })
    }
}

/// The [`Problem`] that [`Search::from_fn`] searches. Its choices are states.
///
/// ```
/// use gridperm::perm::{FromFn, Search};
///
/// let countdown: Search<FromFn<u8, _, _>> =
///     Search::from_fn(2, |n, next| next(n - 1), |&n| n == 0);
/// assert_eq!(countdown.first(), Some(vec![2, 1, 0]));
/// ```
#[derive(Clone)]
pub struct FromFn<S, N, D> {
    start: S,
    successors: N,
    is_done: D,
}

impl<S: Clone, N, D> Problem for FromFn<S, N, D>
where
    N: Fn(&S, &mut dyn FnMut(S)),
    D: Fn(&S) -> bool,
{
    type Choice = S;

    #[inline(always)]
    fn is_solution(&self, path: &[S]) -> bool {
        path.last().is_some_and(&self.is_done)
    }

    #[inline(always)]
    fn choices(&mut self, path: &[S], next: &mut Choices<'_, S>) {
        match path.last() {
            Some(state) => (self.successors)(state, &mut |state| next.push(state)),
            None => next.push(self.start.clone()),
        }
    }

    #[inline(always)]
    fn can_recurse(&self, _: CrateOnly) -> bool {
        fits_on_stack::<S>()
    }

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut dyn FnMut(S), _: CrateOnly) {
        (self.successors)(state, next);
    }
}

impl<S: fmt::Debug, N, D> fmt::Debug for FromFn<S, N, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("start", &self.start).finish_non_exhaustive()
    }
}
