use std::collections::BTreeMap;

use landbridge::Layer;
use tiff_core::{ByteOrder, TagValue};

use super::{all_refused, cells, open, reads_with};
use crate::{Raster, ReadOptions};

/// An image of bytes in strips, until other tags say otherwise. An empty block is absent.
pub(super) struct Image<'a> {
    tags: BTreeMap<u16, TagValue>,
    blocks: &'a [&'a [u8]],
}

impl<'a> Image<'a> {
    pub fn new(rows: u32, cols: u32, blocks: &'a [&'a [u8]]) -> Self {
        let tags = [(256, TagValue::Long(vec![cols])), (257, TagValue::Long(vec![rows]))].into();
        Self { tags, blocks }.short(258, 8).short(262, 1)
    }

    pub fn with(mut self, code: u16, value: TagValue) -> Self {
        self.tags.insert(code, value);
        self
    }

    pub fn short(self, code: u16, value: u16) -> Self {
        self.with(code, TagValue::Short(vec![value]))
    }

    pub fn nodata(self, text: &str) -> Self {
        self.with(42113, TagValue::Ascii(text.to_owned()))
    }
}

/// A little-endian TIFF with the blocks last, so that cutting it short leaves its header whole.
pub(super) fn tiff<const N: usize>(images: [Image; N]) -> Vec<u8> {
    const ROOM: usize = 400;
    let mut head = b"II*\0\x08\0\0\0".to_vec();
    let mut data = Vec::new();
    let mut store = |bytes: &[u8]| {
        data.extend(bytes);
        (8 + N * ROOM + data.len() - bytes.len()) as u32
    };
    let mut blocks_at = 8 + N * ROOM + 1000;
    for (number, image) in images.iter().enumerate() {
        let offsets = image.blocks.iter().map(|block| {
            blocks_at += block.len();
            if block.is_empty() { 0 } else { (blocks_at - block.len()) as u32 }
        });
        let mut tags = image.tags.clone();
        let tiled = image.tags.contains_key(&322);
        tags.insert(if tiled { 324 } else { 273 }, TagValue::Long(offsets.collect()));
        tags.insert(
            if tiled { 325 } else { 279 },
            TagValue::Long(image.blocks.iter().map(|b| b.len() as u32).collect()),
        );
        head.extend((tags.len() as u16).to_le_bytes());
        for (code, value) in tags {
            let mut bytes = value.encode(ByteOrder::LittleEndian);
            if bytes.len() > 4 {
                bytes = store(&bytes).to_le_bytes().into();
            }
            bytes.resize(4, 0);
            head.extend([code.to_le_bytes(), value.tag_type().to_code().to_le_bytes()].concat());
            head.extend((value.count() as u32).to_le_bytes().into_iter().chain(bytes));
        }
        let next = 8 + (number + 1) * ROOM;
        head.extend(if number + 1 < N { next as u32 } else { 0 }.to_le_bytes());
        head.resize(next, 0);
    }
    data.resize(1000, 0);
    [head, data].into_iter().chain(images.iter().map(|image| image.blocks.concat())).flatten().collect()
}

#[test]
fn absent_blocks_are_nodata_or_zero() {
    let strips = || Image::new(3, 2, &[&[], &[1, 2]]).short(278, 2);
    reads_with("{}", tiff([strips()]), "0 0/0 0/1 2");
    reads_with("{}", tiff([strips().nodata("255")]), "_ _/_ _/1 2");
    let tiles = Image::new(17, 17, &[&[1; 256], &[], &[], &[2; 256]]).short(322, 16).short(323, 16).nodata("9");
    let expected = format!("{}{}2", format!("{}_/", "1 ".repeat(16)).repeat(16), "_ ".repeat(16));
    reads_with("{}", tiff([tiles]), &expected);
}

#[test]
fn bands_are_interleaved_or_apart() {
    let pixels = tiff([Image::new(1, 2, &[&[1, 2, 3, 4]]).short(277, 2)]);
    reads_with("{band: 2}", &pixels, "2 4");
    let planes = tiff([Image::new(1, 2, &[&[1, 2], &[]]).short(277, 2).short(284, 2).nodata("7")]);
    reads_with("{}", &planes, "1 2");
    reads_with("{band: 2}", &planes, "_ _");
}

#[test]
fn a_mask_lies_inside_or_beside() {
    let image = || Image::new(2, 2, &[&[5, 6, 7, 8]]);
    let mask = || Image::new(2, 2, &[&[0x80, 0x40]]).short(258, 1);
    let overview = Image::new(1, 1, &[&[0]]).with(254, TagValue::Long(vec![5]));
    reads_with("{}", tiff([image(), overview, mask().short(262, 4).with(254, TagValue::Long(vec![4]))]), "5 _/_ 8");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tif"), tiff([image()])).unwrap();
    std::fs::write(folder.path().join("a.tif.msk"), tiff([mask()])).unwrap();
    assert_eq!(cells(&Raster::open(folder.path().join("a.tif"), &ReadOptions::default()).unwrap()), "5 _/_ 8");
}

#[test]
fn a_rounded_nodata_value_finds_its_cells() {
    let block = [f32::MIN, 1.5].map(f32::to_le_bytes).concat();
    for nodata in ["-3.402823e+38", "-3.40282347e+38", "-3.4028235e38"] {
        reads_with("{}", tiff([Image::new(1, 2, &[&block]).short(258, 32).short(339, 3).nodata(nodata)]), "_ 1.5");
    }
}

#[test]
fn half_floats_are_widened() {
    reads_with("{}", tiff([Image::new(1, 2, &[&[0, 0x3e, 0, 0xc0]]).short(258, 16).short(339, 3)]), "1.5 -2");
}

#[test]
fn tags_place_the_raster() {
    let image = Image::new(4, 1, &[&[1, 2], &[3, 4]]).short(278, 2);
    let image = image.with(33550, TagValue::Double(vec![30.0, 20.0, 0.0]));
    let image = image.with(33922, TagValue::Double(vec![0.0, 0.0, 0.0, 500.0, 900.0, 0.0]));
    let keys = TagValue::Short(vec![1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32617]);
    let raster = open(tiff([image.with(34735, keys)]), "{}").unwrap();
    let georef = raster.georef().unwrap();
    assert_eq!((georef.transform(), georef.epsg()), ([500.0, 30.0, 0.0, 900.0, 0.0, -20.0], Some(32617)));
    assert_eq!(raster.block_rows(), 2);
}

#[test]
fn bad_files_are_refused_on_opening() {
    let whole = tiff([Image::new(2, 2, &[&[1, 2, 3, 4]])]);
    all_refused(&[
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (whole[..20].to_vec(), "cut short"),
        (tiff([Image::new(3_000_000, 3_000_000, &[&[1]])]), "limit"),
        (tiff([Image::new(60_000, 60_000, &[&[1; 99]]).short(259, 8)]), "promises more"),
        (tiff([Image::new(2, 2, &[&[1, 2, 3]])]), "promises more"),
        (tiff([Image::new(2, 2, &[&[1, 2]]).short(278, 1)]), "need 2 blocks"),
        (tiff([Image::new(1, 1, &[&[1]]).short(259, 34925)]), "compression, LZMA"),
        (tiff([Image::new(1, 1, &[&[1]]).nodata("ice")]), "\"ice\""),
    ]);
}

#[test]
fn a_damaged_block_names_the_file_when_it_is_read() {
    let raster = open(tiff([Image::new(1, 2, &[&[1, 2, 3]]).short(259, 8)]), "{}").unwrap();
    assert!(raster.read(0..1).unwrap_err().to_string().starts_with("grid: the TIFF is damaged"));
}

#[test]
fn the_largest_real_is_nodata_however_it_is_rounded() {
    let values = [f64::MIN, 2.0].map(f64::to_le_bytes).concat();
    let blocks = [&values[..]];
    let image = Image::new(1, 2, &blocks).short(258, 64).short(339, 3).nodata("-1.79769313486232E+308");
    reads_with("{}", tiff([image]), "_ 2");
}
