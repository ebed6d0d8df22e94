"""A moving window of current, tile by tile.

Each tile solves the windows whose centres it holds, on its cells and those within their reach. Its maps spill over its
neighbours, so each chunk of the answer is the sum of a few tiles' maps. No window is solved twice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any, NamedTuple, Self

import dask
import dask.array as da
import numpy as np
from numpy.typing import NDArray

from landbridge import _notes, _xarray
from landbridge._asking import Question
from landbridge._current import GRIDS, Current, holding, question_of
from landbridge._errors import not_distributed
from landbridge._grids import Grid
from landbridge._options import Setup
from landbridge._raster import Raster
from landbridge._tiled.ground import Block, Ground, Reader
from landbridge._tiled.tiling import Box, Tile

Maps = list[NDArray[np.float64]]


class Solved(NamedTuple):
    """A tile's windows: their current and perhaps their potential, their number, and their worst residual."""

    maps: Maps
    windows: int
    residual: float


class TiledCurrent(Current):
    """The windows of a Dask array. Its grids are lazy, and so are its figures, which take one run for all three."""

    def __init__(self, grids: Mapping[str, Any], figures: Any, like: Any) -> None:
        self._grids, self._lazy_figures, self._like = dict(grids), figures, like
        for name in GRIDS:
            setattr(self, name, _xarray.framed(grids.get(name), like))

    def persist(self) -> Self:
        """Solves the windows once, and keeps the grids and the figures in the memory of the scheduler's workers."""
        figures, *grids = dask.persist(self._lazy_figures, *self._grids.values())
        return type(self)(dict(zip(self._grids, grids, strict=True)), figures, self._like)

    @cached_property
    def _figures(self) -> tuple[int, float, float]:
        figures: tuple[int, float, float] = self._lazy_figures.compute()
        return figures

    @cached_property
    def windows(self) -> int:  # type: ignore[override]
        """How many windows were solved."""
        return self._figures[0]

    @cached_property
    def residual(self) -> float:  # type: ignore[override]
        """The worst relative residual of any solve."""
        return self._figures[1]

    @cached_property
    def max(self) -> float:  # type: ignore[override]
        """The greatest current."""
        return self._figures[2]

    @cached_property
    def places(self) -> list[dict[str, Any]]:
        """A moving window has none."""
        return []

    def _shown_fields(self) -> list[str]:
        return list(self._grids)

    def _marked(self) -> Any:
        return da.isfinite(self._grids["current"])


def windows(setup: Setup, given: Mapping[str, Any], sources: Grid | None) -> TiledCurrent:
    """The answer of `current` with these arguments. Nothing is solved yet."""
    if given["radius"] is None:
        raise not_distributed("current without radius=")
    for name in ("from", "to", "at", "ground", "short"):
        if given[name] is not None:
            raise not_distributed("current with places")
    if given["sources"] is not None and (sources is None or isinstance(sources.values, Raster)):
        raise not_distributed("a file beside a Dask array")
    if sources is not None and not setup.is_distributed() and not isinstance(setup.grid.values, Raster):
        chunks = sources.values.chunksize
        setup = replace(setup, grid=replace(setup.grid, values=da.from_array(setup.grid.values, chunks, name=False)))
    ground = Ground(setup)
    layers = ground.layers
    if sources is not None:
        if sources.values.shape != ground.tiling.shape:
            raise ValueError(
                f"the sources have the shape {sources.values.shape}, but the grid has {ground.tiling.shape}"
            )
        layers = [*layers, ground.blocks(sources.values)]
    question, reach = _in_cells(ground, question_of(setup, given))
    bare_sources = None if sources is None else Grid(None, sources.nodata)

    boxes, solved = {}, {}
    for tile in ground.tiling:
        boxes[tile] = box = _widened(tile.core, reach, ground.tiling.shape)
        own = question | {"tile": _centres(tile, box)}
        parts = [_parts(ground, layer, box) for layer in layers]
        solved[tile] = dask.delayed(partial(_solve, ground.reader, own, bare_sources))(parts)
    sums = {}
    for tile in ground.tiling:
        near = ground.tiling.meeting(tile.core, reach)
        shared = [_shared(tile.core, boxes[other]) for other in near]
        spills = [
            dask.delayed(partial(_spill, theirs))(solved[other])
            for other, (_, theirs) in zip(near, shared, strict=True)
        ]
        sums[tile] = dask.delayed(partial(_added, tile.core, [ours for ours, _ in shared]))(spills)

    def grid(name: str) -> Any:
        return ground.assembled(lambda tile: dask.delayed(partial(_grid, name))(sums[tile]), np.float64)

    grids = {name: grid(name) for name in GRIDS if name == "current" or given[name]}
    tallies = [dask.delayed(_tally)(solved[tile], sums[tile]) for tile in ground.tiling]
    return TiledCurrent(grids, dask.delayed(_figures)(tallies), setup.grid.like)


def _in_cells(ground: Ground, question: Question) -> tuple[Question, int]:
    """A tile's question, with its lengths in cells, and how far a window reaches.

    A length is measured at the grid's middle cell, so the engine is asked about that one cell, with no windows. That
    also gives the errors and notes on the arguments.
    """
    cell, middle = np.full((1, 1), np.nan), (ground.tiling.shape[0] // 2, ground.tiling.shape[1] // 2)
    nowhere = question | {"tile": {"origin": (0, 0), "rows": (0, 0), "cols": (0, 0)}}
    terrain = ground.reader.terrain([cell] * len(ground.layers), middle)
    answer = terrain.ask(holding(nowhere, Grid(cell) if "sources" in question else None, ground.reader.runner))
    if notes := answer.notes():
        _notes.warn(notes)
    radius, block, buffer = answer.fields(("radius", "block", "buffer"))
    has_potential = question["potential"] or question["normalised"]
    lengths = {"radius": radius, "block": block, "buffer": buffer}
    return question | lengths | {"potential": has_potential, "normalised": False}, max(radius + buffer, block // 2)


def _widened(box: Box, margin: int, shape: tuple[int, int]) -> Box:
    rows, cols = (
        slice(max(span.start - margin, 0), min(span.stop + margin, length))
        for span, length in zip(box, shape, strict=True)
    )
    return rows, cols


def _centres(tile: Tile, box: Box) -> dict[str, tuple[int, int]]:
    rows, cols = ((span.start, span.stop) for span in tile.core)
    return {"origin": (box[0].start, box[1].start), "rows": rows, "cols": cols}


def _shared(one: Box, other: Box) -> tuple[Box, Box]:
    """The cells that two boxes of the grid share, as a box of each."""

    def within(box: Box) -> Box:
        rows, cols = (
            slice(max(a.start, b.start) - own.start, min(a.stop, b.stop) - own.start)
            for a, b, own in zip(one, other, box, strict=True)
        )
        return rows, cols

    return within(one), within(other)


def _parts(ground: Ground, blocks: NDArray[np.object_], box: Box) -> list[list[Any]]:
    """A box of a layer, as rows of parts. Each is cut where its chunk is, so that only the part is sent."""
    rows = groupby(ground.tiling.meeting(box), lambda tile: tile.index[0])
    return [
        [dask.delayed(partial(_cut, _shared(tile.core, box)[0]))(blocks[tile.index]) for tile in tiles]
        for _, tiles in rows
    ]


def _cut(box: Box, block: Block) -> Block:
    return block[box].copy()


def _joined(parts: Sequence[Sequence[Block]]) -> Block:
    is_masked = any(np.ma.isMaskedArray(part) for row in parts for part in row)
    concatenate: Any = np.ma.concatenate if is_masked else np.concatenate
    joined: Block = concatenate([concatenate(row, axis=1) for row in parts])
    return joined


def _solve(reader: Reader, question: Question, sources: Grid | None, parts: Sequence[Any]) -> Solved:
    blocks = [_joined(layer) for layer in parts]
    if sources is not None:
        sources = replace(sources, values=blocks.pop())
    answer = reader.terrain(blocks, question["tile"]["origin"]).ask(holding(question, sources, reader.runner))
    current, potential, count, residual = answer.fields(("current", "potential", "windows", "residual"))
    return Solved([current] if potential is None else [current, potential], count, residual)


def _spill(box: Box, solved: Solved) -> Maps:
    return [_cut(box, one) for one in solved.maps]


def _added(core: Box, boxes: Sequence[Box], spills: Sequence[Maps]) -> Maps:
    sums = [np.zeros([span.stop - span.start for span in core]) for _ in spills[0]]
    for box, maps in zip(boxes, spills, strict=True):
        for total, part in zip(sums, maps, strict=True):
            total[box] += part
    return sums


def _grid(name: str, sums: Maps) -> NDArray[np.float64]:
    if name != "normalised":
        return sums[name == "potential"]
    current, potential = sums
    share: NDArray[np.float64] = np.divide(current, potential, out=np.zeros_like(current), where=potential != 0)
    return share


def _tally(solved: Solved, sums: Maps) -> tuple[int, float, float]:
    return solved.windows, solved.residual, float(np.nanmax(sums[0], initial=0))


def _figures(tallies: Sequence[tuple[int, float, float]]) -> tuple[int, float, float]:
    counts, residuals, greatest = zip(*tallies, strict=True)
    return sum(counts), max(residuals), max(greatest)
