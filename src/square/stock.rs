//! How many copies of each entry are left.

#[derive(Clone)]
pub(super) struct Stock(Vec<i64>);

impl Stock {
    pub fn new(copies: &[u32]) -> Self {
        Self(copies.iter().map(|&copies| copies.into()).collect())
    }

    /// Takes a copy of each entry, even into debt, and says whether there were enough.
    #[inline(always)]
    pub fn take(&mut self, entries: impl Iterator<Item = u32>) -> bool {
        let mut signs = 0;
        for entry in entries {
            self.0[entry as usize] -= 1;
            signs |= self.0[entry as usize];
        }
        signs >= 0
    }

    #[inline(always)]
    pub fn put_back(&mut self, entries: impl Iterator<Item = u32>) {
        for entry in entries {
            self.0[entry as usize] += 1;
        }
    }

    /// Whether there is a copy for each of `entries`.
    #[inline(always)]
    pub fn covers(&mut self, entries: &[u32]) -> bool {
        let enough = self.take(entries.iter().copied());
        self.put_back(entries.iter().copied());
        enough
    }
}
