"""Patch numbers, tile by tile.

Each tile labels its own chunk. The client joins the *open* patches, those that reach a seam, and numbers all patches
by their first cells: from how many start in each row of each tile, which is all it learns of the others. The result
labels each chunk again and renames its patches.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import dask
import numpy as np
from numpy.typing import NDArray

from landbridge._asking import PATCHES
from landbridge._errors import not_distributed
from landbridge._options import Setup
from landbridge._tiled.ground import Block, Ground, Reader
from landbridge._tiled.tiling import Indices, Tile, Tiling

_OPEN = np.dtype([("row", np.int64), ("tile_col", np.int64), ("size", np.int64), ("closed_before", np.int64)])
"""An open patch: where it starts, its cells, and the closed patches that start before it in that row of its tile."""


class _Chunk:
    """A chunk's own patches. Arrays are indexed by label, and label 0 is neither open nor closed."""

    def __init__(self, reader: Reader, tile: Tile, least: int, blocks: Sequence[Block]) -> None:
        terrain = reader.terrain(blocks, (tile.core[0].start, tile.core[1].start))
        self.labels: NDArray[np.uint32] = terrain.ask(PATCHES).grid()
        # Labels rise with their first cells, so each row starts one range of them.
        self._last_label = np.maximum.accumulate(self.labels.max(axis=1)).astype(np.int64)
        count = self._last_label[-1] + 1
        self.row = self._last_label.searchsorted(np.arange(count))
        self.size = np.bincount(self.labels.ravel(), minlength=count) if least > 1 else np.ones(count, np.int64)
        self.rim = self.labels[tile.rim()]
        self.open = np.unique(self.rim[self.rim > 0])
        self.closed = self.size >= least
        self.closed[0] = self.closed[self.open] = False

    def earlier_in_row(self, counted: NDArray[np.bool_]) -> Indices:
        """For each label, how many of the counted ones start before it in its row."""
        running = np.cumsum(counted)
        earlier: Indices = running - counted - np.append(0, running[self._last_label])[self.row]
        return earlier


class _Survey(NamedTuple):
    samples: set[int]
    closed_by_row: Indices
    open: NDArray[np.void]
    rim: Indices
    """For each cell of the rim, its position in `open`, or -1."""


def label(setup: Setup) -> tuple[Any, int]:
    """The labels as a lazy array, and their count."""
    if not (least_text := setup.rules.get("min_patch", "1")).strip().isdecimal():
        raise not_distributed("min_patch= as anything but a number of cells")
    ground, least = Ground(setup), int(least_text)
    tiling = ground.tiling
    surveys: Sequence[_Survey] = dask.compute(*(ground.task(_survey, tile, least) for tile in tiling))
    ground.reader.check(survey.samples for survey in surveys)

    patches = np.concatenate([survey.open for survey in surveys])
    by_start = np.lexsort((patches["tile_col"], patches["row"]))
    patches, position = patches[by_start], np.argsort(by_start)
    of_tile = np.split(position, np.cumsum([len(survey.open) for survey in surveys])[:-1])
    seams, starting = np.full(tiling.seam_cells, -1), np.zeros((tiling.shape[0], len(tiling.edges[1]) - 1), np.int64)
    for tile, survey, positions in zip(tiling, surveys, of_tile, strict=True):
        seams[tiling.rim_slots(tile)] = np.append(positions, -1)[survey.rim]
        starting[tile.core[0], tile.index[1]] = survey.closed_by_row

    first = _firsts(len(patches), _touching(tiling, seams, diagonal=setup.neighbours() > 4))
    leads = np.bincount(first, patches["size"], len(patches)) >= max(least, 1)
    start = patches["row"], patches["tile_col"]
    numbers = ((_before(starting)[start] + patches["closed_before"] + np.cumsum(leads)) * leads)[first]
    np.add.at(starting, start, leads)
    if (count := int(starting.sum())) >= 2**32:
        raise ValueError(f"there are {count:,} patches, and their numbers have 32 bits")

    before, positions_of = _before(starting), dict(zip(tiling, of_tile, strict=True))

    def renamed(tile: Tile) -> Any:
        own = positions_of[tile]
        return ground.task(_rename, tile, least, before[tile.core[0], tile.index[1]].copy(), leads[own], numbers[own])

    return ground.assembled(renamed, np.uint32), count


def _survey(reader: Reader, tile: Tile, least: int, blocks: Sequence[Block]) -> _Survey:
    chunk = _Chunk(reader, tile, least, blocks)
    found = np.empty(len(chunk.open), _OPEN)
    found["row"], found["tile_col"] = chunk.row[chunk.open] + tile.core[0].start, tile.index[1]
    found["size"], found["closed_before"] = chunk.size[chunk.open], chunk.earlier_in_row(chunk.closed)[chunk.open]
    closed_by_row = np.bincount(chunk.row[chunk.closed], minlength=len(chunk.labels))
    return _Survey(reader.samples(blocks[0]), closed_by_row, found, chunk.open.searchsorted(chunk.rim, "right") - 1)


def _rename(
    reader: Reader,
    tile: Tile,
    least: int,
    before_row: Indices,
    leads: NDArray[np.bool_],
    open_numbers: Indices,
    blocks: Sequence[Block],
) -> NDArray[np.uint32]:
    chunk = _Chunk(reader, tile, least, blocks)
    starts_here = chunk.closed.copy()
    starts_here[chunk.open] = leads
    numbers = (before_row[chunk.row] + chunk.earlier_in_row(starts_here) + 1) * chunk.closed
    numbers[chunk.open] = open_numbers
    return numbers.astype(np.uint32)[chunk.labels]


def _before(counts: Indices) -> Indices:
    """The sum of all that precede each count, row by row."""
    return np.cumsum(counts).reshape(counts.shape) - counts


def _touching(tiling: Tiling, seams: Indices, *, diagonal: bool) -> Indices:
    """Pairs of open patches that are neighbours across a boundary between chunks, as two rows."""
    pairs = [np.empty((2, 0), np.int64)]
    for axis, edges in enumerate(tiling.edges):
        along = np.arange(tiling.shape[1 - axis])
        for edge in edges[1:-1]:
            near, far = (seams[tiling.slots(*((along, line) if axis else (line, along)))] for line in (edge - 1, edge))
            facing = [(near, far), (near[1:], far[:-1]), (near[:-1], far[1:])][: 3 if diagonal else 1]
            pairs += [np.stack(pair)[:, np.minimum(*pair) >= 0] for pair in facing]
    return np.concatenate(pairs, axis=1)


def _firsts(count: int, pairs: Indices) -> Indices:
    """The least member of each one's group. Groups hook onto lesser ones, and pointers are doubled until flat."""
    first = np.arange(count)
    while pairs.size:
        np.minimum.at(first, pairs.max(axis=0), pairs.min(axis=0))
        while not np.array_equal(further := first[first], first):
            first = further
        pairs = first[pairs]
        pairs = pairs[:, pairs[0] != pairs[1]]
    return first
