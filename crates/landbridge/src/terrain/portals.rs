//! Portal cells, grouped by value.

use super::keys::{Key, Keyed};
use crate::grid::{Cell, Grid, Mask, Shape};
use crate::with_values;

/// Groups are numbered from 0, in the order of their values.
#[derive(Debug, Clone)]
pub(crate) struct Portals {
    mask: Mask,
    /// Portals before each word of the mask.
    before: Vec<u32>,
    /// The group of each portal, row by row.
    groups: Vec<u32>,
    values: Vec<f64>,
    /// Cell indices, group by group.
    members: Vec<u32>,
    first_member: Vec<u32>,
}

impl Portals {
    pub(super) fn new(mask: Mask, grid: &Grid) -> Self {
        with_values!(grid.values(), array => Self::by_value(mask, array))
    }

    fn by_value<T: Keyed>(mask: Mask, array: &[T]) -> Self {
        // A key less the least fits 64 bits, which keeps the list small.
        let keys = mask.cells().map(|cell| (array[mask.shape().index(cell)].key() - T::KEYS.0) as u64).collect();
        Self::grouped(mask, keys, &|key| T::from_key(T::KEYS.0 + Key::from(key)).to_f64())
    }

    /// The cells of `mask`, whose numbers are among those given, row by row.
    pub(super) fn by_number(mask: Mask, numbers: &[(Cell, u32)]) -> Self {
        let keys = numbers.iter().filter(|&&(cell, _)| mask.contains(cell)).map(|&(_, number)| number.into()).collect();
        Self::grouped(mask, keys, &|key| key as f64)
    }

    /// Some portals, once a cell has become one of this value, or has ceased to be one.
    pub(super) fn with(old: Option<&Self>, shape: Shape, cell: Cell, value: Option<f64>) -> Option<Self> {
        let mut mask = old.map_or_else(|| Mask::new(shape), |old| old.mask.clone());
        let values = old.map_or(&[][..], |old| &old.values);
        // The old groups take the odd keys, which leaves room for a new one in its order.
        let key_of = |value: f64| {
            let group = values.partition_point(|&other| other < value);
            2 * group as u64 + u64::from(values.get(group) == Some(&value))
        };
        if value.is_some() {
            mask.insert(cell)
        } else {
            mask.remove(cell)
        }
        let key_at = |other| if other == cell { value.map(key_of) } else { Some(2 * old?.group_of(other)? as u64 + 1) };
        let keys = Vec::from_iter(mask.cells().filter_map(key_at));
        let value_of = |key: u64| value.filter(|_| key.is_multiple_of(2)).unwrap_or_else(|| values[key as usize / 2]);
        (!keys.is_empty()).then(|| Self::grouped(mask, keys, &value_of))
    }

    /// Each cell of `mask` has a key, and keys sort as their values do.
    fn grouped(mask: Mask, keys: Vec<u64>, value_of: &dyn Fn(u64) -> f64) -> Self {
        let indices = mask.cells().map(|cell| mask.shape().index(cell) as u32);
        let mut cells: Vec<_> = keys.iter().copied().zip(indices).collect();
        cells.sort_by_key(|&(key, _)| key);
        let mut distinct = Vec::new();
        let mut first_member = vec![0];
        for group in cells.chunk_by(|a, b| a.0 == b.0) {
            distinct.push(group[0].0);
            first_member.push(first_member[first_member.len() - 1] + group.len() as u32);
        }
        let groups = keys.iter().map(|&key| distinct.partition_point(|&other| other < key) as u32).collect();
        let values = distinct.into_iter().map(value_of).collect();
        let before = mask.words().iter().scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())));
        let members = cells.into_iter().map(|(_, index)| index).collect();
        Self { before: before.collect(), mask, groups, values, members, first_member }
    }

    #[inline]
    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    /// The number of portal cells.
    pub fn count(&self) -> usize {
        self.groups.len()
    }

    pub fn group_count(&self) -> usize {
        self.values.len()
    }

    /// A portal's position among all portals, row by row.
    #[inline]
    pub fn rank(&self, cell: Cell) -> Option<usize> {
        let at = cell.row * self.mask.stride() + cell.col / 64;
        let bit = 1 << (cell.col % 64);
        let word = self.mask.words()[at];
        (word & bit != 0).then(|| (self.before[at] + (word & (bit - 1)).count_ones()) as usize)
    }

    #[inline]
    pub fn group_of(&self, cell: Cell) -> Option<usize> {
        self.rank(cell).map(|rank| self.groups[rank] as usize)
    }

    pub fn value(&self, group: usize) -> f64 {
        self.values[group]
    }

    /// The indices of a group's cells, in order.
    #[inline]
    pub fn members(&self, group: usize) -> &[u32] {
        &self.members[self.first_member[group] as usize..self.first_member[group + 1] as usize]
    }
}
