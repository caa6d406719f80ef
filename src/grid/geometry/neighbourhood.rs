//! [`Neighbourhood`]: the steps from a cell to its neighbours.

/// A move of `(down, right)` cells.
pub(crate) type Step = (isize, isize);

pub(crate) const UP_LEFT: Step = (-1, -1);
pub(crate) const UP_RIGHT: Step = (-1, 1);

/// Engines match on this with no default arm, so the compiler lists most of what a new variant needs.
///
/// It does not list what depends on the shape of a cell, which asks [`sides`](Self::sides) or
/// [`is_hexagonal`](Self::is_hexagonal): how the flood of a `Front` spreads, and the perimeters,
/// borders, outlines and moments of regions. Nor does it list the diagonal steps of paths. Tiles and
/// the fill of a single column rely on a neighbourhood being its own transpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    #[default]
    Four,
    /// Hexagons in axial coordinates.
    Six,
    Eight,
}

impl Neighbourhood {
    /// The one with so many steps. An engine that is compiled for each takes that number as a
    /// constant, `STEPS`.
    #[inline(always)]
    pub const fn with_steps(steps: usize) -> Self {
        match steps {
            4 => Self::Four,
            6 => Self::Six,
            8 => Self::Eight,
            _ => panic!("no neighbourhood has that many steps"),
        }
    }

    /// Calls `work` with this neighbourhood as a constant, so it is compiled for each. Keep it to
    /// a short loop, from which this takes the choice: a flood gains up to a tenth.
    #[inline(always)]
    pub fn specialise<R>(self, mut work: impl FnMut(Self) -> R) -> R {
        match self {
            Self::Four => work(Self::Four),
            Self::Six => work(Self::Six),
            Self::Eight => work(Self::Eight),
        }
    }

    /// In reading order.
    #[inline(always)]
    pub const fn steps(self) -> &'static [Step] {
        match self {
            Self::Four => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Six => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)],
            Self::Eight => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
        }
    }

    /// Whether any step changes both the row and the column.
    #[inline(always)]
    pub const fn has_diagonals(self) -> bool {
        match self {
            Self::Four => false,
            Self::Six | Self::Eight => true,
        }
    }

    #[inline(always)]
    pub const fn is_hexagonal(self) -> bool {
        matches!(self, Self::Six)
    }

    /// The neighbours that share a side with a cell, and not just a corner.
    #[inline(always)]
    pub const fn sides(self) -> Self {
        match self {
            Self::Four | Self::Eight => Self::Four,
            Self::Six => Self::Six,
        }
    }

    /// Whether a diagonal step leads to a neighbour.
    #[inline(always)]
    pub const fn has_diagonal(self, (down, right): Step) -> bool {
        debug_assert!(down.abs() == 1 && right.abs() == 1);
        match self {
            Self::Four => false,
            Self::Six => down != right,
            Self::Eight => true,
        }
    }

    /// How many columns to the left and to the right a cell's neighbours extend, in the row above
    /// it (`down` is -1) or below it (1).
    #[inline(always)]
    pub const fn reach(self, down: isize) -> (usize, usize) {
        debug_assert!(down.abs() == 1);
        match self {
            Self::Four => (0, 0),
            Self::Six if down < 0 => (0, 1),
            Self::Six => (1, 0),
            Self::Eight => (1, 1),
        }
    }
}

#[inline(always)]
pub(crate) fn is_straight((down, right): Step) -> bool {
    down == 0 || right == 0
}

/// Calls `visit` with the index and the value of each step of the neighbourhood that has `STEPS`.
///
/// The calls are written out. The compiler does not unroll a loop around a caller's test, and the
/// loop takes three times as long.
#[inline(always)]
pub(crate) fn for_each_step<const STEPS: usize>(mut visit: impl FnMut(usize, Step)) {
    let steps = const { Neighbourhood::with_steps(STEPS).steps() };
    macro_rules! unrolled {
        ($($index:literal)*) => {$(
            if $index < STEPS {
                visit($index, steps[$index]);
            }
        )*};
    }
    unrolled!(0 1 2 3 4 5 6 7);
}
