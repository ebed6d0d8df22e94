//! A grid that has been read, with everything that it borrows.

use std::path::PathBuf;

use landbridge::Control;
use landbridge_study::disk::Disk;
use landbridge_study::{Map, Options, Result, Routers, Study};
use ouroboros::self_referencing;
use pyo3::FromPyObject;

use crate::input::Input;
use crate::runner::Runner;

/// Any layer of costs, and any of heights that has no path.
#[derive(Default, FromPyObject)]
pub struct Layers(pub Option<Input>, pub Option<Input>);

/// The values, and the layers beside them.
pub struct Inputs {
    pub values: Input,
    pub layers: Layers,
}

impl Inputs {
    pub fn map(&self, options: Options, control: &Control) -> Result<Map<'_>> {
        let name = self.values.path().map_or("the grid".into(), |path| path.to_string_lossy());
        let Layers(costs, heights) = &self.layers;
        let map = Map::open(&name, self.values.source(), costs.as_ref().map(Input::source), options, &Disk, control)?;
        match heights {
            Some(heights) => map.with_heights(&heights.source(), control),
            None => Ok(map),
        }
    }
}

#[self_referencing]
pub struct Prepared {
    pub runner: Runner,
    /// The files read, which `save` must not replace.
    pub files: Vec<PathBuf>,
    pub routers: Routers,
    inputs: Inputs,
    #[borrows(inputs)]
    #[covariant]
    pub map: Map<'this>,
    #[borrows(map)]
    #[covariant]
    pub study: Study<'this>,
}

impl Prepared {
    /// `bytes_a_cell` is what a first question will take.
    pub fn of(inputs: Inputs, options: Options, runner: Runner, bytes_a_cell: u64, control: &Control) -> Result<Self> {
        let Layers(costs, heights) = &inputs.layers;
        let rasters =
            [Some(&inputs.values), costs.as_ref(), heights.as_ref()].into_iter().filter_map(|input| input?.path());
        Self::try_new(
            runner,
            rasters.chain(options.files()).map(PathBuf::from).collect(),
            Routers::default(),
            inputs,
            |inputs| inputs.map(options, control),
            |map| Study::new(map, bytes_a_cell, control),
        )
    }
}
