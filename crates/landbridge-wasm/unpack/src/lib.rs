//! A small module that unpacks the engine's. LZMA packs that a quarter smaller than deflate, but browsers cannot read it.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The bytes in an `.lzma` stream, which is written in Z85 with `~` for `<`.
#[wasm_bindgen]
pub fn unpack(text: &str) -> Result<Vec<u8>, JsError> {
    let packed = z85::decode(text.replace('~', "<"))?;
    let mut bytes = Vec::new();
    LzmaReader::new_mem_limit(&packed[..], u32::MAX, None)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
