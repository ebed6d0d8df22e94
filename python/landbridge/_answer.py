"""What all answers share. It comes from the study's report, so a new question's class needs only its fields."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from landbridge import _notes, _xarray
from landbridge._errors import NoFeaturesError
from landbridge._native import Answer as NativeAnswer
from landbridge._raster import FilePath
from landbridge._snapshot import Snapshot, marked

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_REPR = 300


@dataclass(eq=False, repr=False)
class Answer:
    """Every answer can be plotted, saved and pickled, and shows itself on its map in Jupyter."""

    # A subclass is a dataclass whose fields are named as the report's JSON keys, arrays and planes are. What is
    # fetched later is a `cached_property`, which a pickle then keeps.
    _native: NativeAnswer | None = field(default=None, repr=False, kw_only=True)
    _like: Any = field(default=None, repr=False, kw_only=True)
    _snapshot: Snapshot | None = field(default=None, repr=False, kw_only=True)

    def __init_subclass__(cls) -> None:
        # `dataclass` writes a `__repr__` for each class that has none of its own.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    @classmethod
    def _of(cls, native: NativeAnswer, like: Any) -> Self:
        if notes := native.notes():
            _notes.warn(notes)
        return cls(*native.fields(cls.__match_args__), _native=native, _like=like)

    @property
    def places(self) -> list[dict[str, Any]]:
        """Each place as it was given, with its `name`, its first `cell` and its number of `cells`."""
        return list(self._saved["places"])

    @property
    def mask(self) -> Any:
        """A new boolean array like the input, true on the answer's cells, or on those where it has a cost."""
        return _xarray.framed(self._marked(), self._like)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The features that a `.geojson` file holds, in longitude and latitude."""
        try:
            return dict(json.loads(self._shown().features()))
        except ValueError as error:
            raise NoFeaturesError(str(error)) from None

    def plot(self, ax: "Axes | None" = None, *, legend: bool = True) -> "Axes":
        """Draws the answer on its map, in the raster's coordinates, and returns the axes. It needs Matplotlib.

        ax: The axes to draw on, in place of those of a new figure.
        legend: Whether to add the legend, and any colour bar.
        """
        from landbridge import _plot

        return _plot.draw(*self._shown().plot(), self._like, ax, legend=legend)

    def as_dict(self) -> dict[str, Any]:
        """The object that a `.json` file holds: the command's keys, the question, and a format version.

        It has no folder of its own, so it names any other file by its absolute path.
        """
        return dict(self._saved)

    def save(self, path: FilePath) -> None:
        """Writes `.json`, `.csv`, `.geojson`, `.gpkg`, `.tif`, `.asc`, `.npy`, `.png` or `.html`, as `-o` does."""
        self._on_its_map().save(path)

    def summary(self) -> str:
        """The answer in words, as the command prints it."""
        return self._shown().summary()

    def __repr__(self) -> str:
        shown = [f"{name}={_brief(getattr(self, name))}" for name in self._shown_fields()]
        while len(text := f"{type(self).__name__}({', '.join(shown)})") > LONGEST_REPR:
            shown[-2:] = ["..."]
        return text

    def _shown_fields(self) -> list[str]:
        return [one.name for one in fields(self) if one.repr]

    def _repr_png_(self) -> bytes | None:
        return None if self._native is None and self._snapshot is None else self._shown().png()

    def __getstate__(self) -> dict[str, Any]:
        kept = {"_like": _xarray.labels_of(self._like)}
        if self._native is not None:
            for name in dir(type(self)):
                if isinstance(getattr(type(self), name), cached_property):
                    with suppress(ValueError):
                        getattr(self, name)
            kept |= {"_native": None, "_snapshot": Snapshot(self._native, self._marked())}
        return vars(self) | kept

    @cached_property
    def _saved(self) -> dict[str, Any]:
        return dict(json.loads(self._on_its_map().json()))

    def _marked(self) -> Any:
        """The mask without its labels."""
        return self._snapshot.mask() if self._snapshot else marked(self._on_its_map().grid())

    def _shown(self) -> NativeAnswer | Snapshot:
        return self._snapshot or self._on_its_map()

    def _on_its_map(self) -> NativeAnswer:
        if self._native is None:
            raise ValueError("this needs the whole map, which an answer from Dask or from a pickle does not hold")
        return self._native


def _brief(value: Any) -> str:
    """A figure as it is, and the size of anything longer."""
    if isinstance(value, list | tuple | dict):
        return f"<{len(value):,} item{'' if len(value) == 1 else 's'}>"
    if np.ndim(value) == 0:
        return repr(value)
    if type(value) is np.ndarray and math.prod(value.shape) <= 8 and len(text := repr(value.tolist())) <= 48:
        return text
    return f"<{' × '.join(f'{side:,}' for side in value.shape)} {value.dtype}>"
