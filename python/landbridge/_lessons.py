"""A run of `route`, `bridge` or `cut`, told step by step."""

import html
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

from landbridge import _asking, _native
from landbridge._answers import Bridge, Cut, Route
from landbridge._errors import not_distributed
from landbridge._grids import GridLike
from landbridge._native import Answer as NativeAnswer
from landbridge._options import Options, Setup, set_up
from landbridge._places import Place, Places
from landbridge._raster import FilePath

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FRAME_HEIGHT = 720


@dataclass(frozen=True)
class Step:
    """One thing that the method did, at a `line` of its pseudocode, from 1.

    Where a search is told cell by cell, `waiting` is the start of its queue afterwards: each cell with its cost.
    """

    line: int
    text: str
    waiting: list[tuple[tuple[int, int], float]] | None = None

    @classmethod
    def _of(cls, step: dict[str, Any]) -> Self:
        if "waiting" not in step:
            return cls(step["line"], step["text"])
        return cls(step["line"], step["text"], [(tuple(entry["cell"]), entry["cost"]) for entry in step["waiting"]])


@dataclass(eq=False)
class Lesson:
    """How an answer was found. Printing it gives the steps in words, and Jupyter shows a page that plays them."""

    method: str
    idea: str = field(repr=False)
    time: str
    space: str
    pseudocode: list[str] = field(repr=False)
    steps: list[Step] = field(repr=False)
    answer: Route | Bridge | Cut
    _native: NativeAnswer | None = field(repr=False, kw_only=True)

    def plot(self, ax: "Axes | None" = None, *, legend: bool = True) -> "Axes":
        """Draws the answer on its map, as its own `plot` does."""
        return self.answer.plot(ax, legend=legend)

    def save(self, path: FilePath) -> None:
        """Writes what `landbridge explain -o` does: `.html` plays the steps, and `.json` lists them."""
        self._told().save(path)

    def __str__(self) -> str:
        return f"{self._words}\n\n{self.answer.summary()}"

    def __repr__(self) -> str:
        return f"Lesson(method={self.method!r}, steps=<{len(self.steps):,}>, answer={self.answer!r})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_words": self._words, "_page": self._page, "_native": None}

    @cached_property
    def _words(self) -> str | None:
        return self._told().steps()

    @cached_property
    def _page(self) -> str:
        return self._told().page().decode()

    def _told(self) -> NativeAnswer:
        if self._native is None:
            raise ValueError("this needs the whole map, which a lesson from a pickle does not hold")
        return self._native

    def _repr_html_(self) -> str:
        # A frame keeps the page's scripts and styles apart from the notebook's.
        page = html.escape(self._page)
        style = f"width: 100%; height: {_FRAME_HEIGHT}px; border: 0"
        return f'<iframe title="{html.escape(self.method)}" style="{style}" srcdoc="{page}"></iframe>'


def explain(
    question: Literal["route", "bridge", "cut"],
    grid: GridLike,
    start: Place | Places | None = None,
    target: Place | None = None,
    *,
    method: Literal["fast", "plain"] = "fast",
    at: Places | None = None,
    effort: int | None = None,
    budget: float | None = None,
    max_gap: float | None = None,
    between: Places | None = None,
    buffer: float | str = 0,
    **options: Unpack[Options],
) -> Lesson:
    """The steps by which `route`, `bridge` or `cut` finds its answer. After the name come that function's arguments.

    question: The function to follow: "route", "bridge" or "cut".
    start: The start of a route, or the places of a bridge or a cut.
    target: The target of a route.
    method: The engine's own, "fast", or the obvious one, "plain", as a textbook gives it.
    at: The places that a bridge joins.
    effort: How hard a bridge works on many patches.
    budget: The most that a bridge spends.
    max_gap: The most that a bridge pays from one patch to the next.
    between: The two places that a cut parts.
    buffer: The cells within this distance of them are spared.

    >>> lesson = explain("route", [[1, 0, 1]], (0, 0), (0, 2), method="plain")
    >>> lesson.method, lesson.answer.cost
    ('0-1 BFS', 1.0)
    >>> lesson.steps[2].text
    'Look round (0,0). The move to (0,1) costs 1, so it goes to the back, at cost 1.'
    """
    if method not in ("fast", "plain"):
        raise ValueError(f'method= is "fast" or "plain", not {method!r}')
    setup = set_up(grid, options, question)
    if setup.is_distributed():
        raise not_distributed("explain")
    named = {
        "at": at,
        "effort": effort,
        "budget": budget,
        "max_gap": max_gap,
        "between": between,
        "buffer": buffer or None,
    }
    kind, asked = _question(question, setup, start, target, {k: v for k, v in named.items() if v is not None})
    told, alone = _native.Terrain(*setup.native()).explain(asked, method == "plain")
    story = json.loads(told.json())
    steps = [Step._of(step) for step in story["steps"]]
    about = {key: story[key] for key in ("method", "idea", "time", "space", "pseudocode")}
    return Lesson(**about, steps=steps, answer=kind._of(alone, setup.grid.like), _native=told)


def _question(
    name: str, setup: Setup, first: Any, second: Any, named: dict[str, Any]
) -> tuple[type[Route] | type[Bridge] | type[Cut], _asking.Question]:
    """The class of the answer, and the question. `first` and `second` are the arguments after the grid."""
    keywords = {"route": ("budget",), "bridge": ("at", "effort", "budget", "max_gap"), "cut": ("between", "buffer")}
    if name not in keywords:
        raise ValueError(f'explain follows "route", "bridge" or "cut", not {name!r}')
    for keyword in named:
        if keyword not in keywords[name]:
            raise ValueError(f"{name} takes no {keyword}=")
    if name == "route":
        if first is None or second is None:
            raise ValueError("a route needs a start and a target")
        return Route, _asking.route(setup, first, second, named.get("budget"))
    keyword = keywords[name][0]
    if second is not None or (first is not None and keyword in named):
        raise ValueError(f"{name} takes its places in one list, as {keyword}=")
    places = named.get(keyword, first)
    if name == "bridge":
        return Bridge, _asking.bridge(
            setup, places, named.get("effort"), named.get("budget"), named.get("max_gap"), None
        )
    return Cut, _asking.cut(setup, places, named.get("buffer", 0))
