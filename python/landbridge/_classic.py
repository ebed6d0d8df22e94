"""The three classic grid problems."""

from collections.abc import Sequence

from landbridge import _native
from landbridge._grids import GridLike, grid_of
from landbridge._places import text_or_mask


def min_planks(chart: GridLike) -> int:
    """The fewest water cells (0) to fill so that the two patches of land (1) are joined. Any other grid is an error.

    >>> min_planks([[1, 0], [0, 1]])
    1
    """
    return _native.min_planks(grid_of(chart, {}).native())


def min_days(grid: GridLike) -> int:
    """The fewest land cells (1) to turn to water (0) so that the land is not exactly one patch: 0, 1 or 2.

    >>> min_days([[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]])
    2
    """
    return _native.min_days(grid_of(grid, {}).native())


def min_bridge_cells(grid: GridLike, start: Sequence[int], target: Sequence[int]) -> int:
    """The fewest water cells (0) on a path from one `(row, col)` to another, or -1 if there is no path.

    Land (1) is free, barriers (-1) are never crossed, and a portal (2 to 9) jumps to any other of its value.

    >>> min_bridge_cells([[1, 0, -1], [0, 2, 0], [-1, 0, 2]], (0, 0), (2, 2))
    1
    """
    given = grid_of(grid, {})
    first, last = (text_or_mask(end) for end in (start, target))
    if not isinstance(first, str) or not isinstance(last, str):
        raise ValueError("the start and the target are each a (row, col), not a mask")
    return _native.min_bridge_cells(given.native(), first, last)
