"""Raster files."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from landbridge import _native, _notes

FilePath = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """The command's flags of the same names. Those after `legend` are for text that could be read in two ways."""

    band: Annotated[int | None, "The band of a file to read, from 1."]
    unscale: Annotated[bool | None, "Whether to apply the scale and offset that a raster states."]
    maze: Annotated[bool | None, "Whether a file's characters are a maze's: # a wall, S the start and E the target."]
    legend: Annotated[str | None, 'What a file\'s characters mean, like "#=barrier,~=5,a=portal".']
    header: Annotated[bool | None, "Whether a text file's first row names its columns."]
    row_labels: Annotated[bool | None, "Whether its first column names its rows."]
    separator: Annotated[
        Literal["comma", "semicolon", "tab", "space", "pipe", "none"] | None,
        'What parts its values: "comma", "semicolon", "tab", "space", "pipe" or "none".',
    ]
    decimal: Annotated[Literal["point", "comma"] | None, 'Its decimal mark: "point" or "comma".']
    blanks: Annotated[Literal["skip", "missing"] | None, 'Whether to "skip" its empty rows, or take them as "missing".']
    orient: Annotated[
        Literal["columns", "index"] | None, 'What the outer keys of JSON from pandas are: "columns" or "index".'
    ]


def read_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of some options that say how a file is read."""
    return {name: value for name, value in options.items() if name in ReadOptions.__annotations__ and value is not None}


class Raster:
    """One band of a file, as `read` opens it. Every function takes it as a grid, with its nodata and its place."""

    shape: tuple[int, int]
    dtype: np.dtype[Any]
    bands: int
    nodata: float | None
    transform: tuple[float, ...] | None
    """In GDAL's order."""
    epsg: int | None
    start: tuple[int, int] | None
    """The start that a puzzle or a maze names."""
    target: tuple[int, int] | None
    """The target that it names."""

    def __init__(self, path: FilePath, **options: Unpack[ReadOptions]) -> None:
        if unknown := options.keys() - ReadOptions.__annotations__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self._open(path, options, may_be_vast=False)

    @classmethod
    def _of_any_size(cls, path: FilePath, options: Mapping[str, Any]) -> Self:
        """For a question, whose options may take only a part of it."""
        raster = cls.__new__(cls)
        raster._open(path, options, may_be_vast=True)
        return raster

    def _open(self, path: FilePath, options: Mapping[str, Any], *, may_be_vast: bool) -> None:
        self.path, self._options = path, read_options(options)
        self._native = _native.Raster(path, self._options, may_be_vast)
        facts = self._native.facts()
        transform = facts["transform"] and tuple(facts["transform"])
        vars(self).update(facts, dtype=np.dtype(facts["dtype"]), transform=transform)
        _notes.warn(self._native.notes())

    @cached_property
    def values(self) -> "np.ma.MaskedArray[Any, Any]":
        """Every cell, masked where it is missing. It is read-only, since questions read the file and not this."""
        values, missing = self._native.read()
        values.flags.writeable = missing.flags.writeable = False
        return np.ma.masked_array(values, missing)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        values: NDArray[Any] = np.asarray(self.values.data, dtype)
        return values.copy() if copy else values

    def __repr__(self) -> str:
        return f"Raster({os.fspath(self.path)!r}, shape={self.shape}, dtype={self.dtype}, epsg={self.epsg})"


def read(path: FilePath, **options: Unpack[ReadOptions]) -> Raster:
    """Opens a raster in any format that the command reads. A GeoTIFF or a `.npy` file is decoded only as it is used."""
    return Raster(path, **options)
