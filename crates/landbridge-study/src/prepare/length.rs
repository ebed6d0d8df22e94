//! Lengths, in cells or with a unit.

use landbridge::{Cell, Setting, Spacing};
use serde::{Deserialize, Serialize, Serializer};

use super::Map;
use super::options::amount;
use crate::report::number;
use crate::{Result, refuse};

/// Each with its metres. One that ends another comes after it.
const UNITS: [(&str, f64); 4] = [("km", 1000.0), ("ft", 0.3048), ("mi", 1609.344), ("m", 1.0)];
/// A length that misses a whole number of cells by this share of itself has only been rounded.
const ROUNDING: f64 = 1e-9;

/// A length as it was given.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Length {
    /// A number of cells.
    Cells(f64),
    /// A number of cells, or one with a unit, such as `90m`.
    Typed(String),
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cells(cells) => number(*cells).serialize(serializer),
            Self::Typed(text) => text.serialize(serializer),
        }
    }
}

impl From<String> for Length {
    fn from(text: String) -> Self {
        Self::Typed(text)
    }
}

impl Length {
    /// Its size, and the steps that it is measured by: `None` for cells, or those of the map in their own unit.
    pub(crate) fn on(&self, map: &Map, option: &'static str) -> Result<(f64, Option<Spacing>)> {
        let typed = match self {
            Self::Cells(cells @ 0.0..=f64::MAX) => return Ok((*cells, None)),
            Self::Cells(cells) => &cells.to_string(),
            Self::Typed(text) => text,
        };
        let (text, option) = (typed.trim().to_lowercase(), Setting::new(option));
        if let Some(cells) = amount(&text) {
            return Ok((cells, None));
        }
        let Some(metres) = UNITS.iter().find_map(|(unit, metres)| Some(amount(text.strip_suffix(unit)?)? * metres))
        else {
            refuse!(option, " is a number of cells, or a length like 90m, 2km or 300ft, not '{typed}'")
        };
        let Some(georef) = map.georef() else {
            refuse!(option, " is {typed}, but the size of this grid's cells is not known; give a number of cells")
        };
        let Some(unit) = georef.metres_a_unit() else {
            let crs = Setting::new("crs");
            refuse!(option, " is {typed}, but the unit of this grid is not known; give ", crs, ", or a number of cells")
        };
        Ok((metres / unit, Some(georef.typed_spacing(map.shape())?)))
    }

    /// The whole cells within it.
    pub(crate) fn whole_cells(&self, map: &Map, option: &'static str) -> Result<usize> {
        let (cells, is_measured) = self.in_cells(map, option)?;
        Ok(if is_measured { cells * (1.0 + ROUNDING) } else { cells } as usize)
    }

    /// The nearest whole number of cells.
    #[cfg(feature = "circuits")]
    pub(crate) fn nearest_cells(&self, map: &Map, option: &'static str) -> Result<usize> {
        Ok((self.in_cells(map, option)?.0 * (1.0 + ROUNDING)).round() as usize)
    }

    /// The fewest whole cells that hold it.
    pub(crate) fn cells_to_hold(&self, map: &Map, option: &'static str) -> Result<usize> {
        let (cells, _) = self.in_cells(map, option)?;
        Ok(if cells - cells.floor() <= cells * ROUNDING { cells.floor() } else { cells.ceil() } as usize)
    }

    /// Its cells, by the shorter side of the grid's middle cell, and whether it had to be measured by that.
    fn in_cells(&self, map: &Map, option: &'static str) -> Result<(f64, bool)> {
        Ok(match self.on(map, option)? {
            (cells, None) => (cells, false),
            (length, Some(spacing)) => {
                let middle = Cell::new(map.shape().rows() / 2, map.shape().cols() / 2);
                let sides = [(0, 1), (1, 0)].into_iter().filter_map(|step| spacing.length_from(middle, step));
                (length / sides.fold(f64::INFINITY, f64::min), true)
            }
        })
    }
}
