//! The methods that find a route.

use landbridge::Terrain;

use crate::story::fact::Topic::*;
use crate::story::listing::Listing;

const FIRST_LAYER: &str = "begin with layer 0, which allows no jump";

/// What the terrain says of portals.
#[derive(Debug, Clone, Copy)]
pub(super) struct Jumps {
    any: bool,
    limited: bool,
    ranged: bool,
}

impl Jumps {
    pub fn on(terrain: &Terrain) -> Self {
        let (any, moves) = (terrain.has_portals(), terrain.moves());
        Self { any, limited: any && moves.max_jumps.is_some(), ranged: any && moves.jump_range.is_some() }
    }

    fn explain(self, listing: Listing) -> Listing {
        listing
            .idea_if(
                self.any && !self.ranged,
                "Portals of one value are a group. The first one taken is the cheapest way into it, so a group is \
                 opened once, and then marked as used.",
            )
            .idea_if(
                self.ranged,
                "Portals of one value are a group. A jump has a range, so each portal may lead somewhere new, and no \
                 group is ever used up.",
            )
            .idea_if(
                self.limited,
                "Jumps are limited, so the search runs in layers: first with no jump, then with one, and so on. A \
                 layer takes only the cells that its extra jump makes cheaper.",
            )
    }

    /// The lines that follow a search's main loop.
    fn finish(self, listing: Listing) -> Listing {
        self.explain(listing)
            .line_if(self.limited, "while a jump is left, and would help:", &[OutOfJumps])
            .line_if(self.limited, "  start the next layer", &[Layer])
            .line_if(self.limited, "  jump from the last layer's portals, and search again", &[Portals, NoJump])
            .line_if(self.limited, "keep the cheapest arrival of any layer", &[Touched])
            .line("trace the path back from the target", &[Traced])
            .line("return it, or that there is none", &[End])
    }

    fn stop(self, listing: Listing) -> Listing {
        listing.line_if(!self.limited, "  if it is the target, stop", &[Touched]).line_if(
            self.limited,
            "  if it is the target, end this layer",
            &[Arrived],
        )
    }

    fn opens_groups(self) -> bool {
        self.any && !self.limited && !self.ranged
    }

    fn opens_in_range(self) -> bool {
        self.ranged && !self.limited
    }

    /// The bound that holds: with no limit or range, with a range, with a limit, or with both.
    fn bound(self, bounds: [&'static str; 4]) -> &'static str {
        bounds[usize::from(self.ranged) + 2 * usize::from(self.limited)]
    }
}

pub(super) fn deque(jumps: Jumps) -> Listing {
    let idea = "Every move costs 0 or 1, so breadth-first search (BFS) works with a deque: a queue that takes cells at \
                both ends. A free move goes to the front and a paid one to the back, which keeps the cheapest cell at \
                the front. So a cell's cost is final when it is taken.";
    let time = jumps.bound([
        "O(n) for n cells",
        "O(n + p²) for n cells and p portals",
        "O(kn) for n cells and k layers",
        "O(k(n + p²)) for n cells, p portals and k layers",
    ]);
    let listing = Listing::new("0-1 BFS", idea)
        .takes(time, "O(n)")
        .line_if(jumps.limited, FIRST_LAYER, &[Layer])
        .line("put the start in the deque", &[Started])
        .line("while the deque is not empty:", &[])
        .line("  take the cell at the front", &[Paid, Free]);
    let listing = (jumps.stop(listing))
        .line("  add each neighbour that this makes cheaper:", &[Queued])
        .line("    to the front if the move is free, else to the back", &[])
        .line_if(jumps.opens_groups(), "  if it is a portal, and its group is not used:", &[NoJump])
        .line_if(jumps.opens_groups(), "    add the group to the front, and mark it as used", &[Portals])
        .line_if(jumps.opens_in_range(), "  if it is a portal, add those in range to the front", &[Portals, NoJump]);
    jumps.finish(listing)
}

pub(super) fn priority_queue(jumps: Jumps) -> Listing {
    let idea = "Some moves cost neither 0 nor 1, so the deque of 0-1 BFS no longer does: a new cell may belong in the \
                middle of the queue, and a deque adds only at its front or back. A priority queue keeps its cells in \
                order of cost. No move costs less than 0, so the cheapest cell's cost is final.";
    let time = jumps.bound([
        "O(n log n) for n cells",
        "O(n log n + p²) for n cells and p portals",
        "O(kn log n) for n cells and k layers",
        "O(k(n log n + p²)) for n cells, p portals and k layers",
    ]);
    let listing = Listing::new("Dijkstra's search", idea)
        .takes(time, "O(n)")
        .line_if(jumps.limited, FIRST_LAYER, &[Layer])
        .line("put the start in the priority queue", &[Started])
        .line("while the queue is not empty:", &[])
        .line("  take the cheapest cell", &[Paid, Free]);
    let listing = (jumps.stop(listing))
        .line("  add each neighbour that this makes cheaper", &[Queued])
        .line_if(jumps.opens_groups(), "  if it is a portal, and its group is not used:", &[NoJump])
        .line_if(jumps.opens_groups(), "    add the group at the same cost, and mark it as used", &[Portals])
        .line_if(
            jumps.opens_in_range(),
            "  if it is a portal, add those in range at the same cost",
            &[Portals, NoJump],
        );
    jumps.finish(listing)
}

pub(super) fn frontiers(jumps: Jumps) -> Listing {
    let idea = "Cells wait in order of cost. The frontier is all those of the least cost. No move costs less than 0, \
                so no way to them can be cheaper, and their cost is final.";
    let time = if jumps.limited { "about O(kn) for n cells and k layers" } else { "about O(n) for n cells" };
    let listing = Listing::new("Dijkstra's search, a frontier at a time", idea)
        .takes(time, "O(n)")
        .line_if(jumps.limited, FIRST_LAYER, &[Layer])
        .line("from the start, repeat:", &[])
        .line("  take the frontier: the cheapest cells that wait", &[Paid])
        .line("  spread from it over free cells", &[Free])
        .line_if(jumps.any && !jumps.limited, "  jump from each portal taken", &[Portals])
        .line_if(!jumps.limited, "until the target is taken", &[Touched])
        .line_if(jumps.limited, "until the target is taken, or nothing is left", &[Arrived]);
    jumps.finish(listing)
}

pub(super) fn waves() -> Listing {
    let idea = "All water costs the same, so the cells of one cost form a wave round the start, as in breadth-first \
                search. Land is free, so a wave crosses all the land that it touches before the next is paid for. The \
                engine holds a wave as bits, and moves 64 cells at once.";
    Listing::new("Waves", idea)
        .takes("about O(n) for n cells, 64 at a time", "O(n) bits")
        .line("from the start, repeat:", &[])
        .line("  move the wave one cell on, over water", &[Paid])
        .line("  spread it over all the land that it touches", &[Free])
        .line("until it holds the target", &[Touched])
        .line("trace the path back, from wave to wave", &[Traced])
        .line("return it, or that there is none", &[End])
}

pub(super) fn a_star() -> Listing {
    let idea = "A* is Dijkstra's search with a sense of direction. A cell's estimate is what the way on to the target \
                would cost if every cell were as cheap as the cheapest. It is never too high, so the cell whose cost \
                plus estimate is least has its final cost, and cells that lead away from the target can wait.";
    Listing::new("A* search", idea)
        .takes("O(n log n) for n cells at worst, and often far less", "O(n)")
        .line("put the start in a priority queue", &[])
        .line("repeat:", &[])
        .line("  take the cells of least cost plus estimate", &[Paid, Free])
        .line("  add each neighbour that this makes cheaper", &[])
        .line("until the target is taken", &[Touched])
        .line("trace the path back from the target", &[Traced])
        .line("return it, or that there is none", &[End])
}

pub(super) fn jump_points() -> Listing {
    let idea = "Where all ground costs the same, a shortest path needs to turn only beside a barrier's corner, or to \
                line up with the target. Such a cell is a jump point. The search scans along straight lines, and \
                queues only the jump points. It takes first the one whose cost, plus its distance to the target with \
                no barriers, is least.";
    Listing::new("Jump point search", idea)
        .takes("O(n log n) for n cells at worst, and mostly far less", "O(n) bits, and the jump points")
        .line("put the start in a priority queue", &[Paid])
        .line("repeat:", &[])
        .line("  take the most promising jump point", &[])
        .line("  scan on from it, and queue the jump points found", &[Paid])
        .line("until the target is taken", &[Touched])
        .line("trace the path back, from point to point", &[Traced])
        .line("return it, or that there is none", &[End])
}
