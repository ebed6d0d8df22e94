"""A grid that is read once and asked many questions."""

from dataclasses import replace
from typing import Any, Literal, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _asking, _current, _native, _network, _notes
from landbridge._answers import Answer, Bridge, Corridor, Cut, Patches, Pinches, Route, Surface, Survey
from landbridge._cells import Cell, is_cell, listed_cells
from landbridge._current import Average, Current, Mode
from landbridge._errors import not_distributed
from landbridge._grids import Grid, GridLike
from landbridge._options import Options, set_up
from landbridge._places import Place, Places, native_place
from landbridge._rules import exact_value

Kind = TypeVar("Kind", bound=Answer)


class Terrain:
    """A grid with its meaning. Each method is the function of the same name, less the grid and its options.

    Routes reuse their search's memory, and threads may ask at once. Arrays are copied, so a later change to one does
    not reach the terrain, and `set` does not reach them.

    >>> level = Terrain([[0, -1, 0], [0, 0, 0]], neighbours=8)
    >>> [level.route((0, 0), target).cost for target in [(0, 2), (1, 0)]]
    [3.0, 2.0]
    """

    def __init__(self, grid: GridLike, **options: Unpack[Options]) -> None:
        setup = set_up(grid, options)
        if setup.is_distributed():
            raise not_distributed("a prepared Terrain")
        if setup.costs is not None:
            setup = replace(setup, costs=_copied(setup.costs))
        if setup.heights is not None:
            setup = replace(setup, heights=_copied(setup.heights))
        holds_costs = setup.costs is None and ("costs" in setup.rules or "gis" in setup.rules)
        if holds_costs or setup.rules.get("elevation") == "self" or not isinstance(setup.grid.values, np.memmap):
            setup = replace(setup, grid=_copied(setup.grid))
        self._setup, self._native = setup, _native.Terrain(*setup.native())

    def set(self, cells: Places, value: float) -> None:
        """Gives some cells a value of the grid. Answers are then those of a new `Terrain` with the same options.

        Earlier answers stay as they were. A bad edit raises `ValueError`, and changes nothing.

        cells: A list or an `(n, 2)` array of cells, a boolean mask, or any other place.
        value: What they now hold, such as -1 for a barrier.

        >>> level = Terrain([[0, 0, 0]])
        >>> level.set([(0, 1)], -1)
        >>> level.route((0, 0), (0, 2)).cost is None
        True
        """
        if type(value) is not float and (type(value) is not int or abs(value) > 2**53):
            value = exact_value("the value", value)
        listed = listed_cells(cells)
        self._native.set(self._located(cells) if listed is None else listed, value)

    def connected(self, start: Place, target: Place) -> bool:
        """Whether there is a route from one place to another. After the first call it needs no search.

        >>> level = Terrain([[0, -1, 0]], shortcuts=[((0, 0), (0, 2), 1)])
        >>> level.connected((0, 0), (0, 2)), level.connected((0, 2), (0, 0))
        (True, False)
        """
        return self._native.connected(self._located(start), self._located(target))

    def terrain(self) -> Survey:
        """What the solvers see: each cell's kind, and its cost to cross."""
        return self._ask(Survey, _asking.TERRAIN)

    def patches(self) -> Patches:
        """The patches: the connected components of the land."""
        return self._ask(Patches, _asking.PATCHES)

    def bridge(
        self,
        at: Places | None = None,
        *,
        effort: int | None = None,
        budget: float | None = None,
        max_gap: float | None = None,
        rows: Literal["corridors", "links"] | None = None,
    ) -> Bridge:
        """The cheapest water cells that join all patches, or the places `at`; or the best plan for a `budget`."""
        return self._ask(Bridge, _asking.bridge(self._setup, at, effort, budget, max_gap, rows))

    def route(self, start: Place, target: Place, *, budget: float | None = None) -> Route:
        """The least-cost path between two places, or the one of fewest steps within a `budget`."""
        return self._ask(Route, _asking.route(self._setup, start, target, budget))

    def cut(self, between: Places | None = None, *, buffer: float | str = 0) -> Cut:
        """The fewest land cells that split the land, or the cheapest that part two places."""
        return self._ask(Cut, _asking.cut(self._setup, between, buffer))

    def pinch(self, *, impact: bool = True, top: int | None = None, min_cut_off: int | None = None) -> Pinches:
        """Every land cell whose loss alone splits its patch."""
        return self._ask(Pinches, _asking.pinch(self._setup, impact, top, min_cut_off))

    def distance(
        self, sources: Places, *, max_cost: float | None = None, nearest: bool = False, backlink: bool = False
    ) -> Surface:
        """The cheapest cost from any of `sources` to every cell."""
        return self._ask(Surface, _asking.distance(self._setup, sources, max_cost, nearest, backlink))

    def corridor(self, start: Place, target: Place, *, slack: float | str | None = None) -> Corridor:
        """How much more the best path through each cell costs than the best path."""
        return self._ask(Corridor, _asking.corridor(self._setup, start, target, slack))

    def network(
        self,
        at: Places | None = None,
        *,
        all_pairs: bool = False,
        max_cost: float | None = None,
        weight: str | ArrayLike | None = None,
        threshold: float | None = None,
        dispersal: float | None = None,
        probability: float | None = None,
        slack: float | None = None,
        matrix: bool = False,
        no_centrality: bool = False,
        no_importance: bool = False,
    ) -> _network.Network:
        """The least-cost links between neighbouring patches or places, and how much each node and link matters."""
        question = _network.question_of(
            self._setup,
            at=at,
            all_pairs=all_pairs,
            max_cost=max_cost,
            weight=weight,
            threshold=threshold,
            dispersal=dispersal,
            probability=probability,
            slack=slack,
            matrix=matrix,
            no_centrality=no_centrality,
            no_importance=no_importance,
        )
        return self._ask(_network.Network, question)

    def current(
        self,
        start: Place | None = None,
        target: Place | None = None,
        *,
        slack: float | str | None = None,
        at: Places | None = None,
        mode: Mode | None = None,
        sources: GridLike | None = None,
        ground: Places | None = None,
        radius: float | str | None = None,
        block: int | str | None = None,
        buffer: float | str | None = None,
        short: Places | None = None,
        average: Average | None = None,
        voltage: bool = False,
        potential: bool = False,
        normalised: bool = False,
        matrix: bool = False,
    ) -> Current:
        """Where current flows: between two places, among many, from `sources` to a `ground`, or in a moving window."""
        given = {"from": start, "to": target, "slack": slack, "at": at, "mode": mode, "sources": sources}
        given |= {"ground": ground, "radius": radius, "block": block, "buffer": buffer, "short": short}
        given |= {"average": average, "voltage": voltage, "potential": potential, "normalised": normalised}
        given, amperes = _current.arguments(self._setup, given | {"matrix": matrix})
        question = _current.question_of(self._setup, given)
        return self._ask(Current, _current.holding(question, amperes, self._setup.runner))

    def _located(self, place: Any) -> Cell | _native.Cells:
        if is_cell(place):
            return place  # type: ignore[no-any-return]
        cells, notes = self._native.locate(native_place(place, self._setup))
        _notes.warn(notes)
        return cells

    def _ask(self, kind: type[Kind], question: "_native._Question") -> Kind:
        return kind._of(self._native.ask(question), self._setup.grid.like)


def _copied(grid: Grid) -> Grid:
    return replace(grid, values=grid.values.copy()) if isinstance(grid.values, np.ndarray) else grid
