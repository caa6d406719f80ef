//! The part of a tree that is still to be searched, in a form that knows nothing of threads.
//!
//! A path is *whole* if all below it is still to do, and *partial* if only some of it is. The
//! frontier lists them in depth-first order, as spans of siblings:
//!
//! ```text
//!             partial                    depth  places  width
//!     done    partial    whole  whole      0     1..2     4     partial, as the next is deeper
//!          done done whole                 1     2..3     3
//!                                          0     2..4     4
//! ```

use std::ops::Range;

/// Where a choice stands among its siblings, in the order of the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub index: u32,
    /// How many choices there are.
    pub width: u32,
}

impl From<Place> for (f64, f64) {
    fn from(place: Place) -> Self {
        (place.index.into(), place.width.into())
    }
}

/// Some of the `width` choices that follow a partial path of length `depth`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub depth: u32,
    pub places: Range<u32>,
    pub width: u32,
}

/// Spans as a trie. Its nodes are the partial paths in depth-first order, so 0 is the empty path.
pub(super) struct Frontier(Vec<PartialPath>);

struct PartialPath {
    width: u32,
    /// In order. A range that leads to another partial path has one place.
    children: Vec<(Range<u32>, Option<usize>)>,
}

impl Frontier {
    /// `None` unless the spans are in order, in range and nested as the module's docs show.
    pub fn new(spans: &[Span]) -> Option<Self> {
        let mut nodes: Vec<PartialPath> = Vec::new();
        let mut ancestors: Vec<usize> = Vec::new();
        for Span { depth, places, width } in spans {
            let depth = *depth as usize;
            if depth == ancestors.len() {
                let new = nodes.len();
                if let Some(&parent) = ancestors.last() {
                    let is_single = |child: &&mut (Range<u32>, _)| child.0.len() == 1;
                    nodes[parent].children.last_mut().filter(is_single)?.1 = Some(new);
                }
                ancestors.push(new);
                nodes.push(PartialPath { width: *width, children: Vec::new() });
            }
            let node = &mut nodes[*ancestors.get(depth)?];
            ancestors.truncate(depth + 1);
            let lowest = node.children.last().map_or(0, |(earlier, _)| earlier.end);
            let is_in_range = lowest <= places.start && places.end <= *width;
            if !is_in_range || places.is_empty() || node.width != *width {
                return None;
            }
            node.children.push((places.clone(), None));
        }
        Some(Self(nodes))
    }

    /// The node of the empty path, unless nothing is left.
    pub fn root(&self) -> Option<usize> {
        (!self.0.is_empty()).then_some(0)
    }

    /// Whether anything is left below the choice at `index` after `node`.
    pub fn includes(&self, node: usize, index: u32) -> bool {
        self.find(node, index).is_some()
    }

    /// The node that the choice at `index` after `node` leads to, if that path is partial.
    pub fn child(&self, node: usize, index: u32) -> Option<usize> {
        self.find(node, index).flatten()
    }

    fn find(&self, node: usize, index: u32) -> Option<Option<usize>> {
        let children = &self.0[node].children;
        let passed = children.partition_point(|(places, _)| places.end <= index);
        children.get(passed).filter(|(places, _)| places.contains(&index)).map(|child| child.1)
    }
}

/// Collects spans in depth-first order, and leaves out partial paths with nothing below them.
#[derive(Default)]
pub(super) struct SpanWriter {
    spans: Vec<Span>,
    /// The latest partial path.
    path: Vec<Place>,
    /// How many of its choices have a span already.
    written: usize,
}

impl SpanWriter {
    /// Notes that the choice at `place`, after the latest path of length `depth`, is partial.
    pub fn partial(&mut self, depth: usize, place: Place) {
        self.back_up_to(depth);
        self.path.push(place);
    }

    /// Notes that the choices from `first` up to `end` are whole.
    pub fn whole(&mut self, depth: usize, first: Place, end: u32) {
        if first.index >= end {
            return;
        }
        self.back_up_to(depth);
        for (depth, &Place { index, width }) in self.path.iter().enumerate().skip(self.written) {
            self.spans.push(Span { depth: depth as u32, places: index..index + 1, width });
        }
        self.written = depth;
        let depth = depth as u32;
        match self.spans.last_mut() {
            Some(last) if last.depth == depth && last.places.end == first.index => {
                last.places.end = end;
            }
            _ => self.spans.push(Span { depth, places: first.index..end, width: first.width }),
        }
    }

    pub fn finish(self) -> Vec<Span> {
        self.spans
    }

    fn back_up_to(&mut self, depth: usize) {
        debug_assert!(depth <= self.path.len(), "the order is depth first");
        self.path.truncate(depth);
        self.written = self.written.min(depth);
    }
}

/// Where a thread stopped inside a piece.
pub(super) struct Unfinished {
    pub piece: usize,
    /// The choices that lead from the piece to the last path reached.
    pub below: Vec<Place>,
    /// Whether that path is still to be visited.
    pub is_due: bool,
}

impl Unfinished {
    /// Writes what is left below the piece, whose own path has length `depth`.
    pub fn write(&self, depth: usize, writer: &mut SpanWriter) {
        let mut first_is_done = !self.is_due;
        for (level, &place) in self.below.iter().enumerate() {
            writer.partial(depth + level, place);
        }
        for (level, &place) in self.below.iter().enumerate().rev() {
            let first = Place { index: place.index + u32::from(first_is_done), ..place };
            writer.whole(depth + level, first, place.width);
            first_is_done = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_frontier(spans: &[[u32; 4]]) -> bool {
        let span =
            |&[depth, start, end, width]: &[u32; 4]| Span { depth, places: start..end, width };
        Frontier::new(&Vec::from_iter(spans.iter().map(span))).is_some()
    }

    #[test]
    fn spans_must_be_in_order_in_range_and_nested() {
        assert!(is_frontier(&[[0, 1, 2, 4], [1, 2, 3, 3], [0, 2, 4, 4]]));
        assert!(is_frontier(&[[0, 0, u32::MAX, u32::MAX]]));
        assert!(!is_frontier(&[[u32::MAX, 0, 1, 1]]));
        assert!(!is_frontier(&[[0, 1, 1, 4]]));
        assert!(!is_frontier(&[[0, 3, 5, 4]]));
        assert!(!is_frontier(&[[0, 0, 2, 4], [0, 1, 3, 4]]));
        assert!(!is_frontier(&[[0, 0, 1, 4], [0, 1, 2, 5]]));
        assert!(!is_frontier(&[[0, 0, 2, 4], [1, 0, 1, 1]]));
        assert!(!is_frontier(&[[0, 0, 1, 4], [2, 0, 1, 1]]));
    }
}
