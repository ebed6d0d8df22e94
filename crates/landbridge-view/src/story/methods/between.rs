//! The methods that find the cheapest cut between two places.

use crate::story::fact::Topic::*;
use crate::story::listing::Listing;

const FLOW: &str = "Think of the land as pipes, and send a flow from place A to place B. A cell can carry as much as it \
                    costs to remove, and is then full. All flow has to pass through any cut, so no cut costs less than \
                    the flow. Once no more can pass, the full cells that stop it are a cut of just that cost.";

const SETTLED_AT_ONCE: &str = "if no land joins A and B, answer 0; if they touch, there is no cut";

pub(super) fn across(listing: Listing, is_wide: bool) -> Listing {
    listing.idea_if(is_wide, "The cut has a width, so flow may hop between land cells that are less than that apart.")
}

pub(super) fn augmenting_paths() -> Listing {
    Listing::new("Maximum flow, a path at a time (Edmonds-Karp)", FLOW)
        .takes("O(n³) for n cells at worst: O(n) for each path", "O(n)")
        .line(SETTLED_AT_ONCE, &[End])
        .line("let each land cell carry as much as it costs", &[Posed])
        .line("while some path from A to B has room:", &[])
        .line("  send along the shortest as much as its tightest cell allows", &[Augmented])
        .line("find the cells that more flow from A could still pass", &[Saturated])
        .line("return the full cells on their border", &[Separated])
}

pub(super) fn push_relabel() -> Listing {
    let idea = format!("{FLOW} Here A floods the cells beside it, and each cell pushes what it holds nearer to B.");
    Listing::new("Maximum flow, all at once (push-relabel)", &idea)
        .takes("O(n³) for n cells at worst, and mostly some dozens of passes of O(n)", "O(n)")
        .line(SETTLED_AT_ONCE, &[End])
        .line("let each land cell carry as much as it costs, and flood those beside A", &[Posed])
        .line("repeat:", &[])
        .line("  find the cells that can still pass flow on to B", &[Pushed])
        .line("  push the flow that they hold towards B", &[])
        .line("until none of them holds any", &[])
        .line("return the full cells on their border", &[Separated])
}

pub(super) fn separating_loop() -> Listing {
    let idea = "On a flat map, a cut is a closed loop round one place, made of removed land and of water, which is free, \
                as is the outside of the grid. Every such loop has to cross a path from A to B, called the seam. So it \
                is enough to search from the seam, round the place, and back to the same cell.";
    Listing::new("The cheapest loop round one place", idea)
        .takes("about O(n log n) for n cells, and mostly two or three searches", "O(n)")
        .line(SETTLED_AT_ONCE, &[End])
        .line("mark the land that must stay", &[Posed])
        .line("take the cheapest path from A to B as the seam", &[Seam])
        .line("while cells of the seam are left to try:", &[])
        .line("  search from them round the place, and keep the cheapest loop", &[Looped])
        .line("  drop those that cannot beat it, and halve the rest", &[Narrowed])
        .line("return the land on the cheapest loop", &[Separated])
}
