//! Rows of fields, and which character parts them.

use csv::StringRecord;

use super::{Field, Numbers, line_at, lines, offset, on_line, trim};
use crate::memory::Budget;
use crate::{Decimal, Error, ReadOptions, Result, Separator};

/// The separator is told from this many rows, and this many fields of each.
const SAMPLE: usize = 100;
/// A row in memory takes an offset for each field, in a list that doubles.
const BYTES_FOR_A_CHARACTER: u64 = 10;

/// Text whose separator is known. A space stands for any run of spaces and tabs.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub text: &'a str,
    pub separator: u8,
}

impl<'a> Sheet<'a> {
    /// Takes the separator that is given, or that Excel's `sep=` line names, or else the one of `candidates` under
    /// which most of the text reads as numbers.
    pub fn new(text: &'a str, given: Option<Separator>, candidates: &[u8], budget: Budget) -> Result<Self> {
        let longest_line = lines(text).map(str::len).max().unwrap_or(0);
        budget.probe(longest_line as u64 * BYTES_FOR_A_CHARACTER)?;
        let named = match (given, text.as_bytes()) {
            (Some(Separator::Comma), _) => Some(b','),
            (Some(Separator::Semicolon), _) => Some(b';'),
            (Some(Separator::Tab), _) => Some(b'\t'),
            (Some(Separator::Space), _) => Some(b' '),
            (Some(Separator::Pipe), _) => Some(b'|'),
            (_, &[b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..]) => Some(separator),
            _ => None,
        };
        let best = || candidates.iter().rev().max_by_key(|&&separator| Self { text, separator }.score()).copied();
        Ok(Self { text, separator: named.or_else(best).unwrap_or(b',') })
    }

    /// The letters and digits that read as values, then how many values they make.
    fn score(self) -> (usize, usize) {
        let sample = lines(self.text).take(SAMPLE).map(|line| &line[..line.floor_char_boundary(SAMPLE * 30)]);
        let sample = sample.collect::<Vec<_>>().join("\n");
        let mut rows = Sheet { text: &sample, ..self }.rows_from(0);
        let mut score = (0, 0);
        while let Ok(Some(row)) = rows.next() {
            for field in row.fields.iter().filter(|field| Field::of(field).is_value() && !field.starts_with(',')) {
                score = (score.0 + field.bytes().filter(u8::is_ascii_alphanumeric).count(), score.1 + 1);
            }
        }
        score
    }

    /// The rows from a byte on, without comments.
    pub fn rows_from(self, start: usize) -> Records<'a> {
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).flexible(true).delimiter(self.separator);
        let csv = (self.separator != b' ').then(|| csv.from_reader(&self.text.as_bytes()[start..]));
        Records { sheet: self, start, csv, row: Row { at: start, next: start, fields: StringRecord::new() } }
    }

    /// Semicolons are the mark of a country that writes decimal commas, where `1.500` is no safer than `1,500`.
    pub fn read_numbers<T>(self, options: &ReadOptions, parse: impl FnMut(&mut Numbers) -> Result<T>) -> Result<T> {
        Numbers::read(options.decimal, (self.separator != b';').then_some(Decimal::Point), parse)
    }

    pub fn line(self, row: &Row) -> usize {
        line_at(self.text, row.at)
    }

    /// A row as the file spells it.
    pub fn source(self, row: &Row) -> &'a str {
        self.text[row.at..row.next].trim()
    }

    pub fn blame(self, row: &Row, error: Error) -> Error {
        on_line(self.text, row.at, error)
    }

    pub fn starts_quoted(self, row: &Row) -> bool {
        self.text[row.at..].starts_with('"')
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// The byte at which it starts.
    pub at: usize,
    /// The byte after it.
    pub next: usize,
    pub fields: StringRecord,
}

impl Row {
    /// A trimmed field, which is empty past the row's end.
    pub fn field(&self, column: usize) -> &str {
        trim(self.fields.get(column).unwrap_or_default())
    }

    pub fn kinds(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().map(Field::of)
    }

    /// The columns from its first field that holds something to its last.
    pub fn filled(&self) -> Option<std::ops::Range<usize>> {
        let mut columns = (0..self.fields.len()).filter(|&column| !self.field(column).is_empty());
        let first = columns.next()?;
        Some(first..columns.next_back().unwrap_or(first) + 1)
    }
}

pub(crate) struct Records<'a> {
    sheet: Sheet<'a>,
    start: usize,
    csv: Option<csv::Reader<&'a [u8]>>,
    row: Row,
}

impl Records<'_> {
    /// The next row, which is lent until the one after.
    pub fn next(&mut self) -> Result<Option<&Row>> {
        while self.advance()? {
            if !self.is_comment() {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<bool> {
        crate::cancel::check()?;
        let text = self.sheet.text;
        let row = &mut self.row;
        let rest = &text[row.next..];
        if let Some(csv) = &mut self.csv {
            row.at = offset(text, rest.trim_start_matches(['\r', '\n']));
            let more = csv.read_record(&mut row.fields).map_err(|cause| Error::Input(cause.to_string()))?;
            row.next = self.start + csv.position().byte() as usize;
            return Ok(more);
        }
        let Some(line) = lines(rest).next() else { return Ok(false) };
        row.at = offset(text, line);
        row.next = row.at + line.len();
        row.fields.clear();
        split_at_spaces(line, &mut row.fields);
        Ok(true)
    }

    /// `#` starts a comment, unless it starts what a spreadsheet shows in a cell, like `#N/A` or `###`.
    /// The rule under a Markdown header counts as a comment too.
    fn is_comment(&self) -> bool {
        let line = self.sheet.source(&self.row);
        if !line.starts_with('#') {
            let is_rule = line.bytes().all(|byte| b"-=|+: ".contains(&byte)) && line.contains("---");
            return is_rule || line.starts_with("//");
        }
        let first = self.row.field(0);
        let is_error = first.ends_with(['!', '?']) && !first.contains(|c: char| c.is_lowercase() || c == ' ');
        let is_hashes = self.sheet.separator != b' ' && first.bytes().all(|byte| byte == b'#');
        !(is_error || super::is_missing(first) || is_hashes && self.row.filled().is_some_and(|filled| filled.end > 1))
    }
}

/// Quotes keep a name with spaces together.
fn split_at_spaces(line: &str, fields: &mut StringRecord) {
    let line = if line.starts_with('#') { line } else { line.split_once(" # ").map_or(line, |(values, _)| values) };
    for (part, text) in line.split('"').enumerate() {
        if part % 2 == 1 {
            fields.push_field(text);
        } else if text.is_ascii() {
            fields.extend(text.split_ascii_whitespace());
        } else {
            fields.extend(text.split_whitespace());
        }
    }
}
