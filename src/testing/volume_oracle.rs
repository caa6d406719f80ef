//! Floods, contacts, distances and regions of volumes, worked out a cell at a time.

use super::noise;
use gridperm::Edge;
use gridperm::grid::volume::{Connectivity, Face, Regions, Voxels};
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

type Voxel = [usize; 3];

/// A connectivity, spelled out so that the oracles owe nothing to the crate.
#[derive(Clone, Copy, Debug)]
pub struct VolumeSpace {
    /// 6, 18 or 26.
    pub neighbours: usize,
    pub wraps: [bool; 3],
}

impl VolumeSpace {
    /// All 24.
    pub fn all() -> Vec<Self> {
        let wraps = (0..8).map(|bits| [4, 2, 1].map(|bit| bits & bit > 0));
        iproduct!(wraps, [6, 18, 26])
            .map(|(wraps, neighbours)| Self { neighbours, wraps })
            .collect()
    }

    pub fn connectivity(self) -> Connectivity {
        let flat = match self.neighbours {
            6 => Connectivity::SIX,
            18 => Connectivity::EIGHTEEN,
            _ => Connectivity::TWENTY_SIX,
        };
        let wrappings = [
            Connectivity::wrapping_layers,
            Connectivity::wrapping_rows,
            Connectivity::wrapping_cols,
        ];
        (0..3).filter(|&axis| self.wraps[axis]).fold(flat, |so_far, axis| wrappings[axis](so_far))
    }
}

/// A volume of small numbers, of which 0 is unset, or the background.
#[derive(Clone, Debug)]
pub struct Cells {
    pub shape: [usize; 3],
    pub values: Vec<u8>,
}

impl Cells {
    /// Blocks of the size `grain`, of which `percent` have one of so many `kinds` of value.
    pub fn blocks(shape: Voxel, grain: Voxel, percent: usize, kinds: usize, seed: u64) -> Self {
        let value = |pos: Voxel| {
            let key = (0..3).fold(0, |key, axis| key * shape[axis] + pos[axis] / grain[axis]);
            if noise(seed, key) % 100 < percent { 1 + (noise(!seed, key) % kinds) as u8 } else { 0 }
        };
        Self { shape, values: positions(shape).map(value).collect() }
    }

    pub fn voxels(&self) -> Voxels {
        Voxels::from_slice(self.shape, &self.values, |&value| value > 0).unwrap()
    }

    pub fn check_all(&self, space: VolumeSpace) {
        let scene = Scene::new(self, space);
        let len = self.values.len();
        let seeds: Vec<_> =
            [len / 2, len.wrapping_sub(1), len / 2].into_iter().filter(|_| len > 0).collect();
        scene.check_searches(&seeds[..seeds.len().min(1)]);
        scene.check_searches(&seeds);
        scene.check_outside();
        scene.check_contacts();
        scene.check_regions();
    }
}

/// In reading order.
pub fn positions([layers, rows, cols]: [usize; 3]) -> impl Iterator<Item = Voxel> {
    iproduct!(0..layers, 0..rows, 0..cols).map(|(layer, row, col)| [layer, row, col])
}

/// A step from a cell.
#[derive(Clone, Copy)]
struct Neighbour {
    /// The index of the cell; `None` is beyond the edge.
    cell: Option<usize>,
    shares_face: bool,
}

/// Cells with their neighbours. Both go by their places in reading order.
struct Scene<'a> {
    cells: &'a Cells,
    space: VolumeSpace,
    voxels: Voxels,
    positions: Vec<Voxel>,
    neighbours: Vec<Vec<Neighbour>>,
}

impl<'a> Scene<'a> {
    fn new(cells: &'a Cells, space: VolumeSpace) -> Self {
        let steps = iproduct!(-1..=1, -1..=1, -1..=1).map(|(a, b, c)| [a, b, c]);
        let length = |step: &[isize; 3]| step.iter().filter(|&&by| by != 0).count();
        let steps = steps.sorted_by_key(length).skip(1).take(space.neighbours).collect_vec();
        let neighbour = |from: Voxel, step: &[isize; 3]| {
            let cell = (0..3).try_fold(0, |index, axis| {
                let len = cells.shape[axis] as isize;
                let to = from[axis] as isize + step[axis];
                (space.wraps[axis] || (0..len).contains(&to))
                    .then(|| index * len + to.rem_euclid(len))
            });
            Neighbour { cell: cell.map(|index| index as usize), shares_face: length(step) == 1 }
        };
        let positions = positions(cells.shape).collect_vec();
        let around = |&from: &Voxel| steps.iter().map(|step| neighbour(from, step)).collect();
        let neighbours = positions.iter().map(around).collect();
        Self { cells, space, voxels: cells.voxels(), positions, neighbours }
    }

    fn indexes(&self) -> Range<usize> {
        0..self.positions.len()
    }

    fn is_set(&self, cell: usize) -> bool {
        self.cells.values[cell] > 0
    }

    /// Writes the distance of each cell that is reached and has none yet, and lists those cells.
    fn search(
        &self,
        seeds: &[usize],
        distances: &mut [Option<u32>],
        is_open: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut queue: VecDeque<_> = seeds.iter().map(|&seed| (seed, 0)).collect();
        let mut reached = Vec::new();
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[cell].is_none() {
                distances[cell] = Some(distance);
                reached.push(cell);
                let around = self.neighbours[cell].iter().filter_map(|neighbour| neighbour.cell);
                queue.extend(around.filter(|&to| is_open(to)).map(|to| (to, distance + 1)));
            }
        }
        reached
    }

    #[track_caller]
    fn assert_cells(&self, found: &Voxels, is_expected: impl Fn(usize) -> bool) {
        let expected = self.indexes().filter(|&cell| is_expected(cell));
        let expected = expected.map(|cell| self.positions[cell]);
        let expected = Voxels::from_positions(self.cells.shape, expected).unwrap();
        assert_eq!(found, &expected, "{:?} of {:?}", self.space, self.voxels);
    }

    fn check_searches(&self, seeds: &[usize]) {
        let mut expected = vec![None; self.positions.len()];
        self.search(seeds, &mut expected, |cell| self.is_set(cell));
        let connectivity = self.space.connectivity();
        let seeds = seeds.iter().map(|&seed| self.positions[seed]);
        let flooded = self.voxels.flood(seeds.clone(), connectivity).unwrap();
        self.assert_cells(&flooded, |cell| expected[cell].is_some());

        let found = self.voxels.distances(seeds, connectivity).unwrap();
        assert_eq!(self.positions.iter().map(|&pos| found.get(pos)).collect_vec(), expected);
        let reached =
            self.indexes().filter_map(|cell| Some((self.positions[cell], expected[cell]?)));
        assert!(found.iter().eq(reached.clone()));
        assert_eq!(found.count(), reached.clone().count());
        assert_eq!(found.max(), expected.iter().copied().max().flatten());
        if let Some((end, distance)) = reached.max_by_key(|&(_, distance)| distance) {
            let path = found.path_to(end).unwrap();
            let cells = path.iter().map(|pos| self.positions.binary_search(pos).unwrap());
            assert!(cells.clone().map(|cell| expected[cell]).eq((0..=distance).map(Some)));
            assert_eq!(path.last(), Some(&end));
            for (from, to) in cells.tuple_windows() {
                assert!(self.neighbours[from].iter().any(|neighbour| neighbour.cell == Some(to)));
            }
        }
    }

    fn check_outside(&self) {
        let on_edge = |cell: usize| self.neighbours[cell].iter().any(|to| to.cell.is_none());
        let seeds =
            self.indexes().filter(|&cell| !self.is_set(cell) && on_edge(cell)).collect_vec();
        let mut outside = vec![None; self.positions.len()];
        self.search(&seeds, &mut outside, |cell| !self.is_set(cell));
        let connectivity = self.space.connectivity();
        self.assert_cells(&self.voxels.outside(connectivity), |cell| outside[cell].is_some());
        self.assert_cells(&self.voxels.fill_holes(connectivity), |cell| outside[cell].is_none());
        let is_hole = |cell: usize| outside[cell].is_none() && !self.is_set(cell);
        self.assert_cells(&self.voxels.holes(connectivity), is_hole);
    }

    fn check_contacts(&self) {
        for (edge, beyond) in [(Edge::Closed, false), (Edge::Open, true)] {
            let is_set = |to: &&Neighbour| to.cell.map_or(beyond, |cell| self.is_set(cell));
            let count = |around: &Vec<Neighbour>| around.iter().filter(is_set).count() as u8;
            let expected = self.neighbours.iter().map(count).collect_vec();
            let found = self.voxels.contacts(self.space.connectivity(), edge);
            assert_eq!(found.as_slice(), expected, "{:?} of {:?}", self.space, self.voxels);
            assert!(self.positions.iter().map(|&pos| found[pos]).eq(expected));
        }
        if self.space.wraps == [false; 3] {
            let labels = self.indexes().map(|cell| u32::from(self.is_set(cell))).collect_vec();
            let set = self.indexes().filter(|&cell| self.is_set(cell)).collect_vec();
            assert_eq!(self.voxels.surface(), self.surface(&set, &labels));
        }
    }

    fn check_regions(&self) {
        let Cells { shape, values } = self.cells;
        let connectivity = self.space.connectivity();
        let of_set = self.label(|_, to| self.is_set(to));
        self.check_and_retain(self.voxels.regions(connectivity), of_set, true);
        let of_values = self.label(|first, to| values[first] == values[to]);
        let found = Regions::from_values(*shape, values, 0, connectivity).unwrap();
        self.check_and_retain(found, of_values, true);
        let labels = values.iter().map(|&value| u32::from(value) * 1000).collect_vec();
        let found = Regions::from_labels(*shape, &labels, 0, connectivity).unwrap();
        self.check_and_retain(found, labels, false);
    }

    /// The connected regions, where `belongs` is given a region's first cell and another.
    fn label(&self, belongs: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        let mut labels = vec![0; self.positions.len()];
        let mut seen = vec![None; labels.len()];
        let mut count = 0;
        for first in self.indexes() {
            if self.is_set(first) && labels[first] == 0 {
                count += 1;
                let cells = self.search(&[first], &mut seen, |to| belongs(first, to));
                cells.into_iter().for_each(|cell| labels[cell] = count);
            }
        }
        labels
    }

    fn check_and_retain(&self, mut regions: Regions, labels: Vec<u32>, renumbers: bool) {
        // One copy drops regions before it is measured, and one after.
        let mut unmeasured = regions.clone();
        self.compare(&regions, &labels);
        let is_kept = |label: u32| label % 3 != 1;
        let kept =
            |label| if renumbers { label - label / 3 - u32::from(label % 3 > 0) } else { label };
        let labels = labels.into_iter().map(|label| if is_kept(label) { kept(label) } else { 0 });
        let labels = labels.collect_vec();
        for regions in [&mut regions, &mut unmeasured] {
            regions.retain(|region| is_kept(region.label()));
            self.compare(regions, &labels);
        }
    }

    fn compare(&self, regions: &Regions, labels: &[u32]) {
        assert_eq!(
            regions.to_labels().into_u32().as_slice(),
            labels,
            "{:?} {:?}",
            self.space,
            self.cells
        );
        let narrow = regions.to_labels();
        assert!(
            self.positions.iter().map(|&pos| narrow.get(pos).unwrap()).eq(labels.iter().copied())
        );
        let mut buffer = vec![77; labels.len()];
        regions.write_labels(&mut buffer).unwrap();
        assert_eq!(buffer, labels);
        assert!(self.positions.iter().map(|&pos| regions.label_at(pos)).eq(labels.iter().copied()));
        self.assert_cells(&regions.to_voxels(), |cell| labels[cell] > 0);

        let mut members = BTreeMap::<u32, Vec<usize>>::new();
        let mut contacts = BTreeMap::new();
        for cell in self.indexes().filter(|&cell| labels[cell] > 0) {
            members.entry(labels[cell]).or_default().push(cell);
            for neighbour in &self.neighbours[cell] {
                if let Some(to) = neighbour.cell.filter(|&to| labels[to] > labels[cell]) {
                    *contacts.entry((labels[cell], labels[to])).or_insert(0) +=
                        usize::from(neighbour.shares_face);
                }
            }
        }
        let found = regions.contacts().into_iter().map(|contact| (contact.labels, contact.area));
        assert_eq!(
            found.collect_vec(),
            Vec::from_iter(contacts),
            "{:?} {:?}",
            self.space,
            self.cells
        );
        assert_eq!((regions.len(), regions.iter().len()), (members.len(), members.len()));
        assert_eq!(regions.is_empty(), members.is_empty());
        assert!(regions.iter().map(|region| region.label()).eq(members.keys().copied()));
        let largest = members.iter().min_by_key(|member| std::cmp::Reverse(member.1.len()));
        assert_eq!(regions.largest().map(|region| region.label()), largest.map(|member| *member.0));
        for (label, cells) in members {
            self.compare_region(regions, label, &cells, labels);
        }
    }

    fn compare_region(&self, regions: &Regions, label: u32, cells: &[usize], labels: &[u32]) {
        const FACES: [[Face; 2]; 3] = [
            [Face::FirstLayer, Face::LastLayer],
            [Face::FirstRow, Face::LastRow],
            [Face::FirstCol, Face::LastCol],
        ];
        let region = regions.get(label).unwrap();
        let positions = cells.iter().map(|&cell| self.positions[cell]).collect_vec();
        assert_eq!(region.cells().collect_vec(), positions);
        assert_eq!((region.first(), region.volume()), (positions[0], cells.len()));
        assert_eq!(region.first_index(), cells[0]);
        assert_eq!(region.surface(), self.surface(cells, labels));
        for (axis, faces) in FACES.into_iter().enumerate() {
            let (len, wraps) = (self.cells.shape[axis], self.space.wraps[axis]);
            let along = positions.iter().map(|pos| pos[axis]).collect_vec();
            let laid_out = lay_out(&along, len, wraps);
            let (&start, &last) = laid_out.iter().minmax().into_option().unwrap();
            assert_eq!(region.bounds()[axis], start..last + 1);
            let mean = laid_out.iter().sum::<usize>() as f64 / cells.len() as f64 % len as f64;
            assert!((region.centroid()[axis] - mean).abs() < 1e-9);
            let touches = [0, len - 1].map(|end| !wraps && along.contains(&end));
            assert_eq!(faces.map(|face| region.touches(face)), touches);
        }
        assert_eq!(
            region.touches_edge(),
            FACES.concat().into_iter().any(|face| region.touches(face))
        );
        if label < 4 {
            self.assert_cells(&region.to_voxels(), |cell| labels[cell] == label);
        }
    }

    /// The faces of some `cells` that meet the edge or another label.
    fn surface(&self, cells: &[usize], labels: &[u32]) -> usize {
        let bare_faces = |&cell: &usize| {
            let faces = self.neighbours[cell].iter().filter(|neighbour| neighbour.shares_face);
            faces.filter(|to| to.cell.is_none_or(|to| labels[to] != labels[cell])).count()
        };
        cells.iter().map(bare_faces).sum()
    }
}

/// Coordinates on an axis, with those before some cut moved on by its length. The cut is the first
/// that makes their span the shortest.
fn lay_out(along: &[usize], len: usize, wraps: bool) -> Vec<usize> {
    let moved = |cut| along.iter().map(move |&at| if at < cut { at + len } else { at });
    let cuts = along.iter().copied().sorted().dedup().take(if wraps { len } else { 1 });
    moved(cuts.min_by_key(|&cut| moved(cut).max().unwrap() - cut).unwrap()).collect()
}
