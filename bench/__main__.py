"""Runs landbridge beside its peers, checks that their answers agree, and prints Markdown tables."""

import argparse
import importlib
import platform
import re
import sys
import tempfile
from pathlib import Path

from bench import measure, report
from bench.settings import FULL_SIZE, Settings

SUITES = (
    "speed",
    "hostile",
    "small",
    "games",
    "quality",
    "large",
    "scaling",
    "grass",
    "layers",
    "breaks",
    "travel",
    "plans",
    "network",
    "current",
    "globe",
    "cluster",
    "events",
    "playground",
)


def main() -> None:
    """Exits with status 1 if any answer differs from its peer's."""
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--size", type=int, default=FULL_SIZE, help="scales every map by SIZE/4096, for a trial run")
    parser.add_argument("--data", type=Path, help="a folder of published maps, in steiner/, real/ and movingai/")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.suites if name not in SUITES]:
        parser.error(f"there is no suite {unknown[0]}")
    if arguments.size < 1 or (arguments.data and not arguments.data.is_dir()):
        parser.error("--size must be positive, and --data a folder")

    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    print(f"{measure.THREADS} cores of {models[0]}; Python {platform.python_version()}.")
    for name in arguments.suites or SUITES:
        with tempfile.TemporaryDirectory() as scratch:
            settings = Settings(arguments.size, arguments.data and arguments.data.resolve(), Path(scratch))
            importlib.import_module(f"bench.suites.{name}").run(settings)
    if report.disagreements:
        sys.exit(f"The answers differ on: {'; '.join(report.disagreements)}")


if __name__ == "__main__":
    main()
