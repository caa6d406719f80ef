//! [`Mask`]: a set of cells, one bit each.

use super::kernel::pack;
use super::{Grid, Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::dispatch;
use std::iter::FusedIterator;
use std::ops::Deref;

/// A set of the cells of a rectangle, at one bit a cell.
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
    /// Each row starts a new word, with its first cell in the lowest bit. Spare bits are 0.
    pub(crate) words: Vec<u64>,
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

    pub(crate) fn blank(shape: Shape) -> Self {
        Self { shape, words: vec![0; shape.rows * shape.cols.div_ceil(64)] }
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
        pack::rows(cols, &mut mask.words, &mut |start, flags| {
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
        self.shape.contains(pos) && self.words[self.word_index(pos)] >> (pos.col % 64) & 1 != 0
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
        let (index, bit) = (self.word_index(pos), 1 << (pos.col % 64));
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
        MaskIter { words: words.iter(), cols: self.cols(), start: Pos::default(), bits }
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
        dispatch!(level(), simd => for words in self.word_rows() {
            flags.push_row(simd, words.iter().map(|&word| [word]));
        });
        Grid::from_parts(self.shape, flags.finish().into_iter().map(|flag| flag != 0).collect())
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.shape.cols.div_ceil(64)
    }

    #[inline]
    fn word_index(&self, pos: Pos) -> usize {
        pos.row * self.words_per_row() + pos.col / 64
    }

    /// Restores the rule that bits past the last column are 0.
    pub(crate) fn clear_spare_bits(&mut self) {
        pack::clear_spare_bits(self.cols(), &mut self.words);
    }

    /// Each row's words; no rows if they are empty.
    #[inline]
    pub(crate) fn word_rows(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.words_per_row().max(1))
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
        self.pack_rows(0, &mut mask.words, &mut test);
        mask
    }

    /// Fills `words` with the rows from `first` on, laid out as in a mask.
    pub(crate) fn pack_rows(
        &self,
        first: usize,
        words: &mut [u64],
        test: &mut impl FnMut(&T) -> bool,
    ) {
        let (cols, stride) = (self.shape.cols, self.stride);
        pack::rows(cols, words, &mut |start, flags| {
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
    /// The cell in the lowest bit of the current word, of which `bits` are left.
    start: Pos,
    bits: u64,
}

impl Iterator for MaskIter<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        while self.bits == 0 {
            self.bits = *self.words.next()?;
            self.start.col += 64;
            if self.start.col >= self.cols {
                self.start = Pos { row: self.start.row + 1, col: 0 };
            }
        }
        let col = self.start.col + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Pos { col, ..self.start })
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

/// Sets each position, and panics at one off the grid, as [`Mask::set`] does.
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
