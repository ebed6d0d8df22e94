//! Windows of files, and files on other grids.

use std::io::Read;

use fastrand::Rng;
use flate2::read::ZlibEncoder;
use landbridge::{Cell, Control, Layer, Shape};
use tiff_core::TagValue;

use super::tiff::{Image, tiff};
use super::{cells, open};
use crate::{Georef, RasterFile, ReadOptions, Resampling};

fn file(content: impl AsRef<[u8]>) -> RasterFile {
    RasterFile::from_bytes("grid", content.as_ref().to_vec(), &ReadOptions::default()).unwrap()
}

fn npy(dtype: &str, is_by_column: bool, data: &[u8]) -> Vec<u8> {
    let order = if is_by_column { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': (20, 40), }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes(), data].concat()
}

fn placed(image: Image) -> Image {
    let image = image.with(33550, TagValue::Double(vec![30.0, 20.0, 0.0]));
    let image = image.with(33922, TagValue::Double(vec![2.0, 1.0, 0.0, 500_075.0, 3_999_970.0, 0.0]));
    image.with(34735, TagValue::Short(vec![1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 32617]))
}

#[test]
fn a_window_holds_the_cells_of_the_whole_in_every_format() {
    let rng = &mut Rng::with_seed(1);
    let bytes: Vec<u8> = (0..1600).map(|_| rng.u8(0..9)).collect();
    let mut tiles: Vec<&[u8]> = bytes.chunks(256).take(6).collect();
    tiles[1] = &[];
    let spell = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(",").replace('3', "NA") + "\n";
    let files = [
        tiff([Image::new(20, 40, &tiles).short(322, 16).short(323, 16).nodata("4")]),
        tiff([Image::new(20, 40, &[&bytes[..1200], &bytes[1200..]]).short(278, 15).short(277, 2).short(338, 2)]),
        npy(">u2", false, &bytes),
        npy("<u2", true, &bytes),
        npy("|b1", false, &bytes[..800]),
        bytes[..800].chunks(40).map(spell).collect::<String>().into(),
    ];
    for content in files {
        let whole = open(content, "{header: false, row_labels: false}").unwrap();
        let all = cells(&whole);
        for _ in 0..30 {
            let [rows, cols] = [20, 40].map(|side| {
                let start = rng.usize(0..side);
                start..rng.usize(start + 1..=side)
            });
            let cut = |row: &str| Vec::from_iter(row.split(' '))[cols.clone()].join(" ");
            let right = Vec::from_iter(all.split('/').map(cut))[rows.clone()].join("/");
            assert_eq!(cells(&whole.file().window(rows, cols).unwrap()), right);
        }
        assert!(whole.file().window(0..21, 0..1).is_err() && whole.file().window(0..1, 5..5).is_err());
    }
}

#[test]
fn a_window_moves_the_georeference_its_tags_and_the_ends() {
    let window = file(tiff([placed(Image::new(3, 4, &[&[0; 12]]))])).window(2..3, 1..4).unwrap();
    let right = [500_030.0, 30.0, 0.0, 3_999_960.0, 0.0, -20.0];
    let georef = window.georef().unwrap();
    assert_eq!((georef.transform(), Georef::from_tags(georef.tags()).unwrap().transform()), (right, right));
    let maze = file("S..\n..E\n").window(1..2, 1..3).unwrap();
    assert_eq!((maze.start(), maze.target()), (None, Some(Cell::new(0, 1))));
}

#[test]
fn only_the_needed_tiles_of_a_file_past_the_limit_are_decoded() {
    // Every tile but one is damaged.
    let (side, tile) = (70_000, 1024);
    let mut good = Vec::new();
    ZlibEncoder::new(&vec![7; tile * tile][..], Default::default()).read_to_end(&mut good).unwrap();
    let damaged = vec![1; good.len()];
    let mut out = std::io::Cursor::new(Vec::new());
    let mut writer = tiff_writer::TiffWriter::new(&mut out, Default::default()).unwrap();
    let image = tiff_writer::ImageBuilder::new(side, side).sample_type::<u8>().tiles(tile as u32, tile as u32);
    let image = image.compression(tiff_core::Compression::Deflate);
    let image = image.tag(tiff_core::Tag::new(33550, TagValue::Double(vec![1.0, 1.0, 0.0])));
    let image = writer.add_image(image.tag(tiff_core::Tag::new(33922, TagValue::Double(vec![0.0; 6])))).unwrap();
    for number in 0..69 * 69 {
        writer.write_block_raw(&image, number, if number == 69 * 68 + 60 { &good } else { &damaged }).unwrap();
    }
    writer.finish().unwrap();
    let huge = file(out.into_inner());
    let (top, left) = (68 * tile, 60 * tile);
    assert_eq!(cells(&huge.window(top..top + 1, left..left + 2).unwrap()), "7 7");
    assert!(huge.window(top..top + 1, left - 1..left + 2).unwrap().read(0..1).is_err());
    let onto = Georef::new([left as f64 + 9.0, 5.0, 0.0, -(top as f64) - 9.0, 0.0, -5.0], None).unwrap();
    let warped = huge.warp(Shape::new(1, 2).unwrap(), &onto, Resampling::Mean, &Control::default());
    assert_eq!(cells(&warped.unwrap()), "7 7");
    let refusal = huge.whole().unwrap_err().to_string();
    assert!(refusal.contains("limit") && refusal.contains("--clip"), "{refusal}");
}

#[test]
fn a_warp_says_when_the_file_misses_the_grid_or_has_no_place() {
    let warp = |content: &[u8], west: f64| {
        let onto = Georef::new([west, 30.0, 0.0, 4e6, 0.0, -20.0], "EPSG:32617".parse().ok()).unwrap();
        file(content).warp(Shape::new(1, 2).unwrap(), &onto, Resampling::Nearest, &Control::default())
    };
    let layer = tiff([placed(Image::new(1, 2, &[&[5, 6]]))]);
    let [near, far] = [500_030.0, 600_000.0].map(|west| warp(&layer, west).unwrap());
    assert_eq!((cells(&near), near.notes().len()), ("6 _".to_owned(), 0));
    assert_eq!(cells(&far), "_ _");
    assert!(far.notes()[0].starts_with("grid: it lies wholly off the grid"));
    let bare = warp(b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 3999980\ncellsize 30\n8", 0.0).unwrap();
    assert!(cells(&bare) == "8 _" && bare.notes()[0].contains("no coordinate system"));
    assert!(warp(b"5 7", 0.0).unwrap_err().to_string().starts_with("grid: it has no map coordinates"));
}
