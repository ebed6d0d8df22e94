//! What a saved answer says of a bridge.

use landbridge::BridgeOptions;
use landbridge::verify::{BridgeClaim, Proof, prove_bridge};
use serde::Deserialize;

use crate::Result;
use crate::questions::asking::Asking;
use crate::questions::claims::{Checked, ClaimedCell, present, to_cells};

const ALWAYS_CHECKED: [&str; 7] = ["cost", "cells", "groups", "patches", "apart", "links", "corridors"];
const CHECKED_UNDER_A_BUDGET: [&str; 3] = ["connected_area_before", "connected_area", "stages"];

#[derive(Deserialize)]
pub(super) struct Claimed {
    cost: Option<f64>,
    cells: Vec<ClaimedCell>,
    lower_bound: Option<f64>,
    optimal: bool,
    groups: usize,
    #[serde(default, deserialize_with = "present")]
    patches: Option<usize>,
    #[serde(default, deserialize_with = "present")]
    apart: Option<Vec<Vec<usize>>>,
    #[serde(default, deserialize_with = "present")]
    links: Option<Vec<Part>>,
    /// Answers of format 1 have none.
    #[serde(default, deserialize_with = "present")]
    corridors: Option<Vec<Part>>,
    connected_area_before: Option<f64>,
    connected_area: Option<f64>,
    #[serde(default)]
    stages: Vec<Stage>,
}

/// A link or a corridor.
#[derive(Deserialize)]
struct Part {
    patches: Vec<usize>,
    cost: f64,
    cells: Vec<ClaimedCell>,
}

#[derive(Deserialize)]
struct Stage {
    patches: Vec<usize>,
    cells: Vec<ClaimedCell>,
    cost: f64,
    connected_area: f64,
    gain: f64,
    gain_per_cost: Option<f64>,
}

impl Claimed {
    pub fn verify(self, asking: &Asking, options: &BridgeOptions) -> Result<Checked> {
        let optimal = self.optimal;
        let proof = match self.contradiction(options).map_or_else(|| self.into_claim(), Err) {
            Ok(claim) => prove_bridge(asking.terrain, options, &claim, &asking.control)?,
            Err(reason) => Proof::Refuted(reason),
        };
        let (is_proven, has_budget) = (proof == Proof::Proven, options.budget().is_some());
        let mut checked = Checked::of_best(proof, &ALWAYS_CHECKED);
        checked.keys.extend(if has_budget { &CHECKED_UNDER_A_BUDGET[..] } else { &[] });
        // A null bound claims nothing, and nor does a false `optimal`.
        checked.keys.extend((is_proven || has_budget).then_some("lower_bound"));
        checked.keys.extend((is_proven || !optimal).then_some("optimal"));
        checked.is_best = Some(is_proven && optimal);
        Ok(checked)
    }

    fn into_claim(self) -> Result<BridgeClaim, String> {
        let to_claims = |parts: Vec<Part>| -> Result<_, String> {
            parts.into_iter().map(|part| Ok((part.patches, part.cost, to_cells(part.cells)?))).collect()
        };
        let mut claim = BridgeClaim::default();
        claim.cost = self.cost.unwrap_or(f64::NAN);
        claim.cells = to_cells(self.cells)?;
        claim.lower_bound = self.lower_bound.unwrap_or(f64::NAN);
        (claim.optimal, claim.groups, claim.patches, claim.apart) =
            (self.optimal, self.groups, self.patches, self.apart);
        claim.links = self.links.map(to_claims).transpose()?;
        claim.corridors = self.corridors.map(to_claims).transpose()?;
        claim.connected_area = self.connected_area_before.zip(self.connected_area).map(Into::into);
        claim.stages = self.stages.iter().map(|stage| [stage.cost, stage.connected_area, stage.gain]).collect();
        Ok(claim)
    }

    /// Where the answer's keys disagree with each other or with the question, whatever the map.
    fn contradiction(&self, options: &BridgeOptions) -> Option<String> {
        if options.budget().is_some() == self.lower_bound.is_some() {
            return Some("a bridge has a lower bound, unless it is for a budget".into());
        }
        if options.max_gap().is_some() && self.corridors.is_none() {
            return Some("a plan for a greatest gap needs its corridors".into());
        }
        (1..).zip(&self.stages).zip(self.corridors.iter().flatten()).find_map(|((number, stage), corridor)| {
            let ratio = stage.gain / corridor.cost;
            let is_ratio = stage.gain_per_cost.map_or(!ratio.is_finite(), |said| (said - ratio).abs() <= 1e-9 * said);
            if stage.cells != corridor.cells || stage.patches != corridor.patches {
                Some(format!("stage {number} is not corridor {number}"))
            } else {
                (!is_ratio).then(|| format!("stage {number} gains {ratio} for each unit of cost"))
            }
        })
    }
}
