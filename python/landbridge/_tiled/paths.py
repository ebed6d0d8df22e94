"""Routes, and the bridge between two patches, tile by tile.

Costs settle outward from the start, as far as the target. Then counts of steps settle back from the target along the
cheapest paths alone, and each seam cell learns the next one on its way. Last, each tile fills in the legs within it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import dask
import numpy as np

from landbridge import _native
from landbridge._answers import Bridge, Cells, Route
from landbridge._asking import PATCHES
from landbridge._errors import not_distributed
from landbridge._options import Setup
from landbridge._places import Place, Places
from landbridge._tiled import notes
from landbridge._tiled.ground import Ground
from landbridge._tiled.labels import label
from landbridge._tiled.places import box_or_mask, place_names
from landbridge._tiled.search import Costs, Search, Window
from landbridge._tiled.tiling import Indices, Tile

START, TARGET = 0, 1

Leg = tuple[Tile, Cells]
"""A tile, and the first and last cells of a part of the path that lies in its window."""


def route(setup: Setup, start: Place, target: Place) -> Route:
    """A cheapest path with the fewest steps."""
    ground = Ground(setup)
    search = Search(ground, [box_or_mask(start, ground), box_or_mask(target, ground)])
    names = place_names([start, target], ground)
    notes.warn(setup, {"command": "route", "from": names[0], "to": names[1]}, search.blocked(names))
    costs, best = _spread(search)
    if best == np.inf:
        return Route(None, np.empty((0, 2), np.int64), 0)
    legs = _legs(search, costs, best)
    return Route(best, np.concatenate([legs[0][1][:1], _along(search, legs, _path)]), 0)


def bridge(setup: Setup, at: Places | None, budget: float | None, max_gap: float | None) -> Bridge:
    """The water cells of a cheapest path between two patches."""
    for keyword, given in {"at": at, "budget": budget, "max_gap": max_gap}.items():
        if given is not None:
            raise not_distributed(f"bridge with {keyword}=")
    if setup.rules.get("metric", "cells").lower() != "cells":
        raise ValueError("bridge pays for whole cells; metric='distance' is for route, distance and corridor")
    if setup.rules.get("gis"):
        setup = replace(setup, rules={"metric": "cells", "corners": "squeeze"} | setup.rules)
    if "min_patch" in setup.rules and setup.neighbours() == 8 and setup.rules.get("corners") != "squeeze":
        # A bridge may cross a small patch through a corner that no route may pass.
        raise not_distributed("bridge with min_patch= and 8 neighbours, unless corners='squeeze',")
    labels, count = label(setup)
    notes.warn(setup, {"command": "bridge", "at": []})
    if count > 2:
        raise not_distributed(f"a bridge between more than two patches (there are {count:,})")
    if count == 2:
        search = Search(Ground(setup), [labels == 1, labels == 2])
        costs, best = _spread(search)
        if best < np.inf:
            cells = np.unique(_along(search, _legs(search, costs, best), _water), axis=0)
            return Bridge(best, cells, best, optimal=True, groups=1, patches=count)
    return Bridge(0.0, np.empty((0, 2), np.int64), 0.0, optimal=True, groups=count, patches=count)


def _along(search: Search, legs: list[Leg], work: Callable[[Window, list[Cells]], list[Cells]]) -> Cells:
    """The cells that `work` finds on each leg, in order. Each tile does all its legs in one task."""
    by_tile = defaultdict(list)
    for tile, ends in legs:
        by_tile[tile].append(ends)
    found = dask.compute(*(search.task(work, tile, ends) for tile, ends in by_tile.items()))
    of_tile = dict(zip(by_tile, map(iter, found), strict=True))
    return np.concatenate([next(of_tile[tile]) for tile, _ in legs])


def _spread(search: Search) -> tuple[Costs, float]:
    """The cost of each seam cell that costs no more than the target, and the target's."""
    costs, best = np.full(search.tiling.seam_cells, np.inf), np.inf

    def task(tile: Tile, slots: Indices) -> Any:
        return search.task(_spread_in, tile, costs[slots], best)

    for *_, arrival in search.settle(costs, search.holding([START]), task):
        if arrival < best:
            best = arrival
            costs[costs > best] = np.inf
    return costs, best


def _spread_in(window: Window, costs: Costs, best: float) -> tuple[Costs, float]:
    surface = window.relax(1, costs, best)[0]
    return surface.flat[window.frame], float(surface.min(where=window.mask(TARGET), initial=np.inf))


def _legs(search: Search, costs: Costs, best: float) -> list[Leg]:
    tiling = search.tiling
    steps, onward = np.full(len(costs), np.inf), np.zeros((len(costs), 2), np.int64)
    through: Any = np.full(len(costs), None)
    legs: list[Leg] = []
    fewest = np.inf

    def task(tile: Tile, slots: Indices) -> Any:
        return search.task(_retrace_in, tile, costs[slots], best, steps[slots])

    for tile, slots, lowered, (next_cells, count, ends) in search.settle(steps, search.holding([TARGET]), task):
        onward[slots[lowered]], through[slots[lowered]] = next_cells[lowered], tile
        if count < fewest:
            fewest, legs = count, [(tile, ends)]
    while tiling.on_seam(*(cell := legs[-1][1][1])) and steps[slot := tiling.slots(*cell)] > 0:
        legs.append((through[slot], np.stack([cell, onward[slot]])))
    return legs


def _retrace_in(window: Window, costs: Costs, best: float, steps: Costs) -> tuple[Costs, tuple[Cells, float, Cells]]:
    """The frame's steps to go and the cells that they lead to; and the steps and ends of the best leg from a start."""
    surface, known = window.relax(1, costs, best)[0], np.isfinite(steps)
    arrivals = np.flatnonzero(window.mask(TARGET) & (surface == best))
    seeds = np.concatenate([arrivals, window.frame[known]])
    to_go, seed = _native.retrace(window.terrain, surface, (seeds, np.append(np.zeros(len(arrivals)), steps[known])))
    starts = np.flatnonzero(window.mask(START))
    start = starts[to_go.flat[starts].argmin()] if len(starts) else 0
    leads_to = np.append(0, seeds)

    def cells(indices: Any) -> Cells:
        return np.asarray(np.column_stack(np.unravel_index(indices, surface.shape)) + window.tile.origin, np.int64)

    first_leg = to_go.flat[start] if len(starts) else np.inf, cells([start, leads_to[seed.flat[start]]])
    return to_go.flat[window.frame], (cells(leads_to[seed.flat[window.frame]]), *first_leg)


def _path(window: Window, legs: list[Cells]) -> list[Cells]:
    """Each leg's cells, less its first, which ends the leg before it."""
    return [cells[1:] + window.tile.origin for cells in _walks(window, legs)]


def _water(window: Window, legs: list[Cells]) -> list[Cells]:
    """Each leg's water cells."""
    is_water = window.terrain.ask(PATCHES).grid() == 0
    return [cells[is_water[tuple(cells.T)]] + window.tile.origin for cells in _walks(window, legs)]


def _walks(window: Window, legs: list[Cells]) -> Iterator[Cells]:
    for ends in legs:
        first, last = (f"{row},{col}" for row, col in ends - window.tile.origin)
        yield window.terrain.ask({"command": "route", "from": first, "to": last}).fields(("path",))[0]
