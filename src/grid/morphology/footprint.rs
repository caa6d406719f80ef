//! [`Footprint`], and how one is cut into the pieces that a dilation works with.
//!
//! A rectangle, a diamond or a disk is a union of rectangles around its centre, each wider and less
//! tall than the last. A disk of radius 3 has three, here drawn where each first covers a cell:
//!
//! ```text
//! . . . a . . .
//! . b b a b b .      a reaches 3 rows and 0 columns from the centre,
//! . b b a b b .      b reaches 2 and 2,
//! c b b a b b c      c reaches 0 and 3
//! ```

use crate::grid::geometry::{Axis, Lattice, Pos, Topology};
use crate::grid::mask::Mask;
use std::ops::Range;

/// The shape by which a mask is [dilated](Mask::dilate) or [eroded](Mask::erode): a set of cells
/// around a centre, also called a structuring element.
///
/// A radius or a side may be any number. Only as much of it as can reach a cell of the mask costs
/// anything, and making a footprint takes O(1).
///
/// | Footprint | Passes over the mask's words |
/// | --- | --- |
/// | [`square`](Self::square), [`rectangle`](Self::rectangle) | O(log side) |
/// | [`diamond`](Self::diamond), [`disk`](Self::disk) | O(radius) |
/// | [`from_mask`](Self::from_mask) | O(its runs of set cells + log of its width, for each length of run) |
///
/// ```
/// use gridperm::{Mask, grid::Footprint};
///
/// let dot = Mask::from_fn(9, 9, |pos| pos == (4, 4).into());
/// let shapes = [Footprint::diamond(3), Footprint::disk(3), Footprint::square(3)];
/// assert_eq!(shapes.map(|shape| dot.dilate(&shape).count()), [25, 29, 49]);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "structuring_element", alias = "kernel", alias = "selem")]
pub struct Footprint {
    form: Form,
    wrapping: Topology,
}

#[derive(Clone, Debug)]
enum Form {
    Rectangle(Rectangle),
    Diamond(usize),
    Disk(usize),
    Cells(Mask),
}

impl Footprint {
    fn new(form: Form) -> Self {
        Self { form, wrapping: Topology::FOUR }
    }

    /// The cells at most `radius` rows and `radius` columns from the centre: `2 * radius + 1` a side.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let corner: Mask = "#..\n...\n...".parse()?;
    /// assert_eq!(corner.dilate(&Footprint::square(1)), "##.\n##.\n...".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn square(radius: usize) -> Self {
        let reach = Reach::symmetric(radius);
        Self::new(Form::Rectangle(Rectangle { rows: reach, cols: reach }))
    }

    /// A rectangle of `rows` x `cols` cells. These are **sides, not radii**. Its centre is its cell
    /// `(rows / 2, cols / 2)`, so an even side extends further up or left.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let dot: Mask = "...#...".parse()?;
    /// assert_eq!(dot.dilate(&Footprint::rectangle(1, 4)), ".####..".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn rectangle(rows: usize, cols: usize) -> Self {
        if rows == 0 || cols == 0 {
            return Self::from_mask(Mask::default());
        }
        let reach = |side: usize| Reach { before: side / 2, after: (side - 1) / 2 };
        Self::new(Form::Rectangle(Rectangle { rows: reach(rows), cols: reach(cols) }))
    }

    /// The cells with `|row| + |col| <= radius`, counted from the centre.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let corner: Mask = "#..\n...\n...".parse()?;
    /// assert_eq!(corner.dilate(&Footprint::diamond(2)), "###\n##.\n#..".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "cross")]
    pub fn diamond(radius: usize) -> Self {
        Self::new(Form::Diamond(radius))
    }

    /// The cells with `row² + col² <= radius²`, counted from the centre.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let corner: Mask = "#...\n....\n....\n....".parse()?;
    /// assert_eq!(corner.dilate(&Footprint::disk(3)), "####\n###.\n###.\n#...".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "circle", alias = "disc")]
    pub fn disk(radius: usize) -> Self {
        Self::new(Form::Disk(radius))
    }

    /// The set cells of `cells`, whose centre is its cell `(rows / 2, cols / 2)`, set or not. With
    /// no set cell, a dilation sets nothing and an erosion everything.
    ///
    /// ```
    /// use gridperm::{Mask, grid::Footprint};
    ///
    /// let dot: Mask = "....\n.#..\n....".parse()?;
    /// let hook = Footprint::from_mask("...\n.##\n..#".parse()?);
    /// assert_eq!(dot.dilate(&hook), "....\n.##.\n..#.".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn from_mask(cells: Mask) -> Self {
        Self::new(Form::Cells(cells))
    }

    /// The same shape, which now reaches around the axes that `topology` wraps. The topology's
    /// neighbours make no difference.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Footprint};
    ///
    /// let coast: Mask = "#....".parse()?;
    /// let world = Topology::FOUR.wrapping_cols();
    /// assert_eq!(coast.dilate(&Footprint::disk(1).wrapping_as(world)), "##..#".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn wrapping_as(self, topology: Topology) -> Self {
        Self { wrapping: topology, ..self }
    }

    pub(super) fn lattice(&self, mask: &Mask) -> Lattice {
        Lattice::new(mask.shape, self.wrapping)
    }

    /// Pieces that dilate a mask on `lattice`, which has a cell, as the whole footprint would.
    pub(super) fn pieces(&self, lattice: Lattice, orientation: Orientation) -> Pieces {
        match &self.form {
            Form::Rectangle(Rectangle { rows, cols }) => Pieces::Rectangles(vec![Rectangle {
                rows: rows.fitted(lattice.rows, orientation),
                cols: cols.fitted(lattice.cols, orientation),
            }]),
            &Form::Diamond(radius) => staircase(lattice, radius, |along| radius - along),
            &Form::Disk(radius) => staircase(lattice, radius, |along| {
                ((radius as u128).pow(2) - (along as u128).pow(2)).isqrt() as usize
            }),
            Form::Cells(cells) => Pieces::Runs(runs(cells, lattice, orientation)),
        }
    }
}

/// An erosion is a dilation of the unset cells by the footprint turned half a circle.
#[derive(Clone, Copy)]
pub(super) enum Orientation {
    AsGiven,
    Reflected,
}

pub(super) enum Pieces {
    /// At least one, each wider and less tall than the last.
    Rectangles(Vec<Rectangle>),
    /// The shortest first.
    Runs(Vec<Run>),
}

/// How far a piece extends from the centre, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reach {
    pub before: usize,
    pub after: usize,
}

impl Reach {
    pub fn symmetric(radius: usize) -> Self {
        Self { before: radius, after: radius }
    }

    pub fn longest(self) -> usize {
        self.before.max(self.after)
    }

    /// Cuts off what cannot reach another cell of `axis`.
    fn fitted(self, axis: Axis, orientation: Orientation) -> Self {
        debug_assert!(self.before.abs_diff(self.after) <= 1);
        let before = self.before.min(axis.farthest());
        let after = self.after.min(axis.farthest());
        match orientation {
            Orientation::AsGiven => Self { before, after },
            Orientation::Reflected => Self { before: after, after: before },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub rows: Reach,
    pub cols: Reach,
}

/// Adjacent cells of one row of a footprint, of which the first is `(down, right)` from the centre.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub len: usize,
    pub down: isize,
    pub right: isize,
}

/// The rectangles of a shape that is its own transpose. `across(along)` is how far it extends on one
/// axis, at a distance of up to `radius` along the other.
fn staircase(lattice: Lattice, radius: usize, across: impl Fn(usize) -> usize) -> Pieces {
    let widest = radius.min(lattice.cols.farthest());
    let mut height = radius.min(lattice.rows.farthest());
    let mut rectangles = Vec::new();
    loop {
        let width = across(height).min(widest);
        rectangles
            .push(Rectangle { rows: Reach::symmetric(height), cols: Reach::symmetric(width) });
        if width == widest {
            return Pieces::Rectangles(rectangles);
        }
        height = across(width + 1);
    }
}

fn runs(cells: &Mask, lattice: Lattice, orientation: Orientation) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut set = cells.iter().peekable();
    while let Some(first) = set.next() {
        let mut len = 1;
        while set.next_if_eq(&Pos::new(first.row, first.col + len)).is_some() {
            len += 1;
        }
        let offsets = |first: usize, len: usize, side: usize| -> Range<isize> {
            let start = first as isize - (side / 2) as isize;
            let end = start + len as isize;
            match orientation {
                Orientation::AsGiven => start..end,
                Orientation::Reflected => 1 - end..1 - start,
            }
        };
        let rows = lattice.rows.shortest_moves(offsets(first.row, 1, cells.rows()));
        let cols = lattice.cols.shortest_moves(offsets(first.col, len, cells.cols()));
        if !rows.is_empty() && !cols.is_empty() {
            runs.push(Run { len: cols.len(), down: rows.start, right: cols.start });
        }
    }
    runs.sort_unstable();
    runs.dedup();
    runs
}
