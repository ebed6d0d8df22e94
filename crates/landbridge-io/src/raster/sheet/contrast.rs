//! Whether a count, such as the `0,1` that pandas writes as a header, stands out from the values beside it.

use crate::text::Field;

/// From the weakest sign that a count is no part of the grid to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Contrast {
    /// All is -1, 0 and 1, as in any mask; or the count is not written as a program writes one.
    None,
    /// The values might have held it.
    Faint,
    /// There are at least twice as many values, and each is a fraction or has more than one digit.
    Marked,
    /// The values are written with their type, like `1.0` and `True`, and the count is not.
    Typed,
}

impl Contrast {
    pub fn between<'a>(
        count: impl Iterator<Item = &'a str> + Clone,
        beside: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let values = || beside.clone().filter(|field| Field::of(field).is_number());
        let is_whole = |field: &str| field.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let shows_type = |field: &str| field.contains(['.', ',']) && field.ends_with('0') || field.ends_with('e');
        let is_digit = |field: &str| field.trim_start_matches('-').len() == 1;
        if !count.clone().all(is_whole) {
            Self::None
        } else if !values().any(is_whole) && values().any(shows_type) {
            Self::Typed
        } else if count.clone().chain(values()).all(|field| matches!(field, "-1" | "0" | "1")) {
            Self::None
        } else if !values().any(is_digit) && values().count() >= 2 * count.count() {
            Self::Marked
        } else {
            Self::Faint
        }
    }
}
