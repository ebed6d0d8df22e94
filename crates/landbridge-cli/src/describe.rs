//! `describe`: the questions and their flags as JSON, from which other front ends build their own.

use clap::{Arg, ArgAction, Command, Subcommand};
use landbridge_study::Format;
use landbridge_study::disk::extra_extensions;
use serde_json::{Value, json};

use crate::questions::Asked;
use crate::takes::Takes;

/// A key of a question's JSON that holds one value, its type, and what it is.
type Figure = (&'static str, &'static str, &'static str);

const COST: Figure = ("cost", "number", "Cost");
const PATCHES: Figure = ("patches", "number", "Patches");
const LAND_CELLS: Figure = ("land_cells", "number", "Land cells");

pub fn description() -> Value {
    let mut questions = Asked::augment_subcommands(Command::new("landbridge"));
    questions.build();
    let own = questions.get_subcommands().filter(|question| question.get_name() != "help");
    json!({ "version": env!("CARGO_PKG_VERSION"), "questions": Vec::from_iter(own.map(question)) })
}

fn question(command: &Command) -> Value {
    let name = command.get_name();
    let flags = command.get_arguments().filter(|flag| flag.get_long().is_some_and(|long| long != "help"));
    let figure = |&(key, kind, help): &Figure| json!({ "key": key, "type": kind, "help": help });
    json!({
        "name": name,
        "help": command.get_about().map(ToString::to_string),
        "answer": if ["distance", "corridor", "current", "terrain"].contains(&name) { "raster" } else { "features" },
        "flags": Vec::from_iter(flags.map(flag)),
        "figures": Vec::from_iter(figures(name).iter().map(figure)),
    })
}

fn flag(flag: &Arg) -> Value {
    let name = flag.get_long().unwrap_or_default();
    let count = flag.get_num_args().map_or(1, |range| range.max_values()).max(1);
    let takes = Vec::from_iter((0..count).map(|position| Takes::of(flag, position)));
    let extensions: &[&str] = match (takes[0], name) {
        (Takes::Output, "output") => &Format::EXTENSIONS.map(|(extension, _)| extension),
        (Takes::Output, extra) => extra_extensions(extra),
        _ => &[],
    };
    json!({
        "name": name,
        "help": flag.get_help().map(ToString::to_string),
        "group": flag.get_help_heading(),
        "takes": takes,
        "choices": if takes[0] == Takes::Text { choices(flag) } else { Vec::new() },
        "extensions": extensions,
        "repeats": matches!(flag.get_action(), ArgAction::Append),
        "required": flag.is_required_set(),
    })
}

/// Those in the value's name, like `point|comma`, or else those that its parser lists.
fn choices(flag: &Arg) -> Vec<String> {
    let name = flag.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
    if name.contains('|') && !name.contains(char::is_uppercase) {
        return name.split('|').map(String::from).collect();
    }
    flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).collect()
}

fn figures(question: &str) -> &'static [Figure] {
    match question {
        "patches" => &[PATCHES, LAND_CELLS],
        "bridge" => &[
            COST,
            ("lower_bound", "number", "Proven lower bound on the cost"),
            ("optimal", "boolean", "Proven best"),
            ("groups", "number", "Groups left"),
            PATCHES,
            ("spanning_tree", "number", "Cost of a spanning tree"),
            ("interrupted", "boolean", "Stopped early"),
            ("connected_area_before", "number", "Connected area before the plan, in cells"),
            ("connected_area", "number", "Connected area, in cells"),
        ],
        "route" => &[COST, ("jumps", "number", "Jumps"), ("steps", "number", "Steps")],
        "cut" => &[COST],
        "pinch" => &[("count", "number", "Pinch cells")],
        "distance" => &[("reached", "number", "Cells reached"), ("max", "number", "Greatest cost")],
        "corridor" => &[COST, ("corridor_cells", "number", "Cells in the corridor")],
        "network" => &[
            ("components", "number", "Components"),
            ("iic", "number", "Integral index of connectivity, not divided by the squared area"),
            ("pc", "number", "Probability of connectivity, not divided by the squared area"),
            ("eca", "number", "Equivalent connected area"),
        ],
        "current" => &[
            ("resistance", "number", "Effective resistance"),
            ("max", "number", "Greatest current"),
            ("residual", "number", "Relative residual"),
            ("amperes", "number", "Amperes from the sources"),
            ("windows", "number", "Windows"),
            ("radius", "number", "Radius, in cells"),
            ("block", "number", "Block, in cells"),
            ("buffer", "number", "Buffer, in cells"),
        ],
        "terrain" => &[
            ("rows", "number", "Rows"),
            ("cols", "number", "Columns"),
            LAND_CELLS,
            ("water_cells", "number", "Water cells"),
            ("barrier_cells", "number", "Barrier cells"),
            ("portal_cells", "number", "Portal cells"),
        ],
        _ => &[],
    }
}
