//! Notes on options that were given, and have no effect.

use landbridge::{Message, Setting, message};

use super::{Costs, Heights, Options};

/// An option that some questions have no use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unused {
    Brush,
    Corners,
    Costs,
    JumpRange,
    MaxJumps,
    Metric,
    MinPatch,
    Shortcuts,
    Width,
}

impl Unused {
    /// Those of a question that follows no path.
    pub const MOVES: [Self; 4] = [Self::Metric, Self::Corners, Self::MaxJumps, Self::JumpRange];

    /// The option's name, if it was given.
    fn given(self, options: &Options) -> Option<&'static str> {
        match self {
            Self::Brush => options.brush.as_ref().map(|_| "brush"),
            Self::Width => options.width.as_ref().map(|_| "width"),
            Self::Corners => options.corners.as_ref().map(|_| "corners"),
            Self::JumpRange => options.jump_range.map(|_| "jump_range"),
            Self::MaxJumps => options.max_jumps.map(|_| "max_jumps"),
            Self::Metric => options.metric.as_ref().map(|_| "metric"),
            Self::MinPatch => options.min_patch.as_ref().map(|_| "min_patch"),
            Self::Shortcuts => options.shortcuts.as_ref().map(|_| "shortcuts"),
            Self::Costs => match options.costs {
                Costs::Unit => None,
                // These also say that no value is land.
                Costs::Own | Costs::Table(_) | Costs::TableFile(_) if options.land.is_none() => None,
                Costs::Table(_) | Costs::TableFile(_) => Some("cost_table"),
                Costs::Own | Costs::File(_) | Costs::Array => Some("costs"),
            },
        }
    }
}

/// A note for each option that `command` never uses, and for each that the other options leave without effect.
///
/// `has_raster` tells whether the question has a raster of its own, and `has_source` whether any of its places is a source.
pub(crate) fn unused_options(
    options: &Options,
    command: &str,
    never_used: &[Unused],
    has_raster: bool,
    has_source: impl Fn() -> bool,
) -> Vec<Message> {
    let mut notes = Vec::new();
    for name in never_used.iter().filter_map(|option| option.given(options)) {
        notes.push(message!(Setting::new(name), " has no effect on {command}"));
    }
    let has_no_diagonals = options.neighbours() == 4;
    let idle = [
        (Unused::Corners, has_no_diagonals, "with 4 neighbours, as no step is diagonal"),
        (Unused::Brush, options.width.is_none(), "without a width"),
        (Unused::MaxJumps, options.portals.is_none() && options.shortcuts.is_none(), "without portals or shortcuts"),
        (Unused::JumpRange, options.portals.is_none(), "without portals"),
    ];
    for (option, is_idle, reason) in idle {
        if let Some(name) = option.given(options).filter(|_| is_idle && !never_used.contains(&option)) {
            notes.push(message!(Setting::new(name), " has no effect {reason}"));
        }
    }
    if options.read.table_columns.is_some() && !matches!(options.costs, Costs::Table(_) | Costs::TableFile(_)) {
        notes.push(message!(Setting::new("table_columns"), " has no effect without ", Setting::new("cost_table")));
    }
    let has_other_file = || {
        has_raster
            || has_source()
            || options.sources().count() > 0
            || !options.held.0.is_empty()
            || matches!(options.costs, Costs::File(_) | Costs::Array)
            || matches!(options.elevation, Some(Heights::File(_) | Heights::Array))
    };
    let has_costs = options.costs != Costs::Unit || options.gis || !options.burn.is_empty();
    let idle = [
        ("name_field", options.name_field.is_some() && !has_source(), "as no place is a file"),
        ("align", options.align.is_some() && !has_other_file(), "without another raster"),
        ("conductance", options.conductance && !has_costs, "without costs"),
    ];
    for (name, _, reason) in idle.into_iter().filter(|&(_, is_idle, _)| is_idle) {
        notes.push(message!(Setting::new(name), " has no effect {reason}"));
    }
    notes
}
