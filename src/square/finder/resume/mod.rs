//! A finder's answers, for a search that keeps its work.

mod checkpoint;
#[cfg(feature = "serde")]
mod stored;

pub use checkpoint::{GridCheckpoint, ResumeError};

use super::Finder;
use super::best::{BoundedEngine, Leaderboard, ScoredGrid, lower_bound};
use super::engine::Engine;
use super::request::Request;
use super::row_texts::RowTexts;
use super::settings::Settings;
use crate::perm::{Bound, CheckpointError, GaveUp, Outcome, Resumable};
use crate::square::puzzle::Puzzle;
use checkpoint::Owner;

/// A [`Finder`] that goes on from a [`GridCheckpoint`], and writes its work back however it ends.
/// Made by [`Finder::resume`].
///
/// Over all runs, each grid is counted or visited once, and the best are those of one unbroken
/// search. Runs may differ in their limits, their threads and the order of the list, but must have
/// the same words and options, and ask for the same kind of answer.
///
/// Each run indexes the list again. If it gives up while doing so, the checkpoint is neither checked
/// nor changed, and the answer is what it holds.
///
/// ```
/// use gridperm::perm::{GaveUp, Limits};
/// use gridperm::square::{GridCheckpoint, Squares};
///
/// let squares = Squares::new(&["bat", "are", "ten", "bit", "ice"], 3);
/// let mut checkpoint = GridCheckpoint::new();
/// let outcome = squares.clone().within(Limits::new().steps(1)).resume(&mut checkpoint).count()?;
/// assert_eq!(outcome.gave_up, Some(GaveUp::Steps));
///
/// let outcome = squares.resume(&mut checkpoint).count()?;
/// assert_eq!((outcome.so_far, outcome.gave_up), (2, None));
/// # Ok::<(), gridperm::square::ResumeError>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct ResumableFinder<'a, 'c> {
    puzzle: Puzzle<'a>,
    settings: Settings<'a>,
    checkpoint: &'c mut GridCheckpoint,
}

/// What the driver answers.
type Searched<T> = Result<Outcome<T>, CheckpointError>;

impl<'a, GridKind, L: Bound> Finder<'a, GridKind, L> {
    /// Goes on from `checkpoint`, which may be new, and keeps the work in it. A search that gives up
    /// then answers with what it has so far. Call it after the other options; see
    /// [`ResumableFinder`].
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let outcome = Squares::new(&["on", "no"], 2).resume(&mut GridCheckpoint::new()).count()?;
    /// assert_eq!((outcome.so_far, outcome.gave_up), (2, None));
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn resume<'c>(self, checkpoint: &'c mut GridCheckpoint) -> ResumableFinder<'a, 'c> {
        ResumableFinder { puzzle: self.puzzle, settings: self.settings, checkpoint }
    }
}

impl<'a> ResumableFinder<'a, '_> {
    /// The number of grids so far, as [`Finder::count`] counts them.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// assert_eq!(squares.resume(&mut checkpoint).count()?.so_far, 2);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn count(self) -> Result<Outcome<u64>, ResumeError> {
        self.counting(|search| search.count())
    }

    /// Calls `visit`, in order, with each grid that no earlier run has visited, and gives how many
    /// all runs have visited.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// let mut tops = Vec::new();
    /// let outcome = squares.resume(&mut checkpoint).for_each(|rows| tops.push(rows[0]))?;
    /// assert_eq!((outcome.so_far, tops), (2, vec!["no", "on"]));
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn for_each(self, mut visit: impl FnMut(&[&'a str])) -> Result<Outcome<u64>, ResumeError> {
        let mut rows = Vec::new();
        self.listing(
            |count| count,
            |search, texts| search.for_each(|path| visit(texts.borrowed(path, &mut rows))),
        )
    }

    /// Like [`for_each`](Self::for_each), but stops at the first `Err` and returns it. That grid has
    /// been visited, so the next run starts after it.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// let mut next = || squares.clone().resume(&mut checkpoint).try_for_each(|rows| Err(rows[0]));
    /// assert_eq!([next()?.so_far, next()?.so_far], [Err("no"), Err("on")]);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn try_for_each<E>(
        self,
        mut visit: impl FnMut(&[&'a str]) -> Result<(), E>,
    ) -> Result<Outcome<Result<u64, E>>, ResumeError> {
        let mut rows = Vec::new();
        self.listing(Ok, |search, texts| {
            search.try_for_each(|path| visit(texts.borrowed(path, &mut rows)))
        })
    }

    /// The `n` best grids so far, as [`Finder::best`] finds them.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// let outcome = squares.resume(&mut checkpoint).best(1, |_| 50.0)?;
    /// assert_eq!(outcome.so_far[0].score, 100.0);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn best(
        self,
        n: usize,
        score: impl FnMut(&str) -> f64,
    ) -> Result<Outcome<Vec<ScoredGrid>>, ResumeError> {
        self.ranking(n, score, |search, board| {
            Ok(search.best(|path| board.enter(path), lower_bound)?.gave_up)
        })
    }

    fn counting(
        self,
        count: impl FnOnce(Resumable<'a, '_, Engine>) -> Searched<u64>,
    ) -> Result<Outcome<u64>, ResumeError> {
        self.run(
            |mut request| Ok((Owner::of(&mut request)?, request.counting()?)),
            |search, checkpoint| count(search.resume(&mut checkpoint.search)),
            |checkpoint| checkpoint.search.count(),
        )
    }

    /// `from_count` makes the answer of a run that visits nothing.
    fn listing<T>(
        self,
        from_count: impl FnOnce(u64) -> T,
        list: impl FnOnce(Resumable<'a, '_, Engine>, &RowTexts<'a>) -> Searched<T>,
    ) -> Result<Outcome<T>, ResumeError> {
        self.run(
            |mut request| Ok((Owner::of(&mut request)?, request.listing()?)),
            |(search, texts), checkpoint| list(search.resume(&mut checkpoint.search), &texts),
            |checkpoint| from_count(checkpoint.search.count()),
        )
    }

    /// `rank` fills the board, and says why it gave up.
    fn ranking(
        self,
        n: usize,
        score: impl FnMut(&str) -> f64,
        rank: impl FnOnce(
            Resumable<'a, '_, BoundedEngine>,
            &Leaderboard<'a>,
        ) -> Result<Option<GaveUp>, CheckpointError>,
    ) -> Result<Outcome<Vec<ScoredGrid>>, ResumeError> {
        let grids = |checkpoint: &GridCheckpoint| {
            checkpoint.leaders.iter().map(|leader| leader.grid.clone()).collect()
        };
        self.run(
            |mut request| {
                let scores = request.scores(score)?;
                Ok((Owner::of(&mut request)?.with_scores(n, &scores), request.ranking(n, &scores)?))
            },
            |(search, board), checkpoint| {
                let board = board.resumed(&checkpoint.leaders);
                let gave_up = rank(search.resume(&mut checkpoint.search), &board)?;
                checkpoint.leaders = board.into_leaders().collect();
                Ok(Outcome { so_far: grids(checkpoint), gave_up })
            },
            grids,
        )
    }

    /// Calls `set_up`, checks the checkpoint, and calls `search`. If `set_up` gives up, the answer is
    /// what `recall` finds in the checkpoint.
    fn run<S, T>(
        self,
        set_up: impl FnOnce(Request<'a>) -> Result<(Owner, S), GaveUp>,
        search: impl FnOnce(S, &mut GridCheckpoint) -> Searched<T>,
        recall: impl FnOnce(&GridCheckpoint) -> T,
    ) -> Result<Outcome<T>, ResumeError> {
        let checkpoint = self.checkpoint;
        match Request::new(self.puzzle, self.settings).and_then(set_up) {
            Ok((owner, ready)) => {
                owner.check(checkpoint)?;
                let outcome = search(ready, checkpoint)?;
                checkpoint.owner = Some(owner);
                Ok(outcome)
            }
            Err(reason) => Ok(Outcome { so_far: recall(checkpoint), gave_up: Some(reason) }),
        }
    }
}

/// With the `rayon` feature: the same answers on every thread of rayon's current pool.
#[cfg(feature = "rayon")]
impl<'a> ResumableFinder<'a, '_> {
    /// [`count`](Self::count) on threads.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// assert_eq!(squares.resume(&mut checkpoint).par_count()?.so_far, 2);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn par_count(self) -> Result<Outcome<u64>, ResumeError> {
        self.counting(|search| search.par_count())
    }

    /// [`for_each`](Self::for_each) on threads, in no fixed order.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// assert_eq!(squares.resume(&mut checkpoint).par_for_each(|_| ())?.so_far, 2);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn par_for_each(
        self,
        visit: impl Fn(&[&'a str]) + Sync,
    ) -> Result<Outcome<u64>, ResumeError> {
        self.listing(
            |count| count,
            |search, texts| search.par_for_each(|path| texts.lend(path, &visit)),
        )
    }

    /// [`best`](Self::best) on threads.
    ///
    /// # Errors
    /// If the checkpoint belongs to another search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let squares = Squares::new(&["on", "no"], 2);
    /// let mut checkpoint = GridCheckpoint::new();
    /// assert_eq!(squares.resume(&mut checkpoint).par_best(1, |_| 50.0)?.so_far[0].score, 100.0);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    pub fn par_best(
        self,
        n: usize,
        score: impl FnMut(&str) -> f64,
    ) -> Result<Outcome<Vec<ScoredGrid>>, ResumeError> {
        self.ranking(n, score, |search, board| {
            Ok(search.par_best(|path| board.enter(path), lower_bound)?.gave_up)
        })
    }
}
