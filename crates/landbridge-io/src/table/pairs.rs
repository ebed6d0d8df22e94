//! Pairs of cells to route between.

use std::path::Path;

use landbridge::Cell;

use super::places::{has_place, is_row_of_places};
use super::{read_file, rows, words};
use crate::error::refuse;
use crate::memory::Budget;
use crate::text::{self, Field, Row, Sheet, quoted, quoted_line};
use crate::{Error, Result, Separator};

const FORM: &str = "from_row,from_col,to_row,to_col";
const STARTS: [&str; 6] = ["from", "start", "source", "src", "origin", "1"];
const TARGETS: [&str; 7] = ["to", "target", "end", "goal", "dest", "destination", "2"];

/// Reads pairs of a start and a target, from a Moving AI `.scen` file or from rows of `from_row,from_col,to_row,to_col`.
///
/// A header may give those columns in another order, or among others. A row of other places, such as `value:1`, is an
/// error. Time and memory are linear in the file.
#[doc(alias("origin-destination", "scenario"))]
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<(Cell, Cell)>> {
    read_file(path.as_ref(), Budget::default(), parse_pairs)
}

/// [`read_pairs`] on a file's content.
///
/// ```
/// let pairs = landbridge_io::parse_pairs(b"0,1,5,7\n")?;
/// assert_eq!(pairs, [((0, 1).into(), (5, 7).into())]);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
pub fn parse_pairs(bytes: &[u8]) -> Result<Vec<(Cell, Cell)>> {
    let text = text::decode(bytes, Budget::default())?;
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let is_scenario = first_word.eq_ignore_ascii_case("version");
    let sheet = Sheet::new(&text, is_scenario.then_some(Separator::Space), b"\t;|, ", Budget::default())?;
    let rows = rows(sheet, Budget::default())?;
    let (header, body) = split_header(sheet, &rows);
    if body.is_empty() {
        refuse!("the list of pairs is empty: write rows of {FORM}");
    }
    let header = header.filter(|_| !is_scenario);
    let named = |header| named_columns(header, "pairs", FORM).map_err(|error| sheet.blame(header, error));
    let columns = header.map_or(Ok(None), named)?;
    let pair = |row: &Row| {
        let line = sheet.source(row);
        let pair = match header.zip(columns) {
            _ if is_scenario => scenario_pair(row),
            Some((header, columns)) => cells(fields_under(sheet, header, columns, row)),
            None => match numbers(row).collect::<Vec<_>>()[..] {
                [a, b, c, d] if !has_place(line) => cells([a, b, c, d]),
                _ => Err(not_a_pair(line)),
            },
        };
        pair.map_err(|error| if is_row_of_places(line) { not_a_pair(line) } else { error })
    };
    body.iter().map(|row| pair(row).map_err(|error| sheet.blame(row, error))).collect()
}

/// The last of the titles and headers at the top, and the rows under them.
pub(super) fn split_header<'r>(sheet: Sheet, rows: &'r [Row]) -> (Option<&'r Row>, &'r [Row]) {
    let is_title_or_header = |row: &&Row| {
        numbers(row).count() < 2 && row.kinds().any(|kind| kind == Field::Word) && !is_row_of_places(sheet.source(row))
    };
    let (above, body) = rows.split_at(rows.iter().take_while(is_title_or_header).count());
    (above.last(), body)
}

/// A row's fields in some columns of the header.
pub(super) fn fields_under<'r, const N: usize>(
    sheet: Sheet,
    header: &Row,
    columns: [usize; N],
    row: &'r Row,
) -> [&'r str; N] {
    // R's `write.table` has no name for its row labels.
    let has_label = sheet.starts_quoted(header) && header.fields.len() < row.fields.len();
    columns.map(|column| row.field(column + usize::from(has_label)))
}

fn not_a_pair(line: &str) -> Error {
    Error::Input(format!("a pair is the four numbers {FORM}, but this row is {}", quoted_line(line)))
}

/// The fields are a bucket, the map's name, its width and height, the two cells as `x y`, and the path's length.
fn scenario_pair(row: &Row) -> Result<(Cell, Cell)> {
    match row.fields.iter().collect::<Vec<_>>()[..] {
        [_, _, .., _, _, x, y, to_x, to_y, _] => cells([y, x, to_y, to_x]),
        _ => refuse!("a scenario's row has 9 fields, but this one has {}", row.fields.len()),
    }
}

fn numbers(row: &Row) -> impl Iterator<Item = &str> {
    row.fields.iter().flat_map(numbers_in)
}

/// A field may be a whole cell, such as `3,4` or `(3, 4)`.
pub(super) fn numbers_in(field: &str) -> impl Iterator<Item = &str> {
    field.split([',', ' ', '(', ')', '[', ']']).filter(|part| Field::of(part).is_number())
}

/// The columns of [`FORM`], if the header names rows and columns. Messages call the cells `what`, and advise `form`.
pub(super) fn named_columns(header: &Row, what: &str, form: &str) -> Result<Option<[usize; 4]>> {
    let mut found = [None; 4];
    for (column, name) in header.fields.iter().map(words).enumerate() {
        let has = |wanted: &[&str]| name.iter().any(|word| wanted.contains(&word.as_str()));
        if has(&["x", "y", "lon", "lat", "longitude", "latitude", "sx", "sy"]) {
            refuse!("{what} are cells, not coordinates; name the columns {form}");
        }
        let Some(axis) = [&["row", "r"][..], &["col", "column", "c"]].iter().position(|names| has(names)) else {
            continue;
        };
        let counts_from_0 = header.fields.iter().any(|name| name.ends_with('0'));
        let is_target = has(&TARGETS) || counts_from_0 && has(&["1"]) || !has(&STARTS) && found[axis].is_some();
        if found[2 * usize::from(is_target) + axis].replace(column).is_some() {
            refuse!("the header does not show which columns are {form}");
        }
    }
    match found {
        [Some(a), Some(b), Some(c), Some(d)] => Ok(Some([a, b, c, d])),
        _ => Ok(None),
    }
}

pub(super) fn cells(fields: [&str; 4]) -> Result<(Cell, Cell)> {
    let [a, b, c, d] = fields.map(|field| {
        let whole = field.strip_suffix(".0").or(field.strip_suffix(",0")).unwrap_or(field).replace(',', "?");
        match whole.parse::<f64>() {
            Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as usize),
            _ => refuse!("{} is not a row or a column, which are whole numbers from 0", quoted(field)),
        }
    });
    Ok((Cell::new(a?, b?), Cell::new(c?, d?)))
}
