//! The coarsest level, which is small enough to eliminate as one dense front.

use super::Level;
use super::graph::{Graph, Shared};
use crate::current::direct::Dense;
use crate::current::flows::sum_of;
use crate::{Control, Result};

pub(super) struct Coarsest {
    /// As [`Dense::eliminate`] writes them.
    factors: Vec<f64>,
}

impl Coarsest {
    pub const MOST_NODES: usize = if cfg!(test) { 3 } else { 150 };

    pub fn new(graph: &Graph, control: &Control) -> Result<Self> {
        let len = graph.len();
        let mut dense = Dense::new(len);
        for node in 0..len {
            let column = dense.column_mut(node);
            column[len] = graph.leak(node).into();
            graph.for_neighbours(node, |other, conductance| column[other] += f64::from(conductance));
        }
        let mut factors = vec![0.0; len * (len + 1) / 2];
        dense.eliminate(len, &mut factors, control)?;
        Ok(Self { factors })
    }

    pub fn solve(&self, amperes: &Shared, volts: &Shared) {
        let len = amperes.len();
        let mut values: Vec<f64> = (0..len).map(|node| amperes.get(node).into()).collect();
        let shares = |pivot: usize| &self.factors[pivot * (2 * len + 1 - pivot) / 2..][..len - pivot];
        for pivot in 0..len {
            let held = values[pivot];
            values[pivot + 1..].iter_mut().zip(&shares(pivot)[1..]).for_each(|(later, share)| *later += share * held);
        }
        for pivot in (0..len).rev() {
            values[pivot] = sum_of(shares(pivot), &values[pivot..], |share, value| share * value);
            volts.set(pivot, values[pivot] as f32);
        }
    }
}
