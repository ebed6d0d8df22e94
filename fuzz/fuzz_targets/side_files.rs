//! What is read only from disk, or only beside another file. The first byte says which kind the rest is.
#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landbridge::{Control, Layer, Shape};
use landbridge_io::{Georef, Raster, ReadOptions, Selection, SourceFile};
use landbridge_study::Options;
use landbridge_study::jobs::Job;
use tempfile::TempDir;

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n4 5 6\n";
const JOB: &str = "scenario = pairwise\nhabitat_file = grid.asc\npoint_file = nodes.txt\noutput_file = out\n";
const FEATURES: &str =
    r#"{"type": "Feature", "properties": {"kind": "a", "n": 1}, "geometry": {"type": "Point", "coordinates": [1, 1]}}"#;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(init: landbridge_fuzz::use_one_thread(), |file: &[u8]| {
    let Some((kind, file)) = file.split_first() else { return };
    let [options, _] = landbridge_fuzz::settings(file);
    match kind {
        b'd' => {
            put("a.dbf", file);
            lay(&put("a.shp", include_bytes!("../seeds/places/points.shp")), "|kind=a", &options);
        }
        b'g' => lay(&geopackage_of(file), "", &options),
        b'p' => lay(&put("points.csv", file), "", &options),
        b's' => lay(&put("a.geojson", FEATURES), &String::from_utf8_lossy(file), &options),
        b'c' => _ = landbridge_io::parse_shortcuts(file, &options),
        b'x' => {
            put("a.tif.aux.xml", file);
            let raster = Raster::open(put("a.tif", include_bytes!("../seeds/binary_grids/bits.tif")), &options);
            raster.into_iter().for_each(|raster| _ = raster.read(0..raster.shape().rows()));
        }
        // With no separator, a job names no file outside the folder.
        b'j' if !file.iter().any(|byte| b"/\\~".contains(byte)) => run_job(file, b"1 0.5 0.5\n2 2.5 1.5\n"),
        b'n' => run_job(JOB.as_bytes(), file),
        _ => {}
    }
});

fn put(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = FOLDER.path().join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// Every place has cells, and all are on the grid.
fn lay(path: &Path, selection: &str, options: &ReadOptions) {
    let selection = Selection::split(selection).1;
    let Ok(SourceFile::Vector(vector)) = SourceFile::open(path, &selection, true, options) else { return };
    let georef = Georef::new([0.0, 1.0, 0.0, 9.0, 0.0, -1.0], "EPSG:4326".parse().ok()).unwrap();
    let shape = Shape::new(9, 70).unwrap();
    for place in vector.places(shape, Some(&georef), &Control::default().max_memory(16 << 20)).unwrap_or_default() {
        assert!(place.count() > 0 && place.cells().all(|cell| shape.contains(cell)));
    }
}

/// A GeoPackage of one feature, which has this geometry.
fn geopackage_of(geometry: &[u8]) -> PathBuf {
    let mut database = rusqlite::Connection::open_in_memory().unwrap();
    let tables = "CREATE TABLE gpkg_contents (table_name);
        CREATE TABLE gpkg_spatial_ref_sys AS SELECT 4326 AS srs_id, 'EPSG' AS organization, 4326 AS organization_coordsys_id, '' AS definition;
        CREATE TABLE gpkg_geometry_columns AS SELECT 'layer' AS table_name, 'shape' AS column_name, 4326 AS srs_id;
        CREATE TABLE layer (fid INTEGER PRIMARY KEY, shape BLOB);";
    database.execute_batch(tables).unwrap();
    database.execute("INSERT INTO layer VALUES (1, ?)", [geometry]).unwrap();
    put("a.gpkg", &*database.serialize("main").unwrap())
}

/// Nothing is committed, so the job's files go again.
fn run_job(settings: &[u8], nodes: &[u8]) {
    put("grid.asc", GRID);
    put("nodes.txt", nodes);
    let job = Job { path: &put("job.ini", settings), options: Options::default(), outputs: &[], made_by: "" };
    if let Ok(staged) = job.run(&Control::default().max_memory(16 << 20)) {
        assert!(!staged.report.summary().is_empty());
    }
}
