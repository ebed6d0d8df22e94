//! Checks a pair's voltages against Kirchhoff's laws, cell by cell.

use super::{Checked, Judge, Verdict, require, verdict};
use crate::grid::{Cell, bytes_for};
use crate::union_find::{find, union};
use crate::{Average, Circuit, Control, Corners, Place, Result};

/// What a figure may be out by, as a share of itself, and the nodes' balance as a share of the ampere.
const TOLERANCE: f64 = 1e-5;

/// What somebody says of one ampere between two places. The fields are those of [`PairCurrent`](crate::PairCurrent).
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct CurrentClaim<'a> {
    /// The effective resistance, or `None` if the places are not joined.
    pub resistance: Option<f64>,
    /// Each cell's voltage, with all the digits that it was found with. It may be empty if the places are not joined.
    pub voltage: &'a [f64],
    /// The greatest current of any cell, if that is claimed.
    pub max: Option<f64>,
}

impl<'a> CurrentClaim<'a> {
    /// A claim with these fields.
    pub fn new(resistance: Option<f64>, voltage: &'a [f64], max: Option<f64>) -> Self {
        Self { resistance, voltage, max }
    }
}

/// Checks that the voltages drive one ampere from one place to the other, and that every other node balances.
///
/// Only one set of voltages does so, so this proves the resistance.
pub fn verify_current(
    circuit: &Circuit,
    from: &Place,
    to: &Place,
    claim: &CurrentClaim,
    control: &Control,
) -> Result<Verdict> {
    circuit.check([from, to], control)?;
    control.reserve(bytes_for::<[f64; 4]>(circuit.terrain.shape().size()))?;
    verdict(Wiring { judge: Judge { terrain: circuit.terrain, control }, circuit }.check(from, to, claim))
}

struct Wiring<'a> {
    judge: Judge<'a>,
    circuit: &'a Circuit<'a>,
}

impl Wiring<'_> {
    fn is_node(&self, cell: Cell) -> bool {
        self.judge.terrain.cost(cell).is_finite() && self.circuit.within.is_none_or(|within| within.contains(cell))
    }

    /// The resistance of the step between two cells that touch, if there is one.
    fn resistance(&self, a: Cell, b: Cell) -> Option<f64> {
        let terrain = self.judge.terrain;
        let is_diagonal = a.span(b) == 2;
        let passed = [Cell::new(a.row, b.col), Cell::new(b.row, a.col)];
        let blocked = passed.into_iter().filter(|&cell| terrain.barriers().contains(cell)).count();
        let is_shut = matches!((terrain.moves().corners, blocked), (Corners::Avoid, 1..) | (Corners::Graze, 2));
        if !self.is_node(a) || !self.is_node(b) || is_diagonal && is_shut {
            return None;
        }
        let (a, b) = (terrain.cost(a), terrain.cost(b));
        let is_by_conductance = self.circuit.average == Average::Conductance && a > 0.0 && b > 0.0;
        let mean = if is_by_conductance { 2.0 / (1.0 / a + 1.0 / b) } else { a.midpoint(b) };
        Some(if is_diagonal { mean * std::f64::consts::SQRT_2 } else { mean })
    }

    /// Calls `visit` once for each step, with its cells' indices and its resistance.
    fn for_steps(&self, mut visit: impl FnMut(usize, usize, f64)) -> Checked {
        let shape = self.judge.terrain.shape();
        for row in 0..shape.rows() {
            self.judge.control.advance("verifying", row, shape.rows())?;
            for a in (0..shape.cols()).map(|col| Cell::new(row, col)) {
                for b in self.judge.touching(a).filter(|&b| b > a) {
                    if let Some(resistance) = self.resistance(a, b) {
                        visit(shape.index(a), shape.index(b), resistance);
                    }
                }
            }
        }
        Ok(())
    }

    /// For each cell, the first cell of its node and the first that it is joined to.
    fn nodes_and_components(&self, ends: [&Place; 2]) -> Checked<[Vec<u32>; 2]> {
        let (terrain, shape) = (self.judge.terrain, self.judge.terrain.shape());
        let mut nodes: Vec<_> = (0..shape.size() as u32).collect();
        let mut tie = |cells: &mut dyn Iterator<Item = Cell>| {
            let members: Vec<_> =
                cells.filter(|&cell| self.is_node(cell)).map(|cell| shape.index(cell) as u32).collect();
            members.windows(2).for_each(|pair| _ = union(&mut nodes, pair[0], pair[1]));
        };
        self.circuit.shorts.iter().chain(ends).for_each(|place| tie(&mut place.cells()));
        if let Some(portals) = terrain.portals() {
            for group in 0..portals.group_count() {
                tie(&mut portals.members(group).iter().map(|&index| shape.cell(index as usize)));
            }
        }
        let mut components = nodes.clone();
        self.for_steps(|a, b, resistance| {
            union(&mut components, a as u32, b as u32);
            if resistance == 0.0 {
                union(&mut nodes, a as u32, b as u32);
            }
        })?;
        Ok([nodes, components].map(|mut parents| (0..parents.len() as u32).map(|at| find(&mut parents, at)).collect()))
    }

    fn check(&self, from: &Place, to: &Place, claim: &CurrentClaim) -> Checked {
        let (shape, volts) = (self.judge.terrain.shape(), claim.voltage);
        let [nodes, components] = self.nodes_and_components([from, to])?;
        let node_of =
            |place: &Place| Some(nodes[shape.index(place.cells().find(|&cell| self.is_node(cell))?)] as usize);
        let ends = node_of(from).zip(node_of(to)).filter(|&(source, ground)| components[source] == components[ground]);
        require!(ends.is_some() || claim.resistance.is_none(), "the places are not joined");
        require!(ends.is_none() || claim.resistance.is_some(), "the places are joined");
        let (Some((source, ground)), Some(resistance)) = (ends, claim.resistance) else {
            require!(claim.max.is_none_or(|max| max == 0.0), "no current flows between places that are not joined");
            return Ok(());
        };
        require!(volts.len() == shape.size(), "there are {} voltages for a grid of {shape}", volts.len());
        for (at, cell) in shape.cells().enumerate() {
            let is_joined = components[at] == components[ground];
            require!(is_joined || volts[at].is_nan(), "{cell} has a voltage, but is not joined to the ground");
            require!(!is_joined || volts[at].is_finite(), "{cell} is joined to the ground, but has no voltage");
            let first = nodes[at] as usize;
            require!(
                !is_joined || volts[at] == volts[first],
                "{cell} and {} are one node at two voltages",
                shape.cell(first)
            );
        }
        require!(volts[ground] == 0.0, "the ground is at {} volts", volts[ground]);
        let is_near = |claimed: f64, found: f64| (claimed - found).abs() <= TOLERANCE * found;
        require!(is_near(resistance, volts[source]), "the voltages give the resistance {}", volts[source]);

        // For each node: what leaves it, what enters it, and how far the voltages' last digits could move those.
        let mut flows = vec![[0.0; 3]; shape.size()];
        self.for_steps(|a, b, resistance| {
            if nodes[a] != nodes[b] && components[a] == components[ground] {
                let (high, low) = if volts[a] > volts[b] { (a, b) } else { (b, a) };
                for (side, end) in [high, low].into_iter().enumerate() {
                    flows[nodes[end] as usize][side] += (volts[high] - volts[low]) / resistance;
                    flows[nodes[end] as usize][2] += 4.0 * f64::EPSILON * volts[high].abs() / resistance;
                }
            }
        })?;
        let (mut squares, mut worst) = (0.0, (0.0, 0));
        for (node, [leaving, entering, rounding]) in flows.iter().enumerate() {
            let fed = f64::from(i8::from(node == source) - i8::from(node == ground));
            let imbalance = (leaving - entering - fed).abs();
            squares += (imbalance - rounding.min(TOLERANCE)).max(0.0).powi(2);
            worst = if imbalance > worst.0 { (imbalance, node) } else { worst };
        }
        let (amperes, cell) = (worst.0, shape.cell(worst.1));
        require!(
            squares.sqrt() <= TOLERANCE,
            "the currents do not balance: at {cell} they are {amperes:.1e} amperes out"
        );
        let max = flows.iter().fold(0.0, |max, flow| flow[0].max(flow[1]).max(max));
        require!(claim.max.is_none_or(|claimed| is_near(claimed, max)), "the greatest current is {max}");
        Ok(())
    }
}
