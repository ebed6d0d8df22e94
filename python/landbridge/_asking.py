"""Each question's own arguments, checked, as a saved answer holds them. A grid and a prepared terrain share these."""

from typing import Any, TypeAlias

from landbridge._errors import real, whole
from landbridge._options import Setup
from landbridge._places import Place, Places, native_place, several
from landbridge._rules import length

Question: TypeAlias = dict[str, Any]

PATCHES: Question = {"command": "patches"}
TERRAIN: Question = {"command": "terrain"}


def bridge(
    setup: Setup, at: Places | None, effort: int | None, budget: float | None, max_gap: float | None, rows: str | None
) -> Question:
    """See `landbridge.bridge`."""
    if setup.filed:
        at, effort, budget, max_gap, rows = setup.or_filed(
            at=at, effort=effort, budget=budget, max_gap=max_gap, rows=rows
        )
    places = [] if at is None else [native_place(place, setup) for place in several(at)]
    if at is not None and not places:
        raise ValueError("at= is empty; leave it out to join every patch")
    question: Question = {"command": "bridge", "at": places}
    if effort is not None:
        question["effort"] = whole("effort", effort)
    if budget is not None:
        question["budget"] = real("budget", budget)
    if max_gap is not None:
        question["max_gap"] = real("max_gap", max_gap)
    if rows is not None:
        question["rows"] = str(rows)
    return question


def route(setup: Setup, start: Place, target: Place, budget: float | None = None) -> Question:
    """See `landbridge.route`."""
    if setup.filed:
        (budget,) = setup.or_filed(budget=budget)
    question: Question = {"command": "route", "from": native_place(start, setup), "to": native_place(target, setup)}
    return question if budget is None else question | {"budget": real("budget", budget)}


def cut(setup: Setup, between: Places | None, buffer: float | str) -> Question:
    """See `landbridge.cut`."""
    if setup.filed:
        between, buffer = setup.or_filed(between=between, buffer=buffer or None)
    if between is None:
        if buffer:
            raise ValueError("buffer= needs between=")
        return {"command": "cut"}
    places = [native_place(place, setup) for place in several(between)]
    if len(places) != 2:
        raise ValueError(f"between= takes two places, not {len(places)}")
    return {"command": "cut_between", "between": places, "buffer": length("buffer", buffer or 0)}


def pinch(setup: Setup, impact: bool, top: int | None, min_cut_off: int | None) -> Question:
    """See `landbridge.pinch`."""
    if setup.filed:
        top, min_cut_off = setup.or_filed(top=top, min_cut_off=min_cut_off)
    question: Question = {"command": "pinch", "impact": bool(impact)}
    if top is not None:
        question["top"] = whole("top", top)
    if min_cut_off is not None:
        question["min_cut_off"] = whole("min_cut_off", min_cut_off)
    return question


def distance(setup: Setup, sources: Places, max_cost: float | None, nearest: bool, backlink: bool = False) -> Question:
    """See `landbridge.distance`."""
    if setup.filed:
        (max_cost,) = setup.or_filed(max_cost=max_cost)
    return {
        "command": "distance",
        "from": [native_place(place, setup) for place in several(sources)],
        "max_cost": None if max_cost is None else real("max_cost", max_cost),
        "nearest": bool(nearest),
        "backlink": bool(backlink),
    }


def corridor(setup: Setup, start: Place, target: Place, slack: float | str | None) -> Question:
    """See `landbridge.corridor`."""
    if setup.filed:
        (slack,) = setup.or_filed(slack=slack)
    return route(setup, start, target) | {"command": "corridor", "slack": None if slack is None else str(slack)}
