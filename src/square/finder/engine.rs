//! A puzzle as a [`Problem`] for the search driver. A choice is the word of the next row.

use super::row_texts::RowTexts;
use crate::perm::{Choices, GaveUp, Problem};
use crate::square::ids::WordId;
use crate::square::index::Index;
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use crate::square::puzzle::Puzzle;
use crate::square::rectangles::{RectangleKernel, Transposes};
use crate::square::squares::SquareKernel;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Engine {
    rows: usize,
    kernel: Kernel,
}

/// Threads share the index, and each has its own copy of the kernel's state.
#[derive(Clone)]
enum Kernel {
    /// No row can be filled.
    NoWords,
    Square(Arc<Index>, Box<SquareKernel>),
    Rectangle(Arc<Index>, Box<RectangleKernel>),
}

impl Engine {
    /// The engine, and the text of each choice. `lexicon` has the words of `puzzle`. With
    /// `only_counts`, it may search another tree that gives the same count.
    pub fn new<'a>(
        puzzle: &Puzzle<'a>,
        lexicon: Lexicon<'a>,
        only_counts: bool,
        poller: &mut Poller<'_>,
    ) -> Result<(Self, RowTexts<'a>), GaveUp> {
        let size = puzzle.dimensions();
        let Some((index, texts)) = Index::new(puzzle, lexicon, poller)? else {
            // Only the 0 x 0 grid is full from the start.
            let rows = size.rows.max(size.cols);
            return Ok((Self { rows, kernel: Kernel::NoWords }, RowTexts::default()));
        };
        let texts = RowTexts::new(texts, puzzle.is_laid_flat().then(|| index.clone()));
        let kernel = if size.is_word_square {
            let kernel = Box::new(SquareKernel::new(&index));
            Kernel::Square(index, kernel)
        } else {
            let transposes = Transposes::new(puzzle, &index, only_counts);
            let kernel = Box::new(RectangleKernel::new(&index, transposes, poller)?);
            Kernel::Rectangle(index, kernel)
        };
        Ok((Self { rows: size.rows, kernel }, texts))
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// `None` if no row can be filled.
    pub fn index(&self) -> Option<&Arc<Index>> {
        match &self.kernel {
            Kernel::NoWords => None,
            Kernel::Square(index, _) | Kernel::Rectangle(index, _) => Some(index),
        }
    }

    /// The words that may follow `path`, in order.
    #[inline]
    pub fn next_rows(&mut self, path: &[WordId]) -> &[WordId] {
        match &mut self.kernel {
            Kernel::NoWords => &[],
            Kernel::Square(index, kernel) => kernel.next_rows(index, path),
            Kernel::Rectangle(index, kernel) => kernel.next_rows(index, path),
        }
    }

    /// See [`RectangleKernel::shortlist`].
    pub fn shortlist(&self, depth: usize, row: usize) -> Option<&[WordId]> {
        match &self.kernel {
            Kernel::Rectangle(_, kernel) => kernel.shortlist(depth, row),
            _ => None,
        }
    }
}

impl Problem for Engine {
    type Choice = WordId;

    #[inline]
    fn is_solution(&self, path: &[WordId]) -> bool {
        path.len() == self.rows
    }

    #[inline]
    fn choices(&mut self, path: &[WordId], next: &mut Choices<'_, WordId>) {
        next.extend(self.next_rows(path).iter().copied());
    }

    #[inline]
    fn count_from(&mut self, path: &[WordId]) -> Option<u64> {
        match &mut self.kernel {
            Kernel::NoWords => None,
            Kernel::Square(index, kernel) => kernel.count_from(index, path),
            Kernel::Rectangle(index, kernel) => kernel.count_from(index, path),
        }
    }
}
