//! A finder as an iterator.

use super::engine::Engine;
use super::row_texts::RowTexts;
use crate::perm::{Bound, GaveUp, Limited, Search, Solutions, Unlimited};
use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

/// The grids of a [`Finder`](super::Finder) in order, each found when it is asked for. With
/// [`Limits`](crate::perm::Limits), the items are `Result`s, and an `Err` is the last.
///
/// ```
/// use gridperm::square::Squares;
///
/// assert_eq!(Squares::new(&["on", "no"], 2).into_iter().last().unwrap(), ["on", "no"]);
/// ```
#[must_use = "iterators are lazy"]
pub struct Grids<'a, L = Unlimited> {
    /// If indexing gave up, the reason, until it is reported.
    listing: Result<(Solutions<'a, Engine, Limited>, RowTexts<'a>), Option<GaveUp>>,
    bound: PhantomData<L>,
}

impl<'a, L> Grids<'a, L> {
    pub(super) fn new(
        listing: Result<(Search<'a, Engine, Limited>, RowTexts<'a>), GaveUp>,
    ) -> Self {
        let listing = listing.map(|(search, texts)| (search.into_iter(), texts));
        Self { listing: listing.map_err(Some), bound: PhantomData }
    }
}

impl<L: Bound> Iterator for Grids<'_, L> {
    type Item = L::Answer<Vec<String>>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = match &mut self.listing {
            Ok((solutions, texts)) => {
                solutions.next().map(|found| found.map(|path| texts.owned(&path)))
            }
            Err(reason) => reason.take().map(Err),
        };
        outcome.map(L::answer)
    }
}

impl<L: Bound> FusedIterator for Grids<'_, L> {}

impl<L> fmt::Debug for Grids<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grids").finish_non_exhaustive()
    }
}
