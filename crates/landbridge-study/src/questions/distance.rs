//! `distance`: the cost distance from some sources to every cell.

use landbridge::verify::Claim;
use landbridge::{Cell, DistanceOptions, Layer, Message, Setting, message};
use landbridge_view::words::{counted, grouped};
use landbridge_view::{Overlay, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking, cells_of};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use super::travel::duration;
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{Account, Borrowed, Object, Plane, Survey, Table, Terms, has_names, names_of, no_room, numbered};
use crate::{Naming, Question, Result, Study, Where};

/// What does each cell cost to reach?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Distance {
    /// The sources.
    pub from: Vec<Where>,
    /// Cells that cost more are left unreached.
    pub max_cost: Option<f64>,
    /// Whether to find which source gives each cell its cost.
    pub nearest: bool,
    /// Whether to find each cell's first move on the way back to its source.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub backlink: bool,
}

#[derive(Deserialize)]
struct Claimed {
    reached: usize,
    max: Option<f64>,
}

impl Ask for Distance {
    fn command(&self) -> &'static str {
        "distance"
    }

    fn places(&self) -> Vec<&Where> {
        self.from.iter().collect()
    }

    fn unused(&self) -> Vec<Unused> {
        vec![Unused::MinPatch]
    }

    fn bytes_a_cell(&self) -> u64 {
        8 + 4 * u64::from(self.nearest) + u64::from(self.backlink)
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let sources = asking.places.each(&self.from)?;
        asking.note_drawn_walls();
        // A table names the source of each cell.
        let finds_nearest = self.nearest || sources.len() > 1 && has_names(&sources);
        let options = DistanceOptions::default().with_max_cost(self.max_cost).with_nearest(finds_nearest);
        let options = options.with_backlink(self.backlink);
        let surface = landbridge::distance(asking.terrain, &cells_of(&sources), &options, &asking.control)?;
        let mut no_rooms = sources.iter().filter_map(|source| no_room(source, asking.terrain));
        if let Some(why) = no_rooms.next().filter(|_| surface.reached > 0) {
            let others = Some(no_rooms.count()).filter(|&others| others > 0);
            let others = others.map(|others| format!(", nor over {}", counted(others, "other source")));
            asking.notes.push(format!("{why}{}, so nothing is reached from there", others.unwrap_or_default()).into());
        }
        Ok(Box::new(Found {
            sources,
            max_cost: self.max_cost,
            cost: Plane::new(asking.shape(), surface.cost, None)?,
            nearest: surface.nearest.map(|nearest| Plane::new(asking.shape(), nearest, Some(0.0))).transpose()?,
            backlink: surface.backlink.map(|links| Plane::new(asking.shape(), links, Some(255.0))).transpose()?,
            jumps: surface.jumps,
            shows_nearest: self.nearest,
            reached: surface.reached,
            max: surface.max,
        }))
    }
}

impl Verify for Distance {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { reached, max } = claims.read()?;
        let sources = &cells_of(&asking.places.each(&self.from)?);
        Ok(Checked::new(
            asking.check(&Claim::Distance { sources, max_cost: self.max_cost, reached, max })?,
            &["reached", "max"],
        ))
    }
}

struct Found {
    sources: Vec<Located>,
    max_cost: Option<f64>,
    cost: Plane,
    nearest: Option<Plane>,
    backlink: Option<Plane>,
    /// Each cell whose backlink is a jump, and where that leads.
    jumps: Vec<[Cell; 2]>,
    /// Whether `nearest` was asked for.
    shows_nearest: bool,
    reached: usize,
    max: Option<f64>,
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let from = self.sources.iter().map(|source| source.saved(naming)).collect();
        Question::Distance(Distance {
            from,
            max_cost: self.max_cost,
            nearest: self.shows_nearest,
            backlink: self.backlink.is_some(),
        })
    }

    fn places(&self) -> &[Located] {
        &self.sources
    }

    fn is_solved(&self) -> bool {
        self.reached > 0
    }

    fn json(&self) -> Object<'_> {
        Object::new().with("reached", self.reached).with("max", self.max)
    }

    fn arrays(&self) -> Object<'_> {
        Object::new().with("jumps", self.jumps.as_flattened())
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let Some(max) = self.max else {
            return vec![match self.sources.iter().find_map(|source| no_room(source, study.terrain())) {
                Some(why) => message!("reaches no cell: {why}"),
                None => {
                    message!(
                        "reaches no cell: every source is a barrier, or costs more than ",
                        Setting::new("max_cost")
                    )
                }
            }];
        };
        let time = study.map.options().elevation.as_ref().map(|_| format!(", which is {}", duration(max)));
        let (reached, max, time) = (counted(self.reached, "cell"), grouped(max), time.unwrap_or_default());
        vec![message!("reaches {reached}; the highest cost is {max}{time}")]
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let highest = self.max.map(|max| ("highest cost", terms.cost(max)));
        [("area reached", terms.area(self.reached as f64))].into_iter().chain(highest).collect()
    }

    fn account(&self, terms: &Terms) -> Account {
        let from = match &self.sources[..] {
            [source] => Terms::place(source, "place 1").trim_end_matches(',').to_owned(),
            sources => format!("the nearest of {}", counted(sources.len(), "place")),
        };
        let account = Account::new("Cost distance", format!("What does it cost to reach each cell from {from}?"));
        let Some(max) = self.max else {
            let why = self.sources.iter().find_map(|source| no_room(source, terms.study.terrain()));
            let why = why.unwrap_or("every start lies on a barrier, or costs more than the limit".into());
            return account.failed(format!("No cell is reached: {why}."));
        };
        let within = self.max_cost.map(|most| format!(" within {}", terms.cost(most))).unwrap_or_default();
        let found = format!(
            "Paths reach {}{within}, and the most costly takes {}.",
            terms.cells(self.reached),
            terms.cost(max)
        );
        account.found(found, "The search is exact: each cell shows its least cost.")
    }

    fn annotate(&self, scene: &mut Scene, terms: &Terms) {
        scene.overlay_name = Some(terms.of_costs("cost to reach"));
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let table = Survey::of(study).surface_points(&self.cost, self.reached)?;
        if !has_names(&self.sources) {
            return Ok(table);
        }
        let numbers: Box<dyn Iterator<Item = f64>> = match self.nearest.as_ref().map(Plane::whole).transpose()? {
            Some(nearest) => Box::new(nearest.shape().cells().filter_map(move |cell| nearest.value(cell))),
            None => Box::new(std::iter::repeat(1.0)),
        };
        // A front end's array may have been changed since.
        let name = |number: f64| self.sources.get(number as usize - 1).map(|source| source.name.as_str()).into();
        Ok(table.with_column("from_name", numbers.map(name)))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let table = Survey::of(study).surface_area("max", self.max, &self.cost)?;
        Ok(match has_names(&self.sources) {
            true => table.with_column("from_name", [names_of(self.sources.iter())].into_iter()),
            false => table,
        })
    }

    fn grid<'a>(&'a self, _: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Borrowed(self.cost.layer()))
    }

    fn planes(&mut self) -> Vec<(&'static str, &mut Plane)> {
        let nearest = self.nearest.as_mut().filter(|_| self.shows_nearest).map(|plane| ("nearest", plane));
        let backlink = self.backlink.as_mut().map(|plane| ("backlink", plane));
        [("cost", &mut self.cost)].into_iter().chain(nearest).chain(backlink).collect()
    }

    fn extra_grid(&self, name: &str) -> Option<&dyn Layer> {
        match name {
            "nearest" if self.shows_nearest => self.nearest.as_ref().map(Plane::layer),
            "backlink" => self.backlink.as_ref().map(Plane::layer),
            _ => None,
        }
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Surface { name: "cost to reach", layer: self.cost.layer() };
        scene.places = numbered(&self.sources);
    }
}
