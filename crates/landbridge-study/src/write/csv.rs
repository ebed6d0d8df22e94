//! A table as CSV.

use std::io::Write;

use landbridge::Control;
use landbridge_io::write_csv;

use crate::Result;
use crate::report::Table;

/// Rows written between looks at the control.
const BATCH: usize = 1024;

pub(super) fn write(Table { columns, count, rows, .. }: Table, out: impl Write, control: &Control) -> Result<()> {
    let names = Vec::from_iter(columns.iter().map(|column| column.name));
    let may_go_on = |done: usize| !done.is_multiple_of(BATCH) || control.advance("writing", done, count).is_ok();
    write_csv(out, &names, rows.enumerate().take_while(|&(done, _)| may_go_on(done)).map(|(_, row)| row.values))?;
    Ok(control.advance("writing", count, count)?)
}
