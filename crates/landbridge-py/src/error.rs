//! The engine's errors as Python's.

use landbridge_study::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

/// The flags that messages name together with a value.
const CHOICES: [(&str, &[&str]); 9] = [
    ("costs", &["self"]),
    ("metric", &["distance"]),
    ("neighbours", &["4"]),
    ("header", &["yes", "no"]),
    ("row-labels", &["yes", "no"]),
    ("separator", &["space"]),
    ("decimal", &["point", "comma"]),
    ("blanks", &["skip", "missing"]),
    ("orient", &["columns", "index"]),
];

/// A job past the memory budget is a `MemoryError`; every other refusal is a `ValueError`.
pub fn to_python(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = with_keywords(&error.to_string());
    match error {
        Error::Engine(landbridge::Error::Memory { .. }) => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Respells the flags that a message names as keyword arguments: `--min-patch` as `min_patch=`.
pub fn with_keywords(message: &str) -> String {
    let mut message = message.to_owned();
    for (flag, words) in CHOICES {
        for word in words {
            let value = match *word {
                "yes" => "True".to_owned(),
                "no" => "False".to_owned(),
                "4" => "4".to_owned(),
                word => format!("{word:?}"),
            };
            message = message.replace(&format!("--{flag} {word}"), &format!("{}={value}", flag.replace('-', "_")));
        }
    }
    let respell = |word: &str| {
        let Some((before @ ("" | "("), flag)) = word.split_once("--") else { return word.to_owned() };
        let (name, after) =
            flag.split_at(flag.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(flag.len()));
        if name.is_empty() || after.contains(char::is_alphanumeric) {
            return word.to_owned();
        }
        format!("{before}{}={after}", name.replace('-', "_"))
    };
    Vec::from_iter(message.split(' ').map(respell)).join(" ")
}
