//! Output files that appear whole or not at all.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use landbridge::{Control, Layer};
use tempfile::{NamedTempFile, TempPath};

use super::asc::{self, write_asc};
use super::geotiff::write_geotiff;
use super::npy::write_npy;
use super::{FeatureWriter, matrix, sidecars, temporaries};
use crate::error::{Error, Result, refuse};
use crate::geo::{Crs, Georef};
use crate::source::SMALLEST_MAPPED;

/// The files of one run. Their paths are checked before the work starts; each is written to a temporary file beside
/// its path; and [`commit`](Self::commit) then renames them all. Dropped before that, it leaves nothing behind.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("answer.json");
/// let mut outputs = landbridge_io::Outputs::new([&path], ["map.tif"])?;
/// outputs.write(&path, |file| Ok(file.write_all(b"{}")?))?;
/// assert!(!path.exists());
/// outputs.commit()?;
/// assert!(path.exists());
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Debug)]
pub struct Outputs {
    files: Vec<Output>,
    /// Where each path is in `files`. A job may write a map for each of many thousand pairs.
    positions: HashMap<PathBuf, usize>,
    inputs: Vec<PathBuf>,
    /// The length of each input at the start.
    lengths: Vec<Option<u64>>,
}

#[derive(Debug)]
struct Output {
    /// The path as it was given.
    path: PathBuf,
    /// The path with its links followed.
    target: PathBuf,
    change: Change,
}

#[derive(Debug)]
enum Change {
    None,
    Replace(TempPath),
    Remove,
}

impl Outputs {
    /// Checks that each path can be written, is named once, and is none of the inputs under any name.
    /// The `.prj` beside an `.asc` or a `.shp` counts with it.
    pub fn new(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let inputs: Vec<PathBuf> = inputs.into_iter().flat_map(|input| with_prj(input.as_ref())).collect();
        let mut files: Vec<Output> = Vec::new();
        let mut targets = HashSet::new();
        for path in paths.into_iter().flat_map(|path| with_prj(path.as_ref())) {
            let target = writable(&path).map_err(|cause| Error::file(&path, cause))?;
            // Opening a pipe to compare it would block, and only a plain file can be replaced.
            let same = |other: &Path| other.is_file() && same_file::is_same_file(other, &target).unwrap_or(false);
            if let Some(input) = inputs.iter().find(|input| same(input)) {
                return Err(Error::file(&path, format!("this output would replace the input {}", input.display())));
            }
            if !targets.insert(as_compared(&target)) {
                return Err(Error::file(&path, "the same output is named twice"));
            }
            files.push(Output { path, target, change: Change::None });
        }
        let positions = files.iter().enumerate().map(|(position, output)| (output.path.clone(), position)).collect();
        let lengths = inputs.iter().map(|input| length_of(input)).collect();
        Ok(Self { files, positions, inputs, lengths })
    }

    /// Fails if an output cannot hold this grid: GeoJSON without longitude and latitude, or a rotated `.asc`.
    pub fn check_georef(&self, georef: Option<&Georef>) -> Result<()> {
        self.files.iter().try_for_each(|Output { path, .. }| {
            let fits = match extension(path).as_str() {
                "geojson" => FeatureWriter::new(io::sink(), georef, &Control::default()).map(drop),
                "asc" => asc::check(georef),
                _ => Ok(()),
            };
            fits.map_err(|cause| Error::file(path, cause))
        })
    }

    /// Lets `write` fill the temporary file for one of the paths given to [`new`](Self::new).
    pub fn write(&mut self, path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let output = self.output(path)?;
        let stage = || {
            let (file, temporary) = temporary_for(&output.target)?.into_parts();
            if let Ok(earlier) = fs::metadata(&output.target) {
                // Some file systems have no modes to set.
                file.set_permissions(earlier.permissions()).ok();
            }
            let mut file = BufWriter::with_capacity(1 << 16, file);
            write(&mut file)?;
            file.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(temporary)
        };
        output.change = Change::Replace(stage().map_err(|error| match error {
            Error::Io(_) | Error::Input(_) | Error::Setting { .. } => error.in_file(path),
            other => other,
        })?);
        Ok(())
    }

    /// Writes a layer as `.tif`, `.tiff`, `.npy`, or `.asc` with its `.prj`, by the path's extension.
    ///
    /// A GeoTIFF takes `u8`, `u32` or `f64`, and alone keeps the description. Missing cells become nodata, or infinity
    /// in a `.npy` of `f64`. Time is linear in the cells, and one strip of rows is in memory at a time.
    #[doc(alias("GeoTIFF", "export"))]
    pub fn write_raster(
        &mut self,
        path: &Path,
        layer: &dyn Layer,
        georef: Option<&Georef>,
        description: &str,
        control: &Control,
    ) -> Result<()> {
        match extension(path).as_str() {
            "tif" | "tiff" => self.write(path, |file| write_geotiff(file, layer, georef, description, control)),
            "npy" => self.write(path, |file| write_npy(file, layer, control)),
            "asc" => {
                self.write(path, |file| write_asc(file, layer, georef, control))?;
                let prj = path.with_extension("prj");
                match georef.and_then(Georef::crs).and_then(Crs::wkt) {
                    Some(wkt) => self.write(&prj, |file| Ok(io::Write::write_all(file, wkt.as_bytes())?))?,
                    // The .prj of the grid that is replaced would misplace the new one.
                    None if path.exists() && prj.exists() => self.output(&prj)?.change = Change::Remove,
                    None => {}
                }
                Ok(())
            }
            _ => Err(Error::file(path, "a grid is written as .tif, .asc or .npy")),
        }
    }

    /// Writes a square table, given row by row, as `.npy`, or as `.csv` with the names as its first row and column.
    #[doc(hidden)]
    pub fn write_matrix(&mut self, path: &Path, names: &[&str], values: &[f64], control: &Control) -> Result<()> {
        match extension(path).as_str() {
            "csv" => self.write(path, |file| matrix::as_csv(file, names, values, control)),
            "npy" => self.write(path, |file| matrix::as_npy(file, names.len(), values)),
            _ => Err(Error::file(path, "a matrix is written as .csv or .npy")),
        }
    }

    /// Fails if the work cannot be trusted or put in place: a mapped input was cut short, which leaves zeros in its last
    /// page, or an output can no longer be replaced.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        for (input, before) in self.inputs.iter().zip(&self.lengths) {
            if before.zip(length_of(input)).is_some_and(|(before, now)| before >= SMALLEST_MAPPED && now < before) {
                return Err(Error::file(input, "it was cut short while it was being read"));
            }
        }
        self.check_targets()
    }

    /// One may have been opened during the work, and then none should be replaced.
    fn check_targets(&self) -> Result<()> {
        let mut replaced = self.written().filter(|output| output.target.is_file());
        replaced
            .try_for_each(|output| check_replaceable(&output.target).map_err(|cause| Error::file(&output.path, cause)))
    }

    fn written(&self) -> impl Iterator<Item = &Output> {
        self.files.iter().filter(|output| matches!(output.change, Change::Replace(_)))
    }

    /// Puts every file that was written in its place. A raster loses the overviews, masks and metadata that other
    /// programs left beside its path, which a GIS would show over the new data.
    pub fn commit(self) -> Result<()> {
        self.check_targets()?;
        let stale: Vec<_> = self.written().flat_map(|output| sidecars::stale(&output.path, &self.inputs)).collect();
        self.files.into_iter().try_for_each(|Output { path, target, change }| {
            let done = match change {
                Change::None => Ok(()),
                Change::Replace(temporary) => temporary.persist(target).map_err(|failure| failure.error),
                Change::Remove => fs::remove_file(&path),
            };
            done.map_err(|cause| Error::file(path, cause))
        })?;
        // A file is listed twice where names have no letter case.
        stale.iter().filter(|path| path.exists()).try_for_each(|path| {
            fs::remove_file(path).map_err(|cause| Error::file(path, format!("it is out of date, but stays: {cause}")))
        })
    }

    fn output(&mut self, path: &Path) -> Result<&mut Output> {
        let found = self.positions.get(path).map(|&position| &mut self.files[position]);
        found.ok_or_else(|| Error::file(path, "it is not among the outputs that were checked"))
    }
}

fn length_of(path: &Path) -> Option<u64> {
    Some(fs::metadata(path).ok()?.len())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn with_prj(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let unpacked = if extension(path) == "gz" { path.with_extension("") } else { path.to_owned() };
    let prj = matches!(extension(&unpacked).as_str(), "asc" | "shp").then(|| unpacked.with_extension("prj"));
    std::iter::once(path.to_owned()).chain(prj)
}

/// The file that a path stands for, if it can be written.
fn writable(path: &Path) -> Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    let target = match (fs::metadata(path), path.file_name()) {
        (Ok(found), _) if found.is_file() => {
            check_replaceable(path)?;
            path.canonicalize()?
        }
        (Ok(found), _) if !found.is_dir() => refuse!("it is a device or a pipe, not a file"),
        (Ok(_), _) | (_, None) => refuse!("it is a folder (directory), not a file"),
        _ if names_folder => refuse!("it names a folder (directory), not a file"),
        _ if !folder.is_dir() => refuse!("the folder (directory) {} does not exist", folder.display()),
        _ if path.is_symlink() => refuse!("it is a link to a file that does not exist"),
        (Err(cause), _) if cause.kind() != io::ErrorKind::NotFound => return Err(cause.into()),
        (_, Some(name)) => folder.canonicalize()?.join(name),
    };
    if let Err(cause) = temporary_for(&target) {
        refuse!("its folder cannot be written: {}", cause.kind());
    }
    Ok(target)
}

#[cfg(not(windows))]
fn check_replaceable(path: &Path) -> Result<()> {
    File::options().append(true).open(path)?;
    Ok(())
}

/// A program that has a file open, as a GIS does, may let others write to it and yet not replace it.
#[cfg(windows)]
fn check_replaceable(path: &Path) -> Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_APPEND_DATA: u32 = 0x4;
    const DELETE: u32 = 0x1_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match File::options().access_mode(FILE_APPEND_DATA | DELETE).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            refuse!("another program has it open; close it there, or write to another name")
        }
        opened => Ok(opened.map(drop)?),
    }
}

/// Windows and macOS take names that differ only in letter case as one.
fn as_compared(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path.to_owned() }
}

fn temporary_for(target: &Path) -> io::Result<NamedTempFile> {
    // Made as any new file is, so that it has the usual mode and not a private one.
    let create = |path: &Path| {
        temporaries::add(path);
        File::create_new(path)
    };
    tempfile::Builder::new().prefix(".landbridge-").make_in(target.parent().unwrap_or(target), create)
}
