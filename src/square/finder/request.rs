//! A finder whose list has been sorted, on its way to one kind of search.

use super::engine::Engine;
use super::row_texts::RowTexts;
use super::settings::Settings;
use crate::perm::{GaveUp, Limited, Search, Shard};
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use crate::square::puzzle::Puzzle;

pub(super) struct Request<'a> {
    pub puzzle: Puzzle<'a>,
    pub lexicon: Lexicon<'a>,
    pub settings: Settings<'a>,
    pub poller: Poller<'a>,
}

impl<'a> Request<'a> {
    #[inline]
    pub fn new(mut puzzle: Puzzle<'a>, settings: Settings<'a>) -> Result<Self, GaveUp> {
        let mut poller = Poller::new(settings.limits);
        let lexicon = puzzle.take_lexicon(&mut poller)?;
        if settings.any_order {
            puzzle.lay_flat();
        }
        Ok(Self { puzzle, lexicon, settings, poller })
    }

    /// Indexes the list, for a search that visits every grid.
    #[inline]
    pub fn listing(mut self) -> Result<(Search<'a, Engine, Limited>, RowTexts<'a>), GaveUp> {
        let (engine, texts) = Engine::new(&self.puzzle, self.lexicon, false, &mut self.poller)?;
        Ok((self.settings.search(engine), texts))
    }

    /// Indexes the list, for a search that only counts.
    pub fn counting(mut self) -> Result<Search<'a, Engine, Limited>, GaveUp> {
        // A shard's count is that of its own listing, so it must search the same tree.
        if self.settings.shard != Shard::default() {
            return Ok(self.listing()?.0);
        }
        self.puzzle.lay_flat();
        let (engine, _) = Engine::new(&self.puzzle, self.lexicon, true, &mut self.poller)?;
        Ok(Settings { seed: None, ..self.settings }.search(engine))
    }
}
