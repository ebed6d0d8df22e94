//! NumPy's `.npy`.

use std::borrow::Cow;
use std::io::Write;

use landbridge::{Control, Grid, Layer, Sample, Values, with_values};
use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};

use super::strips;
use crate::error::Result;

/// Writes a layer as a NumPy array of its own type, strip by strip. The format has no nodata: missing `f64` cells are
/// infinity, and other types are written as they stand.
pub(super) fn write_npy(mut out: impl Write, layer: &dyn Layer, control: &Control) -> Result<()> {
    let shape = layer.shape();
    for rows in strips::of(shape, 1) {
        control.advance("writing", rows.start, shape.rows())?;
        let strip = layer.read(rows.clone())?;
        if rows.start == 0 {
            let header = WriteOptions::new_header_only().dtype(with_values!(strip.values(), array => dtype(array)));
            header.shape(&[shape.rows() as u64, shape.cols() as u64]).writer(&mut out).write_header_only()?;
        }
        match strip.values() {
            Values::F64(array) => out.write_all(bytemuck::cast_slice(&with_infinity(&strip, array)))?,
            other => out.write_all(with_values!(other, array => bytemuck::cast_slice(array)))?,
        }
    }
    Ok(out.flush()?)
}

fn dtype<T: Sample + AutoSerialize>(_: &[T]) -> DType {
    T::default_dtype()
}

fn with_infinity<'a>(strip: &Grid, values: &'a [f64]) -> Cow<'a, [f64]> {
    if strip.nodata().is_none() && strip.masked().is_none() {
        return values.into();
    }
    let mut copy = vec![0.0; values.len()];
    for (row, out) in copy.chunks_exact_mut(strip.shape().cols()).enumerate() {
        strips::copy_row(strip, values, (row, 0), f64::INFINITY, out);
    }
    copy.into()
}
