"""Refusals that several modules make."""

import operator
from typing import Any

import numpy as np


class NotDistributedError(ValueError, NotImplementedError):
    """A job cannot be done tile by tile, and a Dask array is never gathered unasked."""


class NoFeaturesError(ValueError, AttributeError):
    """An answer's grid has no longitudes and latitudes, so `hasattr` finds no `__geo_interface__`."""


def not_distributed(what: str) -> NotDistributedError:
    """The error for a job that needs the whole grid in memory."""
    return NotDistributedError(
        f"{what} is not distributed over Dask arrays; if the grid fits in memory, pass grid.compute() instead"
    )


def whole(name: str, value: Any, least: int = 0, most: int = 2**32 - 1) -> int:
    """An argument that must be a whole number in a range."""
    try:
        number = int(value) if isinstance(value, float | np.floating) and value % 1 == 0 else operator.index(value)
    except TypeError:
        number = least - 1
    if not least <= number <= most:
        raise ValueError(f"{name} is a whole number from {least} to {most:,}, not {value!r}")
    return number


def real(name: str, value: Any) -> float:
    """An argument that must be a number."""
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a number, not {value!r}") from None
