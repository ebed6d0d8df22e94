//! What a saved answer says of a bridge.

use landbridge::verify::{BridgeClaim, Verdict, verify_bridge};
use landbridge::{BridgeOptions, Cell};
use serde::Deserialize;

use crate::Result;
use crate::questions::asking::Asking;
use crate::questions::claims::{ClaimedCell, with_cells};

#[derive(Deserialize)]
pub(super) struct Claimed {
    cost: Option<f64>,
    cells: Vec<ClaimedCell>,
    lower_bound: Option<f64>,
    optimal: bool,
    groups: usize,
    /// Answers of format 1 have none.
    corridors: Option<Vec<Corridor>>,
    connected_area_before: Option<f64>,
    connected_area: Option<f64>,
    #[serde(default)]
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Corridor {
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
    pub fn verify(self, asking: &Asking, options: &BridgeOptions) -> Result<Verdict> {
        if let Some(reason) = self.contradiction(options) {
            return Ok(Verdict::Invalid(reason));
        }
        let in_corridors = self.corridors.iter().flatten().flat_map(|corridor| &corridor.cells);
        with_cells(self.cells.iter().chain(in_corridors).copied(), |mut cells: &[Cell]| {
            let mut take = |count: usize| cells.split_off(..count).unwrap_or_default().to_vec();
            let mut claim = BridgeClaim::default();
            claim.cost = self.cost.unwrap_or(f64::NAN);
            claim.cells = take(self.cells.len());
            claim.lower_bound = self.lower_bound.unwrap_or(f64::NAN);
            claim.optimal = self.optimal;
            claim.groups = self.groups;
            let corridor = |one: &Corridor| (one.patches.clone(), one.cost, take(one.cells.len()));
            claim.corridors = self.corridors.as_ref().map(|corridors| corridors.iter().map(corridor).collect());
            claim.connected_area = self.connected_area_before.zip(self.connected_area).map(Into::into);
            claim.stages = self.stages.iter().map(|stage| [stage.cost, stage.connected_area, stage.gain]).collect();
            Ok(verify_bridge(asking.terrain, options, &claim, &asking.control)?)
        })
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
