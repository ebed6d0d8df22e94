//! `route`: the least-cost path between two places.

use std::sync::OnceLock;

use landbridge::{Cell, Layer, Message, Metric, Place, Setting, Slip, plain};
use landbridge_view::words::{counted, grouped};
use landbridge_view::{Overlay, Question as Lesson, Scene, Way};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use super::travel::{self, Climb, Strip};
use super::{route_claims, slips};
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{
    Account, Geometry, Marks, Object, Row, Survey, Table, Terms, count, has_names, lettered, no_path,
    no_path_for_client, number, sentence, with_ends,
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
        let mut slips = asking.terrain.slips_along(&route.path);
        slips.retain(|slip| route.takeoffs.iter().all(|&at| route.path[at] != slip.from));
        let (strip, climb) = (Strip::of(&route, asking)?, Climb::of(&route, asking.terrain));
        Ok(Box::new(Found { ends, budget: self.budget, route, strip, climb, slips, drawn: OnceLock::new() }))
    }
}

impl Verify for Route {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let ends = asking.both([&self.from, &self.to])?;
        let proof = route_claims::prove(vec![claims.read()?], &[ends], self.budget, asking)?;
        Ok(Checked::of_best(proof, &["cost", "path", "jumps", "steps", "cells", "width"]))
    }
}

struct Found {
    ends: [Located; 2],
    budget: Option<f64>,
    route: landbridge::Route,
    strip: Option<Strip>,
    climb: Option<Climb>,
    slips: Vec<Slip>,
    drawn: OnceLock<Vec<Cell>>,
}

impl Found {
    /// The path, with no holes in its knight's moves, or all that its brush covers.
    fn drawn(&self) -> &[Cell] {
        self.drawn.get_or_init(|| travel::drawn(&self.route, self.strip.as_ref()))
    }

    fn length(&self, terms: &Terms) -> Option<String> {
        Some(terms.length(Survey::of(terms.study).length(&self.route).as_f64()?))
    }

    fn wide_strip(&self) -> Option<&Strip> {
        self.strip.as_ref().filter(|strip| strip.is_wide())
    }
}

pub(super) fn json<'a>(route: &'a landbridge::Route, strip: Option<&'a Strip>) -> Object<'a> {
    let keys = Object::new()
        .with("cost", route.cost)
        .with("path", &route.path[..])
        .with("jumps", route.jumps)
        .with("steps", route.steps());
    match strip {
        Some(strip) => keys.with("cells", &strip.water[..]).with("width", strip.width),
        None => keys,
    }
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
        json(&self.route, self.strip.as_ref()).with_any("slips", slips::json(&self.slips))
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
        let more = self.wide_strip().map(Strip::summary).into_iter().chain(self.climb.map(|it| it.summary(*cost)));
        [found].into_iter().chain(more).map(Message::from).chain(fewest).chain(slips::summary(&self.slips)).collect()
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let landbridge::Route { cost: Some(cost), path, jumps, .. } = &self.route else {
            return vec![("result", "no route".into())];
        };
        let mut figures = vec![("cost", terms.cost(*cost))];
        figures.extend(self.length(terms).map(|length| ("length", length)));
        figures.push(("cells", count(path.len())));
        figures.extend(self.wide_strip().map(|strip| ("area taken", terms.area(strip.water.len() as f64))));
        figures.extend((*jumps > 0).then(|| ("jumps", count(*jumps))));
        if let Some(Climb { ascent, descent }) = self.climb {
            let [up, down] = [ascent, descent].map(travel::metres);
            figures.extend([("time", travel::duration(*cost)), ("up", up), ("down", down)]);
        }
        figures.into_iter().chain(slips::figure(&self.slips)).collect()
    }

    fn account(&self, terms: &Terms) -> Account {
        let (ends, wide) =
            (Terms::ends(&self.ends, "to"), terms.width().map(|width| format!(" {width}")).unwrap_or_default());
        let asked = match self.budget {
            Some(budget) => {
                format!("Within {}, which path{wide} takes the fewest steps from {ends}?", terms.cost(budget))
            }
            None => format!("Which path{wide} costs least from {ends}?"),
        };
        let account = Account::new("The least-cost route", asked);
        let Some(cost) = self.route.cost else {
            return account.failed(no_path_for_client(&self.ends, terms, self.budget));
        };
        let length = self.length(terms).map(|length| format!(", and is {length} long")).unwrap_or_default();
        let climb = self.climb.map(|climb| format!(" {}", sentence(climb.summary(cost)))).unwrap_or_default();
        let is_swept = self.wide_strip().is_some() && terms.study.terrain().moves().metric == Metric::Cells;
        let certainty = match (self.budget, is_swept) {
            (Some(_), _) => "The search is exact: no path within the budget takes fewer.",
            (_, true) => "It is not proven that no strip of this width costs less.",
            _ => "The search is exact: no path costs less, though others may cost the same.",
        };
        let found = format!("The route shown costs {}{length}.{climb}", terms.cost(cost));
        account.found(found, certainty.to_owned() + &slips::caveat(&self.slips))
    }

    fn shows_patches(&self) -> bool {
        !has_names(self.places())
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let cells = self.route.path.iter().map(|&cell| (cell, number(study.terrain().cost(cell))));
        let mut table = Survey::of(study).points("cell_cost", self.route.path.len(), cells);
        if study.map.options().elevation.is_some() {
            let heights = self.route.path.iter().map(|&cell| number(study.terrain().height(cell)));
            table = table.with_column("height", heights);
        }
        Ok(with_ends(table, &self.ends))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let values = vec![number(self.route.cost), Survey::of(study).length(&self.route), self.route.jumps.into()];
        let row = Row { values, geometry: Geometry::Line(&self.route.path) };
        let mut table = Table::new(&["cost", "length", "jumps"], 1, [row].into_iter());
        if let Some(strip) = &self.strip {
            let [cells, area] = Survey::of(study).size(Place::from_cells(strip.water.iter().copied()).runs());
            for (name, value) in [("width", strip.width.into()), ("cells", cells), ("area_m2", area)] {
                table = table.with_column(name, [value].into_iter());
            }
        }
        if let Some(Climb { ascent, descent }) = self.climb {
            for (name, metres) in [("ascent", ascent), ("descent", descent)] {
                table = table.with_column(name, [number(metres)].into_iter());
            }
        }
        Ok(with_ends(table, &self.ends))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        let cells = self.wide_strip().map_or_else(|| self.drawn(), |strip| &strip.water);
        Box::new(Marks::ones(study.map.shape(), cells))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Route(self.drawn());
        scene.places = lettered(&self.ends);
        if let Some((&first, &last)) = self.route.path.first().zip(self.route.path.last()) {
            (scene.ways, scene.pinned_at) = (vec![Way::new([first, last], &self.route.path)], vec![first, last]);
        }
    }
}
