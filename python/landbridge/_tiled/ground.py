"""A distributed grid with its options: its chunks on the client, and one tile's terrain on a worker."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import numpy as np
from numpy.typing import DTypeLike, NDArray

from landbridge import _location, _native
from landbridge._errors import not_distributed
from landbridge._grids import Grid, Location, is_dask
from landbridge._options import Setup
from landbridge._raster import Raster
from landbridge._tiled.tiling import Tile, Tiling

Block = NDArray[Any]

_OWN_MEANING = (-1, 1, 255)
_NOT_DISTRIBUTED = {"portals": "a grid with portals", "barrier_files": "barrier_file="} | {
    name: f"{name}=" for name in ("burn", "clip", "align", "core_depth", "width", "elevation", "shortcuts")
}


class Reader:
    """Makes terrains of blocks of values and costs. It holds no cells, and travels with each task."""

    def __init__(self, setup: Setup) -> None:
        self._layers = [Grid(None, grid.nodata, grid.location) for grid in _layers(setup).values()]
        self._names = list(_layers(setup))
        self._rules, self.runner = dict(setup.rules), setup.runner
        self._rules.pop("min_patch", None)
        if isinstance(costs := self._rules.get("costs"), dict) and "table_file" in costs:
            self._rules["costs"] = {"table_file": str(Path(costs["table_file"]).absolute())}

    def terrain(self, blocks: Sequence[Block], origin: tuple[int, int]) -> _native.Terrain:
        """The terrain of a part of the grid that starts at `origin`."""
        given = {
            name: Grid(block, layer.nodata, _moved(layer.location, origin)).native()
            for name, block, layer in zip(self._names, blocks, self._layers, strict=True)
        }
        values, costs = given.pop("the grid"), given.pop("the costs", None)
        held = {name: _native.Held.raster(name, mask, self.runner) for name, mask in given.items()}
        try:
            return _native.Terrain(values, (costs, None), self._rules | {"held": held}, self.runner)
        except ValueError as error:

            def in_grid(cell: re.Match[str]) -> str:
                return f"{int(cell[1]) + origin[0]},{int(cell[2]) + origin[1]}"

            raise ValueError(re.sub(r"(?<= )(\d+),(\d+)\b", in_grid, str(error))) from None

    def samples(self, values: Block) -> set[int]:
        """Those of a block's values whose meaning depends on the rest of the grid: 255 is land only where 1 is not."""
        if "land" in self._rules or "costs" in self._rules:
            return set()
        return {value for value in _OWN_MEANING if np.ma.filled(values == value, False).any()}

    def check(self, samples: Iterable[set[int]] = ()) -> None:
        """Refuses options that are wrong, and chunks that cannot belong to one grid."""
        values = np.array([[np.nan, *set().union(*samples)]])
        others = [np.full(values.shape, name != "<barrier>") for name in self._names[1:]]
        self.terrain([values, *others], (0, 0))


class Ground:
    """The tiles of a grid, and tasks on their chunks."""

    def __init__(self, setup: Setup) -> None:
        layers = [grid.values for grid in _layers(setup).values()]
        for name, what in _NOT_DISTRIBUTED.items():
            if name in setup.rules:
                raise not_distributed(what)
        if any(isinstance(layer, Raster) for layer in layers):
            raise not_distributed("a file beside a Dask array")
        if any(np.isnan(layer.size) for layer in layers):
            raise ValueError("the sizes of the chunks are unknown; call compute_chunk_sizes() first")
        for name, layer in zip(_layers(setup), layers, strict=True):
            if layer.shape != layers[0].shape:
                has = "have" if name == "the costs" else "has"
                raise ValueError(f"{name} {has} the shape {layer.shape}, but the grid has {layers[0].shape}")
        self.setup, self.reader = setup, Reader(setup)
        self.reader.check()
        self._chunks = tuple(tuple(filter(None, lengths)) for lengths in next(filter(is_dask, layers)).chunks)
        self.tiling = Tiling(self._chunks, halo=2 if setup.neighbours() == 16 else 1)
        self.layers = [self.blocks(layer) for layer in layers]

    def aligned(self, array: Any) -> Any:
        """Any array of the grid's shape, as a Dask array with the grid's chunks."""
        return array.rechunk(self._chunks) if is_dask(array) else da.from_array(array, self._chunks, name=False)

    def blocks(self, array: Any) -> NDArray[np.object_]:
        """An array's delayed chunks, by the index of their tile."""
        return np.asarray(self.aligned(array).to_delayed())

    def task(self, work: Callable[..., Any], tile: Tile, *known: Any, delayed: Sequence[Any] = ()) -> Any:
        """`work(reader, tile, *known, blocks, *delayed)` on a worker, where `blocks` are the tile's layers."""
        bound = partial(work, self.reader, tile, *known)
        return dask.delayed(bound, pure=False)([layer[tile.index] for layer in self.layers], *delayed)

    def assembled(self, task_of: Callable[[Tile], Any], dtype: DTypeLike) -> Any:
        """A lazy array of each tile's core."""
        rows: list[list[Any]] = [[] for _ in self._chunks[0]]
        for tile in self.tiling:
            shape = tuple(span.stop - span.start for span in tile.core)
            rows[tile.index[0]].append(da.from_delayed(task_of(tile), shape, meta=np.empty((0, 0), dtype)))
        return da.block(rows)


def _layers(setup: Setup) -> dict[str, Grid]:
    """The grid and those beside it, by the names that messages use."""
    return {"the grid": setup.grid} | ({"the costs": setup.costs} if setup.costs else {}) | (setup.masks or {})


def _moved(location: Location | None, origin: tuple[int, int]) -> Location | None:
    return location and (_location.moved(location[0], origin), location[1])
