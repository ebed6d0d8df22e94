//! Points, lines and polygons: from files onto a grid, and from cells back to outlines.

mod burn;
mod collector;
mod cover;
mod dbf;
mod fill;
mod footprint;
mod frame;
mod geojson;
mod geometry;
#[cfg(feature = "geopackage")]
mod geopackage;
mod lines;
mod open;
mod outline;
mod piece;
mod places;
mod points;
mod selection;
mod shapefile;
#[cfg(test)]
mod tests;
mod value;

use std::path::Path;

use landbridge::{Control, Mask, Message, Place, Shape};

use self::collector::Feature;
pub use self::footprint::Footprint;
pub(crate) use self::geometry::signed_area;
use self::geometry::{Geometries, Role};
#[cfg(feature = "geopackage")]
pub use self::geopackage::{FieldType, GeoPackageWriter, GeometryType};
use self::open::Reading;
pub use self::open::SourceFile;
pub(crate) use self::outline::{Corner, outlines};
pub use self::selection::Selection;
use crate::ReadOptions;
use crate::error::{Error, Result};
use crate::geo::{Crs, Georef};
use crate::memory::Budget;
use crate::source::Bytes;

/// The points, lines and polygons of a GeoJSON file, a Shapefile, a GeoPackage or a list of points.
///
/// [`SourceFile::open`] selects a layer, features and a field. GeoPackage needs the feature `geopackage`.
///
/// ```
/// use landbridge::{Cell, Control, Shape};
/// use landbridge_io::{Georef, VectorFile};
///
/// let georef = Georef::new([10.0, 1.0, 0.0, 60.0, 0.0, -1.0], Some("EPSG:4326".parse()?))?;
/// let den = VectorFile::from_bytes("den.geojson", br#"{"type": "Point", "coordinates": [12.5, 58.5]}"#)?;
/// let places = den.places(Shape::new(9, 9)?, Some(&georef), &Control::default())?;
/// assert_eq!(places[0].single(), Some(Cell::new(1, 2)));
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Debug, Clone)]
#[doc(alias("GeoJSON", "Shapefile", "GeoPackage"))]
pub struct VectorFile {
    name: String,
    /// With none, it is in the raster's coordinates.
    crs: Option<Crs>,
    geometries: Geometries,
    /// The selected field. With none, no features are kept.
    field: Option<String>,
    features: Vec<Feature>,
    notes: Vec<Message>,
}

impl VectorFile {
    /// Reads every feature of a file that has one layer. A Shapefile's name ends in `.shp`, and its parts lie beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = Bytes::open(path, Budget::default()).map_err(|error| error.in_file(path))?;
        Self::parse(path, path.is_file(), &bytes)
    }

    /// Reads the content of a file called `name`. A Shapefile is taken to be in the raster's coordinates.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse(Path::new(name), false, bytes)
    }

    /// One polygon, in a system or else in the raster's coordinates. Messages call it `name`.
    pub fn from_ring(name: &str, ring: impl IntoIterator<Item = [f64; 2]>, crs: Option<Crs>) -> Self {
        let mut geometries = Geometries::default();
        geometries.add_path(Role::ring(0), ring);
        geometries.end_geometry();
        Self { name: name.into(), crs, geometries, field: None, features: Vec::new(), notes: Vec::new() }
    }

    /// Projects the vertices onto a grid, on every thread.
    pub fn lay(self, shape: Shape, georef: Option<&Georef>, control: &Control) -> Result<Footprint> {
        let name = self.name.clone();
        let georef = georef.ok_or_else(|| Error::file(&name, "the raster has no georeferencing to place this on"))?;
        Footprint::new(self, shape, georef, control).map_err(|error| error.in_file(name.as_ref()).for_control(control))
    }

    /// Rasterizes each point, line and polygon: the [places](Footprint::places), without their names.
    #[doc(alias = "rasterize")]
    pub fn places(&self, shape: Shape, georef: Option<&Georef>, control: &Control) -> Result<Vec<Place>> {
        Ok(self.clone().lay(shape, georef, control)?.places(control)?.into_iter().map(|(_, place)| place).collect())
    }

    /// Adds every cell that a geometry passes through or covers. The cells of a line or an outline are joined side to
    /// side, so that no diagonal step slips between them. It is an error if the file has geometries and all miss the grid.
    #[doc(alias("rasterize", "all_touched"))]
    pub fn burn(&self, barriers: &mut Mask, georef: Option<&Georef>, control: &Control) -> Result<()> {
        let footprint = self.clone().lay(barriers.shape(), georef, control)?;
        footprint.check_on_grid()?;
        footprint.cells(true, control)?.runs().for_each(|run| barriers.insert_run(run));
        Ok(())
    }

    fn parse(path: &Path, on_disk: bool, bytes: &[u8]) -> Result<Self> {
        let (selection, options) = (&Selection::default(), &ReadOptions::default());
        let reading = Reading { path, on_disk, selection, has_coordinates: true, options };
        let unknown = || Error::Input("this is not GeoJSON, a Shapefile, a GeoPackage or a list of points".into());
        reading.vector(bytes).and_then(|file| file.ok_or_else(unknown)).map_err(|error| error.in_file(path).untyped())
    }

    fn feature_of(&self, geometry: usize) -> Option<&Feature> {
        self.features.get(self.geometries.feature_of(geometry))
    }
}
