//! What the playground's page calls. Arguments and results are JSON, which `web/engine.d.ts` describes.
//!
//! The page holds a board, and passes it whole with each call. An error's message is for the user.

mod address;
mod board;
mod outcome;
mod puzzle;
mod random;
mod reading;
mod spelling;
#[cfg(test)]
mod tests;

use board::Board;
use landbridge_study::{Error, Method, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

type Reply<T = String> = std::result::Result<T, JsError>;

/// The colours of landbridge's pages, and the limits that the page states.
#[wasm_bindgen]
pub fn constants() -> Reply {
    let colours = landbridge_view::ColourPayload::default();
    reply(|| Ok(json!({"colours": colours, "maxSide": board::MAX_SIDE, "maxFileBytes": reading::MAX_FILE_BYTES})))
}

/// Answers a board's question. `effort` is the work to spend on joining more than three patches.
#[wasm_bindgen]
pub fn solve(board: &str, effort: u32) -> Reply {
    reply(|| outcome::solve(&Board::parse(board)?, effort))
}

/// The page that steps through the plain or the fast method.
#[wasm_bindgen]
pub fn lesson(board: &str, plain: bool, effort: u32) -> Reply {
    let method = if plain { Method::Plain } else { Method::Fast };
    Board::parse(board).and_then(|board| outcome::lesson(&board, method, effort)).map_err(thrown)
}

/// The board in a file or in pasted text, with notes on how it was read.
#[wasm_bindgen]
pub fn read(name: &str, bytes: Vec<u8>, options: &str) -> Reply {
    let read = reading::read(name, bytes, from_json(options).map_err(thrown)?);
    let read = read.map_err(|error| JsError::new(&spelling::for_reading(&error.message())))?;
    reply(|| Ok(read))
}

/// A board of the same size and question as this one, with cells drawn from a seed.
#[wasm_bindgen]
pub fn randomise(board: &str, seed: u32) -> Reply {
    reply(|| Ok(random::randomise(Board::parse(board)?, seed.into())))
}

/// A board as text for an address.
#[wasm_bindgen]
pub fn encode(board: &str) -> Reply {
    Board::parse(board).and_then(|board| address::encode(&board)).map_err(thrown)
}

/// The board in such a text.
#[wasm_bindgen]
pub fn decode(code: &str) -> Reply {
    reply(|| address::decode(code))
}

/// A board that the user is solving. Marks are a list of cells, the oldest first.
#[wasm_bindgen]
pub struct Puzzle(puzzle::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    /// Solves the board, to have an answer to compare with.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, effort: u32) -> Reply<Self> {
        Board::parse(board).and_then(|board| puzzle::Puzzle::new(board, effort)).map(Self).map_err(thrown)
    }

    /// Whether the marks work, what they cost, and whether less would do.
    pub fn judge(&self, marks: &str) -> Reply {
        reply(|| self.0.judge(&board::cells(from_json(marks)?)))
    }

    /// The next hint.
    pub fn hint(&mut self, marks: &str) -> Reply {
        reply(|| self.0.hint(&board::cells(from_json(marks)?)))
    }
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| Error::Input(cause.to_string()))
}

fn reply<T: Serialize>(work: impl FnOnce() -> Result<T>) -> Reply {
    Ok(serde_json::to_string(&work().map_err(thrown)?)?)
}

fn thrown(error: Error) -> JsError {
    JsError::new(&spelling::sentences(&error.message()))
}

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err(landbridge_study::Error::Input(format!($($message)*))) };
}
use refuse;
