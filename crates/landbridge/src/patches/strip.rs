//! Labelling one strip of rows. A run takes the label of the first run that it touches above, or a new one, and labels
//! that meet are joined.

use std::ops::Range;

use super::contacts::{Contacts, room_for_labels};
use super::eights::Eights;
use crate::grid::Mask;
use crate::search::forest;

/// The components of one strip, numbered from 1.
pub(super) struct Pieces {
    /// The piece of each label that the strip's runs were given.
    pub of_label: Vec<u32>,
    pub count: u32,
}

/// Gives a strip's runs labels from 0, as if it were the whole grid.
#[inline(always)]
pub(super) fn label_strip(
    cpu: impl Eights,
    mask: &Mask,
    rows: Range<usize>,
    diagonal: bool,
    mut labels: &mut [u32],
) -> Pieces {
    let (mut contacts, mut parents) = (Contacts::new(mask), Vec::with_capacity(labels.len() / 2));
    let (mut above, mut below) = (room_for_labels(mask), room_for_labels(mask));
    for row in rows {
        std::mem::swap(&mut above, &mut below);
        let runs = contacts.move_down(cpu, mask.row(row), diagonal);
        let next = parents.len() as u32;
        parents.extend(next..contacts.pass_down(cpu, &above, &mut below, next));
        let (above, below) = (above.as_flattened(), &below.as_flattened()[..runs]);
        for [upper, lower] in contacts.later() {
            forest::join(&mut parents, above[upper], below[lower]);
        }
        labels.split_off_mut(..runs).expect("the runs were counted").copy_from_slice(below);
    }
    Pieces { count: forest::number(&mut parents), of_label: parents }
}

/// Each upper and lower run, counted from 0, that touch between a row and the one above it.
#[inline(always)]
pub(super) fn touching_runs(cpu: impl Eights, mask: &Mask, row: usize, diagonal: bool) -> Vec<[usize; 2]> {
    let (mut contacts, mut above, mut below) = (Contacts::new(mask), room_for_labels(mask), room_for_labels(mask));
    contacts.move_down(cpu, mask.row(row - 1), diagonal);
    let upper_runs = contacts.pass_down(cpu, &below, &mut above, 0);
    let lower_runs = contacts.move_down(cpu, mask.row(row), diagonal);
    contacts.pass_down(cpu, &above, &mut below, upper_runs);
    let feeders = below.as_flattened()[..lower_runs].iter().enumerate().filter(|&(_, &label)| label < upper_runs);
    feeders.map(|(lower, &upper)| [upper as usize, lower]).chain(contacts.later()).collect()
}
