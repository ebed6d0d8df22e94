"""The questions, each asked once of a grid.

A grid is a NumPy array of any real type, a masked array, a list of rows, an xarray `DataArray`, a Dask array, a path,
or what `read` returns. The keyword arguments that they all share are the `Options`.
"""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _asking, _current, _native, _notes, _xarray
from landbridge._answers import Answer, Bridge, Corridor, Cut, Patches, Pinches, Route, Surface, Survey, Verdict
from landbridge._errors import not_distributed
from landbridge._grids import GridLike
from landbridge._keywords import Source
from landbridge._options import Options, Setup, set_up
from landbridge._places import Place, Places
from landbridge._raster import FilePath, read

Kind = TypeVar("Kind", bound=Answer)


def terrain(grid: GridLike, **options: Unpack[Options]) -> Survey:
    """What the solvers will see of a grid under these options: each cell's kind, and its cost to cross.

    >>> terrain([[1, 0, -1]]).cost.tolist()
    [[0.0, 1.0, inf]]
    """
    return _ask(Survey, _in_memory("terrain", grid, options), _asking.TERRAIN)


def label(grid: GridLike, **options: Unpack[Options]) -> tuple[Any, int]:
    """Each cell's patch number as `uint32`, and the count.

    Patches are the connected components of the land, numbered as `scipy.ndimage.label` does.

    >>> label([[1, 0, 1], [1, 0, 0]])[0].tolist()
    [[1, 0, 2], [1, 0, 0]]
    """
    if not options and type(grid) is np.ndarray and (labelled := _native.label_at_once(grid)):
        return labelled
    setup = set_up(grid, options, "patches")
    if setup.is_distributed():
        from landbridge import _tiled

        labels, count = _tiled.label(setup)
        _tiled.notes.warn(setup, _asking.PATCHES)
    else:
        found = _native.Terrain.ask_once(*setup.native(), _asking.PATCHES)
        if notes := found.notes():
            _notes.warn(notes)
        labels, count = found.grid(), found.fields(("patches",))[0]
    return _xarray.framed(labels, setup.grid.like), count


def patches(grid: GridLike, **options: Unpack[Options]) -> Patches:
    """The patches as an answer that can be saved. Its `labels` take memory only once they are read.

    >>> patches([[1, 0, 1], [1, 0, 0]])
    Patches(patches=2, land_cells=3)
    """
    return _ask(Patches, _in_memory("patches", grid, options), _asking.PATCHES)


def bridge(
    grid: GridLike,
    at: Places | None = None,
    *,
    effort: int | None = None,
    budget: float | None = None,
    max_gap: float | None = None,
    rows: Literal["corridors", "links"] | None = None,
    **options: Unpack[Options],
) -> Bridge:
    """The cheapest water cells to fill so that all patches, or the places `at`, are joined: a Steiner tree.

    at: The places to join, in place of the patches. Each feature of a source is one.
    effort: How hard it works on many patches, in units of work; 0 gives the quickest tree.
    budget: The most to spend. The plan is then the one of greatest `connected_area`, in `stages`.
    max_gap: Joins only what paths from patch to patch, each of at most this cost, can join.
    rows: What a row of a saved table is: "corridors", the default under `width`, `budget` or `max_gap`, or "links".

    >>> found = bridge([[1, 0, 1], [0, 0, 0], [0, 1, 0]])
    >>> found.cost, found.optimal
    (2.0, True)
    >>> plan = bridge([[1, 0, 1, 1, 0, 0, 1, 1]], budget=2)
    >>> [(stage.patches, stage.cost) for stage in plan.stages]
    [([2, 3], 2)]
    """
    setup = set_up(grid, options, "bridge")
    if setup.is_distributed():
        from landbridge import _tiled

        return _tiled.bridge(setup, *setup.or_filed(at=at, budget=budget, max_gap=max_gap))
    return _ask(Bridge, setup, _asking.bridge(setup, at, effort, budget, max_gap, rows))


def route(
    grid: GridLike, start: Place, target: Place, *, budget: float | None = None, **options: Unpack[Options]
) -> Route:
    """The least-cost path from any cell of one place to any cell of another. For many routes, use a `Terrain`.

    With a `width`, it has the `cells` of water that the brush covers. With `elevation`, its cost is a time in seconds.

    start: A place: a (row, col), text like "patch:2" or "lonlat:-77.4,39.4", a boolean mask, or a source.
    target: The place where it ends.
    budget: The path is then the one of fewest steps among those that cost at most this. Costs must be whole.

    >>> route([[1, -1, 1], [0, 0, 0]], (0, 0), (0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    """
    setup = set_up(grid, options, "route")
    if setup.is_distributed():
        from landbridge import _tiled

        if any(value is not None for value in setup.or_filed(budget=budget)):
            raise not_distributed("route with budget=")
        return _tiled.route(setup, start, target)
    return _ask(Route, setup, _asking.route(setup, start, target, budget))


def cut(grid: GridLike, between: Places | None = None, *, buffer: float | str = 0, **options: Unpack[Options]) -> Cut:
    """The fewest land cells whose removal leaves other than one patch, or the cheapest that part two places.

    between: The two places to part, by a minimum cut.
    buffer: The cells within this Manhattan distance of a place are spared: a number of cells, or like "90m".

    >>> cut([[1, 1, 1, 1]], between=("edge:west", "edge:east"), costs=[[1, 5, 2, 1]]).cells.tolist()
    [[0, 2]]
    """
    setup = _in_memory("cut", grid, options)
    return _ask(Cut, setup, _asking.cut(setup, between, buffer))


def pinch(
    grid: GridLike,
    *,
    impact: bool = True,
    top: int | None = None,
    min_cut_off: int | None = None,
    **options: Unpack[Options],
) -> Pinches:
    """Every land cell whose loss alone splits its patch, worst first.

    Such a cell is an articulation point, or cut vertex. It is not Circuitscape's pinch point, where current crowds.

    impact: Whether to find what each cuts off. Without it, the cells are found sooner.
    top: Lists only so many of the worst.
    min_cut_off: Lists only those that cut off at least so many cells.

    >>> pinch([[1, 1, 1, 1, 1]]).cut_off.tolist()
    [2, 1, 1]
    """
    setup = _in_memory("pinch", grid, options)
    return _ask(Pinches, setup, _asking.pinch(setup, impact, top, min_cut_off))


def distance(
    grid: GridLike,
    sources: Places,
    *,
    max_cost: float | None = None,
    nearest: bool = False,
    backlink: bool = False,
    **options: Unpack[Options],
) -> Surface:
    """The cost distance from any of `sources` to every cell. With `elevation`, costs are of the way out.

    sources: One place or several. Each feature of a source is one.
    max_cost: Cells that cost more are left unreached.
    nearest: Whether to find which source gives each cell its cost.
    backlink: Whether to find each cell's first move on the way back.

    >>> distance([[1, 5, 2]], [(0, 0)], costs="self").cost.tolist()
    [[1.0, 6.0, 8.0]]
    """
    setup = set_up(grid, options, "distance")
    if setup.is_distributed():
        from landbridge import _tiled

        if backlink:
            raise not_distributed("distance with backlink=")
        (max_cost,) = setup.or_filed(max_cost=max_cost)
        return _tiled.distance(setup, sources, max_cost, nearest=bool(nearest))
    return _ask(Surface, setup, _asking.distance(setup, sources, max_cost, nearest, backlink))


def corridor(
    grid: GridLike, start: Place, target: Place, *, slack: float | str | None = None, **options: Unpack[Options]
) -> Corridor:
    """For each cell, how much more the best path through it costs than the best path.

    start: The place where paths start.
    target: The place where they end.
    slack: Keeps the cells that add no more than this: a cost, or a share like "5%".

    >>> corridor([[1, 1], [4, 1]], (0, 0), (1, 1), costs="self").extra.tolist()
    [[0.0, 0.0], [3.0, 0.0]]
    """
    setup = _in_memory("corridor", grid, options)
    return _ask(Corridor, setup, _asking.corridor(setup, start, target, slack))


def verify(
    grid: GridLike,
    answer: Answer | Mapping[str, Any] | FilePath,
    *,
    costs: GridLike | None = None,
    elevation: GridLike | None = None,
    land: ArrayLike | None = None,
    barrier: ArrayLike | None = None,
    burn: Iterable[tuple[Source, str | float]] | None = None,
    barrier_file: Source | Iterable[Source] | None = None,
    clip: Source | None = None,
    sources: GridLike | None = None,
    nodata: float | None = None,
    transform: Any = None,
) -> Verdict:
    """Whether an answer's cells do what it says, at the cost it says, and whether any other costs less.

    The check shares no code with the solvers. An answer holds its question and options, but no array or features that
    were in memory: give those again.

    answer: A result as it was returned, its `as_dict()`, or a saved `.json` file.
    costs: The array of costs.
    elevation: The array of heights.
    land: The mask of land.
    barrier: The mask of barriers.
    burn: The whole list, if any of its sources was in memory.
    barrier_file: The same for these sources.
    clip: The study area, if it was in memory.
    sources: The array of current's sources.
    nodata: The value of an array's missing cells.
    transform: Where an array lies.

    >>> answer = bridge([[1, 0, 0, 1]]).as_dict()
    >>> verify([[1, 0, 0, 1]], answer).valid, verify([[1, 0, 0, 1]], answer | {"cost": 1}).valid
    (True, False)
    """
    grid_path = grid if isinstance(grid, str | os.PathLike) else None
    if isinstance(answer, str | os.PathLike):
        saved = _native.Saved(Path(answer).read_bytes(), answer, grid_path)
    else:
        text = json.dumps(answer.as_dict() if isinstance(answer, Answer) else answer)
        saved = _native.Saved(text.encode(), None, None)
    reading = saved.reading()
    if isinstance(elevation, str | os.PathLike):
        # Opened here, it takes the place of the file that the answer names.
        elevation = read(elevation, unscale=reading.get("unscale"))
    options = {"costs": costs, "elevation": elevation, "nodata": nodata, "transform": transform}
    options |= reading if grid_path is not None else {"unscale": reading.get("unscale")}
    options |= {"land": land, "barrier": barrier, "burn": burn, "barrier_file": barrier_file}
    options |= saved.fitting() | ({} if clip is None else {"clip": clip})
    setup = _in_memory("verify", grid, options)
    if sources is not None:
        amperes = _current.held(_current.sources_grid(setup, sources), setup.runner)
        setup.rules["held"] = setup.rules.get("held", {}) | amperes
    return Verdict(**saved.verify(*setup.native()[:2], setup.rules, setup.runner))


def _in_memory(command: str, grid: GridLike, options: Mapping[str, Any]) -> Setup:
    setup = set_up(grid, options, command)
    if setup.is_distributed():
        raise not_distributed("patches, unlike label," if command == "patches" else command)
    return setup


def _ask(kind: type[Kind], setup: Setup, question: _asking.Question) -> Kind:
    return kind._of(_native.Terrain.ask_once(*setup.native(), question), setup.grid.like)
