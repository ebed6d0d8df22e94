//! What a flag takes, as its value's name and its parser tell.

use std::any::TypeId;

use clap::Arg;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    /// No value: it is on or off.
    Switch,
    Integer,
    Number,
    Text,
    Place,
    Source,
    SourceOrBox,
    Raster,
    RasterOrSelf,
    Table,
    OptionsFile,
    /// A file to write.
    Output,
}

impl Takes {
    /// `position` is the value's own among the flag's values.
    pub fn of(flag: &Arg, position: usize) -> Self {
        let names = flag.get_value_names().unwrap_or_default();
        let parsed = flag.get_value_parser().type_id();
        match names.get(position % names.len().max(1)).map_or("", |name| name.as_str()) {
            _ if !flag.get_action().takes_values() => Self::Switch,
            "PLACE" => Self::Place,
            "SOURCE" => Self::Source,
            "RASTER" => Self::Raster,
            "RASTER|self" => Self::RasterOrSelf,
            "FILE" => Self::Table,
            "FILE.toml" => Self::OptionsFile,
            "OUTFILE" => Self::Output,
            other if other.starts_with("SOURCE|") => Self::SourceOrBox,
            _ if parsed == TypeId::of::<f64>() => Self::Number,
            _ if [TypeId::of::<u16>(), TypeId::of::<u32>(), TypeId::of::<usize>()].iter().any(|&id| parsed == id) => {
                Self::Integer
            }
            _ => Self::Text,
        }
    }
}
