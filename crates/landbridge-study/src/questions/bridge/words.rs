//! A bridge in the command's words.

use landbridge::{Message, Schedule, Setting, message};
use landbridge_view::words::{counted, grouped, rounded};

use super::{Found, Rows};
use crate::Study;
use crate::questions::slips;
use crate::report::{SHOWN, Survey, has_names, no_land, some_of};

const SQUARE_METRES_A_HECTARE: f64 = 10_000.0;

impl Found {
    pub(super) fn lines(&self, study: &Study) -> Vec<Message> {
        let bridge = &self.bridge;
        let mut lines = match (&bridge.schedule, self.asked.budget) {
            _ if bridge.cells.is_empty() && bridge.patches <= 1 => {
                vec![format!("nothing to join: {}; cost 0", self.ends()).into()]
            }
            _ if bridge.spanning_tree == 0.0
                && bridge.cells.is_empty()
                && bridge.groups.len() > 1
                && self.has_limit() =>
            {
                vec![self.nothing_can_be_built().into()]
            }
            (Some(schedule), Some(budget)) => self.spending(schedule, budget, study),
            _ => vec![self.outcome().into()],
        };
        if bridge.groups.len() > 1 && bridge.schedule.is_none() {
            lines.extend(self.groups_apart());
        }
        lines.extend(bridge.interrupted.then(|| "interrupted: this is the best plan found so far".into()));
        lines.extend(no_land(study).filter(|_| self.at.is_empty()));
        lines.extend(slips::summary(&self.slips));
        lines
    }

    /// What the things that are joined are called.
    pub(super) fn noun(&self) -> &'static str {
        if self.at.is_empty() { "patch" } else { "place" }
    }

    pub(super) fn ends(&self) -> String {
        counted(self.bridge.patches, self.noun())
    }

    /// Some patches by number, after a `noun`, or places by name.
    fn members(&self, noun: &str, numbers: &[usize]) -> String {
        match has_names(&self.at) {
            true => some_of(numbers.iter().map(|&place| &self.at[place - 1].name), "; "),
            false => format!("{noun} {}", some_of(numbers.iter(), ", ")),
        }
    }

    /// How far the cost may be above the best, as a share of the cost.
    pub(super) fn gap(&self) -> String {
        match 100.0 * (self.bridge.cost - self.bridge.lower_bound) / self.bridge.cost {
            _ if self.bridge.optimal => "0%".into(),
            ..0.01 => "under 0.01%".into(),
            gap => format!("{gap:.2}%"),
        }
    }

    fn filled(&self) -> String {
        let parts = match self.row_kind() {
            Rows::Links => counted(self.bridge.links.len(), "link"),
            Rows::Corridors => counted(self.bridge.corridors().len(), "corridor"),
        };
        let wide = if self.is_wide() { format!(", {} cells wide", self.width) } else { String::new() };
        format!("fills {} in {parts}{wide}", counted(self.bridge.cells.len(), "cell"))
    }

    fn outcome(&self) -> String {
        let bridge = &self.bridge;
        let into =
            if bridge.groups.len() > 1 { format!(" into {} groups", bridge.groups.len()) } else { String::new() };
        let quality = if bridge.optimal {
            "no plan costs less".into()
        } else if self.is_wide() {
            // The bound is that of a plan one cell wide, which says little here.
            format!("a spanning tree of strips would cost {}", grouped(bridge.spanning_tree))
        } else {
            format!("no plan costs less than {} ({})", grouped(bridge.lower_bound), self.gap())
        };
        format!("joins {}{into} for {}; {quality}\n{}", self.ends(), grouped(bridge.cost), self.filled())
    }

    fn nothing_can_be_built(&self) -> String {
        let path = if self.is_wide() { format!("strip {} cells wide", self.width) } else { "path".into() };
        let within = self.asked.max_gap.map(|gap| format!(" for {} or less", grouped(gap))).unwrap_or_default();
        format!("builds nothing: no {path} fits between two of the {}{within}; cost 0", self.ends())
    }

    fn spending(&self, schedule: &Schedule, budget: f64, study: &Study) -> Vec<Message> {
        let bridge = &self.bridge;
        let cell_area = Survey::of(study).cell_area(study.map.shape());
        let area = |cells: f64| {
            let hectares =
                cell_area.map(|area| format!(" ({} ha)", rounded_area(cells * area / SQUARE_METRES_A_HECTARE)));
            counted_area(cells) + &hectares.unwrap_or_default()
        };
        let (budget, before) = (grouped(budget), area(schedule.connected_area_before));
        let is_all_joined = bridge.groups.len() == 1;
        let mut lines = if schedule.stages.is_empty() {
            let why = match (is_all_joined, bridge.optimal) {
                (true, _) => "all is joined already",
                (_, true) => "every corridor costs more",
                _ => "no corridor was found that costs so little",
            };
            vec![message!("a budget of {budget} buys nothing: {why}"), message!("the connected area stays at {before}")]
        } else {
            let proof = if bridge.optimal { "no plan within the budget gives more" } else { "not proven best" };
            let (after, spent) = (area(schedule.connected_area()), grouped(bridge.cost));
            let (filled, ends, groups) = (self.filled(), self.ends(), counted(bridge.groups.len(), "group"));
            vec![
                message!("spends {spent} of {budget}, and joins {ends} into {groups}\n{filled}"),
                message!("the connected area rises from {before} to {after}; {proof}"),
            ]
        };
        let plural = if self.at.is_empty() { "patches" } else { "places" };
        for ((number, stage), corridor) in (1..).zip(&schedule.stages).zip(bridge.corridors()).take(SHOWN) {
            let (joined, cost, gain) =
                (self.members(plural, &corridor.patches), grouped(corridor.cost), counted_area(stage.gain));
            let ratio = Some(stage.gain / corridor.cost).filter(|ratio| ratio.is_finite());
            let ratio =
                ratio.map(|ratio| format!(", or {} for each unit of cost", rounded(ratio, 3))).unwrap_or_default();
            lines.push(message!("  stage {number} joins {joined} for {cost}, and gains {gain}{ratio}"));
        }
        lines.extend(left_out(schedule.stages.len()));
        lines
    }

    fn groups_apart(&self) -> Vec<Message> {
        let groups = &self.bridge.groups;
        let cause = match (self.asked.max_gap, self.width) {
            (Some(gap), _) => format!("no path that costs {} or less joins these groups:", grouped(gap)),
            (None, 1) => "barriers keep these groups apart:".into(),
            (None, width) => format!("no strip {width} cells wide fits between these groups:"),
        };
        let group = |(number, members): (usize, &Vec<usize>)| {
            format!("  group {number}: {}", self.members(self.noun(), members)).into()
        };
        let shown = (1..).zip(groups).take(SHOWN).map(group);
        [cause.into()].into_iter().chain(shown).chain(left_out(groups.len())).collect()
    }
}

/// The end of a list of so many lines, if some were left out.
fn left_out(lines: usize) -> Option<Message> {
    let more = lines.checked_sub(SHOWN).filter(|&more| more > 0)?;
    Some(message!("  and {more} more, which ", Setting::new("json"), " lists"))
}

fn counted_area(cells: f64) -> String {
    format!("{} {}", rounded_area(cells), if cells == 1.0 { "cell" } else { "cells" })
}

/// To the nearest whole number, but to at least three digits.
fn rounded_area(area: f64) -> String {
    if area < 100.0 { rounded(area, 3) } else { grouped(area.round()) }
}
