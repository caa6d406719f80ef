//! What melting gives: the end state, or one hour at a time.

use super::counts::HourlyCounts;
use crate::grid::{Front, Mask, Pos};

/// The outcome of [`Melt::run`](super::Melt::run).
///
/// ```
/// use gridperm::{Mask, melt::Melt};
///
/// let melted = Melt::new(&!Mask::new(2, 3)).run()?;
/// assert_eq!(melted.per_hour().len(), melted.hours());
/// # Ok::<(), gridperm::melt::MeltError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Melted {
    pub(super) per_hour: HourlyCounts,
    pub(super) remaining: Mask,
}

impl Melted {
    /// The number of hours in which something melted.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// assert_eq!(Melt::new(&!Mask::new(98, 98)).run()?.hours(), 97);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    #[must_use]
    pub fn hours(&self) -> usize {
        self.per_hour.hours()
    }

    /// How many cells melted in each hour; never 0. The first call makes the list, in
    /// O(cells / 64 + hours) and a `usize` for each hour.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// assert_eq!(Melt::new(&!Mask::new(2, 3)).run()?.per_hour(), [4, 2]);
    /// # Ok::<(), gridperm::melt::MeltError>(())
    /// ```
    #[must_use]
    pub fn per_hour(&self) -> &[usize] {
        self.per_hour.as_slice()
    }

    /// The cheese that never melts.
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// let spur: Mask = "###\n##.".parse()?;
    /// assert_eq!(Melt::new(&spur).min_contacts(3).run()?.remaining(), &"##.\n##.".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn remaining(&self) -> &Mask {
        &self.remaining
    }
}

/// Melting under way, from [`Melt::start`](super::Melt::start). Each item is the cells that melt
/// in the next hour, in no set order; it ends when none does. A step costs what it changes.
///
/// ```
/// use gridperm::{Mask, melt::Melt};
///
/// let hours = Melt::new(&!Mask::new(3, 3)).start()?;
/// assert!(hours.map(|cells| cells.len()).eq([4, 4, 1]));
/// # Ok::<(), gridperm::melt::MeltError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Melting(pub(super) Front);

impl Melting {
    /// The cheese that has not melted yet. O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Mask, melt::Melt};
    ///
    /// let mut melting = Melt::new(&!Mask::new(3, 3)).start()?;
    /// melting.next();
    /// assert_eq!(melting.remaining(), ".#.\n###\n.#.".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn remaining(&self) -> Mask {
        self.0.solid()
    }
}

impl Iterator for Melting {
    type Item = Vec<Pos>;

    fn next(&mut self) -> Option<Vec<Pos>> {
        let mut cells = Vec::new();
        (self.0.take_each(|pos| cells.push(pos)) > 0).then_some(cells)
    }
}

impl std::iter::FusedIterator for Melting {}
