//! One run of a search that keeps its work: from a checkpoint to the next.

use super::checkpoint::{Checkpoint, CheckpointError, Owner, Question, Replay};
use super::frontier::Frontier;
use super::incumbent::Incumbent;
use super::limits::GaveUp;
use super::monitor::{Monitor, Options};
use super::problem::Problem;
use super::shard::Shard;
use super::team::{Left, Team};

/// What a [`Resumable`](super::Resumable) search has found, in this run and all before it.
///
/// ```
/// use gridperm::perm::{Checkpoint, GaveUp, Limits, Outcome, Search};
#[doc = example_problem!()]
///
/// let search = Search::new(Bits(2)).within(Limits::new().steps(4));
/// let outcome = search.resume(&mut Checkpoint::new()).count();
/// assert_eq!(outcome, Ok(Outcome { so_far: 2, gave_up: Some(GaveUp::Steps) }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "the search may have given up"]
pub struct Outcome<T> {
    /// The answer for the part that has been searched. It is final unless the search gave up.
    pub so_far: T,
    /// The limit that stopped the search before its end, if one did.
    pub gave_up: Option<GaveUp>,
}

/// The result of every method that resumes a search.
pub(super) type Resumed<T> = Result<Outcome<T>, CheckpointError>;

pub(super) struct Resumption<'a, 'c> {
    monitor: Monitor<'a>,
    checkpoint: &'c mut Checkpoint,
    owner: Owner,
}

impl<'a, 'c> Resumption<'a, 'c> {
    /// Checks that the checkpoint belongs to this search, and gives the problem back.
    pub fn start<P: Problem>(
        problem: P,
        mut options: Options<'a>,
        checkpoint: &'c mut Checkpoint,
        question: Question,
        fingerprint: u64,
    ) -> Result<(P, Self), CheckpointError> {
        let owner = Owner { question, fingerprint, seed: options.seed, shard: options.shard };
        checkpoint.check_owner(owner)?;
        let mut replay = Replay::new(problem, options.seed);
        let mut frontier = None;
        if let Some(spans) = &checkpoint.left {
            frontier = Some(Frontier::new(spans).ok_or(CheckpointError::Damaged)?);
            replay.check_spans(spans)?;
            // The spans hold only what was dealt to this shard.
            options.shard = Shard::default();
        }
        let monitor = Monitor::resumable(options, frontier);
        Ok((replay.into_problem(), Self { monitor, checkpoint, owner }))
    }

    /// Runs `search`, which counts or visits solutions, and gives their number over all runs.
    pub fn count<P: Problem>(
        mut self,
        search: impl FnOnce(&Monitor<'a>) -> Team<P>,
    ) -> Resumed<u64> {
        let gave_up = self.advance(search)?;
        Ok(Outcome { so_far: self.checkpoint.count, gave_up })
    }

    /// Runs `search`, which improves on the best solution of earlier runs.
    pub fn best<P: Problem<Choice: Clone>, C: PartialOrd + Clone>(
        mut self,
        problem: P,
        cost: impl Fn(&[P::Choice]) -> C,
        search: impl FnOnce(P, &Monitor<'a>, &Incumbent<P::Choice, C>) -> Team<P>,
    ) -> Resumed<Best<P, C>> {
        let mut replay = Replay::new(problem, self.owner.seed);
        let mut incumbent = Incumbent::new();
        if let Some(places) = &self.checkpoint.best {
            let path = replay.solution(places)?;
            let cost = cost(&path);
            incumbent = Incumbent::resumed(path, places.clone(), cost);
        }
        let gave_up = self.advance(|monitor| search(replay.into_problem(), monitor, &incumbent))?;
        let best = incumbent.into_best();
        self.checkpoint.best = best.as_ref().map(|best| best.places.clone());
        Ok(Outcome { so_far: best.map(|best| best.into_answer()), gave_up })
    }

    /// Runs `search` if anything is left, records its work, and says why it did not finish.
    fn advance<P: Problem>(
        &mut self,
        search: impl FnOnce(&Monitor<'a>) -> Team<P>,
    ) -> Result<Option<GaveUp>, CheckpointError> {
        if !self.checkpoint.is_done() {
            let team = search(&self.monitor);
            match team.left() {
                Left::Everything => {}
                Left::Spans(spans) => self.checkpoint.left = Some(spans),
                Left::Unknown => return Err(CheckpointError::OtherProblem),
            }
            self.checkpoint.owner = Some(self.owner);
            self.checkpoint.count = self.checkpoint.count.saturating_add(team.found());
            // One thread may give up while the others finish all that there is.
            if !self.checkpoint.is_done() {
                return Ok(team.gave_up);
            }
        }
        self.monitor.report_done();
        Ok(None)
    }
}

/// The best solution and its cost, if there is a solution.
pub(super) type Best<P, C> = Option<(Vec<<P as Problem>::Choice>, C)>;
