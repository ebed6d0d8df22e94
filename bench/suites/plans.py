"""`bridge` for a budget and under a width: its time, and its connected area beside two simpler plans."""

import json
from collections.abc import Iterator
from functools import partial

import landbridge as lb
from bench import baselines, maps, measure, report
from bench.maps import Array
from bench.settings import Settings

SHARES = (0.05, 0.25, 0.6)


def run(settings: Settings) -> None:
    """Prints the tables."""
    side = settings.side(1024)
    land, costs = maps.fifty_patches(side), maps.cover_costs(side)
    _speed(land, costs)
    _widths(land, costs)
    report.table("Connected area for a budget", "map", "patches", "budget", "area", "over greedy", "over pruned")
    for name, plan, greedy, pruned in [*_generated(settings), *_real(settings)]:
        area = plan.connected_area or 0
        margins = [f"{area / other - 1:+.2%}" for other in (greedy, pruned)]
        report.row(
            name,
            f"{plan.patches:,}",
            report.figure(plan.as_dict()["question"]["budget"]),
            report.figure(area),
            *margins,
        )


def _speed(land: Array, costs: Array) -> None:
    whole_time, whole = measure.fastest(partial(lb.bridge, land, costs=costs))
    job = partial(lb.bridge, land, costs=costs, budget=whole.cost / 4)
    seconds, plan = measure.fastest(job)
    extra = measure.extra_bytes(job)[0] / land.size
    report.table("A plan for a budget", "job", "time", "`bridge`", "ratio", "extra bytes a cell")
    report.row(
        report.checked(
            f"a quarter of the full cost, fifty patches, {len(land)}²", agrees=lb.verify(land, plan, costs=costs).valid
        ),
        report.duration(seconds),
        report.duration(whole_time),
        report.times(whole_time / seconds),
        f"{extra:.0f}",
    )


def _widths(land: Array, costs: Array) -> None:
    report.table(
        f"A bridge by its width, fifty patches, {len(land)}²", "width", "time", "cost", "saving over a spanning tree"
    )
    for width in (3, 9, 27):
        seconds, plan = measure.fastest(partial(lb.bridge, land, costs=costs, width=width))
        report.row(
            report.checked(str(width), agrees=lb.verify(land, plan, costs=costs).valid),
            report.duration(seconds),
            report.figure(plan.cost),
            f"{1 - plan.cost / plan.spanning_tree:.1%}" if plan.cost else "",
        )


def _generated(settings: Settings) -> Iterator[tuple[str, lb.Bridge, float, float]]:
    """Each map's name, our plan, and the connected areas of the greedy plan and the pruned one."""
    side = settings.side(512)
    costs = maps.cover_costs(side)
    for name, land in (("fifty patches", maps.fifty_patches(side)), ("landscape", maps.landscape(side))):
        whole, links = lb.bridge(land, costs=costs), baselines.links(land, costs)
        for share in SHARES:
            budget = int(share * whole.cost)
            plan = lb.bridge(land, costs=costs, budget=budget)
            title = report.checked(f"{name}, {side}²", agrees=lb.verify(land, plan, costs=costs).valid)
            yield title, plan, baselines.greedy(land, links, budget), baselines.pruned(land, costs, whole.cells, budget)


def _real(settings: Settings) -> Iterator[tuple[str, lb.Bridge, float, float]]:
    """A line of `budgets.jsonl` is as in `bridges.jsonl`, with a `budget` and the areas `greedy` and `pruned`."""
    if settings.data is None or not (folder := settings.data / "real").is_dir():
        return
    for line in map(json.loads, (folder / "budgets.jsonl").read_text().splitlines()):
        options = {"land": line["land"], "min_patch": line["min_patch"]}
        if "table" in line:
            options["cost_table"] = folder / line["table"]
        if "costs" in line:
            options["costs"] = lb.read(folder / line["costs"])
        plan = lb.bridge(lb.read(folder / line["file"]), budget=line["budget"], **options)
        yield line["file"], plan, line["greedy"], line["pruned"]
