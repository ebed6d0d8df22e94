//! The methods that join patches or places.

use crate::story::fact::Topic::*;
use crate::story::listing::Listing;

const RINGS: &str = "A patch is a connected piece of land. A ring is all the cells that cost the same to reach from the \
                     first patch. Rings are taken cheapest first, so the first to touch the second patch gives the \
                     cheapest bridge.";

pub(super) fn rings() -> Listing {
    with_ring_lines(Listing::new("Rings around the first patch", RINGS).takes("about O(n) for n cells", "O(n)"))
}

pub(super) fn one_search() -> Listing {
    let listing = Listing::new("Dijkstra's search from the first patch", RINGS);
    with_ring_lines(listing.takes("O(n log n) for n cells", "O(n)"))
}

fn with_ring_lines(listing: Listing) -> Listing {
    listing
        .line("find the patches, or places, to join", &[Counted])
        .line("start from every cell of the first", &[Flooded])
        .line("repeat, cheapest first:", &[])
        .line("  take the next ring of water", &[Paid])
        .line("  spread over any free cells that it meets", &[Free])
        .line("until a ring touches the second", &[Touched])
        .line("walk back, and fill each water cell", &[Linked])
        .line("return the cells filled", &[End])
}

pub(super) fn pairs() -> Listing {
    let idea = "A patch is a connected piece of land. In open water, a bridge between two cells takes one cell fewer \
                than the steps between them. So the cheapest bridge joins the closest pair, and trying every pair \
                finds it.";
    Listing::new("Compare every pair of cells", idea)
        .takes("O(n + pq) for n cells, and patches of p and q cells", "O(n)")
        .line("group the land into patches", &[Counted])
        .line("list the cells of both patches", &[Flooded])
        .line("for each cell a of patch 1:", &[])
        .line("  find the nearest cell b of patch 2, and keep the closest pair", &[Compared])
        .line("fill the water on a shortest way from a to b", &[Linked])
        .line("return the cells filled", &[End])
}

pub(super) fn three_searches() -> Listing {
    let idea = "A join of three is three ways that meet at one cell, the junction, which may lie in one of the three. \
                A search from each gives the cost of its way to every cell. Adding the three tries every cell as the \
                junction, so the least sum is the cheapest join.";
    Listing::new("Three searches, and the best junction", idea)
        .takes("O(n log n) for n cells", "O(n)")
        .line("find the patches, or places, to join", &[Counted])
        .line("for each of the three:", &[Search])
        .line("  find the cost from it to every cell (Dijkstra)", &[Paid, Free])
        .line("add the three costs at each cell, paying for that cell once", &[Summed])
        .line("take the cell of the least sum as the junction", &[Met])
        .line("fill the water on the three ways to it", &[Linked])
        .line("return the cells filled", &[End])
}

pub(super) fn links_or_junction() -> Listing {
    let idea = "A link is the cheapest way between two patches. Three are best joined by two links, or by three ways \
                that meet at one cell, the junction. A search from each gives the cost of its way to the cells near \
                it. It need not enter the other two, nor go past the cost of the longer link: a link would do as well.";
    Listing::new("Two links, or a junction", idea)
        .takes("about O(n) for n cells", "O(n)")
        .line("find the patches, or places, to join", &[Counted])
        .line("lay the two cheapest links that join them", &[Linked])
        .line("find a lower bound: a cost that no join can go under", &[Bounded])
        .line("for each of the three:", &[Search])
        .line("  find the cost from it to the cells near it", &[Paid, Free])
        .line("add the three costs at each cell, paying for that cell once", &[Summed])
        .line("take the cell of the least sum as the junction", &[Met])
        .line("if that is cheaper, lay the three ways to it instead", &[Improved])
        .line("return the cells filled", &[Bounded, End])
}

pub(super) fn spanning_tree() -> Listing {
    let idea = "A patch is a connected piece of land, and a link is the cheapest way between two. Always adding the \
                cheapest link to a patch that is not yet joined gives the cheapest set of links, a minimum spanning \
                tree. A join whose ways meet in the water may cost less, but this method does not look for one.";
    Listing::new("A spanning tree of cheapest links", idea)
        .takes("O(kn log n) for k patches and n cells", "O(n), and a path for each patch")
        .line("find the patches, or places, to join", &[Counted])
        .line("start a tree with the first", &[])
        .line("while some are outside the tree:", &[])
        .line("  search the whole grid from the newest one (Dijkstra)", &[])
        .line("  lay the cheapest link from the tree to one outside", &[Linked])
        .line("return the cells filled", &[End])
}

pub(super) fn improved_tree() -> Listing {
    let idea = "A patch is a connected piece of land, and a link is the cheapest way between two. The cheapest links \
                give a first join. Ways that meet in the water may cost less, but no quick method always finds the \
                best. So the join is improved bit by bit, beside a lower bound: a cost that no join can go under. If \
                the two meet, the join is the best.";
    Listing::new("A tree of links, and a bound", idea)
        .takes("about O(n) for n cells, times the effort", "O(n)")
        .line("find the patches, or places, to join", &[Counted])
        .line("spread out over the water from all of them at once", &[])
        .line("  where two that are still apart meet, lay their link", &[Linked])
        .line("find a first lower bound", &[Bounded])
        .line("while cost > bound, and effort is left:", &[])
        .line("  solve parts of the map again, and keep any cheaper join", &[Improved])
        .line("  raise the bound", &[Bounded])
        .line("return the cells filled, and the bound", &[End])
}
