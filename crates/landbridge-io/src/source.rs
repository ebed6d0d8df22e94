//! A file's bytes, and what their start shows them to be.

use std::fs::File;
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use crate::Result;
use crate::error::refuse;
use crate::memory::Budget;

/// Below this size a plain read is quicker than a map.
pub(crate) const SMALLEST_MAPPED: u64 = if cfg!(test) { 200 } else { 1 << 20 };

pub(crate) enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    /// Maps a large file. A small one, or a pipe, is read.
    #[allow(unsafe_code)]
    pub fn open(path: &Path, budget: Budget) -> Result<Self> {
        if path.is_dir() {
            refuse!("this is a folder, not a file");
        }
        let file = File::open(path)?;
        if file.metadata()?.len() >= SMALLEST_MAPPED {
            // SAFETY: the map is only read, and any bytes are valid in it. As with every mapped file, no other program
            // may rewrite it meanwhile. A copy would put a billion-cell file on the heap beside its cached pages.
            return Ok(Self::Mapped(unsafe { Mmap::map(&file) }?));
        }
        let mut bytes = Vec::new();
        budget.read(file, &mut bytes)?;
        Ok(Self::Owned(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}

/// The formats that are read and are not text.
pub(crate) enum Binary {
    Tiff,
    Png,
    Npy,
}

impl Binary {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            _ => None,
        }
    }
}

/// Files that people bring by mistake: how each starts, what it is, and what to do.
const NOT_READ: [(&[u8], &str, &str); 9] = [
    (b"PK\x03\x04", "a ZIP archive, such as an .xlsx, .ods or .npz file", "save it as CSV or .npy, or unpack it"),
    (b"\xD0\xCF\x11\xE0", "an .xls workbook or another Office file", "save it as CSV"),
    (b"\x1F\x8B", "compressed with gzip", "unpack it"),
    (b"\xFF\xD8\xFF", "a JPEG picture, whose values are not exact", "save the original as PNG"),
    (b"GIF8", "a GIF picture", "save it as PNG"),
    (b"RIFF", "a WebP picture or another RIFF file", "save it as PNG"),
    (b"%PDF", "a PDF document", "save the grid as GeoTIFF or PNG"),
    (b"SQLite format", "a GeoPackage or another database", "save it as GeoTIFF or CSV"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
];

/// Refuses a file of a known kind that is not read, saying what it is.
pub(crate) fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    if let Some((_, what, remedy)) = NOT_READ.iter().find(|(start, ..)| bytes.starts_with(start)) {
        refuse!("this is {what}; {remedy}");
    }
    if bytes.starts_with(b"BM") && bytes.get(6..10) == Some(&[0; 4]) {
        refuse!("this is a BMP picture; save it as PNG");
    }
    Ok(())
}
