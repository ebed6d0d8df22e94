"""The shared keywords in `help()` and in a notebook's completions, from the one place that states them."""

import inspect
import textwrap
from collections.abc import Iterable
from typing import Any, Unpack

from landbridge._keywords import Options
from landbridge._raster import ReadOptions

_WIDTH = 100


def _line(name: str) -> str:
    meaning = Options.__annotations__[name].__metadata__[0]
    return textwrap.fill(f"{name}: {meaning}", _WIDTH, subsequent_indent="    ")


def document(exports: Iterable[Any]) -> None:
    """Spells out `**options: Unpack[Options]` in the docstring and signature of each export that has it."""
    names = sorted(Options.__annotations__, key=ReadOptions.__annotations__.__contains__)
    section = "\n".join(["Keywords of every question. `None` is always the default.", "", *map(_line, names)])
    shared = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in names]
    for export in exports:
        function: Any = vars(export).get("__init__") if isinstance(export, type) else export
        if getattr(function, "__annotations__", {}).get("options") != Unpack[Options]:
            continue
        export.__doc__ = f"{inspect.getdoc(export)}\n\n{section}"
        signature = inspect.signature(function)
        # The types are aliases, which would be printed in full.
        own = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "options"]
        others = [one for one in shared if one.name not in signature.parameters or one.name == "options"]
        function.__signature__ = signature.replace(parameters=own + others)
