//! The methods that find the fewest cells whose loss leaves the land as anything but one patch.

use crate::story::fact::Topic::*;
use crate::story::listing::Listing;

const TWO_ARE_ENOUGH: &str = "A patch is a connected piece of land, and a cut is cells whose loss leaves anything but one \
                              patch. Two cells are always enough: a patch's first cell has land only to its right and \
                              below it. So the question is whether one will do.";

pub(super) fn trials() -> Listing {
    Listing::new("Try each cell", TWO_ARE_ENOUGH)
        .takes("O(n²) for n cells", "O(n)")
        .line("read the land as a graph", &[Graph])
        .line("count its patches", &[Counted])
        .line("if there is exactly one, for each land cell:", &[])
        .line("  take it away, and count the pieces left", &[Tried])
        .line("  if they are not one, it is a cut: stop", &[])
        .line("answer 0 if it was not one patch, 1 for a cut, else 2", &[Concluded])
        .line("remove the cut, or the first cell's two neighbours, or both cells of a patch of two", &[Removed, End])
}

pub(super) fn bodies_of_water() -> Listing {
    let idea = format!(
        "{TWO_ARE_ENOUGH} A body of water is water that is connected, at corners too. Walk round a land cell: a \
         stretch is the water that you pass between two of its land neighbours. If two stretches are of one body, \
         losing the cell closes a ring of water round some land."
    );
    Listing::new("Bodies of water", &idea)
        .takes("O(n) for n cells, 64 at a time", "O(n): a bit a cell, and 4 bytes for each run of water in a row")
        .line("group the water into bodies; the outside of the grid is water too", &[])
        .line("count the patches", &[Counted])
        .line("if there is exactly one:", &[])
        .line("  number the bodies of water", &[Body])
        .line("  for each land cell with 2 or more stretches of water round it:", &[])
        .line("    if two stretches are of one body, it is a cut: stop", &[Examined])
        .line("answer 0 if it was not one patch, 1 for a cut or a lone cell, else 2", &[Concluded])
        .line("remove the cut, or the first cell's two neighbours, or all of a patch of one or two", &[Removed, End])
}
