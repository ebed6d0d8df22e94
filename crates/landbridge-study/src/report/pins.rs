//! The labels of places on a picture.

use landbridge::Place;

use crate::places::Located;

/// A longer name would hide too much of the map.
const MOST_LETTERS: usize = 32;

/// Their names, or `A` and `B`.
pub(crate) fn lettered(ends: &[Located; 2]) -> Vec<(String, &Place)> {
    ["A", "B"].into_iter().zip(ends).map(|(letter, end)| pin(end, letter.into())).collect()
}

/// Their names, or numbers from 1.
pub(crate) fn numbered(places: &[Located]) -> Vec<(String, &Place)> {
    (1..).zip(places).map(|(number, located): (usize, _)| pin(located, number.to_string())).collect()
}

fn pin(located: &Located, otherwise: String) -> (String, &Place) {
    let label = match located.name.char_indices().nth(MOST_LETTERS) {
        _ if !located.is_named() => otherwise,
        Some((end, _)) => format!("{}...", &located.name[..end]),
        None => located.name.clone(),
    };
    (label, &located.place)
}
