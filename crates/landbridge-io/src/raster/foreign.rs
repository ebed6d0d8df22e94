//! Raster formats of other GIS programs, which are refused by name. Several are text, and would read as a wrong grid.

use super::Origin;
use crate::Result;
use crate::error::refuse;

/// How each starts, in any letter case, and what it is.
const BY_START: [(&[u8], &str); 27] = [
    (b"\x89HDF", "an HDF5 or NetCDF file"),
    (b"\x0E\x03\x13\x01", "an HDF4 file"),
    (b"CDF\x01", "a NetCDF file"),
    (b"CDF\x02", "a NetCDF file"),
    (b"CDF\x05", "a NetCDF file"),
    (b"GRIB\0", "a GRIB file"),
    (b"\0\0\0\x0CjP  ", "a JPEG 2000 picture"),
    (b"\xFF\x4F\xFF\x51", "a JPEG 2000 picture"),
    (b"SQLite format", "a GeoPackage or another database"),
    (b"EHFA_HEADER", "an ERDAS .img raster"),
    (b"<VRTDataset", "a GDAL virtual raster"),
    (b"<PAMDataset", "the .aux.xml beside a raster"),
    (b"DSAA\n", "a Surfer grid"),
    (b"DSAA\r", "a Surfer grid"),
    (b"DSAA ", "a Surfer grid"),
    (b"DSBB", "a Surfer grid"),
    (b"DSRB", "a Surfer grid"),
    (b"[general]", "the header of an R raster"),
    (b"[georeference]", "the header of an R raster"),
    (b"[Ilwis]", "the header of an ILWIS raster"),
    (b"ENVI\n", "the header of an ENVI raster"),
    (b"ENVI\r", "the header of an ENVI raster"),
    (b"file format : IDRISI", "the header of an Idrisi raster"),
    (b"DatasetHeader Begin", "the header of an ER Mapper raster"),
    (b"GRID1.2\0", "part of an Arc/Info binary grid"),
    (b"RUU CROSS SYSTEM", "a PCRaster map"),
    (b"PCIDSK  ", "a PCI Geomatica raster"),
];
/// The words that start two lines of its header, and what it is.
const BY_KEYS: [([&str; 2], &str); 7] = [
    (["north:", "south:"], "a GRASS ASCII grid"),
    (["position_xmin", "cellcount_x"], "the header of a SAGA grid"),
    (["nrows", "nbits"], "the header of an ESRI .bil raster"),
    (["nrows", "ulxmap"], "the header of an ESRI .bil raster"),
    (["nrows", "byteorder"], "the header of an ESRI .flt or .bil raster"),
    (["#points", "#rows"], "a Geosoft .gxf grid"),
    (["begin_of_head", "model name"], "an ISG geoid grid"),
];
/// Files of bare numbers, which only their names give away.
const BY_EXTENSION: [(&str, &str); 10] = [
    ("gri", "the data of an R raster"),
    ("sdat", "a SAGA grid"),
    ("rst", "an Idrisi raster"),
    ("flt", "an ESRI .flt raster"),
    ("bil", "an ESRI or ENVI raster"),
    ("bip", "an ESRI or ENVI raster"),
    ("bsq", "an ESRI or ENVI raster"),
    ("hgt", "an SRTM tile"),
    ("adf", "part of an Arc/Info binary grid"),
    ("ecw", "an ECW picture"),
];
/// A header is within this many bytes of the start.
const HEAD: usize = 2048;

pub(super) fn refuse_raster(bytes: &[u8], origin: &Origin) -> Result<()> {
    if crate::source::Binary::of(bytes).is_some() {
        return Ok(());
    }
    let head = &bytes[..bytes.len().min(HEAD)];
    let head = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    let starts = |bytes: &[u8], start: &[u8]| bytes.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let has_key = |key: &str| head.split(|&byte| byte == b'\n').any(|line| starts(line.trim_ascii(), key.as_bytes()));
    let is_zmap = || has_key("@") && head.split(|&byte| byte == b',').any(|field| field.trim_ascii() == b"GRID");
    let by_start = BY_START.iter().find(|(start, _)| starts(head, start)).map(|&(_, what)| what);
    let by_keys = || BY_KEYS.iter().find(|(keys, _)| keys.iter().all(|key| has_key(key))).map(|&(_, what)| what);
    let by_name = || {
        let is_binary = || head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        BY_EXTENSION.iter().find(|(extension, _)| origin.has_extension(extension) && is_binary()).map(|&(_, what)| what)
    };
    match by_start.or_else(by_keys).or_else(by_name).or_else(|| is_zmap().then_some("a ZMap grid")) {
        Some(what) => refuse!("this is {what}; convert the raster to GeoTIFF, as with gdal_translate"),
        None => Ok(()),
    }
}
