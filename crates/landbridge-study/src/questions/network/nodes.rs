//! A network's nodes on the map: the patches or the places asked for, less their cells on barriers.

use std::ops::Range;

use landbridge::{Cell, Grid, Layer, Message, Place, Run, Shape, Terrain, message};
use landbridge_view::words::counted;

use crate::places::Located;
use crate::questions::Asking;
use crate::report::some_of;
use crate::{Result, Where, refuse};

/// As a layer, it holds each cell's node, from 1, and 0 elsewhere.
pub(super) struct Nodes {
    pub names: Vec<String>,
    /// Each one's cells or, if it lies wholly on barriers, those that were given for it.
    pub places: Vec<Place>,
    /// How many of those are open.
    pub cells: Vec<usize>,
    /// The places as they were given. Patches have none.
    pub given: Vec<Located>,
    shape: Shape,
    /// Row by row, each with the position of its node.
    runs: Vec<(Run, u32)>,
}

impl Nodes {
    /// Refuses places that share a cell.
    pub fn of(at: &[Where], asking: &Asking) -> Result<Self> {
        let given = asking.places.each(at)?;
        let (names, mut places): (Vec<String>, Vec<Place>) = if at.is_empty() {
            let places = landbridge::patches(asking.terrain, &asking.control)?.places();
            ((1..=places.len()).map(|number| number.to_string()).collect(), places)
        } else {
            let open = |it: &Located| Ok((it.name.clone(), open_part(it, asking.terrain)?));
            given.iter().map(open).collect::<Result<_>>()?
        };
        let each = places.iter().zip(0..).flat_map(|(place, node)| place.runs().iter().map(move |&run| (run, node)));
        let mut runs = Vec::from_iter(each);
        runs.sort_unstable_by_key(|&(run, node)| (run.row, run.start, node));
        let overlaps = |pair: &&[(Run, u32)]| pair[0].0.row == pair[1].0.row && pair[1].0.start < pair[0].0.end;
        if let Some(&[(_, one), (Run { row, start, .. }, other)]) = runs.windows(2).find(overlaps) {
            let [one, other] = [one.min(other), one.max(other)].map(|node| &names[node as usize]);
            refuse!(
                "{one} and {other} share the cell {row},{start}, and nodes cannot overlap; merge them, or trim one"
            );
        }
        let cells = places.iter().map(Place::count).collect();
        for (place, given) in places.iter_mut().zip(&given).filter(|(place, _)| place.runs().is_empty()) {
            place.clone_from(&given.place);
        }
        Ok(Self { names, places, cells, given, shape: asking.shape(), runs })
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> u64 {
        (3 * size_of_val(&*self.runs) + self.count() * size_of::<(String, Place, Located)>()) as u64
    }

    /// A node's cells that are no barriers.
    pub fn open_runs(&self, node: usize) -> &[Run] {
        if self.cells[node] == 0 { &[] } else { self.places[node].runs() }
    }

    /// The cell of a node that is nearest to its centre.
    pub fn anchor(&self, node: usize) -> Cell {
        let runs = self.places[node].runs();
        let (row, col) = crate::report::centre(runs);
        let nearest_in =
            |run: &Run| Cell::new(run.row as usize, (col.round() as u32).clamp(run.start, run.end - 1) as usize);
        let apart = |cell: &Cell| (cell.row as f64 - row).hypot(cell.col as f64 - col);
        runs.iter().map(nearest_in).min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(Cell::new(0, 0))
    }

    /// The places that lie wholly on barriers have notes of their own.
    pub fn note_on_barriers(&self) -> Option<Message> {
        let lost = self.given.iter().zip(&self.cells).filter(|&(_, &open)| open > 0);
        let lost = lost.map(|(given, open)| (&given.name, given.place.count() - open));
        let lost = Vec::from_iter(lost.filter(|&(_, cells)| cells > 0));
        let names = some_of(lost.iter().map(|(name, _)| name), "; ");
        let cells = counted(lost.iter().map(|(_, cells)| cells).sum(), "cell");
        (!lost.is_empty()).then(|| message!("barriers or nodata take {cells} from these nodes: {names}"))
    }
}

fn open_part(located: &Located, terrain: &Terrain) -> Result<Place> {
    let shape = terrain.shape();
    if let Some(cell) = located.place.cells().find(|&cell| !shape.contains(cell)) {
        return Err(shape.off_grid(cell).into());
    }
    let is_open = |cell: &Cell| !terrain.barriers().contains(*cell);
    let mut runs = Vec::new();
    for &run in located.place.runs() {
        match run.cells().all(|cell| is_open(&cell)) {
            true => runs.push(run),
            false => runs.extend(Place::from_cells(run.cells().filter(is_open)).runs()),
        }
    }
    Ok(Place::from_runs(runs))
}

impl Layer for Nodes {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, rows: Range<usize>) -> landbridge::Result<Grid<'_>> {
        let part = self.shape.part(&rows)?;
        let mut numbers = vec![0; part.size()];
        let [first, end] = [rows.start, rows.end].map(|row| self.runs.partition_point(|it| (it.0.row as usize) < row));
        for &(run, node) in &self.runs[first..end] {
            numbers[(run.row as usize - rows.start) * part.cols()..][run.cols()].fill(node + 1);
        }
        Grid::new(part.rows(), part.cols(), numbers)
    }
}
