//! Grids are written here as rows parted by `/`, with `_` for a missing cell.

mod binary;
mod packed;
mod puzzles;
mod sheets;
mod text;
mod tiff;
mod windows;

use landbridge::{Cell, Layer};

use crate::{Raster, ReadOptions, Result};

/// Settings as they are saved, such as `{header: true}`.
fn settings(json: &str) -> ReadOptions {
    json5::from_str(json).unwrap()
}

fn open(content: impl AsRef<[u8]>, options: &str) -> Result<Raster> {
    Raster::from_bytes("grid", content.as_ref().to_vec(), &settings(options))
}

/// Reads the raster whole and a row at a time, which must agree.
fn cells(raster: &Raster) -> String {
    let shape = raster.shape();
    let mut rows = Vec::new();
    let whole = raster.read(0..shape.rows()).unwrap();
    for row in 0..shape.rows() {
        let alone = raster.read(row..row + 1).unwrap();
        let values = (0..shape.cols()).map(|col| {
            assert_eq!(alone.value(Cell::new(0, col)), whole.value(Cell::new(row, col)));
            alone.value(Cell::new(0, col)).map_or("_".to_owned(), |value| value.to_string())
        });
        rows.push(values.collect::<Vec<_>>().join(" "));
    }
    assert_eq!(whole.values().dtype(), raster.dtype());
    rows.join("/")
}

#[track_caller]
fn reads_with(options: &str, content: impl AsRef<[u8]>, expected: &str) {
    let got = open(&content, options).map_or_else(|error| error.to_string(), |raster| cells(&raster));
    assert_eq!(got, expected, "from {:?}", String::from_utf8_lossy(content.as_ref()));
}

#[track_caller]
fn all_read_as(expected: &str, files: &[&str]) {
    let got = |file: &&str| open(file, "{}").map_or_else(|error| error.to_string(), |raster| cells(&raster));
    let wrong: Vec<_> = files.iter().map(|file| (file, got(file))).filter(|(_, got)| got != expected).collect();
    assert!(wrong.is_empty(), "not {expected}: {wrong:#?}");
}

/// Each file is refused with a message that names it and holds the words given.
#[track_caller]
fn all_refused(files: &[(impl AsRef<[u8]>, &str)]) {
    let got = |file: &[u8]| open(file, "{}").map_or_else(|error| error.to_string(), |raster| cells(&raster));
    let results = files.iter().map(|(file, words)| (String::from_utf8_lossy(file.as_ref()), words, got(file.as_ref())));
    let wrong: Vec<_> =
        results.filter(|(_, words, got)| !got.starts_with("grid: ") || !got.contains(**words)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_summary_leaves_out_missing_cells() {
    let file = "ncols 3\nnrows 4\nnodata_value 9\n5 9 -2.5\n9 9 9\nnan 1 1\n7 inf 0";
    let summary = open(file, "{}").unwrap().summary(&Default::default()).unwrap();
    assert_eq!((summary.valid_cells, summary.min, summary.max, summary.sum), (6, Some(-2.5), Some(7.0), 11.5));
    let none = open("[[null]]", "{}").unwrap().summary(&Default::default()).unwrap();
    assert_eq!((none.valid_cells, none.min, none.max, none.sum), (0, None, None, 0.0));
}

#[test]
fn rows_and_bands_must_exist() {
    assert!(open("1 0", "{}").unwrap().read(1..2).is_err());
    reads_with("{band: 2}", "1 0", "grid: there is no band 2: the file has only band 1");
    reads_with("{band: 0}", "1 0", "grid: there is no band 0: the file has only band 1");
}

#[test]
fn a_grid_past_the_budget_is_refused() {
    let options = ReadOptions { max_memory: Some(1000), ..ReadOptions::default() };
    let error = Raster::from_bytes("grid", "1 0.5\n".repeat(500).into(), &options).unwrap_err();
    assert!(error.to_string().contains("--max-memory"), "{error}");
}

#[test]
fn only_the_settings_given_are_saved() {
    let options = ReadOptions { separator: ";".parse().ok(), max_memory: Some(1), ..ReadOptions::default() };
    assert_eq!(serde_json::to_string(&options).unwrap(), r#"{"separator":"semicolon"}"#);
}

#[test]
fn a_missing_file_and_a_folder_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path| Raster::open(path, &ReadOptions::default()).unwrap_err().to_string();
    assert!(error(folder.path().join("lost.tif")).contains("lost.tif: "));
    assert!(error(folder.path().to_owned()).ends_with("a folder, not a file"));
}
