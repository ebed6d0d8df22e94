//! The way to a goal from every cell.

use super::backlink::link_at;
use super::{DistanceOptions, Surface, prepare, spread};
use crate::grid::Cell;
use crate::terrain::{Place, Terrain};
use crate::{Control, Result};

/// Each cell's next move on a cheapest way to a goal, which any number of units can follow.
///
/// It is the [`distance`](super::distance) from the goal with its backlinks, but searched against the direction of
/// travel, so units take shortcuts and slopes the right way. It borrows nothing, and stays as it is under edits until it
/// is [updated](Self::update). It takes 9 bytes a cell.
///
/// ```
/// use landbridge::{Cell, Control, FlowField, TerrainBuilder};
///
/// let level = TerrainBuilder::from_rows(&[[true, false], [true, true]]).build(&Control::default())?;
/// let field = FlowField::new(&level, (1, 1))?;
/// assert_eq!(field.next((0, 0)), Some(Cell::new(1, 0)));
/// assert_eq!((field.cost((0, 0)), field.cost((0, 1))), (Some(3.0), None));
/// # Ok::<(), landbridge::Error>(())
/// ```
#[doc(alias("Dijkstra map", "vector field", "goal map"))]
#[derive(Debug, Clone, PartialEq)]
pub struct FlowField(Surface);

impl FlowField {
    /// The field that leads to a cell, or to the nearest cell of a place. It refuses what `distance` does.
    pub fn new(terrain: &Terrain, goal: impl Into<Place>) -> Result<Self> {
        let mut field = Self(Surface::empty(terrain.shape()));
        field.update(terrain, goal).map(|()| field)
    }

    /// Finds the whole field again in the same memory, after edits or for another goal.
    ///
    /// After an error, no cell has a way to the goal.
    pub fn update(&mut self, terrain: &Terrain, goal: impl Into<Place>) -> Result<()> {
        let (goal, control) = ([goal.into()], &Control::default());
        let memory = std::mem::replace(&mut self.0, Surface::empty(terrain.shape()));
        goal[0].check(terrain.shape())?;
        let homeward = prepare(terrain, 9, control)?.reversed();
        self.0 = spread(&homeward, &goal, &[], &DistanceOptions::default().with_backlink(true), memory, control)?;
        Ok(())
    }

    /// Where a unit moves next: a neighbour, or the far end of a jump. `None` on the goal, and where no way leads there.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        link_at(self.0.shape, self.backlinks(), &self.0.jumps, cell.into())
    }

    /// What the way from a cell to the goal costs, if there is one.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = Some(cell.into()).filter(|&cell| self.0.shape.contains(cell))?;
        self.0.cost.get(self.0.shape.index(cell)).copied().filter(|cost| cost.is_finite())
    }

    /// The cells from this one to the goal, both included; none if there is no way.
    pub fn path_from(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        self.0.path_from(cell)
    }

    /// Each cell's move, row by row, in the codes of [`Surface::backlink`].
    #[inline]
    pub fn backlinks(&self) -> &[u8] {
        self.0.backlink.as_deref().unwrap_or_default()
    }
}
