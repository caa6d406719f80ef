//! The paint bucket.
//!
//! A flood needs a plane as large as the grid, which is too much for each of a million tiny fills.
//! So this is a span fill, where a span is as much of a row as belongs to the region. Spans are
//! quick when long, but slow on ragged regions. Once they have cost about what a flood's plane
//! would, a flood takes over from those still pending, which makes a fill up to 7.9 times as fast.

use super::scan::{count_first, count_last};
use crate::bits::ones;
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Lattice, Pos, Topology};
use crate::grid::mask::Mask;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, DerefMut, Range};

/// A flood reads about this many bytes of cells in the time that one span takes.
const BYTES_PER_SPAN: usize = 256;

/// A flood's fixed cost, in spans.
const SPANS_TO_START_A_FLOOD: usize = 128;

/// The flood also takes over once a span is held for this many cells, which bounds the memory.
const CELLS_PER_HELD_SPAN: usize = 192;

impl<T: PartialEq + Clone, B: DerefMut<Target = [T]>> Grid<T, B> {
    /// The paint bucket: sets `seed`, and the cells that equal it and connect to it, to `value`.
    /// Returns how many they are, also when they held `value` already.
    ///
    /// O(the region's cells), however large the grid; times their logarithm if `value` is the
    /// region's own. For memory, see [the module](crate::grid#memory). If a cell's `clone` or `==` panics,
    /// a part of the region is painted, and nothing else.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if the seed is.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let mut image = Grid::from_rows([[1, 1, 0], [1, 0, 1]])?;
    /// assert_eq!(image.fill((0, 0), Topology::FOUR, 7)?, 3);
    /// assert_eq!(image.into_vec(), [7, 7, 0, 7, 0, 1]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "flood_fill", alias = "paint")]
    pub fn fill(
        &mut self,
        seed: impl Into<Pos>,
        topology: Topology,
        value: T,
    ) -> Result<usize, GridError> {
        let seed = self.shape.check(seed)?;
        // A single column would be a span for each cell. Read as a row, it is 80 times as fast.
        if let Some(mut row) = self.column_as_row() {
            return row.fill((0, seed.row), topology.transposed(), value);
        }
        let old = self[seed].clone();
        let fill = SpanFill {
            lattice: Lattice::new(self.shape, topology),
            topology,
            repainted: (value == old).then(BTreeMap::new),
            old,
            value,
            pending: Vec::new(),
            most_held: SPANS_TO_START_A_FLOOD + self.shape.len() / CELLS_PER_HELD_SPAN,
            area: 0,
            grid: self,
        };
        fill.run(seed)
    }
}

#[derive(Clone)]
struct Span {
    row: usize,
    cols: Range<usize>,
}

struct SpanFill<'a, T, B> {
    grid: &'a mut Grid<T, B>,
    lattice: Lattice,
    topology: Topology,
    /// The value of the region before it is painted.
    old: T,
    value: T,
    /// If `value` equals `old`, painted cells look unpainted. Then this has the first column of
    /// each painted span, by its row and its last column.
    repainted: Option<BTreeMap<(usize, usize), usize>>,
    /// The spans that are painted, but whose neighbours have not been looked at.
    pending: Vec<Span>,
    /// The most spans that `repainted` and `pending` may hold together.
    most_held: usize,
    area: usize,
}

impl<T: PartialEq + Clone, B: DerefMut<Target = [T]>> SpanFill<'_, T, B> {
    fn run(mut self, seed: Pos) -> Result<usize, GridError> {
        let bytes = self.grid.shape.len() * size_of::<T>();
        let spans = SPANS_TO_START_A_FLOOD + bytes / BYTES_PER_SPAN;
        // A span that must be remembered takes about four times as long.
        let spans = if self.repainted.is_some() { spans / 4 } else { spans };
        let mut next = Some(self.paint_span(seed));
        for _ in 0..spans {
            let Some(span) = next else { return Ok(self.area) };
            if self.paint_around(span.clone()).is_break() {
                next = Some(span);
                break;
            }
            next = self.pending.pop();
        }
        self.pending.extend(next);
        self.flood_the_rest()
    }

    /// Paints `pos` and the old cells that adjoin it in its row.
    #[inline(always)]
    fn paint_span(&mut self, Pos { row, col }: Pos) -> Span {
        let cells = self.grid.row_mut(row);
        let is_old = |cell: &T| *cell == self.old;
        let start = col - count_last(&cells[..col], is_old);
        let end = col + 1 + count_first(&cells[col + 1..], is_old);
        cells[col] = self.value.clone();
        if end - start > 1 {
            cells[start..end].fill(self.value.clone());
        }
        self.area += end - start;
        if let Some(repainted) = &mut self.repainted {
            repainted.insert((row, end - 1), start);
        }
        Span { row, cols: start..end }
    }

    /// Paints the spans that touch one, and breaks off if they are too many to hold.
    #[inline(always)]
    fn paint_around(&mut self, Span { row, cols }: Span) -> ControlFlow<()> {
        for down in [-1, 1] {
            if let Some((row, cols)) = self.lattice.adjacent_cols(row, &cols, down) {
                self.paint_along(row, cols)?;
            }
        }
        if self.lattice.cols.is_on_seam(cols.start) || self.lattice.cols.is_on_seam(cols.end - 1) {
            self.paint_across_seam(row, cols)?;
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn paint_across_seam(&mut self, row: usize, cols: Range<usize>) -> ControlFlow<()> {
        for col in [cols.start, cols.end - 1] {
            for next in self.lattice.neighbours(Pos { row, col }) {
                self.paint_along(next.row, next.col..next.col + 1)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Paints every span of old cells that reaches into `cols`.
    #[inline(always)]
    fn paint_along(&mut self, row: usize, cols: Range<usize>) -> ControlFlow<()> {
        let mut col = cols.start;
        while col < cols.end {
            col += count_first(&self.grid.row(row)[col..cols.end], |cell| *cell != self.old);
            if col == cols.end {
                break;
            }
            if self.pending.len() + self.repainted.as_ref().map_or(0, BTreeMap::len)
                >= self.most_held
            {
                return ControlFlow::Break(());
            }
            let end = self.repainted_end(row, col).unwrap_or_else(|| {
                let span = self.paint_span(Pos { row, col });
                self.pending.push(span.clone());
                span.cols.end
            });
            col = end + 1;
        }
        ControlFlow::Continue(())
    }

    /// The end of the painted span that holds a cell which still looks old.
    #[inline(always)]
    fn repainted_end(&self, row: usize, col: usize) -> Option<usize> {
        let (&(found, last), &start) = self.repainted.as_ref()?.range((row, col)..).next()?;
        (found == row && start <= col).then_some(last + 1)
    }

    fn flood_the_rest(self) -> Result<usize, GridError> {
        if self.pending.is_empty() {
            return Ok(self.area);
        }
        let cells = |span: &Span| {
            let row = span.row;
            span.cols.clone().map(move |col| Pos { row, col })
        };
        let seeds = self.pending.iter().flat_map(cells);
        let rest = self.grid.flood(seeds, self.topology, |cell| *cell == self.old)?;
        paint(self.grid, &rest, &self.value);
        // If `value` equals `old`, the flood has found the whole region again.
        let pending: usize = self.pending.iter().map(|span| span.cols.len()).sum();
        Ok(rest.count() + if self.repainted.is_some() { 0 } else { self.area - pending })
    }
}

fn paint<T: Clone, B: DerefMut<Target = [T]>>(grid: &mut Grid<T, B>, mask: &Mask, value: &T) {
    for row in 0..mask.rows() {
        for (cells, word) in grid.row_mut(row).chunks_mut(64).zip(mask.row_words(row)) {
            if word == u64::MAX {
                cells.fill(value.clone());
            } else {
                ones(word).for_each(|place| cells[place as usize].clone_from(value));
            }
        }
    }
}
