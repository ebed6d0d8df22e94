//! `bridge`: the cheapest water to fill so that patches or places are joined.

mod account;
mod claims;
mod rows;
mod words;

use landbridge::{
    BridgeOptions, Cell, Control, Layer, Link, Message, Schedule, Setting, Shape, Slip, Stage, message, plain,
};
use landbridge_view::{Overlay, Question as Lesson, Scene};
use serde::{Deserialize, Serialize};

use self::claims::Claimed;
pub use self::rows::Rows;
use super::asking::{Ask, Asking, cells_of};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use super::slips;
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{Account, List, Marks, Object, Table, Terms, numbered};
use crate::{Naming, Question, Result, Study, Where, refuse};

/// More labels would hide the map.
const LABELLED_STAGES: usize = 8;
/// About how many labels fit along the longer side of a picture.
const LABELS_ACROSS: usize = 7;
const LABELS_DOWN: usize = 18;

/// Which water is cheapest to fill so that all is joined? This is a node-weighted Steiner tree.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bridge {
    /// The places to join. With none, all patches are joined.
    pub at: Vec<Where>,
    /// How hard to work on many patches.
    pub effort: Option<u32>,
    /// The most to spend. The plan is then the one of greatest connected area, in stages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
    /// The most that a path from patch to patch may cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_gap: Option<f64>,
    /// What a table's row is: by default a corridor under a width, a budget or a gap, and otherwise a link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows: Option<Rows>,
}

impl Bridge {
    fn options(&self, at: &[Located]) -> BridgeOptions {
        let mut options = BridgeOptions::default().with_places(cells_of(at));
        options.effort = self.effort.unwrap_or(options.effort);
        options.with_budget(self.budget).with_max_gap(self.max_gap)
    }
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
        if let Some(limit) = self.budget.map(|_| "budget").or(self.max_gap.map(|_| "max_gap")) {
            refuse!("explain follows a bridge that joins everything, and takes no ", Setting::new(limit));
        }
        Ok(if self.at.is_empty() { Lesson::Bridge } else { Lesson::BridgePlaces })
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let at = asking.places.each(&self.at)?;
        let (options, width) = (self.options(&at), asking.terrain.moves().brush.width());
        let solve = if asking.is_plain() { plain::bridge } else { landbridge::bridge };
        let bridge = solve(asking.terrain, &options, &asking.control)?;

        if bridge.limited_by_memory {
            asking.notes.push(message!(
                "the memory budget left out some of the search, so more memory might give a better plan or bound (",
                Setting::new("max_memory"),
                ")"
            ));
        }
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
        Ok(Box::new(Found { asked: Self { at: Vec::new(), ..*self }, at, width, bridge, slips }))
    }
}

impl Verify for Bridge {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        claims.read::<Claimed>()?.verify(asking, &self.options(&asking.places.each(&self.at)?))
    }
}

struct Found {
    /// The question, less its places.
    asked: Bridge,
    at: Vec<Located>,
    width: usize,
    bridge: landbridge::Bridge,
    slips: Vec<Slip>,
}

impl Found {
    fn is_wide(&self) -> bool {
        self.width > 1
    }

    fn has_limit(&self) -> bool {
        self.is_wide() || self.asked.budget.is_some() || self.asked.max_gap.is_some()
    }

    fn row_kind(&self) -> Rows {
        self.asked.rows.unwrap_or(if self.has_limit() { Rows::Corridors } else { Rows::Links })
    }

    fn schedule_json<'a>(&'a self, schedule: &'a Schedule) -> Object<'a> {
        let stage = |(stage, corridor): (&Stage, &'a Link)| {
            Object::new()
                .with_any("patches", &corridor.patches)
                .with("cost", stage.cost)
                .with("connected_area", stage.connected_area)
                .with("gain", stage.gain)
                .with("gain_per_cost", stage.gain / corridor.cost)
                .with("cells", &corridor.cells[..])
        };
        Object::new()
            .with("connected_area_before", schedule.connected_area_before)
            .with("connected_area", schedule.connected_area())
            .with_any("stages", List(schedule.stages.iter().zip(self.bridge.corridors()).map(stage)))
    }
}

fn part_json(part: &Link) -> Object<'_> {
    Object::new().with_any("patches", &part.patches).with("cost", part.cost).with("cells", &part.cells[..])
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        Question::Bridge(Bridge { at: self.at.iter().map(|place| place.saved(naming)).collect(), ..self.asked })
    }

    fn places(&self) -> &[Located] {
        &self.at
    }

    fn is_solved(&self) -> bool {
        self.bridge.groups.len() <= 1 || self.asked.budget.is_some() || self.asked.max_gap.is_some()
    }

    fn was_interrupted(&self) -> bool {
        self.bridge.interrupted
    }

    fn cost(&self) -> Option<f64> {
        Some(self.bridge.cost)
    }

    fn json(&self) -> Object<'_> {
        let bridge = &self.bridge;
        let object = Object::new()
            .with("cost", bridge.cost)
            .with("cells", &bridge.cells[..])
            .with("lower_bound", bridge.schedule.is_none().then_some(bridge.lower_bound))
            .with("optimal", bridge.optimal)
            .with("groups", bridge.groups.len())
            .with("patches", bridge.patches)
            .with("spanning_tree", bridge.spanning_tree)
            .with("interrupted", bridge.interrupted)
            .with_any("apart", if bridge.groups.len() > 1 { &bridge.groups[..] } else { &[] })
            .with_any("links", List(bridge.links.iter().map(part_json)))
            .with_any("corridors", List(bridge.corridors().iter().map(part_json)))
            .with_any("slips", slips::json(&self.slips));
        match &bridge.schedule {
            Some(schedule) => object.and(self.schedule_json(schedule)),
            None => object,
        }
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        self.lines(study)
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        self.headlines(terms)
    }

    fn account(&self, terms: &Terms) -> Account {
        self.account_in(terms)
    }

    fn annotate(&self, scene: &mut Scene, terms: &Terms) {
        scene.overlay_name = Some("new corridor".into());
        scene.curve = self.curve(terms);
    }

    fn pays_by_cells(&self) -> bool {
        true
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        Ok(self.rows(study))
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(Some(self.page_rows(study)))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Marks::ones(study.map.shape(), &self.bridge.cells))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Bridge(&self.bridge.cells);
        scene.places = numbered(&self.at);
        if self.bridge.schedule.is_some() {
            scene.labels = stage_labels(self.bridge.corridors(), scene.values.shape());
        }
    }
}

/// Labels for the first stages and the dearest, but for those that would cover an earlier label.
fn stage_labels(corridors: &[Link], shape: Shape) -> Vec<(String, Cell)> {
    let mut dearest = Vec::from_iter(0..corridors.len());
    dearest.sort_by(|&one, &other| corridors[other].cost.total_cmp(&corridors[one].cost));
    let side = shape.rows().max(shape.cols());
    let mut labels: Vec<(String, Cell)> = Vec::new();
    for stage in (0..corridors.len()).take(LABELLED_STAGES).chain(dearest.into_iter().take(LABELLED_STAGES)) {
        let cell = corridors[stage].cells[corridors[stage].cells.len() / 2];
        let is_covered = |other: Cell| {
            cell.row.abs_diff(other.row) <= side / LABELS_DOWN && cell.col.abs_diff(other.col) <= side / LABELS_ACROSS
        };
        if !labels.iter().any(|label| is_covered(label.1)) {
            labels.push((format!("stage {}", stage + 1), cell));
        }
    }
    labels
}
