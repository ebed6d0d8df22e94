//! `current`: the grid as a circuit, as in Circuitscape and Omniscape.

mod account;
mod arguments;
mod claims;
mod crowding;
mod found;
mod outcome;
mod tables;

use std::path::{Path, PathBuf};

use landbridge::{
    Circuit, CurrentMode, Grounds, Mask, Message, Place, PlacesOptions, Setting, Slack, WindowOptions, WindowTile,
};
use serde::{Deserialize, Serialize};

use self::arguments::Runs;
use self::arguments::Tile;
pub(crate) use self::found::Found;
pub(crate) use self::outcome::{Figures, Outcome};
use super::asking::{Ask, Asking, cells_of};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use crate::places::Located;
use crate::prepare::{Unused, is_held};
use crate::{Holdings, Length, Result, Where, refuse};

/// Where does current flow, and what resists it? Each field is the flag of the same name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Current {
    pub from: Option<Where>,
    pub to: Option<Where>,
    pub slack: Option<String>,
    pub at: Vec<Where>,
    pub mode: Option<String>,
    pub sources: Option<PathBuf>,
    pub ground: Vec<Where>,
    pub radius: Option<Length>,
    pub block: Option<Length>,
    pub buffer: Option<Length>,
    pub short: Vec<Where>,
    pub average: Option<String>,
    pub voltage: bool,
    pub potential: bool,
    pub normalised: bool,
    pub matrix: bool,
    /// The windows to take, where the map is part of a larger grid.
    #[serde(skip_serializing)]
    pub tile: Option<Tile>,
    /// The array that `sources` names, if it is in memory.
    #[serde(skip)]
    pub held: Holdings,
}

impl Ask for Current {
    fn command(&self) -> &'static str {
        "current"
    }

    fn places(&self) -> Vec<&Where> {
        self.from.iter().chain(&self.to).chain(&self.at).chain(&self.ground).chain(&self.short).collect()
    }

    fn raster(&self) -> Option<&Path> {
        self.sources.as_deref()
    }

    fn unused(&self) -> Vec<Unused> {
        let is_among_patches = self.at.is_empty() && matches!(self.runs(), Ok(Runs::Places(_)));
        let of_the_corridor =
            [Unused::Metric, Unused::Width, Unused::Brush].into_iter().filter(|_| self.slack.is_none());
        of_the_corridor.chain((!is_among_patches).then_some(Unused::MinPatch)).collect()
    }

    fn bytes_a_cell(&self) -> u64 {
        if self.radius.is_some() { 24 } else { 64 }
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        asking.note_drawn_walls();
        let mut notes = Vec::new();
        let found = self.solve(asking, &mut notes)?;
        asking.notes.extend(notes);
        Ok(Box::new(found))
    }
}

impl Verify for Current {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        Ok(Checked::new(self.check(asking, claims)?, &claims::CHECKED))
    }
}

impl Current {
    /// The same question, with any file of sources sought elsewhere.
    fn with_sources_at(self, moved: impl Fn(&Path) -> PathBuf) -> Self {
        Self { sources: self.sources.map(|path| if is_held(&path) { path } else { moved(&path) }), ..self }
    }

    fn solve(&self, asking: &Asking, notes: &mut Vec<Message>) -> Result<Found> {
        let (runs, average) = (self.runs()?, self.parsed_average()?);
        let shorts = asking.places.each_maybe_named(&self.short)?;
        let short_cells = cells_of(&shorts);
        let circuit = Circuit::new(asking.terrain).average(average).shorts(&short_cells);
        let found = match runs {
            Runs::Pair { ends, slack } => self.pair(circuit, ends, slack, asking),
            Runs::Places(mode) => self.among_places(circuit, mode, asking),
            Runs::Ground(sources) => self.to_ground(circuit, sources, asking, notes),
            Runs::Windows(radius) => self.in_windows(circuit, radius, asking, notes),
        }?;
        Ok(found.asked_as(self.clone(), shorts))
    }

    fn pair(&self, circuit: Circuit, ends: [&Where; 2], slack: Option<Slack>, asking: &Asking) -> Result<Found> {
        let ends = asking.both(ends)?;
        let corridor = corridor_cells(&ends, slack, asking)?;
        let circuit = corridor.as_ref().map_or(circuit, |cells| circuit.within(cells));
        let run = circuit.pair(&ends[0].place, &ends[1].place, &asking.control)?;
        let outcome = Outcome::Pair { resistance: run.resistance, corridor_cells: corridor.as_ref().map(Mask::count) };
        Found::new(asking.shape(), Figures::new(outcome, ends.into(), run.residual), run.current)?
            .with_grid("voltage", Some(run.voltage))
    }

    fn among_places(&self, circuit: Circuit, mode: CurrentMode, asking: &Asking) -> Result<Found> {
        let (at, land) = (Setting::new("at"), Setting::new("land"));
        let places = if self.at.is_empty() { asking.places.all_patches()? } else { asking.places.each(&self.at)? };
        match places.len() {
            2.. => {}
            _ if !self.at.is_empty() => refuse!("current flows among two or more places, and ", at, " gives only one"),
            count => refuse!(
                "current flows among two or more patches, and there ",
                if count == 0 { "are none" } else { "is only one" },
                "; name some values as ",
                land,
                ", or give places with ",
                at,
                ", a pair with ",
                Setting::new("from"),
                " and ",
                Setting::new("to"),
                ", or a moving window with ",
                Setting::new("radius")
            ),
        }
        let mut options = PlacesOptions::default();
        options.mode = mode;
        let runs = circuit.places(&cells_of(&places), &options, &asking.control)?;
        let outcome = Outcome::Places { mode, resistances: runs.resistances };
        Found::new(asking.shape(), Figures::new(outcome, places, runs.residual), runs.current.unwrap_or_default())
    }

    fn to_ground(&self, circuit: Circuit, sources: &Path, asking: &Asking, notes: &mut Vec<Message>) -> Result<Found> {
        let grounds = self.ground.iter().map(|ground| asking.places.one(ground)).collect::<Result<Vec<_>>>()?;
        let ground = Place::from_runs(grounds.iter().flat_map(|ground| ground.place.runs()).copied());
        let amperes = self.on_the_grid(sources, asking, notes)?;
        let control = asking.control.holding(size_of_val(&*amperes) as u64);
        let run = circuit.drain(&amperes, Grounds::Place(&ground), &control)?;
        let figures = Figures::new(Outcome::Ground { amperes: run.amperes }, grounds, run.residual);
        Found::new(asking.shape(), figures, run.current)?.with_grid("voltage", self.voltage.then_some(run.voltage))
    }

    fn in_windows(
        &self,
        circuit: Circuit,
        radius: &Length,
        asking: &Asking,
        notes: &mut Vec<Message>,
    ) -> Result<Found> {
        let cells = |length: &Length, name| length.nearest_cells(asking.map, name);
        let at_least_one = |length: &Length, name| match cells(length, name)? {
            0 => refuse!(Setting::new(name), " must come to one cell or more"),
            count => Ok(count),
        };
        let mut options = WindowOptions::new(at_least_one(radius, "radius")?);
        options.block = self.block.as_ref().map_or(Ok(1), |block| at_least_one(block, "block"))?;
        options.buffer = self.buffer.as_ref().map_or(Ok(0), |buffer| cells(buffer, "buffer"))?;
        options.potential = self.potential || self.normalised;
        options.tile = self.tile.map(WindowTile::from);
        let strengths = self.sources.as_ref().map(|sources| self.on_the_grid(sources, asking, notes)).transpose()?;
        let control = asking.control.holding(strengths.as_deref().map_or(0, size_of_val) as u64);
        let sum = circuit.windows(strengths.as_deref(), &options, &control)?;
        drop(strengths);
        let normalised = self.normalised.then(|| sum.normalised()).flatten();
        let figures = Figures::new(Outcome::Windows { count: sum.windows, options }, Vec::new(), sum.residual);
        if self.tile.is_none() {
            notes.extend(figures.window_note(asking.shape(), [Setting::new("radius"), Setting::new("block")]));
        }
        Found::new(asking.shape(), figures, sum.current)?
            .with_grid("potential", sum.potential.filter(|_| self.potential))?
            .with_grid("normalised", normalised)
    }

    /// The values of the sources, row by row, with NaN where they are missing.
    fn on_the_grid(&self, sources: &Path, asking: &Asking, notes: &mut Vec<Message>) -> Result<Vec<f64>> {
        asking.map.numbers_in((sources, &self.held), notes, &asking.control)
    }
}

/// Under a slack, the cells of the two places and of their corridor.
fn corridor_cells([from, to]: &[Located; 2], slack: Option<Slack>, asking: &Asking) -> Result<Option<Mask>> {
    if slack.is_none() {
        return Ok(None);
    }
    let (shape, barriers) = (asking.shape(), asking.terrain.barriers());
    let extra = landbridge::corridor(asking.terrain, &from.place, &to.place, slack, &asking.control)?.extra;
    let mut kept = Mask::from_fn(shape, |cell| extra[shape.index(cell)].is_finite());
    from.place
        .cells()
        .chain(to.place.cells())
        .filter(|&cell| !barriers.contains(cell))
        .for_each(|cell| kept.insert(cell));
    Ok(Some(kept))
}
