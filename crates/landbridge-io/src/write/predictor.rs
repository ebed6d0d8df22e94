//! TIFF's predictors, which turn the smooth or level stretches of a row into zeros before it is compressed.

use landbridge::Sample;
use tiff_core::Predictor;
use tiff_writer::TiffWriteSample;

/// A type of number that a GeoTIFF is written from.
pub(super) trait Predicted: Sample + TiffWriteSample {
    const PREDICTOR: Predictor;

    /// Fills `out`, which is as many bytes long as the row.
    fn predict(row: &[Self], out: &mut [u8]);
}

impl Predicted for u8 {
    const PREDICTOR: Predictor = Predictor::Horizontal;

    fn predict(row: &[u8], out: &mut [u8]) {
        differences(row, 0, out, u8::wrapping_sub);
    }
}

impl Predicted for u32 {
    const PREDICTOR: Predictor = Predictor::Horizontal;

    fn predict(row: &[u32], out: &mut [u8]) {
        differences(row, 0, out.as_chunks_mut().0, |value, left| value.wrapping_sub(left).to_ne_bytes());
    }
}

/// TIFF's predictor for floats is not used, since `tifffile` reads it only with a package of extra codecs.
impl Predicted for f64 {
    const PREDICTOR: Predictor = Predictor::None;

    fn predict(row: &[f64], out: &mut [u8]) {
        out.copy_from_slice(bytemuck::cast_slice(row));
    }
}

fn differences<T: Copy, D>(row: &[T], before: T, out: &mut [D], difference: impl Fn(T, T) -> D) {
    out[0] = difference(row[0], before);
    out[1..].iter_mut().zip(&row[1..]).zip(row).for_each(|((out, &value), &left)| *out = difference(value, left));
}
