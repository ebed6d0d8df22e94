//! A GeoPackage's geometry: well-known binary behind a short header.

use geozero::GeomProcessor;
use geozero::error::{GeozeroError, Result as Step};
use geozero::wkb::process_gpkg_geom;

use super::curves::add_arc;
use crate::error::{Error, Result};
use crate::vector::geometry::{Geometries, Role};

/// The reader recurses into collections.
const MOST_NESTING: usize = 32;

pub(super) fn read(mut blob: &[u8], found: &mut Geometries) -> Result<()> {
    let mut reader = Reader { found, open: 0, collections: 0, ring: None, curve: None, is_compound: false };
    process_gpkg_geom(&mut blob, &mut reader).map_err(|cause| Error::Input(format!("its geometry is damaged: {cause}")))
}

struct Reader<'a> {
    found: &'a mut Geometries,
    /// How many parts of one geometry are open, such as a MultiPolygon, a polygon and a ring. With none, points come.
    open: usize,
    collections: usize,
    /// The number of the next ring, inside a polygon.
    ring: Option<usize>,
    /// Where the points of a circular string start.
    curve: Option<usize>,
    /// Whether lines are stretches of one curve.
    is_compound: bool,
}

impl Reader<'_> {
    fn begin(&mut self) -> Step<()> {
        self.open += 1;
        Ok(())
    }

    fn end(&mut self) -> Step<()> {
        self.open -= 1;
        if self.open == 0 {
            self.found.end_geometry();
        }
        Ok(())
    }

    fn end_line(&mut self) -> Step<()> {
        if !self.is_compound {
            self.found.end_path(self.ring.map_or(Role::Line, Role::ring));
            self.ring = self.ring.map(|ring| ring + 1);
        }
        self.end()
    }

    fn begin_polygon(&mut self) -> Step<()> {
        self.ring = Some(0);
        self.begin()
    }

    fn end_polygon(&mut self) -> Step<()> {
        self.ring = None;
        self.end()
    }
}

/// Passes each callback on to a method that needs none of its arguments.
macro_rules! forward {
    ($($callback:ident($($argument:ty),*) => $method:ident;)*) => {$(
        fn $callback(&mut self, $(_: $argument),*) -> Step<()> {
            self.$method()
        }
    )*};
}

impl GeomProcessor for Reader<'_> {
    forward! {
        linestring_begin(bool, usize, usize) => begin;
        linestring_end(bool, usize) => end_line;
        polygon_begin(bool, usize, usize) => begin_polygon;
        polygon_end(bool, usize) => end_polygon;
        triangle_begin(bool, usize, usize) => begin_polygon;
        triangle_end(bool, usize) => end_polygon;
        curvepolygon_begin(usize, usize) => begin_polygon;
        curvepolygon_end(usize) => end_polygon;
        multilinestring_begin(usize, usize) => begin;
        multilinestring_end(usize) => end;
        multicurve_begin(usize, usize) => begin;
        multicurve_end(usize) => end;
        multipolygon_begin(usize, usize) => begin;
        multipolygon_end(usize) => end;
        multisurface_begin(usize, usize) => begin;
        multisurface_end(usize) => end;
        polyhedralsurface_begin(usize, usize) => begin;
        polyhedralsurface_end(usize) => end;
        tin_begin(usize, usize) => begin;
        tin_end(usize) => end;
    }

    #[inline]
    fn xy(&mut self, x: f64, y: f64, _: usize) -> Step<()> {
        match self.open {
            // That is how an empty point is written.
            0 if x.is_nan() && y.is_nan() => {}
            0 => self.found.add_point([x, y]),
            _ => self.found.points.push([x, y]),
        }
        Ok(())
    }

    fn empty_point(&mut self, _: usize) -> Step<()> {
        Ok(())
    }

    fn geometrycollection_begin(&mut self, _: usize, _: usize) -> Step<()> {
        self.collections += 1;
        match self.collections > MOST_NESTING {
            true => Err(GeozeroError::Geometry(format!("collections nest past the limit of {MOST_NESTING}"))),
            false => Ok(()),
        }
    }

    fn geometrycollection_end(&mut self, _: usize) -> Step<()> {
        self.collections -= 1;
        Ok(())
    }

    fn compoundcurve_begin(&mut self, _: usize, _: usize) -> Step<()> {
        self.is_compound = true;
        self.begin()
    }

    fn compoundcurve_end(&mut self, _: usize) -> Step<()> {
        self.is_compound = false;
        self.end_line()
    }

    fn circularstring_begin(&mut self, _: usize, _: usize) -> Step<()> {
        self.curve = Some(self.found.points.len());
        self.begin()
    }

    fn circularstring_end(&mut self, _: usize) -> Step<()> {
        let points = &mut self.found.points;
        let given = points.split_off(self.curve.take().unwrap_or(points.len()));
        points.extend(given.first());
        given.array_windows().step_by(2).for_each(|&arc| add_arc(arc, points));
        self.end_line()
    }
}
