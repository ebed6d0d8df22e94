"""Every job on maps made to defeat it: the worst ratio to its peer, next to the best."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from bench import jobs, maps, patterns, report
from bench.jobs import Job
from bench.settings import Settings


def run(settings: Settings) -> None:
    """Prints every race, and then each job's extremes."""
    report.table("Hostile maps", "job", "map", "cells", "time", "peer's time", "ratio")
    ratios: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    for name, pattern, job in _entries(settings):
        race = jobs.race(job)
        ratios[name, job.peer.name].append((race.ratio, pattern))
        timings = map(report.duration, (race.ours, race.peer))
        name_shown = report.checked(name, agrees=race.agrees)
        report.row(name_shown, pattern + race.remark, f"{len(job.inputs[0])}²", *timings, report.times(race.ratio))

    report.table("Hostile maps, worst and best", "job", "peer", "worst", "on", "best", "on")
    for key, found in ratios.items():
        (worst, hardest), (best, easiest) = min(found), max(found)
        report.row(*key, report.times(worst), hardest, report.times(best), easiest)


def _entries(settings: Settings) -> Iterator[tuple[str, str, Job]]:
    side = settings.side(1024)
    for pattern, land in patterns.lands(side).items():
        yield "`label`", pattern, jobs.label(land)
        for name, job in jobs.splitting(land).items():
            yield name, pattern, job
        yield "`route`", pattern, jobs.route(land)

    for make in (patterns.two_combs, patterns.broken_spiral, patterns.two_sponges):
        yield "`bridge`, two patches", make.__name__.replace("_", " "), jobs.bridge(make(side))

    walled, innermost = -(patterns.spiral(side) == 0).astype(np.int8), (side // 2 - 2, side // 2)
    yield "`route`", "walled spiral", jobs.route(walled, innermost, bidirectional=False)
    yield "`distance`, 4 neighbours", "walled spiral", jobs.whole_surface(walled, (0, 0), priced=False)
    yield "`distance`, GIS metric", "walled spiral", jobs.real_surface(walled, (0, 0), priced=False)

    centre = (side // 2, side // 2)
    for pattern, costs in patterns.costs(side).items():
        yield "`route`", pattern, jobs.route(costs, priced=True)
        yield "`distance`, 4 neighbours", pattern, jobs.whole_surface(costs, centre)
        yield "`distance`, GIS metric", pattern, jobs.real_surface(costs, centre)

    # These two peers take minutes on larger maps.
    side = settings.side(256)
    floes, patches = maps.alternate(maps.two_floes(side)), maps.fifty_patches(side)
    for pattern, costs in patterns.costs(side).items():
        yield "`cut(between=)`", pattern, jobs.cut_between(costs, *floes)
        yield "`bridge(effort=0)`", pattern, jobs.quick_tree(patches, costs)
    for pattern in ("checkerboard", "upright stripes", "white noise"):
        yield "`bridge(effort=0)`", pattern, jobs.quick_tree(patterns.lands(side)[pattern], maps.cover_costs(side))
