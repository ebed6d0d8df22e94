//! Values that are not stored as they are meant: scaled, hidden, gzipped, oddly spelled, or in another program's format.

use std::io::Write;

use flate2::write::GzEncoder;
use tiff_core::TagValue;

use super::tiff::{Image, tiff};
use super::{all_read_as, all_refused, cells, open, reads_with, settings};
use crate::Raster;

fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Opens the first of some files in one folder.
fn open_among(files: &[(&str, &[u8])], options: &str) -> Raster {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, content)| std::fs::write(folder.path().join(name), content).unwrap());
    Raster::open(folder.path().join(files[0].0), &settings(options)).unwrap()
}

#[test]
fn scale_and_offset_are_applied_after_nodata_or_else_noted() {
    let items = r#"<GDALMetadata><Item name="OFFSET" sample="1" role="offset">2</Item>
        <Item name="SCALE" sample="1" role="scale">0.5</Item></GDALMetadata>"#;
    let image = Image::new(1, 3, &[&[9, 2, 9, 3, 9, 8]]).short(277, 2).nodata("3");
    let file = tiff([image.with(42112, TagValue::Ascii(items.to_owned()))]);
    reads_with("{band: 2, unscale: true}", &file, "3 _ 6");
    reads_with("{band: 2}", &file, "2 _ 8");
    reads_with("{unscale: true}", &file, "9 9 9");
    let notes = |options| open(&file, options).unwrap().notes().concat();
    assert!(notes("{band: 2}").contains("--unscale"));
    assert_eq!(notes("{}") + &notes("{band: 2, unscale: true}"), "");

    let pam =
        |band| format!(r#"<PAMDataset><PAMRasterBand band="{band}"><Scale>10</Scale></PAMRasterBand></PAMDataset>"#);
    let overridden = open_among(&[("a.tif", &file), ("a.tif.aux.xml", pam(2).as_bytes())], "{band: 2, unscale: true}");
    assert_eq!(cells(&overridden), "20 _ 80");
    let text =
        open_among(&[("a.asc", b"ncols 2\nnrows 1\n4 5"), ("a.asc.aux.xml", pam(1).as_bytes())], "{unscale: true}");
    assert_eq!(cells(&text), "40 50");
}

#[test]
fn alpha_hides_cells_where_gdal_lets_it() {
    let grey = |extra| Image::new(1, 3, &[&[5, 0, 6, 7, 8, 255]]).short(277, 2).short(338, extra);
    reads_with("{}", tiff([grey(2)]), "_ 6 8");
    reads_with("{}", tiff([grey(1)]), "_ 6 8");
    reads_with("{}", tiff([grey(0)]), "5 6 8");
    reads_with("{band: 2}", tiff([grey(2)]), "0 7 255");
    reads_with("{}", tiff([grey(2).nodata("6")]), "5 _ 8");
    let colour = Image::new(1, 2, &[&[1, 2, 3, 0, 4, 5, 6, 9]]).short(277, 4).short(262, 2).short(338, 2);
    reads_with("{band: 3}", tiff([colour]), "_ 6");
}

#[test]
fn a_vast_nodata_value_stands_for_all_on_its_side() {
    let block = [f32::MIN, -3.4e38, 3.4e38, -3.3e38].map(f32::to_le_bytes).concat();
    let blocks = [&block[..]];
    let valid = |file: &[u8]| open(file, "{}").unwrap().summary(&Default::default()).unwrap().valid_cells;
    for (nodata, right) in [("-3.4e38", 2), ("-3.4028235e38", 2), ("-1e300", 2), ("3.40282e38", 3), ("-9999", 4)] {
        assert_eq!(valid(&tiff([Image::new(1, 4, &blocks).short(258, 32).short(339, 3).nodata(nodata)])), right);
        let text = format!("ncols 4\nnrows 1\nnodata_value {nodata}\n-3.4028235e38 -3.4e38 3.4e38 -3.3e38");
        assert_eq!(valid(text.as_bytes()), right, "{nodata}");
    }
}

#[test]
fn nan_and_infinity_as_c_libraries_print_them() {
    for word in ["-1.#INF", "1.#INF00", "-1.#IND", "1.#QNAN0e+000", "1.#J", "1.#SNAN", "-nan(ind)", "NaN(snan)"] {
        let files = [
            format!("ncols 2\nnrows 2\nNODATA_value {word}\n{word} 1.5\n2 {word}"),
            format!("ncols 2\nnrows 2\nNODATA_value -9999\n{word} 1.5\n2 {word}"),
            format!("{word},1.5\n2,{word}"),
        ];
        all_read_as("_ 1.5/2 _", &files.each_ref().map(String::as_str));
    }
    all_refused(&[("ncols 2\nnrows 1\n1 1.#X", "not a number")]);
}

#[test]
fn keys_give_the_system_and_a_world_file_the_place() {
    let keys = TagValue::Short(vec![1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32617]);
    let file = tiff([Image::new(1, 1, &[&[1]]).with(34735, keys)]);
    let pam = b"<PAMDataset><GeoTransform>0, 30, 0, 60, 0, -30</GeoTransform></PAMDataset>";
    for beside in [("a.tfw", &b"30\n0\n0\n-30\n15\n45\n"[..]), ("a.tif.aux.xml", pam)] {
        let raster = open_among(&[("a.tif", &file), beside], "{}");
        let georef = raster.georef().unwrap();
        assert_eq!((georef.transform(), georef.epsg()), ([0.0, 30.0, 0.0, 60.0, 0.0, -30.0], Some(32617)));
    }
}

#[test]
fn a_gzipped_raster_reads_as_it_would_unpacked() {
    reads_with("{}", [gzip("5,7\n"), gzip("8,4\n")].concat(), "5 7/8 4");
    assert_eq!(cells(&open_among(&[("a.csv.gz", &gzip("41\n82\n"))], "{}")), "41/82");
    let grid = gzip("ncols 1\nnrows 1\ncellsize 1\n5");
    assert_eq!(open_among(&[("a.asc.gz", &grid), ("a.prj", b"EPSG:4326")], "{}").georef().unwrap().epsg(), Some(4326));
    reads_with("{}", gzip(format!("5 7{}\n8 4", " ".repeat(100_000))), "5 7/8 4");
    let whole = gzip("5,7\n8,4\n");
    all_refused(&[
        (&whole[..whole.len() - 4], "cut short"),
        (&gzip("0 ".repeat(600_000)), "limit"),
        (&gzip(&whole), "gzip"),
    ]);
}

#[test]
fn other_programs_grids_are_refused_by_name() {
    let files = [
        ("DSAA\r\n2 2\r\n0 1\r\n0 1\r\n5 9\r\n5 6\r\n8 9\r\n", "Surfer"),
        ("DSRB\x04\0\0\0", "Surfer"),
        ("[general]\ncreator=R\n[georeference]\nnrows=1\nncols=1\n", "R raster"),
        ("proj: 1\nNorth: 2\nSouth: 0\neast: 2\nwest: 0\nrows: 1\ncols: 2\n5 6\n", "GRASS"),
        ("ncols 1\nnrows 1\ncellsize 1\nbyteorder LSBFIRST\n", ".flt"),
        ("NAME\t= a\nPOSITION_XMIN\t= 0\nCELLCOUNT_X\t= 2\n", "SAGA"),
        ("!\n@GRID FILE, GRID, 4\n20, 1E+30, , 7, 1\n2, 2, 0, 1, 0, 1\n", "ZMap"),
    ];
    all_refused(&files);
    all_refused(&files.map(|(file, _)| (file, "to GeoTIFF")));
    let bare = Raster::from_bytes("a.gri", b"\x01\x02".to_vec(), &settings("{}"));
    assert!(bare.unwrap_err().to_string().contains("to GeoTIFF"));
}
