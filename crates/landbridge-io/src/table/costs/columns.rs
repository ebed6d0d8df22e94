//! Which columns of a cost table hold the values and the costs.

use super::fields::{holds_value, is_barrier};
use crate::error::advise;
use crate::options::TABLE_COLUMNS;
use crate::table::words;
use crate::text::{Row, Sheet, quoted};
use crate::{ReadOptions, Result};

const COST_STEMS: [&str; 7] = ["cost", "resist", "friction", "weight", "impedance", "kost", "widerstand"];
/// Names of a column that holds the inverse of a cost.
const CONDUCTANCE_NAMES: [&str; 4] = ["speed", "conductance", "permeability", "suitability"];
/// Names of the column of values, the surest first.
const VALUE_NAMES: [&[&str]; 2] = [
    &["value", "class", "code", "category", "cat", "gridcode", "lucode", "landcover", "cover", "dn", "pixel"],
    &["id"],
];
/// Names of the column that names the classes.
const NAME_NAMES: [&str; 6] = ["name", "label", "class", "cover", "landcover", "description"];
/// Words that a title has, and that name no column.
const TITLE_WORDS: [&str; 6] = ["for", "of", "by", "per", "in", "table"];

/// Columns count from 0.
pub(super) struct Columns {
    pub value: usize,
    pub cost: usize,
    /// The column that names the classes, if any does.
    pub name: Option<usize>,
    /// Whether the header or the user said which column holds the values.
    pub is_declared: bool,
    /// A column with a surer name for the values, which was passed over since it holds no numbers.
    pub passed_over: Option<usize>,
    /// The name of the column of costs, if it says that they are conductances and the user did not choose it.
    pub conductance: Option<String>,
}

pub(super) fn find(sheet: Sheet, header: Option<&Row>, body: &[Row], options: &ReadOptions) -> Result<Columns> {
    let mut counts = vec![0; body.iter().map(|row| row.fields.len()).max().unwrap_or(0)];
    for row in body {
        row.fields.iter().zip(&mut counts).for_each(|(field, count)| *count += usize::from(holds_value(field)));
    }
    let shift = usize::from(header.is_some_and(|header| lacks_corner(sheet, header, body, counts.len())));
    let header = header.filter(|header| shift == 1 || !is_title(sheet, header, counts.len()));
    let name = |column: usize| header.zip(column.checked_sub(shift)).map_or("", |(header, at)| header.field(at));
    let names_classes = |&column: &usize| words(name(column)).iter().any(|word| NAME_NAMES.contains(&word.as_str()));
    let of_words = (shift..counts.len()).filter(|&column| 2 * counts[column] <= body.len());
    let of_words = of_words.filter(|&column| body.iter().any(|row| !row.field(column).is_empty()));
    let name_beside = |value: usize, cost: usize| {
        let mut others = of_words.clone().filter(|column| ![value, cost].contains(column));
        others.clone().find(names_classes).or_else(|| others.next())
    };
    if let Some(given) = &options.table_columns {
        let (value, cost) = given_columns(given, &(0..counts.len()).map(name).collect::<Vec<_>>())?;
        return Ok(Columns {
            value,
            cost,
            name: name_beside(value, cost),
            is_declared: true,
            passed_over: None,
            conductance: None,
        });
    }

    let names_costs =
        |column: usize| words(name(column)).iter().any(|word| COST_STEMS.iter().any(|stem| word.starts_with(stem)));
    let names_conductances = |column: usize| CONDUCTANCE_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name(column)));
    // Where a table has both, the option says which is meant.
    let wants_conductances =
        (0..counts.len()).any(names_conductances) && (options.conductance || !(0..counts.len()).any(names_costs));
    let is_cost = |&column: &usize| if wants_conductances { names_conductances(column) } else { names_costs(column) };
    let is_numeric = |column: &usize| 2 * counts[*column] > body.len() || counts[*column] > 0 && is_cost(column);
    let mut numeric: Vec<usize> = (0..counts.len()).filter(is_numeric).collect();
    if numeric.len() < 2 {
        numeric = (0..counts.len()).filter(|&column| holds_value(body[0].field(column))).collect();
    }
    // A column of costs that holds only words is at fault, and no other may stand in for it.
    if !numeric.iter().any(is_cost) {
        numeric.extend((0..counts.len()).find(is_cost).filter(|&column| column > numeric[0]));
    }
    if numeric.len() > 2 && header.is_some() && name(numeric[0]).is_empty() {
        numeric.remove(0);
    }
    let (costs, others): (Vec<usize>, Vec<usize>) = numeric.iter().copied().partition(is_cost);
    let is_named =
        |column: usize, names: &[&str]| words(name(column)).iter().any(|word| names.contains(&word.as_str()));
    let named =
        |names: &[&str]| -> Vec<usize> { others.iter().copied().filter(|&column| is_named(column, names)).collect() };
    let values = VALUE_NAMES.into_iter().map(named).find(|found| !found.is_empty()).unwrap_or(others.clone());
    let has_barriers = |column: usize| body.iter().any(|row| is_barrier(row.field(column)));
    let (value, cost) = match (&numeric[..], &values[..], &costs[..]) {
        (_, &[value], &[cost]) => (value, cost),
        (&[first, second], ..) if has_barriers(first) && !has_barriers(second) => (second, first),
        (&[first, second], ..) => (first, second),
        _ => {
            let shown = numeric.iter().take(8).map(|&column| match name(column) {
                "" => (column + 1).to_string(),
                name => format!("{} {}", column + 1, quoted(name)),
            });
            let shown = shown.collect::<Vec<_>>().join(", ");
            advise!("columns {shown} all hold numbers; name the two to use with ", TABLE_COLUMNS.is("VALUE,COST"))
        }
    };
    let is_declared = VALUE_NAMES.iter().any(|names| is_named(value, names));
    let has_sure_name = |&column: &usize| column != cost && is_named(column, VALUE_NAMES[0]);
    let passed_over = if has_sure_name(&value) { None } else { (0..counts.len()).find(has_sure_name) };
    let conductance = names_conductances(cost).then(|| name(cost).to_owned());
    Ok(Columns { value, cost, name: name_beside(value, cost), is_declared, passed_over, conductance })
}

/// Whether a row of words is a title, and no header. `Costs for lynx` does not say that costs come first.
fn is_title(sheet: Sheet, row: &Row, columns: usize) -> bool {
    let names_values = || row.fields.iter().flat_map(words).any(|word| VALUE_NAMES[0].contains(&word.as_str()));
    let is_phrase =
        row.fields.len() > columns || row.fields.iter().any(|word| TITLE_WORDS.contains(&&*word.to_lowercase()));
    row.fields.len() == 1 || sheet.separator == b' ' && is_phrase && !names_values()
}

/// Whether the rows have labels that the header has no name for: quoted, as from R's `write.table`, or counting under
/// an indented header, as pandas and R print a table.
fn lacks_corner(sheet: Sheet, header: &Row, body: &[Row], columns: usize) -> bool {
    let counts_from = |first: usize| body.iter().zip(first..).all(|(row, label)| row.field(0) == label.to_string());
    let is_printed = sheet.text[..header.at].ends_with(' ') && (counts_from(0) || counts_from(1));
    header.fields.len() + 1 == columns && (is_printed || sheet.starts_quoted(header) && sheet.starts_quoted(&body[0]))
}

fn given_columns(given: &str, names: &[&str]) -> Result<(usize, usize)> {
    let find = |wanted: &str| {
        let by_name = names.iter().position(|name| name.to_lowercase() == wanted.trim().to_lowercase());
        match wanted.trim().parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number)) {
            Some(number) => Ok(number - 1),
            None => match by_name.filter(|_| !wanted.trim().is_empty()) {
                Some(column) => Ok(column),
                None => advise!(TABLE_COLUMNS, " names ", quoted(wanted), ", but the table's columns are {names:?}"),
            },
        }
    };
    let Some((value, cost)) = given.split_once(',') else {
        advise!(TABLE_COLUMNS, " takes two names or numbers, as VALUE,COST, not ", quoted(given))
    };
    Ok((find(value)?, find(cost)?))
}
