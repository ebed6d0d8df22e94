//! The method for passages one cell wide, as in a maze: a sparse Cholesky factoring in minimum-degree order.
//!
//! Such a circuit is nearly a tree, so its factor is hardly larger than itself. Nested dissection would fill dense
//! fronts for it, and multigrid converges slowly along it.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::linalg::cholesky::{LltRef, SymbolicCholesky, SymmetricOrdering, factorize_symbolic_cholesky};
use faer::sparse::{SparseColMatRef, SymbolicSparseColMatRef};
use faer::{Conj, MatMut, Par, Side};

use super::solve::{Problem, System};
use crate::grid::{bytes_of, zeroed};
use crate::{Control, Result};

/// A factor with more entries for each node is no longer the quickest way.
const MOST_ENTRIES: usize = 10;
/// What the matrix, its ordering and such a factor take.
const BYTES_PER_NODE: u64 = 300;

pub(super) struct ThinFactor {
    /// The node of each row.
    nodes: Vec<u32>,
    pattern: SymbolicCholesky<u32>,
    values: Vec<f64>,
}

impl ThinFactor {
    /// `None` if the factor is not thin, or rounding breaks it.
    pub fn new(system: System, control: &Control) -> Result<Option<Self>> {
        let network = system.network;
        control.reserve(BYTES_PER_NODE * system.unknowns() as u64 + network.vector_bytes())?;
        control.advance("factoring", 0, 2)?;
        let nodes = Vec::from_iter((0..network.len() as u32).filter(|&node| system.unknown[node as usize]));
        let mut row_of: Vec<u32> = zeroed(network.len());
        (0..).zip(&nodes).for_each(|(row, &node)| row_of[node as usize] = row);

        let (mut starts, mut rows, mut entries) = (vec![0], Vec::new(), Vec::new());
        for (col, &node) in (0..).zip(&nodes) {
            let mut sum = network.leak(node as usize);
            network.for_neighbours(node as usize, |other, conductance| {
                sum += conductance;
                if system.unknown[other] && other < node as usize {
                    rows.push(row_of[other]);
                    entries.push(-conductance);
                }
            });
            rows.push(col);
            entries.push(sum);
            starts.push(rows.len() as u32);
        }
        let upper = SymbolicSparseColMatRef::new_unsorted_checked(nodes.len(), nodes.len(), &starts, None, &rows);
        let pattern = factorize_symbolic_cholesky(upper, Side::Upper, SymmetricOrdering::Amd, Default::default());
        let is_thin = |pattern: &SymbolicCholesky<u32>| pattern.len_val() <= MOST_ENTRIES * nodes.len();
        let Some(pattern) = pattern.ok().filter(is_thin) else { return Ok(None) };

        control.advance("factoring", 1, 2)?;
        let mut values = zeroed(pattern.len_val());
        let mut scratch = MemBuffer::new(pattern.factorize_numeric_llt_scratch::<f64>(Par::Seq, Default::default()));
        let (matrix, stack) = (SparseColMatRef::new(upper, &entries), MemStack::new(&mut scratch));
        let as_it_is = Default::default();
        let is_sound = pattern
            .factorize_numeric_llt(&mut values, matrix, Side::Upper, as_it_is, Par::Seq, stack, Default::default())
            .is_ok();
        Ok(is_sound.then_some(Self { nodes, pattern, values }))
    }

    pub fn bytes(&self) -> u64 {
        2 * bytes_of(&self.values) + 4 * bytes_of(&self.nodes)
    }

    /// Adds to each problem's voltages those that drive off the amperes that it has `left`.
    pub fn correct(&self, left: &[Vec<f64>], problems: &mut [Problem]) {
        let mut scratch = MemBuffer::new(self.pattern.solve_in_place_scratch::<f64>(1, Par::Seq));
        for (left, problem) in left.iter().zip(problems) {
            let mut values = Vec::from_iter(self.nodes.iter().map(|&node| left[node as usize]));
            let column = MatMut::from_column_major_slice_mut(&mut values, self.nodes.len(), 1);
            let factor = LltRef::new(&self.pattern, &self.values);
            factor.solve_in_place_with_conj(Conj::No, column, Par::Seq, MemStack::new(&mut scratch));
            self.nodes.iter().zip(values).for_each(|(&node, change)| problem.volts[node as usize] += change);
        }
    }
}
