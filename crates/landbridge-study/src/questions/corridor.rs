//! `corridor`: the least-cost corridor between two places.

use landbridge::verify::Claim;
use landbridge::{Layer, Message, Setting, Slack};
use landbridge_view::words::{counted, grouped};
use landbridge_view::{Overlay, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use crate::places::Located;
use crate::prepare::{Unused, amount};
use crate::report::{
    Account, Borrowed, Object, Plane, Survey, Table, Terms, has_names, lettered, no_path, no_path_for_client, with_ends,
};
use crate::{Naming, Question, Result, Study, Where, refuse};

/// How much more does the best path through each cell cost than the best path?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Corridor {
    /// One end.
    pub from: Where,
    /// The other.
    pub to: Where,
    /// The most that is kept: a cost, or a share of the best cost like `5%`.
    pub slack: Option<String>,
}

#[derive(Deserialize)]
struct Claimed {
    cost: Option<f64>,
    corridor_cells: usize,
}

pub(super) fn parsed_slack(typed: Option<&str>) -> Result<Option<Slack>> {
    let Some(text) = typed else { return Ok(None) };
    match (amount(text), text.trim().strip_suffix('%').and_then(amount)) {
        (Some(cost), _) => Ok(Some(Slack::Cost(cost))),
        (_, Some(percent)) => Ok(Some(Slack::Percent(percent))),
        _ => {
            refuse!(Setting::new("slack"), " is a cost of 0 or more, or a share of the best cost like 5%, not '{text}'")
        }
    }
}

impl Ask for Corridor {
    fn command(&self) -> &'static str {
        "corridor"
    }

    fn places(&self) -> Vec<&Where> {
        vec![&self.from, &self.to]
    }

    fn unused(&self) -> Vec<Unused> {
        vec![Unused::MinPatch]
    }

    fn bytes_a_cell(&self) -> u64 {
        16
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let ends = asking.both([&self.from, &self.to])?;
        let [from, to] = ends.each_ref().map(|end| &end.place);
        let corridor =
            landbridge::corridor(asking.terrain, from, to, parsed_slack(self.slack.as_deref())?, &asking.control)?;
        let extra = Plane::new(asking.shape(), corridor.extra, None)?;
        Ok(Box::new(Found { ends, slack: self.slack.clone(), cost: corridor.cost, extra, cells: corridor.cells }))
    }
}

impl Verify for Corridor {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { cost, corridor_cells: cells } = claims.read()?;
        let [from, to] = asking.both([&self.from, &self.to])?;
        let slack = parsed_slack(self.slack.as_deref())?.map(|slack| match slack {
            Slack::Percent(percent) => cost.unwrap_or(0.0) * percent / 100.0,
            Slack::Cost(cost) => cost,
            _ => 0.0,
        });
        Ok(Checked::new(
            asking.check(&Claim::Corridor { from: &from.place, to: &to.place, slack, cost, cells })?,
            &["cost", "corridor_cells"],
        ))
    }
}

struct Found {
    ends: [Located; 2],
    slack: Option<String>,
    cost: Option<f64>,
    extra: Plane,
    cells: usize,
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let [from, to] = self.ends.each_ref().map(|end| end.saved(naming));
        Question::Corridor(Corridor { from, to, slack: self.slack.clone() })
    }

    fn places(&self) -> &[Located] {
        &self.ends
    }

    fn is_solved(&self) -> bool {
        self.cost.is_some()
    }

    fn cost(&self) -> Option<f64> {
        self.cost
    }

    fn json(&self) -> Object<'_> {
        Object::new().with("cost", self.cost).with("corridor_cells", self.cells)
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let Some(cost) = self.cost else { return vec![no_path(&self.ends, study, "")] };
        vec![format!("the best path costs {}; the corridor has {}", grouped(cost), counted(self.cells, "cell")).into()]
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        match self.cost {
            Some(cost) => vec![("best cost", terms.cost(cost)), ("corridor", terms.area(self.cells as f64))],
            None => vec![("result", "no path".into())],
        }
    }

    fn account(&self, terms: &Terms) -> Account {
        let asked = format!("Where do the cheap paths run from {}?", Terms::ends(&self.ends, "to"));
        let account = Account::new("The least-cost corridor", asked);
        let Some(cost) = self.cost else { return account.failed(no_path_for_client(&self.ends, terms, None)) };
        let kept =
            match self.slack.as_deref().map(|slack| slack.parse().map_or(slack.to_owned(), |cost| terms.cost(cost))) {
                Some(slack) => {
                    format!(" The corridor keeps those that add at most {slack}: {}.", terms.cells(self.cells))
                }
                None => String::new(),
            };
        let found = format!(
            "The best path costs {}. Each cell shows how much more the best path through it costs.{kept}",
            terms.cost(cost)
        );
        account.found(found, "The search is exact.")
    }

    fn annotate(&self, scene: &mut Scene, terms: &Terms) {
        scene.overlay_name = Some(terms.of_costs("cost above the best path"));
    }

    fn shows_patches(&self) -> bool {
        !has_names(self.places())
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        Ok(with_ends(Survey::of(study).surface_points(&self.extra, self.cells)?, &self.ends))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        Ok(with_ends(Survey::of(study).surface_area("cost", self.cost, &self.extra)?, &self.ends))
    }

    fn grid<'a>(&'a self, _: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Borrowed(self.extra.layer()))
    }

    fn planes(&mut self) -> Vec<(&'static str, &mut Plane)> {
        vec![("extra", &mut self.extra)]
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Surface { name: "cost above the best path", layer: self.extra.layer() };
        scene.places = lettered(&self.ends);
    }
}
