//! The options that say which grids are results.

use super::{Finder, Rectangles};
use crate::perm::Bound;
use crate::square::puzzle::error::ConstraintError;

impl<'a, GridKind, L: Bound> Finder<'a, GridKind, L> {
    /// Whether a word may be used any number of times. By default it is used at most as often as
    /// it is listed. A square uses a word for each row; a rectangle for each row and each column.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// assert_eq!(Squares::new(&["aa"], 2).count(), 0);
    /// assert_eq!(Squares::new(&["aa", "aa"], 2).count(), 1);
    /// assert_eq!(Squares::new(&["aa"], 2).allow_repeats(true).count(), 1);
    /// ```
    pub fn allow_repeats(mut self, allow: bool) -> Self {
        self.puzzle.set_repeats(allow);
        self
    }

    /// Fixes letters, in place of any earlier pattern. Each item is a whole row, from the top, with
    /// `.`, `?` or `_` for a blank; rows left out at the bottom are blank.
    ///
    /// Each different row and column is indexed with the words that it matches, and each such match
    /// counts as a listed word in the costs given for [`Finder`]. Finding them takes O(n log n)
    /// time for n letters in the list and the pattern, times at worst the number of different ways
    /// in which rows and columns have blanks. That is done by the method that answers. This one
    /// reads the pattern, and the list until each row and column has a match.
    ///
    /// # Errors
    /// If the pattern has too many rows or a row of the wrong length, if a square's pattern
    /// contradicts its own mirror image, if no word matches one of its rows or columns, or if it
    /// leaves no place for a required word. The last two checks stop at the deadline or the flag,
    /// or once they have cost a few passes over the list, which takes dozens of rows and columns
    /// that hardly any word matches. A pattern that cannot fit then gives no grid.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let words = ["bat", "are", "ten", "bit", "ice"];
    /// let square = Squares::new(&words, 3).pattern(["...", ".c."])?.first();
    /// assert_eq!(square.unwrap(), ["bit", "ice", "ten"]);
    /// # Ok::<(), gridperm::square::ConstraintError>(())
    /// ```
    pub fn pattern(
        mut self,
        rows: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, ConstraintError> {
        // One row too many is enough for the error, even if `rows` never ends.
        let most = self.puzzle.dimensions().rows.saturating_add(1);
        let rows: Vec<_> = rows.into_iter().take(most).collect();
        self.puzzle.set_pattern(&rows, self.settings.limits)?;
        Ok(self)
    }

    /// Keeps only grids that have `word` as a row or a column. Call it again for more words.
    /// A [`WordList`](crate::square::WordList) is in upper case, so pass the word through its `fold`.
    ///
    /// It scans the list for the word. Many calls take O(n) time in all, for a list of n letters.
    ///
    /// # Errors
    /// If the word has the wrong length, is not in the list, is excluded or disagrees with the
    /// pattern in every place, or if more words are required than the grid holds.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let words = ["bat", "are", "ten", "bit", "ice"];
    /// assert_eq!(Squares::new(&words, 3).containing("ice")?.count(), 1);
    /// assert!(Squares::new(&words, 3).containing("icy").is_err());
    /// # Ok::<(), gridperm::square::ConstraintError>(())
    /// ```
    pub fn containing(mut self, word: &str) -> Result<Self, ConstraintError> {
        self.puzzle.require(word, self.settings.limits)?;
        Ok(self)
    }

    /// Like [`containing`](Self::containing), for a theme word that need not be in the list. If it
    /// is not, it is listed once. Call this before a [`pattern`](Self::pattern) that only the theme
    /// word matches.
    ///
    /// # Errors
    /// Those of `containing`, except that the word may be missing from the list.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let words = ["bat", "are", "ten", "bit", "ice"];
    /// let square = Squares::new(&words, 3).featuring("kat")?.first();
    /// assert_eq!(square.unwrap(), ["kat", "are", "ten"]);
    /// # Ok::<(), gridperm::square::ConstraintError>(())
    /// ```
    pub fn featuring(mut self, word: &'a str) -> Result<Self, ConstraintError> {
        self.puzzle.feature(word, self.settings.limits)?;
        Ok(self)
    }

    /// Keeps only grids that have none of `words` as a row or a column. Those that are not in the
    /// list are passed over, and case matters: for a [`WordList`](crate::square::WordList), pass
    /// another `WordList`, or words that went through its `fold`.
    ///
    /// Each call reads the list once, and takes O(m log m) time for m letters in `words`.
    ///
    /// # Errors
    /// If one of `words` is required.
    ///
    /// ```
    /// use gridperm::square::Squares;
    ///
    /// let words = ["bat", "are", "ten", "bit", "ice"];
    /// let square = Squares::new(&words, 3).excluding(["are", "unlisted"])?.first();
    /// assert_eq!(square.unwrap(), ["bit", "ice", "ten"]);
    /// # Ok::<(), gridperm::square::ConstraintError>(())
    /// ```
    pub fn excluding(
        mut self,
        words: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, ConstraintError> {
        self.puzzle.exclude(words.into_iter())?;
        Ok(self)
    }
}

impl<L: Bound> Rectangles<'_, L> {
    /// Whether a grid and its transpose are two results, as they are by default. If not, only the
    /// smaller of the two is kept. A grid stays if it is its own transpose, or if its transpose is
    /// no result, as when the sides differ or the pattern rules it out.
    ///
    /// ```
    /// use gridperm::square::Rectangles;
    ///
    /// let grids = Rectangles::new(&["at", "no", "an", "to"], 2, 2);
    /// assert_eq!(grids.clone().count(), 2);
    /// assert_eq!(Vec::from_iter(grids.allow_transposes(false)), [["an", "to"]]);
    /// ```
    pub fn allow_transposes(mut self, allow: bool) -> Self {
        self.puzzle.set_transposes(allow);
        self
    }
}
