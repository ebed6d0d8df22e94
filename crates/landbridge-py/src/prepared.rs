//! A grid that has been read, with everything that it borrows.

use std::path::PathBuf;

use landbridge::Control;
use landbridge_study::disk::Disk;
use landbridge_study::{Answer, Map, Options, Question, Result, Routers, Study};
use ouroboros::self_referencing;

use crate::input::Input;
use crate::runner::Runner;

/// The values, and any cost layer.
pub struct Inputs {
    pub values: Input,
    pub costs: Option<Input>,
}

impl Inputs {
    pub fn map(&self, options: Options, control: &Control) -> Result<Map<'_>> {
        let name = self.values.path().map_or("the grid".into(), |path| path.to_string_lossy());
        Map::open(&name, self.values.source(), self.costs.as_ref().map(Input::source), options, &Disk, control)
    }
}

#[self_referencing]
pub struct Prepared {
    pub runner: Runner,
    /// The files read, which `save` must not replace.
    pub files: Vec<PathBuf>,
    inputs: Inputs,
    #[borrows(inputs)]
    #[covariant]
    pub map: Map<'this>,
    #[borrows(map)]
    #[covariant]
    pub study: Study<'this>,
    #[borrows(study)]
    #[not_covariant]
    routers: Routers<'this>,
}

impl Prepared {
    /// `bytes_a_cell` is what a first question will take.
    pub fn of(inputs: Inputs, options: Options, runner: Runner, bytes_a_cell: u64, control: &Control) -> Result<Self> {
        let rasters = [Some(&inputs.values), inputs.costs.as_ref()].into_iter().filter_map(|input| input?.path());
        Self::try_new(
            runner,
            rasters.chain(options.files()).map(PathBuf::from).collect(),
            inputs,
            |inputs| inputs.map(options, control),
            |map| Study::new(map, bytes_a_cell, control),
            |_| Ok(Routers::default()),
        )
    }

    /// Answers with the memory that earlier routes left.
    pub fn ask_again(&self, question: &Question, control: &Control) -> Result<Answer> {
        self.with(|this| this.study.ask_again(question, this.routers, control))
    }
}
