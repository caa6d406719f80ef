//! A puzzle as a [`Problem`] for the search driver. A choice is the word of the next row.

use crate::perm::{Choices, GaveUp, Limits, Problem};
use crate::square::crossed::Crossed;
use crate::square::index::Index;
use crate::square::pattern::Frame;
use crate::square::poller::Poller;
use crate::square::puzzle::Puzzle;
use crate::square::symmetric::Symmetric;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Engine {
    rows: usize,
    kernel: Kernel,
}

#[derive(Clone)]
enum Kernel {
    /// No row can be filled.
    Stuck,
    Symmetric(Arc<Index>, Symmetric),
    Crossed(Arc<Index>, Box<Crossed>),
}

impl Engine {
    /// The engine, and the text of each choice. With `only_total`, it may search another tree that
    /// gives the same count.
    pub fn new<'a>(
        mut puzzle: Puzzle<'a>,
        only_total: bool,
        limits: Limits<'_>,
    ) -> Result<(Self, Vec<&'a str>), GaveUp> {
        let poller = &mut Poller::new(limits);
        if only_total && puzzle.frame.rows > puzzle.frame.cols {
            // A few long rows are many times quicker than many short ones.
            puzzle.transpose();
        }
        let Frame { rows, cols, symmetric } = puzzle.frame;
        let Some((index, texts)) = Index::new(puzzle, poller)? else {
            // Only the 0 x 0 grid is full from the start.
            let rows = rows.max(cols);
            return Ok((Self { rows, kernel: Kernel::Stuck }, Vec::new()));
        };
        let index = Arc::new(index);
        let kernel = if symmetric {
            let kernel = Symmetric::new(&index);
            Kernel::Symmetric(index, kernel)
        } else {
            let kernel = Box::new(Crossed::new(&index, only_total, poller)?);
            Kernel::Crossed(index, kernel)
        };
        Ok((Self { rows, kernel }, texts))
    }
}

impl Problem for Engine {
    type Choice = u32;

    #[inline]
    fn is_solution(&self, path: &[u32]) -> bool {
        path.len() == self.rows
    }

    #[inline]
    fn choices(&mut self, path: &[u32], next: &mut Choices<'_, u32>) {
        let words = match &mut self.kernel {
            Kernel::Stuck => &[],
            Kernel::Symmetric(index, kernel) => kernel.next_rows(index, path),
            Kernel::Crossed(index, kernel) => kernel.next_rows(index, path),
        };
        next.extend(words.iter().copied());
    }

    #[inline]
    fn count_from(&mut self, path: &[u32]) -> Option<u64> {
        match &mut self.kernel {
            Kernel::Stuck => None,
            Kernel::Symmetric(index, kernel) => kernel.count_from(index, path),
            Kernel::Crossed(index, kernel) => kernel.count_from(index, path),
        }
    }
}
