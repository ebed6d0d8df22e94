//! Numbering the pieces of all strips as one grid's components, in time that grows with the seams alone.

use std::ops::Range;

use crate::union_find;

/// The pieces that are joined to an earlier one, in order, each with its component's number.
pub(super) struct Seams(Vec<(u32, u32)>);

/// The components of some pieces, from 1.
pub(super) enum Numbers {
    /// Each is one more than the one before.
    From(u32),
    Listed(Vec<u32>),
}

impl Seams {
    /// Takes the pairs of pieces that touch. Pieces count from 0, through all strips.
    pub fn join(touching: &[[u32; 2]]) -> Self {
        // Along a seam, the pieces on each side mostly come in order, which a merge sort makes use of.
        let mut members =
            Vec::from_iter([0, 1].into_iter().flat_map(|side| touching.iter().map(move |pair| pair[side])));
        members.sort();
        members.dedup();
        let mut sets = vec![0; members.len()];
        union_find::make_sets(&mut sets);
        for pair in touching {
            let [a, b] = pair.map(|piece| members.partition_point(|&member| member < piece) as u32);
            union_find::union(&mut sets, a, b);
        }
        union_find::number_sets(&mut sets);
        let mut absorbed = Vec::new();
        let mut numbers = Vec::new();
        for (piece, set) in members.into_iter().zip(sets) {
            match numbers.get(set as usize - 1) {
                Some(&number) => absorbed.push((piece, number)),
                None => numbers.push(piece + 1 - absorbed.len() as u32),
            }
        }
        Self(absorbed)
    }

    /// How many more pieces there are than components.
    pub fn absorbed(&self) -> usize {
        self.0.len()
    }

    pub fn numbers(&self, pieces: Range<u32>) -> Numbers {
        let [earlier, end] = [pieces.start, pieces.end].map(|end| self.0.partition_point(|&(piece, _)| piece < end));
        let mut new = pieces.start + 1 - earlier as u32;
        if earlier == end {
            return Numbers::From(new);
        }
        let mut numbers = Vec::with_capacity(pieces.len());
        let mut count_on_to = |numbers: &mut Vec<u32>, piece: u32| {
            let count = piece - pieces.start - numbers.len() as u32;
            numbers.extend(new..new + count);
            new += count;
        };
        for &(piece, number) in &self.0[earlier..end] {
            count_on_to(&mut numbers, piece);
            numbers.push(number);
        }
        count_on_to(&mut numbers, pieces.end);
        if numbers.is_sorted_by(|&one, &next| next == one + 1) {
            Numbers::From(numbers[0])
        } else {
            Numbers::Listed(numbers)
        }
    }
}
