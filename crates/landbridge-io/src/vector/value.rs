//! What a feature holds in a field.

use std::fmt;

use crate::text::ALL_EXACT;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Value {
    Null,
    /// Finite.
    Number(f64),
    Text(String),
}

impl Value {
    pub fn real(number: f64) -> Self {
        if number.is_finite() { Self::Number(number + 0.0) } else { Self::Null }
    }

    /// A number that an `f64` would round stays text, so that two identifiers never become one.
    pub fn whole(number: i128) -> Self {
        if (number as f64).abs() < ALL_EXACT { Self::Number(number as f64) } else { Self::Text(number.to_string()) }
    }

    pub fn text(text: &str) -> Self {
        if text.trim().is_empty() { Self::Null } else { Self::Text(text.to_owned()) }
    }

    /// The number that some text spells, if it does.
    pub fn parse_number(text: &str) -> Option<Self> {
        text.parse().map(Self::whole).or_else(|_| text.parse().map(Self::real)).ok()
    }
}

/// A whole number has no point.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}
