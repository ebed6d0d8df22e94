//! Checks that an answer's cells do what it says, at the cost it says.
//!
//! Nothing here shares a solver's code: each check is a textbook flood or search over the [`Terrain`]. A valid answer is
//! one that works and is priced rightly. A claim that there is no solution is checked too.
//!
//! [`prove_routes`], [`prove_cut`] and [`prove_bridge`] also check that no answer costs less. They may ask a solver for a
//! certificate, which is a potential, a flow or a dual solution, and they trust none of it. Where the memory
//! budget has no room for one, they warn and leave the proof open.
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

mod bound;
mod bridge;
mod cheaper;
#[cfg(feature = "circuits")]
mod current;
mod cut;
mod dual;
mod flood;
mod flow;
mod jumps;
mod links;
#[cfg(feature = "circuits")]
mod network;
mod pinch;
mod plan;
mod potentials;
mod route;
mod routes;
mod steps;
mod surface;
#[cfg(test)]
mod tests;
mod totals;
mod wide;

#[cfg(feature = "circuits")]
pub use self::current::{CurrentClaim, verify_current};
#[cfg(feature = "circuits")]
pub use self::network::{LinkClaim, NetworkClaim};
pub use self::plan::{BridgeClaim, CorridorClaim};
pub use self::routes::RouteClaim;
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

/// Whether a claim holds, and its answer is the best.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// The answer is valid, and no other costs less; or for a bridge, no other costs less than its lower bound.
    Proven,
    /// The answer is valid. The rest could be neither proven nor refuted.
    Open,
    /// The claim is false, for this reason.
    Refuted(String),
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
            judge.plan(&BridgeOptions::default().with_places(at.to_vec()), &claim).map(drop)
        }
        Claim::Route { from, to, cost, path, jumps } => judge.route(from, to, cost, path, jumps),
        Claim::Cut { cost, cells } => judge.cut(cost, cells),
        Claim::CutBetween { between, buffer, cost, cells } => judge.cut_between(between, buffer, cost, cells),
        Claim::Pinch { count, pinches } => judge.pinch(count, pinches).map(drop),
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
    check_bridge_question(terrain, options, control)?;
    verdict(Judge { terrain, control }.plan(options, claim).map(drop))
}

/// Checks a bridge as [`verify_bridge`] does, and then its lower bound.
///
/// A bound is proven if the cheapest path between some two ends costs as much, as it does when there are only two. That
/// takes a few searches, of 8 bytes a cell. Otherwise the solver is run again for its dual solution, which takes 48 bytes
/// a cell beside it; a bound that rests on more than one dual is left open. A budget's plan is proven if it is called
/// optimal and joins everything.
pub fn prove_bridge(
    terrain: &Terrain,
    options: &BridgeOptions,
    claim: &BridgeClaim,
    control: &Control,
) -> Result<Proof> {
    check_bridge_question(terrain, options, control)?;
    let judge = Judge { terrain, control };
    proof(
        judge
            .plan(options, claim)
            .and_then(|groups| Ok(judge.if_there_is_room(judge.is_bound(options, claim, &groups))? == Some(true))),
    )
}

/// Checks routes as [`Claim::Route`] does, and that each is the cheapest. Many together take far less time than singly.
///
/// With a `budget`, each must keep to it, and none may be missing that could; that it has the fewest steps is left open.
/// So is the cost of a wide route under [`Metric::Cells`](crate::Metric). A long route takes 8 bytes a cell.
///
/// ```
/// use landbridge::verify::{Proof, RouteClaim, prove_routes};
/// use landbridge::{Cell, Control, Grid, Terrain};
///
/// let grid = Grid::from_rows(&[[1, 0], [1, 1]])?;
/// let (from, to, path) = ((0, 0).into(), (1, 1).into(), [(0, 0), (0, 1), (1, 1)].map(Cell::from));
/// let claim = RouteClaim::new([&from, &to], Some(1.0), &path, 0);
/// let proof = prove_routes(&Terrain::new(&grid)?, &[claim], None, &Control::default())?;
/// assert_eq!(proof, Proof::Refuted("the route costs 1, and there is one that costs 0".into()));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn prove_routes(terrain: &Terrain, claims: &[RouteClaim], budget: Option<f64>, control: &Control) -> Result<Proof> {
    claims.iter().flat_map(|claim| [claim.from, claim.to]).try_for_each(|place| place.check(terrain.shape()))?;
    proof(Judge { terrain, control }.routes(claims, budget))
}

/// Checks a cut as [`Claim::CutBetween`] does, and that it is the cheapest. That takes a maximum flow, and 16 bytes a cell
/// beside it.
pub fn prove_cut(
    terrain: &Terrain,
    between: [&Place; 2],
    buffer: usize,
    cost: Option<f64>,
    cells: &[Cell],
    control: &Control,
) -> Result<Proof> {
    terrain.refuse_shortcuts("cut", control)?;
    let judge = Judge { terrain, control };
    let is_least = |()| {
        cost.map_or(Ok(true), |cost| {
            Ok(judge.if_there_is_room(judge.is_least_cut(between, buffer, cost))? == Some(true))
        })
    };
    proof(judge.cut_between(between, buffer, cost, cells).and_then(is_least))
}

/// Checks pinch cells as [`Claim::Pinch`] does, and that none is left out that cuts off `least` cells, up to `most`.
pub fn verify_pinches(
    terrain: &Terrain,
    count: usize,
    pinches: &[(Cell, Option<u32>)],
    (least, most): (u32, usize),
    control: &Control,
) -> Result<Verdict> {
    terrain.refuse_shortcuts("pinch", control)?;
    verdict(Judge { terrain, control }.pinch(count, pinches).and_then(|worst_first| {
        let due = worst_first.partition_point(|&cut_off| cut_off >= least).min(most);
        require!(pinches.len() == due, "{} pinch cells are listed, and {due} should be", pinches.len());
        Ok(())
    }))
}

fn check_bridge_question(terrain: &Terrain, options: &BridgeOptions, control: &Control) -> Result<()> {
    refuse_a_jump_limit(terrain, control)?;
    terrain.refuse_shortcuts("bridge", control)?;
    options.check_limits(control)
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

fn proof(is_proven: Checked<bool>) -> Result<Proof> {
    match is_proven {
        Ok(true) => Ok(Proof::Proven),
        Ok(false) => Ok(Proof::Open),
        Err(Stop::Invalid(reason)) => Ok(Proof::Refuted(reason)),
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
    /// The outcome of a proof, or none and a warning if the memory budget has no room for it. The answer stays valid.
    fn if_there_is_room<T>(&self, outcome: Checked<T>) -> Checked<Option<T>> {
        match outcome {
            Err(Stop::Failed(error @ Error::Memory { .. })) => {
                self.control.warn(&message!("that no answer costs less is not checked: ", error.message()));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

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

/// The values that a key has, in a list that is sorted by key.
fn listed_under<K: Ord + Copy, V: Copy>(sorted: &[(K, V)], key: K) -> impl Iterator<Item = V> {
    let from_key = &sorted[sorted.partition_point(|entry| entry.0 < key)..];
    from_key.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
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
