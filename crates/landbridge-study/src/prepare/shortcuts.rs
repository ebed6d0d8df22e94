//! The option that gives one-way jumps.

use std::path::PathBuf;

use landbridge::Shortcut;
use serde::{Deserialize, Serialize};

/// Where the shortcuts come from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shortcuts {
    /// A file of them. A [`Map`](crate::Map) replaces it with its rows, so a saved answer does not need it.
    File(PathBuf),
    /// The row and the column of each end, and the cost.
    Rows(Vec<(usize, usize, usize, usize, f64)>),
}

impl Shortcuts {
    pub(super) fn listing(shortcuts: &[Shortcut]) -> Self {
        Self::Rows(shortcuts.iter().map(|it| (it.from.row, it.from.col, it.to.row, it.to.col, it.cost)).collect())
    }

    /// There are none until a file has been read.
    pub(super) fn each(&self) -> impl Iterator<Item = Shortcut> {
        let rows = if let Self::Rows(rows) = self { &rows[..] } else { &[] };
        rows.iter().map(|&(row, col, to_row, to_col, cost)| Shortcut::new((row, col), (to_row, to_col), cost))
    }
}
