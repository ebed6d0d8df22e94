//! `bridge`: the cheapest water to fill so that patches or places are joined.

use landbridge::verify::{Claim, Verdict};
use landbridge::{BridgeOptions, Control, Layer, Link, Message, Place, Setting, Slip, message, plain};
use landbridge_view::words::{counted, grouped};
use landbridge_view::{Overlay, Question as Lesson, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking, cells_of};
use super::claims::{ClaimedCell, Claims, with_cells};
use super::report::Report;
use super::slips;
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{
    List, Marks, Object, SHOWN, Survey, Table, count, has_names, names_of, no_land, number, numbered, some_of,
};
use crate::{Naming, Question, Result, Study, Where};

/// Which water is cheapest to fill so that all is joined? This is a node-weighted Steiner tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bridge {
    /// The places to join. With none, all patches are joined.
    pub at: Vec<Where>,
    /// How hard to work on many patches.
    pub effort: Option<u32>,
}

#[derive(Deserialize)]
struct Claimed {
    cost: Option<f64>,
    cells: Vec<ClaimedCell>,
    lower_bound: f64,
    optimal: bool,
    groups: usize,
}

impl Ask for Bridge {
    fn command(&self) -> &'static str {
        "bridge"
    }

    fn places(&self) -> Vec<&Where> {
        self.at.iter().collect()
    }

    fn unused(&self) -> Vec<Unused> {
        let for_all_patches = (!self.at.is_empty()).then_some(Unused::MinPatch);
        [Unused::MaxJumps].into_iter().chain(for_all_patches).collect()
    }

    fn lesson(&self) -> Result<Lesson> {
        Ok(if self.at.is_empty() { Lesson::Bridge } else { Lesson::BridgePlaces })
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let at = asking.places.each(&self.at)?;
        let mut options = BridgeOptions::default().with_places(cells_of(&at));
        options.effort = self.effort.unwrap_or(options.effort);
        let solve = if asking.is_plain() { plain::bridge } else { landbridge::bridge };
        let bridge = solve(asking.terrain, &options, &asking.control)?;

        // An interrupted search has a plan to check too.
        let control = if bridge.interrupted { Control::default() } else { asking.control };
        if let Some((one, other)) = landbridge::shut_corner(asking.terrain, &options.at, &bridge, &control)? {
            asking.notes.push(message!(
                "this join counts on the corner between {one} and {other}, which no path may pass unless ",
                Setting::new("corners").is("squeeze"),
                " is given"
            ));
        }
        let slips = asking.terrain.slips_among(&bridge.cells);
        Ok(Box::new(Found { at, effort: self.effort, bridge, slips }))
    }

    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Verdict> {
        let Claimed { cost, cells, lower_bound, optimal, groups } = claims.read()?;
        let at = &cells_of(&asking.places.each(&self.at)?);
        let cost = cost.unwrap_or(f64::NAN);
        with_cells(cells, |cells| asking.check(&Claim::Bridge { at, cost, cells, lower_bound, optimal, groups }))
    }
}

struct Found {
    at: Vec<Located>,
    effort: Option<u32>,
    bridge: landbridge::Bridge,
    slips: Vec<Slip>,
}

impl Found {
    /// What the things that are joined are called.
    fn noun(&self) -> &'static str {
        if self.at.is_empty() { "patch" } else { "place" }
    }

    /// How far the cost may be above the best, as a share of the cost.
    fn gap(&self) -> String {
        match 100.0 * (self.bridge.cost - self.bridge.lower_bound) / self.bridge.cost {
            _ if self.bridge.optimal => "0%".into(),
            ..0.01 => "under 0.01%".into(),
            gap => format!("{gap:.2}%"),
        }
    }

    fn outcome(&self) -> String {
        let bridge = &self.bridge;
        let ends = counted(bridge.patches, self.noun());
        if bridge.cells.is_empty() && bridge.patches <= 1 {
            return format!("nothing to join: {ends}; cost 0");
        }
        let into = if self.is_solved() { String::new() } else { format!(" into {} groups", bridge.groups.len()) };
        let than = match bridge.optimal {
            true => String::new(),
            false => format!(" than {} ({})", grouped(bridge.lower_bound), self.gap()),
        };
        format!(
            "joins {ends}{into} for {}; no plan costs less{than}\nfills {} in {}",
            grouped(bridge.cost),
            counted(bridge.cells.len(), "cell"),
            counted(bridge.links.len(), "link")
        )
    }

    fn groups_apart(&self) -> Vec<Message> {
        let groups = &self.bridge.groups;
        let mut lines = vec![message!("barriers keep these groups apart:")];
        for (members, number) in groups.iter().zip(1..).take(SHOWN) {
            let members = match has_names(&self.at) {
                true => some_of(members.iter().map(|&place| &self.at[place - 1].name), "; "),
                false => format!("{} {}", self.noun(), some_of(members.iter(), ", ")),
            };
            lines.push(message!("  group {number}: {members}"));
        }
        if groups.len() > SHOWN {
            let more = groups.len() - SHOWN;
            lines.push(message!("  and {more} more, which ", Setting::new("json"), " lists"));
        }
        lines
    }
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        Question::Bridge(Bridge { at: self.at.iter().map(|place| place.saved(naming)).collect(), effort: self.effort })
    }

    fn places(&self) -> &[Located] {
        &self.at
    }

    fn is_solved(&self) -> bool {
        self.bridge.groups.len() <= 1
    }

    fn was_interrupted(&self) -> bool {
        self.bridge.interrupted
    }

    fn cost(&self) -> Option<f64> {
        Some(self.bridge.cost)
    }

    fn json(&self) -> Object<'_> {
        let bridge = &self.bridge;
        let links = bridge.links.iter().map(|link| {
            Object::new().with_any("patches", &link.patches).with("cost", link.cost).with("cells", &link.cells[..])
        });
        Object::new()
            .with("cost", bridge.cost)
            .with("cells", &bridge.cells[..])
            .with("lower_bound", bridge.lower_bound)
            .with("optimal", bridge.optimal)
            .with("groups", bridge.groups.len())
            .with("patches", bridge.patches)
            .with("spanning_tree", bridge.spanning_tree)
            .with("interrupted", bridge.interrupted)
            .with_any("apart", if self.is_solved() { &[] } else { &bridge.groups[..] })
            .with_any("links", List(links))
            .with_any("slips", slips::json(&self.slips))
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let mut lines = vec![self.outcome().into()];
        if !self.is_solved() {
            lines.extend(self.groups_apart());
        }
        lines.extend(self.bridge.interrupted.then(|| "interrupted: this is the best plan found so far".into()));
        lines.extend(no_land(study).filter(|_| self.at.is_empty()));
        lines.extend(slips::summary(&self.slips));
        lines
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        let mut figures = vec![
            ("cost", grouped(self.bridge.cost)),
            ("lower bound", grouped(self.bridge.lower_bound)),
            ("gap", self.gap()),
            ("cells", count(self.bridge.cells.len())),
            ("patches", count(self.bridge.patches)),
            ("groups", count(self.bridge.groups.len())),
        ];
        figures.extend(slips::figure(&self.slips));
        figures
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let area = |(index, link): (usize, &Link)| {
            let values = vec![(index + 1).into(), spaced(&link.patches).into(), number(link.cost)];
            (values, Place::from_cells(link.cells.iter().copied()).runs().to_vec())
        };
        let links = &self.bridge.links;
        let mut table = Survey::of(study).areas(&["link", "patches", "cost"], links.iter().enumerate().map(area));
        if has_names(&self.at) {
            let names = |link: &Link| names_of(link.patches.iter().map(|&place| &self.at[place - 1]));
            table = table.with_column("names", links.iter().map(names));
        }
        table = table.with_column("cell_list", links.iter().map(|link| spaced(&link.cells).into()));
        table.columns.last_mut().into_iter().for_each(|column| column.repeats_geometry = true);
        Ok(table)
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        let joined = if has_names(&self.at) { "names" } else { "patches" };
        Ok(Some(self.table(study)?.for_page("Links", "cost", &["link", joined, "cost", "cells"])))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Marks::ones(study.map.shape(), &self.bridge.cells))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Bridge(&self.bridge.cells);
        scene.places = numbered(&self.at);
    }
}

fn spaced(items: &[impl ToString]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(" ")
}
