//! [`Mask`]: a set of cells, one bit each.

use super::kernel::pack;
use super::mask_layout::WordOrigin;
use super::{Grid, Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::dispatch;
use std::iter::FusedIterator;
use std::ops::Deref;

/// A set of the cells of a rectangle, at one bit a cell.
///
/// Each row is padded to a multiple of 64 bits or, if it is shorter, to a power of two. On any
/// shape that is under 2 bits a cell, rounded up to 8 bytes.
///
/// `&`, `|`, `^` and `!` work on masks and on references to them, 64 cells at a step. The binary
/// operators panic if the shapes differ, as indexing one mask by the other's positions would.
///
/// ```
/// use gridperm::Mask;
///
/// let top = Mask::from_fn(2, 3, |pos| pos.row == 0);
/// let left = Mask::from_fn(2, 3, |pos| pos.col == 0);
/// assert_eq!((&top | &left).count(), 4);
/// assert!((top & !left).contains((0, 1)));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    pub(crate) shape: Shape,
    /// The bits from one row to the next, as [`mask_layout`](super::mask_layout) explains.
    pub(super) pitch: usize,
    pub(super) words: Vec<u64>,
}

impl Mask {
    /// A mask with no cell set. O(cells / 64).
    ///
    /// # Panics
    ///
    /// Before any allocation, if there would be more than [`MAX_CELLS`](super::MAX_CELLS) cells.
    ///
    /// ```
    /// assert_eq!(gridperm::Mask::new(2, 3).count(), 0);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn new(rows: usize, cols: usize) -> Self {
        Self::blank(Shape::new_or_panic(rows, cols))
    }

    /// Asks `is_set` once about each position, in reading order. O(cells).
    ///
    /// # Panics
    ///
    /// Before any allocation, if there would be more than [`MAX_CELLS`](super::MAX_CELLS) cells.
    ///
    /// ```
    /// let diagonal = gridperm::Mask::from_fn(3, 4, |pos| pos.row == pos.col);
    /// assert_eq!(diagonal.count(), 3);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn from_fn(rows: usize, cols: usize, mut is_set: impl FnMut(Pos) -> bool) -> Self {
        let mut mask = Self::new(rows, cols);
        pack::rows(&mut mask, &mut |start, flags| {
            for (row, flags) in (start.row..).zip(flags.chunks_mut(cols)) {
                for (col, flag) in (start.col..).zip(flags) {
                    *flag = is_set(Pos { row, col }).into();
                }
            }
        });
        mask
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(gridperm::Mask::new(2, 3).rows(), 2);
    /// ```
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(gridperm::Mask::new(2, 3).cols(), 3);
    /// ```
    #[inline]
    #[must_use]
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// Whether the cell at `pos` is set. No cell off the grid is. O(1).
    ///
    /// ```
    /// let all = !gridperm::Mask::new(2, 3);
    /// assert!(all.contains((1, 2)) && !all.contains((0, 3)));
    /// ```
    #[inline]
    #[must_use]
    pub fn contains(&self, pos: impl Into<Pos>) -> bool {
        let pos = pos.into();
        self.shape.contains(pos) && {
            let (index, place) = self.locate(pos);
            self.words[index] >> place & 1 != 0
        }
    }

    /// Sets or clears the cell at `pos`, and returns what it was. O(1).
    ///
    /// # Panics
    ///
    /// If `pos` is off the grid, as indexing does.
    ///
    /// ```
    /// let mut seen = gridperm::Mask::new(2, 3);
    /// assert!(!seen.set((1, 2), true));
    /// assert!(seen.set((1, 2), true));
    /// ```
    #[inline]
    #[track_caller]
    pub fn set(&mut self, pos: impl Into<Pos>, value: bool) -> bool {
        let pos = pos.into();
        if !self.shape.contains(pos) {
            self.shape.off_grid(pos);
        }
        let (index, place) = self.locate(pos);
        let bit = 1 << place;
        let word = self.words[index];
        self.words[index] = if value { word | bit } else { word & !bit };
        word & bit != 0
    }

    /// The number of set cells. O(cells / 64).
    ///
    /// ```
    /// assert_eq!((!gridperm::Mask::new(3, 70)).count(), 210);
    /// ```
    #[must_use]
    pub fn count(&self) -> usize {
        pack::count(&self.words)
    }

    /// Whether no cell is set. O(cells / 64).
    ///
    /// ```
    /// let mut mask = gridperm::Mask::new(2, 3);
    /// assert!(mask.is_empty());
    /// mask.set((1, 1), true);
    /// assert!(!mask.is_empty());
    /// ```
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The neighbours of `pos`, set or not, as for [`Grid::neighbours`].
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let walls: Mask = ".#.\n..#".parse()?;
    /// let exits = walls.neighbours((1, 1), Topology::FOUR).filter(|pos| !walls.contains(pos));
    /// assert_eq!(exits.count(), 1);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours<P: Into<Pos>>(
        &self,
        pos: P,
        topology: Topology,
    ) -> impl Iterator<Item = Pos> + Clone + use<P> {
        self.shape.neighbours(pos.into(), topology)
    }

    /// The positions of the set cells, in reading order. O(cells / 64 + set cells).
    ///
    /// ```
    /// use gridperm::{Mask, Pos};
    ///
    /// let mask = Mask::from_fn(2, 3, |pos| pos.col == 2);
    /// assert!(mask.iter().eq([Pos::new(0, 2), Pos::new(1, 2)]));
    /// ```
    #[inline]
    pub fn iter(&self) -> MaskIter<'_> {
        let (&bits, words) = self.words.split_first().unwrap_or((&0, &[]));
        MaskIter { words: words.iter(), cols: self.cols(), origin: WordOrigin::new(self), bits }
    }

    /// The same cells as a grid, `true` where they are set. O(cells).
    ///
    /// ```
    /// let mask = gridperm::Mask::from_fn(1, 3, |pos| pos.col == 1);
    /// assert_eq!(mask.to_grid().into_vec(), [false, true, false]);
    /// ```
    #[must_use]
    pub fn to_grid(&self) -> Grid<bool> {
        let mut flags = pack::Unpacker::new(self.shape);
        dispatch!(level(), simd => self.for_each_row(
            #[inline(always)]
            |_, leading, last| flags.push_row(simd, leading.iter().chain([&last]).map(|&word| [word])),
        ));
        Grid::from_parts(self.shape, flags.finish().into_iter().map(|flag| flag != 0).collect())
    }
}

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The cells that pass `test`, which is called once for each, in reading order. O(cells).
    ///
    /// ```
    /// let heights = gridperm::Grid::from_rows([[3, 9, 4], [8, 1, 7]])?;
    /// assert_eq!(heights.mask(|&height| height > 5).count(), 3);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn mask(&self, mut test: impl FnMut(&T) -> bool) -> Mask {
        let mut mask = Mask::blank(self.shape);
        self.pack_rows(0, &mut mask, &mut test);
        mask
    }

    /// Fills a blank `mask` with the rows from `first` on.
    pub(crate) fn pack_rows(
        &self,
        first: usize,
        mask: &mut Mask,
        test: &mut impl FnMut(&T) -> bool,
    ) {
        let (cols, stride) = (self.shape.cols, self.stride);
        pack::rows(mask, &mut |start, flags| {
            let cells = &self.cells[(first + start.row) * stride + start.col..];
            let stretch = if stride == cols { flags.len() } else { cols };
            for (row, flags) in flags.chunks_mut(stretch).enumerate() {
                for (flag, cell) in flags.iter_mut().zip(&cells[row * stride..]) {
                    *flag = test(cell).into();
                }
            }
        });
    }
}

/// The positions of a mask's set cells, from [`Mask::iter`].
///
/// ```
/// let mask = gridperm::Mask::from_fn(2, 3, |pos| pos.row == 1);
/// assert!(mask.iter().all(|pos| pos.row == 1));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MaskIter<'a> {
    words: std::slice::Iter<'a, u64>,
    cols: usize,
    /// Of the current word, of which `bits` are left.
    origin: WordOrigin,
    bits: u64,
}

impl Iterator for MaskIter<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        while self.bits == 0 {
            self.bits = *self.words.next()?;
            self.origin.advance(self.cols);
        }
        let place = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.origin.cell(place))
    }
}

impl FusedIterator for MaskIter<'_> {}

impl<'a> IntoIterator for &'a Mask {
    type Item = Pos;
    type IntoIter = MaskIter<'a>;

    #[inline]
    fn into_iter(self) -> MaskIter<'a> {
        self.iter()
    }
}

/// Sets each position, and panics at one off the grid, as [`Mask::set`] does. After a panic, there
/// or in the iterator, the positions before it are set.
impl<P: Into<Pos>> Extend<P> for Mask {
    fn extend<I: IntoIterator<Item = P>>(&mut self, positions: I) {
        for pos in positions {
            self.set(pos, true);
        }
    }
}

impl std::fmt::Debug for Mask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Mask {} x {} ", self.rows(), self.cols())?;
        let sign = |row, col| if self.contains((row, col)) { '#' } else { '.' };
        let row = |row| (0..self.cols()).map(|col| sign(row, col)).collect::<String>();
        f.debug_list().entries((0..self.shape.rows_with_cells()).map(row)).finish()
    }
}
