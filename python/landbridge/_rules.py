"""The values of keyword arguments, checked, in the form that a saved answer's options have."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from landbridge._cells import shortcut_rows
from landbridge._errors import real, whole


def values_text(name: str, values: Any) -> str:
    """Some values of a grid, as the command takes them."""
    if isinstance(values, str):
        return values
    if getattr(values, "dtype", None) == np.dtype(bool) and np.size(values) > 2:
        raise ValueError(f"{name}= takes values, and for land= and barrier= a mask has the grid's 2 dimensions")
    each = values if np.iterable(values) else [values]
    # No finite value is above the largest, so that stands for none.
    return ",".join(value_text(name, one) for one in each) or f">{np.finfo(float).max}"


def value_text(name: str, value: Any) -> str:
    """One number or word, as the command takes it."""
    if isinstance(value, str):
        return value
    # Past 2^53, a float would be another whole number.
    return str(int(value)) if isinstance(value, int | np.integer) else repr(real(name, value))


def is_table(given: Any) -> bool:
    """Whether it gives costs by value: a dict, or a pandas Series by its index."""
    return isinstance(given, Mapping) or ("pandas" in sys.modules and isinstance(given, sys.modules["pandas"].Series))


def table_rows(table: Any) -> list[tuple[float, float | None]]:
    """Each value with its cost, or `None` for a barrier."""
    return [(exact_value("a table's value", key), _cost(cost)) for key, cost in table.items()]


def exact_value(name: str, value: Any) -> float:
    """A value of a grid, unless a float would make another whole number of it."""
    number = real(name, value)
    if isinstance(value, int | np.integer) and int(number) != int(value):
        raise ValueError(f"{name} {value} is past 2^53, where it cannot be told from the next whole number")
    return number


def _cost(cost: Any) -> float | None:
    is_barrier = cost is None or (isinstance(cost, str) and cost.strip().lower() == "barrier")
    return None if is_barrier else real("a table's cost", cost)


def _text(_: str, value: Any) -> str:
    return str(value)


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} is True or False, not {value!r}")
    return bool(value)


def length(name: str, value: Any) -> float | str:
    """An argument that is a number of cells, or text with a unit."""
    return value if isinstance(value, str) else real(name, value)


RULES: dict[str, Callable[[str, Any], Any]] = {
    "portals": values_text,
    "min_patch": lambda name, least: least if isinstance(least, str) else str(whole(name, least, most=2**63)),
    "neighbours": partial(whole, least=4, most=16),
    "metric": _text,
    "corners": _text,
    "max_jumps": partial(whole, most=2**63),
    "jump_range": partial(whole, most=2**63),
    "crs": _text,
    "align": _text,
    "nodata_as": _text,
    "core_depth": length,
    "name_field": _text,
    "conductance": _switch,
    "gis": _switch,
    "width": length,
    "brush": _text,
    "walk": _text,
    "max_slope": real,
    "shortcuts": shortcut_rows,
    "title": _text,
    "land_name": _text,
    "water_name": _text,
    "cost_unit": _text,
}
"""For each keyword that is an option of the same name, what checks its value and gives the saved form."""
