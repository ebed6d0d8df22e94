//! A study whose values can be changed.
//!
//! An edit learns the [`Meaning`] of its value, and copies that into the terrain cell by cell. Where that cannot be
//! known, or would take longer, the whole map is read again.

use std::sync::{Arc, Weak};

use landbridge::{Cell, Control, Message, Place, Terrain};

use super::edits::{Edited, Edits, can_hold};
use super::meaning::{Meaning, gathered};
use super::{Map, Study};
use crate::Result;

/// So many cells are always set one by one. More are, up to one in [`CELLS_READ_FOR_ONE_SET`] of the grid.
const FEW_CELLS: usize = 64;
const CELLS_READ_FOR_ONE_SET: usize = 256;
/// A game has few kinds of tile, and sets them again and again.
const MOST_REMEMBERED: usize = 32;

/// A map's edits, and the terrain that they give. Each method takes the map of the study that it started from.
///
/// A copy shares both until it is edited.
#[derive(Clone)]
pub struct Editor {
    edits: Arc<Edits>,
    terrain: Arc<Terrain<'static>>,
    notes: Vec<Message>,
    bytes: u64,
    meaning: Option<Arc<Meaning>>,
    /// Where no option names the land, it is 1 or 255, and never both.
    land_value: f64,
    /// The bits of some values, each with a terrain of one cell, where they mean the same on every cell.
    remembered: Vec<(u64, Arc<Terrain<'static>>)>,
}

/// An editor's map as it once was. It keeps no terrain alive, so later edits need not copy one.
#[derive(Clone)]
pub struct Moment {
    edits: Arc<Edits>,
    /// Until the next edit.
    terrain: Weak<Terrain<'static>>,
}

impl Editor {
    /// Starts from a study, which it leaves as it is.
    pub fn new(study: &Study, control: &Control) -> Result<Self> {
        Self::of(
            Study { terrain: Arc::clone(&study.terrain), notes: study.notes.clone(), ..*study },
            Arc::default(),
            control,
        )
    }

    fn of(study: Study, edits: Arc<Edits>, control: &Control) -> Result<Self> {
        let meaning = Meaning::of(&study, control)?.map(Arc::new);
        let Study { map, terrain, notes, bytes } = study;
        let first_land = terrain.land().cells().next().map(|cell| gathered(map.values(), &[cell])).transpose()?;
        let land_value = first_land.and_then(|land| land.value(Cell::new(0, 0))).unwrap_or(1.0);
        let terrain = Arc::new(Arc::unwrap_or_clone(terrain).into_owned());
        Ok(Self { edits, terrain, notes, bytes, meaning, land_value, remembered: Vec::new() })
    }

    /// What the edited values mean.
    pub fn terrain(&self) -> &Terrain<'static> {
        &self.terrain
    }

    /// Does a job on the study of the edited map.
    pub fn with_study<T>(&self, map: &Map, job: impl FnOnce(&Study) -> Result<T>) -> Result<T> {
        let values = Edited { values: map.values(), edits: &self.edits };
        let (terrain, notes) = (Arc::clone(&self.terrain), self.notes.clone());
        job(&Study { map: &map.edited(&values), terrain, notes, bytes: self.bytes })
    }

    /// The present map, for an answer to be drawn on after later edits.
    pub fn moment(&self) -> Moment {
        Moment { edits: Arc::clone(&self.edits), terrain: Arc::downgrade(&self.terrain) }
    }

    /// Gives some cells a value. After an error, nothing has changed.
    pub fn set(&mut self, map: &Map, cells: &Place, value: f64, control: &Control) -> Result<()> {
        let (shape, control) = (map.shape(), &control.typed_errors());
        let mut last_cells = cells.runs().iter().map(|run| Cell::new(run.row as usize, run.end as usize - 1));
        if let Some(cell) = last_cells.find(|&cell| !shape.contains(cell)) {
            return Err(shape.off_grid(cell).into());
        } else if cells.runs().is_empty() {
            return Ok(());
        }
        control.reserve(self.bytes + self.edits.bytes_with(shape, cells))?;
        let is_inside = |&cell: &Cell| map.values.outside().is_none_or(|outside| !outside.contains(cell));
        let inside = || cells.cells().filter(is_inside);
        let is_few = cells.count() <= FEW_CELLS + shape.size() / CELLS_READ_FOR_ONE_SET;
        let sample = if is_few { self.sample(map, &Vec::from_iter(inside()), value, control) } else { None };
        let Some(sample) = sample else { return self.read_again(map, cells, value, control) };

        let (terrain, last) = (Arc::make_mut(&mut self.terrain), sample.shape().cols() - 1);
        for (number, cell) in inside().enumerate() {
            terrain.set_like(cell, &sample, Cell::new(0, number.min(last)))?;
        }
        Arc::make_mut(&mut self.edits).set(shape, cells, value);
        Ok(())
    }

    /// In one row, what the value makes of each cell, or of all. `None` where the whole map must say, as it also must to
    /// word an error.
    fn sample(&mut self, map: &Map, cells: &[Cell], value: f64, control: &Control) -> Option<Arc<Terrain<'static>>> {
        let meaning = self.meaning.as_ref().filter(|meaning| can_hold(meaning.like.values(), value))?;
        let sample = match self.remembered.iter().find(|(bits, _)| *bits == value.to_bits()) {
            Some((_, sample)) => Arc::clone(sample),
            None if meaning.is_uniform(map) => {
                let sample = Arc::new(meaning.sample(map, cells.get(..1)?, value, control).ok()?);
                self.remembered.truncate(MOST_REMEMBERED - 1);
                self.remembered.insert(0, (value.to_bits(), Arc::clone(&sample)));
                sample
            }
            None => Arc::new(meaning.sample(map, cells, value, control).ok()?),
        };
        let is_other_land = map.options().land.is_none() && value != self.land_value && sample.land().count() > 0;
        let is_slow = sample.has_portals() || self.terrain.has_portals() || self.terrain.moves().brush.is_wide();
        (!is_other_land && (!is_slow || cells.len() <= FEW_CELLS)).then_some(sample)
    }

    fn read_again(&mut self, map: &Map, cells: &Place, value: f64, control: &Control) -> Result<()> {
        let mut edits = Edits::clone(&self.edits);
        edits.is_widened |= !can_hold(map.values().read(0..1)?.values(), value);
        edits.set(map.shape(), cells, value);
        let edits = Arc::new(edits);
        let values = Edited { values: map.values(), edits: &edits };
        let control = &control.holding(self.bytes);
        *self = Self::of(Study::new(&map.edited(&values), 0, control)?, Arc::clone(&edits), control)?;
        Ok(())
    }
}

impl Moment {
    /// Does a job on the study of that map, which is read again if it has been edited since. The study may lack its notes.
    pub fn with_study<T>(&self, map: &Map, control: &Control, job: impl FnOnce(&Study) -> Result<T>) -> Result<T> {
        let values = Edited { values: map.values(), edits: &self.edits };
        let map = &map.edited(&values);
        job(&match self.terrain.upgrade() {
            Some(terrain) => Study { map, terrain, notes: Vec::new(), bytes: 0 },
            None => Study::new(map, 0, control)?,
        })
    }
}
