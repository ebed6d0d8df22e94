//! Gzipped rasters.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use crate::error::refuse;
use crate::memory::Budget;
use crate::{Error, Result};

/// The most bytes that a file may unpack to.
const LIMIT: u64 = if cfg!(test) { 1 << 20 } else { 1 << 31 };
/// Up to this size it is unpacked once. A larger file is measured before any more of it is kept.
const KEPT_UNMEASURED: u64 = LIMIT / 16;

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1F\x8B")
}

pub(super) fn unpack(packed: &[u8], budget: Budget) -> Result<Vec<u8>> {
    let damaged = |cause| Error::Input(format!("the gzip file is damaged or cut short ({cause})"));
    let mut bytes = Vec::new();
    let mut decoder = MultiGzDecoder::new(packed);
    budget.read((&mut decoder).take(KEPT_UNMEASURED), &mut bytes).map_err(|error| match error {
        Error::Io(cause) => damaged(cause),
        other => other,
    })?;
    let rest = io::copy(&mut decoder.take(LIMIT), &mut io::sink()).map_err(damaged)?;
    if rest == 0 {
        return Ok(bytes);
    }
    let length = bytes.len() as u64 + rest;
    if length > LIMIT {
        refuse!("it unpacks to more than the limit of {} MiB; unpack it, or convert it to GeoTIFF", LIMIT >> 20);
    }
    drop(bytes);
    let mut bytes = budget.zeroed(budget.length(length)?)?;
    MultiGzDecoder::new(packed).read_exact(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}
