//! Burning sources into a terrain.

use std::path::Path;

use landbridge::{Burn, Control, Draft, Message, Setting};

use super::Site;
use super::marks::Marks;
use super::options::amount;
use crate::{Result, refuse};

/// What a source's cells become.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum What<'a> {
    Land,
    Barrier,
    /// Water of this cost.
    Cost(f64),
    /// Water of the cost in this field.
    Field(&'a str),
}

impl<'a> What<'a> {
    pub fn parse(typed: &'a str, has_conductances: bool) -> Result<Self> {
        let field = typed.split_once(':').filter(|(word, _)| word.trim().eq_ignore_ascii_case("field"));
        Ok(match (typed.trim().to_lowercase().as_str(), amount(typed), field) {
            ("land", ..) => Self::Land,
            ("barrier" | "-1" | "-1.0", ..) => Self::Barrier,
            ("water", ..) => Self::Cost(1.0),
            (_, Some(0.0), _) if has_conductances => Self::Barrier,
            (_, Some(cost), _) => Self::Cost(cost),
            (.., Some((_, name))) => Self::Field(name.trim()),
            _ => refuse!(
                Setting::new("burn"),
                " takes a source, and then land, barrier, a cost of 0 or more, or field:NAME, not '{typed}'"
            ),
        })
    }

    /// The most that its costs take for each cell.
    pub fn bytes_a_cell(self) -> u64 {
        match self {
            Self::Land | Self::Barrier => 0,
            Self::Cost(_) => 1,
            Self::Field(_) => 4,
        }
    }
}

/// Burns one source, and gives its notes.
pub(super) fn burn(
    draft: &mut Draft,
    source: &Path,
    what: What,
    site: &Site,
    control: &Control,
) -> Result<Vec<Message>> {
    let field = if let What::Field(field) = what { Some(field) } else { None };
    let marks = Marks::of(source, field, site, control)?;
    // One file may serve several study areas, and have nothing in this one.
    if site.options.clip.is_none() {
        marks.check_on_grid()?;
    }
    let cells = marks.cells(matches!(what, What::Barrier | What::Field(_)), control)?;
    match (what, &marks) {
        (What::Land, _) => draft.burn(cells, Burn::Land, control),
        (What::Barrier, _) => draft.burn(cells, Burn::Barrier, control),
        (What::Cost(cost), _) => draft.burn(cells, Burn::Water(cost), control),
        (What::Field(_), Marks::Raster(raster)) => draft.burn(cells, Burn::Costs(raster.values.layer()), control),
        (What::Field(_), Marks::Vector(footprint)) => {
            draft.burn(cells, Burn::Costs(&*footprint.costs(site.options.conductance)?), control)
        }
    }?;
    Ok(marks.notes())
}
