"""The shared keywords in `help()` and in a notebook's completions, from the one place that states them."""

import inspect
import textwrap
from collections.abc import Iterable
from typing import Any, Unpack, get_args, get_origin

from landbridge._keywords import Options
from landbridge._raster import ReadOptions

_WIDTH = 100
_HEADING = "Shared keywords, for which `None` is always the default:"


def _line(name: str) -> str:
    meaning = Options.__annotations__[name].__metadata__[0]
    return textwrap.fill(f"{name}: {meaning}", _WIDTH, subsequent_indent="    ")


def document(exports: Iterable[Any]) -> None:
    """Spells out `**options: Unpack[...]` in the docstring and signature of each export that has it."""
    lines = {name: _line(name) for name in Options.__annotations__}
    for export in exports:
        function: Any = vars(export).get("__init__") if isinstance(export, type) else export
        kind = getattr(function, "__annotations__", {}).get("options")
        if get_origin(kind) is not Unpack:
            continue
        signature = inspect.signature(function)
        # The types are aliases, which would be printed in full.
        own = {one.name: one.replace(annotation=one.empty) for one in signature.parameters.values()}
        del own["options"]
        shared = [name for name in get_args(kind)[0].__annotations__ if name not in own]
        shared.sort(key=lambda name: name in ReadOptions.__annotations__)
        export.__doc__ = "\n".join([inspect.getdoc(export) or "", "", _HEADING, "", *(lines[name] for name in shared)])
        keywords = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in shared]
        function.__signature__ = signature.replace(parameters=[*own.values(), *keywords])
