//! What each node weighs.

use landbridge::Setting;
use serde::{Deserialize, Serialize};

use super::nodes::Nodes;
use crate::questions::Asking;
use crate::report::Survey;
use crate::{Result, Where, refuse};

/// Where the weights of nodes come from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Weight {
    /// `cells`, `area` or `field:NAME`.
    Rule(String),
    /// One for each node.
    Each(Vec<f64>),
}

impl Default for Weight {
    fn default() -> Self {
        Self::Rule("cells".into())
    }
}

impl From<String> for Weight {
    fn from(rule: String) -> Self {
        Self::Rule(rule)
    }
}

impl Weight {
    /// The field that gives them, if one does.
    pub(super) fn field(&self) -> Option<&str> {
        let Self::Rule(rule) = self else { return None };
        let (kind, field) = rule.split_once(':')?;
        kind.trim().eq_ignore_ascii_case("field").then(|| field.trim())
    }

    /// Whether the rule is this word.
    pub(super) fn is(&self, word: &str) -> bool {
        matches!(self, Self::Rule(rule) if rule.trim().eq_ignore_ascii_case(word))
    }

    /// The weight of each of the nodes, which were found `at` some places.
    pub(super) fn of_each(&self, nodes: &Nodes, at: &[Where], asking: &Asking) -> Result<Vec<f64>> {
        let setting = Setting::new("weight");
        match (self, self.field()) {
            (Self::Each(weights), _) if weights.len() == nodes.count() => Ok(weights.clone()),
            (Self::Each(weights), _) => {
                let (given, count) = (weights.len(), nodes.count());
                refuse!(setting, " has {given} weights, and there are {count} nodes")
            }
            (_, Some(field)) if at.is_empty() => {
                refuse!(
                    "patches have no field '{field}' for ",
                    setting,
                    "; give a file of nodes with ",
                    Setting::new("at")
                )
            }
            (_, Some(field)) => asking.places.weights(at, field),
            _ if self.is("cells") => Ok(nodes.cells.iter().map(|&cells| cells as f64).collect()),
            _ if self.is("area") => {
                let survey = Survey::on(asking.map);
                match (0..nodes.count()).map(|node| survey.area(nodes.open_runs(node))).collect() {
                    Some(areas) => Ok(areas),
                    None => refuse!(
                        setting,
                        " is an area, but the size of this grid's cells is not known; give ",
                        Setting::new("crs")
                    ),
                }
            }
            (Self::Rule(rule), _) => refuse!(setting, " is cells, area or field:NAME, not '{rule}'"),
        }
    }
}
