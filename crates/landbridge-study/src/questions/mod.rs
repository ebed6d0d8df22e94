//! One module for each question: its arguments, how it is asked, its report, and how a saved answer is verified.

mod asking;
mod bridge;
mod claims;
mod corridor;
#[cfg(feature = "circuits")]
pub(crate) mod current;
mod cut;
mod distance;
#[cfg(feature = "circuits")]
mod network;
mod patches;
mod pinch;
mod report;
mod route;
mod route_claims;
mod routes;
mod slips;
mod terrain;
mod travel;

use std::path::Path;

pub(crate) use asking::{Ask, Asking, FindRoute};
pub use bridge::{Bridge, Rows};
pub(crate) use claims::{Checked, Claims, Verify};
pub use corridor::Corridor;
#[cfg(feature = "circuits")]
pub use current::Current;
pub use cut::{Cut, CutBetween};
pub use distance::Distance;
use landbridge::{Message, Setting};
#[cfg(feature = "circuits")]
pub use network::{Network, Weight};
pub use patches::Patches;
pub use pinch::Pinch;
pub(crate) use report::Report;
pub use route::Route;
pub use routes::Routes;
use serde::{Deserialize, Serialize};
pub use terrain::Terrain;

use crate::prepare::{Unused, unused_options};
use crate::{Options, Result, Study, Where, refuse};

/// A command with its own arguments. Saved answers hold these, so fields are only ever added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Question {
    Patches(Patches),
    Bridge(Bridge),
    Route(Route),
    Routes(Routes),
    Cut(Cut),
    CutBetween(CutBetween),
    Pinch(Pinch),
    Distance(Distance),
    Corridor(Corridor),
    #[cfg(feature = "circuits")]
    Current(Box<Current>),
    Terrain(Terrain),
    #[cfg(feature = "circuits")]
    Network(Network),
}

impl Question {
    pub(crate) fn module(&self) -> &dyn Ask {
        match self {
            Self::Patches(question) => question,
            Self::Bridge(question) => question,
            Self::Route(question) => question,
            Self::Routes(question) => question,
            Self::Cut(question) => question,
            Self::CutBetween(question) => question,
            Self::Pinch(question) => question,
            Self::Distance(question) => question,
            Self::Corridor(question) => question,
            #[cfg(feature = "circuits")]
            Self::Current(question) => &**question,
            Self::Terrain(question) => question,
            #[cfg(feature = "circuits")]
            Self::Network(question) => question,
        }
    }

    pub(crate) fn verifier(&self) -> &dyn Verify {
        match self {
            Self::Patches(question) => question,
            Self::Bridge(question) => question,
            Self::Route(question) => question,
            Self::Routes(question) => question,
            Self::Cut(question) => question,
            Self::CutBetween(question) => question,
            Self::Pinch(question) => question,
            Self::Distance(question) => question,
            Self::Corridor(question) => question,
            #[cfg(feature = "circuits")]
            Self::Current(question) => &**question,
            Self::Terrain(question) => question,
            #[cfg(feature = "circuits")]
            Self::Network(question) => question,
        }
    }

    /// The files of its places, and any raster of its own.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.module().places().into_iter().filter_map(Where::file).chain(self.module().raster())
    }

    /// A note for each of the options that has no effect on it.
    pub fn unused_options(&self, options: &Options) -> Vec<Message> {
        if *options == Options::default() {
            return Vec::new();
        }
        let question = self.module();
        let mut unused = question.unused();
        if options.min_patch.is_some() && question.places().into_iter().any(Where::is_numbered_patch) {
            unused.retain(|&option| option != Unused::MinPatch);
        }
        if matches!(self, Self::Patches(_) | Self::Cut(_) | Self::Pinch(_) | Self::Terrain(_)) {
            unused.extend([Unused::Width, Unused::Brush]);
        }
        if matches!(self, Self::Terrain(_)) {
            unused.push(Unused::Shortcuts);
        }
        if options.read.legend.is_some() {
            // Its costs and portals describe the maze, whatever is asked of it.
            unused.retain(|&option| option != Unused::Costs);
        }
        unused_options(options, question.command(), &unused, question.raster().is_some(), || {
            question.places().iter().any(|it| it.source().is_some())
        })
    }

    /// Refuses heights, unless it takes them. Leaving them out would make its answer wrong.
    pub fn check_heights(&self, options: &Options) -> Result<()> {
        let elevation = Setting::new("elevation");
        match self {
            _ if options.elevation.is_none() => Ok(()),
            Self::Route(_) | Self::Routes(_) if self.pays_by_cells() => {
                refuse!(Setting::new("budget"), " counts the cost of cells, so it takes no ", elevation)
            }
            Self::Route(_) | Self::Routes(_) | Self::Distance(_) | Self::Corridor(_) | Self::Terrain(_) => Ok(()),
            _ => refuse!(elevation, " is for route, distance and corridor, not ", self.module().command()),
        }
    }

    /// The same for heights, a wide brush and shortcuts.
    pub(crate) fn check_terrain(&self, study: &Study) -> Result<()> {
        let takes_shortcuts = matches!(self, Self::Route(_) | Self::Routes(_) | Self::Distance(_) | Self::Terrain(_));
        if study.map.options().shortcuts.is_some() && !takes_shortcuts {
            refuse!(Setting::new("shortcuts"), " is for route and distance, not ", self.module().command());
        }
        if matches!(self, Self::Cut(_)) && study.terrain().moves().brush.is_wide() {
            refuse!("a cut with ", Setting::new("width"), " parts two places; give ", Setting::new("between"));
        }
        self.check_heights(study.map.options())
    }

    /// Whether it pays for each cell, and so takes no other metric.
    pub(crate) fn pays_by_cells(&self) -> bool {
        matches!(
            self,
            Self::Bridge(_) | Self::Route(Route { budget: Some(_), .. }) | Self::Routes(Routes { budget: Some(_), .. })
        )
    }

    /// The least memory that answering takes for each cell, beside the terrain.
    pub fn bytes_a_cell(&self) -> u64 {
        self.module().bytes_a_cell()
    }

    /// Whether it keeps its memory in a study's [`Routers`](crate::Routers), and so touches only the cells that it needs.
    pub fn uses_routers(&self) -> bool {
        self.module().uses_routers()
    }
}
