"""Routes on one prepared map, edits, and a flow field. The first two are benchmarks in Rust."""

import subprocess

import numpy as np
import tcod.path

import landbridge as lb
from bench import jobs, maps, report
from bench.jobs import Job
from bench.maps import Array
from bench.peers import Peer
from bench.settings import ROOT, Settings


def run(settings: Settings) -> None:
    """Prints its tables."""
    folder = [str(settings.data / "movingai")] if settings.data else []
    for title, name, arguments in (("Games", "games", folder), ("Edits", "edits", [])):
        print(f"\n## {title}\n", flush=True)
        subprocess.run(["cargo", "bench", "--quiet", "--bench", name, "--", *arguments], cwd=ROOT, check=True)

    side = settings.side(1024)
    job = _flow_field(maps.cover_costs(side))
    report.table("A flow field", *jobs.RACE_COLUMNS)
    report.row(*jobs.race_row(f"`distance(backlink=True)`, {side}²", job))


def _flow_field(costs: Array) -> Job:
    """The peer gives only the costs, and leaves each unit to find its way downhill."""
    goal, field = (len(costs) // 2,) * 2, tcod.path.maxarray(costs.shape, np.int32)

    def reset() -> None:
        field.fill(np.iinfo(np.int32).max)
        field[goal] = costs[goal]

    return Job(
        lambda: lb.distance(costs, [goal], costs="self", backlink=True),
        Peer("tcod dijkstra2d", lambda: tcod.path.dijkstra2d(field, costs, 1, None, out=field), reset=reset),
        lambda ours, theirs: np.array_equal(ours.cost, theirs),
        (costs,),
    )
