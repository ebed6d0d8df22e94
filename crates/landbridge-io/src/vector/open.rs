//! Telling what a source is, and reading it.

use std::path::Path;

use super::collector::Collector;
use super::points::PointList;
use super::{Selection, VectorFile, geojson, shapefile};
use crate::error::{Result, refuse};
use crate::memory::Budget;
use crate::source::{Binary, Bytes};
use crate::{Crs, RasterFile, ReadOptions, text};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3";

/// A file that marks cells: points, lines and polygons, or a raster whose values above 0 do.
#[derive(Debug)]
pub enum SourceFile {
    /// The features that were selected.
    Vector(Box<VectorFile>),
    /// The selection has not been applied to it, only checked: its one field is `value`.
    Raster(Box<RasterFile>),
}

impl SourceFile {
    /// Opens a GeoJSON file, a Shapefile, a GeoPackage, a list of points or a raster, told apart by their content.
    ///
    /// Bare rows of three numbers are points if `has_coordinates` says that the grid lies on a map, and otherwise a raster.
    pub fn open(path: &Path, selection: &Selection, has_coordinates: bool, options: &ReadOptions) -> Result<Self> {
        let open = || {
            if !path.exists() && path.to_string_lossy().contains('|') {
                refuse!("there is no such file; an option after a bar is like |layername=main or |type=motorway");
            }
            let bytes = Bytes::open(path, Budget::of(options))?;
            let reading = Reading { path, on_disk: path.is_file(), selection, has_coordinates, options };
            if let Some(vector) = reading.vector(&bytes)? {
                return Ok(Self::Vector(Box::new(vector)));
            }
            let raster = match reading.on_disk {
                true => RasterFile::open(path, options),
                // A pipe cannot be read twice.
                false => RasterFile::from_bytes(&path.to_string_lossy(), bytes.to_vec(), options),
            }?;
            reading.check_one_layer()?;
            selection.columns_among(&["value".to_owned()])?;
            Ok(Self::Raster(Box::new(raster)))
        };
        open().map_err(|error: crate::Error| error.in_file(path).for_options(options))
    }

    /// Features that a front end holds, as GeoJSON in a system or else in the raster's. Messages call them `name`.
    #[doc(hidden)]
    pub fn of_features(
        (name, geojson): (&str, &str),
        crs: Option<Crs>,
        selection: &Selection,
        options: &ReadOptions,
    ) -> Result<Self> {
        let read = || {
            let mut collector = Collector::new(selection, Budget::of(options));
            geojson::collect(geojson, &mut collector)?;
            match crs.as_ref().map(|crs| geojson::stray_point(&collector, crs)) {
                Some(Some([x, y])) => {
                    refuse!("{x},{y} is not a longitude and latitude; give a GeoSeries or GeoDataFrame with its CRS")
                }
                Some(None) => {}
                None => collector.note("it has no coordinate system, so it is read in the raster's"),
            }
            Ok(Self::Vector(Box::new(collector.finish(name.into(), crs)?)))
        };
        read().map_err(|error: crate::Error| error.in_file(Path::new(name)).for_options(options))
    }
}

pub(super) struct Reading<'a> {
    pub path: &'a Path,
    /// Whether the path is a plain file, which can be opened again and may have others beside it.
    pub on_disk: bool,
    pub selection: &'a Selection,
    pub has_coordinates: bool,
    pub options: &'a ReadOptions,
}

impl Reading<'_> {
    /// Reads the file, unless it seems to be a raster.
    pub fn vector(&self, bytes: &[u8]) -> Result<Option<VectorFile>> {
        let budget = Budget::of(self.options);
        let mut collector = Collector::new(self.selection, budget);
        let on_disk = self.on_disk.then_some(self.path);
        let crs = if bytes.is_empty() {
            refuse!("the file is empty");
        } else if bytes.starts_with(SQLITE_MAGIC) {
            read_geopackage(bytes, on_disk, &mut collector)?
        } else if self.has_extension("gpkg") {
            refuse!("this is not a GeoPackage, or it is cut short: it does not start as an SQLite database does");
        } else if self.has_extension("shp") {
            self.check_one_layer()?;
            shapefile::read(bytes, on_disk, &mut collector)?
        } else if bytes.starts_with(&shapefile::MAGIC) || self.has_extension("dbf") || self.has_extension("prj") {
            refuse!("this is a part of a Shapefile; give the file whose name ends in .shp");
        } else if bytes.starts_with(b"PK\x03\x04") {
            refuse!("this is a ZIP archive, or a workbook; unpack it, or save it as CSV");
        } else if Binary::of(bytes).is_some() {
            return Ok(None);
        } else {
            // What is not text may still be a raster, whose reader knows more of what it is not.
            let Ok(text) = text::decode(bytes, budget) else { return Ok(None) };
            if self.has_extension("geojson") || geojson::is_geojson(&text) {
                self.check_one_layer()?;
                Some(geojson::read(&text, &mut collector)?)
            } else if text.trim_start().starts_with("<?xml") && !self.has_extension("tmx") {
                refuse!("KML, GPX and GML are not read; save it as a GeoPackage or GeoJSON");
            } else if let Some(list) = PointList::find(&text, self.has_coordinates) {
                self.check_one_layer()?;
                list.read(self.options, &mut collector)?
            } else {
                return Ok(None);
            }
        };
        collector.finish(self.path.display().to_string(), crs).map(Some)
    }

    /// As in QGIS, a file of one layer gives it its own name.
    fn check_one_layer(&self) -> Result<()> {
        self.selection.layer_among(&[self.path.file_stem().unwrap_or_default().to_string_lossy().into()]).map(drop)
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}

#[cfg(feature = "geopackage")]
use super::geopackage::read as read_geopackage;

#[cfg(not(feature = "geopackage"))]
fn read_geopackage(_: &[u8], _: Option<&Path>, _: &mut Collector) -> Result<Option<Crs>> {
    refuse!("this is a GeoPackage, which this build does not read; save it as GeoJSON")
}
