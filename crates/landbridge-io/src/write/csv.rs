//! Tables as CSV.

use std::io::{self, Write};

use serde_json::Value;

use crate::error::Result;

/// Writes a header and rows as long as it. Null is an empty field. Text that a spreadsheet would run as a formula
/// gets a leading apostrophe.
///
/// ```
/// use serde_json::json;
///
/// let mut table = Vec::new();
/// landbridge_io::write_csv(&mut table, &["name", "cost"], [[json!("=1+1"), json!(-2.5)]])?;
/// assert_eq!(table, b"name,cost\n'=1+1,-2.5\n");
/// # Ok::<(), landbridge_io::Error>(())
/// ```
pub fn write_csv<R: AsRef<[Value]>>(out: impl Write, header: &[&str], rows: impl IntoIterator<Item = R>) -> Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(header.iter().copied().map(inert)).map_err(io::Error::from)?;
    for row in rows {
        let fields = row.as_ref().iter().map(|value| match value {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            other => other.to_string(),
        });
        table.write_record(fields).map_err(io::Error::from)?;
    }
    Ok(table.flush()?)
}

pub(super) fn inert(text: &str) -> String {
    let formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if formula { "'" } else { "" })
}
