"""`python -m mutation [ARGUMENTS]`, where the arguments choose mutants as they do for `cargo mutants`."""

import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from .build import WORK, build, list_mutants
from .trial import Trials


def main() -> None:
    """Prints the counts, and lists the mutants of each outcome in a file, as cargo-mutants does."""
    built = build(list_mutants(sys.argv[1:]))
    outcomes = dict.fromkeys(built.unviable, "unviable") | dict.fromkeys(built.apart, "apart")
    trials = Trials.of(built.executable)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutant, outcome in zip(
            built.sites, pool.map(trials.outcome, built.sites, built.sites.values()), strict=True
        ):
            outcomes[mutant] = outcome
            print(outcome, mutant.name, flush=True)
    for old in WORK.glob("*.txt"):
        old.unlink()
    for outcome, count in sorted(Counter(outcomes.values()).items()):
        mutants = sorted((mutant for mutant in outcomes if outcomes[mutant] == outcome), key=lambda m: m.number)
        (WORK / f"{outcome}.txt").write_text("".join(f"{mutant.name}\n" for mutant in mutants))
        print(f"{count} {outcome}, listed in {WORK / outcome}.txt")


main()
