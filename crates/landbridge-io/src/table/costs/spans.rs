//! Ranges of whole values in a cost table, such as `41-43`, `41..43` or `41 thru 43`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::fields::holds_value;
use super::layout::{Layout, is_entry};
use crate::ReadOptions;
use crate::text::{self, ALL_EXACT, Row, Sheet};

const WORDS: [&str; 3] = ["through", "thru", "to"];
/// Each before any that it starts with.
const MARKS: [&str; 5] = ["...", "..", "-", "\u{2013}", "\u{2014}"];

/// The values of a range, from the lower end to the higher.
pub(super) fn parse(field: &str) -> Option<RangeInclusive<i64>> {
    let field = text::trim(field);
    let digits = field.strip_prefix('-').unwrap_or(field);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let high = MARKS.iter().find_map(|mark| after.strip_prefix(mark))?;
    let whole = |word: &str| word.parse::<i64>().ok().filter(|end| end.unsigned_abs() <= ALL_EXACT as u64);
    Some(whole(&field[..field.len() - after.len()])?..=whole(high)?).filter(|range| !range.is_empty())
}

/// Writes each range that has spaces in it without them, so that it is one field whatever the separator.
pub(super) fn close_up(text: &str) -> Cow<'_, str> {
    let mut closed = String::new();
    let mut copied = 0;
    for line in text::lines(text) {
        // Between spaces, a lone dash may be a field of its own.
        let has_separator = line.contains([',', ';', '\t', '|', '=']);
        let is_joiner =
            |word: &str| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)) || has_separator && MARKS.contains(&word);
        let words = line.split(' ').filter(|word| !word.is_empty());
        for ((low, joiner), high) in words.clone().zip(words.clone().skip(1)).zip(words.skip(2)) {
            let is_digit = |c: char| c.is_ascii_digit();
            let end = text::offset(text, low) + low.len();
            if is_joiner(joiner) && low.ends_with(is_digit) && high.trim_start_matches('-').starts_with(is_digit) {
                closed.extend([&text[copied..end], ".."]);
                copied = text::offset(text, high);
            }
        }
    }
    if copied == 0 { text.into() } else { (closed + &text[copied..]).into() }
}

/// The row with the low end in place of each range whose column is `wanted`, so that it reads as a row of one value.
pub(super) fn lowered(row: &Row, wanted: impl Fn(usize) -> bool) -> Row {
    let fields = row.fields.iter().enumerate().map(|(column, field)| match parse(field).filter(|_| wanted(column)) {
        Some(range) => range.start().to_string(),
        None => field.to_owned(),
    });
    Row { fields: fields.collect(), ..*row }
}

/// The column of a row's first range, if the row has no value and cost without it.
fn needed(row: &Row) -> Option<usize> {
    let values = row.fields.iter().filter(|field| holds_value(field)).count();
    row.fields.iter().position(|field| parse(field).is_some()).filter(|_| values < 2)
}

/// Puts its low end in place of each range in the column of values. It gives the rows, and for each one changed, by
/// where it starts, how many more values it stands for. A range in another column is a label.
pub(super) fn take(sheet: Sheet, rows: Vec<Row>, options: &ReadOptions) -> (Vec<Row>, HashMap<usize, u64>) {
    let mut ranges = HashMap::new();
    if !rows.iter().any(|row| row.fields.iter().any(|field| parse(field).is_some())) {
        return (rows, ranges);
    }
    let value_column = |lower: &dyn Fn(&Row) -> Row| {
        let rows: Vec<Row> = rows.iter().map(lower).collect();
        let layout = Layout::find(sheet, &rows, options).ok()?;
        let first = layout.header.map_or(0, |header| header.next);
        // Among spaces, `2010-2019 costs` above the entries is a title.
        let first_whole = rows.iter().find(|row| is_entry(row)).filter(|_| sheet.separator == b' ');
        Some((layout.columns.value, first_whole.map_or(first, |row| row.at)))
    };
    let found = value_column(&|row| lowered(row, |_| true))
        .or_else(|| value_column(&|row| lowered(row, |column| needed(row) == Some(column))));
    let (value, first) = found.unwrap_or((0, 0));
    let lower = |row: Row| {
        let is_title = row.at < first && !row.field(value).contains("..");
        let Some(range) = parse(row.field(value)).filter(|_| !is_title) else { return row };
        ranges.insert(row.at, range.end().abs_diff(*range.start()));
        lowered(&row, |column| column == value)
    };
    (rows.into_iter().map(lower).collect(), ranges)
}
