"""Each job beside its fastest peer, with its floor and its memory."""

from collections.abc import Iterator

from bench import jobs, maps, measure, peers, report
from bench.jobs import Job
from bench.settings import Settings


def run(settings: Settings) -> None:
    """Prints the table."""
    columns = ("job", "cells", "time", "floor", "peer", "peer's time", "ratio")
    report.table("Speed", *columns, "extra bytes a cell")
    for name, job in _entries(settings):
        race, grid = jobs.race(job), job.inputs[0]
        extra = measure.extra_bytes(job.ours)[0] / grid.size
        report.row(
            report.checked(name + race.remark, agrees=race.agrees),
            f"{len(grid)}²",
            report.duration(race.ours),
            report.duration(measure.floor(job.inputs, job.written * grid.size)),
            job.peer.name,
            report.duration(race.peer),
            report.times(race.ratio),
            f"{extra:.2f}",
        )


def _entries(settings: Settings) -> Iterator[tuple[str, Job]]:
    large, medium, small = map(settings.side, (4096, 2048, 1024))
    yield "`label`, landscape", jobs.label(maps.landscape(large))
    yield "`label`, noise", jobs.label(maps.noise(large))

    floes = maps.two_floes(large)
    yield "`bridge`, two floes", jobs.bridge(floes)
    yield "`bridge`, two floes", jobs.bridge(floes, peers.contour_tree)

    for name, job in jobs.splitting(maps.island(large)).items():
        yield f"{name}, island", job

    maze, centre = maps.maze(medium), (large // 2, large // 2)
    yield "`route`, rifts", jobs.route(maps.rifts(large))
    yield "`route`, maze", jobs.route(maze, bidirectional=False)
    yield "`distance`, whole costs", jobs.whole_surface(maps.cover_costs(large), centre)
    yield "`distance`, real costs", jobs.real_surface(maps.float_costs(large), centre)
    yield "`distance`, maze", jobs.real_surface(maze, (0, 0), priced=False)

    costs, patches = maps.cover_costs(small), maps.fifty_patches(small)
    yield "`bridge(effort=0)`, fifty patches", jobs.quick_tree(patches, costs, 0.005)
    for name, places in (
        ("two floes", maps.alternate(maps.two_floes(small))),
        ("ring", maps.ring(small)),
        ("scattered patches", maps.alternate(patches)),
        ("scattered cells", maps.scattered_cells(small)),
    ):
        yield f"`cut(between=)`, {name}", jobs.cut_between(costs, *places)
