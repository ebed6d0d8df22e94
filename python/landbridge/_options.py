"""From keyword arguments to a grid, its layers and the command's options."""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from landbridge import _location, _matching, _native
from landbridge._errors import whole
from landbridge._grids import Grid, GridLike, grid_of, is_dask
from landbridge._keywords import Options
from landbridge._raster import Raster, ReadOptions
from landbridge._rules import RULES, is_table, table_rows
from landbridge._sources import HOLDING_RULES, Held, features_or_mask, has_features

__all__ = ["Options", "Setup", "set_up"]

_OF_COSTS = frozenset({*ReadOptions.__annotations__, "clip", "align"}) - {"band", "maze", "legend"}

if sys.platform != "win32":
    os.register_at_fork(after_in_child=_native.note_fork)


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
    masks: dict[str, Grid] | None = None
    """Those of land and barriers, by their names in `rules`."""
    reference: Grid | None = None
    """What labelled arrays are matched to: the grid before any clip or, if it has no coordinates, the first of them."""

    def beside(self, name: str, layer: Grid) -> Grid:
        """Another grid, with its cells in the order of this one's if it is labelled. Messages call it `name`."""
        if layer.like is None:
            return layer
        if self.reference is None:
            self.reference = self.grid if _matching.has_coordinates(self.grid) else layer
        if self.reference is layer:
            return layer
        return _matching.matched(name, layer, self.reference, clips="clip" in self.rules, aligns="align" in self.rules)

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
        if self.costs is None and self.heights is None and not self.masks and type(self.grid.values) is np.ndarray:
            return False
        grids = (self.grid, self.costs, self.heights, *(self.masks or {}).values())
        return any(grid is not None and is_dask(grid.values) for grid in grids)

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
    held: Held = {}
    costs = heights = threads = max_memory = None
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is None:
            continue
        if name in RULES:
            rules[name] = RULES[name](name, value)
        elif name == "neighbors":
            if options.get("neighbours") not in (None, value):
                raise ValueError("neighbours= and neighbors= are one option, and they differ")
            rules["neighbours"] = RULES["neighbours"](name, value)
        elif name == "table_columns" or name in ReadOptions.__annotations__:
            read[name] = value
        elif name in HOLDING_RULES:
            option, rule = HOLDING_RULES[name]
            rules[option] = rule(name, value, held)
        elif name == "elevation":
            rules[name], heights = _elevation(value, options)
        elif name == "threads":
            threads = whole(name, value, 1, 1024)
        elif name == "max_memory":
            max_memory = whole(name, value, 1, 2**63)
        elif name == "cost_table" and options.get("costs") is not None:
            raise ValueError("give costs= or cost_table=, not both")
        elif name in {"costs", "cost_table"}:
            if is_table(value):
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
    setup.costs = costs and setup.beside("costs=", costs)
    setup.heights = heights and setup.beside("elevation=", heights)
    if held:
        _hold(setup, held, options)
    if given.like is not None:
        setup.reference, setup.grid = given, _as_its_results_lie(setup, is_given=options.get("transform") is not None)
    return setup


def _hold(setup: Setup, held: Held, options: Mapping[str, Any]) -> None:
    """Hands the masks and sources that are in memory to the native module, unless the question is for Dask."""
    layers = {}
    for name, given in sorted(held.items()):
        source = features_or_mask(given) if has_features(given) else given
        if not isinstance(source, dict):
            source = setup.beside(name, grid_of(source, {"unscale": options.get("unscale")}))
        layers[name] = source
    setup.masks = {name: layers[name] for name in ("<land>", "<barrier>") if name in layers}
    for name, mask in setup.masks.items():
        if mask.values.dtype != bool:
            raise ValueError(f"{name[1:-1]}= takes values or a boolean mask, not a grid of {mask.values.dtype}")
    if not setup.is_distributed():
        setup.rules["held"] = {
            name: _native.Held.features(**layer)
            if isinstance(layer, dict)
            else _native.Held.raster(name, layer.native(), setup.runner)
            for name, layer in layers.items()
        }


def _as_its_results_lie(setup: Setup, *, is_given: bool) -> Grid:
    """A labelled grid, with the labels that its results take: those of any window, and a true grid mapping."""
    like, transform = setup.grid.like, setup.grid.location and setup.grid.location[0]
    if "clip" in setup.rules and not setup.is_distributed():
        window = setup.window()
        like, transform = like[window], transform and _location.moved(transform, [span.start for span in window])
    return replace(setup.grid, like=_location.relocated(like, transform, setup.rules.get("crs"), is_given=is_given))


def _set_up_with_file(grid: GridLike, options: Mapping[str, Any], command: str | None) -> Setup:
    given = {name: value for name, value in options.items() if name != "options" and value is not None}
    keys = {} if options["options"] is None else _native.options_file(options["options"], command)
    filed = {key.replace("-", "_"): value for key, value in keys.items()}
    if "neighbors" in given:
        filed.pop("neighbours", None)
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
    has_source = any(options.get(name) is not None for name in ("burn", "barrier_file"))
    return has_source or any(isinstance(file, str | os.PathLike) and file != "self" for file in files)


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
