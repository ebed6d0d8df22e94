//! A Shapefile's table of fields.
//!
//! Values are taken from the records' own text, since the library would round the numbers of a float field to `f32`.

use std::io::Cursor;
use std::ops::Range;

use dbase::encoding::{DynEncoding, EncodingRs};
use dbase::{CodePageMark, Encoding, FieldType, ReaderBuilder, UnicodeLossy};

use super::value::Value;
use crate::error::{Error, Result, refuse};

/// Where the header names its code page.
const MARK_AT: usize = 29;

pub(super) struct Table<'a> {
    names: Vec<String>,
    /// Each field's type, and its bytes in a record.
    columns: Vec<(FieldType, Range<usize>)>,
    records: &'a [u8],
    record_size: usize,
    encoding: DynEncoding,
}

impl<'a> Table<'a> {
    /// `cpg` is the file that names the encoding of its text.
    pub fn parse(bytes: &'a [u8], cpg: Option<&[u8]>) -> Result<Self> {
        let encoding = cpg.and_then(named_encoding).unwrap_or_else(|| marked_encoding(bytes));
        let reader = ReaderBuilder::new().with_encoding(encoding.clone()).build(Cursor::new(bytes)).map_err(broken)?;
        // A record starts with its mark of deletion.
        let mut record_size = 1;
        let mut columns = Vec::new();
        for field in reader.fields() {
            let start = record_size;
            record_size += usize::from(field.length());
            columns.push((field.field_type(), start..record_size));
        }
        let (start, count) = (reader.header().offset_to_first_record, reader.header().num_records);
        let length = usize::try_from(u64::from(count) * record_size as u64).unwrap_or(usize::MAX);
        let Some(records) = bytes.get(start.into()..).and_then(|rest| rest.get(..length)) else {
            refuse!("its .dbf is cut short: {} bytes do not hold its {count} records", bytes.len());
        };
        let names = reader.fields().iter().map(|field| field.name().to_owned()).collect();
        Ok(Self { names, columns, records, record_size, encoding })
    }

    pub fn fields(&self) -> &[String] {
        &self.names
    }

    pub fn len(&self) -> usize {
        self.records.len() / self.record_size
    }

    pub fn is_deleted(&self, record: usize) -> bool {
        self.records[record * self.record_size] == b'*'
    }

    pub fn values(&self, record: usize, columns: &[usize]) -> Result<Vec<Value>> {
        let value = |&column: &usize| {
            let (kind, place) = &self.columns[column];
            let bytes = &self.records[record * self.record_size..][place.clone()];
            let text = self.encoding.decode(bytes).map_err(|cause| broken(format_args!("{cause:?}")))?;
            let text = text.split('\0').next().unwrap_or_default().trim();
            Ok(match kind {
                // An empty number is blank, or all asterisks.
                FieldType::Numeric | FieldType::Float => Value::parse_number(text).unwrap_or(Value::Null),
                FieldType::Character | FieldType::Date | FieldType::Logical => Value::text(text),
                _ => refuse!("its field {} has a type that Shapefiles do not use", self.names[column]),
            })
        };
        columns.iter().map(value).collect()
    }
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("its .dbf cannot be read: {cause}"))
}

/// A `.cpg` holds a label such as `UTF-8`, `1252`, `ANSI 1251`, `88591` or `OEM 850`.
fn named_encoding(cpg: &[u8]) -> Option<DynEncoding> {
    let text = encoding_rs::UTF_8.decode(cpg).0;
    let number = text.trim().trim_start_matches(|c: char| !c.is_ascii_digit());
    let label = match (number, number.strip_prefix("8859")) {
        ("437", _) => return CodePageMark::CP437.to_encoding(),
        ("850", _) => return CodePageMark::CP850.to_encoding(),
        ("852", _) => return CodePageMark::CP852.to_encoding(),
        ("65001", _) => "utf-8".to_owned(),
        ("932", _) => "shift_jis".to_owned(),
        ("936", _) => "gbk".to_owned(),
        ("950", _) => "big5".to_owned(),
        ("866", _) => "ibm866".to_owned(),
        (_, Some(part)) => format!("iso-8859-{}", part.trim_start_matches(['-', '_'])),
        _ => format!("windows-{number}"),
    };
    let known = [&*text, &label].into_iter().find_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    known.map(|encoding| EncodingRs::from(encoding).into())
}

/// Most programs that leave the header's mark at 0 write UTF-8; the rest, Windows-1252.
fn marked_encoding(bytes: &[u8]) -> DynEncoding {
    let mark = bytes.get(MARK_AT).copied().unwrap_or(0);
    let start = bytes.get(8..).and_then(<[u8]>::first_chunk).map_or(0, |&start| u16::from_le_bytes(start));
    let is_utf8 = mark == 0 && bytes.get(start.into()..).is_some_and(|records| str::from_utf8(records).is_ok());
    CodePageMark::from(mark).to_encoding().filter(|_| !is_utf8).unwrap_or(UnicodeLossy.into())
}
