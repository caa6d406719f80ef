//! The work that a finder has done, and the test that it belongs to a request.

use crate::perm::{Checkpoint, CheckpointError, GaveUp};
use crate::square::finder::best::Leader;
use crate::square::finder::request::Request;
use crate::square::fingerprint::Fingerprint;

/// The work that a search for word grids has done so far. [`Finder::resume`] goes on from it and
/// keeps it up to date.
///
/// It holds the driver's [`Checkpoint`], the best grids so far, and hashes of the words, options
/// and scores. With the `serde` feature it has a versioned stored form, and damaged data fails to
/// deserialize.
///
/// ```
/// use gridperm::perm::Limits;
/// use gridperm::square::{GridCheckpoint, Squares};
///
/// let brief = Squares::new(&["on", "no"], 2).within(Limits::new().steps(1));
/// let mut checkpoint = GridCheckpoint::new();
/// while brief.clone().resume(&mut checkpoint).count()?.gave_up.is_some() {}
/// assert_eq!(brief.resume(&mut checkpoint).count()?.so_far, 2);
/// # Ok::<(), gridperm::square::ResumeError>(())
/// ```
///
/// [`Finder::resume`]: crate::square::Finder::resume
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GridCheckpoint {
    /// `None` until a search has used it.
    pub(super) owner: Option<Owner>,
    pub(super) search: Checkpoint,
    /// Best first.
    pub(super) leaders: Vec<Leader>,
}

impl GridCheckpoint {
    /// The start of any search.
    ///
    /// ```
    /// use gridperm::square::{GridCheckpoint, Squares};
    ///
    /// let outcome = Squares::new(&["on", "no"], 2).resume(&mut GridCheckpoint::new()).count()?;
    /// assert_eq!(outcome.so_far, 2);
    /// # Ok::<(), gridperm::square::ResumeError>(())
    /// ```
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

/// Why a [`GridCheckpoint`] cannot be used. The checkpoint stays as it was.
///
/// ```
/// use gridperm::square::{GridCheckpoint, ResumeError, Squares};
///
/// let mut checkpoint = GridCheckpoint::new();
/// let mut count = |words| Squares::new(words, 2).resume(&mut checkpoint).count();
/// assert!(count(&["on", "no"]).is_ok());
/// assert_eq!(count(&["on", "so"]), Err(ResumeError::OtherWords));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The size, the pattern, the required words, the seed, or the rule on repeats or transposes
    /// differs.
    #[error(
        "the checkpoint was made with other options: the size, pattern, required words, repeats, \
         transposes or seed"
    )]
    OtherOptions,
    /// The words that fit the grid differ, once the excluded ones are left out.
    #[error("the checkpoint was made with another word list, or other excluded words")]
    OtherWords,
    /// The scores differ, or the number of best grids.
    #[error("the checkpoint was made with other scores, or for another number of best grids")]
    OtherScores,
    /// The driver refuses it, as it does for another shard or another kind of answer.
    #[error(transparent)]
    Search(#[from] CheckpointError),
}

/// Hashes of the request that a checkpoint belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Owner {
    pub options: u64,
    pub words: u64,
    /// Only in a search for the best.
    pub scores: Option<u64>,
}

impl Owner {
    pub fn of(request: &mut Request<'_>) -> Result<Self, GaveUp> {
        let mut options = Fingerprint::new();
        options.add_number(request.settings.seed.is_some().into());
        options.add_number(request.settings.seed.unwrap_or(0));
        request.puzzle.add_to(&mut options);
        let words = request.lexicon.fingerprint(&mut request.poller)?;
        Ok(Self { options: options.finish(), words, scores: None })
    }

    /// This request, asking for the `n` best by `scores`.
    pub fn with_scores(self, n: usize, scores: &[f64]) -> Self {
        let mut hash = Fingerprint::new();
        hash.add_number(n as u64);
        scores.iter().for_each(|score| hash.add_number(score.to_bits()));
        Self { scores: Some(hash.finish()), ..self }
    }

    /// Checks that `checkpoint` is new, or belongs to this request.
    pub fn check(self, checkpoint: &GridCheckpoint) -> Result<(), ResumeError> {
        let Some(owner) = checkpoint.owner else { return Ok(()) };
        if owner.options != self.options {
            Err(ResumeError::OtherOptions)
        } else if owner.words != self.words {
            Err(ResumeError::OtherWords)
        } else if owner.scores.is_some() != self.scores.is_some() {
            Err(CheckpointError::OtherQuestion.into())
        } else if owner.scores != self.scores {
            Err(ResumeError::OtherScores)
        } else {
            Ok(())
        }
    }
}
