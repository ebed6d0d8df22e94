"""`current`: the grid as a circuit, as in Circuitscape and Omniscape."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from landbridge import _native, _xarray
from landbridge._answer import Answer
from landbridge._asking import Question
from landbridge._grids import Grid, GridLike, grid_of, is_dask
from landbridge._keywords import Options
from landbridge._options import Setup, set_up
from landbridge._places import Place, Places, native_place, several
from landbridge._rules import length

Mode: TypeAlias = Literal["pairs", "one-to-all", "all-to-one"]
Average: TypeAlias = Literal["conductance", "resistance"]

GRIDS = ("current", "voltage", "potential", "normalised")
_SOURCES = "<sources>"
_SWITCHES = ("voltage", "potential", "normalised", "matrix")


@dataclass(eq=False)
class Current(Answer):
    """Each cell's `current`, summed over all runs. Grids have NaN for nodata, and what the runs lack is `None`."""

    current: Any
    max: float
    """The greatest current."""
    residual: float = field(repr=False)
    """The worst relative residual of any solve."""
    resistance: float | None = None
    """Of one pair, the effective resistance, unless its places are not joined."""
    resistances: Any = None
    """That of each pair as a square array, or under "one-to-all" of each place. It is infinite where not joined."""
    amperes: float | None = None
    """What flows from the sources to the ground."""
    windows: int | None = None
    """How many windows were solved."""
    voltage: Any = None
    potential: Any = None
    normalised: Any = None
    corridor_cells: int | None = None

    def __post_init__(self) -> None:
        for name in GRIDS:
            setattr(self, name, _xarray.framed(getattr(self, name), self._like))
        if self.resistances is not None:
            self.resistances = np.array(self.resistances, float)
            self.resistances[np.isnan(self.resistances)] = np.inf

    @property
    def matrix(self) -> Any:
        """`resistances`, where it is of each pair."""
        return self.resistances if np.ndim(self.resistances) == 2 else None

    @cached_property
    def places(self) -> list[dict[str, Any]]:
        """Each place or patch, with its `name`, its first `cell` and its number of `cells`."""
        return list(self._on_its_map().fields(("places",))[0])

    def _shown_fields(self) -> list[str]:
        is_pair = self.resistances is self.amperes is self.windows is None
        always = {"resistance"} if is_pair else set()
        return [name for name in super()._shown_fields() if name in always or getattr(self, name) is not None]


def current(
    grid: GridLike,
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
    **options: Unpack[Options],
) -> Current:
    """Where current flows, with each step as a resistor. With no other argument, it flows between each two patches.

    start: The place where one ampere enters.
    target: The place where it leaves.
    slack: Keeps that pair to its least-cost corridor: a cost, or a share like "5%".
    at: The places to use in place of the patches.
    mode: Among those, "pairs" (the default), "one-to-all" or "all-to-one".
    sources: A grid of each cell's amperes or, under `radius`, of its strength as a source.
    ground: The places where those amperes leave.
    radius: That of a moving window, as in Omniscape: a number of cells, or like "3km". It takes Dask arrays.
    block: The side of the blocks that each get one window. It is 1 by default, and is made odd.
    buffer: How much farther than the radius current may flow.
    short: Places that are each one node in every run.
    average: What a step takes the mean of: its cells' "conductance" (the default) or "resistance".
    voltage: Whether to map the voltages of a pair, or of a run to a ground.
    potential: Whether to map the windows' flow potential: their current if every cell cost 1.
    normalised: Whether to map their current over that.
    matrix: Asks for `matrix`, the resistances of all pairs. They come without it too.

    >>> answer = current([[1, 1, 1], [1, -1, 1], [1, 1, 1]], (0, 0), (2, 2), costs="self")
    >>> round(answer.resistance, 6), answer.current.round(6).tolist()
    (2.0, [[1.0, 0.5, 0.5], [0.5, nan, 0.5], [0.5, 0.5, 1.0]])
    """
    setup = set_up(grid, options, "current")
    given = {"from": start, "to": target, "slack": slack, "at": at, "mode": mode, "sources": sources, "ground": ground}
    given |= {"radius": radius, "block": block, "buffer": buffer, "short": short, "average": average}
    given |= {"voltage": voltage, "potential": potential, "normalised": normalised, "matrix": matrix}
    given, amperes = arguments(setup, given)
    if setup.is_distributed() or (amperes is not None and is_dask(amperes.values)):
        from landbridge._tiled.windows import windows

        return windows(setup, given, amperes)
    question = holding(question_of(setup, given), amperes, setup.runner)
    return Current._of(_native.Terrain.ask_once(*setup.native(), question), setup.grid.like)


def arguments(setup: Setup, given: Mapping[str, Any]) -> tuple[dict[str, Any], Grid | None]:
    """The arguments, with an options file's; and the sources as a grid, unless they are a path."""
    given = dict(zip(given, setup.or_filed(**given), strict=True))
    sources = given["sources"]
    return given, None if sources is None or isinstance(sources, str | os.PathLike) else sources_grid(setup, sources)


def sources_grid(setup: Setup, sources: GridLike) -> Grid:
    """The sources, with their cells in the grid's order."""
    return setup.beside("sources=", grid_of(sources, {"unscale": setup.rules.get("read", {}).get("unscale")}))


def question_of(setup: Setup, given: Mapping[str, Any]) -> Question:
    """The arguments, checked, as a saved answer holds them."""
    question: Question = {"command": "current"}
    for name, value in given.items():
        if value is None:
            continue
        if name in {"from", "to"}:
            question[name] = native_place(value, setup)
        elif name in {"at", "ground", "short"}:
            question[name] = [native_place(place, setup) for place in several(value)]
            if not question[name] and name != "short":
                raise ValueError(f"{name}= is empty")
        elif name in {"radius", "block", "buffer"}:
            question[name] = length(name, value)
        elif name == "sources":
            question[name] = os.fspath(value) if isinstance(value, str | os.PathLike) else _SOURCES
        elif name not in _SWITCHES:
            question[name] = str(value)
        elif isinstance(value, bool | np.bool_):
            question[name] = bool(value)
        else:
            raise ValueError(f"{name} is True or False, not {value!r}")
    return question


def held(sources: Grid, runner: "_native._Runner") -> dict[str, _native.Held]:
    """A copy of the sources for the native module, by the name that a question gives them."""
    return {_SOURCES: _native.Held.raster(_SOURCES, sources.native(), runner)}


def holding(question: Question, sources: Grid | None, runner: "_native._Runner") -> "_native._Question":
    """The question for the native module, with any sources that are in memory."""
    return question if sources is None else (question, {"held": held(sources, runner)})
