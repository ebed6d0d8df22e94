//! JSON: a list of rows, an object with a `grid`, or any form that pandas' `to_json` writes.

mod rounding;
mod tree;

use landbridge::{Cell, Grid, Setting};
use tree::Json;

use super::cells::Cells;
use super::{RasterFile, picture, printed};
use crate::error::{advise, refuse};
use crate::memory::Budget;
use crate::text::{self, Field, Numbers, quoted};
use crate::{Decimal, Error, Orient, ReadOptions, Result};

/// The keys under which pandas and R's jsonlite put a row's label among its values.
const LABEL_KEYS: [&str; 2] = ["index", "_row"];

pub(super) fn is_object(text: &str) -> bool {
    let mut lines = text::lines(text).filter(|line| !line.starts_with("//"));
    lines.next().is_some_and(|line| line.starts_with('{') || line.starts_with("/*"))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<RasterFile> {
    interpret(text, &tree::parse(text, Budget::of(options)).map_err(invalid)?, options)
}

/// A list that is not JSON may be an array as a program prints it.
pub(super) fn read_list(text: &str, options: &ReadOptions) -> Result<RasterFile> {
    match tree::parse(text, Budget::of(options)) {
        Ok(json) => interpret(text, &json, options),
        Err(cause) if cause.code().is_none() || text.contains(['{', '"']) => Err(invalid(cause)),
        Err(_) => Ok(RasterFile::from_grid(printed::read(text, Budget::of(options))?, None)),
    }
}

fn invalid(cause: json5::Error) -> Error {
    let preface = if cause.code().is_some() { "this is not valid JSON: " } else { "" };
    Error::Input(format!("{preface}{cause}"))
}

fn interpret(text: &str, json: &Json, options: &ReadOptions) -> Result<RasterFile> {
    let members = if let Json::Object(members) = json { &members[..] } else { &[] };
    let member = |name: &str| {
        let mut found = members.iter().filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (_, Some(_)) => refuse!("the key {name:?} is given twice"),
            (first, None) => Ok(first.map(|(_, value)| value)),
        }
    };
    let grid = grid(member("grid")?.or(member("data")?).unwrap_or(json), options)?;
    rounding::refuse_rounded(text, &grid, Budget::of(options))?;
    let place = |name| member(name)?.map_or(Ok(None), |value| cell(name, value));
    Ok(RasterFile { start: place("start")?, target: place("target")?, ..RasterFile::from_grid(grid, None) })
}

fn cell(name: &str, json: &Json) -> Result<Option<Cell>> {
    let number = |json: &Json| match json {
        Json::Number(number) => Field::Value(*number),
        Json::Text(word) => Field::of(word),
        _ => Field::Word,
    };
    let parts: Vec<Field> = match json {
        Json::Number(number) if number.is_nan() => return Ok(None),
        Json::Numbers(pair) => pair.values().take(3).map(Field::Value).collect(),
        Json::List(pair) => pair.iter().take(3).map(number).collect(),
        Json::Text(pair) => pair.splitn(3, ',').map(Field::of).collect(),
        _ => Vec::new(),
    };
    match parts[..] {
        [Field::Value(row), Field::Value(col)] if [row, col].iter().all(|n| *n >= 0.0 && n.fract() == 0.0) => {
            Ok(Some(Cell::new(row as usize, col as usize)))
        }
        _ => refuse!("{name:?} must be [row, col], two whole numbers from 0"),
    }
}

fn grid(json: &Json, options: &ReadOptions) -> Result<Grid<'static>> {
    let is_row = |json: &Json| match json {
        Json::Object(members) => members.iter().all(|(_, value)| matches!(value, Json::Number(_) | Json::Text(_))),
        other => matches!(other, Json::Numbers(_)),
    };
    let (rows, by_column): (Vec<&Json>, bool) = match json {
        Json::List(rows) => (rows.iter().collect(), false),
        Json::Object(members) if members.iter().all(|(_, value)| is_row(value)) => {
            (members.iter().map(|(_, row)| row).collect(), orient(members, options)? == Orient::Columns)
        }
        Json::Object(members) => {
            let keys: Vec<String> = members.iter().take(6).map(|(key, _)| quoted(key)).collect();
            refuse!("the object needs its list of rows under the key \"grid\", but its keys are {}", keys.join(", "))
        }
        Json::Numbers(list) if list.len() == 0 => (Vec::new(), false),
        _ => refuse!("a grid has 2 dimensions: write it as a list of rows, each a list of numbers"),
    };
    Numbers::read(options.decimal, Some(Decimal::Point), |numbers| {
        let mut cells = Cells::new(Budget::of(options));
        for (number, row) in rows.iter().enumerate() {
            push_row(row, rows[0], numbers, &mut cells).map_err(|error| error.at(format_args!("row {number}")))?;
            cells.end_row()?;
        }
        if !by_column || rows.is_empty() {
            return cells.into_rows();
        }
        let cols = rows.len();
        let height = cells.len() / rows.len();
        let mut turned = Cells::new(Budget::of(options));
        (0..cells.len()).try_for_each(|index| turned.push(cells.get(index % cols * height + index / cols)))?;
        turned.into_grid(cols)
    })
}

/// Pandas numbers its rows, so where only one level of keys is numbers, those are the rows.
fn orient(members: &[(String, Json)], options: &ReadOptions) -> Result<Orient> {
    let numbered = |members: &[(String, Json)]| members.iter().all(|(key, _)| key.parse::<i64>().is_ok());
    match (options.orient, members.first()) {
        (Some(orient), _) => Ok(orient),
        (_, None) => Ok(Orient::Index),
        (_, Some((_, Json::Object(inner)))) if numbered(members) != numbered(inner) => {
            Ok(if numbered(inner) { Orient::Columns } else { Orient::Index })
        }
        _ => advise!(
            "the object has no \"grid\", and its keys may stand for columns or for rows; use ",
            Setting::new("orient").is("columns"),
            " for what pandas' to_json writes by default, or ",
            Setting::new("orient").is("index")
        ),
    }
}

fn push_row(row: &Json, first_row: &Json, numbers: &mut Numbers, cells: &mut Cells) -> Result<()> {
    let mut push = |json: &Json| match json {
        Json::Number(value) => cells.push(*value),
        Json::Text(cell) if cell == "#" || cell == "." => picture::push_row(cell, cells),
        Json::Text(word) => cells.push(numbers.parse(word)?),
        _ => refuse!("a grid has 2 dimensions, but this row holds a list or an object"),
    };
    match (row, first_row) {
        (Json::Numbers(values), _) => values.values().try_for_each(|value| cells.push(value)),
        (Json::List(values), _) => values.iter().try_for_each(push),
        (Json::Object(members), Json::Object(first)) if members.iter().map(|m| &m.0).eq(first.iter().map(|m| &m.0)) => {
            let values = members.iter().filter(|(key, _)| !LABEL_KEYS.contains(&key.as_str()));
            values.map(|(_, value)| value).try_for_each(&mut push)
        }
        (Json::Object(_), _) => refuse!("its keys are not those of row 0, in the same order"),
        (Json::Text(row), _) if !row.trim().contains([' ', ',', ';']) => picture::push_row(row, cells),
        _ => refuse!("a grid has 2 dimensions, but this row is not a list"),
    }
}
