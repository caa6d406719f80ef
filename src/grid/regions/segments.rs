//! The cells of every region, grouped so that listing one region costs no more than its size.

use super::labelling::Labelling;

/// Up to 64 adjacent cells of one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment {
    /// The first cell's place in reading order.
    pub start: u32,
    pub len: u32,
}

#[derive(Clone)]
pub(super) struct Segments {
    /// By index, and in reading order within each.
    segments: Vec<Segment>,
    /// For each index, where its segments end.
    ends: Vec<u32>,
}

impl Segments {
    /// A counting sort of the runs, by index.
    pub fn new(labelling: &Labelling) -> Self {
        let indexes = labelling.indexes();
        let mut next = vec![0; labelling.len() + 1];
        labelling.runs().for_each_part(|part| next[indexes[part.run] as usize] += 1);
        let mut total = 0;
        for slot in &mut next {
            total += std::mem::replace(slot, total);
        }
        let mut segments = vec![Segment::default(); total as usize];
        labelling.runs().for_each_part(|part| {
            let next = &mut next[indexes[part.run] as usize];
            segments[*next as usize] = Segment { start: part.start, len: part.len };
            *next += 1;
        });
        Self { segments, ends: next }
    }

    pub fn of(&self, index: usize) -> &[Segment] {
        &self.segments[self.ends[index - 1] as usize..self.ends[index] as usize]
    }
}
