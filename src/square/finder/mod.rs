//! The builder that [`Squares`] and [`Rectangles`] share.

mod best;
mod constraints;
mod engine;
mod grids;
#[cfg(feature = "rayon")]
mod parallel;
mod request;
mod resume;
mod row_texts;
mod settings;

pub use best::ScoredGrid;
pub use grids::Grids;
pub use resume::{GridCheckpoint, ResumableFinder, ResumeError};

use super::ids::WordId;
use super::puzzle::Puzzle;
use super::puzzle::dimensions::Dimensions;
use super::squares::unindexed::first_square;
use crate::perm::{Bound, GaveUp, Limited, Limits, Search, Shard, Unlimited};
use engine::Engine;
use request::Request;
use row_texts::RowTexts;
use settings::Settings;
use std::marker::PhantomData;
use std::sync::Arc;

/// The word squares of a list: `l` words of `l` letters, whose i-th row reads as the i-th column.
///
/// Its options and answers are those of [`Finder`].
///
/// ```
/// use gridperm::square::Squares;
///
/// let words = ["ten", "are", "bit", "bat", "ice", "a", "whole", "dictionary"];
/// assert_eq!(Squares::new(&words, 3).first().unwrap(), ["bat", "are", "ten"]);
/// assert_eq!(Squares::new(&words, 3).count(), 2);
/// ```
pub type Squares<'a, L = Unlimited> = Finder<'a, Square, L>;

/// The word rectangles of a list: grids in which every row and every column is a word.
///
/// A grid and its transpose are two results, unless they are equal or
/// [`allow_transposes`](Finder::allow_transposes) says otherwise. With a side of 0 there is no
/// result, except the one empty 0 x 0. Its options and answers are those of [`Finder`].
///
/// ```
/// use gridperm::square::Rectangles;
///
/// let words = ["ate", "ton", "at", "to", "en"];
/// assert_eq!(Rectangles::new(&words, 2, 3).first().unwrap(), ["ate", "ton"]);
/// assert_eq!(Rectangles::new(&words, 3, 2).first().unwrap(), ["at", "to", "en"]);
/// ```
pub type Rectangles<'a, L = Unlimited> = Finder<'a, Rectangle, L>;

/// Marks a [`Finder`] of [`Squares`].
///
/// ```
/// use gridperm::square::{Finder, Square, Squares};
///
/// let finder: Finder<Square> = Squares::new(&["on", "no"], 2);
/// assert_eq!(finder.count(), 2);
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Square {}

/// Marks a [`Finder`] of [`Rectangles`].
///
/// ```
/// use gridperm::square::{Finder, Rectangle, Rectangles};
///
/// let finder: Finder<Rectangle> = Rectangles::new(&["on", "o", "n"], 1, 2);
/// assert_eq!(finder.count(), 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Rectangle {}

/// A search for grids of words, started by [`Squares::new`] or [`Rectangles::new`].
///
/// `GridKind` is [`Square`] or [`Rectangle`], and `L` says whether there are limits; see [`Bound`].
///
/// A result is its rows. Each distinct grid comes once, in lexicographic order letter by letter,
/// or in that of a [`seed`](Self::seed) or [`any_order`](Self::any_order), whatever the order of the
/// list. Words are trimmed of white space and a byte-order mark, and those of another length are
/// passed over.
///
/// A letter is an extended grapheme cluster, so a vowel sign or a combining accent shares the cell
/// of its base. Letters are compared as given, by their code points: `e` comes before `e\u{301}`,
/// which is not `é`. A column is a word if their letters are the same, one by one.
///
/// ```
/// use gridperm::square::Squares;
///
/// assert_eq!(Squares::new(&["लाभ", "माला"], 2).first().unwrap(), ["माला", "लाभ"]);
/// ```
///
/// Setting up takes O(n log n) time and O(n) memory for a list of n letters; the search adds a few
/// bytes for each cell that it fills. Neither the alphabet nor the length of a word has a limit.
/// Answering panics if 2³² - 1 or more listed words fit the grid.
///
/// **The search takes exponential time in the worst case**, and a large list of short words has
/// billions of results. Bound it with [`within`](Self::within), or stop early with
/// [`try_for_each`](Self::try_for_each) or the iterator. The `L::Answer<T>` that a method returns
/// is plain `T`, until `within` makes it `Result<T, GaveUp>`.
///
/// ```
/// use gridperm::square::Squares;
///
/// let words = ["bat", "are", "ten", "bit", "ice"];
/// let mut tops = String::new();
/// Squares::new(&words, 3).for_each(|rows| tops += rows[0]);
/// assert_eq!(tops, "batbit");
///
/// let mut lazily = Squares::new(&words, 3).into_iter();
/// assert_eq!(lazily.nth(1).unwrap(), ["bit", "ice", "ten"]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Finder<'a, GridKind, L = Unlimited> {
    puzzle: Puzzle<'a>,
    settings: Settings<'a>,
    kind: PhantomData<(GridKind, L)>,
}

impl<'a> Squares<'a> {
    /// The `l` x `l` squares of `words`. `l == 0` gives the one empty square.
    ///
    /// `words` is anything that yields references to strings: a borrowed slice, array, `Vec`, set
    /// or [`WordList`](super::WordList), or an iterator. This reads it once, in linear time, and
    /// keeps references to the words that may fit.
    ///
    /// ```
    /// use gridperm::square::Squares;
    /// use std::collections::HashSet;
    ///
    /// assert_eq!(Squares::new(&["on", "no"], 2).count(), 2);
    /// assert_eq!(Squares::new(&HashSet::from(["on", "no"]), 2).count(), 2);
    /// assert_eq!(Squares::new("on no".split(' '), 2).count(), 2);
    /// assert_eq!(Squares::new(&["on", "no"], 0).first(), Some(vec![]));
    /// ```
    pub fn new<S: AsRef<str> + ?Sized + 'a>(
        words: impl IntoIterator<Item = &'a S>,
        l: usize,
    ) -> Self {
        let words = words.into_iter().map(S::as_ref);
        Self::from_parts(Puzzle::new(words, Dimensions::word_square(l)), Settings::default())
    }
}

impl<'a> Rectangles<'a> {
    /// The rectangles of `words` that have `rows` rows, each of `cols` letters. It takes `words`
    /// as [`Squares::new`] does.
    ///
    /// ```
    /// use gridperm::square::Rectangles;
    ///
    /// assert_eq!(Rectangles::new(&["ate", "ton", "at", "to", "en"], 2, 3).count(), 1);
    /// ```
    pub fn new<S: AsRef<str> + ?Sized + 'a>(
        words: impl IntoIterator<Item = &'a S>,
        rows: usize,
        cols: usize,
    ) -> Self {
        let words = words.into_iter().map(S::as_ref);
        Self::from_parts(Puzzle::new(words, Dimensions::rectangle(rows, cols)), Settings::default())
    }
}

impl<'a, GridKind, L: Bound> Finder<'a, GridKind, L> {
    fn from_parts(puzzle: Puzzle<'a>, settings: Settings<'a>) -> Self {
        Self { puzzle, settings, kind: PhantomData }
    }

    /// Gives up at these [`Limits`], as [`Search::within`] does. A step places one row, or counts
    /// the last ones, and takes at most some tens of milliseconds for some hundred thousand words.
    /// A method that answers first sorts and indexes the list, which takes no steps but notices the
    /// deadline and the flag. The other options may come before or after this one.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits};
    /// use gridperm::square::Squares;
    ///
    /// let squares = Squares::new(&["bat", "are", "ten"], 3);
    /// assert_eq!(squares.clone().within(Limits::new().steps(1)).count(), Err(GaveUp::Steps));
    /// assert_eq!(squares.within(Limits::new().steps(100)).count(), Ok(1));
    /// ```
    pub fn within(self, limits: Limits<'a>) -> Finder<'a, GridKind, Limited> {
        Finder::from_parts(self.puzzle, Settings { limits, is_limited: true, ..self.settings })
    }

    /// Searches only this [`Shard`]. With the same words and options, the shards' counts add up.
    ///
    /// ```
    /// use gridperm::{perm::Shard, square::Squares};
    ///
    /// let count = |i| Squares::new(&["on", "no"], 2).shard(Shard::new(i, 2).unwrap()).count();
    /// assert_eq!(count(0) + count(1), 2);
    /// ```
    pub fn shard(mut self, shard: Shard) -> Self {
        self.settings.shard = shard;
        self
    }

    /// Gives the same grids in a random order that `seed` fixes, as [`Search::seed`] does. With
    /// the same words and options, that order is the same on every platform.
    ///
    /// Each word that can be the top row is as likely as any other to come first. Grids with the
    /// same top row come together, so for varied ones take the first of each of several seeds.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let first = |seed| Squares::new(&["on", "no"], 2).seed(seed).first();
    /// assert_eq!(first(7), first(7));
    /// assert!((0..10).any(|seed| first(seed) != first(7)));
    /// ```
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Gives the same grids in whichever order is quickest to search. That order is the same in each
    /// run, and shards divide the grids by it.
    ///
    /// It matters for a rectangle with more rows than columns, which is then searched column by
    /// column, and often tens of times as fast. [`count`](Self::count) and [`best`](Self::best) do
    /// that anyway.
    ///
    /// ```
    /// use gridperm::square::Rectangles;
    ///
    /// let tall = Rectangles::new(&["ate", "ton", "at", "to", "en"], 3, 2).any_order();
    /// assert_eq!(tall.first().unwrap(), ["at", "to", "en"]);
    /// ```
    #[doc(alias = "unordered")]
    pub fn any_order(mut self) -> Self {
        self.settings.any_order = true;
        self
    }

    /// Reports the fraction done, as [`Search::on_progress`] does.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let bar = std::sync::Mutex::new(0.0);
    /// let squares = Squares::new(&["on", "no"], 2).on_progress(|done| *bar.lock().unwrap() = done);
    /// assert_eq!((squares.count(), *bar.lock().unwrap()), (2, 1.0));
    /// ```
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'a) -> Self {
        self.settings.progress = Some(Arc::new(report));
        self
    }

    /// The first grid, if there is one. In the default order it is the smallest.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// assert_eq!(Squares::new(&["on", "no"], 2).first().unwrap(), ["no", "on"]);
    /// ```
    #[must_use]
    pub fn first(self) -> L::Answer<Option<Vec<String>>> {
        self.first_by(Search::first)
    }

    /// The first grid. `search` finds its rows in the index, unless they are found without one.
    fn first_by(
        self,
        search: impl FnOnce(Search<'a, Engine, Limited>) -> Result<Option<Vec<WordId>>, GaveUp>,
    ) -> L::Answer<Option<Vec<String>>> {
        if self.settings.is_plain()
            && let Some(words) = self.puzzle.words_of_plain_squares()
            && let Ok(square) =
                first_square(words, self.puzzle.dimensions().rows, self.puzzle.allows_repeats())
        {
            return L::answer(Ok(square));
        }
        let outcome =
            self.listing().and_then(|(all, texts)| Ok(search(all)?.map(|path| texts.owned(&path))));
        L::answer(outcome)
    }

    /// The number of grids. This is faster than listing them, as the last rows are counted in bulk.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// assert_eq!(Squares::new(&["on", "no"], 2).count(), 2);
    /// ```
    #[must_use]
    pub fn count(self) -> L::Answer<u64> {
        L::answer(self.counting().and_then(Search::count))
    }

    /// Calls `visit` with the rows of each grid in order, allocating nothing for them.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let mut tops = Vec::new();
    /// Squares::new(&["on", "no"], 2).for_each(|rows| tops.push(rows[0]));
    /// assert_eq!(tops, ["no", "on"]);
    /// ```
    pub fn for_each(self, mut visit: impl FnMut(&[&'a str])) -> L::Answer<()> {
        let mut rows = Vec::new();
        L::answer(self.listing().and_then(|(search, texts)| {
            search.for_each(|path| visit(texts.borrowed(path, &mut rows)))
        }))
    }

    /// Like [`for_each`](Self::for_each), but stops at the first `Err` and returns it.
    ///
    /// ```
    /// use gridperm::square::Squares;
    /// use std::io::Write;
    ///
    /// let mut out = Vec::new();
    /// Squares::new(&["on", "no"], 2).try_for_each(|rows| writeln!(out, "{}", rows.join(" ")))?;
    /// assert_eq!(out, b"no on\non no\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn try_for_each<E>(
        self,
        mut visit: impl FnMut(&[&'a str]) -> Result<(), E>,
    ) -> L::Answer<Result<(), E>> {
        let mut rows = Vec::new();
        L::answer(self.listing().and_then(|(search, texts)| {
            search.try_for_each(|path| visit(texts.borrowed(path, &mut rows)))
        }))
    }

    fn request(self) -> Result<Request<'a>, GaveUp> {
        Request::new(self.puzzle, self.settings)
    }

    fn listing(self) -> Result<(Search<'a, Engine, Limited>, RowTexts<'a>), GaveUp> {
        self.request()?.listing()
    }

    fn counting(self) -> Result<Search<'a, Engine, Limited>, GaveUp> {
        self.request()?.counting()
    }
}

impl<'a, GridKind, L: Bound> IntoIterator for Finder<'a, GridKind, L> {
    type Item = L::Answer<Vec<String>>;
    type IntoIter = Grids<'a, L>;

    fn into_iter(self) -> Grids<'a, L> {
        Grids::new(self.listing())
    }
}
