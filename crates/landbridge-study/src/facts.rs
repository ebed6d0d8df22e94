//! The answer of a command that tells of a map, and marks no cells: `info` and `verify`.

use std::io::Write;

use landbridge::verify::Verdict;
use serde_json::{Value, json};

use crate::{Format, Map, Result, Verification, refuse, write_json};

/// Facts as JSON, and in words.
pub struct Facts {
    /// The object that `--json` prints.
    pub json: Value,
    /// What the command prints.
    pub text: String,
    /// What a page shows, as label and value.
    pub(crate) figures: Vec<(String, String)>,
}

impl Facts {
    /// Writes them as JSON, or the map as a picture or a page. A page shows `made_by` as what made it.
    pub fn write(&self, map: &Map, format: Format, made_by: &str, mut out: impl Write) -> Result<()> {
        let mut scene = map.scene();
        scene.command = made_by.into();
        scene.account = "The map shows the file's values as they were read, with no meaning given to them.".into();
        scene.figures = self.figures.clone();
        match format {
            Format::Json => write_json(out, &self.json)?,
            Format::Png => out.write_all(&landbridge_view::png(&scene)?)?,
            Format::Html => out.write_all(landbridge_view::report(&scene)?.as_bytes())?,
            _ => refuse!("these facts are written as .json, .png or .html"),
        }
        Ok(())
    }
}

impl From<&Verification> for Facts {
    fn from(Verification { verdict, checked, unchecked, is_best }: &Verification) -> Self {
        let (reason, mut text) = match verdict {
            Verdict::Valid => (None, "valid".to_owned()),
            Verdict::Invalid(reason) => (Some(reason), format!("not valid: {reason}")),
        };
        let mut figures = vec![("verdict".into(), text.clone())];
        if reason.is_none() {
            let proven = is_best.map(|is_best| ("proven the best", if is_best { "yes" } else { "no" }.to_owned()));
            let lists =
                [("checked", checked), ("not checked", unchecked)].into_iter().filter(|list| !list.1.is_empty());
            for (label, value) in proven.into_iter().chain(lists.map(|(label, keys)| (label, keys.join(", ")))) {
                text += &format!("\n{label}: {value}");
                figures.push((label.into(), value));
            }
        }
        let json = json!({"valid": reason.is_none(), "reason": reason, "checked": checked, "unchecked": unchecked, "proven_best": is_best});
        Self { json, text, figures }
    }
}
