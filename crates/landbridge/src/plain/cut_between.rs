//! The cheapest cut between places, by shortest augmenting paths on an explicit graph (Edmonds and Karp 1972).
//!
//! Each cell is two nodes, a way in and a way out. The arc between them has the cell's cost as its capacity.

use std::collections::{BTreeSet, VecDeque};

use super::too_slow;
use crate::grid::{Cell, Mask, Shape};
use crate::pinch::joining;
use crate::terrain::{BrushShape, Kind, Neighbours, Place, Terrain};
use crate::trace::{Algorithm, Detail};
use crate::{Control, Cut, Error, Result};

/// The largest grid that a listener is made to wait for: about ten seconds' worth.
const MOST_CELLS: usize = 150 * 150;
/// A cell that costs this share of a cut or less may be in it only through rounding, or because it is free.
const NEGLIGIBLE: f64 = 1e-9;

/// Answers as [`cut_between`](crate::cut_between) does, though among cuts of one cost it may choose another.
///
/// It takes at worst cubic time in the cells, and up to 600 bytes a cell, times the square of any width.
/// With a listener it refuses a large grid.
pub fn cut_between(terrain: &Terrain, a: &Place, b: &Place, buffer: usize, control: &Control) -> Result<Cut> {
    let shape = terrain.shape();
    a.check(shape)?;
    b.check(shape)?;
    let neighbours = joining(terrain, "cut", control)?;
    // A width multiplies the arcs of a cell, and the paths across the cut.
    let width = terrain.given_brush().map_or(1, |brush| brush.width().min(shape.rows().max(shape.cols())));
    let most = MOST_CELLS / width / width;
    if control.listening() && shape.size() > most {
        let why = format!("it searches all {} cells again for each path, and its limit is {most}", shape.size());
        return Err(too_slow(why, control));
    }
    control.reserve((600 * shape.size() as u64).saturating_mul((width as u64).pow(2)))?;
    let steps = steps_to_neighbours(terrain, neighbours);
    control.detail(|| Detail::Chose(Algorithm::AugmentingPaths));
    let places = [a, b].map(|place| Vec::from_iter(place.cells().filter(|&cell| terrain.kind(cell) != Kind::Barrier)));
    let mut land = terrain.land().clone();
    places.iter().flatten().for_each(|&cell| land.insert(cell));
    let is_near = |place: &[Cell], cell: Cell| place.iter().any(|other| other.span(cell) <= buffer);
    let spared = Mask::from_cells(shape, land.cells().filter(|&cell| places.iter().any(|place| is_near(place, cell))));
    let capacity = |cell| if spared.contains(cell) { f64::INFINITY } else { terrain.removal_cost(cell) };
    let mut graph = Graph::new(&land, &steps, &places, capacity);

    if graph.shortest_path(is_forward).is_none() {
        return Ok(Cut::counted(Vec::new()));
    }
    if let Some(path) = graph.shortest_path(|arc| graph.room[arc].is_infinite()) {
        let cells = graph.cells_along(&path);
        let at = cells.iter().position(|&cell| is_near(&places[1], cell)).expect("a path ends in the second place");
        return Ok(Cut { cost: None, cells: Vec::new(), touching: Some((cells[at.saturating_sub(1)], cells[at])) });
    }
    control.detail(|| Detail::Posed { spared: spared.runs().collect() });
    let total = graph.send_all_flow(&spared, control)?;

    let entered = graph.search(|arc| graph.room[arc] > 0.0);
    let is_reached = |node: usize| entered[node].is_some();
    let reached = || Place::from_cells(land.cells().filter(|&cell| is_reached(way_out(shape, cell))));
    control.detail(|| Detail::Saturated { total, reached: reached().runs().to_vec() });
    let is_full = |&cell: &Cell| is_reached(way_in(shape, cell)) && !is_reached(way_out(shape, cell));
    let mut cells: Vec<Cell> = land.cells().filter(is_full).collect();
    for cheap in cells.clone().into_iter().filter(|&cell| terrain.removal_cost(cell) <= total * NEGLIGIBLE) {
        control.advance("trimming", cheap.row, shape.rows())?;
        let others: Vec<Cell> = cells.iter().copied().filter(|&cell| cell != cheap).collect();
        let closed = BTreeSet::from_iter(others.iter().map(|&cell| graph.through[shape.index(cell)]));
        if graph.shortest_path(|arc| is_forward(arc) && !closed.contains(&arc)).is_none() {
            cells = others;
        }
    }
    let cost = cells.iter().fold(0.0, |sum, &cell| sum + terrain.removal_cost(cell));
    control.detail(|| Detail::Separated { cells: cells.clone(), cost });
    Ok(Cut { cost: Some(cost), cells, touching: None })
}

/// Under a width, the steps to every cell whose edge is less than that far away.
pub(crate) fn steps_to_neighbours(terrain: &Terrain, neighbours: Neighbours) -> Vec<(isize, isize)> {
    let Some(brush) = terrain.given_brush() else { return neighbours.steps().to_vec() };
    let (width, shape) = (brush.width() as f64, terrain.shape());
    let is_near = |&(down, right): &(isize, isize)| {
        let [rows, cols] = [down, right].map(|apart| apart.unsigned_abs().saturating_sub(1) as f64);
        match brush.shape() {
            BrushShape::Disc => rows * rows + cols * cols < width * width,
            BrushShape::Square => rows.max(cols) < width,
        }
    };
    let [downs, rights] =
        [shape.rows(), shape.cols()].map(|side| side.min(brush.width()) as isize).map(|most| -most..=most);
    let steps = downs.flat_map(|down| rights.clone().map(move |right| (down, right)));
    steps.filter(|&step| step != (0, 0)).filter(is_near).collect()
}

/// Arcs come in pairs: arc `i ^ 1` leads back along arc `i`, and its room is the flow on that one.
struct Graph {
    shape: Shape,
    source: usize,
    sink: usize,
    leaving: Vec<Vec<usize>>,
    heads: Vec<usize>,
    room: Vec<f64>,
    /// The arc through each land cell.
    through: Vec<usize>,
}

fn way_in(shape: Shape, cell: Cell) -> usize {
    2 * shape.index(cell)
}

fn way_out(shape: Shape, cell: Cell) -> usize {
    2 * shape.index(cell) + 1
}

fn is_forward(arc: usize) -> bool {
    arc.is_multiple_of(2)
}

impl Graph {
    fn new(land: &Mask, steps: &[(isize, isize)], [a, b]: &[Vec<Cell>; 2], capacity: impl Fn(Cell) -> f64) -> Self {
        let shape = land.shape();
        let (source, sink) = (2 * shape.size(), 2 * shape.size() + 1);
        let leaving = vec![Vec::new(); sink + 1];
        let through = vec![0; shape.size()];
        let mut graph = Self { shape, source, sink, leaving, heads: Vec::new(), room: Vec::new(), through };
        for cell in land.cells() {
            graph.through[shape.index(cell)] = graph.heads.len();
            graph.add(way_in(shape, cell), way_out(shape, cell), capacity(cell));
            let around = steps.iter().filter_map(|&step| shape.step(cell, step));
            for next in around.filter(|&next| land.contains(next)) {
                graph.add(way_out(shape, cell), way_in(shape, next), f64::INFINITY);
            }
        }
        a.iter().for_each(|&cell| graph.add(source, way_in(shape, cell), f64::INFINITY));
        b.iter().for_each(|&cell| graph.add(way_out(shape, cell), sink, f64::INFINITY));
        graph
    }

    fn add(&mut self, from: usize, to: usize, room: f64) {
        for (from, to, room) in [(from, to, room), (to, from, 0.0)] {
            self.leaving[from].push(self.heads.len());
            self.heads.push(to);
            self.room.push(room);
        }
    }

    /// Fills shortest paths until none has room, and returns the flow.
    fn send_all_flow(&mut self, spared: &Mask, control: &Control) -> Result<f64> {
        let mut total = 0.0;
        let mut paths = 0;
        while let Some(arcs) = self.shortest_path(|arc| self.room[arc] > 0.0) {
            // The paths left are unknown, so progress only ever approaches the end.
            control.advance("sending flow", paths, paths + self.shape.cols())?;
            paths += 1;
            let amount = arcs.iter().map(|&arc| self.room[arc]).fold(f64::INFINITY, f64::min);
            for &arc in &arcs {
                self.room[arc] -= amount;
                self.room[arc ^ 1] += amount;
            }
            total += amount;
            if total.is_infinite() {
                return Err(Error::overflow());
            }
            control.detail(|| {
                let path = self.cells_along(&arcs);
                let load = |&cell: &Cell| (cell, self.room[self.through[self.shape.index(cell)] ^ 1]);
                let loads = path.iter().filter(|&&cell| !spared.contains(cell)).map(load).collect();
                Detail::Augmented { path, amount, total, loads, diverts: !arcs.iter().all(|&arc| is_forward(arc)) }
            });
        }
        Ok(total)
    }

    /// The arc by which a breadth-first search from the source enters each node. It stops at the sink.
    fn search(&self, is_open: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        let mut entered_by = vec![None; self.leaving.len()];
        let mut waiting = VecDeque::from([self.source]);
        while let Some(node) = waiting.pop_front().filter(|_| entered_by[self.sink].is_none()) {
            for &arc in &self.leaving[node] {
                let next = self.heads[arc];
                if is_open(arc) && next != self.source && entered_by[next].is_none() {
                    entered_by[next] = Some(arc);
                    waiting.push_back(next);
                }
            }
        }
        entered_by
    }

    /// The fewest open arcs that lead from the source to the sink, in order.
    fn shortest_path(&self, is_open: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let entered_by = self.search(is_open);
        let back = std::iter::successors(Some(entered_by[self.sink]?), |&arc| entered_by[self.heads[arc ^ 1]]);
        let mut arcs: Vec<usize> = back.collect();
        arcs.reverse();
        Some(arcs)
    }

    fn cells_along(&self, arcs: &[usize]) -> Vec<Cell> {
        let nodes = arcs.iter().map(|&arc| self.heads[arc]).filter(|&node| node != self.sink);
        let mut cells: Vec<Cell> = nodes.map(|node| self.shape.cell(node / 2)).collect();
        cells.dedup();
        cells
    }
}
