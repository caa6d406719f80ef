//! The paint bucket.
//!
//! A flood needs a plane as large as the grid, so a million tiny fills cannot each make one. A fill
//! therefore paints span by span, where a span is as much of a row as belongs to the region. Spans
//! are quick when long, but on ragged regions a flood is several times quicker, so once the spans
//! have cost about what a flood's plane would, the flood takes over from those still pending.

use super::{Grid, GridError, Mask, Pos, Topology};
use crate::bits::ones;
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
    /// region's own. For memory, see [the module](super#memory). If a cell's `clone` or `==` panics,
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
        if self.stride == 1 && self.rows() > 1 {
            // A lone column has no spans to speak of, but read as a row it is the same cells.
            let len = self.rows();
            let mut row = Grid::view_mut(1, len, len, &mut self.cells)?;
            return row.fill((0, seed.row), topology.transposed(), value);
        }
        let old = self[seed].clone();
        let repainted = (value == old).then(BTreeMap::new);
        let pending = Vec::new();
        let most_held = SPANS_TO_START_A_FLOOD + self.shape.len() / CELLS_PER_HELD_SPAN;
        Bucket { grid: self, topology, old, value, repainted, pending, most_held, area: 0 }
            .pour(seed)
    }
}

#[derive(Clone)]
struct Span {
    row: usize,
    cols: Range<usize>,
}

struct Bucket<'a, T, B> {
    grid: &'a mut Grid<T, B>,
    topology: Topology,
    old: T,
    value: T,
    /// If paint does not show, where each painted span starts, by its row and its last column.
    repainted: Option<BTreeMap<(usize, usize), usize>>,
    /// The spans that are painted, but whose neighbours have not been looked at.
    pending: Vec<Span>,
    /// The most spans that `repainted` and `pending` may hold together.
    most_held: usize,
    area: usize,
}

impl<T: PartialEq + Clone, B: DerefMut<Target = [T]>> Bucket<'_, T, B> {
    fn pour(mut self, seed: Pos) -> Result<usize, GridError> {
        let bytes = self.grid.shape.len() * size_of::<T>();
        let spans = SPANS_TO_START_A_FLOOD + bytes / BYTES_PER_SPAN;
        // A span that must be remembered takes about four times as long.
        let spans = if self.repainted.is_some() { spans / 4 } else { spans };
        let mut next = Some(self.paint_span(seed));
        for _ in 0..spans {
            let Some(span) = next else { return Ok(self.area) };
            if self.look_around(span.clone()).is_break() {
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
    fn look_around(&mut self, Span { row, cols }: Span) -> ControlFlow<()> {
        let (shape, topology) = (self.grid.shape, self.topology);
        let reach = usize::from(topology.diagonals);
        let beside = cols.start.saturating_sub(reach)..shape.cols.min(cols.end + reach);
        for down in [-1, 1] {
            if let Some(next) = shape.offset(Pos { row, col: 0 }, (down, 0), topology) {
                self.look_along(next.row, beside.clone())?;
            }
        }
        if topology.wraps_cols && (cols.start == 0 || cols.end == shape.cols) {
            self.look_across_seam(row, cols)?;
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn look_across_seam(&mut self, row: usize, cols: Range<usize>) -> ControlFlow<()> {
        for col in [cols.start, cols.end - 1] {
            for next in self.grid.neighbours((row, col), self.topology) {
                self.look_along(next.row, next.col..next.col + 1)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Paints every span of old cells that reaches into `cols`.
    #[inline(always)]
    fn look_along(&mut self, row: usize, cols: Range<usize>) -> ControlFlow<()> {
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
        // Where paint does not show, the flood has found the whole region again.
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

/// Cells tested at once, with no early exit, so that the compiler uses vectors.
const BLOCK: usize = 16;

/// How many of the first `cells` pass `test`.
#[inline(always)]
fn count_first<T>(cells: &[T], test: impl Fn(&T) -> bool) -> usize {
    count_passing(
        cells.len(),
        |place| test(&cells[place]),
        |done| all(&cells[done..][..BLOCK], &test),
    )
}

/// How many of the last `cells` pass `test`.
#[inline(always)]
fn count_last<T>(cells: &[T], test: impl Fn(&T) -> bool) -> usize {
    let len = cells.len();
    let block = |done| all(&cells[len - done - BLOCK..][..BLOCK], &test);
    count_passing(len, |place| test(&cells[len - 1 - place]), block)
}

#[inline(always)]
fn all<T>(cells: &[T], test: impl Fn(&T) -> bool) -> bool {
    cells.iter().fold(true, |all, cell| all & test(cell))
}

#[inline(always)]
fn count_passing(len: usize, one: impl Fn(usize) -> bool, block: impl Fn(usize) -> bool) -> usize {
    if len == 0 || !one(0) {
        return 0;
    }
    let mut done = 1;
    while len - done >= BLOCK && block(done) {
        done += BLOCK;
    }
    while done < len && one(done) {
        done += 1;
    }
    done
}
