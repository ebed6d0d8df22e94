//! The indices of a network that is given as arrays.

use landbridge::{ImportanceOptions, Index, LinkGraph, centrality};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::runner::Runner;

/// A network of no more nodes is ranked in a moment.
const FEW_NODES: usize = 32;

/// `indices` is the threshold, the dispersal cost and its probability. Losses have a row of three parts for each node.
#[pyfunction]
pub fn importance<'py>(
    weights: PyReadonlyArray1<'py, f64>,
    costs: PyReadonlyArray2<'py, f64>,
    indices: (Option<f64>, Option<f64>, f64),
    with_centrality: bool,
    runner: Runner,
) -> PyResult<Bound<'py, PyDict>> {
    let py = weights.py();
    let (weights, costs, (threshold, dispersal, probability)) = (weights.to_vec()?, costs.as_slice()?, indices);
    let options = ImportanceOptions::default().with_threshold(threshold).with_dispersal(dispersal);
    let (found, central) = runner.run(py, weights.len() <= FEW_NODES, |control| {
        let links = costs.iter().filter(|cost| cost.is_finite()).count() / 2;
        let control = &control.holding((links * size_of::<(usize, usize, f64)>()) as u64);
        control.reserve(0)?;
        let graph = LinkGraph::from_matrix(weights, costs)?;
        let found = landbridge::importance(&graph, &options.with_probability(probability), control)?;
        Ok((found, with_centrality.then(|| centrality(&graph, control)).transpose()?))
    })?;

    let with_losses = |index: Index| {
        let parts = index.losses.iter().flatten().flat_map(|loss| [loss.intra, loss.flux, loss.connector]);
        let parts = PyArray1::from_iter(py, parts);
        Ok::<_, PyErr>((index.value, parts.reshape([parts.len()? / 3, 3])?))
    };
    let figures = PyDict::new(py);
    figures.set_item("components", found.components)?;
    figures.set_item("iic", found.iic.map(with_losses).transpose()?)?;
    figures.set_item("pc", found.pc.map(with_losses).transpose()?)?;
    figures.set_item("centrality", central.map(|central| PyArray1::from_vec(py, central.nodes)))?;
    Ok(figures)
}
