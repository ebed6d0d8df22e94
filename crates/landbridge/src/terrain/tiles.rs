//! A game's own cells, as a terrain takes them.

use super::Kind;
use super::costs::Costs;
use super::holes;
use super::reprice::ClassesInUse;
use crate::Result;
use crate::grid::{Cell, Mask, Shape};

/// What one cell is, for [`TerrainBuilder::from_fn`](super::TerrainBuilder::from_fn) and
/// [`Terrain::set`](super::Terrain::set).
///
/// They take anything that converts to it. `true` costs 1 and `false` is a barrier, a number is a cost, and `None` is a
/// barrier. A game's own type needs one `impl`:
///
/// ```
/// use landbridge::Tile;
///
/// enum Ground { Grass, Swamp, Wall }
///
/// impl From<Ground> for Tile {
///     fn from(ground: Ground) -> Tile {
///         match ground {
///             Ground::Grass => Tile::Cost(1.0),
///             Ground::Swamp => Tile::Cost(4.0),
///             Ground::Wall => Tile::Barrier,
///         }
///     }
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Tile {
    /// Crossed at this cost, as [`Kind::Water`]. Infinity and -1 are barriers; NaN and other negatives are refused.
    Cost(f64),
    /// Never crossed.
    Barrier,
    /// Free to cross, and part of a patch. It costs 1 to remove.
    Land,
    /// Free to cross, with a free jump to any portal of the same number.
    Portal(u32),
}

impl From<bool> for Tile {
    #[inline]
    fn from(is_walkable: bool) -> Self {
        if is_walkable { Self::Cost(1.0) } else { Self::Barrier }
    }
}

impl<T: Into<Tile>> From<Option<T>> for Tile {
    #[inline]
    fn from(tile: Option<T>) -> Self {
        tile.map_or(Self::Barrier, Into::into)
    }
}

macro_rules! costs {
    ($($number:ty),*) => {$(
        impl From<$number> for Tile {
            #[inline]
            fn from(cost: $number) -> Self {
                Self::Cost(cost.into())
            }
        }
    )*};
}

costs!(u8, i8, u16, i16, u32, i32, f32, f64);

/// All that a terrain holds of one cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Content {
    pub kind: Kind,
    /// To cross or, on land, to remove. It means nothing on a barrier.
    pub cost: f64,
    /// The value of a portal's group.
    pub portal: Option<f64>,
}

impl Content {
    pub const BARRIER: Self = Self { kind: Kind::Barrier, cost: 1.0, portal: None };

    /// Refuses a cost that is none, and names the cell.
    #[inline]
    pub fn of(tile: Tile, cell: Cell) -> Result<Self> {
        Ok(match tile {
            Tile::Barrier | Tile::Cost(f64::INFINITY) => Self::BARRIER,
            Tile::Land => Self { kind: Kind::Land, ..Self::BARRIER },
            Tile::Portal(number) => Self { kind: Kind::Portal, portal: Some(number.into()), ..Self::BARRIER },
            Tile::Cost(given) => holes::price(given, false)
                .map_err(|why| crate::Error::Input(format!("cell {cell}: {why}")))?
                .map_or(Self::BARRIER, |cost| Self { kind: Kind::Water, cost, portal: None }),
        })
    }
}

/// A whole grid of tiles, in the forms that a terrain keeps.
pub(super) struct Tiles {
    pub land: Mask,
    pub barrier: Mask,
    /// Each with its number, row by row.
    pub portals: Vec<(Cell, u32)>,
    pub costs: Costs<'static>,
}

impl Tiles {
    pub fn from_fn(shape: Shape, mut tile: impl FnMut(Cell) -> Tile) -> Result<Self> {
        let (land, barrier) = (Mask::new(shape), Mask::new(shape));
        let mut tiles = Self { land, barrier, portals: Vec::new(), costs: Costs::Unit };
        let mut in_use = ClassesInUse::default();
        for row in 0..shape.rows() {
            for word in 0..tiles.barrier.stride() {
                let mut barriers = 0;
                for col in 64 * word..shape.cols().min(64 * word + 64) {
                    let cell = Cell::new(row, col);
                    let tile = tile(cell);
                    // With no other call in it, this loop has no branch for a grid of `bool`.
                    if matches!(tile, Tile::Barrier | Tile::Cost(1.0)) {
                        barriers |= u64::from(matches!(tile, Tile::Barrier)) << (col % 64);
                    } else {
                        tiles.put(cell, tile, &mut in_use)?;
                    }
                }
                tiles.barrier.row_mut(row)[word] |= barriers;
            }
        }
        Ok(tiles)
    }

    fn put(&mut self, cell: Cell, tile: Tile, in_use: &mut ClassesInUse) -> Result<()> {
        let Content { kind, cost, portal } = Content::of(tile, cell)?;
        self.portals.extend(portal.map(|number| (cell, number as u32)));
        match kind {
            Kind::Barrier => self.barrier.insert(cell),
            Kind::Land => self.land.insert(cell),
            Kind::Water => self.costs.set(self.land.shape(), cell, cost, in_use)?,
            Kind::Portal => {}
        }
        Ok(())
    }
}
