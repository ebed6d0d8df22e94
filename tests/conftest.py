import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent
BINARY = Path(os.environ.get("LANDBRIDGE", ROOT / "target/release/landbridge")).resolve()


class Command:
    """The built command, run in a test's own folder."""

    binary = BINARY

    def __init__(self, folder):
        self.folder = folder

    def words(self, *arguments):
        return [BINARY, *map(str, arguments)]

    def run(self, *arguments, status=0, **options):
        done = subprocess.run(
            self.words(*arguments), cwd=self.folder, capture_output=True, text=True, timeout=120, **options
        )
        assert done.returncode == status, done.stderr or done.stdout
        return done

    def ask(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, **options):
        done = self.run(*arguments, status=2, **options)
        assert not done.stdout
        return done.stderr

    def grid(self, rows, name="grid.npy"):
        np.save(self.folder / name, rows)
        return name


@pytest.fixture
def command(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return Command(tmp_path)


@pytest.fixture
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
