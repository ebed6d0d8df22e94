//! A square table of numbers, with a name for each row and column.

use std::io::{self, Write};

use landbridge::Control;
use npyz::{WriteOptions, WriterBuilder};

use super::csv::inert;
use crate::error::Result;

/// The names are its first row and column, and infinity is `inf`.
pub(super) fn as_csv(out: impl Write, names: &[&str], values: &[f64], control: &Control) -> Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["name"].iter().chain(names).copied().map(inert)).map_err(io::Error::from)?;
    for (row, name) in names.iter().enumerate() {
        control.advance("writing", row, names.len())?;
        let numbers = values[row * names.len()..][..names.len()].iter().map(f64::to_string);
        table.write_record([inert(name)].into_iter().chain(numbers)).map_err(io::Error::from)?;
    }
    Ok(table.flush()?)
}

pub(super) fn as_npy(mut out: impl Write, side: usize, values: &[f64]) -> Result<()> {
    let header = WriteOptions::new_header_only().dtype(<f64 as npyz::AutoSerialize>::default_dtype());
    header.shape(&[side as u64; 2]).writer(&mut out).write_header_only()?;
    Ok(out.write_all(bytemuck::cast_slice(values))?)
}
