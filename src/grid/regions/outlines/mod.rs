//! [`Outline`]: the polygons around a region, along the sides of its cells.
//!
//! An *edge* here is a side of such a polygon. Horizontal and vertical edges take turns, so only
//! the horizontal ones are kept. Two engines find them for all regions at once: [`sweep`] with
//! its [`linker`], and [`walk`] where an axis wraps. Both trace squares, and [`hexagons`] redraws
//! what they find.

mod hexagons;
mod linker;
mod sweep;
mod walk;

use super::Regions;
use super::region::Region;
use crate::grid::geometry::Pos;
use std::fmt;
use std::ops::Range;

/// What an [`Outline`] goes around.
///
/// ```
/// use gridperm::{Mask, Topology, grid::OutlineKind};
///
/// let bands = Mask::from_fn(3, 4, |pos| pos.row == 1).regions(Topology::FOUR.wrapping_cols());
/// let kinds = bands.get(1).unwrap().outlines().map(|outline| outline.kind());
/// assert!(kinds.eq([1, -1].map(|right| OutlineKind::Winding { down: 0, right })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutlineKind {
    /// The region, or one piece of it. It runs clockwise, with row 0 at the top.
    Outer,
    /// A hole in the region. It runs anticlockwise.
    Hole,
    /// A wrapped axis, or both, so it has no inside. After its last corner comes its first again,
    /// moved by whole lengths of the axes. That of a straight band of squares has no corner at all.
    Winding {
        /// How many times it goes around the rows; negative if upwards.
        down: i32,
        /// How many times it goes around the columns; negative if leftwards.
        right: i32,
    },
}

/// A closed path along the sides of a region's cells, from [`Region::outlines`]. The region is on
/// its right, with row 0 at the top.
///
/// ```
/// use gridperm::{Mask, Topology};
///
/// let regions = "##\n#.".parse::<Mask>()?.regions(Topology::FOUR);
/// let outline = regions.get(1).unwrap().outlines().next().unwrap();
/// assert_eq!(outline.corners().len(), 6);
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    kind: OutlineKind,
    corners: Corners<&'a [HorizontalEdge], &'a [hexagons::Point]>,
}

/// The corners of polygons, as they are kept for each shape of cell.
#[derive(Clone, Copy)]
enum Corners<Edges, Points> {
    Squares(Edges),
    Hexagons(Points),
}

impl<'a> Outline<'a> {
    /// Whether it goes around the region, a hole or a wrapped axis. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::OutlineKind};
    ///
    /// let rings = "###\n#.#\n###".parse::<Mask>()?.regions(Topology::FOUR);
    /// let kinds = rings.get(1).unwrap().outlines().map(|outline| outline.kind());
    /// assert!(kinds.eq([OutlineKind::Outer, OutlineKind::Hole]));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn kind(&self) -> OutlineKind {
        self.kind
    }

    /// The points at which it turns, in order; the first is not repeated at the end. O(1) each.
    ///
    /// The point `(row, col)` is the top left corner of that cell, so points go up to
    /// `(rows, cols)`. The first two are the ends of a horizontal side: the first in reading order,
    /// unless the outline is [winding](OutlineKind::Winding).
    ///
    /// Across a wrapped edge the points go on past the grid, in one piece, as
    /// [`Region::bounds`] does. They are within those bounds, except on an axis that the region
    /// occupies all of. There the least coordinate is on the grid, and the others follow from it.
    ///
    /// On [hexagons](crate::Topology::SIX) it turns at the end of every side, and points count
    /// thirds of a cell: the centre of the cell `(row, col)` is `(3 * row + 2, 3 * col + 2)`. So
    /// whatever draws a centre draws a corner from `(point - 2) / 3`. The first is the first in
    /// reading order, unless the outline is winding.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let regions = "#..#".parse::<Mask>()?.regions(Topology::FOUR.wrapping_cols());
    /// let outline = regions.get(1).unwrap().outlines().next().unwrap();
    /// assert!(outline.corners().eq([(0, 3), (0, 5), (1, 5), (1, 3)].map(Pos::from)));
    ///
    /// let hexagon = "#".parse::<Mask>()?.regions(Topology::SIX);
    /// let outline = hexagon.get(1).unwrap().outlines().next().unwrap();
    /// let from_the_top = [(0, 3), (1, 4), (3, 3), (4, 1), (3, 0), (1, 1)];
    /// assert!(outline.corners().eq(from_the_top.map(Pos::from)));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[inline]
    #[must_use = "iterators are lazy"]
    pub fn corners(
        &self,
    ) -> impl DoubleEndedIterator<Item = Pos> + ExactSizeIterator + Clone + use<'a> {
        let corners = self.corners;
        let len = match corners {
            Corners::Squares(edges) => 2 * edges.len(),
            Corners::Hexagons(points) => points.len(),
        };
        (0..len).map(move |corner| match corners {
            Corners::Squares(edges) => {
                let edge = &edges[corner / 2];
                Pos::new(edge.row as usize, edge.cols[corner % 2] as usize)
            }
            Corners::Hexagons(points) => hexagons::corner(points, corner),
        })
    }
}

impl fmt::Debug for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.kind)?;
        f.debug_list().entries(self.corners().map(<(usize, usize)>::from)).finish()
    }
}

impl<'a> Region<'a> {
    /// The polygons that bound it: the outer ones, then the holes, then any that wind around a
    /// wrapped axis. The first two kinds are each in the reading order of their first sides.
    /// Their lengths add up to its [`perimeter`](Self::perimeter).
    ///
    /// Where two of its cells meet only at a corner, two paths touch. With four neighbours each
    /// turns around its own cell, and with eight each crosses to the other cell. On hexagons
    /// no two paths touch.
    ///
    /// O(1), once the first call for any region has traced them all. That takes O(cells / 64 +
    /// rows + cols + corners), or O(cells / 64 + perimeters) and a sort of the outlines if an axis
    /// wraps. It keeps 6 bytes for each corner, or 8 on hexagons, 32 for each outline and 8 for
    /// each region.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// let pair = "#.\n.#".parse::<Mask>()?.regions(Topology::EIGHT);
    /// let outline = pair.get(1).unwrap().outlines().next().unwrap();
    /// let corners = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1), (1, 0)];
    /// assert!(outline.corners().eq(corners.map(Pos::from)));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[inline]
    #[must_use = "iterators are lazy"]
    #[doc(alias = "contours", alias = "find_contours", alias = "polygons", alias = "boundary")]
    pub fn outlines(&self) -> impl ExactSizeIterator<Item = Outline<'a>> + Clone + use<'a> {
        let all = self.regions.outlines.get_or_init(|| Outlines::new(self.regions));
        let own = all.ends[self.index as usize - 1]..all.ends[self.index as usize];
        all.polygons[own].iter().map(|polygon| {
            let corners = match &all.corners {
                Corners::Squares(edges) => Corners::Squares(&edges[polygon.edges.clone()]),
                Corners::Hexagons(points) => Corners::Hexagons(&points[polygon.edges.clone()]),
            };
            Outline { kind: polygon.kind, corners }
        })
    }

    /// The number of its holes, whether they hold the background or other regions. A hole connects
    /// eight ways if the region connects four, four if eight, and six if six. O(its outlines), once
    /// they are traced as for [`outlines`](Self::outlines).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let hook: Mask = "##.\n#.#\n###".parse()?;
    /// let holes = |topology| hook.regions(topology).get(1).unwrap().holes();
    /// assert_eq!((holes(Topology::FOUR), holes(Topology::EIGHT)), (0, 1));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "euler_number")]
    pub fn holes(&self) -> usize {
        self.outlines().filter(|outline| outline.kind == OutlineKind::Hole).count()
    }

    /// The number of straight sides that its outlines have, however long each is. One that goes all
    /// around a wrapped axis counts once. No two sides of hexagons are in line, so there this is
    /// the [`perimeter`](Self::perimeter). O(its outlines), once they are traced as for
    /// [`outlines`](Self::outlines).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let rings = "####\n#..#\n####".parse::<Mask>()?.regions(Topology::FOUR);
    /// assert_eq!(rings.get(1).unwrap().sides(), 4 + 4);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn sides(&self) -> usize {
        self.outlines().map(|outline| outline.corners().len().max(1)).sum()
    }
}

#[derive(Clone, Copy, Default)]
struct HorizontalEdge {
    row: u32,
    /// Where it starts, and where it ends.
    cols: [u32; 2],
}

#[derive(Clone)]
struct Polygon {
    /// Its region's.
    index: u32,
    kind: OutlineKind,
    /// Its part of the list of all edges. For hexagons, that is the list of their points.
    edges: Range<usize>,
}

impl Polygon {
    /// Where its kind comes among a region's outlines.
    fn group(&self) -> u8 {
        match self.kind {
            OutlineKind::Outer => 0,
            OutlineKind::Hole => 1,
            OutlineKind::Winding { .. } => 2,
        }
    }
}

/// The outlines of every region.
#[derive(Clone)]
pub(super) struct Outlines {
    corners: Corners<Vec<HorizontalEdge>, Vec<hexagons::Point>>,
    /// By region.
    polygons: Vec<Polygon>,
    /// For each index, where its polygons end.
    ends: Vec<usize>,
}

impl Outlines {
    fn new(regions: &Regions) -> Self {
        let labelling = &regions.labelling;
        let (edges, mut traced) = if sweep::can_trace(labelling) {
            sweep::trace(labelling)
        } else {
            walk::trace(regions)
        };
        let corners = if labelling.lattice().neighbourhood.is_hexagonal() {
            Corners::Hexagons(hexagons::redraw(&edges, &mut traced, regions.shape()))
        } else {
            Corners::Squares(edges)
        };

        // A counting sort by region, which keeps the order within each group.
        let mut next = vec![0; labelling.len() + 1];
        traced.iter().for_each(|polygon| next[polygon.index as usize] += 1);
        let mut total = 0;
        for slot in &mut next {
            total += std::mem::replace(slot, total);
        }
        let mut polygons = traced.clone();
        for group in 0..3 {
            for polygon in traced.iter().filter(|polygon| polygon.group() == group) {
                let next = &mut next[polygon.index as usize];
                polygons[*next] = polygon.clone();
                *next += 1;
            }
        }
        Self { corners, polygons, ends: next }
    }
}
