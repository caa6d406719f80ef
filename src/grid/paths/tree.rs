//! [`Tree`]: the shortest-path tree that every search leaves, in buffers that the next one reuses.

use super::graph::{Graph, Node};
use super::lazy_table::LazyTable;
use super::marks::{self, Marks, UNSEEN};
use super::parents;
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Pos};
use crate::grid::mask::Mask;

#[derive(Clone, Default)]
pub(super) struct Tree {
    graph: Graph,
    summary: Summary,
    /// By index: 1 + each cell's cost, or 0 if it was not reached. Fresh memory then needs no
    /// writing. A cost of `u32::MAX` wraps to 0, and only the cell's mark tells it apart.
    costs_plus_one: Vec<u32>,
    marks: Marks,
    /// Starts with the cells reached, in order of cost, if the summary says so.
    list: Vec<u32>,
    /// The same cells, if they are not listed.
    sorted: LazyTable,
    /// By index: the seed of each cell reached.
    seeds: LazyTable,
}

/// What a search fills in. Costs and marks start as 0.
pub(super) struct Buffers<'a> {
    pub costs_plus_one: &'a mut [u32],
    pub marks: &'a mut Marks,
    pub list: &'a mut Vec<u32>,
}

/// What a search says about the buffers that it has filled.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// The number of cells reached.
    pub count: usize,
    /// The greatest cost.
    pub max: Option<u32>,
    /// The cell at which the search stopped.
    pub goal: Option<Pos>,
    pub parents: Parents,
    /// Whether the list has every cell reached. Only a large breadth-first search drops some.
    pub is_listed: bool,
    /// Whether cells that were not reached have marks.
    pub walls_are_marked: bool,
}

/// How to find the cell before another on its path.
#[derive(Clone, Copy, Default)]
pub(super) enum Parents {
    /// Its mark has the step.
    #[default]
    Marked,
    /// Any neighbour that is one step nearer will do.
    Inferred,
}

impl Tree {
    /// The list, to which a search may add its seeds while this tree stays as it is.
    #[inline]
    pub fn list_to_extend(&mut self) -> &mut Vec<u32> {
        self.list.truncate(self.listed().map_or(0, <[u32]>::len));
        &mut self.list
    }

    /// Forgets this tree, and lets `search` make another. If that fails or panics, no cell is
    /// reached.
    #[inline]
    pub fn rebuild(
        &mut self,
        graph: Graph,
        search: impl FnOnce(Buffers<'_>) -> Result<Summary, GridError>,
    ) -> Result<(), GridError> {
        struct ResetOnDrop<'a>(&'a mut Tree);

        impl Drop for ResetOnDrop<'_> {
            fn drop(&mut self) {
                *self.0 = Tree::default();
            }
        }

        self.clear(graph);
        let guard = ResetOnDrop(self);
        let Tree { costs_plus_one, marks, list, summary, .. } = guard.0;
        let costs_plus_one = &mut costs_plus_one[..graph.index.len()];
        *summary = search(Buffers { costs_plus_one, marks, list })?;
        std::mem::forget(guard);
        Ok(())
    }

    /// Zeroes the costs and the marks: only those of the cells reached, where that is all of them.
    fn clear(&mut self, graph: Graph) {
        let Summary { count, is_listed, walls_are_marked, .. } = self.summary;
        let written = (is_listed && !walls_are_marked).then(|| &self.list[..count]);
        if self.costs_plus_one.len() < graph.index.len() {
            self.costs_plus_one = vec![0; graph.index.len()];
        } else if let Some(cells) = written {
            let costs_plus_one = &mut self.costs_plus_one[..];
            cells.iter().for_each(|&cell| costs_plus_one[cell as usize] = 0);
        } else {
            self.costs_plus_one[..self.graph.index.len()].fill(0);
        }
        self.marks.reset(graph.index, written);
        self.sorted.invalidate();
        self.seeds.invalidate();
        self.graph = graph;
    }

    #[inline]
    pub fn graph(&self) -> Graph {
        self.graph
    }

    #[inline]
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// The cost of the cell with this index; `None` if it was not reached.
    #[inline]
    pub fn cost(&self, index: usize) -> Option<u32> {
        let cost_plus_one = self.costs_plus_one[index];
        if self.summary.max == Some(u32::MAX) {
            return (self.marks.of_cells()[index] != UNSEEN)
                .then_some(cost_plus_one.wrapping_sub(1));
        }
        cost_plus_one.checked_sub(1)
    }

    /// The node at `pos`, if it was reached.
    #[inline]
    pub fn reached(&self, pos: Pos) -> Option<Node> {
        self.graph.node_at(pos).filter(|node| self.cost(node.index).is_some())
    }

    /// The node before one that was reached; `None` for a seed.
    #[inline]
    pub fn parent(&self, node: Node) -> Option<Node> {
        match self.summary.parents {
            Parents::Marked => {
                self.graph.step_back(node, marks::step_index(self.marks.of_cells()[node.index])?)
            }
            Parents::Inferred => parents::infer(self.graph, &self.costs_plus_one, node),
        }
    }

    /// The seed from which a node was reached.
    #[inline(always)]
    pub fn seed(&self, node: Node) -> Node {
        self.graph.node(self.seeds.get_or_fill(|seeds| self.find_seeds(seeds))[node.index])
    }

    fn find_seeds(&self, seeds: &mut Vec<u32>) {
        if seeds.len() < self.graph.index.len() {
            *seeds = vec![0; self.graph.index.len()];
        }
        self.by_cost().iter().for_each(|&cell| seeds[cell as usize] = cell);
        self.copy_from_seeds(self.graph.index.view_mut(seeds));
    }

    /// Gives each cell reached the value of its parent, and so of its seed.
    pub fn copy_from_seeds<T: Copy>(&self, mut values: Grid<T, &mut [T]>) {
        let graph = self.graph;
        // A parent comes before its children in this order.
        let nodes = self.by_cost().iter().map(|&cell| graph.node(cell));
        if matches!(self.summary.parents, Parents::Marked) && !graph.lattice.wraps() {
            // A mark then gives the parent's place with no branch, which is 1.6 to 4 times as fast.
            let marks = self.marks.of_cells();
            let stride = values.stride();
            let offsets = marks::offsets_to_parents(graph.steps(), stride);
            let values = values.buffer_mut();
            for Node { pos, index } in nodes {
                let place = pos.row * stride + pos.col;
                let offset = offsets[usize::from(marks[index]) % offsets.len()];
                values[place] = values[place.wrapping_add_signed(offset)];
            }
        } else {
            nodes.for_each(|node| values[node.pos] = values[self.parent(node).unwrap_or(node).pos]);
        }
    }

    #[inline]
    fn listed(&self) -> Option<&[u32]> {
        self.summary.is_listed.then(|| &self.list[..self.summary.count])
    }

    /// The index of each cell reached, with its cost, in any order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        // Once cells are dropped they are so many that looking at every cell is as good.
        let listed = self.listed();
        let unlisted = if listed.is_some() { 0..0 } else { 0..self.graph.index.len() };
        let cells = listed.unwrap_or(&[]).iter().map(|&cell| cell as usize).chain(unlisted);
        let stored = cells.map(|cell| (cell, self.costs_plus_one[cell]));
        let reached =
            stored.filter(move |&(_, cost_plus_one)| listed.is_some() | (cost_plus_one != 0));
        reached.map(|(cell, cost_plus_one)| (cell, cost_plus_one.wrapping_sub(1)))
    }

    /// The cells reached, in order of cost.
    #[inline]
    pub fn by_cost(&self) -> &[u32] {
        self.listed().unwrap_or_else(|| self.sorted.get_or_fill(|cells| self.sort_by_depth(cells)))
    }

    /// A counting sort. The costs are depths, so there are no more of them than cells.
    fn sort_by_depth(&self, cells: &mut Vec<u32>) {
        let Summary { count, max, .. } = self.summary;
        let depths_plus_one = &self.costs_plus_one[..self.graph.index.len()];
        // The place of each depth is kept after the cells, so that it needs no buffer of its own.
        // Cells that were not reached all go to one spare place, which saves a branch.
        cells.clear();
        cells.resize(count + 1 + max.map_or(1, |max| max as usize + 2), 0);
        let (sorted, places) = cells.split_at_mut(count + 1);
        for &depth in depths_plus_one {
            places[depth as usize] += u32::from(depth != 0);
        }
        let mut start = 0;
        for place in &mut places[1..] {
            start += std::mem::replace(place, start);
        }
        places[0] = start;
        for (cell, &depth) in depths_plus_one.iter().enumerate() {
            let place = &mut places[depth as usize];
            sorted[*place as usize] = cell as u32;
            *place += u32::from(depth != 0);
        }
        cells.truncate(count);
    }

    pub fn to_grid(&self) -> Grid<Option<u32>> {
        let mut grid = self.graph.index.view(&self.costs_plus_one).map(|cost| cost.checked_sub(1));
        self.at_u32_max().for_each(|pos| grid[pos] = Some(u32::MAX));
        grid
    }

    pub fn to_mask(&self) -> Mask {
        let mut mask = self.graph.index.view(&self.costs_plus_one).mask(|&cost| cost != 0);
        mask.extend(self.at_u32_max());
        mask
    }

    /// The cells whose cost is `u32::MAX`, which their stored cost does not show.
    fn at_u32_max(&self) -> impl Iterator<Item = Pos> {
        let dearest_first = self.listed().unwrap_or(&[]).iter().rev();
        let cells = dearest_first.take_while(|&&cell| self.costs_plus_one[cell as usize] == 0);
        cells.map(|&cell| self.graph.node(cell).pos)
    }
}
