//! Checking a saved answer. One pair has its voltages, which need no solver; any other runs are made again.

use std::path::Path;

use landbridge::verify::{CurrentClaim, Verdict, verify_current};
use landbridge::{Circuit, Slack};
use serde::Deserialize;
use serde_json::Value;

use super::arguments::Runs;
use super::{Current, corridor_cells};
use crate::questions::asking::cells_of;
use crate::questions::{Asking, Claims};
use crate::{Result, Where};

/// What a figure may be out by, as a share of itself.
const TOLERANCE: f64 = 2e-5;

/// The keys of every mode, but for the residual.
pub(super) const CHECKED: [&str; 10] = [
    "resistance",
    "resistances",
    "max",
    "corridor_cells",
    "voltages",
    "amperes",
    "windows",
    "radius",
    "block",
    "buffer",
];

#[derive(Deserialize)]
struct ClaimedPair {
    #[serde(deserialize_with = "Option::deserialize")]
    resistance: Option<f64>,
    max: f64,
    corridor_cells: Option<usize>,
    #[serde(default)]
    voltages: Vec<Vec<Option<f64>>>,
}

impl Current {
    pub(super) fn check(&self, asking: &Asking, claims: &Claims) -> Result<Verdict> {
        match self.runs()? {
            Runs::Pair { ends, slack } => self.check_pair(ends, slack, asking, claims),
            _ => self.check_by_solving(asking, claims),
        }
    }

    fn check_pair(&self, ends: [&Where; 2], slack: Option<Slack>, asking: &Asking, claims: &Claims) -> Result<Verdict> {
        let claimed: ClaimedPair = claims.read()?;
        let (ends, shorts) = (asking.both(ends)?, cells_of(&asking.places.each_maybe_named(&self.short)?));
        let corridor = corridor_cells(&ends, slack, asking)?;
        if let Some(cells) =
            corridor.as_ref().map(|cells| cells.count()).filter(|&it| Some(it) != claimed.corridor_cells)
        {
            return Ok(Verdict::Invalid(format!("the corridor has {cells} cells")));
        }
        let circuit = Circuit::new(asking.terrain).average(self.parsed_average()?).shorts(&shorts);
        let circuit = corridor.as_ref().map_or(circuit, |cells| circuit.within(cells));
        let volts = Vec::from_iter(claimed.voltages.into_iter().flatten().map(|volts| volts.unwrap_or(f64::NAN)));
        let claim = CurrentClaim::new(claimed.resistance, &volts, Some(claimed.max));
        Ok(verify_current(&circuit, &ends[0].place, &ends[1].place, &claim, &asking.control)?)
    }

    fn check_by_solving(&self, asking: &Asking, claims: &Claims) -> Result<Verdict> {
        let claimed: Value = claims.read()?;
        let folder = Path::new(&claims.name).parent().unwrap_or(Path::new(""));
        let held = asking.map.options().held.clone();
        let again = Self { held, voltage: false, potential: false, normalised: false, ..self.clone() };
        let found = again.with_sources_at(|path| folder.join(path)).solve(asking, &mut Vec::new())?;
        let found = serde_json::to_value(found.figures.json()).unwrap_or_default();
        let mut keys = found.as_object().into_iter().flatten().filter(|(key, _)| *key != "residual");
        Ok(keys.find_map(|(key, right)| difference(key, &claimed[key], right)).map_or(Verdict::Valid, Verdict::Invalid))
    }
}

/// The first figure that is not as claimed, in words.
fn difference(key: &str, claimed: &Value, right: &Value) -> Option<String> {
    match (claimed, right) {
        (Value::Array(claimed), Value::Array(right)) if claimed.len() == right.len() => {
            let mut items = claimed.iter().zip(right).enumerate().filter(|(_, (claimed, right))| claimed != right);
            items.find_map(|(at, (claimed, right))| difference(&format!("{key}[{at}]"), claimed, right))
        }
        (_, Value::Array(right)) => Some(format!("{key} should have {} items", right.len())),
        _ => {
            let is_count = ["windows", "radius", "block", "buffer"].contains(&key);
            let is_near =
                |(claimed, right): (f64, f64)| !is_count && (claimed - right).abs() <= TOLERANCE * right.abs();
            let agrees = claimed == right || claimed.as_f64().zip(right.as_f64()).is_some_and(is_near);
            (!agrees).then(|| format!("{key} is {right}, not {claimed}"))
        }
    }
}
