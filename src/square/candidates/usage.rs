//! How often the rows of the path use each term, kept up to date one row at a time.

use crate::square::ids::{TermId, WordId};
use crate::square::index::Index;

#[derive(Clone)]
pub(crate) struct Usage {
    /// By term. Empty until a rule needs it, which in a short search for squares may be never.
    uses: Vec<u32>,
    /// The path that `uses` counts.
    rows: Vec<WordId>,
    missing: usize,
}

impl Usage {
    pub fn new(index: &Index) -> Self {
        Self { uses: Vec::new(), rows: Vec::new(), missing: index.required().len() }
    }

    /// Moves to `path`, comparing no rows. The path counted so far must start with all of `path`
    /// but its last row, as it does if a depth-first search calls this at every path it extends.
    #[inline(always)]
    pub fn follow(&mut self, index: &Index, path: &[WordId]) {
        if index.terms_to_track() > 0 {
            self.replace_rows(index, path, path.len().saturating_sub(1));
        }
    }

    /// Moves to any `path`, in time linear in its length. Some rule must need the counts.
    pub fn jump(&mut self, index: &Index, path: &[WordId]) {
        let shared = self.rows.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.replace_rows(index, path, shared);
    }

    /// Keeps the first `kept` rows, and replaces the others with those of `path`.
    #[inline(always)]
    fn replace_rows(&mut self, index: &Index, path: &[WordId], kept: usize) {
        debug_assert_eq!(self.rows[..kept].last(), path[..kept].last());
        if self.uses.is_empty() {
            self.uses.resize(index.terms_to_track(), 0);
        }
        for term in self.rows[kept..].iter().map(|&word| index.term(word)) {
            self.uses[term as usize] -= 1;
            self.missing += usize::from(self.is_missing(index, term));
        }
        self.rows.truncate(kept);
        for &word in &path[kept..] {
            let term = index.term(word);
            self.missing -= usize::from(self.is_missing(index, term));
            self.uses[term as usize] += 1;
            self.rows.push(word);
        }
    }

    /// How many required words are not among the rows.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// Whether `term` is required, and not among the rows.
    #[inline(always)]
    pub fn is_missing(&self, index: &Index, term: TermId) -> bool {
        index.is_required(term) && self.uses[term as usize] == 0
    }

    /// Whether `term` may be used once more.
    #[inline(always)]
    pub fn has_spare(&self, index: &Index, term: TermId) -> bool {
        let term = term as usize;
        index.copies().is_none_or(|copies| self.uses[term] < copies[term])
    }

    /// Whether `terms` can all be used as well, and leave no required word missing.
    #[inline(always)]
    pub fn is_completed_by(
        &mut self,
        index: &Index,
        terms: impl Iterator<Item = TermId> + Clone,
    ) -> bool {
        let uses = &mut self.uses[..];
        let copies = index.copies().unwrap_or_default();
        let mut has_copies = true;
        let mut missing = self.missing;
        terms.clone().map(|term| term as usize).for_each(|term| {
            has_copies &= copies.get(term).is_none_or(|&copies| uses[term] < copies);
            if missing > 0 {
                missing -= usize::from(index.is_required(term as u32) && uses[term] == 0);
            }
            uses[term] += 1;
        });
        terms.for_each(|term| uses[term as usize] -= 1);
        has_copies && missing == 0
    }
}
