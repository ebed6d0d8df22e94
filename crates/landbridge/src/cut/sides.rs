//! What `cut --between` asks, as masks: the land that matters, and the parts of it that must stay.

use std::ops::ControlFlow;

use crate::grid::{Cell, Mask, filled};
use crate::patches::{Components, Cursor};
use crate::terrain::{Neighbours, Place, Terrain};
use crate::{Control, Result};

/// Two places that no land joins without a cell that may be removed.
pub(super) struct Sides {
    pub neighbours: Neighbours,
    /// The patches that hold some of both places, whose own cells count as land.
    pub land: Mask,
    /// Each place within that land, with the spared land that is connected to it.
    pub places: [Mask; 2],
    /// The land that may be removed.
    pub removable: Mask,
    /// How many connected pieces each place is in.
    pub pieces: [usize; 2],
}

/// An answer that needs no search.
pub(super) enum Settled {
    Apart,
    Touching(Cell, Cell),
}

impl Sides {
    pub fn new(
        terrain: &Terrain,
        places: [&Place; 2],
        buffer: usize,
        neighbours: Neighbours,
        control: &Control,
    ) -> Result<ControlFlow<Settled, Self>> {
        control.reserve(8 * size_of_val(terrain.land().words()) as u64)?;
        let (land, places) = land_and_places(terrain, places);
        let patches = Pieces::of(&land, &places, neighbours, control)?;
        if patches.count(BOTH) == 0 {
            return Ok(ControlFlow::Break(Settled::Apart));
        }
        let land = patches.holding(BOTH);

        let mut spared = [near(&places[0], buffer, control)?, near(&places[1], buffer, control)?];
        spared.iter_mut().for_each(|spared| spared.combine(&land, |near, land| near & land));
        let mut fixed = spared[0].clone();
        fixed.combine(&spared[1], |first, second| first | second);
        let pieces = Pieces::of(&fixed, &places, neighbours, control)?;
        if pieces.count(BOTH) != 0 {
            let (first, second) = contact(&places, &pieces.holding(BOTH), neighbours)
                .or_else(|| contact(&spared, &pieces.holding(BOTH), neighbours))
                .expect("spared land that joins the places passes from one's to the other's");
            return Ok(ControlFlow::Break(Settled::Touching(first, second)));
        }
        let mut removable = land.clone();
        removable.combine(&fixed, |land, fixed| land & !fixed);
        let places = [pieces.holding(FIRST), pieces.holding(SECOND)];
        let pieces = [pieces.count(FIRST), pieces.count(SECOND)];
        Ok(ControlFlow::Continue(Self { neighbours, land, places, removable, pieces }))
    }

    /// The land that must stay.
    pub fn spared(&self) -> Mask {
        let mut spared = self.land.clone();
        spared.combine(&self.removable, |land, removable| land & !removable);
        spared
    }

    /// Drops the cells that a cut can do without: those that do not border on both places' sides of it.
    pub fn trim(&self, cells: &mut Vec<Cell>, control: &Control) -> Result<()> {
        for place in [FIRST, SECOND] {
            let mut left = self.land.clone();
            cells.iter().for_each(|&cell| left.remove(cell));
            let side = Pieces::of(&left, &self.places, self.neighbours, control)?.holding(place);
            cells.retain(|&cell| around(cell, &side, self.neighbours).next().is_some());
        }
        Ok(())
    }
}

const FIRST: u8 = 1;
const SECOND: u8 = 2;
const BOTH: u8 = FIRST | SECOND;

/// The connected components of a mask, and which places each holds some of.
struct Pieces<'a> {
    mask: &'a Mask,
    components: Components,
    held: Vec<u8>,
}

impl<'a> Pieces<'a> {
    /// Each run of a place must lie wholly inside the mask or wholly outside it.
    fn of(mask: &'a Mask, places: &[Mask; 2], neighbours: Neighbours, control: &Control) -> Result<Self> {
        let components = Components::of(mask, neighbours.diagonal(), control)?;
        let mut held = vec![0; components.count() + 1];
        let mut cursor = Cursor::new(mask, &components);
        for (place, flag) in places.iter().zip([FIRST, SECOND]) {
            for cell in place.runs().filter_map(|run| run.cells().next()).filter(|&cell| mask.contains(cell)) {
                held[cursor.label(cell) as usize] |= flag;
            }
        }
        Ok(Self { mask, components, held })
    }

    fn count(&self, places: u8) -> usize {
        self.held.iter().filter(|&&held| held == places).count()
    }

    /// The cells of the pieces that hold just these places.
    fn holding(&self, places: u8) -> Mask {
        if self.count(places) == self.components.count() {
            return self.mask.clone();
        }
        let mut cells = Mask::new(self.mask.shape());
        let runs = self.components.runs(self.mask).filter(|&(_, piece)| self.held[piece as usize] == places);
        runs.for_each(|(run, _)| cells.insert_run(run));
        cells
    }
}

/// Whether some connected component of `land` holds a cell of each place. The places must lie wholly inside it.
pub(super) fn are_joined(land: &Mask, places: &[Mask; 2], neighbours: Neighbours, control: &Control) -> Result<bool> {
    Ok(Pieces::of(land, places, neighbours, control)?.count(BOTH) != 0)
}

/// The land with both places, and each place, less its barrier cells.
pub(super) fn land_and_places(terrain: &Terrain, places: [&Place; 2]) -> (Mask, [Mask; 2]) {
    let mut places = places.map(|place| place.to_mask(terrain.shape()));
    let mut land = terrain.land().clone();
    for place in &mut places {
        place.combine(terrain.barriers(), |place, barrier| place & !barrier);
        land.combine(place, |land, place| land | place);
    }
    (land, places)
}

/// A cell's neighbours in a mask.
fn around(cell: Cell, mask: &Mask, neighbours: Neighbours) -> impl Iterator<Item = Cell> {
    let steps = neighbours.steps().iter();
    steps.filter_map(move |&step| mask.shape().step(cell, step)).filter(|&next| mask.contains(next))
}

/// The first cell of one mask, `within` another, that is in the second or next to it; and that cell of the second.
fn contact([first, second]: &[Mask; 2], within: &Mask, neighbours: Neighbours) -> Option<(Cell, Cell)> {
    first.cells().filter(|&cell| within.contains(cell)).find_map(|cell| {
        let other = if second.contains(cell) { cell } else { around(cell, second, neighbours).next()? };
        Some((cell, other))
    })
}

/// The cells within a Manhattan distance of a place, by a distance transform in two passes.
pub(super) fn near(place: &Mask, reach: usize, control: &Control) -> Result<Mask> {
    if reach == 0 {
        return Ok(place.clone());
    }
    let shape = place.shape();
    let cols = place.shape().cols();
    control.reserve(4 * shape.size() as u64)?;
    // Rows plus columns fit 31 bits, so this is farther than any cell, with room to add 1.
    let mut spans = filled(shape.size(), u32::MAX - 1);
    place.cells().for_each(|cell| spans[shape.index(cell)] = 0);
    // The second pass is the first on the grid turned half round.
    for _ in 0..2 {
        for row in 0..shape.rows() {
            control.advance("sparing the buffer", row, shape.rows())?;
            let mut span = u32::MAX - 1;
            for at in row * cols..(row + 1) * cols {
                let above = at.checked_sub(cols).map_or(span, |above| spans[above]);
                span = spans[at].min(span.min(above) + 1);
                spans[at] = span;
            }
        }
        spans.reverse();
    }
    Ok(Mask::from_fn(shape, |cell| spans[shape.index(cell)] as usize <= reach))
}
