//! What a saved answer says, for its question to read.

use landbridge::Cell;
use landbridge::verify::{Proof, Verdict};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::asking::Asking;
use crate::{Error, Result};

/// It stands apart from [`Ask`](super::Ask), so that a program that verifies nothing holds none of it.
pub(crate) trait Verify {
    /// Checks what a saved answer says of this question.
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked>;
}

/// What a question's check found, and which keys it vouches for.
pub(crate) struct Checked {
    pub verdict: Verdict,
    pub keys: Vec<&'static str>,
    /// Whether the answer is proven the best, where the question seeks a best.
    pub is_best: Option<bool>,
}

impl Checked {
    pub fn new(verdict: Verdict, keys: &[&'static str]) -> Self {
        Self { verdict, keys: keys.to_vec(), is_best: None }
    }

    pub fn of_best(proof: Proof, keys: &[&'static str]) -> Self {
        match proof {
            Proof::Refuted(reason) => Self { is_best: Some(false), ..Self::new(Verdict::Invalid(reason), keys) },
            valid => Self { is_best: Some(valid == Proof::Proven), ..Self::new(Verdict::Valid, keys) },
        }
    }
}

/// The text of a saved answer, and what to call it.
pub(crate) struct Claims {
    pub name: String,
    pub text: String,
}

/// A row and a column, which may be off any grid.
pub(super) type ClaimedCell = [i64; 2];

impl Claims {
    /// The keys that `T` has.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text)
            .map_err(|cause| Error::file(&self.name, format!("this is not a saved answer: {cause}")))
    }
}

/// Reads a key that may be missing. A null is not taken for that, or it would pass unchecked.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Calls `check` with the cells, unless one of them could be on no grid.
pub(super) fn with_cells(
    claimed: impl IntoIterator<Item = ClaimedCell>,
    check: impl FnOnce(&[Cell]) -> Result<Verdict>,
) -> Result<Verdict> {
    to_cells(claimed).map_or_else(|reason| Ok(Verdict::Invalid(reason)), |cells| check(&cells))
}

/// The cells, or why one of them could be on no grid.
pub(super) fn to_cells(claimed: impl IntoIterator<Item = ClaimedCell>) -> Result<Vec<Cell>, String> {
    let to_cell = |[row, col]: ClaimedCell| match [row, col].map(usize::try_from) {
        [Ok(row), Ok(col)] => Ok(Cell::new(row, col)),
        _ => Err(format!("{row},{col} is off the grid")),
    };
    claimed.into_iter().map(to_cell).collect()
}
