//! Each question's own flags, and the question that they come to.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use landbridge_study::questions::{self, Question};
use landbridge_study::{Length, Options, Where};

use crate::current::Current;
use crate::flags::{Common, Jumps, Slopes};
use crate::help::{example, example_with_places};
use crate::network::Network;
use crate::plan::{Plan, Wanted};

#[derive(Subcommand)]
pub enum Asked {
    /// The patches: the connected components of the land
    #[command(after_help = example("patches examples/coast.tif --min-patch 10km2 -o patches.csv"))]
    Patches(Common),
    /// The cheapest water cells to fill so that all patches, or some places, are joined (a Steiner tree)
    #[command(after_help = example_with_places("bridge examples/coast.tif -o joins.tif -o joins.png"))]
    Bridge(Bridge),
    /// The least-cost path
    #[command(after_help = example_with_places("route examples/coast.tif --from edge:west --to edge:east -o route.geojson"))]
    Route(Route),
    /// The fewest land cells that break the land, or the cheapest that part two places (a minimum cut)
    #[command(after_help = example_with_places("cut examples/coast.tif --land 0 --between edge:north edge:south -o cut.png"))]
    Cut(Cut),
    /// Every land cell whose loss alone splits its patch, worst first
    ///
    /// Such a cell is an articulation point, or cut vertex. It is not Circuitscape's pinch point, where current crowds.
    #[command(about = "Every land cell whose loss alone splits its patch (an articulation point), worst first")]
    #[command(after_help = example("pinch examples/coast.tif --min-cut-off 5 -o pinches.csv"))]
    Pinch(Pinch),
    /// The cost distance: the cheapest cost to every cell
    #[command(after_help = example_with_places("distance examples/coast.tif --from patch:1 --metric distance --neighbours 8 -o cost.tif"))]
    Distance(Distance),
    /// The least-cost corridor: how much more the best path through each cell costs than the best path
    #[command(after_help = example_with_places("corridor examples/coast.tif --from edge:west --to edge:east --slack 5% -o corridor.tif"))]
    Corridor(Corridor),
    /// The linkage network: least-cost links between patches or places, their corridors, and how much each matters
    #[command(after_help = example_with_places("network examples/coast.tif --min-patch 10km2 --dispersal 10 -o links.csv --nodes nodes.csv"))]
    Network(Network),
    /// Current flow, as in Circuitscape and Omniscape: every way across, and where they crowd
    ///
    /// INPUT may also be a JOB.ini of either tool, which is run as it is, and writes the files that they do.
    #[command(about = "Current flow, as in Circuitscape and Omniscape, or a JOB.ini of either")]
    #[command(after_help = example_with_places("current examples/valley.tif --gis --cost-table examples/valley_costs.csv --at examples/valley_reserves.geojson -o current.tif -o current.html"))]
    Current(Box<Current>),
    /// What the solvers will see: each cell's kind, and its cost to cross
    #[command(after_help = example("terrain examples/valley.tif --land 1 --cost-table examples/valley_costs.csv --core-depth 60m -o terrain.png"))]
    Terrain(Common),
}

impl From<Asked> for Plan {
    fn from(asked: Asked) -> Self {
        match asked {
            Asked::Patches(common) => Self::new(common, Question::Patches(questions::Patches {})),
            Asked::Bridge(flags) => flags.into(),
            Asked::Route(flags) => flags.into(),
            Asked::Cut(flags) => flags.into(),
            Asked::Pinch(flags) => flags.into(),
            Asked::Distance(flags) => flags.into(),
            Asked::Corridor(flags) => flags.into(),
            Asked::Network(flags) => flags.into(),
            Asked::Current(flags) => (*flags).into(),
            Asked::Terrain(common) => Self::new(common, Question::Terrain(questions::Terrain {})),
        }
    }
}

#[derive(Subcommand)]
pub enum Explained {
    /// Watch patches being joined
    #[command(after_help = example_with_places("explain bridge examples/coast.tif -o steps.html"))]
    Bridge(Bridge),
    /// Watch land being cut
    #[command(after_help = example("explain cut examples/square.txt --method plain"))]
    Cut(Cut),
    /// Watch a path being found
    #[command(after_help = example_with_places("explain route examples/coast.tif --from edge:west --to edge:east -o steps.html"))]
    Route(Route),
}

impl From<Explained> for Plan {
    fn from(explained: Explained) -> Self {
        match explained {
            Explained::Bridge(flags) => flags.into(),
            Explained::Cut(flags) => flags.into(),
            Explained::Route(flags) => flags.into(),
        }
    }
}

#[derive(Args)]
pub struct Bridge {
    /// Join these places, not all patches; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Vec<Where>,
    /// How hard to work on many patches, in units of work; 0 is the quickest tree
    #[arg(long, value_name = "N", default_value_t = landbridge::BridgeOptions::default().effort)]
    effort: u32,
    /// Spend at most this, on the corridors that give the most connected area, and put them in stages
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    budget: Option<f64>,
    /// Join only what paths from patch to patch, each of at most this cost, can join
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    max_gap: Option<f64>,
    /// What a row of a table or a feature is; by default corridors under --width, --budget or --max-gap, else links
    #[arg(long, value_name = "corridors|links")]
    rows: Option<questions::Rows>,
    #[command(flatten)]
    common: Common,
}

impl From<Bridge> for Plan {
    fn from(Bridge { at, effort, budget, max_gap, rows, common }: Bridge) -> Self {
        Self::new(common, Question::Bridge(questions::Bridge { at, effort: Some(effort), budget, max_gap, rows }))
    }
}

#[derive(Args)]
pub struct Route {
    /// The start; by default, the input's own: a maze's S, or a puzzle's start
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<Where>,
    /// The target; by default, the input's own: a maze's E, G or T, or a puzzle's target
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<Where>,
    /// Many starts and targets: a Moving AI .scen file, or CSV rows of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// Take the fewest steps among the paths that cost at most K; costs must be whole
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    budget: Option<f64>,
    /// The most jumps in all, by portals and shortcuts
    #[arg(long, value_name = "K")]
    max_jumps: Option<usize>,
    #[command(flatten)]
    jumps: Jumps,
    #[command(flatten)]
    slopes: Slopes,
    #[command(flatten)]
    common: Common,
}

impl From<Route> for Plan {
    fn from(Route { from, to, pairs, budget, max_jumps, jumps, slopes, common }: Route) -> Self {
        let options = slopes.added_to(jumps.added_to(Options { max_jumps, ..common.options() }));
        let wanted = pairs.map_or(Wanted::Route { from, to, budget }, |path| Wanted::Pairs { path, budget });
        Self { common, options, wanted, extra_outputs: Vec::new(), method: None }
    }
}

#[derive(Args)]
pub struct Cut {
    /// Part these two places at the least cost
    #[arg(long, num_args = 2, value_name = "PLACE", allow_hyphen_values = true, action = clap::ArgAction::Set)]
    between: Vec<Where>,
    /// Also spare the cells within this Manhattan distance (rows plus columns) of a place: cells, or like 90m
    #[arg(long, value_name = "LENGTH", requires = "between")]
    buffer: Option<Length>,
    #[command(flatten)]
    common: Common,
}

impl From<Cut> for Plan {
    fn from(Cut { between, buffer, common }: Cut) -> Self {
        let question = match between.try_into() {
            Ok(between) => {
                Question::CutBetween(questions::CutBetween { between, buffer: buffer.unwrap_or(Length::Cells(0.0)) })
            }
            Err(_) => Question::Cut(questions::Cut {}),
        };
        Self::new(common, question)
    }
}

#[derive(Args)]
pub struct Pinch {
    /// List only the N worst cells
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// List only the cells that cut off N cells or more
    #[arg(long, value_name = "N")]
    min_cut_off: Option<u32>,
    #[command(flatten)]
    common: Common,
}

impl From<Pinch> for Plan {
    fn from(Pinch { top, min_cut_off, common }: Pinch) -> Self {
        Self::new(common, Question::Pinch(questions::Pinch { impact: true, top, min_cut_off }))
    }
}

#[derive(Args)]
pub struct Distance {
    /// A source; may be repeated
    #[arg(long, value_name = "PLACE", required = true, allow_hyphen_values = true)]
    from: Vec<Where>,
    /// Write which source is nearest to each cell, numbered from 1, as .tif, .asc or .npy
    #[arg(long, value_name = "OUTFILE")]
    nearest: Option<PathBuf>,
    /// Write each cell's first move on the way back to its source: 0 on a source, 1 to 8 clockwise from east, 9 to 16 for
    /// knight's moves, 17 for a jump, and 255 where unreached
    #[arg(long, value_name = "OUTFILE")]
    backlink: Option<PathBuf>,
    /// Leave the cells that cost more than this unreached
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    max_cost: Option<f64>,
    #[command(flatten)]
    jumps: Jumps,
    #[command(flatten)]
    slopes: Slopes,
    #[command(flatten)]
    common: Common,
}

impl From<Distance> for Plan {
    fn from(Distance { from, nearest, backlink, max_cost, jumps, slopes, common }: Distance) -> Self {
        let question = questions::Distance { from, max_cost, nearest: nearest.is_some(), backlink: backlink.is_some() };
        let grids = [("nearest", nearest), ("backlink", backlink)].into_iter();
        let extra_outputs = grids.filter_map(|(name, path)| Some((name, path?))).collect();
        let options = slopes.added_to(jumps.added_to(common.options()));
        Self { extra_outputs, options, ..Self::new(common, Question::Distance(question)) }
    }
}

#[derive(Args)]
pub struct Corridor {
    /// One end
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Where,
    /// The other end
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Where,
    /// Keep the cells that add no more than this: a cost, or a share of the best cost like 5%
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    slack: Option<String>,
    #[command(flatten)]
    slopes: Slopes,
    #[command(flatten)]
    common: Common,
}

impl From<Corridor> for Plan {
    fn from(Corridor { from, to, slack, slopes, common }: Corridor) -> Self {
        let options = slopes.added_to(common.options());
        Self { options, ..Self::new(common, Question::Corridor(questions::Corridor { from, to, slack })) }
    }
}
