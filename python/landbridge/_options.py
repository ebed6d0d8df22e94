"""The keyword arguments that say what a grid means, and their translation to the command's options."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from landbridge import _native
from landbridge._errors import whole
from landbridge._grids import Grid, GridLike, grid_of, is_dask
from landbridge._raster import FilePath, Raster, ReadOptions
from landbridge._rules import RULES, table_rows

Values: TypeAlias = str | float | Iterable[str | float]
CostTable: TypeAlias = Mapping[Any, float | Literal["barrier"] | None]

_OF_COSTS = frozenset({*ReadOptions.__annotations__, "clip", "align"}) - {"band", "maze", "legend"}


class Options(ReadOptions, total=False):
    """The keyword arguments of every question. They mirror the command's flags, and `None` is always the default."""

    land: Values | None
    """The values that are land: `41`, `[41, 42]`, `range(41, 44)`, or text like `"41-43"` and `">0"`."""
    barrier: Values | None
    """The values that are barriers, as nodata, NaN, infinity and masked cells always are."""
    portals: Values | None
    """Each of these values is one group of portals."""
    costs: GridLike | CostTable | None
    """A grid of costs, a dict from value to cost or `"barrier"`, or `"self"` where the values are the costs."""
    cost_table: FilePath | CostTable | None
    """A file of values and their costs, or such a dict."""
    table_columns: str | None
    """That file's two columns as `"VALUE,COST"`, each a name or a number from 1."""
    conductance: bool | None
    """Whether costs, burnt ones too, are conductances or speeds: a cost is 1 over each, and 0 is a barrier."""
    nodata_as: Literal["water", "barrier"] | None
    """What the grid's missing cells are. They are barriers by default."""
    clip: FilePath | Sequence[float] | None
    """The study area: a source, or `(xmin, ymin, xmax, ymax)`. Rows and columns then count from its window."""
    align: Literal["nearest", "mean", "min", "max"] | None
    """How other rasters are resampled onto the grid. Sources always take the nearest cell."""
    barrier_file: FilePath | Iterable[FilePath] | None
    """Sources that are burnt in as barriers, before any other."""
    burn: Iterable[tuple[FilePath, str | float]] | None
    """Pairs of a source and what its cells become: `"land"`, `"barrier"`, a cost, or `"field:NAME"`. Later ones win."""
    core_depth: float | str | None
    """Land within this length of water or a barrier becomes water: a number of cells, or like `"90m"`."""
    name_field: str | None
    """The field that names a source's places. Features with the same value are one place."""
    min_patch: int | str | None
    """Smaller patches are not counted and need not be joined: a number of cells, or an area like `"5ha"`."""
    gis: bool | None
    """8 neighbours, corners squeezed, the metric distance, and the values as costs unless land or costs are given."""
    neighbours: int | None
    """4, the default, 8 or 16."""
    metric: Literal["cells", "distance"] | None
    """Whether a path costs the sum of its cells, the default, or its lengths times their mean costs."""
    corners: Literal["squeeze", "graze", "avoid"] | None
    """Whether a diagonal step may pass two barrier corners, one (the default) or none."""
    width: float | str | None
    """How wide a path, a bridge or a cut between places is: a number of cells, or like `"90m"`. It is rounded up."""
    brush: Literal["disc", "square"] | None
    """The shape that has that width. It is a disc by default."""
    elevation: GridLike | None
    """A grid of heights in metres, or `"self"` where the values are. A step then costs its walking time in seconds."""
    walk: Literal["tobler", "langmuir"] | None
    """Tobler's hiking function, the default, or Naismith's rule with Langmuir's corrections, as in GRASS's r.walk."""
    max_slope: float | None
    """The steepest step allowed, up or down, in degrees."""
    max_jumps: int | None
    """The most portal jumps in a route."""
    jump_range: int | None
    """The most that one jump spans, by Manhattan distance (rows plus columns)."""
    nodata: float | None
    """The value of an array's missing cells."""
    transform: Any
    """Where an array lies: an `Affine`, or six numbers in GDAL's order."""
    crs: Any
    """The coordinate system, in place of the grid's own: an EPSG code, a PROJ string or WKT."""
    options: FilePath | None
    """A TOML file of the command's flags. Keywords win over it."""
    threads: int | None
    """One for each core by default. It never changes an answer."""
    max_memory: int | None
    """A job that needs more bytes raises `MemoryError`. The machine's memory by default."""


@dataclass(slots=True)
class Setup:
    """A grid and its options, checked. `rules` has the keys of a saved answer's options."""

    grid: Grid
    costs: Grid | None
    rules: dict[str, Any]
    runner: tuple[int | None, int | None]
    filed: dict[str, Any] | None = None
    """The question's own arguments, where an options file gives them."""
    heights: Grid | None = None
    """Unless they are a file, which `rules` names, or the grid itself."""

    def neighbours(self) -> int:
        """How many cells are next to a cell."""
        return int(self.rules.get("neighbours", 8 if self.rules.get("gis") else 4))

    def window(self) -> tuple[slice, slice]:
        """The rows and columns of the grid that `clip` leaves. It reads the study area."""
        rows, cols = _native.window(self.grid.native(), self.rules, self.runner)
        return slice(*rows), slice(*cols)

    def or_filed(self, **given: Any) -> Iterable[Any]:
        """Some arguments, with the options file's in place of those that were not given."""
        return [(self.filed or {}).get(name) if value is None else value for name, value in given.items()]

    def is_distributed(self) -> bool:
        """Whether the grid or a layer beside it is a Dask array."""
        if self.costs is None and self.heights is None and type(self.grid.values) is np.ndarray:
            return False
        return any(grid is not None and is_dask(grid.values) for grid in (self.grid, self.costs, self.heights))

    def native(self) -> tuple["_native._Input", "_native._Layers", dict[str, Any], "_native._Runner"]:
        """The arguments of a native terrain."""
        costs = None if self.costs is None else self.costs.native()
        heights = None if self.heights is None else self.heights.native()
        return self.grid.native(), (costs, heights), self.rules, self.runner


def set_up(grid: GridLike, options: Mapping[str, Any], command: str | None = None) -> Setup:
    """Checks the keyword arguments, and sorts them by who reads them. `command` is the heading in an options file."""
    if not options and type(grid) is np.ndarray and grid.ndim == 2:
        return Setup(Grid(grid), None, {}, (None, None))
    if "options" in options:
        return _set_up_with_file(grid, options, command)
    rules: dict[str, Any] = {}
    read: dict[str, Any] = {}
    costs = heights = threads = max_memory = None
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is None:
            continue
        if name in RULES:
            rules[name] = RULES[name](name, value)
        elif name == "table_columns" or name in ReadOptions.__annotations__:
            read[name] = value
        elif name == "barrier_file":
            files = [value] if isinstance(value, str | os.PathLike) else value
            rules["barrier_files"] = [os.fspath(file) for file in files]
        elif name == "elevation":
            rules[name], heights = _elevation(value, options)
        elif name == "threads":
            threads = whole(name, value, 1, 1024)
        elif name == "max_memory":
            max_memory = whole(name, value, 1, 2**63)
        elif name == "cost_table" and options.get("costs") is not None:
            raise ValueError("give costs= or cost_table=, not both")
        elif name in {"costs", "cost_table"}:
            if isinstance(value, Mapping):
                rules["costs"] = {"table": table_rows(value)}
            elif isinstance(value, str) and value == "self":
                rules["costs"] = value
            elif name == "cost_table":
                rules["costs"] = {"table_file": os.fspath(value)}
            else:
                costs = grid_of(value, {key: options[key] for key in options if key in _OF_COSTS})
                if type(costs.values) is Raster and costs.values is not value:
                    rules["costs"] = {"file": os.fspath(value)}
    given = grid_of(grid, options)
    if read:
        _check_read(read, grid, options)
    if isinstance(given.values, Raster):
        # A saved answer says how its grid was read, so that `verify` reads it so again.
        read = given.values._options | read
    if read:
        rules["read"] = read
    setup = Setup(given, costs, rules, (threads, max_memory), heights=heights)
    if given.like is not None and "clip" in rules and not setup.is_distributed():
        given.like = given.like[setup.window()]
    return setup


def _set_up_with_file(grid: GridLike, options: Mapping[str, Any], command: str | None) -> Setup:
    given = {name: value for name, value in options.items() if name != "options" and value is not None}
    keys = {} if options["options"] is None else _native.options_file(options["options"], command)
    filed = {key.replace("-", "_"): value for key, value in keys.items()}
    if given.keys() & {"costs", "cost_table"}:
        filed = {name: value for name, value in filed.items() if name not in {"costs", "cost_table"}}
    # As on the command line, these may have no file to apply to.
    idle = () if _has_path(grid, filed | given) else ReadOptions.__annotations__.keys() - {"unscale"}
    shared = {name: value for name, value in filed.items() if name in Options.__annotations__ and name not in idle}
    setup = set_up(grid, shared | given)
    setup.filed = filed
    return setup


def _has_path(grid: GridLike, options: Mapping[str, Any]) -> bool:
    files = [grid, *(options.get(name) for name in ("costs", "cost_table", "clip", "elevation"))]
    has_source = options.get("burn") or options.get("barrier_file")
    return bool(has_source) or any(isinstance(file, str | os.PathLike) and file != "self" for file in files)


def _check_read(read: Mapping[str, Any], grid: GridLike, options: Mapping[str, Any]) -> None:
    opened = [layer for layer in (grid, options.get("costs"), options.get("elevation")) if isinstance(layer, Raster)]
    if read.get("unscale") and not all(raster._options.get("unscale") for raster in opened):
        raise ValueError("unscale= cannot change a file that is already open; give it to read() too")
    # A labelled array has a scale and an offset too.
    if (names := read.keys() - {"unscale"}) and not _has_path(grid, options):
        raise ValueError(f"{min(names)}= says how a path is read, and none is given; give it to read() instead")


def _elevation(heights: Any, options: Mapping[str, Any]) -> tuple[Any, Grid | None]:
    if isinstance(heights, str) and heights.lower() == "self":
        return "self", None
    if isinstance(heights, str | os.PathLike):
        return {"file": os.fspath(heights)}, None
    return "array", grid_of(heights, {key: options[key] for key in options if key in _OF_COSTS})
