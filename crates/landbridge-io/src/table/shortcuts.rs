//! One-way jumps between cells, with their costs.

use std::path::Path;

use landbridge::Shortcut;

use super::pairs::{cells, fields_under, named_columns, numbers_in, split_header};
use super::places::has_place;
use super::{read_file, rows, words};
use crate::error::refuse;
use crate::memory::Budget;
use crate::text::{self, Numbers, Row, Sheet, quoted, quoted_line};
use crate::{ReadOptions, Result};

const FORM: &str = "from_row,from_col,to_row,to_col,cost";
const COSTS: [&str; 7] = ["cost", "costs", "weight", "price", "fare", "time", "seconds"];

/// Reads rows of `from_row,from_col,to_row,to_col,cost`.
///
/// A header may give those columns in another order, or among others. Of the options, only the decimal mark is
/// used. Time and memory are linear in the file.
pub fn read_shortcuts(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Shortcut>> {
    read_file(path.as_ref(), Budget::default(), |bytes| parse_shortcuts(bytes, options))
}

/// [`read_shortcuts`] on a file's content.
///
/// ```
/// let shortcuts = landbridge_io::parse_shortcuts(b"0,1,5,7,2.5\n", &Default::default())?;
/// assert_eq!(shortcuts, [landbridge::Shortcut::new((0, 1), (5, 7), 2.5)]);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
pub fn parse_shortcuts(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Shortcut>> {
    shortcuts_in(bytes, options).map_err(|error| error.for_options(options))
}

fn shortcuts_in(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Shortcut>> {
    let text = text::decode(bytes, Budget::default())?;
    let sheet = Sheet::new(&text, None, b"\t;|, ", Budget::default())?;
    let rows = rows(sheet, Budget::default())?;
    let (header, body) = split_header(sheet, &rows);
    let named = |header| columns(header).map_err(|error| sheet.blame(header, error));
    let columns = header.map_or(Ok(None), named)?;
    if body.is_empty() {
        refuse!("the list of shortcuts is empty: write rows of {FORM}");
    }
    let shortcut = |row: &Row, numbers: &mut Numbers| match header.zip(columns) {
        Some((header, columns)) => shortcut(fields_under(sheet, header, columns, row), numbers),
        None => {
            let last = row.fields.len() - 1;
            match Vec::from_iter(row.fields.iter().take(last).flat_map(numbers_in))[..] {
                [a, b, c, d] if !has_place(sheet.source(row)) => shortcut([a, b, c, d, row.field(last)], numbers),
                _ => {
                    refuse!("a shortcut is the five numbers {FORM}, but this row is {}", quoted_line(sheet.source(row)))
                }
            }
        }
    };
    sheet.read_numbers(options, |numbers| {
        body.iter().map(|row| shortcut(row, numbers).map_err(|error| sheet.blame(row, error))).collect()
    })
}

/// The columns of [`FORM`], if the header names rows and columns.
fn columns(header: &Row) -> Result<Option<[usize; 5]>> {
    let Some(ends @ [a, b, c, d]) = named_columns(header, "a shortcut's ends", FORM)? else { return Ok(None) };
    let is_other = |column: &usize| !ends.contains(column) && !header.field(*column).is_empty();
    let others = Vec::from_iter((0..header.fields.len()).filter(is_other));
    let is_named =
        |names: &[&str], column: usize| words(header.field(column)).iter().any(|word| names.contains(&&**word));
    let named = |names| Vec::from_iter(others.iter().copied().filter(|&column| is_named(names, column)));
    match [named(&COSTS[..2]), named(&COSTS)].iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[cost]) => Ok(Some([a, b, c, d, cost])),
        _ => refuse!("the header does not show which column is the cost; name the columns {FORM}"),
    }
}

fn shortcut([a, b, c, d, cost]: [&str; 5], numbers: &mut Numbers) -> Result<Shortcut> {
    let (from, to) = cells([a, b, c, d])?;
    if cost.is_empty() {
        refuse!("this row has no cost");
    }
    match numbers.parse_real(cost)? {
        number @ 0.0..=f64::MAX => Ok(Shortcut::new(from, to, number)),
        _ => refuse!("{} is not a shortcut's cost, which is a number of 0 or more", quoted(cost)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<Vec<Shortcut>, String> {
        parse_shortcuts(text.as_bytes(), &ReadOptions::default()).map_err(|error| error.to_string())
    }

    #[test]
    fn each_way_of_saving_gives_the_same_shortcuts() {
        let right = vec![Shortcut::new((0, 1), (5, 7), 2.5), Shortcut::new((3, 3), (0, 0), 0.0)];
        for text in [
            "0,1,5,7,2.5\n3,3,0,0,0",
            "\u{feff}Ledges\r\n\r\nFROM_ROW,FROM_COL,TO_ROW,TO_COL,Cost\r\n0,1,5,7,2.5\r\n,,,,\r\n3,3,0,0,0\r\n",
            "0;1;5;7;2,5\n3;3;0;0;0\n",
            "0,1 5,7 2.5\n3,3 0,0 0\n",
            "0.0\t1.0\t5.0\t7.0\t2.5\n3.0\t3.0\t0.0\t0.0\t0.0\n",
            ",name,weight,toRow,toCol,fromRow,fromCol\n0,ledge,2.5,5,7,0,1\n1,lift,0,0,0,3,3\n",
            "\"from_row\" \"from_col\" \"to_row\" \"to_col\" \"cost\"\n\"1\" 0 1 5 7 2.5\n\"2\" 3 3 0 0 0\n",
            "from,to,cost\n\"(0, 1)\",\"(5, 7)\",2.5\n\"(3, 3)\",\"(0, 0)\",0\n",
        ] {
            assert_eq!(parsed(text).as_ref(), Ok(&right), "{text}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, naming) in [
            ("", "empty"),
            (FORM, "empty"),
            ("0,0,0,2,1\n0,0,0,2", "line 2: a shortcut is the five numbers"),
            ("0,0,0,2,1,1", "five numbers"),
            ("xy:9,9,9,xy:1,0,0,1", "five numbers"),
            ("0,0,0,2,-8", "\"-8\" is not a shortcut's cost"),
            ("0,0,0,2,nan", "\"nan\" is not a shortcut's cost"),
            ("0,0,0,2,much", "\"much\" is not a number"),
            ("0,0.5,0,2,1", "\"0.5\" is not a row or a column"),
            ("from_row,from_col,to_row,to_col,cost\n0,0,0,2", "this row has no cost"),
            ("from_row,from_col,to_row,to_col,id\n0,0,0,2,1", "which column is the cost"),
            ("from_x,from_y,to_x,to_y,cost\n0,0,0,2,1", "not coordinates"),
        ] {
            assert!(parsed(text).is_err_and(|fault| fault.contains(naming)), "{text}: {:?}", parsed(text));
        }
    }
}
