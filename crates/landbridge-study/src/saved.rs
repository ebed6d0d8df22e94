//! Saved answers: the `--json` object, its question and a format version.

use std::collections::BTreeMap;
use std::path::Path;

use landbridge::verify::Verdict;
use landbridge::{Control, Setting, message};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::questions::{Asking, Checked, Claims};
use crate::{Answer, Error, Map, Naming, Object, Options, Question, Result, Study};

/// Every version up to this one is read. Version 1 names files by absolute paths, which still resolve from any folder.
const FORMAT_VERSION: u32 = 2;

/// All that `verify` needs beside the input.
#[derive(Serialize, Deserialize)]
struct Asked {
    #[serde(flatten)]
    question: Question,
    rows: usize,
    cols: usize,
    options: Options,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Version {
    format_version: Option<u32>,
}

#[derive(Deserialize)]
struct Head {
    question: Asked,
}

/// A saved answer, read back.
pub struct Saved {
    asked: Asked,
    claims: Claims,
}

/// What `verify` found.
pub struct Verification {
    /// Whether all that was checked holds.
    pub verdict: Verdict,
    /// The answer's keys that the verdict speaks for.
    pub checked: Vec<String>,
    /// Its other keys.
    pub unchecked: Vec<String>,
    /// Whether the answer is proven the best, where the question seeks a best.
    pub is_best: Option<bool>,
}

impl Saved {
    /// Reads a saved answer from the bytes of its file. Messages call it `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let claims = Claims { name: name.into(), text: encoding_rs::UTF_8.decode(bytes).0.into_owned() };
        if claims.text.trim().is_empty() {
            return Err(Error::file(name, "the saved answer is empty"));
        }
        let fault = match claims.read::<Version>()?.format_version {
            Some(1..=FORMAT_VERSION) => return Ok(Self { asked: claims.read::<Head>()?.question, claims }),
            Some(version) => {
                message!("the answer has format version {version}; this release reads up to {FORMAT_VERSION}")
            }
            None => message!(
                "this is not a saved answer: it has no format_version; save one with ",
                Setting::new("output").is("answer.json")
            ),
        };
        Err(Error::from(fault).in_file(Path::new(name)))
    }

    /// The options that it was asked with, with their files as it names them.
    pub fn options(&self) -> &Options {
        &self.asked.options
    }

    /// Checks the answer on a map made with its options.
    pub fn verify(&self, map: &Map, control: &Control) -> Result<Verification> {
        let Checked { verdict, keys, is_best } = self.check(map, control)?;
        let all = self.claims.read::<BTreeMap<String, IgnoredAny>>()?.into_keys();
        let claimed = all.filter(|key| !["question", "format_version"].contains(&key.as_str()));
        let (checked, unchecked) = claimed.partition(|key| keys.contains(&key.as_str()));
        Ok(Verification { verdict, checked, unchecked, is_best })
    }

    fn check(&self, map: &Map, control: &Control) -> Result<Checked> {
        let Asked { ref question, rows, cols, .. } = self.asked;
        let shape = map.shape();
        if (rows, cols) != (shape.rows(), shape.cols()) {
            let reason = format!("it answers a grid of {rows} rows by {cols} columns, not {shape}");
            return Ok(Checked::new(Verdict::Invalid(reason), &[]));
        }
        let study = Study::new(map, question.bytes_a_cell(), control)?;
        question.check_terrain(&study)?;
        let by_cells = study.terrain_by_cells(question);
        let asking = Asking { terrain: by_cells.as_ref().unwrap_or(study.terrain()), ..Asking::new(&study, control) };
        question.verifier().verify(&asking, &self.claims)
    }
}

impl Answer {
    /// The object that a `.json` file holds.
    pub fn saved_json<'a>(&'a self, study: &Study, naming: Naming<'a>) -> Object<'a> {
        let mut options = study.map.saved_options();
        options.move_files(|path| naming(path).into());
        let shape = study.map.shape();
        let asked = Asked { question: self.report.question(naming), rows: shape.rows(), cols: shape.cols(), options };
        let answer = self.json_with_paths(naming).with_any("format_version", FORMAT_VERSION);
        answer.with_any("question", asked).and(self.report.evidence())
    }
}
