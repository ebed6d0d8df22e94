//! Georeferencing as a GeoTIFF stores it.

use landbridge::Cell;

/// A GeoTIFF's georeferencing tags, unparsed. An absent tag is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct GeoTags {
    /// Tag 33550, ModelPixelScale.
    pub pixel_scale: Vec<f64>,
    /// Tag 33922, ModelTiepoint.
    pub tiepoints: Vec<f64>,
    /// Tag 34264, ModelTransformation.
    pub matrix: Vec<f64>,
    /// Tag 34735, GeoKeyDirectory.
    pub keys: Vec<u16>,
    /// Tag 34736, GeoDoubleParams.
    pub doubles: Vec<f64>,
    /// Tag 34737, GeoAsciiParams.
    pub ascii: String,
}

impl GeoTags {
    /// The tags of a window. The keys stay, since they may describe a system that cannot be written anew.
    pub fn starting_at(mut self, corner: Cell) -> Self {
        let (across, down) = (corner.col as f64, corner.row as f64);
        if let (&[width, height, ..], &[col, row, _, x, y, z, ..]) = (&self.pixel_scale[..], &self.tiepoints[..]) {
            self.tiepoints = vec![0.0, 0.0, 0.0, x + (across - col) * width, y - (down - row) * height.abs(), z];
        }
        if let [a, b, _, x, d, e, _, y, ..] = &mut self.matrix[..] {
            *x += across * *a + down * *b;
            *y += across * *d + down * *e;
        }
        self
    }
}
