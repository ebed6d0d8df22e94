//! Checks that an answer's cells do what it says, at the cost it says.
//!
//! Nothing here calls a solver or shares its code: each check is a textbook flood or search over the [`Terrain`].
//! A valid answer is one that works and is priced rightly. A claim that there is no solution is checked too.
//!
//! ```
//! use landbridge::{Control, Grid, Terrain, verify::{Claim, Verdict, verify}};
//!
//! let grid = Grid::from_rows(&[[1, 1, 1]])?;
//! let claim = Claim::Cut { cost: Some(1.0), cells: &[(0, 0).into()] };
//! let verdict = verify(&Terrain::new(&grid)?, &claim, &Control::default())?;
//! assert_eq!(verdict, Verdict::Invalid("without these cells the land is still one patch".into()));
//! # Ok::<(), landbridge::Error>(())
//! ```

mod bridge;
#[cfg(feature = "circuits")]
mod current;
mod cut;
mod flood;
mod jumps;
#[cfg(feature = "circuits")]
mod network;
mod pinch;
mod plan;
mod route;
mod steps;
mod surface;
#[cfg(test)]
mod tests;
mod wide;

#[cfg(feature = "circuits")]
pub use self::current::{CurrentClaim, verify_current};
#[cfg(feature = "circuits")]
pub use self::network::{LinkClaim, NetworkClaim};
pub use self::plan::{BridgeClaim, CorridorClaim};
use crate::grid::{Cell, Mask, Shape};
use crate::terrain::{Place, Terrain};
use crate::{BridgeOptions, Control, Error, Result, Setting, message};

/// A question, and what somebody says its answer is. The fields are those of the question's function and result.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Claim<'a> {
    /// The patches are counted again.
    Patches { patches: usize, land_cells: usize },
    /// The cells must leave the patches, or the places, in `groups` groups, and no cells could leave fewer.
    /// [`verify_bridge`] also checks corridors, a budget and a greatest gap.
    Bridge { at: &'a [Place], cost: f64, cells: &'a [Cell], lower_bound: f64, optimal: bool, groups: usize },
    /// The path must be made of allowed moves. A wide one's cells are checked by [`verify_covered`].
    Route { from: &'a Place, to: &'a Place, cost: Option<f64>, path: &'a [Cell], jumps: usize },
    /// The cells must leave the land in no or several patches, and no fewer could.
    Cut { cost: Option<f64>, cells: &'a [Cell] },
    /// The cells must leave no land path between the places.
    CutBetween { between: [&'a Place; 2], buffer: usize, cost: Option<f64>, cells: &'a [Cell] },
    /// There must be `count` pinch cells, and `pinches` the worst of them.
    Pinch { count: usize, pinches: &'a [(Cell, Option<u32>)] },
    /// The surface is searched again.
    Distance { sources: &'a [Place], max_cost: Option<f64>, reached: usize, max: Option<f64> },
    /// Both surfaces are searched again. `slack` is a cost.
    Corridor { from: &'a Place, to: &'a Place, slack: Option<f64>, cost: Option<f64>, cells: usize },
}

/// Whether a claim holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// It does.
    Valid,
    /// It does not, for this reason.
    Invalid(String),
}

/// Checks a claim, in time close to linear in the cells.
pub fn verify(terrain: &Terrain, claim: &Claim, control: &Control) -> Result<Verdict> {
    let judge = Judge { terrain, control };
    let jumps_freely = matches!(claim, Claim::Bridge { .. } | Claim::Distance { .. } | Claim::Corridor { .. });
    if jumps_freely {
        refuse_a_jump_limit(terrain, control)?;
    }
    match claim {
        Claim::Bridge { .. } => terrain.refuse_shortcuts("bridge", control)?,
        Claim::Corridor { .. } => terrain.refuse_shortcuts("corridor", control)?,
        Claim::Cut { .. } | Claim::CutBetween { .. } => terrain.refuse_shortcuts("cut", control)?,
        Claim::Pinch { .. } => terrain.refuse_shortcuts("pinch", control)?,
        _ => {}
    }
    let travelled = match *claim {
        Claim::Route { from, to, .. } | Claim::Corridor { from, to, .. } => vec![from, to],
        Claim::Distance { sources, .. } => sources.iter().collect(),
        _ => Vec::new(),
    };
    travelled.iter().try_for_each(|place| place.check(terrain.shape()))?;
    let is_wide = terrain.moves().brush.is_wide();
    verdict(match *claim {
        Claim::Route { from, to, cost, path, jumps } if is_wide => judge.wide_route([from, to], cost, path, jumps),
        Claim::Distance { max_cost, reached, max, .. } if is_wide => {
            judge.on_means(&travelled, |narrow, ends| narrow.distance(ends, max_cost, reached, max))
        }
        Claim::Corridor { slack, cost, cells, .. } if is_wide => {
            judge.on_means(&travelled, |narrow, ends| narrow.corridor(&ends[0], &ends[1], slack, cost, cells))
        }
        Claim::Patches { patches, land_cells } => judge.patches(patches, land_cells),
        Claim::Bridge { at, cost, cells, lower_bound, optimal, groups } => {
            let claim = BridgeClaim { cost, cells: cells.to_vec(), lower_bound, optimal, groups, ..Default::default() };
            judge.plan(&BridgeOptions::default().with_places(at.to_vec()), &claim)
        }
        Claim::Route { from, to, cost, path, jumps } => judge.route(from, to, cost, path, jumps),
        Claim::Cut { cost, cells } => judge.cut(cost, cells),
        Claim::CutBetween { between, buffer, cost, cells } => judge.cut_between(between, buffer, cost, cells),
        Claim::Pinch { count, pinches } => judge.pinch(count, pinches),
        Claim::Distance { sources, max_cost, reached, max } => judge.distance(sources, max_cost, reached, max),
        Claim::Corridor { from, to, slack, cost, cells } => judge.corridor(from, to, slack, cost, cells),
    })
}

/// Checks that `cells` are all the water that the terrain's brush holds at the positions of `path`, and no more.
pub fn verify_covered(terrain: &Terrain, path: &[Cell], cells: &[Cell], control: &Control) -> Result<Verdict> {
    verdict(Judge { terrain, control }.covered(path, cells))
}

/// Checks a bridge as [`Claim::Bridge`] does, and its corridors, its stages, and that it keeps to the options' limits.
///
/// Without a budget it must join all that the width and the gap allow. That a budget's plan is the best is not checked.
pub fn verify_bridge(
    terrain: &Terrain,
    options: &BridgeOptions,
    claim: &BridgeClaim,
    control: &Control,
) -> Result<Verdict> {
    refuse_a_jump_limit(terrain, control)?;
    terrain.refuse_shortcuts("bridge", control)?;
    options.check_limits(control)?;
    verdict(Judge { terrain, control }.plan(options, claim))
}

/// Checks each link's path and cost, the spanning forest and the components, and sums the indices again.
///
/// That no link is missing or could be cheaper is not checked. This takes a search of the links from each node.
#[cfg(feature = "circuits")]
pub fn verify_network(terrain: &Terrain, nodes: &[Place], claim: &NetworkClaim, control: &Control) -> Result<Verdict> {
    refuse_a_jump_limit(terrain, control)?;
    terrain.refuse_shortcuts("network", control)?;
    claim.options.check(control)?;
    verdict(Judge { terrain, control }.network(nodes, claim))
}

fn refuse_a_jump_limit(terrain: &Terrain, control: &Control) -> Result<()> {
    if terrain.jump_limit().is_some() {
        return Err(control.refusal(message!("only a route can limit its jumps (", Setting::new("max_jumps"), ")")));
    }
    Ok(())
}

fn verdict(checked: Checked) -> Result<Verdict> {
    match checked {
        Ok(()) => Ok(Verdict::Valid),
        Err(Stop::Invalid(reason)) => Ok(Verdict::Invalid(reason)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

struct Judge<'a> {
    terrain: &'a Terrain<'a>,
    control: &'a Control<'a>,
}

enum Stop {
    Invalid(String),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Checked<T = ()> = Result<T, Stop>;

/// Ends the check with a reason unless a condition holds.
macro_rules! require {
    ($holds:expr, $($reason:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::verify::Stop::Invalid(format!($($reason)*)));
        }
    };
}
use require;

impl Judge<'_> {
    /// A place's cells that are not barriers.
    fn open_cells(&self, place: &Place) -> Checked<Vec<Cell>> {
        place.check(self.terrain.shape())?;
        Ok(self.open_among(place))
    }

    /// The same for a place that is on the grid, and may be empty.
    fn open_among(&self, place: &Place) -> Vec<Cell> {
        place.cells().filter(|&cell| !self.terrain.barriers().contains(cell)).collect()
    }
}

fn distinct(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Checked<Mask> {
    let mut mask = Mask::new(shape);
    for cell in cells {
        require!(shape.contains(cell), "{cell} is off the grid");
        require!(!mask.contains(cell), "{cell} is listed twice");
        mask.insert(cell);
    }
    Ok(mask)
}

/// Sums of whole numbers must be equal. Others may have been added in another order.
fn same_cost(claimed: f64, found: f64) -> bool {
    let exact = claimed.fract() == 0.0 && found.fract() == 0.0 && found < 2f64.powi(53);
    claimed == found || !exact && found.is_finite() && (claimed - found).abs() <= 1e-9 * found
}
