"""Markdown tables, printed a row at a time."""

disagreements: list[str] = []
"""The jobs whose answer was not their peer's. Any of them fails the run."""


def table(title: str, *columns: str) -> None:
    """Starts a table."""
    print(f"\n## {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    """Adds to the last table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def checked(job: str, *, agrees: bool) -> str:
    """A job's name, marked and remembered if its answer is wrong."""
    if agrees:
        return job
    disagreements.append(job)
    return f"{job} **(answers differ)**"


def figure(number: float) -> str:
    """Three significant digits, and every digit before the point."""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def times(ratio: float) -> str:
    """A ratio."""
    return f"{figure(ratio)}×"


def duration(seconds: float) -> str:
    """A time in a unit that suits it."""
    if seconds >= 1:
        return f"{figure(seconds)} s"
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} µs"


def size(count: float) -> str:
    """Bytes in a unit that suits them."""
    return f"{figure(count / 2**30)} GiB" if count >= 2**30 else f"{figure(count / 2**20)} MiB"
