//! Where the brush may stand, before a plan is built and after.

use std::collections::BTreeMap;

use crate::grid::{Cell, Mask};
use crate::terrain::{Kind, Place};
use crate::union_find;
use crate::verify::jumps::Unreached;
use crate::verify::{Checked, Judge, distinct, require};

/// Its *parts* are the ends, from 1, and then the connected sets of positions where the brush holds no water.
pub(super) struct Layout<'a> {
    pub judge: &'a Judge<'a>,
    /// The terrain that the brush's position moves over.
    pub lanes: &'a Judge<'a>,
    /// The brush's cells, from its position.
    pub offsets: Vec<(isize, isize)>,
    pub ends: usize,
    /// The cells of the places of many cells, which cost nothing.
    free: Mask,
    /// For each position, its part, or 0 if the brush holds water there.
    dry: Vec<u32>,
    /// Those of the dry positions where a strip may end.
    pub homes: Mask,
    /// The positions that the new cells complete.
    pub wet: Vec<Cell>,
    /// The positions with water where a strip may end, each with its end, in order.
    pub doors: Vec<(Cell, u32)>,
    /// A [`union_find`] forest of the parts, and for each root its ends and their cells.
    pub sets: Vec<u32>,
    pub counts: Vec<usize>,
    pub sizes: Vec<u64>,
}

impl<'a> Layout<'a> {
    /// With nothing built yet.
    pub fn new(judge: &'a Judge<'a>, lanes: &'a Judge<'a>, at: &[Place], cells: &[Cell]) -> Checked<Self> {
        let (terrain, width) = (judge.terrain, judge.terrain.moves().brush.width());
        let shape = terrain.shape();
        lanes.control.reserve(6 * shape.size() as u64 + 100 * cells.len() as u64)?;
        let mut free = Mask::new(shape);
        for place in at {
            judge
                .open_cells(place)?
                .into_iter()
                .filter(|_| place.single().is_none())
                .for_each(|cell| free.insert(cell));
        }
        let is_water = |cell| terrain.kind(cell) == Kind::Water && !free.contains(cell);
        let built = distinct(shape, cells.iter().copied())?;
        for &cell in cells {
            require!(is_water(cell), "{cell} is not water to build on");
        }
        let blocked = judge.stamped(shape.cells().filter(|&cell| is_water(cell) && !built.contains(cell)), width / 2);
        let holds_new = judge.stamped(cells.iter().copied(), width / 2);
        let is_ready = |cell| !blocked.contains(cell) && lanes.terrain.kind(cell) != Kind::Barrier;
        let wet = holds_new.cells().filter(|&cell| is_ready(cell)).collect();

        let back = (width as isize - 1) / 2;
        let rows = (-back..).zip(judge.brush_rows());
        let offsets = rows.flat_map(|(down, cols)| cols.map(move |col| (down, col as isize - back))).collect();
        let firsts = if at.is_empty() { judge.counted_patches()? } else { Vec::new() };
        let ends = firsts.len() + at.len();
        let (dry, doors, sets, counts, sizes) = Default::default();
        let homes = Mask::new(shape);
        let mut layout = Self { judge, lanes, offsets, ends, free, dry, homes, wet, doors, sets, counts, sizes };
        layout.label(|cell| is_ready(cell) && !holds_new.contains(cell))?;

        let mut seen = Mask::new(shape);
        for (end, patch) in (1..).zip(firsts) {
            let mut cells = Vec::new();
            judge.flood(&mut seen, [patch.first], |cell, found| {
                cells.push(cell);
                found.extend(judge.touching(cell).filter(|&next| terrain.land().contains(next)));
            })?;
            layout.add_end(end, &cells, cells.len());
        }
        let mut owners = BTreeMap::new();
        for (end, place) in (1..).zip(at) {
            let (cells, known) = (judge.open_among(place), owners.len());
            let others: Vec<_> = cells.iter().map(|&cell| *owners.entry(cell).or_insert(end)).collect();
            layout.add_end(end, &cells, owners.len() - known);
            others.into_iter().for_each(|other| layout.join(end, other));
        }
        layout.doors.sort_unstable();
        Ok(layout)
    }

    fn label(&mut self, is_dry: impl Fn(Cell) -> bool) -> Checked {
        let lanes = self.lanes;
        let shape = lanes.terrain.shape();
        let mut dry = vec![0; shape.size()];
        let mut seen = Mask::new(shape);
        let mut portals = Unreached::new(lanes.terrain);
        let mut parts = self.ends as u32 + 1;
        for first in shape.cells().filter(|&cell| is_dry(cell)) {
            if !seen.contains(first) {
                lanes.flood(&mut seen, [first], |cell, found| {
                    dry[shape.index(cell)] = parts;
                    found.extend(self.around(cell).filter(|&next| is_dry(next)).chain(portals.take(cell)));
                })?;
                parts += 1;
            }
        }
        self.dry = dry;
        self.sets = (0..parts).collect();
        self.counts = vec![0; parts as usize];
        self.sizes = vec![0; parts as usize];
        Ok(())
    }

    /// Adds an end with these cells, of which `size` are in no earlier one.
    fn add_end(&mut self, end: u32, cells: &[Cell], size: usize) {
        (self.counts[end as usize], self.sizes[end as usize]) = (1, size as u64);
        let shape = self.judge.terrain.shape();
        let fits = |&cell: &Cell| self.lanes.terrain.kind(cell) != Kind::Barrier;
        let mut doors: Vec<_> = cells.iter().copied().filter(fits).collect();
        if doors.is_empty() {
            let covering =
                |&cell| self.offsets.iter().filter_map(move |&(down, right)| shape.step(cell, (-down, -right)));
            doors.extend(cells.iter().flat_map(covering).filter(fits));
            doors.sort_unstable();
            doors.dedup();
        }
        for door in doors {
            match self.part_at(door) {
                Some(part) => {
                    self.homes.insert(door);
                    self.join(end, part);
                }
                None => self.doors.push((door, end)),
            }
        }
    }

    /// The positions that a step leads to.
    pub fn around(&self, from: Cell) -> impl Iterator<Item = Cell> {
        self.lanes.touching(from).filter(move |&to| self.lanes.joins(from, to))
    }

    /// The part of a position where the brush holds no water.
    pub fn part_at(&self, position: Cell) -> Option<u32> {
        Some(self.dry[self.judge.terrain.shape().index(position)]).filter(|&part| part != 0)
    }

    /// The ends for which a strip may end at a position with water.
    pub fn ends_at(&self, position: Cell) -> impl Iterator<Item = u32> {
        let rest = &self.doors[self.doors.partition_point(|door| door.0 < position)..];
        rest.iter().take_while(move |door| door.0 == position).map(|door| door.1)
    }

    /// The brush's cells at a position where it fits.
    pub fn held(&self, position: Cell) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| self.judge.terrain.shape().step(position, offset))
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        if self.free.contains(cell) { 0.0 } else { self.judge.terrain.cost(cell) }
    }

    pub fn price(&self, cells: &[Cell]) -> f64 {
        cells.iter().fold(0.0, |sum, &cell| sum + self.cost(cell))
    }

    pub fn root(&mut self, part: u32) -> u32 {
        union_find::find(&mut self.sets, part)
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|part| self.root(part));
        if union_find::union(&mut self.sets, one, other) {
            let (root, merged) = (one.min(other) as usize, one.max(other) as usize);
            self.counts[root] += std::mem::take(&mut self.counts[merged]);
            self.sizes[root] += std::mem::take(&mut self.sizes[merged]);
        }
    }

    /// The ends, from 1, by the group that they are in, in the order of each group's first.
    pub fn groups(&mut self) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        (1..=self.ends).for_each(|end| groups.entry(self.root(end as u32)).or_default().push(end));
        groups.into_values().collect()
    }
}
