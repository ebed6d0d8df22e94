//! Saved answers: the `--json` object, its question and a format version; and their verification.

use std::path::{Path, PathBuf};

use landbridge::verify::{Claim, Verdict, verify};
use landbridge::{Cell, Control, Slack};
use serde::{Deserialize, Serialize};

use crate::place::Gazetteer;
use crate::question::parse_slack;
use crate::study::places;
use crate::{Answer, Error, Located, Map, Options, Question, Result, Study, refuse};

/// Every version up to this one is read.
const FORMAT_VERSION: u32 = 1;

/// All that `verify` needs beside the input.
#[derive(Serialize, Deserialize)]
struct Asked<Q> {
    #[serde(flatten)]
    question: Q,
    rows: usize,
    cols: usize,
    options: Options,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Version {
    format_version: Option<u32>,
}

/// A saved answer, read back.
#[derive(Deserialize)]
pub struct Saved {
    question: Asked<Question>,
    #[serde(flatten)]
    claimed: Claimed,
}

/// The keys of any command's object that are checked.
#[derive(Deserialize)]
struct Claimed {
    patches: Option<usize>,
    land_cells: Option<usize>,
    cost: Option<f64>,
    cells: Option<Vec<[i64; 2]>>,
    lower_bound: Option<f64>,
    optimal: Option<bool>,
    groups: Option<usize>,
    path: Option<Vec<[i64; 2]>>,
    jumps: Option<usize>,
    routes: Option<Vec<Claimed>>,
    count: Option<usize>,
    pinches: Option<Vec<Pinch>>,
    reached: Option<usize>,
    max: Option<f64>,
    corridor_cells: Option<usize>,
}

#[derive(Deserialize)]
struct Pinch {
    cell: [i64; 2],
    cut_off: Option<u32>,
}

impl Saved {
    /// Reads a saved answer from the bytes of its file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        if text.trim().is_empty() {
            refuse!("the saved answer is empty");
        }
        let damaged = |cause| Error::Input(format!("this is not a saved answer: {cause}"));
        match serde_json::from_str::<Version>(&text).map_err(damaged)?.format_version {
            Some(1..=FORMAT_VERSION) => serde_json::from_str(&text).map_err(damaged),
            Some(version) => {
                refuse!("the answer has format version {version}; this release reads up to {FORMAT_VERSION}")
            }
            None => refuse!("this is not a saved answer: it has no format_version; save one with -o answer.json"),
        }
    }

    /// The options that it was asked with. A file that they name and that has moved is sought in `folders`.
    pub fn options(&self, folders: &[&Path]) -> Options {
        let mut options = self.question.options.clone();
        for path in options.files_mut().filter(|path| !path.exists()) {
            let name = PathBuf::from(path.file_name().unwrap_or_default());
            if let Some(moved) = folders.iter().map(|folder| folder.join(&name)).find(|moved| moved.is_file()) {
                *path = moved;
            }
        }
        options
    }

    /// Checks the answer on a map made with its [`options`](Self::options).
    pub fn verify(&self, map: &Map, control: &Control) -> Result<Verdict> {
        let Asked { ref question, rows, cols, .. } = self.question;
        if (rows, cols) != (map.shape().rows(), map.shape().cols()) {
            return Ok(Verdict::Invalid(format!(
                "it answers a grid of {rows} rows by {cols} columns, not {}",
                map.shape()
            )));
        }
        let study = Study::new(map, Some(question), control)?;
        self.claimed.check(&study, &question.locate(&Gazetteer::new(&study, control))?, control)
    }
}

impl Claimed {
    fn check(&self, study: &Study, question: &Question<Located>, control: &Control) -> Result<Verdict> {
        let listed =
            self.cells.iter().chain(&self.path).flatten().chain(self.pinches.iter().flatten().map(|pinch| &pinch.cell));
        if let Some([row, col]) = listed.into_iter().find(|[row, col]| *row < 0 || *col < 0) {
            return Ok(Verdict::Invalid(format!("{row},{col} is off the grid")));
        }
        let cell = |&[row, col]: &[i64; 2]| Cell::new(row as usize, col as usize);
        let cells =
            |key, list: &Option<Vec<_>>| needed(key, list.as_ref()).map(|list| Vec::from_iter(list.iter().map(cell)));
        let (cost, check) = (self.cost, |claim: Claim| Ok(verify(&study.terrain, &claim, control)?));
        match question {
            Question::Patches => check(Claim::Patches {
                patches: needed("patches", self.patches)?,
                land_cells: needed("land_cells", self.land_cells)?,
            }),
            Question::Bridge { at, .. } => check(Claim::Bridge {
                at: &places(at),
                cost: cost.unwrap_or(f64::NAN),
                cells: &cells("cells", &self.cells)?,
                lower_bound: needed("lower_bound", self.lower_bound)?,
                optimal: needed("optimal", self.optimal)?,
                groups: needed("groups", self.groups)?,
            }),
            Question::Route { from, to } => {
                let (path, jumps) = (&cells("path", &self.path)?, needed("jumps", self.jumps)?);
                check(Claim::Route { from: &from.place, to: &to.place, cost, path, jumps })
            }
            Question::Routes { pairs } => {
                let routes = needed("routes", self.routes.as_ref())?;
                if routes.len() != pairs.len() {
                    return Ok(Verdict::Invalid(format!(
                        "there are {} routes for {} pairs",
                        routes.len(),
                        pairs.len()
                    )));
                }
                for (number, (route, [from, to])) in (1..).zip(routes.iter().zip(pairs.iter().cloned())) {
                    if let Verdict::Invalid(reason) = route.check(study, &Question::Route { from, to }, control)? {
                        return Ok(Verdict::Invalid(format!("route {number}: {reason}")));
                    }
                }
                Ok(Verdict::Valid)
            }
            Question::Cut => check(Claim::Cut { cost, cells: &cells("cells", &self.cells)? }),
            &Question::CutBetween { between: [ref a, ref b], buffer } => check(Claim::CutBetween {
                between: [&a.place, &b.place],
                buffer,
                cost,
                cells: &cells("cells", &self.cells)?,
            }),
            Question::Pinch { .. } => {
                let pinches =
                    needed("pinches", self.pinches.as_ref())?.iter().map(|pinch| (cell(&pinch.cell), pinch.cut_off));
                check(Claim::Pinch { count: needed("count", self.count)?, pinches: &Vec::from_iter(pinches) })
            }
            &Question::Distance { ref from, max_cost, .. } => check(Claim::Distance {
                sources: &places(from),
                max_cost,
                reached: needed("reached", self.reached)?,
                max: self.max,
            }),
            Question::Corridor { from, to, slack } => {
                let slack = parse_slack(slack.as_deref())?.map(|slack| match slack {
                    Slack::Percent(percent) => cost.unwrap_or(0.0) * percent / 100.0,
                    Slack::Cost(cost) => cost,
                    _ => 0.0,
                });
                let cells = needed("corridor_cells", self.corridor_cells)?;
                check(Claim::Corridor { from: &from.place, to: &to.place, slack, cost, cells })
            }
        }
    }
}

fn needed<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::Input(format!("the saved answer has no {key}")))
}

impl Study<'_> {
    /// The object that `-o answer.json` holds.
    pub fn saved_json<'a>(&'a self, answer: &'a Answer) -> impl Serialize + 'a {
        let (shape, mut options) = (self.map.shape(), self.map.options().clone());
        for path in options.files_mut() {
            // JSON holds text alone, and verify may run in another folder.
            *path = std::path::absolute(&*path).as_ref().unwrap_or(path).to_string_lossy().into_owned().into();
        }
        let asked = Asked { question: &answer.question, rows: shape.rows(), cols: shape.cols(), options };
        self.object(answer).with("format_version", FORMAT_VERSION).with("question", asked)
    }
}
