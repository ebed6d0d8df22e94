//! From a vector file's coordinates to positions counted in cells. As in GDAL, only the vertices are projected.

use landbridge::Shape;

use crate::error::{Result, refuse};
use crate::geo::{Crs, Georef, Point, bounds, turn};

/// The grid is sampled at this many steps a side, to find its extent in the file's system.
const STEPS: usize = 16;
/// Further out, in cells, the arithmetic on edges would no longer tell one cell from the next.
const FURTHEST: f64 = 1e14;

pub(super) struct Frame<'a> {
    crs: Option<&'a Crs>,
    shape: Shape,
    georef: &'a Georef,
    convert: Box<dyn Fn(Point) -> Option<Point> + Sync + 'a>,
    /// The grid's surroundings in the file's system. What lies wholly outside may not project at all.
    surroundings: Option<[Point; 2]>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(crs: Option<&'a Crs>, shape: Shape, georef: &'a Georef) -> Result<Self> {
        let mut frame = Self { crs, shape, georef, convert: Box::new(Some), surroundings: None };
        let Some(crs) = crs else { return Ok(frame) };
        let own = georef.known_crs()?;
        frame.convert = Box::new(crs.to(own)?);
        if !own.is_geographic() {
            let along = |size: usize| (0..=STEPS).map(move |step| step as f64 * size as f64 / STEPS as f64);
            let samples = along(shape.cols()).flat_map(|col| along(shape.rows()).map(move |row| [col, row]));
            let [low, high] = bounds(samples.map(|at| georef.on_map(at)).filter_map(own.to(crs)?));
            let [wide, tall] = [0, 1].map(|axis| (high[axis] - low[axis]) / 4.0);
            frame.surroundings = Some([[low[0] - wide, low[1] - tall], [high[0] + wide, high[1] + tall]]);
        }
        Ok(frame)
    }

    /// The grid's extent in the file's coordinates, in words.
    pub(super) fn extent(&self) -> String {
        self.crs.map_or_else(|| self.georef.extent(self.shape), |crs| self.georef.extent_in(self.shape, crs))
    }

    /// What a full turn of longitude adds to a position, on a grid that may count them in another way than the file.
    pub(super) fn turn(&self) -> Option<Point> {
        let turn = turn(self.crs.and(self.georef.crs())?)?;
        let [x, .., y, _, _] = self.georef.transform();
        Some(self.georef.on_grid([x + turn, y]))
    }

    /// Moves a point to the centre of its cell, if it has one.
    pub(super) fn lay_point(&self, point: &mut Point) -> Result<bool> {
        let cell = match self.crs {
            Some(crs) => self.georef.cell_at(self.shape, crs, *point)?,
            None => self.georef.cell_holding(self.shape, *point),
        };
        Ok(cell.map(|cell| *point = [cell.col as f64 + 0.5, cell.row as f64 + 0.5]).is_some())
    }

    /// Counts the vertices of lines or polygons in cells, unless they are far away.
    pub(super) fn lay(&self, points: &mut [Point]) -> Result<bool> {
        let is_near = |[from, to]: [Point; 2]| {
            let [low, high] = bounds(points.iter().copied());
            let mut shifts = [0.0].into_iter().chain(self.crs.and_then(turn).into_iter().flat_map(|by| [by, -by]));
            low[1] <= to[1] && high[1] >= from[1] && shifts.any(|by| low[0] + by <= to[0] && high[0] + by >= from[0])
        };
        if !self.surroundings.is_none_or(is_near) {
            return Ok(false);
        }
        for point in points {
            match (self.convert)(*point).map(|at| self.georef.on_grid(at)) {
                Some(at) if at.iter().all(|cells| cells.abs() < FURTHEST) => *point = at,
                _ => refuse!("the vertex {},{} has no place in the raster's projection", point[0], point[1]),
            }
        }
        Ok(true)
    }
}
