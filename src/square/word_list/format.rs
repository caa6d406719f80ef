//! [`ListFormat`]: the layout and the spelling of a list, as far as the caller states them.

use super::{WordList, WordListError, fold, layout::ListLayout};
use std::{fmt, str::FromStr, sync::Arc};

/// Reads a [`WordList`] whose layout or spelling you state. Once the layout is stated, by
/// [`first_word`](Self::first_word), [`every_word`](Self::every_word) or
/// [`columns`](Self::columns), nothing is guessed.
///
/// ```
/// use gridperm::square::ListFormat;
///
/// let defined = ListFormat::new().first_word().without_accents();
/// assert_eq!(defined.parse("café a small restaurant\nbat a club, or stick")?[..], ["CAFE", "BAT"]);
///
/// let turkish = ListFormat::new().fold_with(|word| word.replace('i', "İ").to_uppercase());
/// assert_eq!(turkish.parse("kır, Kir, KIR")?[..], ["KIR", "KİR"]);
/// # Ok::<(), gridperm::square::WordListError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ListFormat<'a> {
    pub(super) layout: Option<ListLayout>,
    pub(super) skip_lines: usize,
    pub(super) min_score: Option<f64>,
    fold: Option<Arc<Fold<'a>>>,
    drops_accents: bool,
}

type Fold<'a> = dyn Fn(&str) -> String + Send + Sync + 'a;

impl<'a> ListFormat<'a> {
    /// Nothing stated yet.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new();
    /// assert_eq!(format.parse("on, no")?[..], ["ON", "NO"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes from each line what stands before the first space, separator or `/`.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().first_word();
    /// assert_eq!(format.parse("bat a club\nten a number")?[..], ["BAT", "TEN"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn first_word(self) -> Self {
        Self { layout: Some(ListLayout::FirstWord), ..self }
    }

    /// Takes all that stands between spaces and separators.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().every_word();
    /// assert_eq!(format.parse("bat are\nten")?[..], ["BAT", "ARE", "TEN"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn every_word(self) -> Self {
        Self { layout: Some(ListLayout::EveryWord), ..self }
    }

    /// Reads a table, with the word and any score in these columns, counted from 0. A row that has
    /// text for a score, as a header does, is set aside.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().columns(1, None);
    /// assert_eq!(format.parse("noun,bat\nverb,are")?[..], ["BAT", "ARE"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn columns(self, word: usize, score: Option<usize>) -> Self {
        Self { layout: Some(ListLayout::Columns { word, score }), ..self }
    }

    /// Skips this many lines at the top, blank ones included. They keep their line numbers.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().skip_lines(1);
    /// assert_eq!(format.parse("Animals\nbat")?[..], ["BAT"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn skip_lines(self, skip_lines: usize) -> Self {
        Self { skip_lines, ..self }
    }

    /// Drops the words that score less. A word that has no score is kept.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().min_score(50);
    /// assert_eq!(format.parse("bat;60\nare;40")?[..], ["BAT"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn min_score(self, min_score: impl Into<f64>) -> Self {
        Self { min_score: Some(min_score.into()), ..self }
    }

    /// After folding, drops the accents of Latin, Greek and Cyrillic letters, those of `Ñ` and `Й`
    /// too, and the vowel points of Hebrew and Arabic.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().without_accents();
    /// assert_eq!(format.parse("café")?[..], ["CAFE"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn without_accents(self) -> Self {
        Self { drops_accents: true, ..self }
    }

    /// Spells each word by `fold`, in place of [`WordList::fold`]. It is given composed text (NFC).
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new().fold_with(str::to_lowercase);
    /// assert_eq!(format.parse("Bat, BAT")?[..], ["bat"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn fold_with(self, fold: impl Fn(&str) -> String + Send + Sync + 'a) -> Self {
        Self { fold: Some(Arc::new(fold)), ..self }
    }

    /// Spells `text` as this format does its words. Use it on patterns and required words.
    ///
    /// ```
    /// assert_eq!(gridperm::square::ListFormat::new().without_accents().fold("é.t"), "E.T");
    /// ```
    #[must_use]
    pub fn fold(&self, text: &str) -> String {
        let folded = match &self.fold {
            Some(own) => fold::compose(own(&fold::compose(text.to_owned()))),
            None => fold::upper_case(text),
        };
        if self.drops_accents { fold::without_accents(&folded) } else { folded }
    }

    /// The distinct words of `text`, in linear time.
    ///
    /// # Errors
    ///
    /// If it yields no word, or has no scores for a minimum. With no layout stated, also if it
    /// could be read two ways or is mostly set aside.
    ///
    /// ```
    /// let format = gridperm::square::ListFormat::new();
    /// assert_eq!(format.parse("bat\nare\nBAT")?[..], ["BAT", "ARE"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<WordList, WordListError> {
        self.read(text).map(|(entries, scores)| WordList::from_entries(entries, scores))
    }
}

impl WordList {
    /// Parses a scored list, with [`ListFormat::min_score`].
    ///
    /// # Errors
    ///
    /// Those of [`ListFormat::parse`].
    ///
    /// ```
    /// use gridperm::square::WordList;
    ///
    /// let list = WordList::parse_scored("word;score\noreo;50\nesne;20", 50)?;
    /// assert_eq!(list[..], ["OREO"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn parse_scored(text: &str, min_score: impl Into<f64>) -> Result<Self, WordListError> {
        ListFormat::new().min_score(min_score).parse(text)
    }
}

/// Reads as [`ListFormat::parse`] does, with nothing stated.
impl FromStr for WordList {
    type Err = WordListError;

    fn from_str(text: &str) -> Result<Self, WordListError> {
        ListFormat::new().parse(text)
    }
}

impl fmt::Debug for ListFormat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListFormat").field("layout", &self.layout).finish_non_exhaustive()
    }
}
