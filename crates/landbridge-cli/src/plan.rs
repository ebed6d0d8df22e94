//! One question, from its flags to its files and standard output.

use std::path::{Path, PathBuf};

use landbridge_io::{Outputs, Raster, read_pairs};
use landbridge_study::questions::{Route, Routes};
use landbridge_study::{Answer, Error, Format, Method, Options, Question, Result, Study, Where, disk};

use crate::console::spell;
use crate::flags::Common;
use crate::session::Session;

/// All that a question's flags settle before any work starts.
pub struct Plan {
    pub common: Common,
    pub options: Options,
    pub wanted: Wanted,
    /// The files to write beside the answer, each by the name of its flag.
    pub extra_outputs: Vec<(&'static str, PathBuf)>,
    /// The solver to watch, for `explain`.
    pub method: Option<Method>,
}

/// A question, or what is known of it before any file is read.
pub enum Wanted {
    Question(Question),
    /// A route, whose ends the input itself may give.
    Route {
        from: Option<Where>,
        to: Option<Where>,
        budget: Option<f64>,
    },
    Pairs {
        path: PathBuf,
        budget: Option<f64>,
    },
}

impl Plan {
    pub fn new(common: Common, question: Question) -> Self {
        let options = common.options();
        Self { common, options, wanted: Wanted::Question(question), extra_outputs: Vec::new(), method: None }
    }

    /// Tells whether there is a solution.
    pub fn carry_out(&self, session: &Session) -> Result<bool> {
        let control = &session.control;
        let mut outputs = self.outputs()?;
        let map = session.open(&self.common.input.path, self.options.clone())?;
        disk::check_outputs(&self.paths(), &outputs, &map)?;
        let question = self.question(map.raster())?;
        let study = Study::new(&map, question.bytes_a_cell(), control)?;
        session.interrupt.catch()?;

        let answer = match self.method {
            Some(method) => study.explain(&question, method, control)?,
            None => study.ask(&question, control)?,
        };
        if answer.was_interrupted() {
            session.interrupt.clear();
        }
        for path in &self.common.outputs {
            disk::save(&study, &answer, path, session.typed, &mut outputs, control)?;
        }
        for (name, path) in &self.extra_outputs {
            disk::save_extra(&study, &answer, name, path, &mut outputs, control)?;
        }
        let notes = map.reading_notes().chain(answer.notes());
        session.finish(outputs, notes, &answer.json(), || self.words(&study, &answer))?;
        Ok(answer.is_solved())
    }

    fn outputs(&self) -> Result<Outputs> {
        self.common.outputs.iter().try_for_each(|path| Format::of(path).map(drop))?;
        self.extra_outputs.iter().try_for_each(|(name, path)| disk::check_extra(name, path))?;
        let asked: Vec<&Path> = match &self.wanted {
            Wanted::Question(question) => question.files().collect(),
            Wanted::Route { from, to, .. } => from.iter().chain(to).filter_map(Where::file).collect(),
            Wanted::Pairs { path, .. } => vec![path],
        };
        let inputs = self.options.files().chain(asked).chain([&*self.common.input.path]);
        Outputs::new(self.paths(), inputs)
    }

    fn paths(&self) -> Vec<&PathBuf> {
        self.common.outputs.iter().chain(self.extra_outputs.iter().map(|(_, path)| path)).collect()
    }

    fn question(&self, raster: Option<&Raster>) -> Result<Question> {
        let end = |typed: &Option<Where>, own: Option<landbridge::Cell>, flag: &str| {
            let place = typed.clone().or(own.map(Where::from));
            place.ok_or_else(|| Error::Input(format!("route needs {flag} PLACE, or --pairs FILE")))
        };
        Ok(match &self.wanted {
            Wanted::Question(question) => question.clone(),
            Wanted::Route { from, to, budget } => Question::Route(Route {
                from: end(from, raster.and_then(Raster::start), "--from")?,
                to: end(to, raster.and_then(Raster::target), "--to")?,
                budget: *budget,
            }),
            Wanted::Pairs { path, budget } => Question::Routes(Routes {
                pairs: read_pairs(path)?.into_iter().map(|(from, to)| [from.into(), to.into()]).collect(),
                budget: *budget,
            }),
        })
    }

    /// The summary, under a small grid's drawing, or under the steps unless a file has them.
    fn words(&self, study: &Study, answer: &Answer) -> String {
        let above = match self.method {
            Some(_) => answer.steps().filter(|_| self.common.outputs.is_empty()).map(|steps| steps + "\n"),
            None => answer.sketch(study),
        };
        Vec::from_iter(above.into_iter().chain([spell(&answer.summary(study))])).join("\n")
    }
}
