//! The ESRI ASCII grid: a header of keys and values, then the cells from the top left, on lines of any length.

use landbridge::Shape;

use super::cells::Cells;
use super::pam::Pam;
use super::{Origin, RasterFile, samples, sidecar};
use crate::error::refuse;
use crate::memory::Budget;
use crate::text::{self, Field, Numbers, quoted};
use crate::{Decimal, ReadOptions, Result};

/// Each key of the header, in all its spellings.
const KEYS: [&[&str]; 10] = [
    &["ncols"],
    &["nrows"],
    &["xllcorner"],
    &["yllcorner"],
    &["xllcenter", "xllcentre"],
    &["yllcenter", "yllcentre"],
    &["cellsize"],
    &["dx"],
    &["dy"],
    &["nodata_value", "nodata"],
];
/// Titles and comments may push the header this far down.
const LINES_SEARCHED: usize = 30;

/// The key that starts a line, and what follows it.
fn key_of(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches('"');
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
    let key = KEYS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))?;
    rest.starts_with([' ', '\t', '\u{a0}', ',', ';', ':', '=', '"']).then_some((key, rest.trim_start_matches('"')))
}

fn starts_with_value(line: &str) -> bool {
    line.split([' ', '\t', ';', ',']).find(|field| !field.is_empty()).is_some_and(|field| Field::of(field).is_value())
}

/// The text from its header on, if it has one that gives a number of rows or columns.
pub(super) fn find_header(text: &str) -> Option<&str> {
    let mut keyed = text::lines(text).take(LINES_SEARCHED).filter_map(|line| Some((line, key_of(line)?.0)));
    let first = keyed.clone().next()?.0;
    keyed.any(|(_, key)| key < 2).then(|| &text[text::offset(text, first)..])
}

pub(super) fn read(text: &str, from_header: &str, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let (header, body, commas) = read_header(text, from_header)?;
    let [cols, rows, left, bottom, centre_x, centre_y, size, dx, dy, nodata] = header;
    let shape = Shape::new(count("nrows", rows)?, count("ncols", cols)?)?;
    if shape.size() > body.len().div_ceil(2) {
        refuse!("the header promises {shape}, but the {} bytes after it cannot hold so many values", body.len());
    }
    let first = body.split_ascii_whitespace().next().unwrap_or_default();
    let commas = commas || first.ends_with(',') || first.matches(',').count() > 1;
    // The format never groups thousands, so any comma inside a value is decimal.
    let decimal = if !commas && body.contains(',') { Decimal::Comma } else { Decimal::Point };
    let cells = Numbers::read(Some(decimal), None, |numbers| {
        let parse = |field: &str| {
            // Nodata may be rounded: it is often the largest 64-bit integer, which no `f64` holds.
            numbers
                .parse(field)
                .or_else(|error| nodata.filter(|&nodata| Field::of(field) == Field::Value(nodata)).ok_or(error))
        };
        read_cells(text, body, shape, commas, parse, Budget::of(options))
    })?;
    let grid = samples::with_nodata(cells.into_grid(shape.cols())?, nodata)?;

    let georef = match dx.or(size).zip(dy.or(size)) {
        Some((dx, dy)) if dx > 0.0 && dy > 0.0 => {
            let left = left.or(centre_x.map(|x| x - dx / 2.0)).unwrap_or(0.0);
            let bottom = bottom.or(centre_y.map(|y| y - dy / 2.0)).unwrap_or(0.0);
            Some(sidecar::with_prj(origin, [left, dx, 0.0, bottom + shape.rows() as f64 * dy, 0.0, -dy])?)
        }
        None if header[2..9].iter().all(Option::is_none) => None,
        _ => refuse!("the header needs a cellsize above 0"),
    };
    Ok(RasterFile::from_grid(grid, georef).with_scaling(Pam::beside(origin, 0, 1)?.scaling, options))
}

/// The value of each of the [`KEYS`], the text after them, and whether a spreadsheet has put commas between fields.
fn read_header<'a>(text: &str, from_header: &'a str) -> Result<([Option<f64>; 10], &'a str, bool)> {
    let mut header = [None; 10];
    let mut commas = false;
    for line in text::lines(from_header) {
        let at_line = |cause| text::on_line(text, text::offset(text, line), crate::Error::Input(cause));
        let Some((key, rest)) = key_of(line) else {
            if !starts_with_value(line) && (line.starts_with('#') || line.trim_matches([',', ';']).is_empty()) {
                continue;
            }
            return Ok((header, &from_header[text::offset(from_header, line)..], commas));
        };
        commas |= rest.starts_with(',');
        let word = rest.trim_matches(|c: char| c.is_whitespace() || ";:=".contains(c) || c == ',' && commas);
        let Field::Value(value) = Field::of(word) else {
            return Err(at_line(format!("{} is {}, which is not a number", KEYS[key][0], quoted(word))));
        };
        if header[key].replace(value).is_some() {
            return Err(at_line(format!("the header gives {} twice", KEYS[key][0])));
        }
    }
    refuse!("the grid is empty: no values follow the header")
}

fn count(key: &str, value: Option<f64>) -> Result<usize> {
    match value {
        Some(value) if value >= 0.0 && value.fract() == 0.0 => Ok(value as usize),
        Some(value) => refuse!("{key} is {value}, which is not a count"),
        None => refuse!("the header has no {key}"),
    }
}

fn read_cells(
    text: &str,
    body: &str,
    shape: Shape,
    commas: bool,
    mut parse: impl FnMut(&str) -> Result<f64>,
    budget: Budget,
) -> Result<Cells> {
    let mut parts = [false; 256];
    for &byte in if commas { &b" \t;\x1a,"[..] } else { b" \t;\x1a" } {
        parts[usize::from(byte)] = true;
    }
    let mut cells = Cells::new(budget);
    let mut odd_line = None;
    let mut all_columns = true;
    for line in text::lines(body).filter(|line| !line.starts_with("# ")) {
        let before = cells.len();
        let mut start = 0;
        for field in line.as_bytes().split(|&byte| parts[usize::from(byte)]) {
            if !field.is_empty() {
                let value = parse(&line[start..start + field.len()]);
                cells.push(value.map_err(|error| text::on_line(text, text::offset(text, line), error))?)?;
            }
            start += field.len() + 1;
        }
        let found = cells.len() - before;
        all_columns &= found == shape.rows();
        if found != shape.cols() && found > 0 {
            odd_line.get_or_insert((line, found));
        }
    }
    // A long row may wrap over lines, but a whole file of lines as long as a column has its header the wrong way round.
    let swapped = all_columns && !shape.cols().is_multiple_of(shape.rows()) && shape.rows() > 1;
    if cells.len() == shape.size() && !swapped {
        return Ok(cells);
    }
    let Some((line, found)) = odd_line else {
        refuse!("the header promises {shape}, but the file holds {} rows", cells.len() / shape.cols())
    };
    let line = text::line_at(text, text::offset(text, line));
    refuse!("the header promises {shape}, but the row on line {line} has {found} values, and the file {}", cells.len())
}
