//! Every pair of large places, from one factoring.
//!
//! A pair holds its two places and leaves the others as ordinary ground, so each pair has its own matrix. But they all
//! differ only on the places' *rims*: the nodes that have a neighbour outside. So all other nodes are eliminated once,
//! which leaves a dense circuit among the rims (Kron reduction). Halving the places again and again then reaches each
//! pair, and pairs share all the eliminations above them.

use std::ops::Range;

use crate::current::choice;
use crate::current::direct::{Dense, Dissection, Factors, LANES};
use crate::current::flows::sum_of;
use crate::current::network::{NO_NODE, Network};
use crate::current::solve::System;
use crate::grid::{bytes_for, filled, zeroed};
use crate::{Control, Error, Result};

/// The earlier place, which is at 0 volts, and the later, which is at 1.
pub(super) type Pair = (usize, usize);

pub(super) struct Rims {
    factors: Factors,
    /// Where each place's rim starts among all, and where the last ends.
    starts: Vec<usize>,
    whole: Circuit,
    bytes: u64,
}

impl Rims {
    /// `None` if places overlap, or if solving so many pairs one by one is quicker or alone fits the budget.
    pub fn if_quicker(network: &Network, places: &[Vec<u32>], pairs: usize, control: &Control) -> Result<Option<Self>> {
        let Some((nodes, starts)) = rims_of(network, places) else { return Ok(None) };
        let mut unknown = network.joined_to(nodes.iter().copied());
        nodes.iter().for_each(|&node| unknown[node as usize] = false);
        let system = System { network, unknown: &unknown };
        // The circuits of one descent, with their factors; and a batch of pairs.
        let working = 5 * nodes.len() as u64 * bytes_for::<f64>(nodes.len()) + LANES as u64 * network.vector_bytes();
        let control = &control.holding(working);
        let reduce = |dissection: Dissection| {
            let bytes = working + Factors::bytes(&dissection);
            let (factors, dense) = Factors::reducing(system, dissection, control)?;
            let whole = Circuit { dense, pivots: 0, factors: Vec::new(), positions: Vec::new() };
            Ok(Self { factors, starts, whole, bytes })
        };
        match choice::dissection_keeping(system, nodes, pairs, working, control)
            .and_then(|it| it.map(reduce).transpose())
        {
            Err(Error::Memory { .. }) => Ok(None),
            rims => rims,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Hands on each wanted pair, with the voltage of every node.
    pub fn for_each_pair(
        &self,
        is_wanted: impl Fn(Pair) -> bool,
        mut take: impl FnMut(Pair, Vec<f64>) -> Result<()>,
        control: &Control,
    ) -> Result<()> {
        let (mut pairs, mut at_rims) = (Vec::new(), Vec::new());
        let mut finish = |pairs: &mut Vec<Pair>, at_rims: &mut Vec<Vec<f64>>| {
            let volts = self.factors.spread(&std::mem::take(at_rims));
            pairs.drain(..).zip(volts).try_for_each(|(pair, volts)| take(pair, volts))
        };
        let mut reach = |pair: Pair, descent: &Descent| {
            if is_wanted(pair) {
                let held =
                    [(pair.0, 0.0), (pair.1, 1.0)].map(|(place, volts)| vec![volts; self.size(&(place..place + 1))]);
                pairs.push(pair);
                at_rims.push(descent.voltages(held.concat()));
            }
            if pairs.len() == LANES { finish(&mut pairs, &mut at_rims) } else { Ok(()) }
        };
        let top = Descent { circuit: &self.whole, above: None };
        self.among(0..self.starts.len() - 1, &top, &mut reach, control)?;
        finish(&mut pairs, &mut at_rims)
    }

    /// The nodes in the rims of some places.
    fn size(&self, places: &Range<usize>) -> usize {
        self.starts[places.end] - self.starts[places.start]
    }

    /// Reaches each pair of some places, on a circuit of their rims alone.
    fn among(&self, places: Range<usize>, descent: &Descent, reach: &mut Reach, control: &Control) -> Result<()> {
        if places.len() < 2 {
            return Ok(());
        }
        let [first, second] = halves(&places);
        let (middle, end) = (self.size(&first), self.size(&places));
        for (half, other) in [(&first, middle..end), (&second, 0..middle)] {
            if half.len() > 1 {
                let circuit = descent.circuit.without(other, control)?;
                self.among(half.clone(), &descent.to(&circuit), reach, control)?;
            }
        }
        self.across([first, second], descent, reach, control)
    }

    /// Reaches each pair with a place on either side, on a circuit of both sides' rims.
    fn across(&self, sides: [Range<usize>; 2], descent: &Descent, reach: &mut Reach, control: &Control) -> Result<()> {
        let larger = usize::from(sides[1].len() > sides[0].len());
        if sides[larger].len() == 1 {
            return reach((sides[0].start, sides[1].start), descent);
        }
        let [first, second] = halves(&sides[larger]);
        let start = larger * self.size(&sides[0]);
        let (middle, end) = (start + self.size(&first), start + self.size(&sides[larger]));
        for (half, other) in [(first, middle..end), (second, start..middle)] {
            let (circuit, mut sides) = (descent.circuit.without(other, control)?, sides.clone());
            sides[larger] = half;
            self.across(sides, &descent.to(&circuit), reach, control)?;
        }
        Ok(())
    }
}

type Reach<'a> = dyn FnMut(Pair, &Descent) -> Result<()> + 'a;

fn halves(places: &Range<usize>) -> [Range<usize>; 2] {
    let middle = places.start.midpoint(places.end);
    [places.start..middle, middle..places.end]
}

/// The rims' nodes, place by place, and where each place's start. `None` if two places share a node.
fn rims_of(network: &Network, places: &[Vec<u32>]) -> Option<(Vec<u32>, Vec<usize>)> {
    let mut owners = filled(network.len(), NO_NODE);
    for (place, nodes) in (0..).zip(places) {
        if nodes.iter().any(|&node| std::mem::replace(&mut owners[node as usize], place) != NO_NODE) {
            return None;
        }
    }
    let is_on_rim = |&&node: &&u32| {
        let mut leads_out = false;
        network.for_neighbours(node as usize, |other, _| leads_out |= owners[other] != owners[node as usize]);
        leads_out
    };
    let (mut rims, mut starts) = (Vec::new(), vec![0]);
    for nodes in places {
        rims.extend(nodes.iter().filter(is_on_rim));
        starts.push(rims.len());
    }
    Some((rims, starts))
}

/// A dense circuit whose first nodes have been eliminated.
struct Circuit {
    dense: Dense,
    pivots: usize,
    /// As [`Dense::eliminate`] writes them.
    factors: Vec<f64>,
    /// Where each node is among those that were left in the circuit above.
    positions: Vec<usize>,
}

impl Circuit {
    /// The circuit among the nodes that are left, less some.
    fn without(&self, dropped: Range<usize>, control: &Control) -> Result<Self> {
        control.check()?;
        let (size, pivots) = (self.dense.size() - self.pivots, dropped.len());
        let positions = Vec::from_iter(dropped.clone().chain(0..dropped.start).chain(dropped.end..size));
        let mut dense = Dense::from_fn(size, |row, col| {
            let [a, b] = [row, col].map(|node| self.pivots + positions[node]);
            self.dense.column(a.min(b))[a.max(b)]
        });
        let mut factors = zeroed(pivots * (2 * size + 1 - pivots) / 2);
        dense.eliminate(pivots, &mut factors, control)?;
        Ok(Self { dense, pivots, factors, positions })
    }
}

/// A circuit, and those that it was reduced from.
struct Descent<'a> {
    circuit: &'a Circuit,
    above: Option<&'a Descent<'a>>,
}

impl<'a> Descent<'a> {
    fn to(&'a self, circuit: &'a Circuit) -> Self {
        Self { circuit, above: Some(self) }
    }

    /// The voltages on all the rims, from those of the nodes that are left.
    fn voltages(&self, left: Vec<f64>) -> Vec<f64> {
        let Some(above) = self.above else { return left };
        let Circuit { pivots, factors, positions, .. } = self.circuit;
        let (mut volts, mut factors) = ([vec![0.0; *pivots], left].concat(), &factors[..]);
        for pivot in (0..*pivots).rev() {
            let shares;
            (factors, shares) = factors.split_at(factors.len() - (volts.len() - pivot));
            volts[pivot] = sum_of(&shares[1..], &volts[pivot + 1..], |share, volts| share * volts);
        }
        let mut in_order = vec![0.0; volts.len()];
        positions.iter().zip(volts).for_each(|(&position, volts)| in_order[position] = volts);
        above.voltages(in_order)
    }
}
