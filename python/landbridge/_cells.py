"""Arguments that are single cells or lists of them: those of an edit, of a path, and of shortcuts."""

import os
from typing import Any, TypeAlias

import numpy as np

from landbridge._errors import real, whole

Cell: TypeAlias = tuple[int, int]

_FAR = 2**63


def is_cell(given: Any) -> bool:
    """Whether it is a tuple of two `int`s, which needs no further check."""
    return (
        type(given) is tuple
        and len(given) == 2
        and type(given[0]) is type(given[1]) is int
        and -_FAR < given[0] < _FAR
        and -_FAR < given[1] < _FAR
    )


def cell_of(given: Any) -> Cell:
    """A row and a column, in any sequence and of any type of number."""
    if is_cell(given):
        return given  # type: ignore[no-any-return]
    if isinstance(given, str | set) or not hasattr(given, "__len__") or len(given) != 2:
        raise ValueError(f"a cell is a (row, col), not {given!r}")
    row, col = given
    return whole("a row", row), whole("a column", col)


def listed_cells(given: Any) -> list[Cell] | None:
    """The cells of an `(n, 2)` array or of any collection of pairs; `None` for one cell, a mask or another place."""
    if type(given) is list and all(map(is_cell, given)):
        return given
    if is_cell(given):
        return None
    if isinstance(given, np.ndarray):
        is_listed = given.dtype != bool and (given.size == 0 or given.shape[1:] == (2,))
        return [cell_of(cell) for cell in given.tolist()] if is_listed else None
    if not isinstance(given, list | tuple | set | frozenset) and not hasattr(given, "__next__"):
        return None
    items = list(given)
    if items and not is_cell(items[0]) and isinstance(given, list | tuple):
        first = np.asarray(items[0])
        if first.ndim == 0 or first.dtype == bool:
            return None
    return [cell_of(cell) for cell in items]


def shortcut_rows(_: str, shortcuts: Any) -> dict[str, Any]:
    """A path, or the rows that such a file has, as a saved answer's options hold them."""
    if isinstance(shortcuts, str | os.PathLike):
        return {"file": os.fspath(shortcuts)}
    if hasattr(shortcuts, "columns") or not np.iterable(shortcuts):
        raise ValueError(f"shortcuts= takes a path or a list of (start, target, cost), not {type(shortcuts).__name__}")
    return {"rows": [_shortcut_row(shortcut) for shortcut in shortcuts]}


def _shortcut_row(shortcut: Any) -> tuple[int, int, int, int, float]:
    parts = list(shortcut) if np.iterable(shortcut) and not isinstance(shortcut, str) else []
    if len(parts) == 5:
        parts = [parts[:2], parts[2:4], parts[4]]
    if len(parts) != 3:
        raise ValueError(f"a shortcut is (start, target, cost), as in ((0, 0), (5, 5), 2.0), not {shortcut!r}")
    row, col, to_row, to_col = (
        whole("a shortcut's row or column", number) for end in parts[:2] for number in cell_of(end)
    )
    return row, col, to_row, to_col, real("a shortcut's cost", parts[2])
