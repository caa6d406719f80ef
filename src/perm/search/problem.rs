//! What a caller writes: the tree of choices.

use super::groups::{Group, Groups};
use std::ops::RangeInclusive;

/// A puzzle that is solved by making one choice after another. Hand it to a
/// [`Search`](super::Search), or use closures with [`Search::from_fn`](super::Search::from_fn).
///
/// The search keeps the *path*, the choices made so far, and asks two things about it: whether it
/// is a solution and, if not, what may come next. A choice can carry whatever makes the next
/// question quick to answer, so most problems have nothing to undo. One that changes a board in
/// place adds [`enter`](Self::enter) and [`leave`](Self::leave).
///
/// The same path must get the same answers, as threads and shards ask about the top of the tree
/// more than once. The exception is branch and bound: once a solution has been visited, a problem
/// may leave out what cannot beat it. [`Search::best`](super::Search::best) does that for you, and
/// [`rejects`](Self::rejects) is the place for a bound of your own.
///
/// ```
/// use gridperm::perm::{Choices, Problem, Search};
///
/// struct Queens(usize);
///
/// impl Problem for Queens {
///     type Choice = usize; // The column of the next row's queen.
///
///     fn is_solution(&self, path: &[usize]) -> bool {
///         path.len() == self.0
///     }
///
///     fn choices(&mut self, path: &[usize], next: &mut Choices<usize>) {
///         let attacked = |col: usize| {
///             path.iter().rev().zip(1..).any(|(&q, up)| q == col || q.abs_diff(col) == up)
///         };
///         next.extend((0..self.0).filter(|&col| !attacked(col)));
///     }
/// }
///
/// assert_eq!(Search::new(Queens(4)).first(), Some(vec![1, 3, 0, 2]));
/// assert_eq!(Search::new(Queens(8)).count(), 92);
/// ```
pub trait Problem {
    /// One step of a solution.
    type Choice;

    /// Whether `path` is a solution. A solution is never extended.
    fn is_solution(&self, path: &[Self::Choice]) -> bool;

    /// Adds every choice that may follow `path`, in the order to try them. If it adds no choice,
    /// the path is a dead end.
    ///
    /// All of them are asked for at once, so they can be tested in bulk. The search is depth
    /// first: for each `n < path.len()`, the latest call with a path of length `n` was given
    /// `path[..n]`. What a call works out can thus be stored under `path.len()` for the calls below
    /// it.
    ///
    /// The search holds all that one call adds, and cannot check a limit during the call. Where the
    /// choices may be millions, or endless, add them in batches with [`Choices::batch`].
    fn choices(&mut self, path: &[Self::Choice], next: &mut Choices<'_, Self::Choice>);

    /// Whether to skip `path` and all that starts with it. The default skips nothing.
    ///
    /// It is asked as the search reaches a path, never the empty one, and before
    /// [`is_solution`](Self::is_solution). So it sees the best solution so far, where
    /// [`choices`](Self::choices) was asked before the earlier siblings were searched.
    ///
    /// Shards are dealt without it, so they stay disjoint whatever it says. While they are dealt,
    /// `choices` may be asked about a path that this would reject.
    ///
    /// ```
    /// use gridperm::perm::{Choices, Problem, Search};
    /// use std::cell::Cell;
    ///
    /// /// Pays 30 in as few coins as it can.
    /// struct Change<'a> {
    ///     fewest: &'a Cell<usize>,
    /// }
    ///
    /// impl Problem for Change<'_> {
    ///     type Choice = u32;
    ///     fn is_solution(&self, coins: &[u32]) -> bool {
    ///         coins.iter().sum::<u32>() == 30
    ///     }
    ///     fn choices(&mut self, coins: &[u32], next: &mut Choices<u32>) {
    ///         let owed = 30 - coins.iter().sum::<u32>();
    ///         next.extend([25, 10, 1].into_iter().filter(|&coin| coin <= owed));
    ///     }
    ///     fn rejects(&mut self, coins: &[u32]) -> bool {
    ///         coins.len() >= self.fewest.get()
    ///     }
    /// }
    ///
    /// let fewest = Cell::new(usize::MAX);
    /// Search::new(Change { fewest: &fewest }).for_each(|coins| fewest.set(coins.len()));
    /// assert_eq!(fewest.get(), 3);
    /// ```
    #[inline]
    fn rejects(&mut self, path: &[Self::Choice]) -> bool {
        let _ = path;
        false
    }

    /// The number of solutions that start with `path`, itself included, where that is known
    /// without visiting them. Only counting asks; the default knows nothing.
    ///
    /// ```
    /// use gridperm::perm::{Choices, Problem, Search};
    ///
    /// struct Dice(usize);
    ///
    /// impl Problem for Dice {
    ///     type Choice = u8;
    ///     fn is_solution(&self, path: &[u8]) -> bool {
    ///         path.len() == self.0
    ///     }
    ///     fn choices(&mut self, _: &[u8], next: &mut Choices<u8>) {
    ///         next.extend(1..=6);
    ///     }
    ///     fn count_from(&mut self, path: &[u8]) -> Option<u64> {
    ///         6u64.checked_pow((self.0 - path.len()) as u32)
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(Dice(20)).count(), 3_656_158_440_062_976);
    /// ```
    #[inline]
    fn count_from(&mut self, path: &[Self::Choice]) -> Option<u64> {
        let _ = path;
        None
    }

    /// Called as `choice` joins the path, before any question about the longer path.
    ///
    /// ```
    /// use gridperm::perm::{Choices, Problem, Search};
    ///
    /// /// Nobody draws their own name from the hat.
    /// struct Hat {
    ///     drawn: Vec<bool>,
    /// }
    ///
    /// impl Problem for Hat {
    ///     type Choice = usize;
    ///     fn is_solution(&self, path: &[usize]) -> bool {
    ///         path.len() == self.drawn.len()
    ///     }
    ///     fn choices(&mut self, path: &[usize], next: &mut Choices<usize>) {
    ///         next.extend((0..self.drawn.len()).filter(|&n| !self.drawn[n] && n != path.len()));
    ///     }
    ///     fn enter(&mut self, &name: &usize) {
    ///         self.drawn[name] = true;
    ///     }
    ///     fn leave(&mut self, &name: &usize) {
    ///         self.drawn[name] = false;
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(Hat { drawn: vec![false; 5] }).count(), 44);
    /// ```
    #[inline]
    fn enter(&mut self, choice: &Self::Choice) {
        let _ = choice;
    }

    /// Called as `choice` is taken back, latest first, to undo [`enter`](Self::enter).
    #[inline]
    fn leave(&mut self, choice: &Self::Choice) {
        let _ = choice;
    }

    /// A hash of all that decides the choices, which a [`Checkpoint`](super::Checkpoint) keeps so
    /// that it is not resumed with another problem. It should be the same in every process and on
    /// every platform, which the standard library's hashers do not promise. The default is 0.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, CheckpointError, Choices, Problem, Search};
    ///
    /// struct Dice(usize);
    ///
    /// impl Problem for Dice {
    ///     type Choice = u8;
    ///     fn is_solution(&self, path: &[u8]) -> bool {
    ///         path.len() == self.0
    ///     }
    ///     fn choices(&mut self, _: &[u8], next: &mut Choices<u8>) {
    ///         next.extend(1..=6);
    ///     }
    ///     fn fingerprint(&self) -> u64 {
    ///         self.0 as u64
    ///     }
    /// }
    ///
    /// let mut checkpoint = Checkpoint::new();
    /// assert!(Search::new(Dice(2)).resume(&mut checkpoint).count().is_ok());
    /// let other = Search::new(Dice(3)).resume(&mut checkpoint).count();
    /// assert_eq!(other, Err(CheckpointError::OtherProblem));
    /// ```
    fn fingerprint(&self) -> u64 {
        0
    }

    // The three methods below let a problem of this crate hand over its choices one at a time. They
    // only save work: `choices` is always complete, so a wrapper that omits them loses nothing.

    /// What a search with no seed or checkpoint calls in place of `choices`. It may add just the
    /// first choice, and leave the others to `next_choice`.
    #[doc(hidden)]
    #[inline(always)]
    fn start_choices(
        &mut self,
        path: &[Self::Choice],
        next: &mut Choices<'_, Self::Choice>,
        _: CrateOnly,
    ) {
        self.choices(path, next);
    }

    /// The next choice after `path` that `start_choices` left out.
    #[doc(hidden)]
    #[inline]
    fn next_choice(&mut self, _path: &[Self::Choice], _: CrateOnly) -> Option<Self::Choice> {
        None
    }

    /// If `start_choices` left some out: about how many choices came before the path's at `depth`,
    /// and how many there are.
    #[doc(hidden)]
    fn place_among_choices(&self, _depth: usize, _: CrateOnly) -> Option<(f64, f64)> {
        None
    }

    // The two methods below let the search recurse. They suit a problem whose choices depend only
    // on the last one, and that has no use for `rejects`, `count_from`, `enter` or `leave`.

    /// Whether the search may use `successors`, and ask `is_solution` about a last choice alone.
    #[doc(hidden)]
    #[inline(always)]
    fn can_recurse(&self, _: CrateOnly) -> bool {
        false
    }

    /// Calls `next` with each choice that follows a path that ends in `state`.
    #[doc(hidden)]
    fn successors(&self, _state: &Self::Choice, _next: &mut dyn FnMut(Self::Choice), _: CrateOnly) {
    }
}

/// It is not exported, so no other crate can call or override a method that takes it.
#[derive(Debug)]
pub struct CrateOnly;

/// Where [`Problem::choices`] puts its answer, with [`push`](Self::push) or [`Extend::extend`].
/// See [`Problem`] for an example.
#[derive(Debug)]
pub struct Choices<'s, T> {
    /// Tried at once, so it can stay in registers.
    first: Option<T>,
    /// Where the others go, each with `depth`.
    pending: &'s mut Vec<(T, usize)>,
    depth: usize,
    groups: &'s mut Groups,
}

impl<'s, T> Choices<'s, T> {
    #[inline(always)]
    pub(super) fn new(
        pending: &'s mut Vec<(T, usize)>,
        depth: usize,
        groups: &'s mut Groups,
    ) -> Self {
        Self { first: None, pending, depth, groups }
    }

    #[inline(always)]
    pub(super) fn into_first(self) -> Option<T> {
        self.first
    }

    /// Those of the `numbers` that the search wants now, however many they are.
    #[inline(always)]
    pub(in crate::perm) fn wanted(&self, numbers: RangeInclusive<u64>) -> RangeInclusive<u64> {
        let Some(group) = self.groups.after(self.depth).map(Group::numbers) else { return numbers };
        // A bound may have narrowed the numbers since they were split.
        *group.start().max(numbers.start())..=*group.end().min(numbers.end())
    }

    /// For a path with very many choices: number them, pass all the `numbers`, and offer only the
    /// choices of those that come back. A number need not have a choice.
    ///
    /// At most 64 come back, perhaps none, and the search calls [`Problem::choices`] with the same
    /// path for each other batch that it reaches. Limits then hold, and memory follows the depth,
    /// however many numbers there are. Takes O(1) time.
    ///
    /// Over 64 numbers are split into at most 64 ranges, and so on down to batches. Each range is a
    /// step. A [seed](super::Search::seed) shuffles the ranges of each split and the choices of each
    /// batch, so any choice may come first, but neighbours stay together.
    ///
    /// # Panics
    ///
    /// The search panics if a call to `choices` that got no numbers, as they were too many, offers
    /// a choice anyway.
    ///
    /// ```
    /// use gridperm::perm::{Choices, Problem, Search};
    ///
    /// /// Any two numbers that end in 7.
    /// struct Sevens;
    ///
    /// impl Problem for Sevens {
    ///     type Choice = u64;
    ///     fn is_solution(&self, path: &[u64]) -> bool {
    ///         path.len() == 2
    ///     }
    ///     fn choices(&mut self, _: &[u64], next: &mut Choices<u64>) {
    ///         let numbers = next.batch(0..=u64::MAX);
    ///         next.extend(numbers.filter(|n| n % 10 == 7));
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(Sevens).into_iter().nth(100), Some(vec![7, 1007]));
    /// assert!(Search::new(Sevens).seed(1).first().unwrap()[0] > 1 << 40);
    /// ```
    #[inline(always)]
    #[must_use = "only the choices of these numbers may be offered"]
    pub fn batch(&mut self, numbers: RangeInclusive<u64>) -> RangeInclusive<u64> {
        let numbers = self.wanted(numbers);
        if Group::count_in(&numbers) == 1 {
            return numbers;
        }
        self.groups.too_many = Some(numbers);
        RangeInclusive::new(1, 0)
    }

    /// Offers `choice`, to be tried after those already offered. Takes amortised O(1) time.
    ///
    /// ```
    /// use gridperm::perm::{Choices, Problem, Search};
    ///
    /// struct Coin;
    ///
    /// impl Problem for Coin {
    ///     type Choice = char;
    ///     fn is_solution(&self, path: &[char]) -> bool {
    ///         path.len() == 1
    ///     }
    ///     fn choices(&mut self, _: &[char], next: &mut Choices<char>) {
    ///         next.push('T');
    ///         next.push('H');
    ///     }
    /// }
    ///
    /// assert_eq!(Vec::from_iter(Search::new(Coin)), [['T'], ['H']]);
    /// ```
    #[inline]
    pub fn push(&mut self, choice: T) {
        if self.first.is_none() {
            self.first = Some(choice);
        } else {
            self.pending.push((choice, self.depth));
        }
    }
}

impl<T> Extend<T> for Choices<'_, T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, choices: I) {
        choices.into_iter().for_each(|choice| self.push(choice));
    }
}
