//! Grids in CSV, TSV and text with spaces between the values.
//!
//! The first rows show where the titles, the header and the row labels are. One pass over the rest finds the
//! rectangle that holds values, and a second reads it.

mod contrast;
mod dashes;
mod frame;
mod head;
mod header;
mod labels;
mod profile;
mod titles;
mod verdict;

use std::ops::Range;

use frame::Frame;
use landbridge::message;

use super::cells::Cells;
use super::{Origin, RasterFile};
use crate::error::{advise, refuse};
use crate::memory::Budget;
use crate::options::BLANKS;
use crate::text::{self, Numbers, Row, Sheet};
use crate::{Blanks, ReadOptions, Result};

/// In the order that wins a tie.
const SEPARATORS: &[u8] = b"\t;|, ";

pub(super) fn read(text: &str, origin: &Origin, options: &ReadOptions) -> Result<RasterFile> {
    let sheet = Sheet::new(text, options.separator, SEPARATORS, Budget::of(options))?;
    let frame = Frame::find(sheet, origin, options)?;
    let survey = Survey::of(sheet, &frame)?;
    let blanks = survey.blanks(sheet, &frame, options)?;
    let columns = match blanks {
        Blanks::Skip => survey.filled.clone(),
        Blanks::Missing => frame.first_column..survey.filled.end.max(survey.shortest),
    };
    let columns = frame.named.as_ref().map_or(columns.start, |named| named.start.min(columns.start))..columns.end;
    let keeps_blank_rows = blanks == Blanks::Missing && !frame.has_labels;

    let cells = sheet.read_numbers(options, |numbers| {
        let mut rows = sheet.rows_from(frame.body);
        let mut cells = Cells::new(Budget::of(options));
        while let Some(row) = rows.next()? {
            if row.filled().is_some() || keeps_blank_rows && is_spelled_out(sheet, row) {
                push_row(row, &columns, numbers, &mut cells).map_err(|error| sheet.blame(row, error))?;
                if row.fields.len() < columns.end {
                    refuse!(
                        "the row on line {} has {} values, but line {} has {}",
                        sheet.line(row),
                        row.fields.len().saturating_sub(columns.start),
                        text::line_at(text, survey.widest),
                        columns.len()
                    );
                }
            }
        }
        Ok(cells)
    })?;
    let mut notes = frame.notes;
    if options.blanks.is_none() && blanks == Blanks::Skip {
        let row = survey.inner_blank_row.map(|at| format!("the empty row on line {}", text::line_at(text, at)));
        let column = (columns.start > frame.first_column).then(|| "the empty first column".to_owned());
        let left_out = row.into_iter().chain(column);
        let note = |blank| message!("{blank} is left out; ", BLANKS.is("missing"), " keeps it, as a barrier");
        notes.extend(left_out.map(note));
    }
    Ok(RasterFile { notes, ..RasterFile::from_grid(cells.into_grid(columns.len())?, None) })
}

fn push_row(row: &Row, columns: &Range<usize>, numbers: &mut Numbers, cells: &mut Cells) -> Result<()> {
    row.fields.iter().take(columns.end).skip(columns.start).try_for_each(|field| cells.push(numbers.parse(field)?))
}

/// Whether a row with nothing in it is written as empty fields, and so is more than a blank line.
fn is_spelled_out(sheet: Sheet, row: &Row) -> bool {
    row.fields.len() > 1 || sheet.starts_quoted(row)
}

/// Where the body's values lie, and where it is empty.
struct Survey {
    /// The columns from the first that holds a value to the last that holds a value or has a name.
    filled: Range<usize>,
    /// The start of a row that reaches the last of those columns.
    widest: usize,
    /// The fewest fields in a row.
    shortest: usize,
    /// Whether a cell among the values is empty.
    has_gaps: bool,
    /// The start of the first row of empty fields, and of the first that has values below it.
    blank_row: Option<usize>,
    inner_blank_row: Option<usize>,
}

impl Survey {
    fn of(sheet: Sheet, frame: &Frame) -> Result<Self> {
        let mut start = usize::MAX;
        let mut end = frame.named.as_ref().map_or(0, |named| named.end);
        let mut widest = frame.header_at;
        let mut shortest = usize::MAX;
        let mut fewest_values = usize::MAX;
        let mut blank_row = None;
        let mut inner_blank_row = None;
        let mut pending = None;
        let mut rows = sheet.rows_from(frame.body);
        while let Some(row) = rows.next()? {
            let Some(filled) = row.filled() else {
                if is_spelled_out(sheet, row) && !frame.has_labels {
                    blank_row.get_or_insert(row.at);
                    pending = pending.or(Some(row.at));
                }
                continue;
            };
            inner_blank_row = inner_blank_row.or(pending);
            if filled.end > end {
                end = filled.end;
                widest = row.at;
            }
            start = start.min(filled.start);
            shortest = shortest.min(row.fields.len());
            let values = row.fields.iter().skip(frame.first_column).filter(|field| !text::trim(field).is_empty());
            fewest_values = fewest_values.min(values.count());
        }
        let filled = start.max(frame.first_column)..end;
        if filled.is_empty() {
            refuse!("the grid is empty: it has no row of values");
        }
        let has_gaps = fewest_values < filled.len() && shortest >= end;
        Ok(Self { filled, widest, shortest, has_gaps, blank_row, inner_blank_row })
    }

    /// Empty rows and outer columns are layout, unless the file also writes missing values as empty cells.
    fn blanks(&self, sheet: Sheet, frame: &Frame, options: &ReadOptions) -> Result<Blanks> {
        let outer =
            frame.named.is_none() && (self.filled.start > frame.first_column || self.shortest > self.filled.end);
        let doubt = match (options.blanks, self.blank_row) {
            (Some(blanks), _) => return Ok(blanks),
            (None, Some(_)) if frame.is_numbered => return Ok(Blanks::Missing),
            (None, Some(at)) if self.has_gaps => format!("the empty row on line {}", text::line_at(sheet.text, at)),
            (None, None) if self.has_gaps && outer => "the empty column at its edge".to_owned(),
            _ => return Ok(Blanks::Skip),
        };
        advise!(
            "this grid has empty cells, so {doubt} may be part of it; use ",
            BLANKS.is("missing"),
            " if it is, and ",
            BLANKS.is("skip"),
            " if not"
        )
    }
}
