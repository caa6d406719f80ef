//! The ways in which a list can place its words.

/// Where the words of a line are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ListLayout {
    FirstWord,
    EveryWord,
    Columns {
        word: usize,
        score: Option<usize>,
    },
    /// Between separators other than spaces.
    EveryField,
    /// Before Hunspell's flags.
    Stem,
}
