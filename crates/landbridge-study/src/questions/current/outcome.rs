//! What the runs come to, apart from their maps: as JSON keys, and in the command's words.

use landbridge::{CurrentMode, Message, Shape, WindowOptions, message};
use landbridge_view::words::{counted, rounded};

use crate::places::Located;
use crate::report::{List, Object, SHOWN, number};

#[derive(Clone)]
pub(crate) enum Outcome {
    Pair {
        resistance: Option<f64>,
        corridor_cells: Option<usize>,
    },
    /// Resistances are as the engine lists them.
    Places {
        mode: CurrentMode,
        resistances: Vec<f64>,
    },
    Ground {
        amperes: f64,
    },
    Windows {
        count: usize,
        options: WindowOptions,
    },
}

#[derive(Clone)]
pub(crate) struct Figures {
    pub outcome: Outcome,
    /// Where current enters or leaves.
    pub places: Vec<Located>,
    /// The greatest current, if it was mapped.
    pub max: Option<f64>,
    residual: f64,
}

/// The digits that people are shown. The solver is good for one more.
pub(super) fn shown(value: f64) -> String {
    rounded(value, 5)
}

impl Figures {
    pub fn new(outcome: Outcome, places: Vec<Located>, residual: f64) -> Self {
        Self { outcome, places, max: None, residual }
    }

    pub fn measure(&mut self, current: &[f64]) {
        self.max = Some(current.iter().fold(0.0, |max, &amperes| if amperes > max { amperes } else { max }));
    }

    /// Each two places by their positions, the lower first, with their resistance. Other runs have none.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], f64)> + Clone {
        let (size, table) = match &self.outcome {
            Outcome::Places { mode: CurrentMode::Pairs, resistances } => (self.places.len(), &resistances[..]),
            _ => (0, &[][..]),
        };
        (0..size).flat_map(move |from| (from + 1..size).map(move |to| ([from, to], table[from * size + to])))
    }

    pub fn json(&self) -> Object<'_> {
        let own = match &self.outcome {
            Outcome::Pair { resistance, corridor_cells: None } => Object::new().with("resistance", *resistance),
            Outcome::Pair { resistance, corridor_cells } => {
                Object::new().with("resistance", *resistance).with("corridor_cells", *corridor_cells)
            }
            Outcome::Places { mode: CurrentMode::Pairs, resistances } => {
                let rows = resistances.chunks(self.places.len()).map(|row| List(row.iter().map(|&ohms| number(ohms))));
                Object::new().with_any("resistances", List(rows))
            }
            Outcome::Places { mode: CurrentMode::OneToAll, resistances } => {
                Object::new().with_any("resistances", List(resistances.iter().map(|&ohms| number(ohms))))
            }
            Outcome::Places { .. } => Object::new().with("resistances", None::<f64>),
            Outcome::Ground { amperes } => Object::new().with("amperes", *amperes),
            Outcome::Windows { count, options } => Object::new()
                .with("windows", *count)
                .with("radius", options.radius)
                .with("block", options.block | 1)
                .with("buffer", options.buffer),
        };
        own.with("max", self.max).with("residual", self.residual)
    }

    pub fn words(&self) -> Vec<String> {
        let name = |position: usize| &self.places[position].name;
        let places = counted(self.places.len(), "place");
        match &self.outcome {
            Outcome::Pair { resistance: None, .. } => {
                vec![format!("no current flows: nothing joins {} and {}", name(0), name(1))]
            }
            Outcome::Pair { resistance: Some(ohms), corridor_cells } => {
                let within = corridor_cells.map(|cells| format!(", within a corridor of {}", counted(cells, "cell")));
                vec![format!("the effective resistance is {}{}", shown(*ohms), within.unwrap_or_default())]
            }
            Outcome::Places { mode: CurrentMode::Pairs, .. } => {
                let pairs =
                    self.pairs().map(|([from, to], ohms)| (move || format!("{} to {}", name(from), name(to)), ohms));
                resistance_lines(format!("one ampere between each two of {places}"), pairs, "pair")
            }
            Outcome::Places { mode: CurrentMode::OneToAll, resistances } => {
                let each = resistances.iter().enumerate().map(|(at, &ohms)| (move || name(at).clone(), ohms));
                resistance_lines(format!("one ampere from each of {places} to all the others"), each, "place")
            }
            Outcome::Places { .. } => vec![format!("one ampere into each of {places} from each of the others")],
            Outcome::Ground { amperes } => vec![format!("{} A flow to the ground", shown(*amperes))],
            Outcome::Windows { count, options } => {
                let (windows, radius, side) =
                    (counted(*count, "window"), counted(options.radius, "cell"), options.block | 1);
                let blocks = if side > 1 { format!(", on blocks of {side} x {side}") } else { String::new() };
                vec![format!("{windows} with a radius of {radius}{blocks}")]
            }
        }
    }

    /// Why a moving window maps nothing, if its settings alone are the cause or it found no source.
    pub fn window_note(&self, shape: Shape, names: [impl Into<Message>; 2]) -> Option<Message> {
        let [radius, block]: [Message; 2] = names.map(Into::into);
        let Outcome::Windows { count, options } = &self.outcome else { return None };
        let why = if options.radius <= options.block / 2 {
            message!(radius, " reaches no cell outside a window's own block; make it larger, or ", block, " smaller")
        } else if (options.block | 1) > shape.rows().min(shape.cols()) {
            message!("no whole ", block, " fits on a grid of {shape}")
        } else if *count == 0 {
            message!("no block has any strength as a source")
        } else {
            return None;
        };
        Some(message!("no current flows: ", why))
    }
}

/// A few resistances one by one, or the range of many. Each comes with what names it.
fn resistance_lines<Name: Fn() -> String>(
    heading: String,
    resistances: impl Iterator<Item = (Name, f64)> + Clone,
    noun: &str,
) -> Vec<String> {
    let line = |(name, ohms): (Name, f64)| {
        format!("  {}: {}", name(), if ohms.is_finite() { shown(ohms) } else { "not joined".into() })
    };
    let all = resistances.clone().count();
    if all <= SHOWN {
        return [format!("{heading}; effective resistances:")].into_iter().chain(resistances.map(line)).collect();
    }
    let joined = resistances.filter(|(_, ohms)| ohms.is_finite());
    let by_ohms = |a: &(Name, f64), b: &(Name, f64)| a.1.total_cmp(&b.1);
    let apart = all - joined.clone().count();
    let mut lines = vec![format!("{heading}; the least and the greatest of {}:", counted(all, "effective resistance"))];
    lines.extend([joined.clone().min_by(by_ohms), joined.max_by(by_ohms)].into_iter().flatten().map(line));
    lines.extend((apart > 0).then(|| format!("  not joined: {}", counted(apart, noun))));
    lines
}
