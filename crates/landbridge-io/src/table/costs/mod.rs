//! A table of what each value of a raster costs.

mod columns;
mod fields;
mod layout;
mod ranges;
mod spans;

use std::collections::HashMap;
use std::path::Path;

use landbridge::Setting;

use self::columns::Columns;
use self::fields::{holds_value, is_barrier};
use self::layout::{Layout, is_entry};
use super::{MOST_ROWS, read_file, rows};
use crate::error::{advise, refuse};
use crate::memory::Budget;
use crate::options::{BLANKS, TABLE_COLUMNS};
use crate::source::Binary;
use crate::text::{self, Field, Numbers, Row, Sheet, quoted, quoted_line};
use crate::{Blanks, ReadOptions, Result};

/// Names are for a legend, so no more are kept, and none longer.
const MOST_NAMES: usize = 2000;
const LONGEST_NAME: usize = 80;
/// In the order that wins a tie.
const SEPARATORS: &[u8] = b"\t;|, :=";

/// Reads rows of a value and its cost, in the file's order. A cost of `None` is a barrier.
///
/// Titles, a header and other columns may surround them. Of `options`, only `separator`, `decimal`, `blanks`,
/// `table_columns` and `conductance` apply. A range such as `41-43` gives a row for each of its whole values, up to a
/// million in all. Time and memory are linear in the file and the rows.
#[doc(alias("reclassify", "lookup table", "resistance", "friction"))]
pub fn read_cost_table(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<(f64, Option<f64>)>> {
    Ok(read_named_costs(path, options)?.costs)
}

/// A cost table with the names of its classes.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct NamedCosts {
    /// As [`read_cost_table`] gives them.
    pub costs: Vec<(f64, Option<f64>)>,
    /// Each value whose row has a name, in a column such as `name` or `class`, or else in the first column of words.
    pub names: Vec<(f64, String)>,
}

/// [`read_cost_table`], with any names beside the costs.
pub fn read_named_costs(path: impl AsRef<Path>, options: &ReadOptions) -> Result<NamedCosts> {
    read_file(path.as_ref(), Budget::of(options), |bytes| parse(bytes, options))
        .map_err(|error| error.for_options(options))
}

/// [`read_cost_table`] on a file's content.
///
/// ```
/// let table = landbridge_io::parse_cost_table(b"class;cost\n41;2,5\n23;barrier\n", &Default::default())?;
/// assert_eq!(table, [(41.0, Some(2.5)), (23.0, None)]);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
pub fn parse_cost_table(bytes: &[u8], options: &ReadOptions) -> Result<Vec<(f64, Option<f64>)>> {
    parse(bytes, options).map(|table| table.costs).map_err(|error| error.for_options(options))
}

fn parse(bytes: &[u8], options: &ReadOptions) -> Result<NamedCosts> {
    if Binary::of(bytes).is_some() {
        advise!("this is a raster, not a table of value,cost; give it with ", Setting::new("costs"));
    }
    let budget = Budget::of(options);
    let text = text::decode(bytes, budget)?;
    let text = spans::close_up(&text);
    if text.trim_start().starts_with(['{', '[']) {
        refuse!("a cost table is rows of value,cost; save this one as CSV");
    }
    // The separator that was given may be meant for the grid.
    let mut sheet = Sheet::new(&text, options.separator, SEPARATORS, budget)?;
    if !text.contains(char::from(sheet.separator)) {
        sheet = Sheet::new(&text, None, SEPARATORS, budget)?;
    }
    let mut rows = rows(sheet, budget)?;
    if sheet.separator == b' ' {
        rows.iter_mut().filter(|row| is_entry(&spans::lowered(row, |_| true))).for_each(join_words);
    }
    let (rows, ranges) = spans::take(sheet, rows, options);
    let layout = Layout::find(sheet, &rows, options);
    // Rules come first, since they may be why no layout was found.
    if let Some(row) = rows.iter().find(|row| has_many_values(sheet, row, layout.as_ref().ok())) {
        refuse!(
            "line {}: {} gives many values one cost; write one row for each value, or for a range of whole values \
             such as 41-43",
            sheet.line(row),
            quoted_line(sheet.source(row))
        );
    }
    let layout = layout?;
    if let Some(name) = layout.columns.conductance.as_ref().filter(|_| !options.conductance) {
        advise!(
            "the column ",
            quoted(name),
            " would be read as costs, so that its best ground is the dearest; give ",
            Setting::new("conductance"),
            ", or name the column with ",
            TABLE_COLUMNS,
            " if it does hold costs"
        );
    }
    sheet.read_numbers(options, |numbers| {
        let mut table = NamedCosts::default();
        let mut seen = HashMap::new();
        let mut listed = 0;
        for &row in &layout.entries {
            let entry = check_width(sheet, row, &layout).and_then(|()| entry(row, &layout.columns, numbers, options));
            let Some((first, cost)) = entry.map_err(|error| sheet.blame(row, error))? else { continue };
            let name = layout.columns.name.map(|column| row.field(column)).filter(|name| !name.is_empty());
            let name = name.map(|name| String::from_iter(name.chars().take(LONGEST_NAME)));
            let more = ranges.get(&row.at).copied().unwrap_or(0);
            listed += more + 1;
            if listed > MOST_ROWS as u64 {
                refuse!("line {}: the table's ranges are past the limit of {MOST_ROWS} values", sheet.line(row));
            }
            for value in (0..=more).map(|step| first + step as f64) {
                match seen.insert(value.to_bits(), (cost, row)) {
                    None => {
                        table.costs.push((value, cost));
                        table.names.extend(
                            name.as_ref().filter(|_| table.names.len() < MOST_NAMES).map(|name| (value, name.clone())),
                        );
                    }
                    Some((same, _)) if same == cost => {}
                    Some((_, other)) => {
                        refuse!(
                            "the value {value} has two costs, on lines {} and {}",
                            sheet.line(other),
                            sheet.line(row)
                        )
                    }
                }
            }
        }
        Ok(table)
    })
}

/// Whether a list or a range stands at a row's start, or where its value should be.
fn has_many_values(sheet: Sheet, row: &Row, layout: Option<&Layout>) -> bool {
    let text_from = |column: usize| {
        let fields: Vec<&str> = row.fields.iter().skip(column).collect();
        fields.join(&char::from(sheet.separator).to_string()).to_lowercase()
    };
    let is_range_at = |column: usize| ranges::is_range_and_cost(&text_from(column));
    let value = layout.map_or(0, |layout| layout.columns.value);
    let is_accounted_for = layout.is_some_and(|layout| layout.accounts_for(row));
    [0, value]
        .into_iter()
        .any(|column| ranges::is_reclass_rule(&text_from(column)) || !is_accounted_for && is_range_at(column))
        || layout.and_then(|layout| layout.columns.passed_over).is_some_and(is_range_at)
}

/// Refuses a row that has one number too many, where its cost should end.
fn check_width(sheet: Sheet, row: &Row, layout: &Layout) -> Result<()> {
    let after = row.field(layout.columns.cost + 1);
    if row.fields.len() <= layout.width || !Field::of(after).is_number() {
        return Ok(());
    }
    match char::from(sheet.separator) {
        separator @ (',' | ' ') => {
            let cost = quoted(&format!("{}{separator}{after}", row.field(layout.columns.cost)));
            refuse!("the cost {cost} is split in two; write it like 1500.5, and write one row for each value")
        }
        _ if layout.columns.is_declared => Ok(()),
        _ => refuse!(
            "{} has more numbers than a value and its cost; write one row for each value",
            quoted_line(sheet.source(row))
        ),
    }
}

/// Makes one field of a name that has spaces and no quotes.
fn join_words(row: &mut Row) {
    let is_word = |field: &str| !holds_value(field) && spans::parse(field).is_none();
    let fields: Vec<&str> = row.fields.iter().collect();
    row.fields = fields.chunk_by(|a, b| is_word(a) && is_word(b)).map(|words| words.join(" ")).collect();
}

/// None for a row that adds nothing.
fn entry(
    row: &Row,
    columns: &Columns,
    numbers: &mut Numbers,
    options: &ReadOptions,
) -> Result<Option<(f64, Option<f64>)>> {
    let value = numbers.parse(row.field(columns.value))?;
    let cost = row.field(columns.cost);
    if cost.is_empty() && value.is_finite() && options.blanks != Some(Blanks::Missing) {
        if options.blanks == Some(Blanks::Skip) {
            return Ok(None);
        }
        advise!(
            "the row of the value {value} has no cost; write one, or \"barrier\", or use ",
            BLANKS.is("missing"),
            " to make empty costs barriers, or ",
            BLANKS.is("skip"),
            " to leave their rows out"
        );
    }
    let cost = if is_barrier(cost) { f64::NAN } else { numbers.parse_real(cost)? };
    let cost = Some(cost).filter(|&cost| cost.is_finite() && cost != -1.0);
    match (value.is_finite(), cost) {
        (true, _) => Ok(Some((value, cost))),
        (false, None) => Ok(None),
        (false, Some(cost)) => refuse!("the cost {cost} has no value; cells with no data are always barriers"),
    }
}
