"""The notes on a distributed question."""

from collections.abc import Sequence

from landbridge import _native, _notes
from landbridge._asking import Question
from landbridge._options import Setup


def warn(setup: Setup, question: Question, blocked: Sequence[str] = ()) -> None:
    """Warns of the options that have no effect, and of the `blocked` places."""
    # An array of costs is not among the rules, so it stands there as a file does.
    costs = {"costs": {"file": "<costs>"}} if setup.costs else {}
    _notes.warn(_native.notes(question, costs | setup.rules, blocked))
