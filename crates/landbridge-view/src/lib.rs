//! Pictures of [landbridge]'s answers, and replays of how they were found.
//!
//! | to get | call |
//! |---|---|
//! | an image of the answer on its map | [`png()`] |
//! | a page to pan and zoom | [`report`] |
//! | a small grid drawn in text | [`sketch()`] |
//! | a solver's steps in words | [`Recorder`], which ends as a [`Story`] |
//! | a page that replays those steps | [`steps_page`] |
//!
//! A [`Scene`] says what to draw in plain data, so nothing here knows a solver.
//!
//! ```
//! use landbridge::{Cell, Grid, Terrain};
//! use landbridge_view::{Overlay, Scene, sketch};
//!
//! let grid = Grid::from_rows(&[[1, 0, 1]])?;
//! let terrain = Terrain::new(&grid)?;
//! let cells = [Cell::new(0, 1)];
//! let mut scene = Scene::new(&grid, Some(&terrain));
//! scene.overlay = Overlay::Bridge(&cells);
//! assert_eq!(sketch(&scene).unwrap(), "# * #\n# land   . water   * bridge\n");
//! # Ok::<(), landbridge::Error>(())
//! ```

mod curve;
mod graph;
mod image;
mod map;
mod page;
mod scene;
mod sketch;
mod story;
mod table;
#[doc(hidden)]
pub mod words;

pub use curve::Curve;
pub use graph::{Graph, Link, Node};
pub use image::png;
#[doc(hidden)]
pub use image::{Plot, plot};
#[doc(hidden)]
pub use page::ColourPayload;
pub use page::{report, steps_page};
pub use scene::{KindNames, Overlay, Scene, Way};
pub use sketch::sketch;
pub use story::{Method, Question, Recorder, Step, Story, Waiting};
pub use table::{Column, Field, Row, Table};
