//! The least-cost ways from one end to every cell, by Dijkstra's method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Cell, Mask};
use crate::terrain::{Kind, Place, Terrain};
use crate::trace::Narrator;
use crate::{Control, Result};

/// A least-cost link from one end to another, with its cells in the ends too. Its path begins at the other.
#[derive(Clone)]
pub(super) struct Span {
    pub from: usize,
    pub cost: f64,
    pub path: Vec<Cell>,
}

/// The cells that a step or a jump from this one leads to.
pub(in crate::plain) fn next_to<'a>(terrain: &'a Terrain, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
    let shape = terrain.shape();
    let land = terrain.land();
    let moves = terrain.moves();
    let steps = moves.neighbours.steps().iter().filter_map(move |&step| {
        let same_patch = shape.step(cell, step).filter(|&next| land.contains(cell) && land.contains(next));
        same_patch.or(terrain.step(cell, step))
    });
    let group = terrain.portals().and_then(|portals| Some(portals.members(portals.group_of(cell)?)));
    let portals = group.into_iter().flatten().map(move |&index| shape.cell(index as usize));
    steps.chain(portals.filter(move |&to| moves.jump_range.is_none_or(|range| cell.span(to) <= range)))
}

/// The bits of a way's cost, which sort as the cost does, and then its diagonal steps, so that it goes straight.
type Length = (u64, usize);

/// For each cell that was reached, the length of the way to it, and the cell before it.
pub(super) struct Found(Vec<Option<(Length, Option<Cell>)>>);

pub(super) fn search(terrain: &Terrain, free: &Mask, from: &Place, control: &Control) -> Result<Found> {
    let shape = terrain.shape();
    let mut found = vec![None; shape.size()];
    let mut heap = BinaryHeap::new();
    for cell in from.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier) {
        found[shape.index(cell)] = Some(((0, 0), None));
        heap.push(Reverse(((0, 0), cell)));
    }
    let mut done = 0;
    while let Some(Reverse(((bits, diagonals), cell))) = heap.pop() {
        control.advance("joining", done, shape.size())?;
        done += 1;
        for next in next_to(terrain, cell) {
            let cost = f64::from_bits(bits) + if free.contains(next) { 0.0 } else { terrain.cost(next) };
            let is_diagonal = cell.row.abs_diff(next.row) == 1 && cell.col.abs_diff(next.col) == 1;
            let length = (cost.to_bits(), diagonals + usize::from(is_diagonal));
            if found[shape.index(next)].is_none_or(|(known, _)| length < known) {
                found[shape.index(next)] = Some((length, Some(cell)));
                heap.push(Reverse((length, next)));
            }
        }
    }
    Ok(Found(found))
}

impl Found {
    fn at(&self, terrain: &Terrain, cell: Cell) -> Option<(Length, Option<Cell>)> {
        self.0[terrain.shape().index(cell)]
    }

    pub fn cost(&self, terrain: &Terrain, cell: Cell) -> Option<f64> {
        self.at(terrain, cell).map(|((bits, _), _)| f64::from_bits(bits))
    }

    pub fn diagonals(&self, terrain: &Terrain, cell: Cell) -> usize {
        self.at(terrain, cell).map_or(0, |((_, diagonals), _)| diagonals)
    }

    /// From a cell that was reached, back to the start.
    pub fn way_back(&self, terrain: &Terrain, from: Cell) -> Vec<Cell> {
        std::iter::successors(Some(from), |&cell| self.at(terrain, cell)?.1).collect()
    }

    pub fn span(&self, terrain: &Terrain, from: usize, to: &Place) -> Option<Span> {
        let ((bits, _), end) = to.cells().filter_map(|cell| Some((self.at(terrain, cell)?.0, cell))).min()?;
        Some(Span { from, cost: f64::from_bits(bits), path: self.way_back(terrain, end) })
    }

    /// Tells a listener of the cells that are `wanted`, cheapest first. The start's own are left out.
    pub fn tell(&self, terrain: &Terrain, wanted: impl Fn(Cell, f64) -> bool, control: &Control) {
        if !control.listening() {
            return;
        }
        let beyond_start = terrain.shape().cells().filter_map(|cell| match self.at(terrain, cell)? {
            ((bits, _), Some(_)) => Some((bits, cell)),
            (_, None) => None,
        });
        let mut cells: Vec<_> = beyond_start.filter(|&(bits, cell)| wanted(cell, f64::from_bits(bits))).collect();
        cells.sort_unstable();
        let mut narrator = Narrator::new(control);
        cells.into_iter().for_each(|(bits, cell)| narrator.took(cell, f64::from_bits(bits), terrain.cost(cell) == 0.0));
        narrator.flush();
    }
}
