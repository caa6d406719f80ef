//! Generated boards, friendly and hostile, for the benches and the tests.

use gridperm::{Grid, Mask, Pos};

/// A repeatable number that looks random, for each pair of `seed` and `key`.
pub fn noise(seed: u64, key: usize) -> usize {
    let fold = |x: u64| {
        let wide = u128::from(x) * 0xd6e8_feb8_6659_fd93;
        (wide >> 64) as u64 ^ wide as u64
    };
    (fold(fold(key as u64 ^ 0x5851_f42d_4c95_7f2d) ^ seed) >> 32) as usize
}

/// Which cells of a board are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    /// Every cell.
    Full,
    /// This percentage of the cells, at random.
    Random(usize),
    /// This percentage of the 11 x 11 blocks, at random.
    Blobs(usize),
    /// The cells of one colour, `(0, 0)` among them.
    Chessboard,
    /// One corridor, a cell wide, that winds inwards from `(0, 0)`.
    Spiral,
    /// One corridor, a cell wide, that runs down and up every other column from `(0, 0)`.
    Snake,
    /// Frames three cells thick, one inside another, a cell apart.
    Rings,
}

impl Board {
    /// A board of each kind.
    pub const ALL: [Self; 9] = [
        Self::Full,
        Self::Random(10),
        Self::Random(50),
        Self::Random(80),
        Self::Blobs(60),
        Self::Chessboard,
        Self::Spiral,
        Self::Snake,
        Self::Rings,
    ];

    pub fn grid(self, rows: usize, cols: usize) -> Grid<bool> {
        Grid::from_fn(rows, cols, |pos| self.is_set(rows, cols, pos))
    }

    pub fn mask(self, rows: usize, cols: usize) -> Mask {
        Mask::from_fn(rows, cols, |pos| self.is_set(rows, cols, pos))
    }

    fn is_set(self, rows: usize, cols: usize, Pos { row, col }: Pos) -> bool {
        let depth = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        match self {
            Self::Full => true,
            Self::Random(percent) => noise(1, row * cols + col) % 100 < percent,
            Self::Blobs(percent) => noise(2, row / 11 * cols + col / 11) % 100 < percent,
            Self::Chessboard => (row + col) % 2 == 0,
            // Every other frame, each cut below its first corner and joined to the next.
            Self::Spiral => (depth % 2 == 0) != (row == depth + 1 && col == depth),
            Self::Snake => col % 2 == 0 || row == if col % 4 == 1 { rows - 1 } else { 0 },
            Self::Rings => depth % 4 != 3,
        }
    }
}

/// A cube of so many cells a `side`, in reading order. It is cut into cubes of the side `grain`, of
/// which `percent` are set.
pub fn blocks(side: usize, grain: usize, percent: usize) -> Vec<bool> {
    let is_set = |cell: usize| {
        let [layer, row, col] =
            [cell / side / side, cell / side % side, cell % side].map(|at| at / grain);
        noise(1, (layer * side + row) * side + col) % 100 < percent
    };
    (0..side.pow(3)).map(is_set).collect()
}
