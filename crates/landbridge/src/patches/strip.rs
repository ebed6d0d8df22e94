//! Labelling one strip of rows. A run takes the label of the first run that it touches above, or a new one, and labels
//! that meet are joined. A row that repeats the one above repeats its labels.

use std::ops::Range;

use super::contacts::{Contacts, room_for_labels};
use super::eights::Eights;
use super::seams::Numbers;
use crate::grid::Mask;
use crate::union_find;

/// The components of one strip, numbered from 1.
pub(super) struct Pieces {
    /// The piece of each label that the strip's runs were given, unless each label is a piece.
    of_label: Option<Vec<u32>>,
    pub count: u32,
}

impl Pieces {
    pub fn of(&self, label: u32) -> u32 {
        self.of_label.as_ref().map_or(label + 1, |pieces| pieces[label as usize])
    }

    /// Replaces each label by the number of its piece's component.
    pub fn renumber(self, labels: &mut [u32], numbers: Numbers) {
        let finals = match (self.of_label, numbers) {
            (None, Numbers::From(first)) => return labels.iter_mut().for_each(|label| *label += first),
            (None, Numbers::Listed(numbers)) => numbers,
            (Some(pieces), Numbers::From(first)) => pieces.into_iter().map(|piece| first + piece - 1).collect(),
            (Some(pieces), Numbers::Listed(numbers)) => {
                pieces.into_iter().map(|piece| numbers[piece as usize - 1]).collect()
            }
        };
        match &finals[..] {
            [only, rest @ ..] if rest.iter().all(|number| number == only) => labels.fill(*only),
            _ => labels.iter_mut().for_each(|label| *label = finals[*label as usize]),
        }
    }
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
    let mut contacts = Contacts::new(mask);
    let mut parents = Vec::with_capacity(labels.len() / 2);
    let (mut above, mut below) = (room_for_labels(mask), room_for_labels(mask));
    let mut runs = 0;
    let mut next = 0;
    for row in rows.clone() {
        if row == rows.start || mask.row(row) != mask.row(row - 1) {
            std::mem::swap(&mut above, &mut below);
            runs = contacts.move_down(cpu, mask.row(row), diagonal);
            next = contacts.pass_down(cpu, &above, &mut below, next);
            if contacts.later().next().is_some() {
                parents.extend(parents.len() as u32..next);
            }
            for [upper, lower] in contacts.later() {
                union_find::union(&mut parents, above.as_flattened()[upper], below.as_flattened()[lower]);
            }
        }
        labels.split_off_mut(..runs).expect("the runs were counted").copy_from_slice(&below.as_flattened()[..runs]);
    }
    if parents.is_empty() {
        return Pieces { of_label: None, count: next };
    }
    parents.extend(parents.len() as u32..next);
    Pieces { count: union_find::number_sets(&mut parents), of_label: Some(parents) }
}

/// Each upper and lower run, counted from 0, that touch between a row and the one above it.
#[inline(always)]
pub(super) fn touching_runs(cpu: impl Eights, mask: &Mask, row: usize, diagonal: bool) -> Vec<[usize; 2]> {
    let mut contacts = Contacts::new(mask);
    let mut above = room_for_labels(mask);
    let mut below = room_for_labels(mask);
    contacts.move_down(cpu, mask.row(row - 1), diagonal);
    let upper_runs = contacts.pass_down(cpu, &below, &mut above, 0);
    let lower_runs = contacts.move_down(cpu, mask.row(row), diagonal);
    contacts.pass_down(cpu, &above, &mut below, upper_runs);
    let heirs = below.as_flattened()[..lower_runs].iter().enumerate().filter(|&(_, &label)| label < upper_runs);
    heirs.map(|(lower, &upper)| [upper as usize, lower]).chain(contacts.later()).collect()
}
