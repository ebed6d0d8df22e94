"""Running the landbridge command that the plugin carries."""

import json
import os
import re
import stat
import subprocess
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingException, QgsProcessingFeedback

Json = dict[str, Any]

BINARY = Path(__file__).parent / "bin" / ("landbridge.exe" if os.name == "nt" else "landbridge")
# Without this, Windows opens a console for each run.
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
ANSWERED, NO_SOLUTION = 0, 1
SECONDS_BETWEEN_LOOKS = 0.05


def questions() -> list[Json]:
    """Each question with its flags and figures, as the command describes them."""
    # QGIS unpacks a zip without its files' modes.
    if not os.access(BINARY, os.X_OK):
        BINARY.chmod(BINARY.stat().st_mode | stat.S_IXUSR)
    described = subprocess.check_output([BINARY, "describe"], stdin=subprocess.DEVNULL, creationflags=NO_WINDOW)
    return list(json.loads(described)["questions"])


def ask(words: list[str], feedback: QgsProcessingFeedback, reword: Callable[[str], str]) -> Json:
    """The command's JSON object, which is empty if the run was cancelled. Messages pass through `reword`."""
    feedback.pushCommandInfo(subprocess.list2cmdline(["landbridge", *words]))
    with tempfile.TemporaryFile() as printed:
        with subprocess.Popen(
            [BINARY, *words, "--json"],
            stdin=subprocess.PIPE,
            stdout=printed,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"LANDBRIDGE_SUPERVISED": "1"},
            creationflags=NO_WINDOW,
        ) as running:
            watcher = threading.Thread(target=_stop_if_cancelled, args=(running, feedback))
            watcher.start()
            complaint = _relay(running, feedback, reword)
            watcher.join()
        if running.returncode == NO_SOLUTION:
            feedback.pushWarning("There is no complete solution. The outputs hold what could be done.")
        elif running.returncode != ANSWERED:
            if feedback.isCanceled():
                return {}
            raise QgsProcessingException(complaint or f"landbridge ended with the status {running.returncode}")
        printed.seek(0)
        return dict(json.load(printed))


def _stop_if_cancelled(running: "subprocess.Popen[str]", feedback: QgsProcessingFeedback) -> None:
    assert running.stdin
    while not feedback.isCanceled():
        try:
            running.wait(SECONDS_BETWEEN_LOOKS)
        except subprocess.TimeoutExpired:
            continue
        return
    running.stdin.close()


def _relay(running: "subprocess.Popen[str]", feedback: QgsProcessingFeedback, reword: Callable[[str], str]) -> str:
    """Shows progress and notes as they come, and returns all else that the command says."""
    assert running.stderr
    said, last_stage = [], None
    for line in running.stderr:
        if progress := re.fullmatch(r"progress: (\d+)% (.*)\n", line):
            if progress[2] != last_stage:
                last_stage = progress[2]
                feedback.setProgressText(last_stage.capitalize())
            feedback.setProgress(int(progress[1]))
        elif line.startswith("landbridge: note: "):
            feedback.pushWarning(reword(line.removeprefix("landbridge: note: ").strip()))
        else:
            said.append(line.removeprefix("landbridge: ").removeprefix("error: "))
    # The command's usage means nothing in a dialog.
    return reword(re.split(r"\n\n(?:Usage:|For more information)", "".join(said))[0].strip())
