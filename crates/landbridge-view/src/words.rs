//! Numbers and lists as people write them. The front ends share these; they are no part of the kept interface.

use landbridge::Cell;

/// A whole number exactly, and any other to six digits.
pub fn number(value: f64) -> String {
    rounded(value, 6)
}

/// The same with commas between thousands, for headline figures.
pub fn grouped(value: f64) -> String {
    with_commas(rounded(value, 8))
}

/// A number to read at a glance: to the unit from 1,000 up, and to four digits below that or past a million million.
pub fn brief(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => value.to_string(),
        1e12.. => format!("{:e}", format!("{value:.3e}").parse().unwrap_or(value)),
        1000.0.. => with_commas(value.round().to_string()),
        _ => with_commas(rounded(value, 4)),
    }
}

fn with_commas(mut text: String) -> String {
    let first = usize::from(text.starts_with('-'));
    let digits = text[first..].bytes().take_while(u8::is_ascii_digit).count();
    (first + 1..first + digits).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}

/// A whole number exactly, and any other to so many digits.
pub fn rounded(value: f64, digits: usize) -> String {
    if value.fract() == 0.0 && value.abs() < 1e16 {
        // Adding 0 drops the sign of -0.
        return (value + 0.0).to_string();
    }
    let short = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if (1e-5..1e16).contains(&value.abs()) { short.to_string() } else { format!("{short:e}") }
}

/// Puts `≈` before the text of a number, unless it is that number but for the noise of sums.
pub(crate) fn marked_if_rounded(text: String, value: f64) -> String {
    let is_exact = text.parse().is_ok_and(|shown: f64| shown == value || (shown - value).abs() <= 1e-12 * value.abs());
    if is_exact { text } else { format!("≈{text}") }
}

/// `1 cell`, `2 cells`, `3,000 patches`.
pub fn counted(count: usize, noun: &str) -> String {
    let count = grouped(count as f64);
    match (count.as_str(), noun.strip_suffix('y')) {
        ("1", _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        _ if noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// `(2,3)`: the brackets keep cells apart in a list.
pub fn at(cell: Cell) -> String {
    format!("({cell})")
}

/// `a, b and c`, or the first few of many and how many are left.
pub fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let mut named: Vec<String> = items.take(if count > 5 { 3 } else { count }).collect();
    if named.len() < count {
        named.push(format!("{} more", count - named.len()));
    }
    match named.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => named.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_but_whole_ones_exact() {
        let written = [-0.0, 9007199254740992.0, 0.1 + 0.2, 1234.56789, 1.5e-9, 1e300].map(number);
        assert_eq!(written, ["0", "9007199254740992", "0.3", "1234.57", "1.5e-9", "1e300"]);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([999.0, 1000.0, 381530.0, 2925631.9383].map(grouped), ["999", "1,000", "381,530", "2,925,631.9"]);
    }

    #[test]
    fn brief_numbers_have_few_digits() {
        let written = [0.1 + 0.2, 33208.448, -1234.5, 999.96, 1.23456e-7, 1.23456e17].map(brief);
        assert_eq!(written, ["0.3", "33,208", "-1,235", "1,000", "1.235e-7", "1.235e17"]);
    }

    #[test]
    fn nouns_agree_with_counts() {
        let written =
            [(1, "patch"), (0, "patch"), (2, "body"), (2000, "cell")].map(|(count, noun)| counted(count, noun));
        assert_eq!(written, ["1 patch", "0 patches", "2 bodies", "2,000 cells"]);
    }

    #[test]
    fn long_lists_are_cut_short() {
        let written = [0, 1, 2, 5, 6].map(|count| listed((0..count).map(|item| item.to_string())));
        assert_eq!(written, ["", "0", "0 and 1", "0, 1, 2, 3 and 4", "0, 1, 2 and 3 more"]);
    }
}
