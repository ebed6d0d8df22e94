//! Rows of characters that a legend explains.
//!
//! The values are those that need no option: -1 for a barrier, 0 for water of cost 1, and 1 for land. Each portal
//! character, and each character of another cost, takes the next number from 2.

use std::collections::HashMap;

use landbridge::{Cell, Shape, message};

use super::RasterFile;
use super::cells::Cells;
use super::legend::{self, LEGEND, MAZE, Meaning};
use super::sizes::Sizes;
use crate::error::{advise, refuse};
use crate::memory::Budget;
use crate::text;
use crate::{ReadOptions, Result};

/// Whether the options say so, or the text is all a maze's characters with one start and one target.
pub(super) fn is_maze(text: &str, options: &ReadOptions) -> bool {
    if options.legend.is_some() || options.maze == Some(true) {
        return true;
    }
    let rows = Sizes::find(text).map_or(text, |sizes| sizes.below);
    let is_known = |c: char| c == '\n' || c == '\r' || MAZE.iter().any(|&(known, _)| known == c);
    let has_one = |of: &[char]| rows.matches(of).take(2).count() == 1;
    options.maze.is_none() && rows.chars().all(is_known) && has_one(&['S']) && has_one(&['E', 'G', 'T'])
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<RasterFile> {
    let legend = legend::of(options)?;
    let key = Key::of(&legend);
    let layout = Layout::of(text, &key)?;
    let budget = Budget::of(options);
    budget.probe(layout.shape.size() as u64 * 2)?;

    let mut cells = Cells::new(budget);
    let mut starts = End::default();
    let mut targets = End::default();
    for (row, line) in layout.rows().enumerate() {
        let padded = line.chars().step_by(layout.stride).chain(std::iter::repeat(' '));
        for (col, character) in padded.take(layout.shape.cols()).enumerate() {
            let Some(&(value, meaning)) = key.values.get(&character) else {
                let line_number = text::line_at(text, text::offset(text, line));
                if col * layout.stride >= line.chars().count() {
                    refuse!(
                        "the row on line {line_number} has {col} cells, but the longest has {}",
                        layout.shape.cols()
                    );
                }
                advise!("line {line_number}: {character:?} has no meaning; give it one with ", LEGEND);
            };
            match meaning {
                Meaning::Start => starts.add(Cell::new(row, col)),
                Meaning::Target => targets.add(Cell::new(row, col)),
                _ => {}
            }
            cells.push(value)?;
        }
    }
    let mut raster = RasterFile::from_grid(cells.into_grid(layout.shape.cols())?, None);
    for (end, name) in [(&starts, "starts"), (&targets, "targets")] {
        let count = end.count;
        raster.notes.extend((count > 1).then(|| message!("it has {count} {name}, so none is taken as a route's own")));
    }
    Ok(RasterFile { start: starts.only(), target: targets.only(), portals: key.portals, costs: key.costs, ..raster })
}

/// The value that stands for each character.
struct Key {
    values: HashMap<char, (f64, Meaning)>,
    portals: Vec<f64>,
    /// Empty where all water costs 1.
    costs: Vec<(f64, f64)>,
}

impl Key {
    fn of(legend: &[(char, Meaning)]) -> Self {
        let mut key = Self { values: HashMap::new(), portals: Vec::new(), costs: Vec::new() };
        for &(character, meaning) in legend {
            let next = (2 + key.portals.len() + key.costs.len()) as f64;
            let value = match meaning {
                Meaning::Barrier => -1.0,
                Meaning::Start | Meaning::Target | Meaning::Water { cost: 1.0 } => 0.0,
                Meaning::Land => 1.0,
                Meaning::Portal => {
                    key.portals.push(next);
                    next
                }
                Meaning::Water { cost } => {
                    key.costs.push((next, cost));
                    next
                }
            };
            key.values.insert(character, (value, meaning));
        }
        if !key.costs.is_empty() {
            key.costs.push((0.0, 1.0));
        }
        key
    }
}

/// Where the cells are in the text.
struct Layout<'a> {
    /// From the first row to the last.
    body: &'a str,
    shape: Shape,
    /// 2 where a space follows each cell.
    stride: usize,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, key: &Key) -> Result<Self> {
        // Under a legend of digits, a first row may look like sizes.
        let is_a_row = |sizes: &Sizes| {
            let first = text[..text::offset(text, sizes.below)].trim();
            first.chars().all(|character| key.values.contains_key(&character))
                && rows_of(without_blank_ends(sizes.below)).any(|row| row.chars().count() == first.len())
        };
        let sizes = Sizes::find(text).filter(|sizes| !is_a_row(sizes));
        let body = without_blank_ends(sizes.as_ref().map_or(text, |sizes| sizes.below));
        // Where dots are the floor, a space after every cell is only layout.
        let is_spaced = |row: &str| row.chars().skip(1).step_by(2).all(|character| character == ' ');
        let stride = if body.contains('.') && rows_of(body).all(is_spaced) { 2 } else { 1 };
        let rows = rows_of(body).count();
        let mut cols = rows_of(body).map(|row| row.chars().count().div_ceil(stride)).max().unwrap_or(0);
        if let Some(sizes) = sizes {
            match sizes.cols_beside(rows) {
                Some(None) => {}
                // Editors drop the spaces at the ends of lines.
                Some(Some(given)) if given == cols || given > cols && !body.contains('.') => cols = given,
                _ => return sizes.misfit(rows, cols),
            }
        }
        Ok(Self { body, shape: Shape::new(rows, cols)?, stride })
    }

    fn rows(&self) -> impl Iterator<Item = &'a str> {
        rows_of(self.body)
    }
}

/// Blank lines count, as rows of spaces.
fn rows_of(body: &str) -> impl Iterator<Item = &str> {
    body.lines().flat_map(|line| line.split('\r')).map(str::trim_end)
}

fn without_blank_ends(text: &str) -> &str {
    let first = text.len() - text.trim_start().len();
    text[text[..first].rfind(['\n', '\r']).map_or(0, |end| end + 1)..].trim_end()
}

/// The cells that are marked as one end.
#[derive(Default)]
struct End {
    last: Option<Cell>,
    count: usize,
}

impl End {
    fn add(&mut self, cell: Cell) {
        self.last = Some(cell);
        self.count += 1;
    }

    fn only(&self) -> Option<Cell> {
        self.last.filter(|_| self.count == 1)
    }
}
