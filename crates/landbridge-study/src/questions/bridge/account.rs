//! A bridge for a client: its account, its headline figures and its curve.

use landbridge::Schedule;
use landbridge_view::Curve;
use landbridge_view::words::{counted, listed};

use super::Found;
use crate::questions::slips;
use crate::report::{Account, Terms, count, has_names};

/// The most groups that a failure names.
const NAMED_GROUPS: usize = 4;

impl Found {
    pub(super) fn account_in(&self, terms: &Terms) -> Account {
        let ends = match self.at.is_empty() {
            true => format!("{} of {}", self.ends(), terms.land),
            false => self.ends(),
        };
        let wide = terms.width().map(|width| format!(", by corridors {width}")).unwrap_or_default();
        let gap = self.asked.max_gap.map(|gap| format!(", across gaps that cost at most {}", terms.cost(gap)));
        let how = wide + &gap.unwrap_or_default();
        if let Some((schedule, budget)) = self.bridge.schedule.as_ref().zip(self.asked.budget) {
            let asked = format!("How can a budget of {} best connect {ends}{how}?", terms.cost(budget));
            return self.plan_account(Account::new("A plan for a budget", asked), schedule, terms);
        }
        let account = Account::new("The cheapest joins", format!("What is the cheapest way to join {ends}{how}?"));
        let account = account.found(self.joins(terms), self.certainty(terms) + &slips::caveat(&self.slips));
        match self.bridge.groups.len() {
            0 | 1 => account,
            _ => account.failed(self.why_apart(terms)),
        }
    }

    fn joins(&self, terms: &Terms) -> String {
        let (bridge, corridors) = (&self.bridge, self.bridge.corridors());
        let Some(dearest) = corridors.iter().rev().max_by(|a, b| a.cost.total_cmp(&b.cost)) else {
            return if bridge.groups.len() > 1 { "Nothing can be built." } else { "There is nothing to join." }.into();
        };
        let (cost, cells, water) = (terms.cost(bridge.cost), terms.cells(bridge.cells.len()), terms.water);
        let costs = if terms.is_priced { format!("costs {cost}, and ") } else { String::new() };
        let joined = if bridge.groups.len() > 1 { "Joining those that can be joined" } else { "Joining them" };
        let found = format!("{joined} {costs}takes {cells} of {water} in {}.", counted(corridors.len(), "corridor"));
        match corridors.len() {
            1 => found,
            _ => format!(
                "{found} The most costly joins {}, for {}.",
                self.named(&dearest.patches),
                terms.cost(dearest.cost)
            ),
        }
    }

    fn certainty(&self, terms: &Terms) -> String {
        let bridge = &self.bridge;
        let certainty = if bridge.cells.is_empty() {
            String::new()
        } else if bridge.optimal {
            "It is proven that no plan costs less.".into()
        } else if self.is_wide() {
            "It is the cheapest plan that the search found, and is not proven the cheapest of all.".into()
        } else {
            let (bound, gap) = (terms.cost(bridge.lower_bound), self.gap());
            format!("No plan costs less than {bound}, so the most that another could save is {gap}.")
        };
        certainty + if bridge.interrupted { " The search was stopped early." } else { "" }
    }

    fn why_apart(&self, terms: &Terms) -> String {
        let groups = &self.bridge.groups;
        let cause = match (self.asked.max_gap, terms.width()) {
            (Some(gap), _) => format!("every way between them costs more than {}", terms.cost(gap)),
            (None, Some(width)) => format!("no corridor {width} fits between them"),
            (None, None) => "barriers or missing data lie between them".into(),
        };
        let named = Vec::from_iter(groups.iter().take(NAMED_GROUPS).map(|group| self.named(group))).join("; ");
        let which = if groups.len() > NAMED_GROUPS { "The first groups are" } else { "The groups are" };
        format!("Not all are joined: {} stay apart, because {cause}. {which}: {named}.", counted(groups.len(), "group"))
    }

    fn plan_account(&self, account: Account, schedule: &Schedule, terms: &Terms) -> Account {
        const MEANING: &str = "the size of one patch that would be as well connected as all of them";
        let (bridge, before) = (&self.bridge, terms.area(schedule.connected_area_before));
        if schedule.stages.is_empty() {
            let account = account.found(format!("The connected area, {MEANING}, stays at {before}."), "");
            return match (bridge.groups.len(), bridge.optimal) {
                (0 | 1, _) => account,
                (_, true) => account.failed("The budget buys nothing: no corridor can be built for so little.".into()),
                _ => account.failed("The budget buys nothing: no corridor was found that costs so little.".into()),
            };
        }
        let (spent, after) = (terms.cost(bridge.cost), terms.area(schedule.connected_area()));
        let (corridors, cells) = (counted(schedule.stages.len(), "corridor"), terms.cells(bridge.cells.len()));
        let left = match bridge.groups.len() {
            1 => "all are then joined".into(),
            groups => format!("{} groups are left apart", count(groups)),
        };
        let found = format!(
            "This plan spends {spent} on {corridors}, which take {cells} of {}; {left}. The connected area, {MEANING}, \
             rises from {before} to {after}. The stages are the order to build in, best buys first.",
            terms.water
        );
        let certainty = match bridge.optimal {
            true => "It is proven that no plan within the budget gives more.",
            false => "It is the best plan that the search found, and is not proven the best of all.",
        };
        account.found(found, certainty.to_owned() + &slips::caveat(&self.slips))
    }

    /// `patches 2 and 15`, or the names of places.
    fn named(&self, numbers: &[usize]) -> String {
        if has_names(&self.at) {
            return listed(numbers.iter().map(|&place| self.at[place - 1].name.clone()));
        }
        let plural = if self.at.is_empty() { "patches" } else { "places" };
        let noun = if numbers.len() == 1 { self.noun() } else { plural };
        format!("{noun} {}", listed(numbers.iter().map(ToString::to_string)))
    }

    pub(super) fn headlines(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let bridge = &self.bridge;
        let mut figures = vec![("cost", terms.cost(bridge.cost))];
        figures.extend(self.asked.budget.map(|budget| ("budget", terms.cost(budget))));
        match &bridge.schedule {
            Some(schedule) => figures.extend([
                ("connected area before", terms.area(schedule.connected_area_before)),
                ("connected area", terms.area(schedule.connected_area())),
                ("stages", count(schedule.stages.len())),
            ]),
            None if self.is_wide() => {}
            None => figures.extend([("lower bound", terms.cost(bridge.lower_bound)), ("gap", self.gap())]),
        }
        figures.extend([
            ("area taken", terms.area(bridge.cells.len() as f64)),
            (if self.at.is_empty() { "patches" } else { "places" }, count(bridge.patches)),
        ]);
        figures.extend((bridge.groups.len() > 1).then(|| ("groups apart", count(bridge.groups.len()))));
        figures.extend(slips::figure(&self.slips));
        figures
    }

    pub(super) fn curve(&self, terms: &Terms) -> Option<Curve> {
        let (schedule, (unit, factor)) = (self.bridge.schedule.as_ref()?, terms.area_unit());
        let stages = schedule.stages.iter().map(|stage| [stage.cost, stage.connected_area * factor]);
        let points = [[0.0, schedule.connected_area_before * factor]].into_iter().chain(stages).collect();
        Some(Curve::new(["spent", "connected area"], [&terms.cost_unit, unit], points))
    }
}
