//! What the user should hear of where a grid lies.

use landbridge::{Message, Shape, message};

use super::{Crs, Georef, turn};

/// Text formats round the cell size, by up to this share of it.
const ROUNDING: f64 = 1e-4;

impl Crs {
    /// A note for the file `name`, if the shift from this system's datum to WGS 84 is not known.
    pub(crate) fn datum_note(&self, name: &str) -> Option<Message> {
        let datum = self.datum_without_shift.as_ref()?;
        Some(message!(
            "{name}: the shift from its datum ({datum}) to WGS 84 is not known, so it may lie hundreds of metres off \
             in longitude and latitude, and against files on other datums"
        ))
    }
}

impl Georef {
    /// Notes on the raster `name`: that its datum's shift is not known, and that it spans the globe but does not wrap.
    pub fn notes(&self, name: &str, shape: Shape) -> Vec<Message> {
        let wrap = || message!("{name} spans the globe, but paths and patches do not wrap round from east to west");
        self.crs().and_then(|crs| crs.datum_note(name)).into_iter().chain(self.spans_globe(shape).then(wrap)).collect()
    }

    fn spans_globe(&self, shape: Shape) -> bool {
        let Some(crs) = self.crs() else { return false };
        let (rows, cols) = (shape.rows() as f64, shape.cols() as f64);
        if let Some(turn) = turn(crs) {
            let [_, east_by_col, east_by_row, ..] = self.transform;
            return (east_by_col.abs() * (cols + 0.5)).max(east_by_row.abs() * (rows + 0.5)) >= turn * (1.0 - ROUNDING);
        }
        // On a projected world, a row's first and last cells are neighbours, and its middle is on the far side.
        let Ok(to_lonlat) = crs.to(Crs::wgs84()) else { return false };
        let lon = |col: f64| Some(to_lonlat(self.on_map([col, rows / 2.0]))?[0]);
        let apart = |a: f64, b: f64| (a - b - 360.0 * ((a - b) / 360.0).round()).abs();
        match [0.5, cols / 2.0, cols - 0.5].map(lon) {
            [Some(first), Some(middle), Some(last)] => {
                apart(first, last) <= (1.5 * 360.0 / cols).min(90.0) && apart(first, middle) > 120.0
            }
            _ => false,
        }
    }
}
