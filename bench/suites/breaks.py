"""The cheapest break of a set width beside a general maximum flow, and how its time grows with the width."""

from functools import partial

import maxflow
import numpy as np

import landbridge as lb
from bench import maps, measure, report
from bench.maps import Array, Mask
from bench.settings import Settings

ENDLESS = 2**31 - 1


def run(settings: Settings) -> None:
    """Prints both tables."""
    side = settings.side(256)
    costs, places = maps.cover_costs(side), maps.alternate(maps.two_floes(side))
    ours, cut = measure.fastest(partial(least_break, costs, places, 3))
    graph = maxflow.Graph[int]()
    peer, flow = measure.fastest(graph.maxflow, reset=lambda: build(graph, costs, places, 3))
    report.table("A break of a set width", "job", "time", "PyMaxflow", "ratio")
    report.row(
        report.checked(f"`cut(between=, width=3)`, two floes, {side}²", agrees=cut.cost == flow),
        report.duration(ours),
        report.duration(peer),
        report.times(peer / ours),
    )

    side = settings.side(1024)
    costs, places = maps.cover_costs(side), maps.alternate(maps.two_floes(side))
    report.table(f"A break by its width, two floes, {side}²", "width", "time", "extra bytes a cell")
    for width in (3, 9, 27):
        job = partial(least_break, costs, places, width)
        report.row(width, report.duration(measure.fastest(job)[0]), f"{measure.extra_bytes(job)[0] / costs.size:.0f}")


def least_break(costs: Array, places: tuple[Mask, Mask], width: int) -> lb.Cut:
    """On a map that is all land."""
    return lb.cut(np.ones(costs.shape, np.uint8), between=places, costs=costs, width=width)


def build(graph: maxflow.GraphInt, costs: Array, places: tuple[Mask, Mask], width: int) -> None:
    """Each cell outside the places is two nodes. Its way out leads into each cell less than a width away."""
    outside = ~(places[0] | places[1])
    entry = np.full(costs.shape, -1)
    entry[outside] = 2 * np.arange(outside.sum())
    graph.reset()
    graph.add_nodes(2 * outside.sum())
    graph.add_edges(entry[outside], entry[outside] + 1, costs[outside].astype(int), np.zeros(outside.sum(), int))
    beside = [np.zeros_like(outside), np.zeros_like(outside)]
    for down, right in np.ndindex(2 * width + 1, 2 * width + 1):
        if sum(max(abs(step - width) - 1, 0) ** 2 for step in (down, right)) >= width**2 or down == right == width:
            continue
        moved = np.s_[down : down + costs.shape[0], right : right + costs.shape[1]]
        other = np.pad(entry, width, constant_values=-1)[moved]
        both = outside & (other >= 0)
        graph.add_edges(entry[both] + 1, other[both], np.full(both.sum(), ENDLESS), np.zeros(both.sum(), int))
        for near, place in zip(beside, places, strict=True):
            near |= outside & np.pad(place, width)[moved]
    graph.add_grid_tedges(entry[beside[0]], ENDLESS, 0)
    graph.add_grid_tedges(entry[beside[1]] + 1, 0, ENDLESS)
