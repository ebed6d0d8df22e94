//! How a file is read.

use std::str::FromStr;

use landbridge::Setting;
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};

use crate::{Error, Resampling};

pub(crate) const BLANKS: Setting = Setting::new("blanks");
pub(crate) const CRS: Setting = Setting::new("crs");
pub(crate) const HEADER: Setting = Setting::new("header");
pub(crate) const ROW_LABELS: Setting = Setting::new("row_labels");
pub(crate) const TABLE_COLUMNS: Setting = Setting::new("table_columns");

/// The band to read, a memory budget, and the settings that settle a file which reads in two ways.
///
/// A setting left at `None` is told from the file. Messages name each by its flag: `row_labels` is `--row-labels`.
///
/// ```
/// use landbridge::Layer;
/// use landbridge_io::{Raster, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.header = Some(true);
/// assert_eq!(Raster::from_bytes("floes.csv", b"0,1,2\n1,0,1\n".to_vec(), &options)?.shape().rows(), 1);
/// # Ok::<(), landbridge_io::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The band, from 1. The first by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<usize>,
    /// The most bytes that reading may take. It belongs to a machine, so it is not saved.
    #[serde(skip)]
    pub max_memory: Option<u64>,
    /// Whether an error that names options is an [`Error::Setting`]. It is not saved.
    #[serde(skip)]
    pub typed_errors: bool,
    /// Whether characters are a maze's: `#` a barrier, `.` or a space water, `S` the start, and `E`, `G` or `T` the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<bool>,
    /// What characters mean, like `#=barrier,~=5,a=portal`. It adds to a maze's, or overrides them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legend: Option<String>,
    /// Whether a grid's first row names its columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// Whether a grid's first column names its rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_labels: Option<bool>,
    /// What stands between the values of a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<Separator>,
    /// The decimal mark of a file whose numbers, such as `1,500`, do not show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    /// What a grid's empty rows and empty outer columns are, dashes under its header, and a cost table's empty costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blanks: Option<Blanks>,
    /// What the outer keys of a JSON object from pandas stand for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orient: Option<Orient>,
    /// A cost table's two columns as `VALUE,COST`, each a name in its header or a number from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_columns: Option<String>,
    /// Whether to apply a raster's scale and offset, after its nodata is found. A raster that has them then gives
    /// `f64`, with NaN for missing cells. Otherwise it gives the numbers as stored, and a note.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unscale: bool,
    /// Whether a cost table is expected to hold conductances. Otherwise, one whose costs are in a column named `speed`,
    /// `conductance`, `permeability` or `suitability` is an error. Nothing is inverted here, and it is not saved.
    #[serde(skip)]
    pub conductance: bool,
}

impl Error {
    /// The error in the form that the options ask for.
    pub(crate) fn for_options(self, options: &ReadOptions) -> Self {
        if options.typed_errors { self } else { self.untyped() }
    }
}

/// What stands between the values of a row. It parses from its name in lower case, or from the character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Separator {
    /// `,`
    #[serde(alias = ",")]
    Comma,
    /// `;`
    #[serde(alias = ";")]
    Semicolon,
    /// One tab.
    #[serde(alias = "\t", alias = "\\t")]
    Tab,
    /// Any run of spaces and tabs.
    #[serde(alias = " ")]
    Space,
    /// `|`
    #[serde(alias = "|")]
    Pipe,
    /// Nothing: each character is a cell.
    None,
}

/// A decimal mark. The other of the two groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// `1.5`
    #[serde(alias = ".")]
    Point,
    /// `1,5`
    #[serde(alias = ",")]
    Comma,
}

/// What an empty row, an empty outer column or an empty cost is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blanks {
    /// Layout, which is left out.
    Skip,
    /// Missing values, which are barriers.
    Missing,
}

/// The `orient` that pandas' `to_json` was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Orient {
    /// Each outer key is a column. This is the default of pandas.
    Columns,
    /// Each outer key is a row.
    Index,
}

macro_rules! parse_by_name {
    ($($setting:ty),*) => {$(
        impl FromStr for $setting {
            type Err = Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                Self::deserialize(name.to_lowercase().into_deserializer())
                    .map_err(|cause: value::Error| Error::Input(cause.to_string()))
            }
        }
    )*};
}

parse_by_name!(Separator, Decimal, Blanks, Orient, Resampling);
