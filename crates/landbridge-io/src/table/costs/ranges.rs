//! Spots rules that give many values one cost, such as GRASS's `41 42 43 = 1`, and are no plain range. Split into fields, that would give
//! the value 41 the cost 42.

use super::fields::holds_value;
use crate::text::Field;

/// What stands between the ends of a range, each before any that it starts with.
const JOINERS: [&str; 13] =
    ["through", "thru", "to", "and", "or", "...", "..", "-", "\u{2013}", "\u{2014}", ":", "/", "&"];
const COMPARISONS: [char; 4] = ['<', '>', '\u{2264}', '\u{2265}'];
const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '|', ':', '='];

/// Whether text in lower case starts with a list, a range or `*`, and then `=`, as a rule of r.reclass does.
pub(super) fn is_reclass_rule(text: &str) -> bool {
    let before_colon = || text.split_once(": ").filter(|(_, after)| starts_with_cost(after));
    let Some((values, _)) = text.split_once('=').or_else(before_colon) else { return false };
    let values = values.trim_matches(SEPARATORS);
    let is_numeric = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "*.,;-".contains(c));
    let is_one_value = Field::of(values) != Field::Word && !values.contains(' ');
    let starts_with_value =
        values.split(' ').next().is_some_and(|word| word.contains(|c: char| c.is_numeric() || c == '*'));
    starts_with_value
        && !is_one_value
        && values.split_whitespace().all(|word| is_numeric(word) || JOINERS.contains(&word))
}

/// Whether text in lower case starts with a range and then a cost: `41 - 43,1`, `>=41 1`, or r.recode's `41:43:1`.
pub(super) fn is_range_and_cost(text: &str) -> bool {
    let text = text.trim_start_matches(SEPARATORS);
    let after_values = after_range(text).or_else(|| after_comparison(text)).or_else(|| after_wildcard(text));
    after_values.is_some_and(|rest| rest.starts_with(SEPARATORS) && starts_with_cost(rest))
}

fn after_range(text: &str) -> Option<&str> {
    let after_low = after_bound(text)?;
    let (joiner, high) =
        JOINERS.iter().find_map(|&joiner| Some((joiner, after_low.trim_start().strip_prefix(joiner)?)))?;
    let rest = after_bound(high.trim_start())?;
    // `41 -1` is a value and a barrier, and `41:2,5` a value and a cost with a decimal comma.
    let is_minus =
        joiner == "-" && after_low.starts_with(char::is_whitespace) && !high.starts_with(char::is_whitespace);
    let is_decimal = joiner == ":" && rest.starts_with(',') && !rest.contains(':');
    (!is_minus && !is_decimal).then_some(rest)
}

fn after_comparison(text: &str) -> Option<&str> {
    after_bound(text.strip_prefix(COMPARISONS)?.trim_start_matches(['=', ' ', '\t']))
}

/// A footnote starts with a star too, but goes on in words.
fn after_wildcard(text: &str) -> Option<&str> {
    text.strip_prefix('*').filter(|rest| !rest.starts_with(' ') || rest.split_whitespace().count() == 1)
}

/// The text after a number, or after the `*` that r.recode takes for an open end.
fn after_bound(text: &str) -> Option<&str> {
    fn after_digits(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < text.len())
    }
    text.strip_prefix('*').or_else(|| {
        let rest = after_digits(text.strip_prefix('-').unwrap_or(text))?;
        Some(rest.strip_prefix('.').and_then(after_digits).unwrap_or(rest))
    })
}

fn starts_with_cost(text: &str) -> bool {
    text.split(SEPARATORS).find(|field| !field.is_empty()).is_some_and(holds_value)
}
