//! A footprint as a raster, drawn a band of rows at a time, so that each thread has rows of its own.

use std::ops::Range;

use landbridge::{Control, Grid, Layer, Mask, Run, Sample, Shape, ValueSet};

use super::Footprint;
use super::lines::Band;
use super::value::Value;
use crate::error::Result;
use crate::text::quoted;

/// Each band looks at every geometry, and at every edge of those that cross it, so there are never more than these.
const MOST_BANDS: usize = 64;
/// The cost that stands for a barrier.
const BARRIER: f64 = -1.0;

/// Later geometries are drawn over earlier ones.
struct Burnt<'a, T, F> {
    footprint: &'a Footprint,
    background: T,
    /// A geometry's value, and whether its polygons take every cell that they reach.
    paint: F,
}

impl<T: Sample, F: Fn(usize) -> (T, bool) + Sync> Layer for Burnt<'_, T, F> {
    fn shape(&self) -> Shape {
        self.footprint.ground.shape
    }

    fn block_rows(&self) -> usize {
        self.shape().rows().div_ceil(MOST_BANDS)
    }

    fn read(&self, rows: Range<usize>) -> landbridge::Result<Grid<'_>> {
        let part = self.shape().part(&rows)?;
        let band = Band { shape: self.shape(), top: rows.start as u32, end: rows.end as u32 };
        let mut values = vec![self.background; part.size()];
        for piece in self.footprint.pieces.iter().filter(|it| it.rows.start < band.end && band.top < it.rows.end) {
            let (value, all_touched) = (self.paint)(piece.geometry());
            self.footprint.draw(piece, band, all_touched, &mut |run: Run| {
                let row = &mut values[(run.row - band.top) as usize * part.cols()..];
                // Most runs of a line are this short, and two stores are quicker than a call to fill them.
                match &mut row[run.cols()] {
                    [only] => *only = value,
                    [first, last] => (*first, *last) = (value, value),
                    many => many.fill(value),
                }
            });
        }
        Grid::new(part.rows(), part.cols(), values)
    }
}

impl Footprint {
    /// All its cells. With `all_touched`, a polygon takes every cell that it reaches, so that its outline is joined
    /// side to side as a line is.
    ///
    /// Time is linear in the grid, the vertices and the rows that edges cross.
    #[doc(alias = "rasterize")]
    pub fn cells(&self, all_touched: bool, control: &Control) -> Result<Mask> {
        let burnt = Burnt { footprint: self, background: 0u8, paint: |_| (1, all_touched) };
        Ok(Mask::holding(&burnt, [&ValueSet::from_iter([1.0])], control)?)
    }

    /// The cost that each cell has in the selected field: that of the last feature over it, or NaN.
    ///
    /// The word `barrier` and -1 give -1, and a polygon then takes every cell that it reaches; so does 0, if
    /// `has_conductances`. Any other feature on the grid whose cost is missing, negative or no number is an error.
    pub fn costs(&self, has_conductances: bool) -> Result<Box<dyn Layer + '_>> {
        let mut costs = vec![f64::NAN; self.file.geometries.len()];
        for piece in &self.pieces {
            let cost = self.cost_of(piece.geometry())?;
            costs[piece.geometry()] = if has_conductances && cost == 0.0 { BARRIER } else { cost };
        }
        Ok(match costs.iter().all(|&cost| cost.is_nan() || f64::from(cost as f32) == cost) {
            true => {
                let paint = move |geometry: usize| (costs[geometry] as f32, costs[geometry] == BARRIER);
                Box::new(Burnt { footprint: self, background: f32::NAN, paint })
            }
            false => {
                let paint = move |geometry: usize| (costs[geometry], costs[geometry] == BARRIER);
                Box::new(Burnt { footprint: self, background: f64::NAN, paint })
            }
        })
    }

    fn cost_of(&self, geometry: usize) -> Result<f64> {
        let (Some(field), Some(feature)) = (&self.file.field, self.file.feature_of(geometry)) else {
            return Err(self.blame("no field was selected to give the costs".into()));
        };
        let (field, number) = (quoted(field), feature.number);
        let cost = match &feature.value {
            Value::Null => return Err(self.blame(format!("feature {number} has no cost: its field {field} is empty"))),
            Value::Number(cost) => *cost,
            Value::Text(word) if word.trim().eq_ignore_ascii_case("barrier") => BARRIER,
            Value::Text(text) => text.trim().parse().unwrap_or(f64::NAN),
        };
        if cost != BARRIER && !(0.0..=f64::MAX).contains(&cost) {
            let value = quoted(&feature.value.to_string());
            return Err(self.blame(format!(
                "feature {number} has {value} in its field {field}; a cost is a number of 0 or more, or the word barrier"
            )));
        }
        Ok(cost)
    }
}
