//! Rasters as plain arrays of numbers on a map's grid.

use std::path::Path;

use landbridge::{Control, Layer, Message, Sample, with_values};

use super::{Held, Holdings, Map, Source};
use crate::Result;

/// The cells that are read at a time.
const STRIP: usize = 1 << 20;

impl Map<'_> {
    /// Another raster's values on this grid, row by row, with NaN where they are missing. Messages call it `name`.
    pub(crate) fn numbers_of(
        &self,
        (name, raster): (&str, &Source),
        notes: &mut Vec<Message>,
        control: &Control,
    ) -> Result<Vec<f64>> {
        let fitted = self.site().fit(name, raster, false, control)?.without(self.values.outside().cloned());
        let (reading, resampling) = fitted.notes();
        notes.extend(reading.iter().chain(resampling).cloned());
        numbers(fitted.layer(), control)
    }

    /// The same for a file, or for an array that is `held` under such a name.
    pub(crate) fn numbers_in(
        &self,
        (path, held): (&Path, &Holdings),
        notes: &mut Vec<Message>,
        control: &Control,
    ) -> Result<Vec<f64>> {
        let raster = match held.named(path)? {
            Some(Held::Raster(array)) => array.clone(),
            _ => self.site().files.raster(path, &self.options().of_other_files())?,
        };
        self.numbers_of((&path.to_string_lossy(), &raster.into()), notes, control)
    }
}

/// A layer's values, row by row, with NaN where they are missing.
pub(crate) fn numbers(layer: &dyn Layer, control: &Control) -> Result<Vec<f64>> {
    let shape = layer.shape();
    control.reserve((size_of::<f64>() as u64) * shape.size() as u64)?;
    let mut all = Vec::with_capacity(shape.size());
    let height = STRIP.div_ceil(shape.cols()).next_multiple_of(layer.block_rows());
    for top in (0..shape.rows()).step_by(height) {
        control.advance("reading", top, shape.rows())?;
        let strip = layer.read(top..shape.rows().min(top + height))?;
        let known = |value: f64| if value.is_finite() && Some(value) != strip.nodata() { value } else { f64::NAN };
        with_values!(strip.values(), values => all.extend(values.iter().map(|value| known(value.to_f64()))));
        for run in strip.masked().into_iter().flat_map(|masked| masked.runs()) {
            all[(top + run.row as usize) * shape.cols()..][run.cols()].fill(f64::NAN);
        }
    }
    Ok(all)
}
