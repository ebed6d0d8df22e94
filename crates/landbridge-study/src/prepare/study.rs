//! A map with its terrain.

use std::path::Path;
use std::sync::Arc;

use landbridge::{
    Control, Draft, Layer, Mask, Message, Metric, Neighbours, Place, Setting, Terrain, TerrainBuilder, message,
};

use super::burn::{Stamp, What};
use super::{Costs, Heights, Map, Options, Shortcuts, travel};
use crate::places::Gazetteer;
use crate::{Question, Result, Where, refuse};

/// A map that has been read, ready for any number of questions.
pub struct Study<'m> {
    pub(crate) map: &'m Map<'m>,
    pub(crate) terrain: Arc<Terrain<'m>>,
    /// What was assumed or left out in preparing the map.
    pub(crate) notes: Vec<Message>,
    /// The memory that the terrain takes.
    pub(crate) bytes: u64,
}

impl<'m> Study<'m> {
    /// Reads the map. If the memory budget cannot also hold `bytes_a_cell` for a first question, that is refused first.
    ///
    /// Values are given their kinds, sources are burnt in order, and then the edges of the land are taken off.
    pub fn new(map: &'m Map<'m>, bytes_a_cell: u64, control: &Control) -> Result<Self> {
        let (options, control) = (map.options(), &control.typed_errors());
        let mut burns: Vec<(&Path, What)> = options.barrier_files.iter().map(|file| (&**file, What::Barrier)).collect();
        for (source, what) in &options.burn {
            burns.push((source, What::parse(what, options.conductance)?));
        }
        let depth = options.core_depth.as_ref().map(|depth| depth.on(map, "core_depth")).transpose()?;
        let bytes = terrain_bytes(map, &burns);
        let beside = (bytes_a_cell * map.shape().size() as u64).max(burns.len() as u64 * mask_bytes(map));
        control.reserve(bytes + beside)?;

        let rules = rules(map, control)?;
        let mut notes = map.notes.clone();
        notes.extend(map.georef().into_iter().flat_map(|georef| georef.notes(map.name(), map.shape())));
        notes.extend(travel::unit_note(map));
        // Sources come first, so that a fault in one is told at once, and their vertices are gone before costs are read.
        let mut stamps = Vec::new();
        for (source, what) in burns {
            let control = control.holding(stamps.len() as u64 * mask_bytes(map));
            stamps.push(Stamp::of(source, what, &map.site(), &mut notes, &control)?);
        }
        let mut draft = rules.draft(control)?;
        notes.extend(nodata_note(map, &draft, control)?);
        for stamp in stamps {
            stamp.burn(&mut draft, options.conductance, control)?;
        }
        if let Some((depth, spacing)) = depth {
            draft.keep_cores(depth, &spacing.unwrap_or_default(), control)?;
        }
        Ok(Self { map, terrain: Arc::new(draft.finish()?), notes, bytes })
    }

    /// What the map's values mean.
    pub fn terrain(&self) -> &Terrain<'m> {
        &self.terrain
    }

    /// A place's cells, and the notes on any source that it names.
    pub fn locate(&self, place: &Where, control: &Control) -> Result<(Place, Vec<Message>)> {
        let places = Gazetteer::new(self, control.typed_errors().holding(self.bytes));
        Ok((places.one(place)?.place, places.source_notes()))
    }

    /// The terrain under the metric of cells, if `--gis` chose another that the question does not take.
    pub(crate) fn terrain_by_cells(&self, question: &Question) -> Option<Terrain<'_>> {
        let moves = self.terrain.moves();
        let is_implied = moves.metric == Metric::Distance && self.map.options().metric.is_none();
        (is_implied && moves.neighbours != Neighbours::Sixteen && question.pays_by_cells())
            .then(|| self.terrain.by_cells())
    }
}

/// Its masks, and any costs and heights that it keeps.
fn terrain_bytes(map: &Map, burns: &[(&Path, What)]) -> u64 {
    let options = map.options();
    let given = match (&map.costs, &options.costs) {
        (Some(costs), _) => costs.bytes_a_cell(),
        (_, Costs::Own | Costs::Table(_)) => map.values.bytes_a_cell(),
        _ => 0,
    };
    let inverted = if options.conductance && given > 1 && !matches!(options.costs, Costs::Table(_)) { 8 } else { 0 };
    let costs = burns.iter().map(|(_, what)| what.bytes_a_cell()).fold(given.max(inverted), u64::max);
    let own_heights = (options.elevation == Some(Heights::Own)).then_some(&map.values);
    let heights = map.heights.as_ref().or(own_heights).map_or(0, |heights| heights.bytes_a_cell());
    map.shape().size() as u64 * (costs + heights) + 4 * mask_bytes(map)
}

fn mask_bytes(map: &Map) -> u64 {
    map.shape().rows() as u64 * map.shape().cols().div_ceil(64) as u64 * 8
}

fn rules<'m>(map: &'m Map, control: &Control) -> Result<TerrainBuilder<'m>> {
    let options = map.options();
    let mut rules = meanings(options, map.values(), map.costs.as_ref().map(|costs| costs.layer()))?;
    rules = rules.shortcuts(options.shortcuts.iter().flat_map(Shortcuts::each));
    if let Some(land) = map.held_mask(&options.land, control)? {
        rules = rules.land_cells(land);
    }
    if let Some(barrier) = map.held_mask(&options.barrier, control)? {
        rules = rules.barrier_cells(barrier);
    }
    if options.has_nodata_as_water()? {
        rules = rules.missing_as_water(map.values.outside().map(|outside| (**outside).clone()));
    }
    if let Some(georef) = map.georef()
        && options.needs_spacing()?
        && options.elevation.is_none()
    {
        rules = rules.spacing(georef.typed_spacing(map.shape())?);
    }
    travel::with_slopes(travel::with_brush(rules, map)?, map)
}

/// The rules that do not depend on where a cell lies.
pub(super) fn meanings<'a>(
    options: &Options,
    values: &'a dyn Layer,
    costs: Option<&'a dyn Layer>,
) -> Result<TerrainBuilder<'a>> {
    let rules = options.apply(Terrain::builder(values))?;
    Ok(match (costs, &options.costs) {
        (Some(costs), _) => rules.costs(costs),
        (_, Costs::Own) => rules.costs_from_values(),
        (_, Costs::Table(rows)) => rules.cost_table(rows.iter().copied()),
        (_, Costs::Array) => {
            refuse!("the costs were an array, which is not saved; give them again with ", Setting::new("costs"))
        }
        _ => rules,
    })
}

/// A map of habitat often has nodata for all the rest, which is then no ground for its costs.
fn nodata_note(map: &Map, draft: &Draft, control: &Control) -> Result<Option<Message>> {
    if map.costs.is_none() || map.options().nodata_as.is_some() || draft.has_water() {
        return Ok(None);
    }
    let land = draft.land().count();
    let studied = map.shape().size() - map.values.outside().map_or(0, |outside| outside.count());
    let holds_no_more = land < studied && Mask::holding(map.values(), [], control)?.count() == land;
    Ok(holds_no_more.then(|| {
        let (name, remedy) = (map.name(), Setting::new("nodata_as").is("water"));
        message!(
            "{name} holds only land and nodata, so all but its land is a barrier; ",
            remedy,
            " opens it at the costs"
        )
    }))
}
