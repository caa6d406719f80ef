//! [`Mask`]: a set of cells, one bit each.

mod blocks;
mod iter;
mod layout;
mod ops;
mod pack;
mod transform;
mod unpack;

pub use iter::{MaskIntoIter, MaskIter};

pub(super) use blocks::Block;
pub(super) use ops::set_operators;
pub(super) use pack::pack_words;
pub(super) use unpack::Unpacker;

use super::geometry::{Lattice, Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::dispatch;
use std::fmt;
use std::ops::Index;

/// A set of the cells of a rectangle, at one bit a cell.
///
/// Each row is padded to a multiple of 64 bits or, if it is shorter, to a power of two. On any
/// shape that is under 2 bits a cell, rounded up to 8 bytes.
///
/// `&`, `|`, `^`, `-` (the difference) and `!` work on masks and on references to them, 64 cells at
/// a step. The binary operators panic if the shapes differ, as indexing one mask by the other's
/// positions would.
///
/// Indexing reads a cell, and panics off the grid; [`contains`](Self::contains) does not. A bit has
/// no address to assign to, so cells are written with [`set`](Self::set).
///
/// ```
/// use gridperm::Mask;
///
/// let top = Mask::from_fn(2, 3, |pos| pos.row == 0);
/// let left = Mask::from_fn(2, 3, |pos| pos.col == 0);
/// assert_eq!((&top | &left).count(), 4);
/// assert!((top - left)[(0, 1)]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    pub(super) shape: Shape,
    /// The bits from one row to the next, as [`layout`] explains.
    pitch: usize,
    words: Vec<u64>,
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
        mask.pack(0..rows, &mut |start, flags| {
            for (row, flags) in (start.row..).zip(flags.chunks_mut(cols)) {
                for (col, flag) in (start.col..).zip(flags) {
                    *flag = is_set(Pos { row, col }).into();
                }
            }
        });
        mask
    }

    /// A mask whose outermost rows and columns are set: the seeds of water that comes from all
    /// round, or the goals of a way out. O(cells).
    ///
    /// # Panics
    ///
    /// As [`new`](Self::new) does.
    ///
    /// ```
    /// assert_eq!(gridperm::Mask::border(3, 4).to_string(), "####\n#..#\n####");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn border(rows: usize, cols: usize) -> Self {
        let mut mask = Self::new(rows, cols);
        if !mask.shape.is_empty() {
            mask.extend((0..cols).flat_map(|col| [(0, col), (rows - 1, col)]));
            mask.extend((0..rows).flat_map(|row| [(row, 0), (row, cols - 1)]));
        }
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

    /// The numbers of `(rows, cols)`.
    ///
    /// ```
    /// assert_eq!(gridperm::Mask::new(2, 3).shape(), (2, 3));
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "size", alias = "dimensions")]
    pub fn shape(&self) -> (usize, usize) {
        (self.shape.rows, self.shape.cols)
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
        self.shape.contains(pos) && self.is_set(pos)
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
        // The dispatch lets the compiler use the processor's instruction for counting bits.
        dispatch!(level(), _simd => {
            let mut count = 0;
            for word in &self.words {
                count += word.count_ones() as usize;
            }
            count
        })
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

    /// The neighbours of `pos`, set or not, as for [`Grid::neighbours`](crate::Grid::neighbours).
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
        Lattice::new(self.shape, topology).neighbours(pos.into())
    }

    /// Where a move of `by = (down, right)` cells from `pos` ends, as for
    /// [`Grid::offset`](crate::Grid::offset). O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let board = Mask::new(8, 8);
    /// assert_eq!(board.offset((7, 1), (-2, 1), Topology::FOUR), Some(Pos::new(5, 2)));
    /// ```
    #[inline]
    #[must_use]
    pub fn offset(
        &self,
        pos: impl Into<Pos>,
        by: (isize, isize),
        topology: Topology,
    ) -> Option<Pos> {
        Lattice::new(self.shape, topology).offset(pos.into(), by)
    }

    /// The cells, set or not, along a ray from `start`, as for [`Grid::ray`](crate::Grid::ray).
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let walls: Mask = "...#.#".parse()?;
    /// let hit = walls.ray((0, 0), (0, 1), Topology::FOUR).find(|pos| walls[pos]);
    /// assert_eq!(hit, Some(Pos::new(0, 3)));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[inline]
    #[doc(alias = "line_of_sight")]
    pub fn ray<P: Into<Pos>>(
        &self,
        start: P,
        by: (isize, isize),
        topology: Topology,
    ) -> impl Iterator<Item = Pos> + Clone + use<P> {
        Lattice::new(self.shape, topology).ray(start.into(), by)
    }

    /// **Every** position, set or not, in reading order; [`iter`](Self::iter) gives the set ones.
    /// It does not borrow the mask, so the loop may change it.
    ///
    /// ```
    /// let mut mask = gridperm::Mask::new(2, 3);
    /// for pos in mask.positions() {
    ///     mask.set(pos, pos.row == 1);
    /// }
    /// assert_eq!((mask.positions().count(), mask.iter().count()), (6, 3));
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        self.shape.positions()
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
        self.into_iter()
    }
}

impl<P: Into<Pos>> Index<P> for Mask {
    type Output = bool;

    #[inline]
    fn index(&self, pos: P) -> &bool {
        let pos = pos.into();
        if !self.shape.contains(pos) {
            self.shape.off_grid(pos);
        }
        if self.is_set(pos) { &true } else { &false }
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

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask {} x {} ", self.rows(), self.cols())?;
        let sign = |row, col| if self.contains((row, col)) { '#' } else { '.' };
        let row = |row| (0..self.cols()).map(|col| sign(row, col)).collect::<String>();
        f.debug_list().entries((0..self.shape.rows_with_cells()).map(row)).finish()
    }
}
