//! The names of places in tables. Where no place has a name of its own, tables have no such columns.

use landbridge_view::Field;
use serde_json::Value;

use super::Table;
use crate::places::Located;

pub(crate) fn has_names(places: &[Located]) -> bool {
    places.iter().any(Located::is_named)
}

/// Several names in one field. A name may have a comma in it.
pub(crate) fn names_of<'a>(places: impl Iterator<Item = &'a Located>) -> Value {
    Vec::from_iter(places.map(|place| place.name.as_str())).join("; ").into()
}

/// Adds the names of a question's two places to every row.
pub(crate) fn with_ends<'a>(table: Table<'a>, ends: &[Located]) -> Table<'a> {
    let named = ["from_name", "to_name"].into_iter().zip(ends).filter(|_| has_names(ends));
    named.fold(table, |table, (column, end)| table.with_column(column, std::iter::repeat(Value::from(&*end.name))))
}

/// The places, for a page whose answer has no parts to list.
pub(crate) fn page_of_places(places: &[Located]) -> landbridge_view::Table {
    let row = |(index, located): (usize, &Located)| {
        let [number, cells] = [index + 1, located.place.count()].map(|count| Field::Number(count as f64));
        let mut row = landbridge_view::Row::of(vec![number, Field::Text(located.name.clone()), cells], &located.place);
        row.regions.push(index + 1);
        row
    };
    landbridge_view::Table::new("Places", &["place", "name", "cells"], places.iter().enumerate().map(row))
}
