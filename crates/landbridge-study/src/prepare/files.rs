//! How a study gets the files that options and places name.

use std::path::Path;

use landbridge::Shortcut;
use landbridge_io::{NamedCosts, RasterFile, ReadOptions, Selection, SourceFile};

use crate::{Error, Result};

/// Opens files by their paths.
pub trait Files: Sync {
    /// A raster in any format.
    fn raster(&self, path: &Path, options: &ReadOptions) -> Result<RasterFile>;
    /// Rows of value and cost, with any names.
    fn cost_table(&self, path: &Path, options: &ReadOptions) -> Result<NamedCosts>;
    /// One-way jumps.
    fn shortcuts(&self, path: &Path, options: &ReadOptions) -> Result<Vec<Shortcut>>;
    /// A file that marks cells, as [`SourceFile::open`] reads it.
    fn source(&self, path: &Path, part: &Selection, has_coordinates: bool, options: &ReadOptions)
    -> Result<SourceFile>;
    /// Whether it is a regular file, which can be read again, as a pipe cannot.
    fn is_regular(&self, path: &Path) -> bool;
}

/// For a front end that has no file system.
pub struct NoFiles;

impl Files for NoFiles {
    fn raster(&self, path: &Path, _: &ReadOptions) -> Result<RasterFile> {
        refuse_file(path)
    }

    fn cost_table(&self, path: &Path, _: &ReadOptions) -> Result<NamedCosts> {
        refuse_file(path)
    }

    fn shortcuts(&self, path: &Path, _: &ReadOptions) -> Result<Vec<Shortcut>> {
        refuse_file(path)
    }

    fn source(&self, path: &Path, _: &Selection, _: bool, _: &ReadOptions) -> Result<SourceFile> {
        refuse_file(path)
    }

    fn is_regular(&self, _: &Path) -> bool {
        false
    }
}

fn refuse_file<T>(path: &Path) -> Result<T> {
    Err(Error::file(path, "files cannot be opened here"))
}

/// A source's file, and what its options select of it.
pub(crate) fn split_source(source: &Path) -> (&Path, Selection) {
    let split = source.to_str().map(Selection::split);
    split.map_or((source, Selection::default()), |(file, selection)| (Path::new(file), selection))
}

/// Whether a file's extension says that it is a table in text.
pub(super) fn is_named_as_table(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["csv", "tsv", "txt"].iter().any(|it| own.eq_ignore_ascii_case(it)))
}
