//! From a raster, its options and the files that they name, to a terrain.

mod burn;
mod clip;
mod editor;
mod edits;
mod files;
mod fitted;
mod held;
mod legend;
mod length;
mod map;
mod marked_raster;
mod marks;
mod masks;
mod meaning;
#[cfg(feature = "circuits")]
pub(crate) mod numbers;
mod options;
mod shortcuts;
mod site;
mod source;
mod study;
mod travel;
mod unused;

pub use clip::is_box;
pub use editor::{Editor, Moment};
pub(crate) use files::split_source;
pub use files::{Files, NoFiles};
use fitted::Fitted;
#[cfg(feature = "circuits")]
pub(crate) use held::is_held;
pub use held::{Features, Held, Holdings};
pub use length::Length;
pub use map::Map;
pub(crate) use marks::Marks;
pub(crate) use options::amount;
#[cfg(feature = "circuits")]
pub(crate) use options::choice;
pub use options::{Costs, Options};
pub use shortcuts::Shortcuts;
use site::Site;
pub use site::Window;
pub use source::{Source, description};
pub use study::Study;
pub use travel::Heights;
pub(crate) use unused::{Unused, unused_options};
