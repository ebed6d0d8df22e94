//! `route --pairs`: the least-cost paths between many pairs of places.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use landbridge::verify::Proof;
use landbridge::{Cell, Control, Layer, Message, Route, Router, Terrain, route_within};
use landbridge_view::words::{counted, grouped, listed};
use landbridge_view::{Overlay, Scene, Way};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use super::travel::{self, Strip};
use super::{route, route_claims};
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{
    Account, Geometry, List, Marks, Object, Row, Survey, Table, Terms, count, number, pair, why_no_path,
};
use crate::{Naming, Question, Result, Study, Where};

/// The ends of later routes get marks, but no labels.
const MOST_LABELLED: usize = 30;
const COLUMNS: [&str; 8] = ["route", "from_row", "from_col", "to_row", "to_col", "cost", "length", "jumps"];

/// Which path costs least, for each pair?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Routes {
    /// Each start and its target.
    pub pairs: Vec<[Where; 2]>,
    /// As for one [`Route`](super::Route).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
}

#[derive(Deserialize)]
struct Claimed {
    routes: Vec<route_claims::Claimed>,
}

impl Routes {
    fn located(&self, asking: &Asking) -> Result<Vec<[Located; 2]>> {
        self.pairs.iter().map(|ends| asking.both(ends.each_ref())).collect()
    }
}

impl Ask for Routes {
    fn command(&self) -> &'static str {
        "route"
    }

    fn unused(&self) -> Vec<Unused> {
        vec![Unused::MinPatch]
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let pairs = self.located(asking)?;
        asking.note_drawn_walls();
        if asking.terrain.moves().brush.is_wide() {
            // Otherwise each thread would work out for itself where the brush fits.
            asking.terrain.has_room(&asking.control)?;
        }
        let routes = solve(asking.terrain, &pairs, self.budget, &asking.control)?;
        let strips = routes.iter().map(|route| Strip::of(route, asking)).collect::<Result<_>>()?;
        Ok(Box::new(Found { pairs, budget: self.budget, routes, strips, drawn: OnceLock::new() }))
    }
}

impl Verify for Routes {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { routes } = claims.read()?;
        let proof = if routes.len() == self.pairs.len() {
            route_claims::prove(routes, &self.located(asking)?, self.budget, asking)?
        } else {
            Proof::Refuted(format!("there are {} routes for {} pairs", routes.len(), self.pairs.len()))
        };
        Ok(Checked::of_best(proof, &["routes"]))
    }
}

/// Each thread has a router. Pairs are dealt out in turn, since files list them from short to long.
fn solve(
    terrain: &Terrain,
    pairs: &[[Located; 2]],
    budget: Option<f64>,
    control: &Control,
) -> landbridge::Result<Vec<Route>> {
    let done = AtomicUsize::new(0);
    let without_progress = control.on_progress(&|_| ());
    let threads = rayon::current_num_threads().min(pairs.len());
    let solve_share = |thread: usize| {
        let mut router = Router::new(terrain);
        let solve_pair = |[from, to]: &[Located; 2]| {
            control.advance("routing", done.fetch_add(1, Ordering::Relaxed), pairs.len())?;
            match budget {
                Some(budget) => route_within(terrain, &from.place, &to.place, budget, &without_progress),
                None => router.route(&from.place, &to.place, &without_progress),
            }
        };
        let share = pairs[thread..].iter().step_by(threads);
        share.map(solve_pair).collect::<landbridge::Result<Vec<_>>>().map(Vec::into_iter)
    };
    let mut shares = (0..threads).into_par_iter().map(solve_share).collect::<landbridge::Result<Vec<_>>>()?;
    Ok((0..pairs.len()).filter_map(|pair| shares[pair % threads].next()).collect())
}

struct Found {
    pairs: Vec<[Located; 2]>,
    budget: Option<f64>,
    routes: Vec<Route>,
    strips: Vec<Option<Strip>>,
    drawn: OnceLock<Vec<Cell>>,
}

impl Found {
    fn costs(&self) -> impl Iterator<Item = f64> {
        self.routes.iter().filter_map(|route| route.cost)
    }

    fn drawn(&self) -> &[Cell] {
        let ways = self.routes.iter().zip(&self.strips);
        self.drawn.get_or_init(|| ways.flat_map(|(route, strip)| travel::drawn(route, strip.as_ref())).collect())
    }
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let saved = |ends: &[Located; 2]| ends.each_ref().map(|end| end.saved(naming));
        Question::Routes(Routes { pairs: self.pairs.iter().map(saved).collect(), budget: self.budget })
    }

    fn is_solved(&self) -> bool {
        self.routes.iter().all(|route| route.cost.is_some())
    }

    fn json(&self) -> Object<'_> {
        let routes = self.routes.iter().zip(&self.strips).zip(&self.pairs).map(|((route, strip), ends)| {
            let [from, to] = ends.each_ref().map(|end| end.first_cell().map(pair));
            Object::new().with_any("from", from).with_any("to", to).and(route::json(route, strip.as_ref()))
        });
        Object::new().with_any("routes", List(routes))
    }

    fn summary(&self, _: &Study) -> Vec<Message> {
        let costs = Vec::from_iter(self.costs());
        let asked = counted(self.routes.len(), "route");
        vec![format!("{} of {asked} found, costing {} in all", costs.len(), grouped(costs.iter().sum())).into()]
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let found = format!("{} of {}", count(self.costs().count()), count(self.routes.len()));
        vec![("routes found", found), ("cost in all", terms.cost(self.costs().sum()))]
    }

    fn account(&self, terms: &Terms) -> Account {
        let pairs = counted(self.routes.len(), "pair");
        let (asked, certainty) = match self.budget {
            Some(budget) => (format!("Within {}, which path takes the fewest steps", terms.cost(budget)), ""),
            None if terms.width().is_some() => ("Which path costs least".into(), ""),
            None => ("Which path costs least".into(), "The search is exact: no path costs less."),
        };
        let found = format!(
            "The map shows {}, costing {} in all.",
            counted(self.costs().count(), "route"),
            terms.cost(self.costs().sum())
        );
        let account = Account::new("Least-cost routes", format!("{asked}, for each of {pairs} of places?"))
            .found(found, certainty);
        let lacking = Vec::from_iter((0..self.routes.len()).filter(|&pair| self.routes[pair].cost.is_none()));
        let Some(&first) = lacking.first() else { return account };
        let numbers = listed(lacking.iter().map(|pair| (pair + 1).to_string()));
        let why = why_no_path(&self.pairs[first], terms, self.budget);
        account.failed(format!(
            "{} of the {pairs} got no route: number {numbers}. In number {}, {why}.",
            count(lacking.len()),
            first + 1
        ))
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let survey = Survey::of(study);
        let rows = self.routes.iter().zip(&self.pairs).enumerate().map(move |(index, (route, ends))| {
            let ends = ends.iter().filter_map(Located::first_cell).flat_map(pair);
            let figures = [number(route.cost), survey.length(route), route.jumps.into()];
            let values = [index + 1].into_iter().chain(ends).map(Value::from).chain(figures).collect();
            Row { values, geometry: Geometry::Line(&route.path) }
        });
        Ok(Table::new(&COLUMNS, self.routes.len(), rows))
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(Some(self.table(study)?.for_page("Routes", None, &["route", "cost", "length"])))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        if study.terrain().moves().brush.is_wide() {
            let water = self.strips.iter().flatten().flat_map(|strip| &strip.water);
            return Box::new(Marks::new(study.map.shape(), water.map(|&cell| (cell, 1u8))));
        }
        Box::new(Marks::ones(study.map.shape(), self.drawn()))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Route(self.drawn());
        for ((route, [from, to]), number) in self.routes.iter().zip(&self.pairs).zip(1..) {
            let start = route.path.first().copied().or(from.first_cell());
            let Some(ends) = start.zip(route.path.last().copied().or(to.first_cell())) else { continue };
            scene.ways.push(Way::new(ends.into(), &route.path));
            if number <= MOST_LABELLED {
                scene.labels.extend([(format!("A{number}"), ends.0), (format!("B{number}"), ends.1)]);
            }
        }
    }
}
