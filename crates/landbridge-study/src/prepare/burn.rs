//! Burning sources into a terrain.

use std::path::Path;

use landbridge::{Burn, Control, Draft, Mask, Message, Setting};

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

/// A source's cells, ready to be burnt.
pub(super) struct Stamp {
    cells: Mask,
    ink: Ink,
}

enum Ink {
    Even(Burn<'static>),
    /// The source is kept only where it has more to say than which cells it marks.
    ByField(Marks),
}

impl Stamp {
    /// Reads a source, and adds its notes to the others.
    pub fn of(source: &Path, what: What, site: &Site, notes: &mut Vec<Message>, control: &Control) -> Result<Self> {
        let field = if let What::Field(field) = what { Some(field) } else { None };
        let marks = Marks::of(source, field, site, control)?;
        // One file may serve several study areas, and have nothing in this one.
        if site.options.clip.is_none() {
            marks.check_on_grid()?;
        }
        notes.extend(marks.notes());
        let cells = marks.cells(matches!(what, What::Barrier | What::Field(_)), control)?;
        let ink = match what {
            What::Land => Ink::Even(Burn::Land),
            What::Barrier => Ink::Even(Burn::Barrier),
            What::Cost(cost) => Ink::Even(Burn::Water(cost)),
            What::Field(_) => Ink::ByField(marks),
        };
        Ok(Self { cells, ink })
    }

    pub fn burn(self, draft: &mut Draft, has_conductances: bool, control: &Control) -> Result<()> {
        Ok(match self.ink {
            Ink::Even(burn) => draft.burn(self.cells, burn, control),
            Ink::ByField(Marks::Raster(raster)) => draft.burn(self.cells, Burn::Costs(raster.values.layer()), control),
            Ink::ByField(Marks::Vector(footprint)) => {
                draft.burn(self.cells, Burn::Costs(&*footprint.costs(has_conductances)?), control)
            }
        }?)
    }
}
