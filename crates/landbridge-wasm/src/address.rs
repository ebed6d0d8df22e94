//! A board as text that an address can hold: its JSON, deflated, in base 64. zlib's checksum catches damage.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use landbridge_study::{Error, Result};

use crate::board::{Board, MAX_SIDE};

/// More than the JSON of any board, at 64 bytes a cell.
const MAX_JSON_BYTES: u64 = (64 * MAX_SIDE * MAX_SIDE) as u64;

pub fn encode(board: &Board) -> Result<String> {
    let mut deflater = ZlibEncoder::new(Vec::new(), Compression::default());
    deflater.write_all(&serde_json::to_vec(board).map_err(std::io::Error::from)?)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(deflater.finish()?))
}

pub fn decode(code: &str) -> Result<Board> {
    let damaged = "the grid in this address is damaged, perhaps cut short when it was copied";
    inflate(code).and_then(|json| Board::parse(&json).ok()).ok_or_else(|| Error::Input(damaged.into()))
}

fn inflate(code: &str) -> Option<String> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(code).ok()?;
    let mut json = String::new();
    ZlibDecoder::new(&deflated[..]).take(MAX_JSON_BYTES).read_to_string(&mut json).ok()?;
    Some(json)
}
