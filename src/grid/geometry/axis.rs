//! [`Axis`]: the rows of a grid, or its columns, and whether they wrap around.
//!
//! The two ends of an axis that wraps are its *seam*, and those of any other are its *edges*. Just
//! past each end lies a *ghost*: a row or column that an engine may store, so that it needs no test
//! for the end. Past a seam, the ghost is an *image* of the other end:
//!
//! ```text
//! index    -1 | 0 1 2 3 4 | 5
//! cells     e | a b c d e | a
//! ```

use std::ops::Range;

/// The index of the ghost before the start: -1, wrapped.
const BEFORE: usize = usize::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Axis {
    len: usize,
    wraps: bool,
}

impl Axis {
    #[inline(always)]
    pub fn new(len: usize, wraps: bool) -> Self {
        Self { len, wraps }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn wraps(self) -> bool {
        self.wraps
    }

    /// Where a move of any size ends, or `None` beyond an edge.
    #[inline(always)]
    pub fn offset(self, from: usize, by: isize) -> Option<usize> {
        debug_assert!(from < self.len);
        let to = from.wrapping_add_signed(by);
        if to < self.len {
            Some(to)
        } else if self.wraps {
            Some(self.wrap(from, by))
        } else {
            None
        }
    }

    /// Where a move across the seam ends.
    #[inline]
    fn wrap(self, from: usize, by: isize) -> usize {
        // The steps to neighbours need no division.
        match by {
            -1 => self.len - 1,
            1 => 0,
            _ => (from + by.rem_euclid(self.len as isize) as usize) % self.len,
        }
    }

    /// How a move of the whole axis rearranges it: each range that stays, and where it then starts.
    pub fn shifted(self, by: isize) -> impl Iterator<Item = (Range<usize>, usize)> + Clone {
        let distance = by.unsigned_abs().min(self.len);
        let parts = if self.wraps && self.len > 0 {
            let to = by.rem_euclid(self.len as isize) as usize;
            [(0..self.len - to, to), (self.len - to..self.len, 0)]
        } else if by < 0 {
            [(distance..self.len, 0), (0..0, 0)]
        } else {
            [(0..self.len - distance, distance), (0..0, 0)]
        };
        parts.into_iter().filter(|(range, _)| !range.is_empty())
    }

    /// The most that two indexes are apart, the shorter way round.
    #[inline]
    pub fn farthest(self) -> usize {
        if self.wraps { self.len / 2 } else { self.len - 1 }
    }

    /// Moves that end where these `moves` do, from any index. None is longer than 1.5 times the axis.
    pub fn shortest_moves(self, moves: Range<isize>) -> Range<isize> {
        let len = self.len as isize;
        if self.wraps {
            let start = (moves.start + len / 2).rem_euclid(len) - len / 2;
            start..start + len.min(moves.end - moves.start)
        } else {
            moves.start.max(1 - len)..moves.end.min(len)
        }
    }

    /// What lies at some `places`, which may be off the axis: each range of indexes that is there
    /// or has its images there, and the place where it starts.
    #[inline]
    pub fn cover(self, places: Range<isize>) -> impl Iterator<Item = (Range<usize>, isize)> {
        let len = self.len as isize;
        let mut place = if self.wraps { places.start } else { places.start.max(0) };
        let end = if self.wraps { places.end } else { places.end.min(len) };
        std::iter::from_fn(move || {
            let first = (place < end).then(|| self.offset(0, place))??;
            let count = (self.len - first).min((end - place) as usize);
            let start = place;
            place += count as isize;
            Some((first..first + count, start))
        })
    }

    /// As [`cover`](Self::cover), for the axis with `margin` ghosts at either end. Places count from
    /// the first ghost.
    #[inline]
    pub fn with_margin(self, margin: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        let parts = self.cover(-(margin as isize)..(self.len + margin) as isize);
        parts.map(move |(range, start)| (range, margin.wrapping_add_signed(start)))
    }

    #[inline(always)]
    pub fn is_on_seam(self, index: usize) -> bool {
        self.wraps && (index == 0 || index == self.len - 1)
    }

    /// For the 32 indexes from `first` on, a bit that says whether it is on the seam.
    #[inline]
    pub fn seam_bits(self, first: usize) -> u32 {
        let last = 1_u32.checked_shl((self.len - 1 - first) as u32).unwrap_or(0);
        if self.wraps { u32::from(first == 0) | last } else { 0 }
    }

    /// The two ghosts.
    pub fn ghosts(self) -> [usize; 2] {
        [BEFORE, self.len]
    }

    /// The ghost past each edge, and the index beside it. An axis that wraps has none.
    pub fn edges(self) -> impl Iterator<Item = (usize, usize)> {
        [(BEFORE, 0), (self.len, self.len - 1)].into_iter().filter(move |_| !self.wraps)
    }

    /// Each ghost past a seam, and the end whose image it is.
    #[inline]
    pub fn images(self) -> impl Iterator<Item = (usize, usize)> {
        [(BEFORE, self.len - 1), (self.len, 0)].into_iter().filter(move |_| self.wraps)
    }

    /// `index`, and then its images.
    #[inline]
    pub fn with_images(self, index: usize) -> impl Iterator<Item = usize> {
        let after = (self.wraps && index == 0).then_some(self.len);
        let before = (self.wraps && index == self.len - 1).then_some(BEFORE);
        [Some(index), after, before].into_iter().flatten()
    }
}
