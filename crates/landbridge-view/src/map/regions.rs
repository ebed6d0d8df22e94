//! The patches, nodes or places of a map, and where their labels stand.

use std::cmp::Reverse;
use std::collections::HashSet;

use landbridge::{Cell, Layer, Result};

use super::marks::MAX_PINS;
use super::{Blocks, Map, Pool};
use crate::scene::{Overlay, Scene};

/// A page finds a spot for the rest when they are seen close.
const MAX_ANCHORS: usize = 10_000;

/// Areas that are numbered from 1.
pub(crate) struct Regions<'a> {
    pub noun: &'static str,
    /// Empty where they go by their numbers.
    pub names: Vec<&'a str>,
    /// How many of the first have a pin, and so need no label.
    pub pinned: usize,
    /// Each pixel's region, or NaN. `None` where the overlay's numbers are these.
    pub numbers: Option<Vec<f64>>,
}

/// Where a region's label stands.
#[derive(Debug, PartialEq)]
pub(crate) struct Anchor {
    pub number: usize,
    pub cell: Cell,
    /// The cells from there to the region's edge, or 0 where the label must stand beside the cell.
    pub depth: usize,
}

impl<'a> Regions<'a> {
    pub fn of(scene: &'a Scene<'a>, blocks: Blocks) -> Result<Option<Self>> {
        let patches = |numbers| Self { noun: "patch", names: Vec::new(), pinned: 0, numbers };
        Ok(match (&scene.graph, scene.overlay, scene.patches) {
            (Some(graph), ..) => {
                let names = graph.nodes.iter().map(|node| node.name.as_str()).collect();
                Some(Self { noun: "node", names, pinned: 0, numbers: Some(numbered(graph.layer, blocks)?) })
            }
            (_, Overlay::Patches(_), _) => Some(patches(None)),
            (.., Some(layer)) => Some(patches(Some(numbered(layer, blocks)?))),
            _ => (!scene.places.is_empty()).then(|| Self::of_places(scene, blocks)),
        })
    }

    fn of_places(scene: &'a Scene<'a>, blocks: Blocks) -> Self {
        let mut numbers = vec![f64::NAN; blocks.count()];
        for (number, (_, place)) in (1u32..).zip(&scene.places) {
            place.runs().iter().flat_map(|&run| blocks.pixels(run)).for_each(|pixel| numbers[pixel] = number.into());
        }
        let names = scene.places.iter().map(|(label, _)| label.as_str()).collect();
        Self { noun: "place", names, pinned: MAX_PINS, numbers: Some(numbers) }
    }

    pub fn name(&self, number: usize) -> String {
        self.names.get(number - 1).map_or_else(|| number.to_string(), |&name| name.into())
    }
}

/// A layer's numbers from 1 up, and NaN for the rest.
pub(super) fn numbered(layer: &dyn Layer, blocks: Blocks) -> Result<Vec<f64>> {
    let numbers = blocks.sample(layer, Pool::Corner)?;
    Ok(numbers.into_iter().map(|number| if number >= 1.0 { number } else { f64::NAN }).collect())
}

impl Map<'_> {
    /// The most important first: nodes by their numbers, and other regions by their breadth.
    pub fn anchors(&self) -> Vec<Anchor> {
        let Some(regions) = &self.regions else { return Vec::new() };
        if let Some(graph) = &self.scene.graph {
            let mut nodes = Vec::from_iter((1..).zip(&graph.nodes));
            nodes.sort_by(|one, other| other.1.number.total_cmp(&one.1.number));
            return nodes.into_iter().map(|(number, node)| Anchor { number, cell: node.anchor, depth: 0 }).collect();
        }
        if (1..=regions.pinned).contains(&regions.names.len()) {
            return Vec::new();
        }
        let mut anchors = innermost(self.region_numbers(), self.blocks);
        anchors.retain(|anchor| anchor.number > regions.pinned);
        anchors
    }
}

/// Each region's pixel that is furthest from its edge, the deepest first.
fn innermost(numbers: &[f64], blocks: Blocks) -> Vec<Anchor> {
    let (width, count) = (blocks.width, numbers.len());
    let around = |pixel: usize| {
        let (left, right) = ((!pixel.is_multiple_of(width)).then(|| pixel - 1), Some(pixel + 1));
        let right = right.filter(|next| !next.is_multiple_of(width));
        [left, pixel.checked_sub(width), right, Some(pixel + width).filter(|&below| below < count)]
            .map(|other| other.filter(|&other| numbers[other] == numbers[pixel]))
    };
    let inside = || (0..count).filter(|&pixel| !numbers[pixel].is_nan());
    let mut depths = vec![u16::MAX - 1; count];
    for pixel in inside().chain(inside().rev()) {
        let least = around(pixel).into_iter().map(|other| other.map_or(0, |other| depths[other])).min();
        depths[pixel] = depths[pixel].min(least.unwrap_or(0) + 1);
    }
    let is_peak = |&pixel: &usize| around(pixel).into_iter().flatten().all(|other| depths[other] <= depths[pixel]);
    let mut peaks = Vec::from_iter(inside().filter(is_peak).map(|pixel| pixel as u32));
    peaks.sort_unstable_by_key(|&pixel| (Reverse(depths[pixel as usize]), pixel));
    let mut seen = HashSet::new();
    let firsts = peaks.into_iter().map(|pixel| pixel as usize).filter(|&pixel| seen.insert(numbers[pixel] as usize));
    let anchor = |pixel: usize| {
        let depth = usize::from(depths[pixel]) * blocks.side;
        Anchor { number: numbers[pixel] as usize, cell: blocks.corner(pixel), depth }
    };
    firsts.take(MAX_ANCHORS).map(anchor).collect()
}

#[cfg(test)]
mod tests {
    use landbridge::Grid;

    use super::*;

    #[test]
    fn a_label_stands_deep_in_its_patch_and_broad_patches_come_first() {
        let grid = Grid::from_rows(&[[1, 0, 2, 2, 2, 0], [0, 0, 2, 2, 2, 2], [2, 2, 2, 2, 2, 0]]).unwrap();
        let blocks = Blocks::new(grid.shape(), 1);
        let anchors = innermost(&numbered(&grid, blocks).unwrap(), blocks);
        let anchor = |number, row, col, depth| Anchor { number, cell: Cell::new(row, col), depth };
        assert_eq!(anchors, [anchor(2, 1, 3, 2), anchor(1, 0, 0, 1)]);
    }
}
