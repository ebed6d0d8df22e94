//! What every front end shares, so that options, places and answers mean the same in all of them.
//!
//! [`Options`] and a raster make a [`Map`]. A map is read once into a [`Study`]. A study takes any number of
//! [`Question`]s, and gives an [`Answer`] to each, which tells, draws and writes itself.
//!
//! Only the modules `disk` and `jobs`, behind the feature `disk`, touch a file system.
//!
//! This crate serves the front ends and changes with them. Rust programs use `landbridge`, `landbridge-io` and
//! `landbridge-view`, whose interfaces are kept.

mod answer;
mod ask;
#[cfg(feature = "disk")]
pub mod disk;
mod facts;
mod info;
#[cfg(all(feature = "circuits", feature = "disk"))]
pub mod jobs;
mod lesson;
mod places;
mod prepare;
pub mod questions;
mod report;
mod saved;
mod scene;
mod write;

pub use answer::Answer;
pub use ask::Routers;
pub use facts::Facts;
pub use info::info;
pub use landbridge_io::{Error, Result};
pub use landbridge_view::Method;
pub use places::{Naming, Where, blocked_notes, locate_on_grid, pack_runs};
pub use prepare::{
    Costs, Editor, Features, Files, Heights, Held, Holdings, Length, Map, Moment, NoFiles, Options, Shortcuts, Source,
    Study, Window, description, is_box,
};
pub use questions::Question;
pub use report::{Entry, Object, Plane};
pub use saved::{Saved, Verification};
pub use write::{Format, Provenance, write_json};

/// Returns an error with the parts of a [`landbridge::message!`].
macro_rules! refuse {
    ($($parts:tt)*) => { return Err($crate::Error::from(landbridge::message!($($parts)*))) };
}
use refuse;
