"""The values of keyword arguments, checked, in the form that a saved answer's options have."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from landbridge._errors import real, whole


def _values(name: str, values: Any) -> str:
    if isinstance(values, str):
        return values
    each = values if np.iterable(values) else [values]
    # No finite value is above the largest, so that stands for none.
    return ",".join(_value(name, one) for one in each) or f">{np.finfo(float).max}"


def _value(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    # Past 2^53, a float would be another whole number.
    return str(int(value)) if isinstance(value, int | np.integer) else repr(real(name, value))


def table_rows(table: Mapping[Any, Any]) -> list[tuple[float, float | None]]:
    """Each value with its cost, or `None` for a barrier."""
    return [(_table_value(key), _cost(table[key])) for key in table]


def _table_value(value: Any) -> float:
    number = real("a table's value", value)
    if isinstance(value, int | np.integer) and int(number) != int(value):
        raise ValueError(f"a table's value {value} is past 2^53, where it cannot be told from the next whole number")
    return number


def _cost(cost: Any) -> float | None:
    return None if cost is None or cost == "barrier" else real("a table's cost", cost)


def _text(_: str, value: Any) -> str:
    return str(value)


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} is True or False, not {value!r}")
    return bool(value)


def length(name: str, value: Any) -> float | str:
    """An argument that is a number of cells, or text with a unit."""
    return value if isinstance(value, str) else real(name, value)


def _source(name: str, source: Any) -> str:
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"a source in {name}= is a path, with any layer and filters, not {type(source).__name__}")
    return str(os.fspath(source))


def _burns(name: str, burns: Any) -> list[tuple[str, str]]:
    pairs = list(burns) if np.iterable(burns) and not isinstance(burns, str) else [burns]
    if pairs and isinstance(pairs[0], str | os.PathLike):
        pairs = [pairs]
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f'{name} is a list of pairs, such as [("roads.gpkg", "barrier")], not {burns!r}')
    return [(_source(name, source), _value(name, what)) for source, what in pairs]


def _clip(name: str, area: Any) -> str:
    if isinstance(area, tuple | list | np.ndarray):
        return ",".join(repr(real(name, number)) for number in area)
    return _source(name, area)


RULES: dict[str, Callable[[str, Any], Any]] = {
    "land": _values,
    "barrier": _values,
    "portals": _values,
    "min_patch": lambda name, least: least if isinstance(least, str) else str(whole(name, least, most=2**63)),
    "neighbours": partial(whole, least=4, most=16),
    "metric": _text,
    "corners": _text,
    "max_jumps": partial(whole, most=2**63),
    "jump_range": partial(whole, most=2**63),
    "crs": _text,
    "burn": _burns,
    "clip": _clip,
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
}
"""For each keyword that is an option of the same name, what checks its value and gives the saved form."""
