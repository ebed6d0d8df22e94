"""An answer in Matplotlib. The engine draws the map, as for a PNG; this lays it on axes, with labels and a legend."""

import io
import textwrap
from typing import Any

import numpy as np

from landbridge import _location

try:
    from matplotlib.axes import Axes
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import FuncNorm, ListedColormap
    from matplotlib.image import imread
    from matplotlib.legend_handler import HandlerTuple
    from matplotlib.patches import Patch
    from matplotlib.ticker import MaxNLocator
    from matplotlib.transforms import Affine2D, ScaledTranslation
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("plot() needs Matplotlib: pip install matplotlib", name=error.name) from error

# Without map coordinates, the centre of a cell is at its column and row, as in `imshow`.
_BY_CELLS = (-0.5, 1.0, 0.0, -0.5, 0.0, 1.0)
_PIN = {"boxstyle": "round,pad=0.2", "facecolor": "#17232e", "edgecolor": "white", "linewidth": 0.8}
_TITLE_WIDTH = 60
_POINTS_UNDER_AXES = 34
_TICKS = 6


def draw(png: bytes, plot: dict[str, Any], like: Any, ax: Axes | None, *, legend: bool) -> Axes:
    """Draws what a native answer's `plot` gives. `like` has the labels of the input, if it had any."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="compressed").add_subplot()
    x, a, b, y, d, e = plot["transform"] or _BY_CELLS
    to_map = Affine2D.from_values(a, d, b, e, x, y)
    rows, cols = plot["covered"]
    image = (imread(io.BytesIO(png)) * 255).round().astype(np.uint8)
    ax.imshow(image, origin="upper", extent=(0, cols, rows, 0), transform=to_map + ax.transData)
    _frame(ax, to_map, plot, like)
    for label, (row, col) in plot["pins"]:
        x, y = to_map.transform((col + 0.5, row + 0.5))
        style: dict[str, Any] = {"color": "white", "size": "small", "ha": "center", "va": "bottom", "bbox": _PIN}
        ax.annotate(label, (x, y), (0, 6), textcoords="offset points", parse_math=False, **style)
    figures = ", ".join(f"{label}: {value}".replace(" ", "\N{NO-BREAK SPACE}") for label, value in plot["figures"])
    ax.set_title(textwrap.fill(figures, _TITLE_WIDTH), size="medium", parse_math=False)
    if legend:
        _legend(ax, plot["legend"])
        if plot["ramp"]:
            _colour_bar(ax, **plot["ramp"])
    return ax


def _frame(ax: Axes, to_map: Affine2D, plot: dict[str, Any], like: Any) -> None:
    """Sets the limits to the grid's, with north up."""
    rows, cols = plot["shape"]
    corners = to_map.transform([(0, 0), (cols, 0), (0, rows), (cols, rows)])
    (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
    is_on_map = plot["transform"] is not None
    ax.set_xlim(left, right)
    ax.set_ylim((bottom, top) if is_on_map else (top, bottom))
    names = ("column", "row") if not is_on_map else ("x", "y") if like is None else _location.x_and_y(like)
    for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=True):
        axis.set_label_text(str(name))
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=not is_on_map, min_n_ticks=1))
    ax.ticklabel_format(style="plain", useOffset=False)


def _legend(ax: Axes, entries: list[tuple[str, list[Any]]]) -> None:
    """Under the axes, where it hides nothing."""
    swatches = [
        tuple(Patch(facecolor=np.divide(colour, 255), linewidth=0) for colour in colours) for _, colours in entries
    ]
    lowered = ax.transAxes + ScaledTranslation(0, -_POINTS_UNDER_AXES / 72, ax.figure.dpi_scale_trans)
    ax.legend(
        swatches,
        [label for label, _ in entries],
        handler_map={tuple: HandlerTuple(ndivide=None, pad=0)},
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=lowered,
        ncols=3,
        frameon=False,
        fontsize="small",
    )


def _colour_bar(ax: Axes, name: str, colours: list[Any], bounds: list[float]) -> None:
    """The colours are evenly spaced along the bar, and the numbers are not."""
    shares = np.linspace(0, 1, len(bounds))
    norm = FuncNorm(
        (lambda number: np.interp(number, bounds, shares), lambda share: np.interp(share, shares, bounds)),
        bounds[0],
        bounds[-1],
    )
    ramp = ScalarMappable(norm, ListedColormap(np.divide(colours, 255)))
    ticks = np.interp(np.linspace(0, 1, _TICKS), shares, bounds)
    # Each is rounded to a round share of the gap to its neighbour, and the ends are rounded inwards.
    units = 10 ** np.floor(np.log10(np.gradient(ticks) / 2))
    ticks = np.clip(np.round(ticks / units), np.ceil(bounds[0] / units), np.floor(bounds[-1] / units)) * units
    ax.figure.colorbar(ramp, cax=ax.inset_axes((1.03, 0, 0.035, 1)), label=name, ticks=ticks, format="{x:,.10g}")
