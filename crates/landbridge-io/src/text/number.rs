//! Numbers as people and programs spell them.
//!
//! `1,500` and `1.500` each read in two ways. Such a number is read on trust until another, like `2,5` or `0.125`,
//! shows the file's decimal mark. If the trust was misplaced, the file is read again.

use landbridge::Setting;

use super::quoted;
use crate::error::{advise, refuse};
use crate::{Decimal, Result};

/// The most bytes in a number that is not spelled as Rust spells it.
const LONGEST_NUMBER: usize = 64;
/// An `f64` holds every whole number up to this, and past it only some.
pub(crate) const ALL_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// This many digits tell any two `f64`s apart.
const DIGITS_OF_A_REAL: usize = 17;
const MISSING: [&str; 22] = [
    "na", "n/a", "n.a.", "#n/a", "#na", "#nv", "<na>", "nan", "null", "none", "nil", "nodata", "no data", "no_data",
    "missing", "\\n", "-", "--", "\u{2013}", "\u{2014}", ".", "?",
];

/// What a field holds, whatever the file's decimal mark.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Empty,
    /// NaN for a missing value. It is rough where the decimal mark is in doubt.
    Value(f64),
    Word,
}

impl Field {
    pub fn of(field: &str) -> Self {
        match trim(field) {
            "" => Self::Empty,
            field => spelling(field).map_or(Self::Word, |(value, _)| Self::Value(value)),
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Value(_))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Value(value) if value.is_finite())
    }
}

/// What a number's spelling says of the decimal mark.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Evidence {
    None,
    Shows(Decimal),
    /// Its one mark is decimal or groups thousands.
    Doubt(Decimal),
}

/// Reads one file's numbers.
#[derive(Debug, Default)]
pub(crate) struct Numbers {
    /// The mark that settles doubts, once it is known.
    settled: Option<Decimal>,
    /// The first number that showed its mark.
    shown: Option<(Decimal, String)>,
    /// The first number read on trust with each mark.
    trusted: [Option<String>; 2],
}

impl Numbers {
    /// Runs `parse`, twice if need be. A doubt that the file leaves open is settled by `given`, or else is an error
    /// unless its mark is the `usual` one.
    pub fn read<T>(
        given: Option<Decimal>,
        usual: Option<Decimal>,
        mut parse: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut numbers = Self::default();
        let parsed = parse(&mut numbers)?;
        let known = numbers.shown.as_ref().map(|shown| shown.0).or(given);
        for mark in [Decimal::Point, Decimal::Comma] {
            match &numbers.trusted[mark as usize] {
                Some(_) if known.or(usual) == Some(mark) => {}
                Some(_) if known.is_some() => {
                    drop(parsed);
                    return parse(&mut Self { settled: known, ..Self::default() });
                }
                Some(number) => {
                    let mark = if mark == Decimal::Point { "point" } else { "comma" };
                    advise!(
                        quoted(number),
                        " reads in two ways, as its {mark} may mark decimals or thousands; give the decimal mark with ",
                        Setting::new("decimal").is("point"),
                        " or ",
                        Setting::new("decimal").is("comma")
                    )
                }
                None => {}
            }
        }
        Ok(parsed)
    }

    /// A field's value: NaN if it is empty or spells a missing value. It is never rounded to another whole number.
    #[inline]
    pub fn parse(&mut self, field: &str) -> Result<f64> {
        match small_integer(field.as_bytes()) {
            Some(value) => Ok(value.into()),
            None => self.parse_real(field).and_then(|value| check_exact(field, value)),
        }
    }

    /// [`parse`](Self::parse) for a measure, which may be rounded.
    pub fn parse_real(&mut self, field: &str) -> Result<f64> {
        let field = trim(field);
        let Some((value, evidence)) = spelling(field) else { refuse!("{} is not a number", quoted(field)) };
        match (evidence, &self.shown) {
            (Evidence::Shows(mark), None) => self.shown = Some((mark, field.to_owned())),
            (Evidence::Shows(mark), Some((first, number))) if mark != *first => {
                refuse!("{} and {} have different decimal marks; use one throughout", quoted(number), quoted(field))
            }
            (Evidence::Doubt(mark), _) => match self.settled.or(self.shown.as_ref().map(|shown| shown.0)) {
                Some(decimal) if decimal != mark => return Ok((value * 1000.0).round()),
                Some(_) => {}
                None => _ = self.trusted[mark as usize].get_or_insert_with(|| field.to_owned()),
            },
            _ => {}
        }
        Ok(value)
    }
}

/// Refuses a long whole number that `value` only comes near, since two classes could become one.
#[inline]
pub(crate) fn check_exact(field: &str, value: f64) -> Result<f64> {
    if value.abs() >= ALL_EXACT && is_rounded(field, value) {
        refuse!("{} is past 2^53, and would be rounded to {value:.0}; use smaller numbers", quoted(trim(field)));
    }
    Ok(value)
}

fn is_rounded(field: &str, value: f64) -> bool {
    if !value.is_finite() || field.contains(['e', 'E']) {
        return false;
    }
    let digits: String = field.chars().filter(char::is_ascii_digit).collect();
    let digits = digits.trim_matches('0');
    // No integer type is this wide, and programs print a real this large as its first digits and then zeros.
    let is_real = value.abs() > u64::MAX as f64 && digits.len() <= DIGITS_OF_A_REAL;
    !is_real && digits != format!("{:.0}", value.abs()).trim_end_matches('0')
}

/// A field without the spaces and the pair of quotes around it.
#[inline]
pub(crate) fn trim(field: &str) -> &str {
    if let [b'('..=b'z', .., b'('..=b'z'] | [b'('..=b'z'] = field.as_bytes() {
        return field;
    }
    let field = field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    let pairs = [('"', '"'), ('\'', '\''), ('\u{201c}', '\u{201d}')];
    pairs.iter().find_map(|&(open, close)| field.strip_prefix(open)?.strip_suffix(close)).map_or(field, str::trim)
}

pub(crate) fn is_missing(word: &str) -> bool {
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(word)) || is_c_spelling(word)
}

/// NaN or infinity as C libraries print them: `-nan(ind)`, or on old Windows `1.#INF`, `-1.#IND00` and `1.#QNAN0e+000`.
/// A short format rounds the last kind as if it were digits, to `1.#J`, `1.#R` or `1.$`.
fn is_c_spelling(word: &str) -> bool {
    const ENDINGS: [&str; 13] =
        ["#inf", "#ind", "#qnan", "#snan", "#qnb", "#snb", "#io", "#qo", "#so", "#j", "#r", "#t", "$"];
    let size = word.strip_prefix(['-', '+']).unwrap_or(word);
    if let Some(rest) = size.strip_prefix("1.").or_else(|| size.strip_prefix("1,")) {
        let letters = rest.trim_end_matches(|c: char| c.is_ascii_digit() || "eE+".contains(c));
        return ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(letters));
    }
    size.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("nan(")) && size.ends_with(')')
}

#[inline]
fn small_integer(field: &[u8]) -> Option<i32> {
    let (sign, digits) = field.strip_prefix(b"-").map_or((1, field), |digits| (-1, digits));
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    let add = |sum, digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + i32::from(digit - b'0'));
    Some(sign * digits.iter().try_fold(0, add)?)
}

/// The value of a trimmed field. A mark in doubt is taken as decimal.
fn spelling(field: &str) -> Option<(f64, Evidence)> {
    if let Ok(value) = field.parse::<f64>() {
        let overflows = value.is_infinite() && field.ends_with(|c: char| c.is_ascii_digit());
        return (!overflows).then(|| (value, evidence(field, Decimal::Point)));
    }
    if field.is_empty() || is_missing(field) {
        return Some((f64::NAN, Evidence::None));
    }
    if let Some(truth) = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(field)) {
        return Some((truth as f64, Evidence::None));
    }
    if field.len() > LONGEST_NUMBER || field.ends_with(',') || !field.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if let Some(size) = field.strip_prefix(['\u{2212}', '\u{2013}']) {
        return spelling(&format!("-{size}"));
    }
    match with_decimal_comma(field) {
        Some(value) => value.is_finite().then(|| (value, evidence(field, Decimal::Comma))),
        None => [Decimal::Point, Decimal::Comma].into_iter().find_map(|mark| grouped(field, mark)),
    }
}

/// Half the world's files have a comma in every number, so this allocates nothing.
fn with_decimal_comma(number: &str) -> Option<f64> {
    let mut buffer = [0; LONGEST_NUMBER];
    let copy = &mut buffer[..number.len()];
    copy.copy_from_slice(number.as_bytes());
    *copy.iter_mut().find(|byte| **byte == b',')? = b'.';
    str::from_utf8(copy).ok()?.parse().ok()
}

fn character(mark: Decimal) -> char {
    if mark == Decimal::Point { '.' } else { ',' }
}

/// The evidence of a number that has no mark but `mark`, once at most.
fn evidence(number: &str, mark: Decimal) -> Evidence {
    match number.bytes().position(|byte| byte == character(mark) as u8) {
        None => Evidence::None,
        Some(at) if is_group(&number[at + 1..]) && leads_groups(&number[..at]) => Evidence::Doubt(mark),
        Some(_) => Evidence::Shows(mark),
    }
}

/// A number whose thousands are grouped, such as `1,234.5`, `1.234.567` or `1 234`.
fn grouped(number: &str, mark: Decimal) -> Option<(f64, Evidence)> {
    let other = if mark == Decimal::Point { ',' } else { '.' };
    let (whole, fraction) = number.split_once(character(mark)).unwrap_or((number, ""));
    let mut groups = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}']);
    let mut digits = groups.next().filter(|lead| leads_groups(lead))?.to_owned();
    for group in groups {
        digits.push_str(is_group(group).then_some(group)?);
    }
    let evidence = if number.contains(['.', ',']) { Evidence::Shows(mark) } else { Evidence::None };
    Some((format!("{digits}.{fraction}").parse().ok().filter(|value: &f64| value.is_finite())?, evidence))
}

fn leads_groups(digits: &str) -> bool {
    let digits = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    (1..=3).contains(&digits.len()) && !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(digits: &str) -> bool {
    digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}
