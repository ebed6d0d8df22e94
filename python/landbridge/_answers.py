"""What the questions return: the command's JSON keys as attributes, with cells as `(n, 2)` arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landbridge import _native, _xarray
from landbridge._answer import Answer as Answer
from landbridge._cells import cell_of

Cells = NDArray[np.int64]


@dataclass(eq=False)
class Patches(Answer):
    """The patches, less any under `min_patch`."""

    patches: int
    land_cells: int

    @cached_property
    def labels(self) -> Any:
        """Each cell's patch number as `uint32`, and 0 elsewhere."""
        return _xarray.framed(self._on_its_map().grid(), self._like)

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        """The cells in each patch, from the first."""
        return np.array(self._on_its_map().fields(("sizes",))[0], np.int64)


@dataclass(eq=False)
class Survey(Answer):
    """What the solvers will see: the grid's size after any clip, and its cells of each kind."""

    rows: int
    cols: int
    land_cells: int
    water_cells: int
    barrier_cells: int
    portal_cells: int

    @cached_property
    def cost(self) -> Any:
        """Each cell's cost to cross: 0 on land and portals, and infinity on barriers."""
        return _xarray.framed(self._on_its_map().grid(), self._like)


class Link(NamedTuple):
    """A connected stretch of new cells or a whole corridor, with the numbers of the patches or places that it joins."""

    patches: list[int]
    cost: float
    cells: Cells


class Stage(NamedTuple):
    """One corridor of a plan for a budget. `cost` and `connected_area` are the totals once it is built."""

    patches: list[int]
    cost: float
    connected_area: float
    gain: float
    gain_per_cost: float
    cells: Cells


@dataclass(eq=False)
class _Crossing(Answer):
    @property
    def slips(self) -> list[dict[str, Any]]:
        """Where it slips diagonally between costly cells: `from`, `to`, and the cost `avoided`."""
        return list(self._saved["slips"])


@dataclass(eq=False)
class Bridge(_Crossing):
    """The cells to fill. `groups` is above 1 where barriers or limits leave patches apart.

    No plan costs less than `lower_bound`. Under a budget that is `None`, and `optimal` speaks of `connected_area`.
    """

    cost: float
    cells: Cells
    # `Any` stands for `None`, so that code which gives no budget need not test for it.
    lower_bound: float | Any
    optimal: bool
    groups: int
    patches: int

    @property
    def links(self) -> list[Link]:
        """Each connected stretch of new cells."""
        return [Link(link["patches"], link["cost"], _cells(link["cells"])) for link in self._saved["links"]]

    @property
    def corridors(self) -> list[Link]:
        """Each whole connection, over any stepping stones. Under a budget they come in the order to build them."""
        return [Link(one["patches"], one["cost"], _cells(one["cells"])) for one in self._saved["corridors"]]

    @property
    def connected_area(self) -> float | None:
        """Under a budget, the root of the sum, over groups, of the square of their patches' cells."""
        return None if self.lower_bound is not None else float(self._saved["connected_area"])

    @property
    def connected_area_before(self) -> float | None:
        """The same with nothing built."""
        return None if self.lower_bound is not None else float(self._saved["connected_area_before"])

    @property
    def stages(self) -> list[Stage] | None:
        """Under a budget, the corridors in the order to build them, with what each gains."""
        if self.lower_bound is not None:
            return None
        return [
            Stage(**stage | {"gain_per_cost": stage["gain_per_cost"] or np.inf, "cells": _cells(stage["cells"])})
            for stage in self._saved["stages"]
        ]

    @property
    def apart(self) -> list[list[int]]:
        """The patches of each group, where there is more than one group."""
        return list(self._saved["apart"])

    @property
    def spanning_tree(self) -> float:
        """What a spanning tree of least-cost links would cost."""
        return float(self._saved["spanning_tree"])


@dataclass(eq=False)
class Route(_Crossing):
    """The cheapest path, with both ends of each jump. Where there is none, `cost` is `None` and `path` is empty."""

    cost: float | None
    path: Cells
    jumps: int
    cells: Cells | None = field(default=None, repr=False)
    """With a `width`, all the water that the brush covers."""

    @property
    def steps(self) -> int | None:
        """The moves and jumps in the path."""
        return len(self.path) - 1 if len(self.path) else None


@dataclass(eq=False)
class Cut(Answer):
    """The cells to remove. Where no cut exists, `cost` is `None` and `touching` has two cells where the places meet."""

    cost: float | None
    cells: Cells
    touching: Cells | None


@dataclass(eq=False)
class Pinches(Answer):
    """The cells whose loss splits a patch, worst first. `count` includes those that a filter left out."""

    count: int
    cells: Cells
    cut_off: NDArray[np.int64] | None

    @property
    def pinches(self) -> list[dict[str, Any]]:
        """Each `cell` with its `cut_off`."""
        return list(self._saved["pinches"])


@dataclass(eq=False)
class Surface(Answer):
    """`cost` is infinite where a cell is unreached. `nearest`, if asked for, numbers the sources from 1."""

    cost: Any
    nearest: Any
    reached: int
    max: float | None
    backlink: Any = field(default=None, repr=False)
    """If asked for, each cell's first move back as `uint8`: 0 on a source, 1 to 8 clockwise from east, 9 to 16 for
    knight's moves, 17 for a jump, and 255 where unreached."""

    def __post_init__(self) -> None:
        self.cost, self.nearest = _xarray.framed(self.cost, self._like), _xarray.framed(self.nearest, self._like)
        self.backlink = _xarray.framed(self.backlink, self._like)

    def path_from(self, cell: Sequence[int] | NDArray[np.integer]) -> Cells:
        """The cells from a `(row, col)` along the backlinks to its source, both included; none if it is unreached."""
        if self.backlink is None:
            raise ValueError("path_from follows the backlinks; ask for them with backlink=True")
        return _native.path_from(np.ascontiguousarray(self.backlink), self._jumps, cell_of(cell))

    @cached_property
    def _jumps(self) -> Cells:
        """Two rows for each backlink that is a jump: its cell, and where it leads."""
        jumps: Cells = self._on_its_map().fields(("jumps",))[0]
        return jumps


@dataclass(eq=False)
class Corridor(Answer):
    """`extra` is how much more than `cost` the best path through each cell costs, and infinite outside the corridor."""

    cost: float | None
    extra: Any
    corridor_cells: int

    def __post_init__(self) -> None:
        self.extra = _xarray.framed(self.extra, self._like)


@dataclass(frozen=True)
class Verdict:
    """Whether an answer does what it says, and if not, why. It is true when it is valid."""

    valid: bool
    reason: str | None
    checked: list[str] = field(default_factory=list, compare=False)
    """The answer's keys that `valid` speaks for."""
    unchecked: list[str] = field(default_factory=list, compare=False)
    """Its other keys."""
    proven_best: bool | None = field(default=None, compare=False)
    """For a route, a cut or a bridge, whether it is proven that no answer is better."""

    def __bool__(self) -> bool:
        return self.valid


def _cells(pairs: list[list[int]]) -> Cells:
    return np.array(pairs, np.int64).reshape(-1, 2)
