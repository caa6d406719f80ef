//! How often the rows of the path use each entry, kept up to date one row at a time.

use crate::square::index::Index;

#[derive(Clone)]
pub(crate) struct Usage {
    /// By entry. Empty until a rule needs it, which in a short search for squares may be never.
    uses: Vec<u32>,
    /// The path that `uses` counts.
    rows: Vec<u32>,
    missing: usize,
}

impl Usage {
    pub fn new(index: &Index) -> Self {
        Self { uses: Vec::new(), rows: Vec::new(), missing: index.required().len() }
    }

    /// Moves to `path`. The latest call at the depth before must have been about its start.
    #[inline(always)]
    pub fn follow(&mut self, index: &Index, path: &[u32]) {
        if index.entries_to_track() > 0 {
            self.replace_rows(index, path, path.len().saturating_sub(1));
        }
    }

    /// Moves to any `path`, in time linear in its length. Some rule must need the counts.
    pub fn jump(&mut self, index: &Index, path: &[u32]) {
        let shared = self.rows.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.replace_rows(index, path, shared);
    }

    /// Keeps the first `kept` rows, and replaces the others with those of `path`.
    #[inline(always)]
    fn replace_rows(&mut self, index: &Index, path: &[u32], kept: usize) {
        debug_assert_eq!(self.rows[..kept].last(), path[..kept].last());
        if self.uses.is_empty() {
            self.uses.resize(index.entries_to_track(), 0);
        }
        for entry in self.rows[kept..].iter().map(|&word| index.entry(word)) {
            self.uses[entry as usize] -= 1;
            self.missing += usize::from(self.is_missing(index, entry));
        }
        self.rows.truncate(kept);
        for &word in &path[kept..] {
            let entry = index.entry(word);
            self.missing -= usize::from(self.is_missing(index, entry));
            self.uses[entry as usize] += 1;
            self.rows.push(word);
        }
    }

    /// How many required words are not among the rows.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// Whether `entry` is required, and not among the rows.
    #[inline(always)]
    pub fn is_missing(&self, index: &Index, entry: u32) -> bool {
        index.is_required(entry) && self.uses[entry as usize] == 0
    }

    /// Whether `entry` may be used once more.
    #[inline(always)]
    pub fn has_spare(&self, index: &Index, entry: u32) -> bool {
        let entry = entry as usize;
        index.copies().is_none_or(|copies| self.uses[entry] < copies[entry])
    }

    /// Whether `entries` can all be used as well, and leave no required word missing.
    #[inline(always)]
    pub fn is_completed_by(
        &mut self,
        index: &Index,
        entries: impl Iterator<Item = u32> + Clone,
    ) -> bool {
        let uses = &mut self.uses[..];
        let copies = index.copies().unwrap_or_default();
        let mut has_copies = true;
        let mut missing = self.missing;
        entries.clone().map(|entry| entry as usize).for_each(|entry| {
            has_copies &= copies.get(entry).is_none_or(|&copies| uses[entry] < copies);
            if missing > 0 {
                missing -= usize::from(index.is_required(entry as u32) && uses[entry] == 0);
            }
            uses[entry] += 1;
        });
        entries.for_each(|entry| uses[entry as usize] -= 1);
        has_copies && missing == 0
    }
}
