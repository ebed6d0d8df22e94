//! Current flow: the grid as a circuit of resistors, as in Circuitscape and Omniscape.
//!
//! `cells` reads a terrain's costs, and `network` makes nodes and resistors of them. `pair`, `places`, `drain` and
//! `windows` each set up their runs on a network, `solve` finds the voltages, and `flows` turns those into currents.

mod answer;
mod cells;
mod choice;
mod direct;
mod drain;
mod flows;
mod hubs;
mod multigrid;
mod network;
mod pair;
mod places;
mod solve;
#[cfg(test)]
mod tests;
mod thin;
mod windows;

pub use answer::{CurrentRun, DrainedCurrent, PairCurrent, PlacesCurrent, WindowCurrent};
pub use drain::Grounds;
pub use places::{CurrentMode, PlacesOptions};
pub use windows::{WindowOptions, WindowTile};

use crate::error::refuse;
use crate::{Control, Mask, Neighbours, Place, Result, Setting, Terrain, message};

/// How a step's conductance follows from the costs of its two cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Average {
    /// The mean of 1 over each cost.
    #[default]
    Conductance,
    /// 1 over the mean cost.
    Resistance,
}

/// A terrain as a circuit: each cell but a barrier is a node, and each step a resistor.
///
/// A diagonal step conducts 1/√2 as well as a straight one, and the size of cells is not used. Free cells one step
/// apart are one node, as is a portal group. A step with one free end has half the other's cost as its resistance.
/// A node's current is the greater of what flows in and what flows out, and each of its cells shows it.
///
/// Maps come row by row, with NaN for nodata. A solve that falls short of its accuracy is an error.
///
/// ```
/// use landbridge::{Average, Circuit, Control, Grid, Terrain};
///
/// let control = Control::default();
/// let costs = Grid::from_rows(&[[1, 2, 4]])?;
/// let terrain = Terrain::builder(&costs).costs_from_values().build(&control)?;
/// let circuit = Circuit::new(&terrain).average(Average::Resistance);
/// let found = circuit.pair(&(0, 0).into(), &(0, 2).into(), &control)?;
/// assert!(found.resistance.is_some_and(|ohms| (ohms - 4.5).abs() < 1e-9));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("Circuitscape", "Omniscape", "current", "effective resistance"))]
#[derive(Debug, Clone, Copy)]
pub struct Circuit<'a> {
    pub(crate) terrain: &'a Terrain<'a>,
    pub(crate) average: Average,
    pub(crate) shorts: &'a [Place],
    pub(crate) within: Option<&'a Mask>,
    forced: Option<choice::Forced>,
}

impl<'a> Circuit<'a> {
    /// The circuit of a terrain's costs, portals, neighbours and corners.
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self { terrain, average: Average::default(), shorts: &[], within: None, forced: None }
    }

    /// Sets the rule for a step's conductance.
    #[must_use]
    pub fn average(self, average: Average) -> Self {
        Self { average, ..self }
    }

    /// Makes each of some places one node in every run.
    #[must_use]
    pub fn shorts(self, shorts: &'a [Place]) -> Self {
        Self { shorts, ..self }
    }

    /// Leaves out every cell but these, even a place's. Cells left out are nodata, but block no diagonal step.
    #[must_use]
    pub fn within(self, cells: &'a Mask) -> Self {
        Self { within: Some(cells), ..self }
    }

    /// Refuses moves that no circuit has, and places off the grid.
    pub(crate) fn check<'p>(&self, places: impl IntoIterator<Item = &'p Place>, control: &Control) -> Result<()> {
        let (shape, moves) = (self.terrain.shape(), self.terrain.moves());
        if moves.neighbours == Neighbours::Sixteen {
            let neighbours = Setting::new("neighbours");
            return Err(control.refusal(message!("current makes no knight's moves: ", neighbours, " must be 4 or 8")));
        }
        if moves.brush.is_wide() {
            let width = Setting::new("width");
            return Err(control.refusal(message!("current spreads over single cells; leave ", width, " out")));
        } else if self.terrain.slopes().is_some() {
            let elevation = Setting::new("elevation");
            return Err(control.refusal(message!("a resistor is the same both ways, so current takes no ", elevation)));
        } else if !self.terrain.shortcuts().is_empty() {
            let (why, shortcuts) =
                ("a resistor is the same both ways, so current takes no ", Setting::new("shortcuts"));
            return Err(control.refusal(message!(why, shortcuts, "; join their ends with ", Setting::new("short"))));
        }
        let limits = [("max_jumps", moves.max_jumps), ("jump_range", moves.jump_range)];
        if let Some((name, _)) = limits.iter().find(|(_, limit)| limit.is_some() && self.terrain.has_portals()) {
            let why = "a portal group is one node of a circuit, so its jumps cannot be limited (";
            return Err(control.refusal(message!(why, Setting::new(name), ")")));
        }
        if let Some(within) = self.within.filter(|within| within.shape() != shape) {
            refuse!("the cells to keep are on a grid of {}, and the terrain has {shape}", within.shape());
        }
        self.shorts.iter().try_for_each(|short| short.check(shape))?;
        places.into_iter().try_for_each(|place| place.check(shape))
    }

    /// Refuses a map that has not one value for each cell.
    pub(crate) fn check_map(&self, name: &str, map: &[f64]) -> Result<()> {
        let shape = self.terrain.shape();
        if map.len() != shape.size() {
            refuse!("there are {} {name} for a grid of {shape}", map.len());
        }
        Ok(())
    }
}
