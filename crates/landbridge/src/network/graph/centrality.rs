//! Current-flow centrality (Brandes and Fleischer 2005).
//!
//! By reciprocity, the voltages that one ampere between a link's ends gives are also the voltages across that link when
//! an ampere enters at each node. So the link's current for a pair is its conductance times the difference of two of
//! them, and sorting them sums that over all pairs. One factoring of a component's Laplacian serves all its links.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::linalg::cholesky::{LltRef, SymbolicCholesky, SymmetricOrdering, factorize_symbolic_cholesky};
use faer::sparse::{SparseColMat, Triplet};
use faer::{Conj, MatMut, Par, Side};

use super::LinkGraph;
use crate::grid::bytes_for;
use crate::network::workers::Jobs;
use crate::{Control, Error, Result, Setting, message};

/// No link resists less than this share of the most costly one.
const LEAST_RESISTANCE: f64 = 1e-9;
/// Beside a conductance above this, rounding loses much of the others at its nodes, so each solve is refined once.
const STIFF: f64 = 1e5;
/// The currents that are solved for at once.
const BATCH: usize = if cfg!(test) { 3 } else { 16 };
/// A component whose inverse takes no more is solved once for each node, and not for each link.
const BYTES_OF_A_SMALL_INVERSE: u64 = if cfg!(test) { 1 } else { 64 << 20 };
/// About what solving and sorting take for each link and node.
const SECONDS_A_VOLTAGE: f64 = 3e-8;

/// The answer of [`centrality`]: amperes, summed over pairs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Centrality {
    /// Through each node. A pair's own two nodes count 1.
    pub nodes: Vec<f64>,
    /// Through each link, in the graph's order.
    pub links: Vec<f64>,
}

/// Takes each link as a resistor of its cost, passes one ampere between each pair of joined nodes, and sums the current.
///
/// Each pair counts once, and weights are not used. A link that costs under 10<sup>-9</sup> of the most costly, as a
/// free one does, counts as that. Time is about that of sorting the nodes once for each link.
///
/// ```
/// use landbridge::{Control, LinkGraph, centrality};
///
/// let chain = LinkGraph::new(vec![1.0; 3], [(0, 1, 5.0), (1, 2, 5.0)])?;
/// let found = centrality(&chain, &Control::default())?;
/// assert_eq!(Vec::from_iter(found.nodes.iter().map(|amperes| amperes.round())), [2.0, 3.0, 2.0]);
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("Centrality Mapper", "current-flow betweenness", "random-walk betweenness"))]
pub fn centrality(graph: &LinkGraph, control: &Control) -> Result<Centrality> {
    control.reserve(bytes_for::<[f64; 8]>(graph.weights.len() + graph.links.len()))?;
    let (component_of, count) = graph.components(f64::INFINITY);
    let mut circuits = vec![Circuit::default(); count];
    let mut positions = Vec::with_capacity(component_of.len());
    for &component in &component_of {
        positions.push(circuits[component as usize - 1].nodes);
        circuits[component as usize - 1].nodes += 1;
    }
    let dearest = graph.links.iter().map(|link| link.2).fold(0.0, f64::max);
    for (link, &(from, to, cost)) in graph.links.iter().enumerate() {
        let conductance = if dearest > 0.0 { 1.0 / (cost / dearest).max(LEAST_RESISTANCE) } else { 1.0 };
        let resistor = Resistor { link, ends: [positions[from], positions[to]], conductance };
        circuits[component_of[from] as usize - 1].resistors.push(resistor);
    }
    let voltages: f64 = circuits.iter().map(|circuit| circuit.nodes as f64 * circuit.resistors.len() as f64).sum();
    let job = format!("the centrality of {} links", graph.links.len());
    let remedy = message!(Setting::new("no_centrality"), " leaves it out");
    crate::network::warn_if_long(voltages * SECONDS_A_VOLTAGE, &job, remedy, control);

    let mut links = vec![0.0; graph.links.len()];
    for circuit in circuits.iter().filter(|circuit| circuit.nodes > 1) {
        for (resistor, amperes) in circuit.resistors.iter().zip(circuit.currents(control)?) {
            links[resistor.link] = amperes;
        }
    }
    // Half of what a node's links carry flows in. For its own pairs that is half an ampere, and they count a whole one.
    let own_pairs = |&component: &u32| (circuits[component as usize - 1].nodes - 1) as f64 / 2.0;
    let mut nodes = Vec::from_iter(component_of.iter().map(own_pairs));
    for (&(from, to, _), amperes) in graph.links.iter().zip(&links) {
        nodes[from] += amperes / 2.0;
        nodes[to] += amperes / 2.0;
    }
    Ok(Centrality { nodes, links })
}

#[derive(Clone, Copy)]
struct Resistor {
    link: usize,
    ends: [usize; 2],
    conductance: f64,
}

/// A connected component. Its first node is tied to ground, which carries nothing when the amperes add up to 0.
#[derive(Clone, Default)]
struct Circuit {
    nodes: usize,
    resistors: Vec<Resistor>,
}

impl Circuit {
    const TO_GROUND: f64 = 1.0;

    /// Each resistor's current, summed over pairs.
    fn currents(&self, control: &Control) -> Result<Vec<f64>> {
        let (count, factor) = (self.nodes, Factor::of(self, control)?);
        let control = &control.holding(bytes_for::<f64>(2 * factor.values.len()));
        let bytes_a_thread = 4 * bytes_for::<[f64; BATCH]>(count);
        control.reserve(bytes_a_thread)?;
        let jobs = |stage, columns: usize| Jobs { stage, count: columns.div_ceil(BATCH), bytes_a_thread };

        let bytes_of_inverse = count as u64 * bytes_for::<f64>(count);
        let is_small = bytes_of_inverse <= BYTES_OF_A_SMALL_INVERSE.max(bytes_for::<Resistor>(self.resistors.len()));
        let from_each_node = |(): &mut (), batch: usize| {
            let nodes = batch * BATCH..count.min((batch + 1) * BATCH);
            Ok(factor.voltages(nodes.map(|node| [node, 0])))
        };
        let inverse = match is_small && control.reserve(bytes_of_inverse + bytes_a_thread).is_ok() {
            true => Some(jobs("solving the circuit", count).run(control, || (), from_each_node)?),
            false => None,
        };

        let sum_batch = |(): &mut (), batch: usize| {
            let resistors = &self.resistors[batch * BATCH..self.resistors.len().min((batch + 1) * BATCH)];
            let mut voltages = match &inverse {
                Some(inverse) => {
                    let column = |node: usize| &inverse[node / BATCH][node % BATCH * count..][..count];
                    let across = |it: &Resistor| column(it.ends[0]).iter().zip(column(it.ends[1])).map(|(a, b)| a - b);
                    resistors.iter().flat_map(across).collect()
                }
                None => factor.voltages(resistors.iter().map(|resistor| resistor.ends)),
            };
            let each = resistors.iter().zip(voltages.chunks_mut(count));
            Ok(Vec::from_iter(each.map(|(resistor, voltages)| resistor.conductance * sum_of_differences(voltages))))
        };
        Ok(jobs("summing the currents", self.resistors.len()).run(control, || (), sum_batch)?.concat())
    }
}

/// The sum over all pairs of the size of their difference. Each gap in the sorted values counts for the pairs across it.
fn sum_of_differences(values: &mut [f64]) -> f64 {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    values.iter_mut().for_each(|value| *value = (*value - least).abs());
    // Numbers of 0 or more sort as their bits do, and those sort quicker.
    bytemuck::cast_slice_mut::<f64, u64>(values).sort_unstable();
    let gaps = values.windows(2).zip(1..);
    gaps.map(|(pair, below): (_, usize)| (pair[1] - pair[0]) * below as f64 * (values.len() - below) as f64).sum()
}

/// The Cholesky factor of a circuit's Laplacian. It is made and used on one thread, so that threads cannot change a sum.
struct Factor<'a> {
    circuit: &'a Circuit,
    pattern: SymbolicCholesky<u32>,
    values: Vec<f64>,
    is_stiff: bool,
}

impl<'a> Factor<'a> {
    fn of(circuit: &'a Circuit, control: &Control) -> Result<Self> {
        control.reserve(bytes_for::<[f64; 16]>(circuit.nodes + circuit.resistors.len()))?;
        let mut diagonal = vec![0.0; circuit.nodes];
        diagonal[0] = Circuit::TO_GROUND;
        let mut entries = Vec::with_capacity(circuit.nodes + circuit.resistors.len());
        for &Resistor { ends: [a, b], conductance, .. } in &circuit.resistors {
            entries.push(Triplet::new(a.min(b) as u32, a.max(b) as u32, -conductance));
            diagonal[a] += conductance;
            diagonal[b] += conductance;
        }
        entries.extend((0..).zip(diagonal).map(|(node, sum)| Triplet::new(node, node, sum)));
        let laplacian = SparseColMat::try_new_from_triplets(circuit.nodes, circuit.nodes, &entries).map_err(failed)?;
        let pattern =
            factorize_symbolic_cholesky(laplacian.symbolic(), Side::Upper, SymmetricOrdering::Amd, Default::default())
                .map_err(failed)?;

        let scratch = pattern.factorize_numeric_llt_scratch::<f64>(Par::Seq, Default::default());
        control.reserve(bytes_for::<f64>(2 * pattern.len_val()) + scratch.size_bytes() as u64)?;
        let mut values = vec![0.0; pattern.len_val()];
        let (matrix, mut scratch) = (laplacian.as_ref(), MemBuffer::new(scratch));
        let (stack, as_it_is) = (MemStack::new(&mut scratch), Default::default());
        pattern
            .factorize_numeric_llt(&mut values, matrix, Side::Upper, as_it_is, Par::Seq, stack, Default::default())
            .map_err(failed)?;
        let is_stiff = circuit.resistors.iter().any(|resistor| resistor.conductance > STIFF);
        Ok(Self { circuit, pattern, values, is_stiff })
    }

    /// For each pair in turn, every node's voltage when one ampere flows from its first node to its second.
    fn voltages(&self, pairs: impl ExactSizeIterator<Item = [usize; 2]>) -> Vec<f64> {
        let count = self.circuit.nodes;
        let mut amperes = vec![0.0; count * pairs.len()];
        for ([from, to], amperes) in pairs.zip(amperes.chunks_mut(count)) {
            amperes[from] += 1.0;
            amperes[to] -= 1.0;
        }
        if !self.is_stiff {
            return self.solve(amperes);
        }
        let mut voltages = self.solve(amperes.clone());
        for (left, voltages) in amperes.chunks_mut(count).zip(voltages.chunks(count)) {
            left[0] -= Circuit::TO_GROUND * voltages[0];
            for &Resistor { ends: [a, b], conductance, .. } in &self.circuit.resistors {
                let flow = conductance * (voltages[a] - voltages[b]);
                left[a] -= flow;
                left[b] += flow;
            }
        }
        voltages.iter_mut().zip(self.solve(amperes)).for_each(|(voltage, more)| *voltage += more);
        voltages
    }

    fn solve(&self, mut amperes: Vec<f64>) -> Vec<f64> {
        let (count, columns) = (self.circuit.nodes, amperes.len() / self.circuit.nodes);
        let mut scratch = MemBuffer::new(self.pattern.solve_in_place_scratch::<f64>(columns, Par::Seq));
        let sides = MatMut::from_column_major_slice_mut(&mut amperes, count, columns);
        let factor = LltRef::new(&self.pattern, &self.values);
        factor.solve_in_place_with_conj(Conj::No, sides, Par::Seq, MemStack::new(&mut scratch));
        amperes
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("the circuit of the links cannot be solved: {cause}"))
}
