//! Grids of values and of bits, with no meaning attached.

mod around;
pub(crate) mod bit_tile;
mod corners;
mod lanes;
mod mask;
mod memory;
mod reach;
mod regions;
mod shape;
pub(crate) mod simd;
pub(crate) mod strips;
mod transpose;
mod values;

pub(crate) use around::{CLOCKWISE, SIDES};
pub(crate) use lanes::Lanes;
pub use mask::{Mask, Run};
pub(crate) use mask::{ones, word_spans};
pub(crate) use memory::{bytes_for, bytes_of, filled, parts, prefetch, with_room, zeroed, zeroed_then};
pub(crate) use reach::Reach;
pub(crate) use regions::{Region, Regions};
pub use shape::{Cell, Shape};
pub(crate) use transpose::transposed;
pub use values::{Grid, Layer, Sample, Values};
