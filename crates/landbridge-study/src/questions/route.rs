//! `route`: the least-cost path between two places.

use std::sync::OnceLock;

use landbridge::verify::{Claim, Verdict};
use landbridge::{Cell, Layer, Message, Setting, Slip, plain};
use landbridge_view::words::{counted, grouped};
use landbridge_view::{Overlay, Question as Lesson, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{ClaimedCell, Claims, with_cells};
use super::report::Report;
use super::slips;
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{
    Geometry, Marks, Object, Row, Survey, Table, cost_or_none, count, lettered, no_path, number, with_ends,
};
use crate::{Naming, Question, Result, Study, Where, refuse};

/// Which path between two places costs least?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The start.
    pub from: Where,
    /// The target.
    pub to: Where,
    /// With it, the path is the one of fewest steps among those that cost at most this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
}

#[derive(Deserialize)]
pub(super) struct Claimed {
    cost: Option<f64>,
    path: Vec<ClaimedCell>,
    jumps: usize,
    /// Format version 1 lacks it.
    steps: Option<usize>,
}

impl Claimed {
    pub fn check(self, asking: &Asking, ends: [&Where; 2], budget: Option<f64>) -> Result<Verdict> {
        let Self { cost, path, jumps, steps } = self;
        let [from, to] = asking.both(ends)?;
        if let Some(steps) = steps.filter(|&steps| path.len().checked_sub(1) != Some(steps)) {
            return Ok(Verdict::Invalid(format!("a path of {} has no {steps} steps", counted(path.len(), "cell"))));
        }
        match (budget, cost) {
            (Some(budget), Some(cost)) if cost > budget => {
                return Ok(Verdict::Invalid(format!("the route costs {cost}, and its budget is {budget}")));
            }
            (Some(budget), None) if path.is_empty() => {
                let cheapest = landbridge::route(asking.terrain, &from.place, &to.place, &asking.control)?.cost;
                let fault = |cost| Verdict::Invalid(format!("a route of cost {cost} keeps to the budget of {budget}"));
                return Ok(cheapest.filter(|&cost| cost <= budget).map_or(Verdict::Valid, fault));
            }
            _ => {}
        }
        with_cells(path, |path| asking.check(&Claim::Route { from: &from.place, to: &to.place, cost, path, jumps }))
    }
}

impl Ask for Route {
    fn command(&self) -> &'static str {
        "route"
    }

    fn places(&self) -> Vec<&Where> {
        vec![&self.from, &self.to]
    }

    fn unused(&self) -> Vec<Unused> {
        vec![Unused::MinPatch]
    }

    fn uses_routers(&self) -> bool {
        self.budget.is_none()
    }

    fn lesson(&self) -> Result<Lesson> {
        if self.budget.is_some() {
            refuse!("explain has no steps for a route with ", Setting::new("budget"));
        }
        Ok(Lesson::Route)
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let ends = asking.both([&self.from, &self.to])?;
        let [from, to] = ends.each_ref().map(|end| &end.place);
        asking.note_drawn_walls();
        let route = match (self.budget, asking.router) {
            (Some(budget), _) => landbridge::route_within(asking.terrain, from, to, budget, &asking.control),
            _ if asking.is_plain() => plain::route(asking.terrain, from, to, &asking.control),
            (_, Some(find_route)) => find_route(from, to, &asking.control),
            (_, None) => landbridge::route(asking.terrain, from, to, &asking.control),
        }?;
        let slips = asking.terrain.slips_along(&route.path);
        Ok(Box::new(Found { ends, budget: self.budget, route, slips, drawn: OnceLock::new() }))
    }

    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Verdict> {
        claims.read::<Claimed>()?.check(asking, [&self.from, &self.to], self.budget)
    }
}

struct Found {
    ends: [Located; 2],
    budget: Option<f64>,
    route: landbridge::Route,
    slips: Vec<Slip>,
    drawn: OnceLock<Vec<Cell>>,
}

impl Found {
    /// The path, with no holes in its knight's moves.
    fn drawn(&self) -> &[Cell] {
        self.drawn.get_or_init(|| self.route.cells().collect())
    }
}

pub(super) fn json(route: &landbridge::Route) -> Object<'_> {
    Object::new()
        .with("cost", route.cost)
        .with("path", &route.path[..])
        .with("jumps", route.jumps)
        .with("steps", route.steps())
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let [from, to] = self.ends.each_ref().map(|end| end.saved(naming));
        Question::Route(Route { from, to, budget: self.budget })
    }

    fn places(&self) -> &[Located] {
        &self.ends
    }

    fn is_solved(&self) -> bool {
        self.route.cost.is_some()
    }

    fn cost(&self) -> Option<f64> {
        self.route.cost
    }

    fn json(&self) -> Object<'_> {
        json(&self.route).with_any("slips", slips::json(&self.slips))
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let landbridge::Route { cost: Some(cost), path, jumps, .. } = &self.route else {
            let within = self.budget.map(|budget| format!(" within the budget of {}", grouped(budget)));
            return vec![no_path(&self.ends, study, &within.unwrap_or_default())];
        };
        let and_jumps = if *jumps > 0 { format!(" and {}", counted(*jumps, "jump")) } else { String::new() };
        let found = format!(
            "the route from {} to {} costs {}, over {}{and_jumps}",
            path[0],
            path[path.len() - 1],
            grouped(*cost),
            counted(path.len(), "cell")
        );
        let fewest = self.budget.map(|budget| {
            let steps = counted(path.len() - 1, "step");
            format!("it takes {steps}; no route within the budget of {} takes fewer", grouped(budget)).into()
        });
        [found.into()].into_iter().chain(fewest).chain(slips::summary(&self.slips)).collect()
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        let landbridge::Route { cost, path, jumps, .. } = &self.route;
        let figures = [("cost", cost_or_none(*cost)), ("cells", count(path.len())), ("jumps", count(*jumps))];
        figures.into_iter().chain(slips::figure(&self.slips)).collect()
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let cells = self.route.path.iter().map(|&cell| (cell, number(study.terrain().cost(cell))));
        Ok(with_ends(Survey::of(study).points("cell_cost", self.route.path.len(), cells), &self.ends))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let values = vec![number(self.route.cost), Survey::of(study).length(&self.route), self.route.jumps.into()];
        let row = Row { values, geometry: Geometry::Line(&self.route.path) };
        Ok(with_ends(Table::new(&["cost", "length", "jumps"], 1, [row].into_iter()), &self.ends))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Marks::ones(study.map.shape(), self.drawn()))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Route(self.drawn());
        scene.places = lettered(&self.ends);
    }
}
