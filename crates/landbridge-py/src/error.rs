//! The engine's errors and notes as Python's.

use landbridge::{Message, Setting, SettingValue};
use landbridge_study::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

/// A job past the memory budget is a `MemoryError`; every other refusal is a `ValueError`.
pub fn to_python(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = spell(&error.message());
    match error {
        Error::Engine(landbridge::Error::Memory { .. }) => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// A message with its options as keyword arguments.
pub fn spell(message: &Message) -> String {
    message.spell(|Setting { name, value, .. }| {
        let value = match value {
            Some(SettingValue::Switch(is_on)) => if *is_on { "True" } else { "False" }.to_owned(),
            Some(SettingValue::Count(count)) => count.to_string(),
            Some(SettingValue::Text(text)) => format!("{text:?}"),
            _ => String::new(),
        };
        match *name {
            // An answer's methods stand for the command's ways to show it.
            "json" => "as_dict()".to_owned(),
            "maze" | "conductance" | "unscale" | "gis" | "no_centrality" | "no_importance" if value.is_empty() => {
                format!("{name}=True")
            }
            "voltage" | "potential" | "normalised" | "matrix" => format!("{name}=True"),
            "from" => "start=".to_owned(),
            "to" => "target=".to_owned(),
            "output" => format!("save({value})"),
            keyword => format!("{keyword}={value}"),
        }
    })
}
