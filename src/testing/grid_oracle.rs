//! Flooding, contacts and melting as the statements put them, a cell at a time, and the checks
//! that hold the crate to them.

use super::{Space, padded};
use gridperm::melt::{Air, Melt, MeltError};
use gridperm::{Edge, Grid, Mask, Pos, melt_hours};

fn size<T>(grid: &Grid<T>) -> (usize, usize) {
    (grid.rows(), grid.cols())
}

pub fn flood(open: &Grid<bool>, mut todo: Vec<Pos>, space: Space) -> Grid<bool> {
    let mut reached = open.map(|_| false);
    while let Some(pos) = todo.pop() {
        if !std::mem::replace(&mut reached[pos], true) {
            todo.extend(space.neighbours(size(open), pos).flatten().filter(|&next| open[next]));
        }
    }
    reached
}

pub fn outside(set: &Grid<bool>, space: Space) -> Grid<bool> {
    let on_edge = |pos| space.neighbours(size(set), pos).any(|next| next.is_none());
    let seeds = set.positions().filter(|&pos| !set[pos] && on_edge(pos)).collect();
    flood(&set.map(|set| !set), seeds, space)
}

pub fn contacts(set: &Grid<bool>, pos: Pos, space: Space, edge: Edge) -> u8 {
    let is_set = |next: &Option<Pos>| next.map_or(edge == Edge::Open, |next| set[next]);
    space.neighbours(size(set), pos).filter(is_set).count() as u8
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub space: Space,
    pub edge: Edge,
    pub air: Air,
}

impl Rule {
    pub const DEFAULT: Self = Self { space: Space::FOUR, edge: Edge::Open, air: Air::Outside };

    pub fn all() -> Vec<Self> {
        let (open, closed) = (Edge::Open, Edge::Closed);
        let kinds =
            [(open, Air::Outside), (open, Air::Any), (closed, Air::Outside), (closed, Air::Any)];
        Space::all()
            .into_iter()
            .flat_map(|space| kinds.map(|(edge, air)| Self { space, edge, air }))
            .collect()
    }

    fn apply(self, melt: Melt<'_>) -> Melt<'_> {
        melt.topology(self.space.topology()).edge(self.edge).air(self.air)
    }
}

/// The cells that melt in each hour, and what is left.
fn melt(cheese: &Grid<bool>, needed: &Grid<u8>, rule: Rule) -> (Vec<Vec<Pos>>, Grid<bool>) {
    let (mut cheese, mut hours) = (cheese.clone(), Vec::new());
    loop {
        let air = match rule.air {
            Air::Outside => outside(&cheese, rule.space.sides_only()),
            Air::Any => cheese.map(|cheese| !cheese),
        };
        let melts =
            |&pos: &Pos| cheese[pos] && contacts(&air, pos, rule.space, rule.edge) >= needed[pos];
        let melting: Vec<Pos> = cheese.positions().filter(melts).collect();
        if melting.is_empty() {
            return (hours, cheese);
        }
        melting.iter().for_each(|&pos| cheese[pos] = false);
        hours.push(melting);
    }
}

#[track_caller]
pub fn assert_same(mask: &Mask, expected: &Grid<bool>) {
    assert_eq!((mask.rows(), mask.cols()), size(expected));
    assert!(
        mask.iter().eq(expected.positions().filter(|&pos| expected[pos])),
        "{mask:?} {expected:?}"
    );
}

pub fn check_floods(grid: &Grid<bool>, seeds: &[Pos], space: Space) {
    let (mask, topology) = (grid.mask(|&set| set), space.topology());
    assert_same(&mask, grid);
    assert_eq!(&mask.to_grid(), grid);
    assert_eq!(mask.count(), grid.iter().filter(|&&set| set).count());

    let reached = flood(grid, seeds.to_vec(), space);
    assert_same(&grid.flood(seeds, topology, |&open| open).unwrap(), &reached);
    assert_same(&mask.flood(seeds, topology).unwrap(), &reached);
    let (buffer, stride) = padded(grid, true);
    let view = Grid::view(grid.rows(), grid.cols(), stride, &buffer).unwrap();
    assert_same(&view.flood(seeds, topology, |&open| open).unwrap(), &reached);

    let (outside, (rows, cols)) = (outside(grid, space), size(grid));
    assert_same(&mask.outside(topology), &outside);
    assert_same(&mask.holes(topology), &Grid::from_fn(rows, cols, |p| !grid[p] && !outside[p]));
    assert_same(&mask.fill_holes(topology), &outside.map(|outside| !outside));
}

pub fn check_contacts(grid: &Grid<bool>, space: Space) {
    let (mask, topology) = (grid.mask(|&set| set), space.topology());
    for edge in [Edge::Open, Edge::Closed] {
        let counts =
            Grid::from_fn(grid.rows(), grid.cols(), |pos| contacts(grid, pos, space, edge));
        assert_eq!(mask.contacts(topology, edge), counts);
        for at_least in (0..=9).chain([16, 255]) {
            let enough = counts.map(|&count| count >= at_least);
            assert_same(&mask.with_contacts(at_least, topology, edge), &enough);
        }
    }
}

pub fn hours_to_melt(cheese: &Grid<bool>) -> usize {
    melt(cheese, &cheese.map(|_| 2), Rule::DEFAULT).0.len()
}

pub fn check_melt_hours(cheese: &Grid<bool>) {
    assert_eq!(melt_hours(cheese), hours_to_melt(cheese), "{cheese:?}");
}

pub fn check_uniform_melt(cheese: &Grid<bool>, needed: u8, rule: Rule) {
    check_melt(&Melt::new(cheese).min_contacts(needed), cheese, &cheese.map(|_| needed), rule);
}

pub fn check_per_cell_melt(cheese: &Grid<bool>, needed: &Grid<u8>, rule: Rule) {
    check_melt(&Melt::new(cheese).min_contacts_per_cell(needed), cheese, needed, rule);
}

fn check_melt(ours: &Melt, cheese: &Grid<bool>, needed: &Grid<u8>, rule: Rule) {
    let ours = rule.apply(ours.clone());
    let is_torus = rule.space.wraps_rows && rule.space.wraps_cols;
    if rule.air == Air::Outside && (rule.edge == Edge::Closed || is_torus) {
        return assert_eq!(ours.run(), Err(MeltError::NoOutside));
    }
    let (hours, remaining) = melt(cheese, needed, rule);
    let melted = ours.run().unwrap();
    assert_eq!(melted.per_hour(), hours.iter().map(Vec::len).collect::<Vec<_>>(), "{ours:?}");
    assert_same(melted.remaining(), &remaining);

    let mut steps: Vec<Vec<Pos>> = ours.start().unwrap().collect();
    steps.iter_mut().for_each(|cells| cells.sort());
    assert_eq!(steps, hours);

    let mut when = cheese.map(|_| 0);
    for (hour, cells) in (1..).zip(&hours) {
        cells.iter().for_each(|&pos| when[pos] = hour);
    }
    assert_eq!(ours.melting_hours().unwrap(), when);
}
