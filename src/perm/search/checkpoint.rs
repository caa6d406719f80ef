//! [`Checkpoint`]: the work that a search has done, and the test that it belongs to a problem.

use super::frontier::{Place, Span};
use super::problem::Problem;
use super::shard::Shard;
use super::trail::Trail;
use super::tree::{Child, Tree};

/// The work that a search has done so far. [`Search::resume`](super::Search::resume) goes on from
/// it and keeps it up to date.
///
/// It holds the count, the way to the best solution, and the branches that are left. Choices are
/// stored by their places among their siblings, so it is the same type for every problem, and may
/// be resumed on any platform and any number of threads. Its size is O(depth) for each thread, and
/// a shard adds its pieces.
///
/// With the `serde` feature it has a versioned stored form with a checksum, which every later
/// release opens. Damaged data fails to deserialize.
///
/// ```
/// use gridperm::perm::{Checkpoint, Limits, Search};
#[doc = example_problem!()]
///
/// let search = Search::new(Bits(10)).within(Limits::new().steps(100));
/// let mut checkpoint = Checkpoint::new();
/// while !checkpoint.is_done() {
///     let _ = search.clone().resume(&mut checkpoint).count()?;
/// }
/// assert_eq!(checkpoint.count(), 1024);
/// # Ok::<(), gridperm::perm::CheckpointError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// `None` until a search has used it.
    pub(super) owner: Option<Owner>,
    pub(super) count: u64,
    pub(super) best: Option<Vec<Place>>,
    /// `None` while the whole search is left.
    pub(super) left: Option<Vec<Span>>,
}

/// The search that a checkpoint belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner {
    pub question: Question,
    pub fingerprint: u64,
    pub seed: Option<u64>,
    pub shard: Shard,
}

/// What a search was asked. Each passes over solutions that another would need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Count,
    Visit,
    First,
    Best,
}

/// Why a [`Checkpoint`] cannot be used. The checkpoint stays as it was.
///
/// ```
/// use gridperm::perm::{Checkpoint, CheckpointError, Search};
#[doc = example_problem!()]
///
/// let mut checkpoint = Checkpoint::new();
/// let _ = Search::new(Bits(3)).resume(&mut checkpoint).count()?;
/// let seeded = Search::new(Bits(3)).seed(1).resume(&mut checkpoint).count();
/// assert_eq!(seeded, Err(CheckpointError::OtherSeed));
/// # Ok::<(), CheckpointError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The fingerprint differs, or the problem does not offer the choices that it did.
    #[error("the checkpoint belongs to another problem")]
    OtherProblem,
    /// It was made with another seed, or only one of the two searches has one.
    #[error("the checkpoint was made with another seed")]
    OtherSeed,
    /// It was made for another shard.
    #[error("the checkpoint belongs to another shard")]
    OtherShard,
    /// It was made for another of counting, visiting, the first solution and the best.
    #[error("the checkpoint was made for another kind of answer")]
    OtherQuestion,
    /// It was stored by a later release, in this version of the form. Deserializing reports it.
    #[error("the checkpoint is stored in version {0} of its form, which this release cannot read")]
    UnknownVersion(u32),
    /// Its stored form fails its checksum, or contradicts itself. Deserializing reports it.
    #[error("the checkpoint is damaged")]
    Damaged,
}

impl Checkpoint {
    /// The start of any search.
    ///
    /// ```
    /// assert_eq!(gridperm::perm::Checkpoint::new().count(), 0);
    /// ```
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// How many solutions have been counted or visited, over all runs. It stays 0 in a search for
    /// the first or the best. Takes O(1) time.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Limits, Search};
    #[doc = example_problem!()]
    ///
    /// let mut checkpoint = Checkpoint::new();
    /// let _ = Search::new(Bits(2)).within(Limits::new().steps(4)).resume(&mut checkpoint).count();
    /// assert_eq!(checkpoint.count(), 2);
    /// ```
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether nothing is left to search. Resuming then gives the final answer again, and visits
    /// nothing. Takes O(1) time.
    ///
    /// ```
    /// use gridperm::perm::{Checkpoint, Search};
    #[doc = example_problem!()]
    ///
    /// let mut checkpoint = Checkpoint::new();
    /// assert!(!checkpoint.is_done());
    /// let _ = Search::new(Bits(2)).resume(&mut checkpoint).count();
    /// assert!(checkpoint.is_done());
    /// ```
    #[must_use]
    pub fn is_done(&self) -> bool {
        self.left.as_ref().is_some_and(Vec::is_empty)
    }

    /// Checks that the checkpoint is new or belongs to `owner`.
    pub(super) fn check_owner(&self, owner: Owner) -> Result<(), CheckpointError> {
        match self.owner {
            Some(own) if own.question != owner.question => Err(CheckpointError::OtherQuestion),
            Some(own) if own.fingerprint != owner.fingerprint => Err(CheckpointError::OtherProblem),
            Some(own) if own.seed != owner.seed => Err(CheckpointError::OtherSeed),
            Some(own) if own.shard != owner.shard => Err(CheckpointError::OtherShard),
            _ => Ok(()),
        }
    }
}

/// Follows stored places through a problem's tree, and checks the number of choices on the way.
pub(super) struct Replay<P: Problem> {
    tree: Tree<P>,
    /// The choices after each prefix of the path. One that has joined the path is `None`.
    levels: Vec<Vec<Option<Child<P::Choice>>>>,
}

impl<P: Problem> Replay<P> {
    pub fn new(problem: P, seed: Option<u64>) -> Self {
        Self { tree: Tree::new(problem, Some(Trail::new(seed, None))), levels: Vec::new() }
    }

    /// Checks that every partial path has as many choices as it had.
    pub fn check_spans(&mut self, spans: &[Span]) -> Result<(), CheckpointError> {
        for span in spans {
            self.take(span.depth as usize, Place { index: span.places.start, width: span.width })?;
        }
        self.rewind();
        Ok(())
    }

    /// The solution that `places` lead to.
    pub fn solution(&mut self, places: &[Place]) -> Result<Vec<P::Choice>, CheckpointError>
    where
        P::Choice: Clone,
    {
        places.iter().enumerate().try_for_each(|(depth, &place)| self.take(depth, place))?;
        let path = self.tree.is_solution().then(|| self.tree.path().to_vec());
        self.rewind();
        path.ok_or(CheckpointError::OtherProblem)
    }

    pub fn into_problem(self) -> P {
        self.tree.into_problem()
    }

    /// Backs up to the path of length `depth`, and takes the choice at `place`.
    fn take(&mut self, depth: usize, place: Place) -> Result<(), CheckpointError> {
        while self.tree.depth() > depth {
            self.tree.leave();
        }
        self.levels.truncate(depth + 1);
        if self.levels.len() == depth {
            let mut children = Vec::new();
            if !self.tree.is_solution() {
                self.tree.list_children(&mut children);
            }
            self.levels.push(children.into_iter().map(|(choice, _)| Some(choice)).collect());
        }
        let level = self.levels.get_mut(depth).filter(|level| level.len() == place.width as usize);
        let choice = level.and_then(|level| level.get_mut(place.index as usize)?.take());
        self.tree.jump_to(choice.ok_or(CheckpointError::OtherProblem)?, place);
        Ok(())
    }

    fn rewind(&mut self) {
        while self.tree.leave().is_some() {}
        self.levels.clear();
    }
}
