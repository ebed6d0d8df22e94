//! The words and units in which a page speaks of one map.

use landbridge::{Cell, Metric};
use landbridge_view::KindNames;
use landbridge_view::words::{brief, counted};

use super::Survey;
use crate::places::Located;
use crate::{Costs, Study};

pub(super) const SQUARE_METRES_A_HECTARE: f64 = 10_000.0;
/// The unit of costs that nothing more is known of.
const COST_UNITS: &str = "cost units";
const SEAS: [&str; 3] = ["water", "sea", "ocean"];

pub(crate) struct Terms<'a> {
    pub study: &'a Study<'a>,
    pub land: &'a str,
    pub water: &'a str,
    /// The unit of a path's or a plan's cost.
    pub cost_unit: String,
    /// Whether cells have costs of their own, and not all 1.
    pub is_priced: bool,
    /// The metres in a unit of length, if that is known.
    pub(super) metres: Option<f64>,
    survey: Survey,
}

impl<'a> Terms<'a> {
    /// A question that `pays_by_cells` sums its cells' costs whatever the metric.
    pub fn of(study: &'a Study<'a>, pays_by_cells: bool) -> Self {
        let (map, options) = (study.map, study.map.options());
        let has_classes = options.land.is_some() || matches!(options.costs, Costs::Own | Costs::Table(_));
        let (land, water) = match has_classes && !map.has_legend() {
            true if options.land.is_none() && options.burn.is_empty() => ("habitat", "ground"),
            true => ("habitat", "other ground"),
            false => ("land", "water"),
        };
        let metres = map.georef().and_then(|georef| georef.metres_a_unit());
        let is_priced = options.costs != Costs::Unit || !options.burn.is_empty();
        let by_distance = !pays_by_cells && study.terrain().moves().metric == Metric::Distance;
        let measure = match (by_distance, options.elevation.is_some(), map.georef(), metres) {
            (false, ..) => "cells",
            (_, true, ..) => "s",
            (.., None, _) => "cell widths",
            (.., Some(1.0)) => "m",
            _ => "map units",
        };
        let cost_unit = match (&options.cost_unit, is_priced, by_distance) {
            (Some(unit), ..) => unit.clone(),
            (_, false, _) => measure.into(),
            (.., false) => COST_UNITS.into(),
            _ => format!("cost-weighted {measure}"),
        };
        let land = options.land_name.as_deref().unwrap_or(land);
        let water = options.water_name.as_deref().unwrap_or(water);
        Self { study, land, water, cost_unit, is_priced, metres, survey: Survey::of(study) }
    }

    pub fn kind_names(&self) -> KindNames {
        let is_sea = SEAS.iter().any(|sea| sea.eq_ignore_ascii_case(self.water));
        if is_sea { KindNames::at_sea(self.land, self.water) } else { KindNames::ashore(self.land, self.water) }
    }

    /// `233,800 cost units`.
    pub fn cost(&self, cost: f64) -> String {
        let is_our_plural = ["cells", "cell widths", "map units", COST_UNITS].contains(&&*self.cost_unit);
        let unit = self.cost_unit.strip_suffix('s').filter(|_| cost == 1.0 && is_our_plural);
        format!("{} {}", brief(cost), unit.unwrap_or(&self.cost_unit))
    }

    /// A heading for costs, with their unit if that says anything.
    pub fn of_costs(&self, name: &str) -> String {
        if self.cost_unit == COST_UNITS { name.into() } else { format!("{name} ({})", self.cost_unit) }
    }

    /// The unit of areas, and how many of it one cell has.
    pub fn area_unit(&self) -> (&'static str, f64) {
        let cell_area = self.survey.cell_area(self.study.map.shape());
        cell_area.map_or(("cells", 1.0), |area| ("ha", area / SQUARE_METRES_A_HECTARE))
    }

    /// So many cells, in hectares if they are all alike.
    pub fn area(&self, cells: f64) -> String {
        match self.area_unit() {
            ("cells", _) if cells == 1.0 => "1 cell".into(),
            (unit, factor) => format!("{} {unit}", brief(cells * factor)),
        }
    }

    /// `498 cells (44.82 ha)`.
    pub fn cells(&self, cells: usize) -> String {
        match self.area_unit() {
            ("cells", _) => counted(cells, "cell"),
            _ => format!("{} ({})", counted(cells, "cell"), self.area(cells as f64)),
        }
    }

    /// The unit of lengths in tables, and what a length is multiplied by to be in it.
    pub fn length_unit(&self) -> (&'static str, f64) {
        match (self.metres, self.study.map.georef()) {
            (Some(metres), _) => ("m", metres),
            (None, Some(_)) => ("map units", 1.0),
            (None, None) => ("cell widths", 1.0),
        }
    }

    pub fn length(&self, length: f64) -> String {
        match self.length_unit() {
            ("m", metres) if length * metres >= 1000.0 => format!("{} km", brief(length * metres / 1000.0)),
            (unit, factor) => format!("{} {unit}", brief(length * factor)),
        }
    }

    /// `90 m wide`, or nothing for a width of one cell.
    pub fn width(&self) -> Option<String> {
        let (terrain, shape) = (self.study.terrain(), self.study.map.shape());
        let cells = Some(terrain.moves().brush.width()).filter(|&cells| cells > 1)?;
        let side = self.survey.shorter_side(Cell::new(shape.rows() / 2, shape.cols() / 2));
        Some(match side.filter(|_| self.metres.is_some()) {
            Some(side) => format!("{} wide", self.length(side * cells as f64)),
            None => format!("{cells} cells wide"),
        })
    }

    /// A place in a sentence. One with no name of its own is followed by the label of its pin.
    pub fn place(located: &Located, label: &str) -> String {
        let described = match (located.name.split_once(':'), located.place.single()) {
            _ if located.is_named() => return located.name.clone(),
            (Some((kind, number)), _) if kind.eq_ignore_ascii_case("patch") => format!("patch {number}"),
            (Some((kind, side)), _) if kind.eq_ignore_ascii_case("edge") => match side {
                "all" => "the edge of the map".into(),
                side => format!("the {side} edge"),
            },
            (_, Some(cell)) => format!("the cell in row {}, column {}", cell.row, cell.col),
            _ => format!("a place of {}", counted(located.place.count(), "cell")),
        };
        format!("{label}, {described},")
    }

    /// `A, patch 1, and B, patch 2`, with a word between them.
    pub fn ends([from, to]: &[Located; 2], between: &str) -> String {
        format!("{} {between} {}", Self::place(from, "A"), Self::place(to, "B").trim_end_matches(','))
    }
}
