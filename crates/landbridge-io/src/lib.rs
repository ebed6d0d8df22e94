//! The files of [landbridge]: rasters, tables and vector files, and where on Earth they lie.
//!
//! | to | call |
//! |---|---|
//! | read a grid in any format | [`Raster`], with [`ReadOptions`] |
//! | take a window of a grid, or lay it on another | [`RasterFile`]; in memory, [`crop`] and [`warp()`] |
//! | read a cost table, pairs of cells, or shortcuts | [`read_cost_table`], [`read_pairs`], [`read_shortcuts`] |
//! | lay points, lines and polygons on a grid | [`VectorFile`], [`SourceFile`], [`Footprint`] |
//! | go between cells and coordinates | [`Georef`], [`Crs`], [`check_same_grid`] |
//! | write grids and other files, whole or not at all | [`Outputs`] |
//! | write GeoJSON, CSV or a GeoPackage | [`FeatureWriter`], [`write_csv`], `GeoPackageWriter` |
//!
//! ```
//! use landbridge::{Control, Terrain, patches};
//! use landbridge_io::{Outputs, Raster, ReadOptions};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (input, output) = (folder.path().join("floes.csv"), folder.path().join("patches.tif"));
//! # std::fs::write(&input, "1,0,1\n")?;
//! let mut outputs = Outputs::new([&output], [&input])?;
//! let control = Control::default();
//! let raster = Raster::open(&input, &ReadOptions::default())?;
//! let found = patches(&Terrain::new(&raster)?, &control)?;
//! outputs.write_raster(&output, &found, raster.georef(), "patches", &control)?;
//! outputs.commit()?;
//! assert_eq!(found.count(), 2);
//! # Ok::<(), landbridge_io::Error>(())
//! ```

mod band;
mod cancel;
mod error;
mod geo;
mod memory;
mod options;
mod raster;
mod source;
mod table;
mod text;
mod vector;
mod warp;
mod write;

pub use band::crop;
#[doc(hidden)]
pub use cancel::cancel_reading_on;
pub use error::{Error, Result};
pub use geo::{Crs, Georef, check_same_grid};
pub use options::{Blanks, Decimal, Orient, ReadOptions, Separator};
pub use raster::{Raster, RasterFile, Summary};
pub use table::{
    NamedCosts, parse_cost_table, parse_pairs, parse_shortcuts, read_cost_table, read_named_costs, read_pairs,
    read_shortcuts,
};
#[cfg(feature = "geopackage")]
pub use vector::{FieldType, GeoPackageWriter, GeometryType};
pub use vector::{Footprint, Selection, SourceFile, VectorFile};
pub use warp::{Resampling, warp};
#[doc(hidden)]
pub use write::temporaries;
pub use write::{FeatureWriter, Outputs, write_csv};
