//! Which runs the arguments ask for, and the combinations that ask for none.

use std::path::Path;

use landbridge::{Average, CurrentMode, Setting, Slack, WindowTile, message};
use serde::Deserialize;

use super::Current;
use crate::prepare::choice;
use crate::questions::corridor::parsed_slack;
use crate::{Length, Result, Where, refuse};

const FROM: Setting = Setting::new("from");
const TO: Setting = Setting::new("to");
const GROUND: Setting = Setting::new("ground");
const SOURCES: Setting = Setting::new("sources");
const RADIUS: Setting = Setting::new("radius");

/// The windows whose centres lie in some rows and columns of a larger grid.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Tile {
    /// Where the map's first cell lies in that grid.
    origin: (usize, usize),
    /// The first, and the one after the last.
    rows: (usize, usize),
    cols: (usize, usize),
}

impl From<Tile> for WindowTile {
    fn from(Tile { origin, rows, cols }: Tile) -> Self {
        Self::new(origin.into(), rows.0..rows.1, cols.0..cols.1)
    }
}

pub(super) enum Runs<'q> {
    Pair {
        ends: [&'q Where; 2],
        slack: Option<Slack>,
    },
    Places(CurrentMode),
    Ground(&'q Path),
    /// With their radius.
    Windows(&'q Length),
}

impl Current {
    /// Refuses arguments that do not go together.
    pub(super) fn runs(&self) -> Result<Runs<'_>> {
        self.check_one_kind()?;
        let runs = match (&self.from, &self.to, &self.radius, &self.sources) {
            (Some(from), Some(to), ..) => Runs::Pair { ends: [from, to], slack: parsed_slack(self.slack.as_deref())? },
            (Some(_), None, ..) => refuse!(FROM, " needs ", TO, ", the place where the current leaves"),
            (None, Some(_), ..) => refuse!(TO, " needs ", FROM, ", the place where the current enters"),
            (_, _, Some(radius), _) => Runs::Windows(radius),
            (.., Some(sources)) if !self.ground.is_empty() => Runs::Ground(sources),
            _ if !self.ground.is_empty() => refuse!(GROUND, " needs ", SOURCES, ", a raster of each cell's amperes"),
            _ => Runs::Places(self.parsed_mode()?),
        };
        self.check_details(&runs)?;
        Ok(runs)
    }

    pub(super) fn parsed_average(&self) -> Result<Average> {
        let averages = [("conductance", Average::Conductance), ("resistance", Average::Resistance)];
        Ok(choice("average", &self.average, &averages)?.unwrap_or_default())
    }

    fn parsed_mode(&self) -> Result<CurrentMode> {
        use CurrentMode::{AllToOne, OneToAll, Pairs};
        let modes = [("pairs", Pairs), ("pairwise", Pairs), ("one-to-all", OneToAll), ("all-to-one", AllToOne)];
        Ok(choice("mode", &self.mode.as_ref().map(|mode| mode.replace('_', "-")), &modes)?.unwrap_or_default())
    }

    fn check_one_kind(&self) -> Result<()> {
        let kinds = [
            (self.from.is_some() || self.to.is_some(), if self.from.is_some() { "from" } else { "to" }, "one pair"),
            (!self.at.is_empty(), "at", "runs among many places"),
            (!self.ground.is_empty(), "ground", "one run to a ground"),
            (self.radius.is_some(), "radius", "a moving window"),
        ];
        let mut given = kinds.into_iter().filter(|kind| kind.0).map(|(_, name, what)| (Setting::new(name), what));
        if let (Some((one, what)), Some((other, what_else))) = (given.next(), given.next()) {
            refuse!(one, " asks for {what}, and ", other, " for {what_else}; give only one of them");
        }
        Ok(())
    }

    /// Refuses an argument that belongs to other runs than these.
    fn check_details(&self, runs: &Runs) -> Result<()> {
        let is_pair = matches!(runs, Runs::Pair { .. });
        let is_ground = matches!(runs, Runs::Ground(_));
        let is_window = matches!(runs, Runs::Windows(_));
        let pair = || message!("one pair, given with ", FROM, " and ", TO);
        let ground = || message!("a run to a ", GROUND);
        let window = || message!("a moving window, given with ", RADIUS);
        let of_windows = [
            ("block", self.block.is_some()),
            ("buffer", self.buffer.is_some()),
            ("potential", self.potential),
            ("normalised", self.normalised),
        ];
        let (name, purpose) = if self.slack.is_some() && !is_pair {
            ("slack", pair())
        } else if self.sources.is_some() && !is_ground && !is_window {
            ("sources", message!(ground(), ", or ", window()))
        } else if self.mode.is_some() && !matches!(runs, Runs::Places(_)) {
            ("mode", message!("runs among patches, or among the places of ", Setting::new("at")))
        } else if self.matrix && !matches!(runs, Runs::Places(CurrentMode::Pairs)) {
            ("matrix", message!("all pairs of patches, or of the places of ", Setting::new("at")))
        } else if self.voltage && !is_pair && !is_ground {
            ("voltage", message!(pair(), ", or ", ground()))
        } else if let Some((name, _)) = of_windows.into_iter().find(|&(_, is_given)| is_given && !is_window) {
            (name, window())
        } else {
            return Ok(());
        };
        refuse!(Setting::new(name), " is only for ", purpose)
    }
}
