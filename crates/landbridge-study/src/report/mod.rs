//! The forms in which a question reports its answer, and which every writer and front end can take.

mod account;
mod grid;
mod headings;
mod listing;
mod matrix;
mod names;
mod object;
mod pins;
mod survey;
mod table;
mod terms;
mod words;

pub(crate) use account::{Account, sentence};
pub use grid::Plane;
pub(crate) use grid::{Borrowed, Marks};
pub(crate) use matrix::Matrix;
pub(crate) use names::{has_names, names_of, page_of_places, with_ends};
pub use object::{Entry, Object};
pub(crate) use object::{List, number, pair};
pub(crate) use pins::{lettered, numbered};
pub(crate) use survey::Survey;
#[cfg(feature = "circuits")]
pub(crate) use survey::centre;
pub(crate) use table::{Geometry, Row, Table};
pub(crate) use terms::Terms;
pub(crate) use words::{SHOWN, count, no_land, no_path, no_path_for_client, no_room, some_of, why_no_path};
